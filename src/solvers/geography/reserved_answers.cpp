#include "solvers/geography/reserved_answers.hpp"

#include <memory>

#define LASTMOVE_KERNEL for_proofs
#include "solvers/geography/packed_pairing.hpp"
#undef LASTMOVE_KERNEL

namespace lastmove::geography {

AnswersFinder answers_finder(const Arena& arena) {
    constexpr int bytes = most_packed_vertices / 8;
    using Pairing = for_proofs::HeightPairing<bytes, most_packed_height>;
    using Set = Pairing::Set;
    const std::vector<std::uint8_t> sides = arena.sides();
    if (arena.partizan() || arena.free() || arena.misere() || !arena.undirected() ||
        sides.empty() || arena.tallest() <= 2 || arena.tallest() > most_packed_height) {
        return {};
    }
    const auto graph = std::make_shared<for_proofs::Neighbours<bytes>>(arena.out());
    return [&arena, sides, graph](const proof::GeographyNode& node) -> std::optional<std::string> {
        Pairing::Node state{};
        state.mine = arena.from_board(node.mine());
        Set asking;
        node.reach(node.mine()).with(node.mine()).for_each([&](Vertex on_board) {
            const Vertex vertex = arena.from_board(on_board);
            for (int plane = 0; plane < node.height(on_board); ++plane)
                state.above[plane].insert(vertex);
            if (sides[vertex] != sides[state.mine]) asking.insert(vertex);
        });
        node.exits().for_each([&](Vertex to) { state.exits.insert(arena.from_board(to)); });
        Pairing pairing(*graph, state, asking, state.live() - asking);
        if (!pairing.exists()) return std::nullopt;
        proof::Numbers triples;
        for (Set asked = (*graph)[state.mine] & asking; !asked.empty(); asked &= asking) {
            const Vertex vertex = asked.lowest();
            asking.erase(vertex);
            triples.push_back(arena.on_board(vertex));
            for (const Vertex answer : pairing.answers_to(vertex)) {
                triples.push_back(arena.on_board(answer));
                asked |= (*graph)[answer];
            }
        }
        return proof::with_numbers("answers", triples);
    };
}

}  // namespace lastmove::geography

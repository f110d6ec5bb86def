// The automorphisms of the conflict graph that keep the two players' moves apart, or swap them.
#pragma once

#include "core/symmetry.hpp"
#include "search/pairing.hpp"
#include "solvers/pairs/board.hpp"

namespace lastmove::pairs::LASTMOVE_KERNEL {

template <int Words>
class Symmetries {
public:
    using Open = OpenMoves<Words>;

    Symmetries(const Board<Words>& board, const Adjacency& conflicts, const Context& context) {
        const Vertex size = conflicts.size();
        if (size * conflicts.arcs() > most_work) return;
        // Two more vertices stand for the players, each joined to its own moves.
        Graph graph{.vertices = size + 2};
        for (Vertex vertex = 0; vertex < size; ++vertex) {
            graph.edges.push_back({vertex, size + board.side_of(vertex)});
            for (const Vertex next : conflicts[vertex]) graph.edges.push_back({vertex, next});
        }
        SymmetryQuery query{.colours = std::vector<std::uint32_t>(size)};
        query.colours.resize(size + 2, 1);
        const Symmetry group = find_symmetry(Adjacency(graph), query);
        std::vector<Permutation> members = group_members(group.generators, size + 2, most_tried);
        for (Permutation& member : std::span(members).subspan(1)) {
            Map map{.swaps = member[size] != size, .unpaired = {board.none(), board.none()}};
            member.resize(size);
            for (Vertex vertex = 0; vertex < size; ++vertex)
                map.images[board.side_of(vertex)].push_back(board.move_of(member[vertex]));
            if (context.uses_rule(rule::symmetry) && maps_.size() < most_kept) maps_.push_back(map);
            if (!map.swaps || !context.uses_rule(rule::mirrors) || mirrors_.size() == most_kept)
                continue;
            const auto unpaired = unpaired_vertices(
                member, [&](Vertex a, Vertex b) { return conflicts.adjacent(a, b); });
            if (!unpaired || unpaired->size() == size) continue;
            for (const Vertex vertex : *unpaired)
                map.unpaired[board.side_of(vertex)].insert(board.move_of(vertex));
            mirrors_.push_back(std::move(map));
        }
    }

    /// The least of some images, all of which are the same game to the owner of `mine`.
    Open least_image(const Open& open) const {
        Open least = open;
        for (const Map& map : maps_) {
            Open image = open.cleared();
            image.side ^= map.swaps ? 1 : 0;
            if (image.side > least.side) continue;
            open.mine.for_each([&](int move) { image.mine.insert(map.images[open.side][move]); });
            if (image.side == least.side && least.mine < image.mine) continue;
            open.theirs.for_each(
                [&](int move) { image.theirs.insert(map.images[1 - open.side][move]); });
            if (image.side < least.side || image.mine < least.mine || image.theirs < least.theirs)
                least = image;
        }
        return least;
    }

    /// Whether they can answer each of my moves with its image in a mirror: a symmetry that swaps
    /// the players and is its own inverse. The same then holds again, so the moves are worth at
    /// most 0 to me.
    LASTMOVE_INLINE bool can_be_mirrored(const Open& open) const {
        for (const Map& mirror : mirrors_) {
            if (open.mine.intersects(mirror.unpaired[open.side])) continue;
            Bits<Words> rest = open.mine;
            while (!rest.empty() && open.theirs.contains(mirror.images[open.side][rest.lowest()]))
                rest.pop_lowest();
            if (rest.empty()) return true;
        }
        return false;
    }

private:
    static constexpr std::size_t most_work = 50'000'000;
    static constexpr std::size_t most_tried = 512;
    static constexpr std::size_t most_kept = 32;

    struct Map {
        bool swaps;
        /// Of a mirror: each player's moves that conflict with their images.
        std::array<Bits<Words>, 2> unpaired;
        std::array<std::vector<std::uint16_t>, 2> images{};
    };

    std::vector<Map> maps_;
    std::vector<Map> mirrors_;
};

}  // namespace lastmove::pairs::LASTMOVE_KERNEL

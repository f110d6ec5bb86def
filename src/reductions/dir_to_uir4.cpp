// Fox and Geissler, Theorem 6. A vertex becomes a path of five with heights 2, 4, 3, 1, 1, and an
// arc an edge from the end of one path to the start of another. The heights make the path one-way:
// by their Lemma 2, the player to move at its start is, with best play, to move at its end, and
// whoever enters it backwards or a second time loses inside it.
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/graph.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

constexpr int gadget_length = 5;
using GadgetHeights = std::array<std::uint8_t, gadget_length>;
constexpr GadgetHeights fresh_gadget{2, 4, 3, 1, 1};

Promise uir4_promise(const Input& input) {
    const Graph& graph = input.position.graph;
    Promise promise{.vertices = 5 * Count(graph.vertices),
                    .edges = 4 * Count(graph.vertices) + graph.edges.size(),
                    .bipartite = is_bipartite(graph),
                    .degree = 2,
                    .height = 4};
    const Adjacency out(graph, Adjacency::Follow::out);
    const Adjacency in(graph, Adjacency::Follow::in);
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        const unsigned busier_end = 1 + std::max(out[vertex].size(), in[vertex].size());
        promise.degree = std::max(*promise.degree, busier_end);
    }
    return promise;
}

Position build_uir4(const Input& input) {
    const Graph& graph = input.position.graph;
    GadgetBuilder builder(false);
    const Vertex token = gadget_length * token_of(input.position);
    Position result{.settings = {{"tokens", token}}};
    auto& heights = result.settings["heights"].numbers;
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        builder.role(inherited_role(graph, vertex));
        builder.path(label_of(graph, vertex) + ".", gadget_length);
        heights.insert(heights.end(), fresh_gadget.begin(), fresh_gadget.end());
    }
    for (const Edge& arc : graph.edges) {
        builder.link(gadget_length * arc.from + gadget_length - 1, gadget_length * arc.to);
    }
    result.graph = std::move(builder).graph();
    return result;
}

struct GadgetPlay {
    /// For the mover: 1 to win inside the gadget, -1 to lose there, 0 if play reaches its end.
    int value = -1;
    /// The best place to go to; -1 if there is none.
    int place = -1;
};

/// Lemma 2, by playing out a lone gadget. Leaving it backwards loses, so that is never tried.
GadgetPlay best_inside(GadgetHeights heights, int at) {
    GadgetPlay best;
    const int least_height = std::max(1, heights[at] - 1);
    --heights[at];
    for (const int next : {at + 1, at - 1}) {
        if (next < 0 || next >= gadget_length || heights[next] < least_height) continue;
        const int value = next == gadget_length - 1 ? 0 : -best_inside(heights, next).value;
        if (best.place < 0 || value > best.value) best = {value, next};
    }
    return best;
}

class Uir4Script final : public CarriedScript<Uir4Script> {
public:
    Uir4Script(const Position& directed, const Position& result, Strategy source)
        : CarriedScript(std::move(source)),
          names_(std::make_shared<Names>(
              Names{VertexNames(directed.graph), VertexNames(result.graph)})),
          heights_(directed.graph.vertices, fresh_gadget),
          token_(token_of(result)) {}

    std::optional<Move> advice(const State& state) override {
        const int place = token_ % gadget_length;
        if (place == gadget_length - 1 && !astray_) {
            const auto move = source_.advice();
            if (!move) return any_move(state);
            return names_->paths.spell(gadget_length * names_->directed.find(*move));
        }
        const int next = best_inside(heights_[token_ / gadget_length], place).place;
        return next < 0 ? any_move(state) : names_->paths.spell(token_ - place + next);
    }

    std::optional<Step> follow(const State& /*state*/, const Move& move) override {
        const Vertex left = std::exchange(token_, names_->paths.find(move));
        --heights_[left / gadget_length][left % gadget_length];
        const Vertex vertex = token_ / gadget_length;
        const Move name = names_->directed.spell(vertex);
        if (vertex == left / gadget_length) {
            return Step{.meaning = fmt::format("moves within the gadget of {}", name)};
        }
        if (astray_) return std::nullopt;
        const bool backwards = token_ % gadget_length != 0;
        astray_ = backwards || heights_[vertex] != fresh_gadget;
        if (!astray_) return source_.play(name);
        return Step{.meaning = fmt::format("enters the gadget of {} {}, which loses", name,
                                           backwards ? "backwards" : "again")};
    }

private:
    struct Names {
        VertexNames directed;
        VertexNames paths;
    };

    std::shared_ptr<const Names> names_;
    std::vector<GadgetHeights> heights_;
    Vertex token_;
    /// In a gadget that was entered backwards or again.
    bool astray_ = false;
};

}  // namespace

Reduction dir_to_uir4() {
    return {.info = {.name = "dir-to-uir4",
                     .from = {"dir"},
                     .to = {"uir"},
                     .status = "proved",
                     .source = "Fox and Geissler, On the Computational Complexities of Various "
                               "Geography Variants, Theorem 6",
                     .promises = "5V vertices; 4V+A edges; heights up to 4; keeps a graph "
                                 "bipartite; degree up to 3 if in- and out-degree are up to 2",
                     .off_script = "proof"},
            .checked = {2, 2},
            .admit = admit_plain_dir,
            .promise = uir4_promise,
            .build = build_uir4,
            .carry = [](const Input& input, const Position& result,
                        Strategy source) -> std::unique_ptr<Script> {
                return std::make_unique<Uir4Script>(input.position, result, std::move(source));
            }};
}

}  // namespace lastmove::reducing

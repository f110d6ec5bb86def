// Fox and Geissler, Proposition 4. A vertex of height h <= 2 becomes h copies of height 1, and a
// move is the same move on any live copies. The paper claims it for partizan games too, where it
// fails: the two tokens can then stand on two copies of one vertex.
#include <fmt/core.h>

#include <algorithm>

#include "lastmove/error.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

void admit_stacks(const Input& input) {
    const Position& source = input.position;
    if (source.settings.numbers("tokens").size() == 2 && !input.options.as_printed) {
        throw InputError(
            fmt::format("unstack is wrong for partizan games such as {}; --as-printed builds it "
                        "all the same",
                        source.game));
    }
    for (const unsigned height : source.settings.numbers("heights")) {
        if (height > 2) {
            throw InputError(fmt::format("unstack takes heights up to 2, not {}", height));
        }
    }
}

/// The copies of vertex v are those from first[v] up to first[v + 1].
std::vector<Vertex> first_copies(const Position& source) {
    std::vector<Vertex> first{0};
    for (Vertex vertex = 0; vertex < source.graph.vertices; ++vertex) {
        first.push_back(first.back() + height_of(source, vertex));
    }
    return first;
}

Promise unstack_promise(const Input& input) {
    const Position& source = input.position;
    Count edges;
    for (const Edge& edge : source.graph.edges) {
        edges = edges + height_of(source, edge.from) * height_of(source, edge.to);
    }
    return {.vertices = first_copies(source).back(),
            .edges = edges,
            .bipartite = is_bipartite(source.graph)};
}

Position build_unstacked(const Input& input) {
    const Position& source = input.position;
    const std::vector<Vertex> first = first_copies(source);
    GadgetBuilder builder(source.graph.directed);
    for (Vertex vertex = 0; vertex < source.graph.vertices; ++vertex) {
        builder.role(inherited_role(source.graph, vertex));
        builder.vertices(label_of(source.graph, vertex) + ".", height_of(source, vertex));
    }
    for (const Edge& edge : source.graph.edges) {
        for (Vertex from = first[edge.from]; from < first[edge.from + 1]; ++from) {
            for (Vertex to = first[edge.to]; to < first[edge.to + 1]; ++to) builder.link(from, to);
        }
    }
    Position result{.graph = std::move(builder).graph(), .misere = source.misere};
    if (source.settings.flag("mover")) result.settings["mover"] = 1;
    for (const Vertex token : source.settings.numbers("tokens"))
        result.settings["tokens"].numbers.push_back(first[token]);
    return result;
}

class UnstackScript final : public CarriedScript<UnstackScript> {
public:
    UnstackScript(const Position& stacked, const Position& result, Strategy source)
        : CarriedScript(std::move(source)),
          map_(std::make_shared<Map>(
              Map{VertexNames(stacked.graph), VertexNames(result.graph), first_copies(stacked)})),
          deleted_(result.graph.vertices),
          token_(token_of(result)) {}

    std::optional<Move> advice(const State& /*state*/) override {
        const auto move = source_.advice();
        if (!move) return std::nullopt;
        const Vertex at = original(token_);
        const Hop hop = read_hop(map_->stacked, *move, at);
        const Vertex lowered = hop.lowered == at ? token_ : live_copy(hop.lowered);
        return spell_hop(map_->copies, {live_copy(hop.entered), lowered}, token_);
    }

    std::optional<Step> follow(const State& /*state*/, const Move& move) override {
        const Hop hop = read_hop(map_->copies, move, token_);
        const Move meant = spell_hop(map_->stacked, {original(hop.entered), original(hop.lowered)},
                                     original(token_));
        deleted_[hop.lowered] = true;
        token_ = hop.entered;
        return source_.play(meant);
    }

private:
    struct Map {
        VertexNames stacked;
        VertexNames copies;
        std::vector<Vertex> first;
    };

    Vertex original(Vertex copy) const {
        const auto& first = map_->first;
        return std::upper_bound(first.begin(), first.end(), copy) - first.begin() - 1;
    }
    Vertex live_copy(Vertex vertex) const {
        const Vertex first = map_->first[vertex];
        return deleted_[first] ? first + 1 : first;
    }

    std::shared_ptr<const Map> map_;
    std::vector<bool> deleted_;
    Vertex token_;
};

}  // namespace

Reduction unstack() {
    return {.info = {.name = "unstack",
                     .from = {"uir", "uif", "dir", "dif", "upr", "upf", "dpr", "dpf"},
                     .to = {"uir", "uif", "dir", "dif", "upr", "upf", "dpr", "dpf"},
                     .status = "repaired",
                     .source = "Fox and Geissler, On the Computational Complexities of Various "
                               "Geography Variants, Proposition 4; for impartial games only",
                     .promises = "a vertex for each unit of height, all of height 1; keeps a graph "
                                 "bipartite",
                     .erratum = "it is applied to partizan games too",
                     .off_script = "proof"},
            .admit = admit_stacks,
            .promise = unstack_promise,
            .build = build_unstacked,
            .carry = [](const Input& input, const Position& result,
                        Strategy source) -> std::unique_ptr<Script> {
                return std::make_unique<UnstackScript>(input.position, result, std::move(source));
            }};
}

}  // namespace lastmove::reducing

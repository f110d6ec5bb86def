// A vertex becomes a directed path, with its in-arcs entering and then its out-arcs leaving at
// every second vertex. So the player to move at the vertex is to move at every exit, and the other
// can only go on. Whoever enters a path again runs into the part that is deleted, and loses.
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/graph.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

class PathLayout {
public:
    explicit PathLayout(const Graph& graph)
        : out_(graph, Adjacency::Follow::out), in_(graph, Adjacency::Follow::in) {
        for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
            const std::uint64_t arcs = in_[vertex].size() + out_[vertex].size();
            first_.push_back(first_.back() + (arcs == 0 ? 1 : 2 * arcs - 1));
        }
    }

    /// Takes the count of vertices too, for which it gives the total.
    std::uint64_t first(Vertex vertex) const { return first_[vertex]; }
    Vertex owner(Vertex place) const {
        return std::upper_bound(first_.begin(), first_.end(), place) - first_.begin() - 1;
    }
    Vertex entry(Vertex from, Vertex to) const { return first_[to] + 2 * rank(in_[to], from); }
    Vertex exit(Vertex from, Vertex to) const {
        return first_[from] + 2 * (in_[from].size() + rank(out_[from], to));
    }

private:
    static std::size_t rank(std::span<const Vertex> list, Vertex member) {
        return std::lower_bound(list.begin(), list.end(), member) - list.begin();
    }

    Adjacency out_;
    Adjacency in_;
    std::vector<std::uint64_t> first_{0};
};

Promise degree_3_promise(const Input& input) {
    const Graph& graph = input.position.graph;
    const Count vertices = PathLayout(graph).first(graph.vertices);
    return {.vertices = vertices,
            .edges = vertices - graph.vertices + graph.edges.size(),
            .bipartite = is_bipartite(graph),
            .degree = 3,
            .degree_each_way = 2};
}

Position build_degree_3(const Input& input) {
    const Graph& graph = input.position.graph;
    const PathLayout layout(graph);
    GadgetBuilder builder(true);
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        builder.role(inherited_role(graph, vertex));
        builder.path(label_of(graph, vertex) + ".",
                     layout.first(vertex + 1) - layout.first(vertex));
    }
    for (const Edge& arc : graph.edges) {
        builder.link(layout.exit(arc.from, arc.to), layout.entry(arc.from, arc.to));
    }
    return {.graph = std::move(builder).graph(),
            .settings = {{"tokens", static_cast<Vertex>(layout.first(token_of(input.position)))}}};
}

class Degree3Script final : public CarriedScript<Degree3Script> {
public:
    Degree3Script(const Position& original, const Position& result, Strategy source)
        : CarriedScript(std::move(source)),
          map_(std::make_shared<Map>(Map{PathLayout(original.graph), VertexNames(original.graph),
                                         VertexNames(result.graph)})),
          visited_(original.graph.vertices),
          token_(token_of(result)) {
        visited_[token_of(original)] = true;
    }

    std::optional<Move> advice(const State& state) override {
        if (!astray_ && !wanted_) wanted_ = source_.advice();
        if (!wanted_) return any_move(state);
        const Vertex from = map_->layout.owner(token_);
        const Vertex to = map_->original.find(*wanted_);
        const Vertex exit = map_->layout.exit(from, to);
        if (token_ > exit) {
            // The mover at the vertex has passed the advised exit, and the other can only go on.
            return state.to_move() == source_.state().to_move() ? std::nullopt : any_move(state);
        }
        return map_->paths.spell(token_ < exit ? token_ + 1 : map_->layout.entry(from, to));
    }

    std::optional<Step> follow(const State& /*state*/, const Move& move) override {
        const Vertex from = map_->layout.owner(std::exchange(token_, map_->paths.find(move)));
        const Vertex to = map_->layout.owner(token_);
        const Move name = map_->original.spell(to);
        if (to == from) {
            return Step{.meaning = fmt::format("goes along the path of {}", name)};
        }
        wanted_.reset();
        astray_ = visited_[to];
        visited_[to] = true;
        if (!astray_) return source_.play(name);
        return Step{.meaning = fmt::format("enters the path of {} again, which loses", name)};
    }

private:
    struct Map {
        PathLayout layout;
        VertexNames original;
        VertexNames paths;
    };

    std::shared_ptr<const Map> map_;
    std::vector<bool> visited_;
    Vertex token_;
    /// The source's move from the present path, once it has been asked.
    std::optional<Move> wanted_;
    /// In a path that was entered again, where every move is forced.
    bool astray_ = false;
};

}  // namespace

Reduction dir_to_degree_3() {
    return {.info = {.name = "dir-to-degree-3",
                     .from = {"dir"},
                     .to = {"dir"},
                     .status = "proved",
                     .source = "lastmove's own",
                     .promises = "2d-1 vertices for one of degree d; in- and out-degree up to 2, "
                                 "degree up to 3; keeps a graph bipartite",
                     .off_script = "proof"},
            .checked = {8, 8},
            .admit = admit_plain_dir,
            .promise = degree_3_promise,
            .build = build_degree_3,
            .carry = [](const Input& input, const Position& result,
                        Strategy source) -> std::unique_ptr<Script> {
                return std::make_unique<Degree3Script>(input.position, result, std::move(source));
            }};
}

}  // namespace lastmove::reducing

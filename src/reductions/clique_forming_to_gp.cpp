// Chandran, Klavžar, Neethu and Sampaio. A hub is joined to every vertex of H, so that once it is
// taken, two vertices of H are in general position with it only if they are adjacent. Each vertex
// also gets a pendant: a leaf for achievement, a 5-cycle for avoidance. A vertex and its pendant
// refute each other as openings, so the first player must spend a move on the hub, which swaps the
// players. After that a pendant stands for its vertex; a started cycle gives two spare moves.
#include <fmt/core.h>

#include <algorithm>

#include "games/placement/placement.hpp"
#include "lastmove/error.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

constexpr Vertex pendant_size(bool misere) { return misere ? 5 : 1; }

/// The source's graph on the vertices that can still be played.
struct PlayableGraph {
    explicit PlayableGraph(const Position& source)
        : vertices(PlacementState(Placement::clique_forming, source).playable()),
          index(source.graph.vertices, unreachable) {
        for (Vertex i = 0; i < vertices.size(); ++i) index[vertices[i]] = i;
        for (const Edge& edge : source.graph.edges) {
            if (index[edge.from] != unreachable && index[edge.to] != unreachable) {
                edges.push_back({index[edge.from], index[edge.to]});
            }
        }
    }

    std::vector<Vertex> vertices;
    std::vector<Vertex> index;
    std::vector<Edge> edges;
};

template <bool Misere>
void admit_play(const Input& input) {
    if (input.position.misere == Misere) return;
    throw InputError(Misere ? "clique-forming-to-gp-avoidance takes misere play (--misere); normal "
                              "play goes to clique-forming-to-gp-achievement"
                            : "clique-forming-to-gp-achievement takes normal play; misere play "
                              "goes to clique-forming-to-gp-avoidance");
}

Promise gp_promise(const Input& input) {
    const PlayableGraph playable(input.position);
    const std::uint64_t h = playable.vertices.size();
    const std::uint64_t e = playable.edges.size();
    const bool misere = input.position.misere;
    return {.vertices = (misere ? 6 : 2) * h + 1,
            .edges = e + (misere ? 11 : 2) * h,
            .diameter = h == 0                 ? 0
                        : h == 1               ? 2
                        : e == h * (h - 1) / 2 ? 3
                                               : 4};
}

/// The vertices of H come first, then the hub, then the pendants in order.
Position build_gp(const Input& input) {
    const Position& source = input.position;
    const PlayableGraph playable(source);
    GadgetBuilder builder(false);
    for (const Vertex vertex : playable.vertices) {
        builder.role(inherited_role(source.graph, vertex));
        builder.vertex("v." + label_of(source.graph, vertex));
    }
    for (const Edge& edge : playable.edges) builder.link(edge.from, edge.to);
    builder.role("hub");
    const Vertex hub = builder.vertex("u");
    for (Vertex i = 0; i < hub; ++i) {
        const std::string label = label_of(source.graph, playable.vertices[i]);
        builder.role(inherited_role(source.graph, playable.vertices[i]));
        builder.link(i, hub);
        if (source.misere) {
            const auto cycle = builder.path("f." + label + ".", pendant_size(true));
            builder.link(cycle.front(), cycle.back());
            builder.link_all({i}, cycle);
        } else {
            builder.link(i, builder.vertex("f." + label));
        }
    }
    return {.graph = std::move(builder).graph(), .misere = source.misere};
}

class GpScript final : public CarriedScript<GpScript> {
public:
    GpScript(const Position& clique_forming, Strategy source)
        : CarriedScript(std::move(source)),
          playable_(std::make_shared<PlayableGraph>(clique_forming)),
          hub_(playable_->vertices.size()),
          pendant_size_(pendant_size(clique_forming.misere)),
          taken_in_pendant_(hub_) {}

    std::optional<Move> advice(const State& state) override {
        const auto& placement = static_cast<const PlacementState&>(state);
        const PlacementBoard& board = placement.board();
        const std::vector<Item>& taken = placement.taken();
        if (taken.empty()) return board.spell(hub_);
        if (taken.front() != hub_) {
            if (taken.size() > 1) return any_move(state);
            return board.spell(taken[0] < hub_ ? hub_ + 1 + pendant_size_ * taken[0]
                                               : owner(taken[0]));
        }
        for (const Item item : placement.playable()) {
            if (item > hub_ && taken_in_pendant_[owner(item)] == 2) return board.spell(item);
        }
        const auto move = source_.advice();
        return move ? board.spell(playable_->index[source_board().find(*move)]) : any_move(state);
    }

    std::optional<Step> follow(const State& state, const Move& /*move*/) override {
        const std::vector<Item>& taken = static_cast<const PlacementState&>(state).taken();
        if (taken.front() != hub_) {
            if (taken.size() == 1) return Step{.meaning = "does not open on the hub, which loses"};
            if (taken[1] == hub_ || owner(taken[0]) != owner(taken[1]) ||
                (taken[0] < hub_) == (taken[1] < hub_)) {
                return std::nullopt;
            }
            return Step{.meaning = taken.size() == 2 ? "refutes that opening" : "must move last"};
        }
        if (taken.size() == 1) return Step{.meaning = "takes the hub, which swaps the players"};
        const Vertex vertex = owner(taken.back());
        if (taken.back() > hub_ && ++taken_in_pendant_[vertex] > 1) {
            return Step{.meaning = taken_in_pendant_[vertex] == 2
                                       ? "spends a spare move in a started cycle"
                                       : "answers with the cycle's other spare move"};
        }
        if (state.to_move() != source_.state().to_move()) return std::nullopt;
        return source_.play(source_board().spell(playable_->vertices[vertex]));
    }

private:
    /// The vertex of H that a vertex other than the hub belongs to.
    Vertex owner(Item item) const { return item < hub_ ? item : (item - hub_ - 1) / pendant_size_; }
    const PlacementBoard& source_board() const {
        return static_cast<const PlacementState&>(source_.state()).board();
    }

    std::shared_ptr<const PlayableGraph> playable_;
    Vertex hub_;
    Vertex pendant_size_;
    std::vector<std::uint8_t> taken_in_pendant_;
};

template <bool Misere>
Reduction gp_reduction(std::string_view name, std::string_view promises, CheckedFormulas checked) {
    return {.info = {.name = name,
                     .from = {"clique-forming"},
                     .to = {Misere ? "gp-avoidance" : "gp-achievement"},
                     .flips = true,
                     .status = "proved",
                     .source = "Chandran, Klavžar, Neethu and Sampaio, The general position "
                               "avoidance game and hardness of general position games",
                     .promises = promises,
                     .off_script = "proof"},
            .checked = checked,
            .admit = admit_play<Misere>,
            .promise = gp_promise,
            .build = build_gp,
            .carry = [](const Input& input, const Position& /*result*/,
                        Strategy source) -> std::unique_ptr<Script> {
                return std::make_unique<GpScript>(input.position, std::move(source));
            }};
}

}  // namespace

Reduction clique_forming_to_gp_achievement() {
    return gp_reduction<false>("clique-forming-to-gp-achievement",
                               "2V+1 vertices; E+2V edges; diameter up to 4", {9, 8});
}

Reduction clique_forming_to_gp_avoidance() {
    return gp_reduction<true>("clique-forming-to-gp-avoidance",
                              "6V+1 vertices; E+11V edges; diameter up to 4", {4, 3});
}

}  // namespace lastmove::reducing

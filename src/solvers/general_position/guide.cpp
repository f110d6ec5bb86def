#include "solvers/general_position/guide.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <mutex>
#include <numeric>

#include "core/symmetry.hpp"
#include "games/placement/triple_node.hpp"

namespace lastmove::general_position {
namespace {

using proof::Claim;
using proof::TripleNode;

class TripleGuide final : public proof::Guide {
public:
    TripleGuide(const PlacementState& root, Sum& sum, Context& context)
        : root_(root), graph_(root.board().graph) {
        const std::size_t cost = 20 * graph_.size() + 2 * graph_.arcs();
        while (4 * least_for_symmetries_ * least_for_symmetries_ < cost) ++least_for_symmetries_;
        if (root_.playable().size() <= always_small) return;
        searched_ = sum.whole(root_);
        if (!searched_) {
            std::vector<Vertex> all(graph_.size());
            std::iota(all.begin(), all.end(), 0);
            own_arena_.emplace(graph_, all, root_.taken(), root_.playable(), context);
            own_engine_ = LASTMOVE_PICK_WIDE_KERNEL(context.kernels(), make_engine)(
                *own_arena_, root_.board().misere, context.table<2>(), context);
            searched_ = {&*own_arena_, own_engine_.get()};
        }
        symmetric_ = find_symmetry(graph_).order > 1;
    }

    std::string form() const override { return "packed"; }

    Kind shortcut(Worker& worker, const proof::Node& any, const Claim& claim,
                  std::string& step) override {
        const auto& node = static_cast<const TripleNode&>(any);
        if (is_small(node, claim.nimber)) return settled_by("small", step);
        if (root_.board().misere) return Kind::none;
        const std::vector<TripleNode> parts = node.parts();
        if (parts.size() == 1) return Kind::none;
        step = "sum";
        for (std::size_t index = 0; index + 1 < parts.size(); ++index) {
            Nimber nimber = 0;
            while (move_to(worker, parts[index], nimber)) ++nimber;
            proof::append_number(step += ' ', nimber);
        }
        return Kind::leads_on;
    }

    std::string step(Worker& worker, const proof::Node& any, const Claim& claim) override {
        const auto& node = static_cast<const TripleNode&>(any);
        if (claim.kind == Claim::nimber_is_not) {
            return proof::refutation(claim.nimber,
                                     [&](Nimber value) { return move_to(worker, node, value); });
        }
        proof::Orbits orbits(node.playable());
        std::string symmetries;
        if (symmetric_ && node.playable().size() >= least_for_symmetries_) {
            const SymmetryQuery query{.colours = colours_of(node), .canonical = true};
            const Symmetry symmetry = find_symmetry(graph_, query);
            if (const auto map = map_to_first_copy(query, symmetry)) {
                return proof::with_numbers("image", *map);
            }
            for (const Permutation& map : symmetry.generators) {
                orbits.join([&](Vertex vertex) { return map[vertex]; });
                symmetries += proof::with_numbers(" /", map);
            }
        }
        return proof::replies_step(node, orbits, symmetries, [&](const proof::Node& option) {
            const auto& next = static_cast<const TripleNode&>(option);
            return is_small(next, claim.nimber) ? std::nullopt
                                                : move_to(worker, next, claim.nimber);
        });
    }

private:
    static constexpr int always_small = 10;

    /// Whether the verifier plays it out sooner than it would read a proof. With few pairs
    /// forbidden play is long, and with a high value few lines can be left out.
    bool is_small(const TripleNode& node, Nimber value) const {
        const int size = static_cast<int>(node.playable().size());
        constexpr int most_if_high = 14;
        constexpr int most_left_by_a_move = 14;
        if (size <= always_small) return true;
        if (size > (value <= 1 ? proof::most_played_out : most_if_high)) return false;
        int open = 0;
        for (const std::uint32_t set : node.small().open) open += std::popcount(set);
        return open <= most_left_by_a_move * size;
    }

    std::vector<std::uint32_t> colours_of(const TripleNode& node) const {
        std::vector<std::uint32_t> colours(graph_.size());
        for (const Vertex vertex : node.taken()) colours[vertex] = 1;
        for (const Vertex vertex : node.playable()) colours[vertex] = 2;
        // The search knows only the positions that follow the root.
        for (const Vertex vertex : root_.taken()) colours[vertex] = 3;
        return colours;
    }

    /// None if the node is itself the first of its kind to be met. An isomorphism between two
    /// colourings of one graph is an automorphism of the graph.
    std::optional<Permutation> map_to_first_copy(const SymmetryQuery& query,
                                                 const Symmetry& symmetry) {
        const std::vector<Vertex>& order = symmetry.canonical_order;
        std::vector<Vertex> ranks(order.size());
        for (Vertex rank = 0; rank < order.size(); ++rank) ranks[order[rank]] = rank;
        Fingerprint fingerprint;
        for (const Vertex vertex : order) {
            Word neighbours = query.colours[vertex];
            for (const Vertex next : graph_[vertex]) neighbours += scramble(ranks[next] + 1);
            fingerprint.add(neighbours);
        }
        const std::lock_guard lock(mutex_);
        const std::vector<Vertex>& first =
            copies_.try_emplace(fingerprint.key(), order).first->second;
        Permutation map(order.size());
        bool moves = false;
        for (Vertex vertex = 0; vertex < order.size(); ++vertex) {
            map[vertex] = first[ranks[vertex]];
            moves |= query.colours[map[vertex]] != query.colours[vertex];
        }
        return moves ? std::optional(map) : std::nullopt;
    }

    std::optional<std::uint32_t> move_to(Worker& worker, const TripleNode& node,
                                         Nimber value) const {
        const Arena& arena = *searched_->first;
        const auto points_of = [&](const proof::Numbers& vertices, std::size_t skipped) {
            std::vector<Point> points;
            points.reserve(vertices.size());
            for (std::size_t at = skipped; at < vertices.size(); ++at) {
                points.push_back(arena.point(vertices[at]));
            }
            return points;
        };
        const Point point =
            searched_->second->move_within(worker, points_of(node.taken(), root_.taken().size()),
                                           points_of(node.playable(), 0), node.is_whole(), value);
        return point == no_point ? std::nullopt : std::optional(arena.vertex(point));
    }

    const PlacementState& root_;
    const Adjacency& graph_;
    std::optional<Arena> own_arena_;
    std::unique_ptr<GeneralPositionSearch> own_engine_;
    std::optional<std::pair<const Arena*, GeneralPositionSearch*>> searched_;
    bool symmetric_ = false;
    /// With fewer playable vertices, nauty takes longer than it saves.
    std::size_t least_for_symmetries_ = 1;
    std::mutex mutex_;
    /// By a fingerprint of a canonical form, the canonical order of the first node that had it.
    std::map<Key<2>, std::vector<Vertex>> copies_;
};

}  // namespace

std::unique_ptr<proof::Guide> make_triple_guide(const PlacementState& root, Sum& sum,
                                                Context& context) {
    if (root.board().graph.size() > proof::most_packed_for_triples) return nullptr;
    return std::make_unique<TripleGuide>(root, sum, context);
}

}  // namespace lastmove::general_position

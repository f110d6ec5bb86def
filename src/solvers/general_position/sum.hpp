// The search of a whole position, as a sum over the components of its graph.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/placement/placement.hpp"
#include "solvers/general_position/answer.hpp"
#include "solvers/general_position/engine.hpp"

namespace lastmove::general_position {

/// Answers for the root and the states that follow it.
class Sum {
public:
    Sum(const PlacementState& root, Context& context);

    PointAnswer solve(const PlacementState& state, Question question);
    /// The most vertices that can still be taken.
    std::uint64_t most_moves(const PlacementState& state);

    /// The search of the root, if it is just one part.
    std::optional<std::pair<const Arena*, GeneralPositionSearch*>> whole(
        const PlacementState& root);

private:
    /// What one engine searches: a component or, in misère play, all that are not cliques.
    struct Part {
        std::vector<Vertex> members;
        std::vector<Vertex> taken;
        std::vector<Vertex> playable;
        /// Made on first use.
        std::unique_ptr<Arena> arena;
        std::unique_ptr<GeneralPositionSearch> engine;
        /// The moves since the root in the state at hand, and the nimber after them if known.
        std::vector<Vertex> played;
        std::optional<Nimber> nimber;
    };

    /// Sets the parts to a state, and returns its playable vertices that are in none of them.
    std::vector<Vertex> enter(const PlacementState& state);
    /// Calls `question(engine, points played)`.
    template <class Ask>
    auto ask(Part& part, Ask question);
    Nimber nimber_of(Part& part);
    std::optional<Vertex> move_to(Part& part, Nimber value);
    std::optional<Vertex> winning_move(Nimber heap, const std::vector<Vertex>& spare);

    static constexpr std::uint32_t no_part = UINT32_MAX;

    const Adjacency& graph_;
    std::size_t taken_at_root_;
    bool misere_;
    Context& context_;
    Table<2>& table_;
    std::vector<Part> parts_;
    std::vector<std::uint32_t> part_of_;
    /// The part with the most points, whose nimber is not needed to tell the winner.
    std::size_t main_ = 0;
};

}  // namespace lastmove::general_position

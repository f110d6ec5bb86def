// What each family of games offers beyond its plain rules.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "games/game.hpp"
#include "solvers/solver.hpp"

namespace lastmove {

namespace proof {
class Guide;
class StepFinder;
struct Claim;
}  // namespace proof
namespace value {
class Space;
}
class TinyStarts;
class Valuer;

/// Any of these may be left out. Each gets a position that `prepared` has returned, unless it says
/// otherwise.
struct TunedSolver {
    /// `root` is the state after the `after` moves; the solver is asked
    /// only about it and the states that follow it. The arguments outlive the solver.
    std::unique_ptr<Solver> (*solver)(const Position&, const State& root, Context&) = nullptr;

    /// An answer, with its move, for a position that has an unbuilt `family` and no
    /// `after` moves. Not called with theory off.
    std::optional<Answer> (*family_theory)(const Position&, Question, Context&) = nullptr;

    /// For one-token games: an answer, with its move, for a token on each vertex in turn,
    /// if that is cheaper than solving them one by one. Those of deleted vertices are ignored.
    std::optional<std::vector<Answer>> (*all_starts)(const Position&, Question, Context&) = nullptr;

    /// The short cut for streams. `rules` has no graph, and no settings but flags and, in a written
    /// game, numbers. May return null.
    std::unique_ptr<TinySolver> (*tiny)(const Position& rules, Question, const Tuning&) = nullptr;

    /// The same for a winner over all starts, within so much memory.
    std::unique_ptr<TinyStarts> (*tiny_starts)(const Position& rules, std::size_t bytes) = nullptr;

    /// Finds the steps that the states' `check_step` checks. May return null. The
    /// arguments outlive the finder.
    std::unique_ptr<proof::StepFinder> (*step_finder)(const State& root, Solver&,
                                                      Context&) = nullptr;

    /// Chooses the steps of a proof of this claim on the packed form. `solver` has solved the root.
    /// May return null, and the proof is then on the plain rules. The arguments outlive the guide.
    std::unique_ptr<proof::Guide> (*guide)(const State& root, const proof::Claim&, Solver& solver,
                                           Context&) = nullptr;

    /// A sound but incomplete search, for the results of reductions that are far too
    /// large for `solver`. True only if the player wins.
    bool (*proves_win)(const Position&, Player, Context&) = nullptr;

    /// A likely move with no search, in a state whose best line is too dear to ask for; else none.
    std::optional<Move> (*guess)(const State&) = nullptr;

    /// Finds canonical forms. May return null. The arguments outlive it.
    std::unique_ptr<Valuer> (*valuer)(const Position&, const State& root, value::Space&) = nullptr;

    /// Whether `solver` and `tiny` answer for nimbers in misère play too.
    bool misere_nimbers = false;

    /// If on a path, in normal play, it is an octal game: the most vertices that a move takes.
    int takes_from_paths = 0;

    /// Whether the winner is read from the value.
    bool solves_by_values() const { return solver == nullptr && valuer != nullptr; }
};

TunedSolver tuned_solver_of(const Game& game);

/// The game's tuned solver, or else the default one. The arguments outlive it.
std::unique_ptr<Solver> make_solver(const Position& position, const State& root, Context& context);

// Each is in its family's folder.
TunedSolver tuned_kayles(const Game& game);
TunedSolver tuned_general_position(const Game& game);
TunedSolver tuned_geography(const Game& game);
TunedSolver tuned_edge_geography(const Game& game);
TunedSolver tuned_durak(const Game& game);
TunedSolver tuned_qbf(const Game& game);
TunedSolver tuned_written(const Game& game);
TunedSolver tuned_value(const Game& game);
TunedSolver tuned_sum(const Game& game);

}  // namespace lastmove

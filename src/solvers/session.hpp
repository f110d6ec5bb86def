// A position with its rules, solver and tables, for asking about it and the states that follow it.
#pragma once

#include <memory>

#include "games/game.hpp"
#include "solvers/solver.hpp"

namespace lastmove {

class Session {
public:
    /// Throws InputError for an invalid position, and Stopped if setting it up meets a limit.
    Session(const Position& position, const Options& options, const Tuning& tuning = {});

    const Game& game() const { return game_; }
    /// As `prepared` returns it.
    const Position& position() const { return position_; }
    /// The state after the position's `after` moves.
    const State& root() const { return *root_; }
    Context& context() { return context_; }
    /// Made on first use. It throws Stopped at a limit, and so may this call.
    Solver& solver();

    /// Answers what `wanted` asks about the root or a later state, with a fresh clock. A limit
    /// ends in `Result::limit`, not in an exception.
    Result solve(const State& state, const Options& wanted);
    /// The same for the root, on the clock that has run since the session began.
    Result solve_root(const Options& wanted) { return answer(*root_, wanted); }

private:
    Result answer(const State& state, const Options& wanted);

    Context context_;
    const Game& game_;
    Position position_;
    std::unique_ptr<State> root_;
    std::unique_ptr<Solver> solver_;
};

/// Throws InputError if the options ask for what the position's game does not have.
void check_options(const Game& game, bool misere, const Options& options);

/// The public `solve`, with the switches that tests turn.
Result solve(const Position& position, const Options& options, const Tuning& tuning);

}  // namespace lastmove

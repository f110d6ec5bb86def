// A position with its rules, solver and tables, for asking about it and the states that follow it.
#pragma once

#include <memory>

#include "games/game.hpp"
#include "solvers/registry.hpp"

namespace lastmove {

class Lengths;

class Session {
public:
    /// Throws InputError for an invalid position, and Stopped if setting it up meets a limit.
    Session(const Position& position, const Options& options, const Tuning& tuning = {});
    ~Session();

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
    /// The solver that can be asked what is wanted.
    Solver& solver_for(const Options& wanted);
    Valuer& valuer();
    void add_lengths(const State& state, const Options& wanted, Result& result);
    void add_values(const State& state, const Options& wanted, Result& result);
    /// Whether the player who is not to move would win by starting.
    bool other_wins_first(const State& state);
    /// Frees all that the searches have kept.
    void forget();

    Context context_;
    const Game& game_;
    Position position_;
    std::unique_ptr<State> root_;
    std::unique_ptr<Solver> solver_;
    // Each of these is made on first use.
    std::unique_ptr<Solver> misere_nimbers_;
    std::unique_ptr<Lengths> lengths_;
    std::unique_ptr<value::Space> space_;
    std::unique_ptr<Valuer> valuer_;
};

/// Throws InputError if the options ask for what the position's game does not have.
void check_options(const Game& game, bool misere, const Options& options);

/// The public `solve`, with the switches that tests turn.
Result solve(const Position& position, const Options& options, const Tuning& tuning);

}  // namespace lastmove

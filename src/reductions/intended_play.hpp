// The intended play on the result of a formula, written as a straight program: a reduction's `play`
// names the moves in order, and branches on what `choose` and `set_variable` return. This class
// takes those answers from the moves already made and, past them, from the formula's winning
// strategy. So one run both follows a game and plans the rest of it.
#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "reductions/reduction.hpp"

namespace lastmove::reducing {

/// Once the game is over or has left the script, every call does nothing.
class IntendedPlay {
public:
    IntendedPlay(const Input& input, const State& start, Session& formula_search,
                 const std::vector<Move>& history);

    bool over() const { return over_; }
    const State& state() const { return *state_; }
    /// The move that was made here, if this class is still following a game.
    const Move* made() const;
    /// That move; else `wish` if it is legal, else the last legal move, else nothing.
    Move coming(const Move& wish) const;

    /// Moves must be spelt as `State::moves` does.
    void move(Step step) { choose({std::move(step)}); }
    /// Returns the index of the option that is played.
    std::size_t choose(std::vector<Step> options, std::size_t advised = 0);
    /// The player may make any move, and would rather make the step's own if it has one.
    void anything(Step step);
    /// Of the last move, if its label does not tell.
    void give_role(std::string role);
    /// Every continuation has the same winner.
    void play_out(const std::string& meaning);
    /// Ends with steps that are not played; see `Script::outline`.
    void abridge(std::vector<Step> outline);

    /// Whether the formula is true with the values that are set.
    bool formula_holds();
    /// The value that the winning strategy gives the next variable.
    bool advised_value();
    /// A step that says that the next variable gets this value.
    Step setting(Move move, bool value) const;
    void assign(bool value);
    /// Plays one of two moves, which sets the next variable. Returns its value.
    bool set_variable(Move if_true, Move if_false);

    bool holds(int literal) const { return assignment_.holds(literal); }
    /// Clauses count from 1, and the slots of their literals from 0.
    bool clause_holds(int clause) const;
    /// A false clause if there is one, else the first.
    int weakest_clause() const;
    /// The first slot with a true literal if there is one, else 0.
    std::size_t strongest_slot(int clause) const;
    /// Plays the move for one of the clauses, and returns that clause.
    int pick_clause(const std::function<Move(int)>& move_for);
    /// Plays the move for one of a clause's slots, and returns that slot.
    std::size_t pick_literal(int clause, const std::function<Move(std::size_t)>& move_for);

    /// The moves from the start, as far as they are on script, and then the plan.
    std::vector<Step>& steps() { return steps_; }
    std::vector<Step>& outline() { return outline_; }

private:
    bool try_play(Step& step);

    const LevelledFormula& formula_;
    Session& formula_search_;
    const std::vector<Move>& history_;
    std::unique_ptr<State> state_;
    QbfState assignment_;
    std::vector<Step> steps_;
    std::vector<Step> outline_;
    bool over_ = false;
};

/// The coming turns of one player in a game with a token each.
class Lane {
public:
    explicit Lane(IntendedPlay& intended) : scene_(intended) {}

    void then(Step step);
    /// `turn` makes one move, and may add to either lane.
    void then_do(std::function<void()> turn) { turns_.push_back(std::move(turn)); }
    /// Enters the vertices labelled `stem` and `first` to `last`, which may count down.
    void walk(const std::string& stem, int first, int last, const std::string& meaning);

    /// Takes turns, this lane first, to the end of the game.
    void race(Lane& opponent);

private:
    void take_turn();

    IntendedPlay& scene_;
    std::deque<std::function<void()>> turns_;
};

/// A script for the result of a reduction from a formula.
std::unique_ptr<Script> scene_script(const Reduction& reduction, Input input, const State& start,
                                     const Options& limits);

}  // namespace lastmove::reducing

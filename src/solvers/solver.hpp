// What a game's tuned solver offers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/tiny_graph.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"
#include "lastmove/solve.hpp"
#include "search/context.hpp"

namespace lastmove {

/// What is wanted besides the winner.
struct Question {
    bool nimber = false;
    bool move = false;
};

struct Answer {
    /// In terms of `State::to_move`, never `unknown`: a solver throws Stopped at a limit.
    Winner winner = Winner::unknown;
    std::optional<Nimber> nimber{};
    /// In a game for a score, with the state's own points. The winner is then `none`.
    std::optional<Score> score{};
    /// Spelt as `State::moves` does. Where a solver leaves it out, `Solver::answer` finds one.
    std::optional<Move> move{};
    std::string method = "search";
};

/// The answer for a mover who wins or loses.
inline Answer answer_for(Player mover, bool wins) {
    return {.winner = win_for(wins ? mover : other(mover))};
}

/// The answer for a state of a game for a score, whose mover can count on so many more points.
inline Answer answer_with_gain(const State& state, Score gain) {
    return {.winner = Winner::none,
            .score = state.scoring().value().points + sign_of(state) * gain};
}

/// Answers for any states of one position, in any order, and keeps what it learns between them.
/// Each state is of the class that the game's `start` makes.
class Solver {
public:
    explicit Solver(Context& context) : context_(context) {}
    Solver(const Solver&) = delete;
    Solver& operator=(const Solver&) = delete;
    virtual ~Solver() = default;

    /// Also for a state in which the game is over.
    virtual Answer solve(const State& state, Question question) = 0;

    /// `solve`, with a best move if one is asked for and the mover does not lose.
    Answer answer(const State& state, Question question);

    /// Fills in `values`, which lists `state.moves()`. What is filled in at a limit is kept.
    virtual void value_moves(const State& state, bool nimbers, std::vector<MoveValue>& values);

    /// Best play to the end or, in an endless draw, until a state comes again.
    virtual std::vector<Move> best_line(const State& state);

    /// Placement games: the size of a largest legal set that holds the state's own.
    virtual std::uint64_t largest(const State& state);

protected:
    Context& context() const { return context_; }

private:
    Context& context_;
};

/// The solver of a game that has none of its own. It takes any state.
std::unique_ptr<Solver> default_solver(Context& context);

/// The error for a line of play whose last state is the one after `first_time` of its moves.
InputError endless_play(const std::vector<Move>& line, std::size_t first_time);

/// An error in the rules, with the line of play on which a search has met it.
InputError on_line(const InputError& error, const std::vector<Move>& line);

/// It is kept to 32 bytes, since a census makes millions a second.
struct TinyAnswer {
    bool first_wins = false;
    /// With either of these, nobody wins.
    bool is_draw = false;
    bool has_score = false;
    Nimber nimber = 0;
    /// If asked for and the first player wins by moving. It lasts until the next call.
    std::string_view move{};
    std::uint32_t nodes = 0;
    std::int32_t score = 0;
};

/// The short cut for streams of small graphs: start positions of one game and rule set, on one
/// thread, with no allocation and no set-up per graph.
class TinySolver {
public:
    virtual ~TinySolver() = default;

    /// Declines a graph that would take more than some milliseconds; the full solver then gets it.
    virtual std::optional<TinyAnswer> solve(const TinyGraph& graph) = 0;
};

}  // namespace lastmove

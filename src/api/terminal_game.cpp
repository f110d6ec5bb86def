#include "api/terminal_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <istream>
#include <ostream>

#include "analysis/review.hpp"
#include "base/text.hpp"
#include "batch/result_text.hpp"
#include "draw/text_view.hpp"
#include "lastmove/error.hpp"
#include "solvers/session.hpp"

namespace lastmove::api {
namespace {

constexpr const char* play_help =
    "Type a move, or hint, values, moves, undo, help or quit. If a move has the name of one of\n"
    "these, put a colon before the command.\n";

/// A game between the person at the terminal and perfect play.
class Match {
public:
    Match(const Position& position, const Options& limits, const Terminal& terminal,
          std::optional<Player> person)
        : terminal_(terminal),
          limits_(limits),
          session_(position, limits),
          state_(session_.root().clone()),
          person_(person.value_or(state_->to_move())) {}

    bool run() {
        say("You are the {} player in {}{}.\n{}", to_string(person_), session_.game().name,
            session_.position().misere ? ", misère" : "", play_help);
        while (!cancelled()) {
            const std::vector<Move> moves = state_->moves();
            if (!moves.empty() && state_->to_move() != person_) {
                reply(moves);
            } else if (!take_turn(moves)) {
                break;
            }
        }
        if (!line_.empty()) say("The game: {}\n", printable(session_.root().transcript(line_)));
        return !cancelled() && !guessed_;
    }

private:
    template <class... Values>
    void say(fmt::format_string<Values...> format, Values&&... values) const {
        terminal_.output << fmt::format(format, std::forward<Values>(values)...) << std::flush;
    }

    bool cancelled() const { return limits_.cancel != nullptr && *limits_.cancel; }

    Result analyse(bool every_move, bool line = false) {
        Options wanted = limits_;
        wanted.moves = every_move;
        wanted.line = line;
        Result result = session_.solve(*state_, wanted);
        if (terminal_.after_search) terminal_.after_search();
        result.to_move = state_->to_move();
        return result;
    }

    /// Every move loses, so this is one that gives the person most ways to go wrong.
    Move stubborn_move(const std::vector<Move>& moves) {
        if (const auto guess = tuned_solver_of(session_.game()).guess) {
            if (std::optional<Move> move = guess(*state_)) return *std::move(move);
        }
        if (session_.game().board == Board::cards) {
            const Result longest = analyse(false, true);
            if (longest.line && !longest.line->empty()) return longest.line->front();
        }
        constexpr std::size_t most_tried = 200;
        std::pair<std::size_t, Move> best{0, moves[0]};
        for (std::size_t i = 0; i < std::min(moves.size(), most_tried); ++i) {
            const auto next = state_->clone();
            next->play(moves[i]);
            if (const std::size_t replies = next->moves().size(); replies > best.first)
                best = {replies, moves[i]};
        }
        return best.second;
    }

    void reply(const std::vector<Move>& moves) {
        const Result result = moves.size() == 1 ? Result{.move = moves[0]} : analyse(false);
        if (cancelled()) return;
        const bool guess = !result.move && !result.limit.empty();
        guessed_ |= guess;
        line_.push_back(state_->play(result.move ? *result.move : stubborn_move(moves)));
        say("I play {}{}\n", printable(line_.back()),
            guess ? ", which may not be best: I met the " + result.limit + " limit." : ".");
    }

    void show(const std::vector<Move>& moves) const {
        say("\n{}{}", drawing::text_view(session_.position(), *state_),
            drawing::listed("your moves", moves));
        if (!moves.empty()) return;
        if (const std::optional<Scoring> scoring = state_->scoring()) {
            say("The score is {}. Type undo or quit.\n", scoring->points);
            return;
        }
        const Winner winner = state_->result();
        say("{} Type undo or quit.\n", winner == Winner::draw       ? "It is a draw."
                                       : winner == win_for(person_) ? "You win."
                                                                    : "I win.");
    }

    /// Asks until the state changes. Returns false if the person has left.
    bool take_turn(const std::vector<Move>& moves) {
        show(moves);
        for (std::string typed; true;) {
            say("> ");
            if (!std::getline(terminal_.input, typed)) {
                say("\n");
                return false;
            }
            std::string text(trimmed(typed));
            if (text.empty()) continue;
            const bool is_move = std::ranges::count(moves, text) > 0;
            const std::string command = is_move ? "" : text.substr(text.starts_with(':') ? 1 : 0);
            if (command == "quit" || command == "exit") return false;
            if (command == "undo") {
                if (undo()) return true;
            } else if (!answer(command, moves) && try_move(text)) {
                return true;
            }
        }
    }

    /// Returns whether the command is a question.
    bool answer(const std::string& command, const std::vector<Move>& moves) {
        if (command == "help" || command == "?") {
            say("{}", play_help);
        } else if (command == "moves") {
            say("{}", drawing::listed("your moves", moves, moves.size()));
        } else if (command == "values") {
            say("{}", moves_text(analyse(true)));
        } else if (command == "hint") {
            say("{}\n", printable(moves.empty() ? "The game is over." : hint(analyse(false))));
        } else {
            return false;
        }
        return true;
    }

    std::string hint(const Result& result) const {
        if (result.move && result.score)
            return fmt::format("{} leads to a score of {}.", *result.move, *result.score);
        if (result.move)
            return *result.move + (result.winner == Winner::draw ? " holds the draw." : " wins.");
        if (result.winner == win_for(other(person_))) return "Every move loses against best play.";
        return "Unknown: I met the " + result.limit + " limit.";
    }

    bool try_move(const std::string& text) {
        Turn before{state_->clone(), line_.size()};
        try {
            line_.push_back(state_->play(text));
        } catch (const InputError& error) {
            say("That is not legal: {}.\n", printable(error.cause()));
            return false;
        }
        turns_.push_back(std::move(before));
        return true;
    }

    bool undo() {
        if (turns_.empty()) {
            say("You have made no move.\n");
            return false;
        }
        state_ = std::move(turns_.back().state);
        line_.resize(turns_.back().played);
        turns_.pop_back();
        return true;
    }

    struct Turn {
        std::unique_ptr<State> state;
        std::size_t played;
    };

    const Terminal& terminal_;
    Options limits_;
    Session session_;
    std::unique_ptr<State> state_;
    Player person_;
    std::vector<Move> line_;
    /// From before each of the person's moves.
    std::vector<Turn> turns_;
    bool guessed_ = false;
};

}  // namespace

bool play_in_terminal(const Position& position, const Options& limits, const Terminal& terminal,
                      std::optional<Player> person) {
    constexpr double seconds_a_move = 10;
    const Options timed = with_time_for_stock(limits, position, seconds_a_move);
    return Match(position, timed, terminal, person).run();
}

}  // namespace lastmove::api

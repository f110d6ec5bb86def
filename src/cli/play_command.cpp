#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <iostream>

#include "batch/result_text.hpp"
#include "cli/command.hpp"
#include "cli/input_options.hpp"
#include "cli/limit_options.hpp"
#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "draw/text_view.hpp"
#include "games/session.hpp"

namespace lastmove::cli {
namespace {

constexpr const char* play_help =
    "Type a move, or hint, values, moves, undo, help or quit. If a move has the name of one of\n"
    "these, put a colon before the command.\n";

/// A game between the person at the terminal and perfect play.
class Match {
public:
    Match(const Position& position, const Options& limits, std::optional<Player> person)
        : limits_(limits),
          session_(position, limits),
          state_(session_.root().clone()),
          person_(person.value_or(state_->to_move())) {}

    Status run() {
        fmt::print("You are the {} player in {}{}.\n{}", to_string(person_), session_.game().name,
                   session_.position().misere ? ", misère" : "", play_help);
        while (!*limits_.cancel) {
            const std::vector<Move> moves = state_->moves();
            if (!moves.empty() && state_->to_move() != person_) {
                reply(moves);
            } else if (!take_turn(moves)) {
                break;
            }
        }
        if (!line_.empty())
            fmt::print("The game: {}\n", printable(session_.root().transcript(line_)));
        return *limits_.cancel || guessed_ ? Status::unknown : Status::answered;
    }

private:
    Result analyse(bool every_move, bool line = false) {
        Options wanted = limits_;
        wanted.moves = every_move;
        wanted.line = line;
        Result result = session_.solve(*state_, wanted);
        clear_progress();
        result.to_move = state_->to_move();
        return result;
    }

    /// Every move loses, so this is one that gives the person most ways to go wrong.
    Move stubborn_move(const std::vector<Move>& moves) {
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
        if (*limits_.cancel) return;
        const bool guess = !result.move && !result.limit.empty();
        guessed_ |= guess;
        line_.push_back(state_->play(result.move ? *result.move : stubborn_move(moves)));
        fmt::print("I play {}{}\n", printable(line_.back()),
                   guess ? ", which may not be best: I met the " + result.limit + " limit." : ".");
    }

    void show(const std::vector<Move>& moves) const {
        fmt::print("\n{}{}", drawing::text_view(session_.position(), *state_),
                   drawing::listed("your moves", moves));
        if (!moves.empty()) return;
        const Winner winner = state_->result();
        fmt::print("{} Type undo or quit.\n", winner == Winner::draw       ? "It is a draw."
                                              : winner == win_for(person_) ? "You win."
                                                                           : "I win.");
    }

    /// Asks until the state changes. Returns false if the person has left.
    bool take_turn(const std::vector<Move>& moves) {
        show(moves);
        for (std::string typed; true;) {
            fmt::print("> ");
            std::fflush(stdout);
            if (!std::getline(std::cin, typed)) {
                fmt::print("\n");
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
            fmt::print("{}", play_help);
        } else if (command == "moves") {
            fmt::print("{}", drawing::listed("your moves", moves, moves.size()));
        } else if (command == "values") {
            fmt::print("{}", moves_text(analyse(true)));
        } else if (command == "hint") {
            fmt::print("{}\n",
                       printable(moves.empty() ? "The game is over." : hint(analyse(false))));
        } else {
            return false;
        }
        return true;
    }

    std::string hint(const Result& result) const {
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
            fmt::print("That is not legal: {}.\n", printable(error.cause()));
            return false;
        }
        turns_.push_back(std::move(before));
        return true;
    }

    bool undo() {
        if (turns_.empty()) {
            fmt::print("You have made no move.\n");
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

    Options limits_;
    Session session_;
    std::unique_ptr<State> state_;
    Player person_;
    std::vector<Move> line_;
    /// From before each of the person's moves.
    std::vector<Turn> turns_;
    bool guessed_ = false;
};

class PlayCommand final : public Command {
public:
    explicit PlayCommand(CLI::App& app) : input_(app), limits_(app) {
        app.add_option("--as", side_, "Your side (default: the one to move)")
            ->check(CLI::IsMember({"first", "second"}))
            ->type_name("");
    }

    Status run() override {
        if (input_.inputs()[0] == "-") {
            throw InputError(
                "play reads your moves from standard input, so name a file or a family");
        }
        if (input_.job({}).starts == Starts::all) throw InputError("play needs one start, not all");
        std::optional<Player> person;
        if (!side_.empty()) person = side_ == "first" ? Player::first : Player::second;
        const Options limits = limits_.options();
        Match match(within_limits(limits, [&] { return input_.only_position(); }), limits, person);
        return match.run();
    }

private:
    InputOptions input_;
    LimitOptions limits_;
    std::string side_;
};

}  // namespace

CommandInfo play_command() {
    return {"play",
            "A game in the terminal against perfect play",
            {"lastmove play node-kayles queens:6",
             "lastmove play upr grid:4x4 --start 0,15 --as second",
             "lastmove play durak '6S 9H KH / 7S AH 10D' --trump S"},
            make_command<PlayCommand>};
}

}  // namespace lastmove::cli

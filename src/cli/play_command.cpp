#include <iostream>

#include "api/terminal_game.hpp"
#include "cli/command.hpp"
#include "cli/input_options.hpp"
#include "cli/limit_options.hpp"
#include "cli/terminal.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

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
        const bool exact =
            api::play_in_terminal(within_limits(limits, [&] { return input_.only_position(); }),
                                  limits, {std::cin, std::cout, clear_progress}, person);
        return exact ? Status::answered : Status::unknown;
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

#include <fmt/core.h>

#include <iostream>

#include "cli/command.hpp"
#include "cli/input_options.hpp"
#include "cli/limit_options.hpp"
#include "cli/terminal.hpp"
#include "formats/cards/cards.hpp"
#include "formats/rule_file.hpp"
#include "games/game.hpp"
#include "games/prepare.hpp"
#include "platform/output_file.hpp"
#include "proof/verification_text.hpp"
#include "proof/verify.hpp"

namespace lastmove::cli {
namespace {

class VerifyCommand final : public Command {
public:
    explicit VerifyCommand(CLI::App& app) : app_(app), input_(app), limits_(app) {
        // Of what `solve` takes, the options that describe an input and those that limit a run.
        for (const char* name : {"operands", "--no-theory"}) {
            app.remove_option(app.get_option(name));
        }
        app.add_option("proof", path_, "A file that 'solve --proof' wrote, or -")
            ->required()
            ->type_name("");
        app.add_option("--against", against_,
                       "Reject a proof of any other position than this, with the rules below")
            ->type_name("INPUT");
        app.add_option("--game", game_, "With --against: the game (default: that of the proof)")
            ->type_name("GAME");
        app.add_flag("--json", json_, "An object, for programs");
    }

    Status run() override {
        if (input_.job({}).starts != Starts::given) {
            throw InputError("a proof is for one start, not for --start all");
        }
        proof::Expected expected;
        if (against_ || input_.game() != nullptr) {
            expected = [this](const Position& proved) { return wanted(proved); };
        } else {
            refuse_rules();
        }
        const Options options = limits_.options();
        const Verification verdict = path_ == "-"
                                         ? proof::verify_stream(std::cin, options, expected)
                                         : proof::verify_file(path_, options, expected);
        clear_progress();
        OutputFile output;
        output.write(json_ ? proof::verification_json(verdict) : proof::verification_text(verdict));
        output.commit();
        if (verdict.valid) return Status::answered;
        return verdict.limit.empty() ? Status::fault : Status::unknown;
    }

private:
    /// An input that names no game is read for the proof's game.
    Position wanted(const Position& proved) const {
        const Game& game = game_ ? game_or_file(*game_) : game_of(proved);
        const std::string input = against_ ? *against_ : input_.inputs()[0];
        ReadOptions reading = input_.read_options();
        // A board gives its width only to a game that is known as it is built.
        reading.defer_families = true;
        if (game_) set_game(reading, game);
        reading.directed |= game.direction == Direction::directed;
        if (game.board == Board::cards && looks_like_hands(input)) set_game(reading, game);
        Position position = read(input, reading);
        const bool bare = position.game.empty();
        if (bare && game.board == Board::graph) set_game(position, game);
        if (position.game.empty()) return position;
        build_family(position);
        input_.setup().apply(position);
        // A bare graph cannot disagree about a setting that has no default.
        for (const Setting& setting : game.settings) {
            if (bare && setting.required && !position.settings.contains(setting.name)) {
                position.settings[setting.name] = proved.settings.value(setting.name);
            }
        }
        return position;
    }

    /// A rule with nothing to apply it to would seem to have been checked.
    void refuse_rules() const {
        for (const CLI::Option* option : app_.get_options()) {
            const std::string name = option->get_name();
            const bool applies = name == "proof" || name == "--json" || name == "--time" ||
                                 name == "--threads" || name == "--memory";
            if (!applies && option->count() > 0) throw InputError(name + " goes with --against");
        }
    }

    const CLI::App& app_;
    InputOptions input_;
    LimitOptions limits_;
    std::string path_;
    std::optional<std::string> against_;
    std::optional<std::string> game_;
    bool json_ = false;
};

}  // namespace

CommandInfo verify_command() {
    return {"verify",
            "Check a proof, with the plain rules alone",
            {"lastmove verify queens.proof", "lastmove verify queens.proof --against queens:6"},
            make_command<VerifyCommand>};
}

}  // namespace lastmove::cli

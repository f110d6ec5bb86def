#include "cli/command.hpp"
#include "formats/rule_file.hpp"
#include "lastmove/error.hpp"
#include "platform/output_file.hpp"

namespace lastmove::cli {
namespace {

class RulesCommand final : public Command {
public:
    explicit RulesCommand(CLI::App& app) {
        app.add_option("game", name_, "A game of the library; see 'lastmove list games'")
            ->required()
            ->type_name("");
    }

    Status run() override {
        const Game& game = game_or_file(name_);
        if (game.rules.empty()) throw InputError(game.name + " is built in, and has no rule file");
        OutputFile output;
        output.write(game.rules);
        output.commit();
        return Status::answered;
    }

private:
    std::string name_;
};

}  // namespace

CommandInfo rules_command() {
    return {"rules",
            "Print a game of the library, in the rule language",
            {"lastmove rules snort"},
            make_command<RulesCommand>};
}

}  // namespace lastmove::cli

#include "cli/chain_options.hpp"

#include <filesystem>

#include "cli/terminal.hpp"
#include "formats/rule_file.hpp"
#include "games/game.hpp"
#include "platform/budget.hpp"
#include "reductions/reduction.hpp"

namespace lastmove::cli {
namespace {

/// For a list that is not empty.
const Game& game_for_bare_graph(const std::vector<const Game*>& games, bool directed) {
    for (const Game* const game : games) {
        if (!directed || game->direction != Direction::undirected) return *game;
    }
    return *games.front();
}

}  // namespace

ChainOptions::ChainOptions(CLI::App& app)
    : app_(app),
      names_option_(
          app.add_option("reductions", names_, "NAME[,NAME...]; see 'lastmove list reductions'")),
      input_(app, "[GAME] INPUT...") {
    names_option_->type_name("");
    const auto building = [](CLI::Option* option, const std::string& value = "") {
        option->group("Construction")->type_name(value);
    };
    building(
        app.add_option("--gadget", gadget_, "Substitute this gadget, after any named reductions"),
        "FILE");
    building(app.add_flag("--as-printed", options_.as_printed, "Build a paper's faulty original"));
    building(app.add_option("--lengths", options_.lengths,
                            "Edge geography: compact (default) or paper, and changes such as L=2S"),
             "PRESET");
    building(app.add_flag("--expand", options_.expand, "Edge geography: write paths out in full"));
}

bool ChainOptions::names_is_input() const {
    const CLI::Option* const command = app_.get_option_no_throw("--command");
    if (app_.count("--gadget") == 0 && (command == nullptr || command->empty())) return false;
    const std::string first = names_.substr(0, names_.find(','));
    std::error_code ignored;
    const bool mistyped = first.find("-to-") != first.npos &&
                          first.find_first_of("./") == first.npos &&
                          !std::filesystem::exists(names_, ignored);
    return reducing::find_reduction(first) == nullptr && !mistyped;
}

bool ChainOptions::names_is_game() const {
    return names_is_input() && (names_rule_file(names_) || find_game(names_) != nullptr);
}

const Game* ChainOptions::game() const {
    return names_is_game() ? &game_or_file(names_) : input_.game();
}

ReduceOptions ChainOptions::options() const {
    ReduceOptions options = options_;
    options.distinct = !names().empty() && input_.setup().is_on("distinct");
    if (app_.count("--gadget") > 0) options.gadget = load_gadget(gadget_);
    return options;
}

bool ChainOptions::has_input() const {
    return app_.count("operands") > (input_.game() == nullptr ? 0U : 1U) ||
           (names_is_input() && !names_is_game() && !names_.empty());
}

std::vector<std::string> ChainOptions::inputs() const {
    std::vector<std::string> inputs;
    const bool first_is_input = names_is_input() && !names_is_game() && !names_.empty();
    if (app_.count("operands") > 0 || !first_is_input) inputs = input_.inputs();
    if (first_is_input) inputs.insert(inputs.begin(), names_);
    if (gadget_ == "-" && std::ranges::count(inputs, "-") > 0) {
        throw InputError("the gadget and the positions cannot both come from standard input");
    }
    return inputs;
}

std::vector<std::string> ChainOptions::files() const {
    std::vector<std::string> files = inputs();
    if (!gadget_.empty()) files.push_back(gadget_);
    if (names_is_game() && names_rule_file(names_)) files.push_back(names_);
    return files;
}

Status ChainOptions::for_each_source(const std::vector<const Game*>& games, const Options& limits,
                                     const std::function<bool(Position)>& use) const {
    Setup rules = input_.setup();
    if (!names().empty()) rules.settings.erase("distinct");
    ReadOptions reading = input_.read_options();
    if (names_is_game()) set_game(reading, *game());
    if (reading.game.empty() && games.size() == 1) set_game(reading, *games.front());

    Status status = Status::answered;
    for (const std::string& input : inputs()) {
        const auto source = open_source(input, reading);
        while (true) {
            try {
                auto position = within_limits(limits, [&] { return source->next(); });
                if (!position) break;
                if (position->game.empty() && !games.empty()) {
                    set_game(*position, game_for_bare_graph(games, position->graph.directed));
                }
                within_limits(limits, [&] { rules.apply(*position); });
                if (!use(std::move(*position))) return status;
            } catch (const InputError& error) {
                complain(placed(error, source->name(), source->line()).what());
                status = Status::bad_input;
            }
        }
    }
    return status;
}

}  // namespace lastmove::cli

#include "cli/chain_options.hpp"

#include "cli/terminal.hpp"
#include "games/game.hpp"
#include "platform/budget.hpp"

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
    building(app.add_flag("--as-printed", options_.as_printed, "Build a paper's faulty original"));
    building(app.add_option("--lengths", options_.lengths,
                            "Edge geography: compact (default) or paper, and changes such as L=2S"),
             "PRESET");
    building(app.add_flag("--expand", options_.expand, "Edge geography: write paths out in full"));
}

ReduceOptions ChainOptions::options() const {
    ReduceOptions options = options_;
    options.distinct = input_.setup().is_on("distinct");
    return options;
}

bool ChainOptions::has_input() const {
    return app_.count("operands") > (game() == nullptr ? 0U : 1U) ||
           (names_is_input_ && !names_.empty());
}

std::vector<std::string> ChainOptions::inputs() const {
    std::vector<std::string> inputs;
    if (app_.count("operands") > 0 || !names_is_input_) inputs = input_.inputs();
    if (names_is_input_) inputs.insert(inputs.begin(), names_);
    return inputs;
}

Status ChainOptions::for_each_source(const std::vector<const Game*>& games, const Options& limits,
                                     const std::function<bool(Position)>& use) const {
    Setup rules = input_.setup();
    if (!names_is_input_) rules.settings.erase("distinct");
    ReadOptions reading = input_.read_options();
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

#include "cli/durak_options.hpp"

#include "analysis/analysis_text.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "cli/input_options.hpp"
#include "cli/terminal.hpp"
#include "core/output_file.hpp"
#include "formats/cards/cards.hpp"
#include "games/game.hpp"

namespace lastmove::cli {
namespace {

struct Printed {
    std::string text;
    /// As in `Result`.
    std::string limit;
};

Printed reviewed(const Position& position, const std::string& line, const Options& options,
                 bool json) {
    const Review found = review(position, line, options);
    return {json ? review_json(position, found) : review_text(position, found), found.limit};
}

Printed explained(const Position& position, const Options& options, bool json) {
    const Commentary found = commentary_on(position);
    const Result result = solve(position, options);
    if (!json) return {result_text(position, result) + found.text, result.limit};
    std::string object = result_json(result);
    object.insert(object.rfind('}'), ",\"explain\":" + found.json);
    return {object, result.limit};
}

}  // namespace

DurakOptions::DurakOptions(CLI::App& app) {
    const auto rule = [](CLI::Option* option, const std::string& value = "") {
        option->group("Durak")->type_name(value);
    };
    rule(app.add_option("--trump", trump_, "The trump suit, or none"), "SUIT");
    rule(app.add_option("--threshold", threshold_, "The most attack cards in a round, or none"),
         "N");
    // CLI11 fills an optional that is bound to a flag even if the flag is not given.
    const auto either_way = [&](const std::string& name, std::optional<bool>& value,
                                const std::string& help) {
        rule(app.add_flag_function(
            "--" + name + ",!--no-" + name, [&value](std::int64_t count) { value = count > 0; },
            help));
    };
    either_way("cap", cap_, "No more unbeaten cards than the defender holds");
    either_way("transfer", transfer_, "The defender may pass the attack on (perevodnoy)");
    rule(app.add_option("--pack", pack_, "Refuse cards that are not in this pack"), "24|36|52");
    rule(app.add_flag("--attack-only", attack_only_,
                      "The leader must win before the other starts a round"));
}

std::function<void(Position&)> DurakOptions::adjustment() const {
    std::vector<std::pair<std::string, std::string>> rules;
    if (trump_) rules.emplace_back("trump", *trump_);
    if (threshold_) rules.emplace_back("threshold", *threshold_);
    if (cap_) rules.emplace_back("cap", *cap_ ? "on" : "off");
    if (transfer_) rules.emplace_back("transfer", *transfer_ ? "on" : "off");
    if (pack_) rules.emplace_back("pack", *pack_);
    if (rules.empty() && !attack_only_) return {};
    return [rules, attack_only = attack_only_](Position& position) {
        const Game* const game = find_game(position.game);
        const std::string subject = game == nullptr ? "a graph" : position.game;
        for (const auto& [rule, value] : rules) {
            if (game == nullptr || game->board != Board::cards) {
                throw InputError(std::string("--").append(rule) + " does not apply to " + subject);
            }
            set_house_rule(position.deal, rule, value);
        }
        if (!attack_only || position.game == "durak-attack-only") return;
        if (position.game != "durak") {
            throw InputError("--attack-only does not apply to " + subject);
        }
        position.game = "durak-attack-only";
    };
}

DurakQuestions::DurakQuestions(CLI::App& app) : app_(app) {
    app.add_option("--review", review_, "Replay a game, and mark the moves that changed the result")
        ->group("Durak")
        ->type_name("LINE");
    app.add_flag("--explain", explain_, "Weaknesses, strong suits, and whether Lemma 1 decides")
        ->group("Durak")
        ->excludes("--review");
}

std::optional<Status> DurakQuestions::run(const InputOptions& input, const Options& options,
                                          bool json) const {
    if (!review_ && !explain_) return std::nullopt;
    const std::string asked = review_ ? "--review" : "--explain";
    for (const std::string name :
         {"--checkpoint", "--proof", "--moves", "--line", "--nimber", "--largest"}) {
        const CLI::Option* const option = app_.get_option_no_throw(name);
        const bool fits = explain_ && (name == "--moves" || name == "--line");
        if (option != nullptr && option->count() > 0 && !fits) {
            throw InputError(std::string(asked).append(" does not go with ").append(name));
        }
    }
    OutputFile output;
    Status status = Status::answered;
    const auto answer = [&](const Position& position) {
        if (*options.cancel) throw Stopped(Stopped::Reason::interrupt);
        const Printed found = review_ ? reviewed(position, *review_, options, json)
                                      : explained(position, options, json);
        if (!found.limit.empty()) status = Status::unknown;
        clear_progress();
        output.write(found.text);
        output.flush();
    };
    try {
        const Status reading = input.for_each_position(options, answer);
        status = worse(status, reading);
    } catch (const Stopped&) {
        if (!*options.cancel) throw;
        complain("interrupted: any further input is not answered");
        status = Status::unknown;
    }
    output.commit();
    return status;
}

}  // namespace lastmove::cli

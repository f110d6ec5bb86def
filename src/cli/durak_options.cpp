#include "cli/durak_options.hpp"

#include "analysis/analysis_text.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "cli/input_options.hpp"
#include "cli/terminal.hpp"
#include "core/card_names.hpp"
#include "platform/budget.hpp"
#include "platform/output_file.hpp"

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

DurakQuestions::DurakQuestions(CLI::App& app) : app_(app) {
    app.add_option("--review", review_, "Replay a game, and mark the moves that changed the result")
        ->group("Durak")
        ->type_name("LINE");
    app.add_flag("--explain", explain_, "Weaknesses, strong suits, and whether Lemma 1 decides")
        ->group("Durak")
        ->excludes("--review");
    const auto add_cards = [&](const char* name, std::string& cards, const char* help) {
        app.add_option(name, cards, help)
            ->group("Durak")
            ->type_name("CARDS")
            ->excludes("--review", "--explain");
    };
    add_cards("--unseen", unseen_.among, "What each ? may be (default: the rest of the pack)");
    add_cards("--discarded", unseen_.discarded, "Cards that no ? can be");
}

std::optional<Arrangements> DurakQuestions::arrangements(const Position& position,
                                                         const Options& options) const {
    const bool narrowed = !unseen_.among.empty() || !unseen_.discarded.empty();
    if (!narrowed && !(options.moves && has_unseen_cards(position.deal))) return std::nullopt;
    if (options.line || options.nimber || options.largest) {
        throw InputError("a deal with unseen cards (?) has only the counts of --moves");
    }
    return count_arrangements(position, unseen_, options);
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

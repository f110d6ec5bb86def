#include "cli/input_options.hpp"

#include <unistd.h>

#include "cli/terminal.hpp"
#include "core/names.hpp"
#include "games/game.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

bool could_be_input(const std::string& operand) {
    return operand == "-" || operand.find_first_of(":/(.") != std::string::npos ||
           access(operand.c_str(), F_OK) == 0;
}

}  // namespace

InputOptions::InputOptions(CLI::App& app, const std::string& operands) : durak_(app) {
    app.add_option("operands", operands_,
                   operands + "; an input is a file, -, a family, g6:TEXT or two hands")
        ->type_name("");

    const auto rule = [](CLI::Option* option, const std::string& value = "") {
        option->group("Rules")->type_name(value);
    };
    rule(app.add_flag("--misere", misere_, "The player with no move wins"));
    rule(app.add_option("--after", after_, "Moves already played"), "MOVES");
    rule(app.add_option("--chosen", chosen_, "Placement games: vertices taken at the start"),
         "V,...");
    rule(app.add_option("--start,--tokens", start_, "Geography: the tokens' vertices, or 'all'"),
         "V[,V]");
    rule(app.add_option("--heights", heights_, "Geography: one height for all, or one a vertex"),
         "H,...");
    rule(app.add_option("--mover", mover_, "Partizan games: the token that moves first"), "0|1");
    rule(app.add_flag("--distinct", distinct_, "Edge geography: tokens may not share a vertex"));

    const auto reading = [](CLI::Option* option, const std::string& value = "") {
        option->group("Reading")->type_name(value);
    };
    reading(app.add_option("--format", reading_.format, "The input's format (default: detected)"),
            "NAME");
    reading(app.add_option("--encoding", reading_.encoding, "The text encoding (default: UTF-8)"),
            "NAME");
    reading(app.add_flag("--directed", reading_.directed, "Read each edge as an arc"));
    reading(app.add_option("--heights-attribute", reading_.heights_attribute,
                           "The vertex attribute that holds the heights"),
            "NAME");
    reading(app.add_option("--names-attribute", reading_.names_attribute,
                           "The vertex attribute that holds the names"),
            "NAME");
    const auto choice = [&](const std::string& names, std::optional<bool>& value,
                            const std::string& help) {
        reading(app.add_flag_function(
            names, [&value](std::int64_t count) { value = count > 0; }, help));
    };
    choice("--header,!--no-header", reading_.header, "Whether a table's first row is a header");
    reading(
        app.add_option_function<std::string>(
            "--columns", [this](const std::string& list) { reading_.columns = split_list(list); },
            "The columns of the two ends, or of the words"),
        "A[,B]");
    choice("--merge-reversed,!--keep-reversed", reading_.merge_reversed,
           "Whether 'a b' and 'b a' are one edge");
    choice("--merge-names,!--keep-names", reading_.merge_names,
           "Whether 'Oslo' and 'oslo' are one vertex");
    choice("--count-weights,!--ignore-weights", reading_.count_weights,
           "Whether a weight counts parallel edges");
    reading(app.add_flag("--split-edges", reading_.split_edges,
                         "An edge among arcs is an arc both ways"));
    reading(app.add_flag("--ignore-counts", reading_.ignore_counts,
                         "Read on although a declared count is wrong"));
    reading(app.add_option("--words", words_, "Play the word game on this list"), "FILE");
    reading(app.add_flag("--keep-accents", reading_.keep_accents,
                         "Word games: an accent makes another letter"));
}

bool InputOptions::names_game() const {
    if (operands_.empty()) return false;
    if (find_game(operands_[0]) != nullptr) return true;
    if (could_be_input(operands_[0])) return false;
    // A lone word is a missing file, unless it is nearly a game's name.
    return operands_.size() > 1 || !words_.empty() || !game_suggestion(operands_[0]).empty();
}

std::string InputOptions::game() const {
    if (!names_game()) return words_.empty() ? "" : "edge-geography";
    return std::string(game_named(operands_[0]).name);
}

std::vector<std::string> InputOptions::inputs() const {
    std::vector<std::string> given(operands_.begin() + (names_game() ? 1 : 0), operands_.end());
    if (!words_.empty()) {
        if (!given.empty()) throw InputError("--words takes the place of any other input");
        return {words_};
    }
    if (!given.empty()) return given;
    if (isatty(STDIN_FILENO) != 0) {
        throw InputError("no input is given: name a file or a family, or - for standard input");
    }
    return {"-"};
}

ReadOptions InputOptions::read_options() const {
    ReadOptions options = reading_;
    options.game = game();
    if (!words_.empty()) options.format = "words";
    options.warn = warn_once;
    return options;
}

Setup InputOptions::setup() const {
    Setup setup{.misere = misere_, .distinct = distinct_, .mover = mover_, .after = after_};
    if (start_ && *start_ != "all") setup.start = split_list(*start_);
    if (chosen_) setup.chosen = split_list(*chosen_);
    if (heights_) setup.heights = parse_heights(*heights_);
    setup.adjust = durak_.adjustment();
    return setup;
}

Job InputOptions::job(const Options& options) const {
    return {game(), setup(), options, start_ == "all" ? Starts::all : Starts::given};
}

std::unique_ptr<Source> InputOptions::open(const std::string& input) const {
    ReadOptions options = read_options();
    options.defer_families = true;
    return open_source(input, options);
}

Status InputOptions::for_each_position(const Options& limits,
                                       const std::function<void(Position)>& use) const {
    const Setup rules = setup();
    const ReadOptions options = read_options();
    Status status = Status::answered;
    for (const std::string& input : inputs()) {
        const auto source = open_source(input, options);
        while (true) {
            try {
                auto position = within_limits(limits, [&] { return source->next(); });
                if (!position) break;
                within_limits(limits, [&] { rules.apply(*position); });
                use(std::move(*position));
            } catch (const InputError& error) {
                complain(placed(error, source->name(), source->line()).what());
                status = Status::bad_input;
            }
        }
    }
    return status;
}

Position InputOptions::only_position() const {
    const ReadOptions options = read_options();
    const std::vector<std::string> given = inputs();
    if (given.size() > 1) throw InputError("this command takes one input");
    Position position = read(given[0], options);
    setup().apply(position);
    return position;
}

}  // namespace lastmove::cli

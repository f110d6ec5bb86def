#include "cli/input_options.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "cli/terminal.hpp"
#include "core/names.hpp"
#include "formats/literals.hpp"
#include "formats/rule_file.hpp"
#include "lastmove/value.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

bool could_be_input(const std::string& operand) {
    std::error_code ignored;
    return operand == "-" || operand.find_first_of(":/(.") != std::string::npos ||
           std::filesystem::exists(operand, ignored);
}

}  // namespace

InputOptions::InputOptions(CLI::App& app, const std::string& operands) {
    app.add_option("operands", operands_,
                   operands +
                       "; a game is a name or a .game file; an input is a file, -, a family, "
                       "g6:TEXT or two hands")
        ->type_name("");

    add_rule_options(app);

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

void InputOptions::add_rule_options(CLI::App& app) {
    const auto rule = [](CLI::Option* option, const std::string& value = "") {
        return option->group("Rules")->type_name(value);
    };
    const auto give = [this](const std::string& name, const std::string& value) {
        if (setup_.settings.emplace(name, value).second) return;
        throw CLI::ValidationError("the setting " + in_quotes(name) + " is given twice");
    };
    rule(app.add_flag("--misere", setup_.misere, "The player with no move wins"));
    rule(app.add_option("--after", setup_.after, "Moves already played"), "MOVES");
    for (const Setting& setting : standard_settings()) {
        if (setting.option.empty()) continue;
        const auto flag = [give, name = setting.name](std::int64_t count) {
            give(name, count > 0 ? "on" : "off");
        };
        const auto value = [this, give, name = setting.name](const std::string& text) {
            setup_.places_tokens |= name == "tokens";
            give(name, text);
        };
        CLI::Option* const option =
            rule(setting.kind == Setting::Kind::flag
                     ? app.add_flag_function(setting.option, flag, setting.help)
                     : app.add_option_function<std::string>(setting.option, value, setting.help),
                 setting.value_name);
        if (game_with_setting(setting.name).board == Board::cards) option->group("Durak");
    }
    const auto set = [give](const std::vector<std::string>& pairs) {
        for (const std::string& pair : pairs) {
            const std::size_t equals = pair.find('=');
            if (equals == std::string::npos) {
                throw CLI::ValidationError("--set takes NAME=VALUE, not " + in_quotes(pair));
            }
            give(pair.substr(0, equals), pair.substr(equals + 1));
        }
    };
    rule(app.add_option_function<std::vector<std::string>>(
             "--set", set, "Any setting of the game, by its name; may be repeated"),
         "NAME=VALUE")
        ->allow_extra_args(false);
}

bool InputOptions::asks_for_all_starts() const {
    return setup_.settings.contains("tokens") && setup_.settings.at("tokens") == "all";
}

bool InputOptions::names_game() const {
    if (operands_.empty()) return false;
    if (names_rule_file(operands_[0]) || find_game(operands_[0]) != nullptr) return true;
    if (could_be_input(operands_[0])) return false;
    // A lone word is a missing file, unless it is nearly a game's name.
    return operands_.size() > 1 || !words_.empty() || !game_suggestion(operands_[0]).empty();
}

const Game* InputOptions::game() const {
    if (!names_game()) return words_.empty() ? nullptr : &game_with_setting("words");
    return &game_or_file(operands_[0]);
}

std::vector<std::string> InputOptions::files() const {
    std::vector<std::string> read = inputs();
    if (names_game() && names_rule_file(operands_[0])) read.push_back(operands_[0]);
    return read;
}

std::vector<std::string> InputOptions::inputs() const {
    std::vector<std::string> given(operands_.begin() + (names_game() ? 1 : 0), operands_.end());
    if (!words_.empty()) {
        if (!given.empty()) throw InputError("--words takes the place of any other input");
        return {words_};
    }
    if (!given.empty()) return given;
    if (is_terminal(stdin)) {
        throw InputError("no input is given: name a file or a family, or - for standard input");
    }
    return {"-"};
}

ReadOptions InputOptions::read_options() const {
    ReadOptions options = reading_;
    if (game() != nullptr) set_game(options, *game());
    if (!words_.empty()) options.format = "words";
    options.warn = warn_once;
    return options;
}

Setup InputOptions::setup() const {
    Setup setup = setup_;
    if (asks_for_all_starts()) setup.settings.erase("tokens");
    return setup;
}

Job InputOptions::job(const Options& options) const {
    Job job{.setup = setup(),
            .options = options,
            .starts = asks_for_all_starts() ? Starts::all : Starts::given};
    if (game() != nullptr) set_game(job, *game());
    return job;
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

Position InputOptions::sum() const {
    if (asks_for_all_starts()) throw InputError("a sum takes one start, not --start all");
    ReadOptions options = read_options();
    Setup whole{.settings = setup_.settings, .after = setup_.after};
    std::vector<Position> parts;
    const std::vector<std::string> given = inputs();
    for (const std::string& operand : given) {
        if (names_rule_file(operand) || find_game(operand) != nullptr) {
            if (&operand == &given.back()) throw InputError(operand + " has no input after it");
            set_game(options, game_or_file(operand));
            continue;
        }
        Reader reader(operand, io::is_value_literal(operand) ? ReadOptions{} : options);
        while (std::optional<Position> part = reader.next()) {
            Setup own{.misere = setup_.misere, .places_tokens = setup_.places_tokens};
            for (const auto& [name, text] : setup_.settings) {
                if (name == "mover" || game_of(*part).setting(name) == nullptr) continue;
                own.settings[name] = text;
                whole.settings.erase(name);
            }
            own.apply(*part);
            parts.push_back(*std::move(part));
        }
    }
    Position sum = sum_of(parts);
    whole.apply(sum);
    return sum;
}

}  // namespace lastmove::cli

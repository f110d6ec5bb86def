#include "formats/source.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "core/families.hpp"
#include "formats/cards/cards.hpp"
#include "formats/detect.hpp"
#include "formats/formats.hpp"
#include "formats/graph6.hpp"
#include "formats/graphs/repeats.hpp"
#include "formats/literals.hpp"
#include "formats/reading.hpp"
#include "games/game.hpp"
#include "games/library.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

class FormatSource final : public Source {
public:
    /// A `literal` is typed in place of a file: its errors have no file and no line.
    FormatSource(std::unique_ptr<io::Bytes> bytes, const std::string& name,
                 const ReadOptions& options, bool literal)
        : reading_(std::move(bytes), name, options), literal_(literal) {
        if (!options.format.empty()) format_ = &format_named(options.format);
    }

    std::optional<Position> next() override {
        if (!start()) {
            if (fault_) std::rethrow_exception(std::exchange(fault_, nullptr));
            return std::nullopt;
        }
        std::optional<Position> position;
        try {
            position = parser_->next();
            if (!std::exchange(gave_any_, true) && !position) note_emptiness();
        } catch (const InputError& error) {
            gave_any_ = true;
            ended_ = !format_->by_line;
            const io::Lines& lines = reading_.lines;
            throw_located(error, lines.number() + (lines.broken() && lines.number() > 0 ? 1 : 0));
        }
        ended_ = !position;
        try {
            if (position) fit_to_game(*position);
        } catch (const InputError& error) {
            throw_located(error, reading_.line);
        }
        return position;
    }

    std::string name() const override { return reading_.name; }
    std::size_t line() const override { return literal_ ? 0 : reading_.line; }
    std::string_view text() const override { return reading_.text; }

    bool ready() override {
        return ended_ || (parser_ && parser_->holds_more()) || reading_.lines.ready();
    }

    std::string_view graph6_lines() override {
        if (!start() || format_->open != io::open_graph6) return {};
        try {
            return reading_.lines.ahead();
        } catch (const InputError& error) {
            hold_fault(error, reading_.lines.number() + 1);
            return {};
        }
    }

    void skip(std::size_t bytes, std::size_t lines) override {
        if (bytes == 0) return;
        gave_any_ = true;
        const std::string_view skipped = trimmed(reading_.lines.ahead().substr(0, bytes));
        if (!skipped.empty()) parser_->skipped(skipped.substr(skipped.rfind('\n') + 1));
        reading_.lines.skip(bytes, lines);
    }

private:
    /// Finds the format at first use, since that may wait for a pipe. False once reading has ended.
    bool start() {
        if (ended_ || parser_) return !ended_;
        try {
            if (format_ == nullptr) format_ = &io::detect_format(reading_);
            const ReadOptions& options = reading_.options;
            if (!format_->attributes &&
                !(options.heights_attribute + options.names_attribute).empty()) {
                throw InputError(fmt::format(
                    "the format {} has no vertex attributes; graphml, dot and node-link have",
                    format_->name));
            }
            parser_ = format_->open(reading_);
        } catch (const InputError& error) {
            hold_fault(error, 0);
        }
        return !ended_;
    }

    /// A generator may well write no line, so in a stream that alone is no error.
    void note_emptiness() {
        if (reading_.titled) throw InputError("there is no position in it, only other text");
        if (!format_->by_line) throw InputError("there is no position in it");
        reading_.warn("empty", "there is no position in it");
    }

    /// Ends the reading, and keeps the error for `next`.
    void hold_fault(const InputError& error, std::size_t line) {
        ended_ = true;
        try {
            throw_located(error, line);
        } catch (const InputError&) {
            fault_ = std::current_exception();
        }
    }

    [[noreturn]] void throw_located(const InputError& error, std::size_t line) const {
        const std::string file = literal_ ? "" : printable(reading_.name);
        line = literal_ ? 0 : error.line() > 0 ? error.line() : line;
        if (dynamic_cast<const LimitError*>(&error) != nullptr) {
            throw LimitError(error.cause(), file, line);
        }
        throw InputError(error.cause(), file, line);
    }

    void fit_to_game(Position& position) {
        const Game* game = reading_.game;
        if (game == nullptr) {
            game = find_game_of(position);
        } else if (position.game.empty() && game->board != Board::graph) {
            throw InputError(fmt::format("this is a graph, and {} is played on {}", game->name,
                                         game->board == Board::cards ? "cards" : "a formula"));
        } else if (position.game.empty()) {
            set_game(position, *game);
        } else if (position.game != game->name) {
            throw InputError(
                fmt::format("this is a position of {}, not of {}", position.game, game->name));
        } else if (game_of(position).rules != game->rules &&
                   game != find_library_game(game->name)) {
            throw InputError("this position has other rules than the given " + game->name);
        }
        const bool arcs = game != nullptr && game->direction == Direction::directed;
        if (reading_.options.directed && !position.graph.directed && !arcs &&
            reading_.would_warn("undirected")) {
            reading_.warn("undirected", "this is not a directed graph, so --directed is ignored");
        }
        if (game == nullptr || game->multigraph) return;
        const auto& edges = position.graph.edges;
        const auto is_loop = [](const Edge& edge) { return edge.from == edge.to; };
        if (reading_.would_warn("loops") && std::any_of(edges.begin(), edges.end(), is_loop)) {
            reading_.warn("loops", fmt::format("{} ignores loops", game->name));
        }
        if (reading_.would_warn("repeats") && io::has_repeats(position.graph)) {
            reading_.warn("repeats", fmt::format("{} counts a repeated edge once", game->name));
        }
    }

    io::Reading reading_;
    bool literal_;
    const Format* format_ = nullptr;
    std::unique_ptr<io::Parser> parser_;
    bool ended_ = false;
    bool gave_any_ = false;
    std::exception_ptr fault_;
};

bool file_exists(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

/// A hint at the file, family or game that a missing input may have meant.
std::string nearest_input(const std::string& input) {
    for (const FamilyInfo& family : families()) {
        if (family.name == input) {
            return fmt::format("; the family is written {}{}", family.name, family.parameters);
        }
    }
    const std::filesystem::path path(input);
    const std::filesystem::path folder = path.parent_path();
    std::vector<std::string> names;
    std::error_code error;
    constexpr std::size_t most_files = 10'000;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, error), end;
         !error && entry != end && names.size() < most_files; entry.increment(error)) {
        names.push_back(entry->path().filename().string());
    }
    std::sort(names.begin(), names.end());
    if (folder.empty()) {
        for (const Game* game : games_with_library()) names.emplace_back(game->name);
    }
    return printable(suggestion(path.filename().string(), {names.begin(), names.end()}));
}

/// Whether an input that is no file is shaped like a family: a word, then ':' or '('.
bool resembles_family(std::string_view input) {
    const auto end = input.find_first_of(":(/\\. ");
    return end != std::string_view::npos && end > 1 && (input[end] == ':' || input[end] == '(');
}

/// The format of an input that is typed in place of a file's name; or "".
std::string_view literal_format(const std::string& input, const ReadOptions& options) {
    // A family wins over a file of that name, which can be given as ./NAME.
    if (io::is_named_literal(input)) return "families";
    if (file_exists(input)) return "";
    const Game* const game =
        options.definition ? options.definition.get() : find_game(options.game);
    const bool cards = game != nullptr && game->board == Board::cards;
    const bool words = input.find(' ') != input.npos && input.find('.') == input.npos;
    if (looks_like_hands(input) || (cards && words)) return "hands";
    return resembles_family(input) ? "families" : "";
}

}  // namespace

std::unique_ptr<Source> open_source(const std::string& input, const ReadOptions& options) {
    if (input == "-") {
        return std::make_unique<FormatSource>(io::file_bytes(input), "standard input", options,
                                              false);
    }
    if (input.find('\0') != std::string::npos)
        throw InputError("an input's name holds a zero byte");
    if (const std::string_view format = literal_format(input, options); !format.empty()) {
        ReadOptions literal = options;
        literal.format = format;
        literal.encoding.clear();
        return std::make_unique<FormatSource>(io::string_bytes(input), input, literal, true);
    }
    if (!file_exists(input)) {
        throw InputError("there is no file " + in_quotes(input) + nearest_input(input));
    }
    std::unique_ptr<io::Bytes> bytes;
    try {
        bytes = io::file_bytes(input);
    } catch (const InputError& error) {
        throw InputError(error.cause(), printable(input));
    }
    return std::make_unique<FormatSource>(std::move(bytes), input, options, false);
}

std::unique_ptr<Source> text_source(std::string text, const std::string& name,
                                    const ReadOptions& options) {
    return std::make_unique<FormatSource>(io::string_bytes(std::move(text)), name, options, false);
}

}  // namespace lastmove

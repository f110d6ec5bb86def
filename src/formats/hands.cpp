// A file of durak deals: a typed deal a line, or a table with a column for each hand.
#include <algorithm>
#include <utility>

#include "base/text.hpp"
#include "formats/cards/cards.hpp"
#include "formats/literals.hpp"
#include "formats/tables/cells.hpp"
#include "formats/text/typography.hpp"
#include "games/durak/house_rules.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

/// None if a quote is open.
std::vector<std::string> hand_cells(std::string_view line, char separator) {
    CellSplitter splitter(separator);
    Cells cells;
    if (!splitter.split(line, cells)) return {};
    return {cells.begin(), cells.end()};
}

struct HandColumns {
    char separator;
    /// In lower case.
    std::vector<std::string> headings;
};

std::optional<HandColumns> hand_columns(std::string_view line) {
    for (const char separator : {'\t', ';', ',', '|'}) {
        auto headings = hand_cells(in_lower_case(line.substr(0, 1000)), separator);
        std::replace(headings.begin(), headings.end(), std::string("leader"),
                     std::string("attacker"));
        if (std::count(headings.begin(), headings.end(), "attacker") == 1 &&
            std::count(headings.begin(), headings.end(), "defender") == 1) {
            return HandColumns{separator, std::move(headings)};
        }
    }
    return std::nullopt;
}

/// Without what a spreadsheet adds. The quotes of "my suit":5 and trump="my suit" stay.
std::string typed_deal(std::string_view line) {
    if (line.find("\":") != line.npos || line.find("=\"") != line.npos) return std::string(line);
    std::string text = with_plain_marks(line.substr(0, line.find(" #")));
    if (text.find('/') == text.npos) {
        // Cells are hands, and a stock, only if one has several cards: "6S,7S" may be one hand.
        for (const char separator : {'\t', ';', ','}) {
            auto cells = hand_cells(text, separator);
            while (cells.size() > 2 && cells.back().empty()) cells.pop_back();
            const bool quoted = text.starts_with('"');
            if (cells.size() < 2 || cells.size() > 3 || joined(cells, "").find(' ') == text.npos ||
                (separator == ',' && !quoted))
                continue;
            text = joined(cells, " / ");
            break;
        }
    }
    std::replace_if(
        text.begin(), text.end(), [](char byte) { return byte == '"' || byte == ';'; }, ' ');
    return std::string(trimmed(text));
}

class HandsParser final : public Parser {
public:
    explicit HandsParser(Reading& reading) : reading_(reading) {}

    std::optional<Position> next() override {
        for (std::string_view line; reading_.lines.next(line);) {
            const std::string_view content = without_cell_marks(stripped(line));
            if (is_remark(content)) continue;
            if (auto columns = hand_columns(line)) {
                columns_ = std::move(columns);
            } else if (!started_ && !columns_ && is_title(typed_deal(line))) {
                reading_.warn_of_title(content);
            } else {
                started_ = true;
                reading_.line = reading_.lines.number();
                return deal_of(line);
            }
        }
        return std::nullopt;
    }

private:
    bool is_title(const std::string& text) const {
        const bool last = stripped(reading_.lines.peek()).empty();
        if (last || is_deal(text)) return false;
        const bool slash = text.find(" / ") != text.npos;
        return slash
                   ? text.find_first_of("0123456789") == text.npos && hand_columns(slashless(text))
                   : !looks_like_hands(text);
    }

    static std::string slashless(std::string text) {
        std::replace(text.begin(), text.end(), '/', ';');
        return text;
    }

    Position deal_of(std::string_view line) {
        std::string name;
        reading_.text = columns_ ? joined_columns(line, name) : typed_deal(line);
        Position position = read_hands(reading_.text);
        const Game* const game = reading_.game;
        if (game != nullptr && game->board == Board::cards) set_game(position, *game);
        constexpr std::size_t longest_name = 200;
        position.name = name.empty() && reading_.text.size() <= longest_name ? reading_.text : name;
        return position;
    }

    std::string joined_columns(std::string_view line, std::string& name) {
        const std::vector<std::string>& headings = columns_->headings;
        std::vector<std::string> cells = hand_cells(line, columns_->separator);
        if (cells.empty()) throw InputError("a quote is not closed");
        if (cells.size() > headings.size()) {
            throw InputError("this row has more cells than the header: put each hand in quotes");
        }
        cells.resize(headings.size());
        std::string hands[2];
        std::string stock;
        std::string rules;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            const std::string& heading = headings[column];
            if (heading == "attacker" || heading == "defender") {
                hands[heading == "defender" ? 1 : 0] = with_plain_marks(cells[column]);
            } else if (heading == "stock") {
                if (!cells[column].empty()) stock = " / " + with_plain_marks(cells[column]);
            } else if (heading == "name") {
                name = cells[column];
            } else if (const Setting* const rule = find_house_rule(heading)) {
                std::string& value = cells[column];
                // A column of numbers with gaps is often saved as decimals.
                if (value.ends_with(".0")) value.resize(value.size() - 2);
                if (!value.empty())
                    rules.append(" ")
                        .append(rule->name)
                        .append("=")
                        .append(heading == "trump" && value.size() == 1 ? value
                                                                        : in_lower_case(value));
            } else if (!cells[column].empty()) {
                reading_.warn("columns", "the column " + in_quotes(heading) + " is ignored");
            }
        }
        if (hands[0].empty() && hands[1].empty()) throw InputError("this row has no cards");
        return hands[0] + " / " + hands[1] + stock + rules;
    }

    Reading& reading_;
    std::optional<HandColumns> columns_;
    bool started_ = false;
};

}  // namespace

bool is_deal(std::string_view line) {
    if (line.find('/') == line.npos || line.size() > 2'000'000) return false;
    const std::string text = typed_deal(line);
    if (!looks_like_hands(text)) return false;
    try {
        read_hands(text);
        return true;
    } catch (const InputError&) {
        return text.find(" / ") != text.npos && looks_like_hands(text.substr(0, text.find(" / ")));
    }
}

bool heads_hands(std::string_view line) { return hand_columns(line).has_value(); }

std::unique_ptr<Parser> open_hands(Reading& reading) {
    return std::make_unique<HandsParser>(reading);
}

std::string write_hands_line(const Position& position) { return write_hands(position) + '\n'; }

}  // namespace lastmove::io

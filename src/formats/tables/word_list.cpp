#include <algorithm>
#include <utility>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "formats/formats.hpp"
#include "formats/tables/table.hpp"
#include "formats/tables/tables.hpp"
#include "formats/text/typography.hpp"
#include "formats/words/words.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

class WordListParser final : public Parser {
public:
    explicit WordListParser(Reading& reading) : reading_(reading), table_(reading, true) {}

    std::optional<Position> next() override {
        Cells cells;
        if (std::exchange(done_, true) || !table_.next(cells) || table_.sample().empty())
            return std::nullopt;
        reading_.line = reading_.lines.number();
        if (!has_header(table_.sample())) table_.hold();
        std::vector<std::string> words;
        std::vector<std::size_t> lines;
        while (table_.next(cells)) {
            for (std::size_t column = 0; column < cells.size(); ++column) {
                if (cells[column].empty() || column != column_.value_or(column)) continue;
                words.emplace_back(stripped(cells[column]));
                lines.push_back(reading_.lines.number());
            }
            edge_limit.check(words.size());
        }
        if (words.empty()) throw InputError("there is a header, but no word below it");
        if (table_.sample()[0].cells.size() > 1 && in_lower_case(words.back()) == "total" &&
            reading_.options.columns.empty()) {
            throw InputError(
                "this could be a word or a sum: delete the row, or use --columns for a word");
        }
        if (words.size() == 1 && words[0].find(' ') != std::string::npos &&
            reading_.options.columns.empty()) {
            throw InputError(
                "this could be one entry or several words: use --columns 1 for one, or put commas "
                "between them");
        }
        try {
            return word_game(words, reading_.options.keep_accents,
                             [&](const std::string& message) { reading_.warn(message, message); });
        } catch (const InputError& error) {
            throw InputError(error.cause(), {}, error.line() > 0 ? lines[error.line() - 1] : 0);
        }
    }

private:
    /// Also finds the column of the words.
    bool has_header(SampleRows rows) {
        const ReadOptions& options = reading_.options;
        const std::vector<std::string>& first = rows[0].cells;
        const SampleRows below = rows.subspan(1);
        bool headed = false;
        if (options.columns.size() > 1) throw InputError("--columns takes the one column of words");
        if (!options.columns.empty()) column_ = table_.column(options.columns[0], headed);
        if (below.empty()) return options.header.value_or(headed);
        std::vector<std::size_t> lettered;
        for (std::size_t at = 0; at < std::max(first.size(), below[0].cells.size()); ++at) {
            const std::string heading = at < first.size() ? in_lower_case(first[at]) : "";
            const bool letters = std::ranges::any_of(below, [&](const SampleRow& row) {
                return at < row.cells.size() && has_letter(row.cells[at]);
            });
            if (letters) lettered.push_back(at);
            const bool usual = heading == "word" || heading == "words";
            if (usual && !column_) column_ = at;
            headed = headed || usual || (!letters && has_letter(heading));
        }
        if (!column_ && lettered.size() > 1) {
            throw InputError(
                "this could be one entry, or several columns: put an entry in quotes, or name the "
                "column of words with --columns");
        }
        if (!column_ && !lettered.empty() && first.size() > 1) column_ = lettered[0];
        if (options.header || headed || !may_be_header(rows))
            return options.header.value_or(headed);
        throw InputError(in_quotes(joined(first, " ")) +
                         " could be a word or a header: choose with --no-header or --header");
    }

    /// A sheet often has a header. In a plain list, one stands apart or differs in letter case.
    bool may_be_header(SampleRows rows) const {
        if (std::ranges::any_of(rows[0].cells,
                                [](const std::string& cell) { return is_number(cell); }))
            return false;
        const Format* const format = format_of_file(reading_.name);
        if (rows[0].cells.size() > 1 || (format != nullptr && format->open == open_edge_list))
            return true;
        const auto capital = [](const SampleRow& row) {
            return row.cells[0][0] >= 'A' && row.cells[0][0] <= 'Z';
        };
        const auto unlike = [&](const SampleRow& row) {
            return capital(row) != capital(rows[0]) && is_ascii(row.cells[0]);
        };
        const SampleRows below = rows.subspan(1);
        return (below[0].after_blank &&
                std::ranges::count_if(below, &SampleRow::after_blank) == 1) ||
               (below.size() > 2 && is_ascii(rows[0].cells[0]) &&
                std::ranges::all_of(below, unlike));
    }

    Reading& reading_;
    Table table_;
    /// None: every cell is a word.
    std::optional<std::size_t> column_;
    bool done_ = false;
};

}  // namespace

std::unique_ptr<Parser> open_words(Reading& reading) {
    return std::make_unique<WordListParser>(reading);
}

}  // namespace lastmove::io

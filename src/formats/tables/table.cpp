#include "formats/tables/table.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "base/text.hpp"
#include "formats/text/fields.hpp"
#include "formats/text/typography.hpp"
#include "lastmove/error.hpp"

namespace lastmove::io {
namespace {

constexpr std::size_t sample_bytes = 1 << 16;
constexpr std::size_t sample_rows = 2000;
constexpr std::size_t most_titles = 5;
/// No line holds this, so it divides none.
constexpr char no_separator = '\0';

/// Excel's "sep=;".
bool names_separator(std::string_view line) { return line.size() == 5 && line.starts_with("sep="); }

/// A comment, a code fence, or a rule such as "---".
bool is_no_row(std::string_view line) {
    if (std::isalnum(static_cast<unsigned char>(line[0])) != 0) return false;
    return is_remark(line) || line == "%" || line.starts_with("% ") || line.starts_with("%%") ||
           line.starts_with("%sym") || line.starts_with("%asym") || line.starts_with("%bip") ||
           line.starts_with("// ") ||
           (line.find_first_not_of("-=_+:|,; \t") == line.npos &&
            (line.find("---") != line.npos || line.find("===") != line.npos));
}

/// The line with all that is in quotes or brackets blotted out, so that only its own marks are
/// left.
std::string outline(std::string_view line) {
    std::string out(line);
    // Once a mark is not closed, no later one of its kind is searched for.
    std::string opens = "\"({[";
    for (std::size_t at = out.find_first_of(opens); at != out.npos;
         at = out.find_first_of(opens, at + 1)) {
        const char open = out[at];
        if (open == '"' && at > 0 && std::string_view(" \t,;|\1").find(out[at - 1]) == out.npos)
            continue;
        const char close = open == '(' ? ')' : open == '{' ? '}' : open == '[' ? ']' : open;
        std::size_t end = at + 1;
        for (int depth = 1; end < out.size() && (out[end] != close || --depth > 0); ++end) {
            depth += out[end] == open ? 1 : 0;
        }
        if (end == out.size()) {
            std::erase(opens, open);
            continue;
        }
        std::fill(out.begin() + at, out.begin() + end + 1, '\1');
        at = end;
    }
    return out.substr(0, out.find(" # "));
}

/// Whether the mark, and not another beside it, divides a line with this outline.
bool divides(char mark, std::string_view line) {
    const std::size_t at = line.find(mark);
    if (at == line.npos) return false;
    if (mark == '\t') return at == 0 || (line[at - 1] != ',' && line[at - 1] != ';');
    // The comma may be in the weight of "a b 0,5", or in the names of "0,0 0,1".
    const std::string_view words[] = {take_word(line), take_word(line), take_word(line)};
    const auto marked = [&](std::string_view word) { return word.find(mark) != word.npos; };
    const auto decimal = [&](std::string_view word) {
        return marked(word) && is_number(word) && is_digit(word[0]) && is_digit(word.back());
    };
    return !(decimal(words[0]) && decimal(words[1])) &&
           !(!marked(words[0]) && !marked(words[1]) && decimal(words[2]) && line.empty());
}

/// The mark that divides most lines; or `otherwise`.
char find_separator(std::string_view text, char otherwise) {
    std::vector<std::string> lines;
    while (!text.empty() && lines.size() < 200) {
        const std::string_view whole = take_line(text);
        const std::string_view line = stripped(whole).substr(0, sample_bytes);
        if (lines.empty() && names_separator(whole)) return whole.back();
        if (!line.empty() && !is_no_row(line)) lines.push_back(outline(line));
    }
    char best = otherwise;
    std::size_t most = 0;
    for (const char mark : {'\t', ';', ',', '|'}) {
        std::size_t divided = 0;
        std::size_t since_first = 0;
        bool spaced = false;
        for (const std::string_view line : lines) {
            if (divides(mark, line)) {
                ++divided;
                spaced = spaced || line.find(' ') != line.npos;
            }
            since_first += divided > 0 ? 1 : 0;
        }
        // Where tabs and spaces are mixed, both are just white space.
        if (mark == '\t' && otherwise == ' ' && divided < since_first && !spaced) continue;
        const std::size_t counted =
            std::max(since_first, lines.size() - std::min(lines.size(), most_titles));
        if (divided > most &&
            (otherwise == ' ' ? 2 * divided >= counted
                              : divided == since_first && 2 * divided >= lines.size())) {
            most = divided;
            best = mark;
        }
    }
    return best;
}

/// "From node ID" and "source_id" become "from" and "source".
std::string heading_word(std::string_view cell) {
    std::string word = in_lower_case(cell.substr(0, 40));
    std::erase_if(word, [](unsigned char byte) { return std::isalnum(byte) == 0; });
    for (const std::string_view filler : {"id", "name", "node", "vertex"}) {
        if (word.ends_with(filler)) word.resize(word.size() - filler.size());
    }
    return word;
}

/// A capital, and later a word with none, as in "My own graph".
bool is_sentence(std::string_view text) {
    if (text.size() < 8 || text[0] < 'A' || text[0] > 'Z' || text[1] == ' ') return false;
    for (take_word(text); !text.empty();) {
        const std::string_view word = take_word(text);
        if (word.size() > 1 && word[0] >= 'a' && word[0] <= 'z') return true;
    }
    return false;
}

}  // namespace

Table::Table(Reading& reading, bool whole_lines) : reading_(reading) {
    std::string_view text = reading.lines.ahead(sample_bytes);
    sample_is_all_ = text.size() < sample_bytes;
    if (!sample_is_all_) text = text.substr(0, text.find('\n', sample_bytes - 1) + 1);
    preamble_ = read_preamble(text);
    if (!preamble_.plain)
        splitter_ = CellSplitter(find_separator(text, whole_lines ? no_separator : ' '));
    take_sample(text);
    sampling_ = false;
    if (!preamble_.format.empty() || reading.options.header == false) return;
    while (titles_ < most_titles && is_title(sample())) ++titles_;
}

/// A title cannot be a row like those below it, or reads as a sentence and stands apart from them.
bool Table::is_title(SampleRows rows) const {
    if (rows.size() < 2) return false;
    const std::vector<std::string>& cells = rows[0].cells;
    const std::string text = joined(cells, " ");
    if (!has_letter(cells[0]) || is_number(cells[0]) || comes_again(rows, cells[0])) return false;
    if (text.ends_with(':')) return true;
    if (splitter_.separator() == no_separator) return false;
    bool detached = false;
    bool above_header = false;
    bool above_numbers = false;
    for (std::size_t at = 1; at < std::min(rows.size(), most_titles); ++at) {
        detached = detached || rows[at].after_blank;
        above_header = above_header || usual_header(rows.subspan(at));
        above_numbers = all_numbers(rows[at].cells) && (at == 1 || above_numbers || detached);
    }
    if (cells.size() == 1 && !by_spaces()) return detached || above_header || is_sentence(text);
    if (usual_header(rows)) return false;
    if (above_header) return detached || cells.size() == 1 || (by_spaces() && is_sentence(text));
    return by_spaces() && is_sentence(text) && (detached || above_numbers);
}

template <class NextLine>
bool Table::next_row(NextLine next_line, Cells& cells) {
    after_blank_ = false;
    for (std::string_view row; next_line(row);) {
        const std::string_view line = stripped(row);
        if (line.empty()) {
            after_blank_ = true;
        } else if (preamble_.plain && line[0] != '#') {
            cells.clear();
            for (std::string_view word; !(word = take_word(row)).empty() && word[0] != '#';)
                cells.push_back(word);
            return true;
        } else if (is_no_row(line) || names_separator(row)) {
            if (sampling_) continue;
            if (line == "# directed") preamble_.directed = true;
            const bool divided = !by_spaces() && line.find(splitter_.separator()) != line.npos;
            if (divided && line[0] == '#' && line[1] != ' ' && reading_.line > 0) {
                throw InputError(in_quotes(line) + " could be a comment or a row: put a space " +
                                 "after the '#', or the name in quotes");
            }
        } else {
            constexpr int most_lines = 50;
            for (int lines = 0; !splitter_.split(row, cells); ++lines) {
                if (lines == 0) long_row_ = row;
                if (lines == most_lines || !next_line(row)) {
                    if (sampling_) return false;
                    throw InputError("a quote is not closed", {}, reading_.lines.number() - lines);
                }
                row = long_row_.append("\n").append(row);
            }
            if (!cells.empty()) return true;
            after_blank_ = true;
        }
    }
    return false;
}

void Table::take_sample(std::string_view text) {
    std::size_t line = reading_.lines.number();
    const auto next_line = [&](std::string_view& row) {
        if (text.empty()) return false;
        row = take_line(text).substr(0, 16 * sample_bytes);
        ++line;
        return true;
    };
    margin_ = SIZE_MAX;
    for (Cells cells; sample_.size() < sample_rows && next_row(next_line, cells);) {
        sample_.push_back({{}, line, after_blank_});
        for (const std::string_view cell : cells) sample_.back().cells.push_back(spelling_of(cell));
        std::size_t empty = 0;
        while (cells[empty].empty()) ++empty;
        if (cells.size() > 1 || sample_.size() > 1 || text.empty())
            margin_ = std::min(margin_, empty);
    }
    sample_is_all_ = sample_is_all_ && text.empty();
    if (margin_ == SIZE_MAX) margin_ = 0;
    for (SampleRow& row : sample_) {
        if (row.cells.size() > margin_)
            row.cells.erase(row.cells.begin(), row.cells.begin() + margin_);
    }
}

std::size_t Table::column(const std::string& name, bool& headed) const {
    const std::vector<std::string>& cells = sample()[0].cells;
    if (const auto number = parse_natural(name); number > 0U) {
        return std::min<std::uint64_t>(*number, SIZE_MAX) - 1;
    }
    const auto found = std::find(cells.begin(), cells.end(), spelling_of(name));
    if (found == cells.end()) {
        throw InputError("no column is headed " + in_quotes(name) +
                             suggestion(name, {cells.begin(), cells.end()}),
                         {}, sample()[0].line);
    }
    headed = true;
    return found - cells.begin();
}

bool Table::next(Cells& cells) {
    if (std::exchange(held_, false)) return true;
    const auto next_line = [&](std::string_view& row) { return reading_.lines.next(row); };
    for (; titles_skipped_ < titles_ && next_row(next_line, cells); ++titles_skipped_) {
        reading_.warn_of_title(joined(sample_[titles_skipped_].cells, " "));
    }
    if (!next_row(next_line, cells)) return false;
    if (margin_ > 0 && cells.size() > margin_) {
        const auto end = cells.begin() + margin_;
        if (std::any_of(cells.begin(), end, [](std::string_view cell) { return !cell.empty(); })) {
            throw InputError("this row starts further left than the rows above it");
        }
        cells.erase(cells.begin(), end);
    }
    return true;
}

bool comes_again(SampleRows rows, const std::string& name) {
    return std::any_of(rows.begin() + 1, rows.end(), [&](const SampleRow& row) {
        return std::ranges::count(row.cells, name) > 0 && row.cells != rows[0].cells;
    });
}

std::optional<std::pair<std::size_t, std::size_t>> usual_header(SampleRows rows) {
    constexpr std::pair<std::string_view, std::string_view> headings[] = {
        {"source", "target"},      {"from", "to"},           {"src", "dst"},
        {"tail", "head"},          {"node1", "node2"},       {"vertex1", "vertex2"},
        {"source", "destination"}, {"origin", "destination"}};
    const std::vector<std::string>& cells = rows[0].cells;
    for (const auto& [from, to] : headings) {
        const auto first = std::ranges::find(cells, from, heading_word);
        const auto second = std::ranges::find(cells, to, heading_word);
        if (first == cells.end() || second == cells.end()) continue;
        if (comes_again(rows, *first) || comes_again(rows, *second)) break;
        return std::pair(first - cells.begin(), second - cells.begin());
    }
    return std::nullopt;
}

bool all_numbers(std::span<const std::string> cells) {
    return std::all_of(cells.begin(), cells.end(),
                       [](const std::string& cell) { return is_number(cell); });
}

}  // namespace lastmove::io

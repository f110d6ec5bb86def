#include "batch/value_table.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/tex.hpp"
#include "base/text.hpp"
#include "batch/period.hpp"
#include "formats/tables/tables.hpp"
#include "lastmove/value.hpp"
#include "solvers/registry.hpp"

namespace lastmove {

namespace {

std::string_view first_asked(const Options& options, bool for_score) {
    for (const Quantity& quantity : quantities()) {
        if (quantity.option != nullptr && options.*quantity.option) return quantity.name;
    }
    return for_score ? "score" : "winner";
}

/// A value in the notation of the field, in math mode.
std::string latex_of(std::string_view value) {
    constexpr std::pair<char, std::string_view> signs[] = {
        {'{', "\\{"},         {'}', "\\}"},           {'|', "\\mid "},
        {'^', "{\\uparrow}"}, {'v', "{\\downarrow}"}, {'*', "{*}"}};
    std::string out = "$";
    for (const char sign : value) {
        const auto* const found =
            std::ranges::find(signs, sign, [](auto each) { return each.first; });
        out += found == std::end(signs) ? std::string_view(&sign, 1) : found->second;
    }
    return out + "$";
}

}  // namespace

ValueTable::ValueTable(RangedFamily family, const Options& options, bool for_score,
                       std::string_view quantity)
    : family_(std::move(family)),
      quantity_(quantity.empty() ? first_asked(options, for_score) : quantity_named(quantity).name),
      cells_(family_.cells()) {
    for (std::size_t cell = family_.is_list() ? 0 : cells_.size() - 1; cell < cells_.size(); ++cell)
        name_width_ =
            std::max(name_width_, std::min<std::size_t>(family_.member(cell).size(), 100));
}

void ValueTable::add(std::size_t cell, const Position& position, const Result& result) {
    const bool is_bare_path = family_.pattern() == "path:N" && !position.misere &&
                              position.after.empty() && position.settings == Settings{};
    takes_from_paths_ = is_bare_path && takes_from_paths_ != 0
                            ? tuned_solver_of(game_of(position)).takes_from_paths
                            : 0;
    Cell& held = cells_[cell];
    held.tally.add(result.winner, std::nullopt, result.score);
    if (!result.limit.empty()) held.limit = result.limit;
    held.text = quantity_named(quantity_).of(result);
    if (quantity_ == "value" && result.value) held.short_text = result.value->short_text(60);
    several_in_a_cell_ |= held.tally.total() > 1 || !result.tokens.empty();
}

std::string ValueTable::value(std::size_t cell, bool whole) const {
    const auto& [tally, text, short_text, limit] = cells_[cell];
    if (tally.total() == 0) return "";
    if (quantity_ == "score") {
        if (tally.count(Winner::unknown) > 0) return "unknown";
        const Score least = tally.scores().begin()->first;
        const Score most = tally.scores().rbegin()->first;
        return least == most ? std::to_string(least) : fmt::format("{} to {}", least, most);
    }
    if (counts_wins()) {
        const std::uint64_t unknown = tally.count(Winner::unknown);
        return fmt::format("{}/{}/{}{}", tally.count(Winner::first), tally.count(Winner::draw),
                           tally.count(Winner::second),
                           unknown > 0 ? fmt::format(" and {} unknown", unknown) : "");
    }
    return whole || short_text.empty() ? text.value_or("unknown") : short_text;
}

std::vector<std::vector<std::string>> ValueTable::grid(bool whole) const {
    const auto& ranges = family_.ranges();
    const std::size_t columns = ranges.size() == 2 ? ranges[1].size() : 1;
    std::vector<std::vector<std::string>> rows{{family_.is_list() ? "position" : "n", quantity_}};
    if (ranges.size() == 2) {
        rows[0] = {quantity_};
        for (std::size_t i = 0; i < columns; ++i) {
            rows[0].push_back(std::to_string(ranges[1].first + i * ranges[1].step));
        }
    }
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        if (family_.is_list()) {
            rows.push_back({family_.member(cell)});
        } else if (cell % columns == 0) {
            rows.push_back({ranges.empty() ? "" : std::to_string(family_.parameters(cell)[0])});
        }
        rows.back().push_back(value(cell, whole));
    }
    return rows;
}

std::string ValueTable::text_heading() const {
    return fmt::format("{:{}}  {}\n", "position", name_width_, heading());
}

std::string ValueTable::text_line(std::size_t cell) const {
    const std::string shown = value(cell);
    return fmt::format("{:{}}  {}\n", printable(family_.member(cell)), name_width_,
                       shown.empty() ? "-" : shown);
}

std::string ValueTable::guesses() const {
    const auto& ranges = family_.ranges();
    if (ranges.empty() || several_in_a_cell_ || family_.is_list()) return "";
    std::string notes;
    for (std::size_t row = 0; row < cells_.size(); row += ranges.back().size()) {
        const std::size_t end = row + ranges.back().size();
        std::size_t begin = row;
        while (begin < end && value(begin).empty()) ++begin;
        std::vector<std::string> known;
        for (std::size_t cell = begin; cell < end; ++cell) {
            if (value(cell).empty() || value(cell) == "unknown") break;
            known.push_back(value(cell, true));
        }
        if (const auto period = guess_period(known)) {
            const std::string where =
                ranges.size() == 2 ? fmt::format(" along row {},", family_.parameters(row)[0]) : "";
            const bool proved = quantity_ == "nimber" && takes_from_paths_ > 0 &&
                                ranges.back().step == 1 &&
                                proves_period(*period, family_.parameters(begin).back(),
                                              known.size(), *takes_from_paths_);
            notes += fmt::format("{}: period {}{} from {} on\n",
                                 proved ? "proved by Guy and Smith's theorem" : "guess, not proved",
                                 period->length * ranges.back().step, where,
                                 printable(family_.member(begin + period->from)));
        }
    }
    return notes;
}

std::string ValueTable::text() const {
    std::string out;
    if (family_.ranges().size() < 2) {
        out = text_heading();
        for (std::size_t cell = 0; cell < cells_.size(); ++cell) out += text_line(cell);
        return out + guesses();
    }
    const auto rows = grid();
    std::vector<std::size_t> widths(rows[0].size());
    for (const auto& row : rows) {
        for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
    }
    for (const auto& row : rows) {
        out += fmt::format("{:>{}} |", row[0], widths[0]);
        for (std::size_t i = 1; i < row.size(); ++i) {
            out += fmt::format(" {:>{}}", row[i].empty() ? "-" : row[i], widths[i]);
        }
        out += '\n';
        if (&row == rows.data()) out += std::string(out.size() - 1, '-') + '\n';
    }
    return out + guesses();
}

std::string ValueTable::csv() const {
    std::string out;
    for (auto& row : grid(true)) {
        if (family_.is_list()) row[0] = io::sheet_cell(row[0]);
        for (std::string& entry : std::span(row).subspan(1)) {
            if (entry.find(',') != std::string::npos) entry = '"' + entry + '"';
            // A spreadsheet would read 5/1/4 as a date.
            for (std::size_t at = 0;
                 counts_wins() && (at = entry.find('/', at)) != std::string::npos;) {
                entry.replace(at, 1, " | ");
            }
        }
        out += joined(row, ",") + '\n';
    }
    return out;
}

std::string ValueTable::latex() const {
    auto rows = grid();
    const bool of_values = quantity_named(quantity_).option == &Options::value;
    for (auto& row : std::span(rows).subspan(1)) {
        row[0] = tex_text(row[0]);
        for (std::string& entry : std::span(row).subspan(1)) {
            if (entry.empty() || entry == "unknown" || entry == "none" || counts_wins()) continue;
            if (quantity_ == "outcome") entry = "$\\mathcal{" + entry + "}$";
            if (of_values || entry.starts_with('-')) entry = latex_of(entry);
        }
    }
    std::vector<std::string> axes;
    for (std::size_t range = 0; range < family_.ranges().size() && !family_.is_list(); ++range) {
        const std::string axis = family_.axis(range);
        axes.push_back(axis.size() == 1 ? "$" + axis + "$" : tex_text(axis));
    }
    if (!axes.empty()) rows[0][0] = joined(axes, " $\\backslash$ ");
    if (axes.size() < 2) rows[0][1] = tex_text(heading());
    std::string out = "\\begin{tabular}{r|" + std::string(rows[0].size() - 1, 'r') + "}\n";
    if (!family_.is_list()) {
        out += fmt::format("\\multicolumn{{{}}}{{c}}{{{} of {}}} \\\\\n", rows[0].size(),
                           tex_text(heading()), tex_text(family_.pattern()));
    }
    for (const auto& row : rows) {
        out += joined(row, " & ") + " \\\\\n";
        if (&row == rows.data()) out += "\\hline\n";
    }
    return out + "\\end{tabular}\n";
}

ValueTable::BFile ValueTable::b_file() const {
    BFile file;
    for (std::size_t cell = 0; cell < cells_.size(); ++cell) {
        const Tally& tally = cells_[cell].tally;
        if (tally.total() == 0 && file.text.empty()) continue;
        if (tally.total() == 0 || value(cell).ends_with("unknown") || tally.scores().size() > 1) {
            const std::string& limit = cells_[cell].limit;
            file.early_end = fmt::format("the b-file ends before {}, which has no value{}",
                                         printable(family_.member(cell)),
                                         limit.empty() ? "" : " (limit: " + limit + ")");
            break;
        }
        const std::string term = counts_wins() || quantity_ == "winner"
                                     ? std::to_string(tally.count(Winner::first))
                                     : value(cell);
        if (!parse_integer(term)) {
            file.early_end = fmt::format("the b-file ends before {}, whose {} is no integer",
                                         printable(family_.member(cell)), quantity_);
            break;
        }
        file.text += fmt::format("{} {}\n", family_.parameters(cell)[0], term);
    }
    return file;
}

}  // namespace lastmove

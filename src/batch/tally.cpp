#include "batch/tally.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

void Tally::count_also(const Quantity& quantity) {
    if (quantity.name != "nimber") others_.push_back({&quantity});
}

void Tally::add(const Result& result) {
    add(result.winner, result.nimber, result.score);
    for (auto& [quantity, counts] : others_) {
        if (const std::optional<std::string> text = quantity->of(result)) ++counts[*text];
    }
}

Filter::Filter(const std::vector<std::string>& conditions) {
    for (const std::string& condition : conditions) {
        const std::size_t equals = condition.find('=');
        const std::string_view typed = trimmed(std::string_view(condition).substr(equals + 1));
        const std::string_view name = equals != condition.npos
                                          ? trimmed(std::string_view(condition).substr(0, equals))
                                      : parse_integer(typed) ? "score"
                                                             : "winner";
        try {
            const Quantity& quantity = quantity_named(name);
            conditions_.emplace_back(&quantity, quantity.read(typed));
        } catch (const InputError& error) {
            throw InputError(
                "--only takes first, second, draw, unknown, a score, or a condition "
                "such as nimber=5: " +
                error.cause());
        }
    }
}

void Filter::ask(Options& options) const {
    for (const auto& [quantity, text] : conditions_) quantity->ask(options);
}

void Filter::check(bool for_score) const {
    for (const auto& [quantity, text] : conditions_) {
        if (quantity->name != (for_score ? "winner" : "score") || text == "unknown") continue;
        throw InputError(for_score ? "this game has scores, and no winner to filter by"
                                   : "this game has winners, and no score to filter by");
    }
}

bool Filter::passes(const Result& result) const {
    return !empty() && std::ranges::all_of(conditions_, [&](const auto& condition) {
        const auto& [quantity, text] = condition;
        // A position is unknown if a limit has kept back anything that was asked.
        return text == "unknown" ? !result.limit.empty() : quantity->of(result) == text;
    });
}

bool Filter::passes(const TinyResult& result) const {
    const std::uint64_t code = std::uint64_t{static_cast<std::uint32_t>(result.points)} << 24 |
                               result.nimber << 8 | static_cast<int>(result.winner);
    const auto [known, is_new] = tiny_verdicts_.try_emplace(code);
    if (is_new) {
        known->second = passes(
            Result{.winner = result.winner, .nimber = result.nimber, .score = result.score()});
    }
    return known->second;
}

}  // namespace lastmove

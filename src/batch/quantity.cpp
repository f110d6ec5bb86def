#include "batch/quantity.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "lastmove/value.hpp"

namespace lastmove {
namespace {

using Text = std::optional<std::string>;

/// Two values that are too long to write are still told apart.
std::string whole_text(const Value& value) {
    const Text text = value.text();
    return text ? *text : fmt::format("{} #{:016x}", value.short_text(), value.hash());
}

template <auto Member>
Text number_of(const Result& result) {
    return result.*Member ? Text(std::to_string(*(result.*Member))) : std::nullopt;
}

template <Dyadic (Value::*Measure)() const>
Text measure_of(const Result& result) {
    return result.value ? Text(((*result.value).*Measure)().text()) : std::nullopt;
}

Text winner_of(const Result& result) { return std::string(to_string(result.winner)); }

Text outcome_of(const Result& result) {
    return result.outcome ? Text(to_string(*result.outcome)) : std::nullopt;
}

Text value_of(const Result& result) {
    return result.value ? Text(whole_text(*result.value)) : std::nullopt;
}

Text atomic_weight_of(const Result& result) {
    if (!result.value) return std::nullopt;
    const std::optional<Value> weight = result.value->atomic_weight();
    return weight ? whole_text(*weight) : "none";
}

Text length_of(const Result& result) {
    return result.winner == Winner::draw ? "none" : number_of<&Result::length>(result);
}

std::string one_of(std::string_view typed, const std::vector<std::string>& choices) {
    if (std::ranges::count(choices, typed) > 0) return std::string(typed);
    throw InputError(fmt::format("{} is none of {}", in_quotes(typed), joined(choices, ", ")));
}

std::string read_winner(std::string_view typed) {
    return one_of(typed, {"first", "second", "draw", "unknown"});
}

std::string read_outcome(std::string_view typed) { return one_of(typed, {"L", "R", "N", "P"}); }

std::string read_score(std::string_view typed) {
    const std::optional<std::int64_t> number = parse_integer(typed);
    if (!number) throw InputError(in_quotes(typed) + " is no whole number");
    return std::to_string(*number);
}

std::string read_count(std::string_view typed) {
    if (typed.starts_with('-')) throw InputError(in_quotes(typed) + " is below 0");
    return read_score(typed);
}

std::string read_value(std::string_view typed) { return whole_text(Value(typed)); }

std::string read_number(std::string_view typed) {
    const std::optional<Dyadic> number = Value(typed).number();
    if (!number) throw InputError(in_quotes(typed) + " is no number");
    return number->text();
}

constexpr Quantity all_quantities[] = {
    {"winner", "winners", nullptr, winner_of, read_winner},
    {"score", "scores", nullptr, number_of<&Result::score>, read_score},
    {"largest", "sizes of largest legal sets", &Options::largest, number_of<&Result::largest>,
     read_count},
    {"nimber", "nimbers", &Options::nimber, number_of<&Result::nimber>, read_count},
    {"value", "values", &Options::value, value_of, read_value},
    {"outcome", "outcomes", &Options::outcome, outcome_of, read_outcome},
    {"length", "lengths", &Options::length, length_of, read_count},
    {"mean", "means", &Options::value, measure_of<&Value::mean>, read_number},
    {"temperature", "temperatures", &Options::value, measure_of<&Value::temperature>, read_number},
    {"atomic-weight", "atomic weights", &Options::value, atomic_weight_of, read_value}};

}  // namespace

std::span<const Quantity> quantities() { return all_quantities; }

const Quantity& quantity_named(std::string_view name) {
    std::string spelt(name);
    std::ranges::replace(spelt, '_', '-');
    std::vector<std::string_view> names;
    for (const Quantity& quantity : all_quantities) {
        if (quantity.name == spelt) return quantity;
        names.push_back(quantity.name);
    }
    throw InputError("a result has no " + in_quotes(name) + suggestion(name, names));
}

}  // namespace lastmove

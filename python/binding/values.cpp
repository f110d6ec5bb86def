#include "binding.hpp"
#include "games/sides.hpp"
#include "lastmove/value.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

using Fraction = std::pair<std::int64_t, std::int64_t>;

Fraction fraction_of(const Dyadic& number) { return {number.numerator, number.denominator}; }

/// The corners of the two walls, as their taxes and stops; then the mean and the temperature.
auto thermograph_of(const Value& value) {
    const Thermograph graph = value.thermograph();
    const auto corners = [](const std::vector<Thermograph::Corner>& wall) {
        std::vector<std::pair<Fraction, Fraction>> listed;
        listed.reserve(wall.size());
        for (const auto& [tax, stop] : wall)
            listed.emplace_back(fraction_of(tax), fraction_of(stop));
        return listed;
    };
    return std::tuple(corners(graph.left), corners(graph.right), fraction_of(graph.mean),
                      fraction_of(graph.temperature));
}

}  // namespace

void bind_values(nb::module_& module) {
    nb::class_<Value>(module, "Value")
        .def_static(
            "read", [](std::string_view text) { return Value(text); }, Unlocked())
        .def_static(
            "of_options",
            [](const std::vector<Value>& left, const std::vector<Value>& right) {
                return Value(left, right);
            },
            Unlocked())
        .def_static("unpacked", &Value::unpacked, Unlocked())
        .def("packed", &Value::packed, Unlocked())
        .def(
            "text", [](const Value& value) { return value.text(); }, Unlocked())
        .def("short_text", &Value::short_text)
        .def("left", &Value::left)
        .def("right", &Value::right)
        .def("outcome", [](const Value& value) { return to_string(value.outcome()); })
        .def("is_number", [](const Value& value) { return value.number().has_value(); })
        .def("nimber", &Value::nimber)
        .def("stops",
             [](const Value& value) {
                 return std::pair(fraction_of(value.left_stop()), fraction_of(value.right_stop()));
             })
        .def("thermograph", thermograph_of, Unlocked())
        .def("atomic_weight", &Value::atomic_weight, Unlocked())
        .def(
            "negative", [](const Value& value) { return -value; }, Unlocked())
        .def(
            "plus", [](const Value& a, const Value& b) { return a + b; }, Unlocked())
        .def(
            "at_most", [](const Value& a, const Value& b) { return std::is_lteq(a <=> b); },
            Unlocked())
        .def(
            "equals", [](const Value& a, const Value& b) { return a == b; }, Unlocked())
        .def("hash", &Value::hash)
        .def("position", position_of);
    module.def("sum_of", sum_of, Unlocked());
    module.def("is_boardless", is_boardless);
    module.def("left_player", [](const Position& position) {
        const std::optional<Player> left = left_player(game_of(position), position);
        return left ? std::optional(to_string(*left)) : std::nullopt;
    });
}

}  // namespace lastmove::python

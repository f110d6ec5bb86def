#include "base/text.hpp"
#include "batch/period.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "batch/value_table.hpp"
#include "binding.hpp"
#include "games/prepare.hpp"
#include "lastmove/value.hpp"
#include "solvers/session.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

using MoveRow = std::tuple<Move, std::string_view, std::optional<Nimber>, std::optional<Score>,
                           std::optional<Value>, std::optional<std::uint32_t>>;

std::optional<Value> copied(const std::shared_ptr<const Value>& value) {
    return value ? std::optional(*value) : std::nullopt;
}

std::shared_ptr<const Value> shared(const std::optional<Value>& value) {
    return value ? std::make_shared<const Value>(*value) : nullptr;
}

Winner winner_named(std::string_view name) {
    for (const Winner winner :
         {Winner::first, Winner::second, Winner::draw, Winner::unknown, Winner::none}) {
        if (to_string(winner) == name) return winner;
    }
    throw InputError("there is no winner " + in_quotes(name));
}

std::optional<std::vector<MoveRow>> move_rows(const Result& result) {
    if (!result.moves) return std::nullopt;
    std::vector<MoveRow> rows;
    for (const MoveValue& value : *result.moves) {
        rows.emplace_back(value.move, to_string(value.winner), value.nimber, value.score,
                          copied(value.value), value.length);
    }
    return rows;
}

void set_move_rows(Result& result, const std::vector<MoveRow>& rows) {
    auto& values = result.moves.emplace();
    for (const auto& [move, winner, nimber, score, value, length] : rows) {
        values.push_back({move, winner_named(winner), nimber, score, shared(value), length});
    }
}

void bind_result(nb::module_& module) {
    nb::class_<Result>(module, "Result")
        .def(nb::init<>())
        .def(nb::init<const Result&>())
        .def_prop_rw(
            "name", [](const Result& result) { return lenient_text(result.name); },
            [](Result& result, const std::string& name) { result.name = name; })
        .def_rw("game", &Result::game)
        .def_rw("nimber", &Result::nimber)
        .def_rw("score", &Result::score)
        .def_rw("length", &Result::length)
        .def_prop_rw(
            "value", [](const Result& result) { return copied(result.value); },
            [](Result& result, const Value& value) { result.value = shared(value); })
        .def_prop_rw(
            "outcome",
            [](const Result& result) {
                return result.outcome ? std::optional(to_string(*result.outcome)) : std::nullopt;
            },
            [](Result& result, std::string_view name) {
                for (const Outcome each :
                     {Outcome::left, Outcome::right, Outcome::next, Outcome::previous}) {
                    if (to_string(each) == name) result.outcome = each;
                }
            })
        .def_rw("move", &Result::move)
        .def_rw("line", &Result::line)
        .def_rw("largest", &Result::largest)
        .def_rw("tokens", &Result::tokens)
        .def_rw("method", &Result::method)
        .def_rw("limit", &Result::limit)
        .def_rw("nodes", &Result::nodes)
        .def_rw("seconds", &Result::seconds)
        .def_prop_rw("moves", move_rows, set_move_rows)
        .def_prop_rw(
            "winner", [](const Result& result) { return to_string(result.winner); },
            [](Result& result, std::string_view name) { result.winner = winner_named(name); })
        .def_prop_rw(
            "to_move",
            [](const Result& result) { return result.to_move ? to_string(*result.to_move) : ""; },
            [](Result& result, std::string_view name) {
                result.to_move = name == "first" ? Player::first : Player::second;
            })
        .def("json", [](const Result& result) { return result_json(result); })
        .def("text", [](const Result& result, const Position& position) {
            return lenient_text(result_text(position, result));
        });
}

std::vector<std::pair<std::string, std::vector<std::uint64_t>>> cells_of(const ValueTable& table) {
    std::vector<std::pair<std::string, std::vector<std::uint64_t>>> cells;
    cells.reserve(table.family().cells());
    for (std::size_t cell = 0; cell < table.family().cells(); ++cell) {
        cells.emplace_back(table.family().member(cell), table.family().parameters(cell));
    }
    return cells;
}

void bind_table(nb::module_& module) {
    nb::class_<ValueTable>(module, "Table")
        .def("__init__",
             [](ValueTable* table, const std::string& family, std::string_view quantity,
                const std::vector<std::string>& names) {
                 std::vector<Position> listed;
                 listed.reserve(names.size());
                 for (const std::string& name : names) listed.push_back({.name = name});
                 new (table)
                     ValueTable(names.empty() ? RangedFamily(family) : RangedFamily(family, listed),
                                {}, false, quantity);
             })
        .def("ranges", [](const ValueTable& table) { return table.family().ranges().size(); })
        .def("cells", cells_of)
        .def("add", &ValueTable::add)
        .def("value",
             [](const ValueTable& table, std::size_t cell) { return table.value(cell, true); })
        .def("text", &ValueTable::text)
        .def("csv", &ValueTable::csv)
        .def("latex", &ValueTable::latex)
        .def("bfile", [](const ValueTable& table) {
            const auto [text, early_end] = table.b_file();
            return std::pair(text, early_end);
        });
    module.def("guess_period", [](const std::vector<std::string>& values) {
        const std::optional<Period> period = guess_period(values);
        return period ? std::optional(std::pair(period->from, period->length)) : std::nullopt;
    });
}

/// Starting a thread takes longer than solving most small graphs, so the caller's own thread tries
/// first, too briefly to miss a signal. A game that is made at run time may call Python.
std::optional<Result> solved_at_once(const Position& position, Options options) {
    constexpr double moment = 0.002;
    const Graph& graph = position.graph;
    if (graph.vertices == 0 || graph.vertices > TinyGraph::most_vertices) return std::nullopt;
    if (position.definition && position.definition->rules.empty()) return std::nullopt;
    options.time = options.time > 0 ? std::min(options.time, moment) : moment;
    const WithoutGil unlocked;
    Result result = solve(position, options);
    return result.limit.empty() ? std::optional(std::move(result)) : std::nullopt;
}

}  // namespace

void bind_solving(nb::module_& module) {
    nb::class_<Options>(module, "Options")
        .def(nb::init<>())
        .def_rw("nimber", &Options::nimber)
        .def_rw("moves", &Options::moves)
        .def_rw("line", &Options::line)
        .def_rw("largest", &Options::largest)
        .def_rw("outcome", &Options::outcome)
        .def_rw("value", &Options::value)
        .def_rw("length", &Options::length)
        .def_rw("theory", &Options::theory)
        .def_rw("threads", &Options::threads)
        .def_rw("memory", &Options::memory)
        .def_rw("time", &Options::time);
    module.def("set_reading_limits", Interruptible::set_limits, nb::arg().none());
    bind_result(module);
    bind_table(module);
    module.def("check_options", [](const Position& position, const Options& options) {
        const Position checked = with_checked_keys(position);
        check_options(game_of(checked), checked.misere, options);
    });
    module.def("solve", [](const Position& position, const Options& options, Callback progress) {
        if (auto result = solved_at_once(position, options)) return *std::move(result);
        return supervised(options, progress,
                          [&](const Options& watched) { return solve(position, watched); });
    });
}

}  // namespace lastmove::python

#include <stdexcept>

#include "binding.hpp"
#include "lastmove/check.hpp"
#include "lastmove/gadgets.hpp"
#include "lastmove/reduce.hpp"
#include "reductions/chain.hpp"
#include "reductions/report.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

nb::dict reduction_list() {
    nb::dict listed;
    for (const ReductionInfo& info : reductions()) {
        listed[nb::cast(info.name)] = reducing::reduction_summary(info);
    }
    return listed;
}

/// The reduced position, and the game on it as JSON and as text.
std::tuple<Position, std::string, std::string> run_explain(
    const std::string& chain, const Position& source, const ReduceOptions& construction,
    const std::vector<Move>& opening, const Options& limits, Callback progress) {
    return supervised(limits, progress, [&](const Options& watched) {
        const auto game = explain(chain, source, construction, watched, opening);
        return std::tuple(game.reduced.position, reducing::explanation_json(game),
                          reducing::explanation_text(game));
    });
}

void bind_reductions(nb::module_& module) {
    nb::class_<ReduceOptions>(module, "ReduceOptions")
        .def(nb::init<>())
        .def_rw("as_printed", &ReduceOptions::as_printed)
        .def_rw("lengths", &ReduceOptions::lengths)
        .def_rw("distinct", &ReduceOptions::distinct)
        .def_rw("expand", &ReduceOptions::expand)
        .def("set_gadget",
             [](ReduceOptions& options, const Gadget& gadget) { options.gadget = gadget; });
    module.def("reductions", reduction_list);
    module.def("source_games", [](const std::string& chain, const ReduceOptions& construction) {
        const reducing::Chain links(chain, construction);
        std::vector<std::pair<std::string, std::string>> names_and_rules;
        for (const Game* const game : links.games())
            names_and_rules.emplace_back(game->name, game->rules);
        return names_and_rules;
    });
    module.def(
        "reduce",
        [](const std::string& chain, const Position& source, const ReduceOptions& construction) {
            return reduce(chain, source, construction).position;
        },
        Unlocked());
    module.def("explain", run_explain);
    module.def("alternating_3cnf", [](const Position& source) {
        return Position{.game = source.game, .formula = alternating_3cnf(source.formula)};
    });
}

template <class Run>
CheckResult supervise_check(Supervisor& supervisor, CheckOptions options, Callback progress,
                            Run run) {
    options.limits = supervisor.watched(options.limits);
    options.progress = [&](const CheckResult& so_far) { supervisor.set_solved(so_far.checked); };
    CheckResult result;
    supervisor.run(progress, [&] { result = run(options); });
    return result;
}

CheckResult check_chain(const std::string& chain, const ReduceOptions& construction,
                        const CheckOptions& options, Callback progress) {
    Supervisor supervisor;
    return supervise_check(supervisor, options, progress, [&](const CheckOptions& watched) {
        return check(chain, watched, construction);
    });
}

/// The function runs on the calling thread. It returns a position, or says why it has none.
/// Any chain comes before it.
CheckResult check_function(const std::string& chain, const ReduceOptions& construction,
                           const nb::callable& function, bool flips, const CheckOptions& options,
                           Callback progress) {
    Supervisor supervisor;
    const auto reduce = [&](const Position& source) {
        Position made;
        std::string failure;
        supervisor.send([&] {
            const nb::object answer = function(Position(source));
            if (nb::isinstance<nb::str>(answer)) {
                failure = nb::cast<std::string>(answer);
            } else {
                made = nb::cast<const Position&>(answer);
            }
        });
        if (!failure.empty()) throw std::runtime_error(failure);
        return made;
    };
    return supervise_check(supervisor, options, progress, [&](const CheckOptions& watched) {
        const UserReduction own{reduce, flips};
        return chain.empty() && !construction.gadget ? check(own, watched)
                                                     : check(chain, own, watched, construction);
    });
}

void bind_checks(nb::module_& module) {
    nb::class_<CheckOptions>(module, "CheckOptions")
        .def(nb::init<>())
        .def_rw("positions", &CheckOptions::positions)
        .def_rw("exhaustive", &CheckOptions::exhaustive)
        .def_rw("count", &CheckOptions::count)
        .def_rw("seed", &CheckOptions::seed)
        .def_rw("game", &CheckOptions::game)
        .def("set_game", set_game<CheckOptions>)
        .def_rw("misere", &CheckOptions::misere)
        .def_rw("variables", &CheckOptions::variables)
        .def_rw("clauses", &CheckOptions::clauses)
        .def_rw("vertices", &CheckOptions::vertices)
        .def_rw("height", &CheckOptions::height)
        .def_rw("cards", &CheckOptions::cards)
        .def_rw("limits", &CheckOptions::limits);
    nb::class_<Finding>(module, "Finding")
        .def_ro("position", &Finding::position)
        .def_prop_ro("reason", [](const Finding& found) { return lenient_text(found.reason); });
    nb::class_<CheckResult>(module, "CheckResult")
        .def_ro("checked", &CheckResult::checked)
        .def_ro("first", &CheckResult::first)
        .def_ro("second", &CheckResult::second)
        .def_ro("wrong", &CheckResult::wrong)
        .def_ro("unknown", &CheckResult::unknown)
        .def_prop_ro("depth",
                     [](const CheckResult& result) {
                         const Depths& depths = result.depths;
                         return depths.count == 0
                                    ? std::nullopt
                                    : std::optional(std::tuple(depths.least, depths.mean(),
                                                               depths.most, depths.exact));
                     })
        .def_ro("counterexample", &CheckResult::counterexample)
        .def_ro("undecided", &CheckResult::undecided);
    module.def("check_chain", check_chain);
    module.def("check_function", check_function);
}

}  // namespace

void bind_workbench(nb::module_& module) {
    bind_gadgets(module);
    bind_reductions(module);
    bind_checks(module);
}

}  // namespace lastmove::python

// Fox and Geissler, Theorem 2. Each token runs down its own chain of diamonds. Then Left waits on a
// delay path while Right, on a path that every clause points into, deletes all clauses but one.
// From that clause Left has as many moves as Right has left, and one more if a literal is true.
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

void shape_for_dpf(Shaper& shaper) {
    shaper.make_alternating_3cnf();
    const std::size_t clauses = shaper.formula().clauses.size();
    shaper.copy_last_clause_until(std::max<std::size_t>(4, clauses + clauses % 2));
}

Promise dpf_promise(const Input& input) {
    const Count n = input.formula.levels();
    const Count m = input.formula.clauses.size();
    return {.vertices = 3 * n + 3 * m * m + 3 * m - 5,
            .edges = 4 * n + 4 * m * m + 8 * m - 7,
            .bipartite = true};
}

Position build_dpf(const Input& input) {
    const Naming names(input.formula);
    const int m = names.m;
    SidedBuilder builder(names, true, dpf_promise(input));
    const auto joints = builder.add_two_chains();
    const auto clauses = builder.add_clauses();
    builder.role("delay");
    builder.link_all({builder.tail(joints[names.n], "d", 2 * m - 3)}, clauses);
    builder.role("selection");
    const auto selection = builder.path("g", 2 * m - 3);
    builder.link(joints[names.n + 1], selection.front());
    for (std::size_t t = 0; t < selection.size(); t += 2) builder.link_all(clauses, {selection[t]});
    builder.role("escape");
    builder.tail(selection.back(), "e", m - 1);
    builder.for_each_slot(clauses, [&](Vertex clause, int literal, const std::string& stem) {
        builder.double_link(builder.tail(clause, stem, m - 3), stem, builder.survivor(literal));
    });
    return {.graph = std::move(builder).graph(), .settings = {{"tokens", {joints[0], joints[1]}}}};
}

void play_dpf(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    const int m = names.m;
    for (int i = 1; i < names.n; i += 2) {
        bool sides[2];
        for (const int k : {0, 1}) {
            sides[k] = either(intended, names.side(i + k, true), names.side(i + k, false),
                              names.of("enters a side of x", i + k));
        }
        for (const int k : {0, 1}) {
            set_by_deletion(intended, names, i + k, sides[k],
                            SidedBuilder::joint(names, i + k + 2));
        }
    }
    StandingClauses standing(intended, names.m);
    for (int t = 1; t <= 2 * m - 3; ++t) {
        intended.move({fmt::format("d{}", t), "waits on the delay path"});
        if (is_odd(t)) {
            standing.rule_out(
                [&](int j) { return enter_deleting(fmt::format("g{}", t), Naming::clause(j)); });
        } else {
            intended.move({fmt::format("g{}", t), "goes on along the selection path"});
        }
    }
    const int j = standing.last_one();
    Lane left(intended);
    Lane right(intended);
    left.then({.move = Naming::clause(j),
               .meaning = fmt::format("enters {}, the only one left, which is {}",
                                      clause_text(input.formula, j), intended.clause_holds(j)),
               .clause = j});
    left.then_do([&] {
        const std::size_t slot = intended.pick_literal(
            j, [&](std::size_t option) { return Naming::slot(j, option) + "1"; });
        const std::string stem = Naming::slot(j, slot);
        if (m > 4) left.walk(stem, 2, m - 3, "follows the literal");
        left.then_do(
            [&, stem] { either(intended, stem + "a", stem + "b", "follows the literal"); });
        left.then(names.reaching(names.literals(j)[slot]));
    });
    right.walk("e", 1, m - 1, "runs down the escape path");
    left.race(right);
}

}  // namespace

Reduction qbf_to_dpf() {
    static const std::string source = fmt::format("{}, Theorem 2", fox_geissler);
    return {.info = {.name = "qbf-to-dpf",
                     .from = {"qbf"},
                     .to = {"dpf"},
                     .status = "proved",
                     .source = source,
                     .promises = "3n+3m^2+3m-5 vertices; 4n+4m^2+8m-7 arcs; bipartite",
                     .off_script = "search"},
            .checked = {6, 6},
            .shape = shape_for_dpf,
            .promise = dpf_promise,
            .build = build_dpf,
            .play = play_dpf};
}

}  // namespace lastmove::reducing

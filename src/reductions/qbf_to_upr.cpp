// Fox and Geissler, Theorem 3. Each token walks one side of each of its variables. Right then
// visits all clauses but one and escapes, while Left uses up a delay graph, crosses to the clause
// that is left and enters a linker. She outlasts him only if the side at its end is still there.
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

int delay_part(const Naming& names) { return names.m + names.n / 2 + 5; }
int linker_length(const Naming& names, int literal) { return names.n + (is_odd(literal) ? 2 : 7); }

Promise upr_promise(const Input& input) {
    const Naming names(input.formula);
    const Count n = names.n;
    const Count m = names.m;
    const Count o = names.odd_literals();
    const Count d = delay_part(names);
    return {.vertices = 7 * n + 7 * n * m + 50 * m - 10 * o + 37,
            .edges = d * d + m * m + 7 * n * m + 56 * m + 8 * n - 10 * o + 34,
            .bipartite = true};
}

Position build_upr(const Input& input) {
    const Naming names(input.formula);
    const int n = names.n;
    SidedBuilder builder(names, false, upr_promise(input));
    const auto joints = builder.add_two_chains();
    const auto clauses = builder.add_clauses();

    builder.role("delay");
    const auto near_part = builder.vertices("I", delay_part(names));
    const auto far_part = builder.vertices("II", delay_part(names));
    const Vertex crossing = builder.vertex("X");
    builder.link_all({joints[n]}, near_part);
    builder.link_all(near_part, far_part);
    builder.link_all(far_part, {crossing});
    builder.link(joints[n], crossing);

    builder.role("selection");
    const auto stones = builder.vertices("y", names.m - 1);
    builder.link_all({joints[n + 1]}, clauses);
    builder.link_all(clauses, stones);
    builder.role("escape");
    builder.link_all(stones, {builder.path("e", 3 * n + 25).front()});

    for (int j = 1; j <= names.m; ++j) {
        builder.role(Naming::clause_role(j) + ": connector");
        builder.link(builder.tail(crossing, fmt::format("k{}.", j), n + 4), clauses[j - 1]);
    }
    builder.for_each_slot(clauses, [&](Vertex clause, int literal, const std::string& stem) {
        for (const char* linker : {"a", "b"}) {
            builder.link(builder.tail(clause, stem + linker, linker_length(names, literal)),
                         builder.survivor(literal));
        }
    });
    return {.graph = std::move(builder).graph(), .settings = {{"tokens", {joints[0], joints[1]}}}};
}

void cross_to_clause(const Input& input, IntendedPlay& intended, Lane& left, int j) {
    const Naming names(input.formula);
    const std::string connector = fmt::format("k{}.", j);
    intended.move({connector + "1", fmt::format("heads for clause {}", j)});
    left.walk(connector, 2, names.n + 4, fmt::format("heads for clause {}", j));
    left.then({.move = Naming::clause(j),
               .meaning = fmt::format("enters {}, the only one left, which is {}",
                                      clause_text(input.formula, j), intended.clause_holds(j)),
               .clause = j});
    left.then_do([&intended, &left, names, j] {
        const std::size_t slot = intended.pick_literal(
            j, [&](std::size_t option) { return Naming::slot(j, option) + "a1"; });
        const int literal = names.literals(j)[slot];
        const int length = linker_length(names, literal);
        left.walk(Naming::slot(j, slot) + "a", 2, length, "follows the literal");
        left.then(names.reaching(literal));
        left.walk(Naming::slot(j, slot) + "b", length, 1, "comes back by the second linker");
    });
}

void play_upr(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    for (int i = 1; i < names.n; i += 2) {
        for (const int k : {i, i + 1}) {
            intended.set_variable(names.side(k, true), names.side(k, false));
        }
        for (const int k : {i, i + 1}) {
            intended.move({SidedBuilder::joint(names, k + 2), names.of("leaves x", k)});
        }
    }
    StandingClauses standing(intended, names.m);

    Lane left(intended);
    Lane right(intended);
    for (int t = 1; t <= delay_part(names); ++t) {
        left.then({fmt::format("I{}", t), "waits in the delay graph"});
        left.then({fmt::format("II{}", t), "waits in the delay graph"});
    }
    left.then({"X", "leaves the delay graph"});
    left.then_do([&] { cross_to_clause(input, intended, left, standing.last_one()); });
    for (int t = 1; t < names.m; ++t) {
        right.then_do([&] { standing.rule_out(Naming::clause); });
        right.then({fmt::format("y{}", t), "steps off the clause"});
    }
    right.walk("e", 1, 3 * names.n + 25, "runs down the escape path");
    left.race(right);
}

}  // namespace

Reduction qbf_to_upr() {
    static const std::string source = fmt::format("{}, Theorem 3", fox_geissler);
    return {.info = {.name = "qbf-to-upr",
                     .from = {"qbf"},
                     .to = {"upr"},
                     .status = "proved",
                     .source = source,
                     .promises = "7n+7nm+50m-10o+37 vertices; "
                                 "(m+n/2+5)^2+m^2+7nm+56m+8n-10o+34 edges; bipartite",
                     .off_script = "search"},
            .checked = {.variables = 4, .clauses = 4, .every_literal = true},
            .shape =
                [](Shaper& shaper) {
                    shaper.make_alternating_3cnf(4);
                    shaper.ensure_every_literal();
                },
            .promise = upr_promise,
            .build = build_upr,
            .play = play_upr};
}

}  // namespace lastmove::reducing

// Fox and Geissler, Theorem 1. With free deletion the route through a diamond decides nothing: the
// player who leaves it deletes either side, and that sets the variable. A clause reaches each
// literal by two branches, since a player who enters a side may delete one of them.
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

Promise dif_promise(const Input& input) {
    const Naming names(input.formula);
    const Count n = names.n;
    const Count m = names.m;
    const Count o = names.odd_literals();
    return {.vertices = 11 * n / 2 + 10 * m - o,
            .edges = 13 * n / 2 + 16 * m - o - (input.options.as_printed ? 2 : 1),
            .bipartite = true};
}

Position build_dif(const Input& input) {
    const Naming names(input.formula);
    SidedBuilder builder(names, true, dif_promise(input));
    Vertex exit = 0;
    for (int i = 1; i <= names.n; ++i) {
        builder.role(names.variable_role(i));
        const Vertex entry = builder.vertex(names.of("a", i));
        if (i > (input.options.as_printed ? 2 : 1)) builder.link(exit, entry);
        const auto sides = builder.add_sides();
        exit = builder.vertex(names.of("b", i));
        if (is_odd(i)) {
            builder.chain({entry, builder.vertex(names.of("t", i)), sides[0], exit});
            builder.chain({entry, builder.vertex(names.of("f", i)), sides[1], exit});
        } else {
            const Vertex joint = builder.vertex(names.of("z", i));
            for (const Vertex side : sides) builder.chain({entry, side, joint});
            builder.link(joint, exit);
        }
    }
    const auto clauses = builder.add_clauses();
    builder.link_all({exit}, clauses);
    builder.for_each_slot(clauses, [&](Vertex clause, int literal, const std::string& stem) {
        if (is_odd(literal)) {
            builder.double_link(clause, stem, builder.survivor(-literal));
        } else {
            builder.double_link(builder.tail(clause, stem, 1), stem, builder.survivor(literal));
        }
    });
    return {.graph = std::move(builder).graph(), .settings = {{"tokens", {0}}}};
}

void play_dif(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    for (int i = 1; i <= names.n; ++i) {
        if (i > 1) intended.move({names.of("a", i), names.of("goes on to x", i)});
        const std::string enters = names.of("enters a side of x", i);
        if (is_odd(i)) {
            const bool side = either(intended, names.of("t", i), names.of("f", i),
                                     names.of("heads for a side of x", i));
            intended.move({names.side(i, side), enters});
            set_by_deletion(intended, names, i, side, names.of("b", i));
        } else {
            const bool side = either(intended, names.side(i, true), names.side(i, false), enters);
            set_by_deletion(intended, names, i, side, names.of("z", i));
            intended.move({names.of("b", i), names.of("leaves x", i)});
        }
    }
    const int j = intended.pick_clause(Naming::clause);
    const auto& literals = names.literals(j);
    const std::size_t slot = intended.pick_literal(j, [&](std::size_t option) {
        return Naming::slot(j, option) + (is_odd(literals[option]) ? "a" : "1");
    });
    if (is_odd(literals[slot])) {
        intended.move(names.reaching(-literals[slot]));
    } else {
        const std::string stem = Naming::slot(j, slot);
        either(intended, stem + "a", stem + "b", "follows the literal");
        intended.move(names.reaching(literals[slot]));
    }
}

}  // namespace

Reduction qbf_to_dif() {
    static const std::string source = fmt::format("{}, Theorem 1", fox_geissler);
    return {.info = {.name = "qbf-to-dif",
                     .from = {"qbf"},
                     .to = {"dif"},
                     .status = "repaired",
                     .source = source,
                     .promises = "11n/2+10m-o vertices; 13n/2+16m-o-1 arcs; bipartite",
                     .erratum = "the first variable is not chained to the second",
                     .off_script = "search"},
            .checked = {8, 8},
            .shape = [](Shaper& shaper) { shaper.make_alternating_3cnf(); },
            .promise = dif_promise,
            .build = build_dif,
            .play = play_dif};
}

}  // namespace lastmove::reducing

// Schaefer's reduction to directed geography. The token runs through a diamond for each variable,
// whose owner picks a side. The second player then picks a clause, and the first can go on only to
// the side that a true literal has left. The bipartite form pads the diamonds so that every vertex
// belongs to one player; an even variable's sides are then the second player's to enter, so a
// clause reaches them through one more vertex, and by the opposite literal.
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

template <bool Bipartite>
bool is_direct(int literal) {
    return !Bipartite || is_odd(literal);
}

template <bool Bipartite>
Promise dir_promise(const Input& input) {
    const Naming names(input.formula);
    const Count n = names.n;
    const Count m = names.m;
    const Count o = names.odd_literals();
    Count parallel;
    for (int j = 1; j <= names.m; ++j) {
        for (std::size_t slot = 0; slot < 3; ++slot) {
            const bool direct = is_direct<Bipartite>(names.literals(j)[slot]);
            if (direct && names.repeats(j, slot)) parallel = parallel + 1;
        }
    }
    if (!Bipartite) return {.vertices = 4 * n + m, .edges = 5 * n + 4 * m - 1 - parallel};
    return {.vertices = 5 * n + 4 * m - o,
            .edges = 6 * n + 7 * m - o - 1 - parallel,
            .bipartite = true};
}

template <bool Bipartite>
Position build_dir(const Input& input) {
    const Naming names(input.formula);
    SidedBuilder builder(names, true, dir_promise<Bipartite>(input));
    Vertex last = 0;
    for (int i = 1; i <= names.n; ++i) {
        builder.role(names.variable_role(i));
        const auto step_to = [&](std::string_view stem) {
            const Vertex next = builder.vertex(names.of(stem, i));
            if (next > 0) builder.link(last, next);
            last = next;
        };
        step_to("a");
        if (Bipartite && !is_odd(i)) step_to("z");
        const auto sides = builder.add_sides();
        const Vertex joint = builder.vertex(names.of(Bipartite && is_odd(i) ? "z" : "b", i));
        for (const Vertex side : sides) builder.chain({last, side, joint});
        last = joint;
        if (Bipartite && is_odd(i)) step_to("b");
    }
    const auto clauses = builder.add_clauses();
    builder.link_all({last}, clauses);
    for (int j = 1; j <= names.m; ++j) {
        for (std::size_t slot = 0; slot < 3; ++slot) {
            const int literal = names.literals(j)[slot];
            if (!is_direct<Bipartite>(literal)) {
                builder.role(names.literal_role(j, literal));
                builder.link(builder.tail(clauses[j - 1], Naming::slot(j, slot), 1),
                             builder.survivor(-literal));
            } else if (!names.repeats(j, slot)) {
                builder.link(clauses[j - 1], builder.survivor(literal));
            }
        }
    }
    return {.graph = std::move(builder).graph(), .settings = {{"tokens", {0}}}};
}

template <bool Bipartite>
void play_dir(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    for (int i = 1; i <= names.n; ++i) {
        if (i > 1) intended.move({names.of("a", i), names.of("goes on to x", i)});
        if (Bipartite && !is_odd(i)) intended.move({names.of("z", i), names.of("waits at x", i)});
        intended.set_variable(names.side(i, true), names.side(i, false));
        if (Bipartite && is_odd(i)) intended.move({names.of("z", i), names.of("waits at x", i)});
        intended.move({names.of("b", i), names.of("leaves x", i)});
    }
    const int j = intended.pick_clause(Naming::clause);
    const auto& literals = names.literals(j);
    const auto move_for = [&](std::size_t slot) {
        return is_direct<Bipartite>(literals[slot]) ? names.survivor(literals[slot])
                                                    : Naming::slot(j, slot) + "1";
    };
    // In a false clause only the slots with a vertex of their own can be entered.
    if (!intended.clause_holds(j)) {
        intended.anything(
            {.meaning = fmt::format("tries a false literal of clause {}", j), .clause = j});
        intended.play_out("reaches the side that the false literal has left");
        return;
    }
    intended.move(names.reaching(-literals[intended.pick_literal(j, move_for)]));
}

template <bool Bipartite>
Reduction dir_reduction(const ReductionInfo& info) {
    return {.info = info,
            .checked = {20, 12},
            .shape = [](Shaper& shaper) { shaper.make_alternating_3cnf(); },
            .promise = dir_promise<Bipartite>,
            .build = build_dir<Bipartite>,
            .play = play_dir<Bipartite>};
}

}  // namespace

Reduction qbf_to_dir() {
    return dir_reduction<false>(
        {.name = "qbf-to-dir",
         .from = {"qbf"},
         .to = {"dir"},
         .status = "proved",
         .source = "Schaefer, On the complexity of some two-person perfect-information games",
         .promises = "4n+m vertices; 5n+4m-1 arcs, less parallel ones",
         .off_script = "proof"});
}

Reduction qbf_to_bipartite_dir() {
    return dir_reduction<true>(
        {.name = "qbf-to-bipartite-dir",
         .from = {"qbf"},
         .to = {"dir"},
         .status = "proved",
         .source = "lastmove's padding of Schaefer's construction",
         .promises = "5n+4m-o vertices; 6n+7m-o-1 arcs, less parallel ones; bipartite",
         .off_script = "proof"});
}

}  // namespace lastmove::reducing

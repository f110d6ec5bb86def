// Fox and Geissler, Theorem 4, repaired. A win path, longer than all the rest, keeps both players
// on schedule: whoever is late lets the other into it. The owner of a variable walks one side and
// closes that variable's door to the win path, and then the players swap lanes. Right picks a
// clause by the path on which he deletes all others. Left has as many moves as he has left, most
// of them by stalling, and one more if a literal of that clause is true.
//
// As printed, the connectors are a vertex too short, so that Right can run through one and cut Left
// off. The repair lengthens them and the escape path by one, and the win path to match.
// docs/reductions/upf.md has its proof.
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

std::string selection_stem(int j) { return fmt::format("q{}.", j); }
std::string connector_stem(int j) { return fmt::format("k{}.", j); }

/// The vertex of the selection path of clause `path` that touches the other clause j.
int touching(int path, int j) { return j < path ? j + 2 : j + 1; }

Promise upf_promise(const Input& input) {
    const Count n = input.formula.levels();
    const Count m = input.formula.clauses.size();
    const Count missing = input.options.as_printed ? 2 * m + 1 : 0;
    return {.vertices = 26 * n + 10 * m * m + 46 * m + 40 - missing,
            .edges = 29 * n + 11 * m * m + 49 * m + 38 - missing};
}

Position build_upf(const Input& input) {
    const Naming names(input.formula);
    const std::size_t n = names.n;
    const std::size_t m = names.m;
    const std::size_t repair = input.options.as_printed ? 0 : 1;
    SidedBuilder builder(names, false, upf_promise(input));

    std::vector<Vertex> tokens;
    GadgetBuilder::Vertices doors;
    Vertex exit = 0;
    Vertex lane_exit = 0;
    for (int i = 1; i <= names.n; ++i) {
        builder.role(names.variable_role(i));
        const Vertex entry = builder.vertex(names.of("a", i));
        const auto lane = builder.path(names.of("p", i) + ".", 5);
        if (i == 1) {
            tokens = {entry, lane[0]};
        } else {
            builder.link(exit, lane[0]);
            builder.link(lane_exit, entry);
        }
        const auto sides = builder.add_sides();
        exit = builder.vertex(names.of("b", i));
        for (const int side : {0, 1}) {
            const auto ends = builder.vertices(names.of(side == 0 ? "t" : "f", i) + ".", 2);
            builder.chain({entry, ends[0], sides[side], ends[1], exit});
        }
        builder.link(lane[4], exit);
        lane_exit = lane[3];
        doors.push_back(lane[4]);
    }
    const auto clauses = builder.add_clauses();
    builder.role("delay");
    const auto delay = builder.path("d", m + 9);
    builder.link(lane_exit, delay.front());
    builder.role("escape");
    const Vertex meeting = builder.vertex("Z");
    const auto escape = builder.path("e", 8 * m + 7 + repair);
    builder.link(meeting, escape.front());

    for (int j = 1; j <= names.m; ++j) {
        builder.role(Naming::clause_role(j) + ": selection");
        const auto selection = builder.path(selection_stem(j), m + 3);
        builder.link(exit, selection.front());
        builder.link(selection.back(), meeting);
        for (int other = 1; other <= names.m; ++other) {
            if (other != j) builder.link(selection[touching(j, other) - 1], clauses[other - 1]);
        }
        builder.role(Naming::clause_role(j) + ": connector");
        builder.link(builder.tail(delay.back(), connector_stem(j), m + repair), clauses[j - 1]);
    }
    builder.for_each_slot(clauses, [&](Vertex clause, int literal, const std::string& stem) {
        builder.link(builder.tail(clause, stem, m + 3), builder.survivor(literal));
    });
    builder.role("prize");
    doors.push_back(builder.vertex("P"));
    builder.chain({escape[2], doors.back(), delay[m + 6]});
    builder.role("win path");
    builder.link_all(doors, {builder.path("w", 13 * n + 5 * m * m + (22 + repair) * m + 21)[0]});
    return {.graph = std::move(builder).graph(), .settings = {{"tokens", tokens}}};
}

void play_upf_variable(const Naming& names, IntendedPlay& intended, int i) {
    const std::string lane = names.of("p", i) + ".";
    const std::string waits = names.of("keeps pace beside x", i);
    const std::string walks = names.of("walks a side of x", i);
    if (i > 1) {
        intended.move({names.of("a", i), names.of("goes on to x", i)});
        intended.move({lane + "1", waits});
    }
    const bool value = intended.set_variable(names.of("t", i) + ".1", names.of("f", i) + ".1");
    intended.move({lane + "2", waits});
    intended.move({names.side(i, value), walks});
    intended.move({lane + "3", waits});
    intended.move({names.of(value ? "t" : "f", i) + ".2", walks});
    intended.move({lane + "4", waits});
    intended.move({enter_deleting(names.of("b", i), lane + "5"), "closes a door to the win path"});
}

/// Goes into a path deleting the vertex ahead, and comes back.
void stall(Lane& lane, const std::string& stem, const std::string& home) {
    lane.then({enter_deleting(stem + "1", stem + "2"), "stalls in a side branch"});
    lane.then({home, "stalls in a side branch"});
}

void plan_upf_left(const Input& input, IntendedPlay& intended, Lane& left, int j) {
    const Naming names(input.formula);
    const int m = names.m;
    left.walk("d", 2, m + 9, "waits on the delay path");
    for (int other = 1; other <= m; ++other) {
        if (other != j) stall(left, connector_stem(other), fmt::format("d{}", m + 9));
    }
    left.walk(connector_stem(j), 1, m + 1, fmt::format("heads for clause {}", j));
    left.then({.move = Naming::clause(j),
               .meaning = fmt::format("enters clause {}, the only one left", j),
               .clause = j});
    for (int path = 1; path <= m; ++path) {
        if (path == j) continue;
        const auto at = [&](int offset) {
            return selection_stem(path) + std::to_string(touching(path, j) + offset);
        };
        for (Move move : {enter_deleting(at(0), at(1)), enter_deleting(at(-1), at(-2)), at(0),
                          Naming::clause(j)}) {
            left.then({std::move(move), "stalls in a side branch"});
        }
    }
    const std::size_t slot = intended.strongest_slot(j);
    const int literal = names.literals(j)[slot];
    for (std::size_t other = 0; other < 3; ++other) {
        if (other != slot) stall(left, Naming::slot(j, other), Naming::clause(j));
    }
    left.then(
        {.move = Naming::slot(j, slot) + "1",
         .meaning = fmt::format("picks the literal {} of clause {}, which is {}",
                                literal_text(input.formula, literal), j, intended.holds(literal)),
         .clause = j});
    left.walk(Naming::slot(j, slot), 2, m + 3, "follows the literal");
    left.then(names.reaching(literal));
}

void plan_upf_right(int m, Lane& right, int j) {
    const std::string stem = selection_stem(j);
    right.then({stem + "2", "goes along the selection path"});
    for (int other = 1; other <= m; ++other) {
        if (other == j) continue;
        const std::string entered = stem + std::to_string(touching(j, other));
        right.then({.move = enter_deleting(entered, Naming::clause(other)),
                    .meaning = fmt::format("rules out clause {}", other),
                    .clause = other});
    }
    right.walk(stem, m + 2, m + 3, "goes along the selection path");
    right.then({"Z", "runs down the escape path"});
    right.walk("e", 1, 2, "runs down the escape path");
    right.then({"e3/P", "closes the last door to the win path"});
    right.walk("e", 4, 8 * m + 8, "runs down the escape path");
}

void play_upf(const Input& input, IntendedPlay& intended) {
    const Naming names(input.formula);
    for (int i = 1; i <= names.n; ++i) play_upf_variable(names, intended, i);
    intended.move({"d1", "waits on the delay path"});
    const int j = intended.pick_clause([](int option) { return selection_stem(option) + "1"; });
    Lane left(intended);
    Lane right(intended);
    plan_upf_left(input, intended, left, j);
    plan_upf_right(names.m, right, j);
    left.race(right);
}

}  // namespace

Reduction qbf_to_upf() {
    static const std::string source = fmt::format(
        "{}, Theorem 4; the proof of the repair is model-written and not refereed", fox_geissler);
    return {.info = {.name = "qbf-to-upf",
                     .from = {"qbf"},
                     .to = {"upf"},
                     .status = "repaired",
                     .source = source,
                     .promises = "26n+10m^2+46m+40 vertices; 29n+11m^2+49m+38 edges",
                     .erratum = "the connectors and the escape path are a vertex too short",
                     .off_script = "search"},
            .checked = {4, 3},
            .shape =
                [](Shaper& shaper) {
                    shaper.make_alternating_3cnf();
                    shaper.copy_last_clause_until(3);
                },
            .promise = upf_promise,
            .build = build_upf,
            .play = play_upf};
}

}  // namespace lastmove::reducing

// Okada's reduction to undirected partizan edge geography; the insides of the gadgets are
// reconstructed from his proof. Blue and Red walk parallel tracks, and the owner of a variable uses
// up the branch of its false literal. At the judge Red runs down a long tail. Blue outlasts him
// only by walking both arms of every clause, for which she needs a link to an unused branch.
#include <map>
#include <utility>

#include "reductions/formula_gadgets.hpp"
#include "reductions/path_lengths.hpp"

namespace lastmove::reducing {
namespace {

constexpr int blue = 0;
constexpr int red = 1;
/// A longer race is told a path at a time.
constexpr std::uint64_t most_listed_slides = 100'000;

class EdgeNames : public Naming {
public:
    explicit EdgeNames(const Input& input)
        : Naming(input.formula),
          lengths(path_lengths(input.options.lengths, n, m)),
          formula_(input.formula) {}

    int owner(int i) const { return formula_.universal(i) ? red : blue; }
    std::string entry(int player, int i) const { return of(player == blue ? "pb" : "pr", i); }
    std::string exit(int player, int i) const { return of(player == blue ? "qb" : "qr", i); }
    std::string branch(int literal) const {
        return of(literal > 0 ? "t" : "f", std::abs(literal)) + ".";
    }
    /// A link is an edge longer where that keeps the graph bipartite.
    int extra(int literal, std::size_t slot) const {
        return static_cast<int>(slot + (owner(std::abs(literal)) == blue ? 0 : 1)) % 2;
    }

    const PathLengths lengths;

private:
    const LevelledFormula& formula_;
};

Promise edge_promise(const Input& input) {
    const EdgeNames names(input);
    const Count n = names.n;
    const Count m = names.m;
    const PathLengths& lengths = names.lengths;
    Count links;
    Count longer_links;
    for (int j = 1; j <= names.m; ++j) {
        for (std::size_t slot = 0; slot < names.literals(j).size(); ++slot) {
            if (names.repeats(j, slot)) continue;
            links = links + 1;
            longer_links = longer_links + names.extra(names.literals(j)[slot], slot);
        }
    }
    const Count edges = n * (6 * m + 5) + 6 * m + 7 +
                        (2 * m + 2 + lengths.blue_tail + lengths.red_tail) * lengths.arm +
                        2 * links * lengths.link + 2 * longer_links;
    Promise promise{.vertices = edges - n - 2 * links - 1,
                    .edges = edges,
                    .bipartite = true,
                    .connected = true,
                    .degree = 3};
    if (!input.options.expand) promise.listed_vertices = n * (4 * m + 4) + 8 * m + 10;
    return promise;
}

class EdgeBuilder : public GadgetBuilder {
public:
    explicit EdgeBuilder(const EdgeNames& names) : GadgetBuilder(false), names_(names) {
        for (int i = 1; i <= names.n; ++i) add_variable(i);
        const auto [spine_start, spine_end] = add_judge();
        Vertex spine = spine_start;
        for (int j = 1; j <= names.m; ++j) spine = add_clause(j, spine);
        link(spine, spine_end, names.lengths.arm.value());
    }

    Vertices tokens;

private:
    void add_variable(int i) {
        role(names_.variable_role(i));
        const int owner = names_.owner(i);
        Vertices entries;
        for (const int player : {blue, red}) {
            entries.push_back(vertex(names_.entry(player, i)));
            if (i > 1) link(exits_[player], entries[player]);
            exits_[player] = vertex(names_.exit(player, i));
        }
        if (i == 1) tokens = entries;
        for (const int literal : {i, -i}) {
            branches_[literal] = graph().vertices;
            link(tail(entries[owner], names_.branch(literal), 2 * names_.m), exits_[owner]);
        }
        link(entries[1 - owner], exits_[1 - owner], 2 * names_.m + 1);
    }

    /// Returns d1 and d2.
    std::pair<Vertex, Vertex> add_judge() {
        role("judge");
        const Vertices b = vertices("B", 4);
        const Vertices r = vertices("R", 4);
        const Vertices d = vertices("d", 2);
        link(exits_[blue], b[0]);
        link(exits_[red], r[0]);
        chain({b[0], b[1], r[1], r[0], b[0]});
        chain({b[1], d[0], d[1], b[2]});
        link(r[1], r[2]);
        link(b[2], b[3], (names_.lengths.blue_tail * names_.lengths.arm).value());
        link(r[2], r[3], (names_.lengths.red_tail * names_.lengths.arm).value());
        return {d[0], d[1]};
    }

    /// Hangs clause j on the end of the spine, and returns the new end.
    Vertex add_clause(int j, Vertex spine) {
        role(Naming::clause_role(j));
        const std::uint64_t arm_length = names_.lengths.arm.value();
        for (const int arm : {0, 1}) {
            const std::string label = fmt::format("{}{}", arm == 0 ? "a" : "b", j);
            const Vertex shoulder = vertex(label);
            link(spine, shoulder, j == 1 && arm == 0 ? arm_length : 1);
            spine = shoulder;
            const Vertices slots = path(label + ".", 3);
            link(shoulder, slots[0], arm_length);
            for (std::size_t slot = 0; slot < names_.literals(j).size(); ++slot) {
                if (names_.repeats(j, slot)) continue;
                const int literal = names_.literals(j)[slot];
                link(slots[slot], branches_[literal] + 2 * j - 1 - arm,
                     names_.lengths.link.value() + names_.extra(literal, slot));
            }
        }
        return spine;
    }

    const EdgeNames& names_;
    Vertex exits_[2] = {};
    /// The first vertex of each literal's branch.
    std::map<int, Vertex> branches_;
};

/// As edge geography names the inner vertices of a path, so that expanding it changes no move.
std::string inner_stem(std::size_t edge) { return fmt::format("e{}.", edge); }

Graph expanded(const Graph& graph, const Promise& promise) {
    GadgetBuilder builder(false);
    builder.reserve(promise.vertices.value(), promise.edges.value());
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        builder.role(graph.roles[vertex]);
        builder.vertex(graph.labels[vertex]);
    }
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
        const Edge& edge = graph.edges[index];
        builder.role(graph.roles[std::max(edge.from, edge.to)]);
        builder.link(builder.tail(edge.from, inner_stem(index), edge.length - 1), edge.to);
    }
    return std::move(builder).graph();
}

Position build_edge_geography(const Input& input) {
    const EdgeNames names(input);
    EdgeBuilder builder(names);
    Position result{.settings = {{"tokens", builder.tokens}}};
    if (input.options.distinct) result.settings["distinct"] = 1;
    result.graph = input.options.expand ? expanded(builder.graph(), edge_promise(input))
                                        : std::move(builder).graph();
    return result;
}

/// One token's way over the listed edges, each of which may be a long path.
class Trail {
public:
    Trail(const Graph& graph, Player player, Vertex start)
        : graph_(graph), player_(player), at_(start), edges_at_(graph.vertices) {
        for (std::size_t index = 0; index < graph.edges.size(); ++index) {
            edges_at_[graph.edges[index].from].push_back(index);
            edges_at_[graph.edges[index].to].push_back(index);
        }
    }

    /// The first slide towards a neighbour.
    Move slide_to(const std::string& label) const { return slide(leg_to(label, {}), 0); }

    void go(const std::string& label, Step step) {
        legs_.push_back(leg_to(label, std::move(step)));
        const Edge& edge = graph_.edges[legs_.back().edge];
        at_ = legs_.back().forward ? edge.to : edge.from;
    }
    void go(const std::string& label, const std::string& meaning) {
        go(label, Step{.meaning = meaning});
    }

    std::uint64_t slides() const {
        std::uint64_t total = 0;
        for (const Leg& leg : legs_) total += leg.step.slides;
        return total;
    }

    /// The slides since the last call, one by one or else a step for each edge.
    std::vector<Step> take_steps(bool one_by_one) {
        std::vector<Step> steps;
        for (const Leg& leg : std::exchange(legs_, {})) {
            for (std::uint64_t done = 0; done < (one_by_one ? leg.step.slides : 1); ++done) {
                steps.push_back(leg.step);
                steps.back().move = slide(leg, done);
                if (one_by_one) steps.back().slides = 1;
            }
        }
        return steps;
    }

private:
    struct Leg {
        std::size_t edge;
        bool forward;
        Step step;
    };

    Leg leg_to(const std::string& label, Step step) const {
        for (const std::size_t index : edges_at_[at_]) {
            const Edge& edge = graph_.edges[index];
            if (graph_.labels[edge.from == at_ ? edge.to : edge.from] != label) continue;
            step.player = player_;
            step.role = graph_.roles[std::max(edge.from, edge.to)];
            step.slides = edge.length;
            return {index, edge.from == at_, std::move(step)};
        }
        throw std::logic_error("the intended play follows an edge that is not there");
    }

    Move slide(const Leg& leg, std::uint64_t done) const {
        const Edge& edge = graph_.edges[leg.edge];
        const auto place = [&](std::uint64_t walked) {
            const std::uint64_t offset = leg.forward ? walked : edge.length - walked;
            return offset == 0             ? graph_.labels[edge.from]
                   : offset == edge.length ? graph_.labels[edge.to]
                                           : inner_stem(leg.edge) + std::to_string(offset);
        };
        return place(done) + "-" + place(done + 1);
    }

    const Graph& graph_;
    Player player_;
    Vertex at_;
    std::vector<std::vector<std::size_t>> edges_at_;
    std::vector<Leg> legs_;
};

void play_edge_variable(const EdgeNames& names, IntendedPlay& intended, Trail (&trails)[2], int i) {
    const int owner = names.owner(i);
    const auto onwards = [&](int player) {
        const char* judge = player == blue ? "B1" : "R1";
        trails[player].go(i < names.n ? names.entry(player, i + 1) : judge,
                          names.of("leaves x", i));
    };
    trails[1 - owner].go(names.exit(1 - owner, i), names.of("bypasses x", i));
    onwards(1 - owner);
    const std::vector<Step> bypass = trails[1 - owner].take_steps(true);

    if (owner == red) intended.move(bypass.front());
    const bool value = intended.set_variable(trails[owner].slide_to(names.branch(-i) + "1"),
                                             trails[owner].slide_to(names.branch(i) + "1"));
    intended.give_role(names.variable_role(i));
    const std::string walks = names.of("uses up the branch of the false literal of x", i);
    for (int k = 1; k <= 2 * names.m; ++k) {
        trails[owner].go(names.branch(value ? -i : i) + std::to_string(k), walks);
    }
    trails[owner].go(names.exit(owner, i), walks);
    onwards(owner);
    const std::vector<Step> branch = trails[owner].take_steps(true);

    if (owner == blue) intended.move(bypass.front());
    for (std::size_t k = 1; k < branch.size(); ++k) {
        intended.move(owner == blue ? branch[k] : bypass[k]);
        intended.move(owner == blue ? bypass[k] : branch[k]);
    }
}

/// From a(j) to b(j): by both arms if the clause is true, and straight on if it is false.
void cross_clause(const Input& input, const EdgeNames& names, const IntendedPlay& intended,
                  Trail& trail, int j) {
    Step step{.clause = j};
    if (intended.clause_holds(j)) {
        const int slot = static_cast<int>(intended.strongest_slot(j));
        const int literal = names.literals(j)[slot];
        step.meaning =
            fmt::format("walks both arms of {} by its true literal {}",
                        clause_text(input.formula, j), literal_text(input.formula, literal));
        for (int k = 1; k <= slot + 1; ++k) trail.go(fmt::format("a{}.{}", j, k), step);
        trail.go(names.branch(literal) + std::to_string(2 * j), step);
        trail.go(names.branch(literal) + std::to_string(2 * j - 1), step);
        for (int k = slot + 1; k >= 1; --k) trail.go(fmt::format("b{}.{}", j, k), step);
    } else {
        step.meaning = fmt::format("must skip {}, which is false", clause_text(input.formula, j));
    }
    trail.go(fmt::format("b{}", j), step);
}

/// The two players' steps in the order in which they begin, up to where one is out of moves.
std::vector<Step> in_order_of_time(const std::vector<Step> (&steps)[2]) {
    std::vector<Step> merged;
    std::size_t next[2] = {};
    std::uint64_t clock[2] = {};
    while (true) {
        const int player = clock[blue] <= clock[red] ? blue : red;
        if (next[player] == steps[player].size()) return merged;
        merged.push_back(steps[player][next[player]++]);
        clock[player] += merged.back().slides;
    }
}

void play_edge_geography(const Input& input, IntendedPlay& intended) {
    const EdgeNames names(input);
    const EdgeBuilder builder(names);
    Trail trails[2] = {{builder.graph(), Player::first, builder.tokens[blue]},
                       {builder.graph(), Player::second, builder.tokens[red]}};
    for (int i = 1; i <= names.n; ++i) play_edge_variable(names, intended, trails, i);
    if (intended.over()) return;

    for (const char* label : {"B2", "d1"}) trails[blue].go(label, "crosses the judge");
    for (int j = 1; j <= names.m; ++j) {
        trails[blue].go(fmt::format("a{}", j), fmt::format("heads for clause {}", j));
        cross_clause(input, names, intended, trails[blue], j);
    }
    for (const char* label : {"d2", "B3", "B4"}) trails[blue].go(label, "runs down the blue tail");
    for (const char* label : {"R2", "R3", "R4"}) trails[red].go(label, "runs down the red tail");

    const bool listed = trails[blue].slides() + trails[red].slides() <= most_listed_slides;
    std::vector<Step> race =
        in_order_of_time({trails[blue].take_steps(listed), trails[red].take_steps(listed)});
    if (!listed) return intended.abridge(std::move(race));
    for (Step& step : race) intended.move(std::move(step));
}

}  // namespace

Reduction qbf_to_edge_geography() {
    return {.info = {.name = "qbf-to-edge-geography",
                     .from = {"qbf"},
                     .to = {"partizan-edge-geography"},
                     .status = "reconstructed",
                     .source = "Okada, The Complexity of Undirected Partizan Edge Geography; the "
                               "insides of the gadgets are inferred from the proof",
                     .promises = "exact counts of vertices and edges; simple, connected and "
                                 "bipartite; degree up to 3",
                     .off_script = "search"},
            .checked = {4, 4},
            .shape =
                [](Shaper& shaper) {
                    shaper.split_long_clauses();
                    shaper.ensure_a_variable();
                    shaper.ensure_a_clause();
                },
            .promise = edge_promise,
            .build = build_edge_geography,
            .play = play_edge_geography};
}

}  // namespace lastmove::reducing

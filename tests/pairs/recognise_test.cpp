// Written games of forbidden pairs, and games just outside that kind, against their plain rules.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "core/random.hpp"
#include "solvers/written/forbidden_pairs.hpp"

namespace lastmove::written {
namespace {

const std::string snort_lines =
    "left v in V - S - N[T] do S += v\nright v in V - T - N[S] do T += v\n";
const std::string col_lines =
    "left v in V - N[S] - T do S += v\nright v in V - N[T] - S do T += v\n";
const std::string domineering_lines =
    "left e in vertical - at(S) do S += ends(e)\nright e in horizontal - at(S) do S += ends(e)\n";

struct Layout {
    Graph graph;
    Vertex columns = 0;
    bool misere = false;
    Side first = Side::left;
};

/// The lines may use the vertex sets S, T and A, and the edge set F.
WrittenState start_of(const std::string& lines, const Layout& layout,
                      const std::vector<GivenStart>& starts = {}) {
    const auto rules = std::make_shared<const Rules>(read_rules(fmt::format(
        "game test{}\nset S, T, A\nedges F\n{}", layout.graph.directed ? " directed" : "", lines)));
    return {std::make_shared<const Instance>(
                Instance{rules, GraphBoard(layout.graph, layout.columns, rules->uses_edges),
                         layout.misere, layout.first}),
            starts};
}

Layout grid(Vertex rows, Vertex columns) {
    Layout layout{{.vertices = rows * columns}, columns};
    for (Vertex cell = 0; cell < rows * columns; ++cell) {
        if (cell % columns > 0) layout.graph.edges.push_back({cell - 1, cell});
        if (cell >= columns) layout.graph.edges.push_back({cell - columns, cell});
    }
    return layout;
}

bool is_recognised(const std::string& lines, const Layout& layout = grid(2, 3)) {
    Context context({.threads = 1});
    return make_pair_solver(start_of(lines, layout), context) != nullptr;
}

/// Compares the solvers along a random line of play. False if the game is not recognised.
bool compare_in_play(WrittenState state, Random& random) {
    Context context({.threads = 1});
    const auto solver = make_pair_solver(state, context);
    if (!solver) return false;
    const auto plain = default_solver(context);
    const Question question{.nimber = state.rules().is_impartial(), .move = true};
    while (true) {
        const Answer expected = plain->solve(state, question);
        const Answer found = solver->solve(state, question);
        EXPECT_EQ(found.winner, expected.winner);
        if (question.nimber) {
            EXPECT_EQ(found.nimber, expected.nimber);
        }
        const std::vector<Move> moves = state.moves();
        if (moves.empty()) return true;
        EXPECT_EQ(found.move.has_value(), expected.winner == win_for(state.to_move()));
        if (found.move) {
            WrittenState next = state;
            next.play(*found.move);
            EXPECT_EQ(plain->solve(next, {}).winner, expected.winner);
        }
        state.play(moves[random.below(moves.size())]);
    }
}

/// With loops and parallel edges, and now and then directed, in misère play or with starts.
WrittenState random_start(const std::string& lines, Random& random) {
    const auto size = static_cast<Vertex>(random.between(3, 7));
    const auto vertex = [&] { return static_cast<Vertex>(random.below(size)); };
    Layout layout{{.vertices = size, .directed = random.chance(0.15)},
                  2,
                  random.chance(0.15),
                  random.chance(0.5) ? Side::left : Side::right};
    for (int left = random.between(2, 8); left > 0; --left)
        layout.graph.edges.push_back({vertex(), vertex()});
    std::vector<GivenStart> starts(4);
    for (int set = 0; set < 3; ++set) {
        if (random.chance(0.25)) starts[set] = {{vertex()}};
    }
    return start_of(lines, layout, starts);
}

std::string one_of(Random& random, const std::vector<std::string>& choices) {
    return choices[random.below(choices.size())];
}

/// A function of a vertex set. Most distribute over unions, and the rest nearly do.
std::string random_function(Random& random) {
    if (random.chance(0.25)) {
        return one_of(random,
                      {"I(@)", "(N(@) & N(S))", "(N(@) - S)", "reach(@, N(T))", "ball(@, |S|)",
                       "{x in V: |N(x) & @| > 1}", "(if |@| > 1 then N(@) else {})", "N(@, at(S))",
                       "{x in N(@): x in N(S - @)}", "N(V - N[@])"});
    }
    return one_of(
        random, {"@", "N(@)", "N[@]", "ball(@, 2)", "N(N(@))", "ends(at(@))", "(N(@) + before(@))",
                 "(N(@) - A)", "(A & N(@))", "N(@, vertical)", "reach(@, horizontal)",
                 "(union x in @: N(x))", "{x in N(@): |N(x)| > 1}"});
}

/// Each line adds its pick to a set that it excludes, so that play ends.
std::string random_lines(Random& random) {
    const auto of = [](std::string function, const std::string& set) {
        for (std::size_t at = 0; (at = function.find('@')) != std::string::npos;)
            function.replace(at, 1, set);
        return function;
    };
    const std::string across = random_function(random);
    const auto line = [&](const std::string& head, const std::string& own,
                          const std::string& other) {
        const std::string form =
            one_of(random,
                   {"V - {0} - {1} - {2}", "V - ({0} + {1}) if v not in {2}",
                    "(V - {0} - {1}) & (V - {2})", "V - {0} if v & {1} == {{}} and v in V - {2}",
                    "V - {0} - {1} if N[v] not in {2}", "V - {0} if v not in {1} or v not in {2}"});
        const std::string extra =
            random.chance(0.7)
                ? ""
                : one_of(random, {"; @ += N(v)", "; @ += N(@)", "; A = v", "; A += v"});
        return fmt::format("{} v in {} do {} += v{}\n", head,
                           fmt::format(fmt::runtime(form), own, of(random_function(random), own),
                                       of(across, other)),
                           own, of(extra, own));
    };
    switch (random.below(4)) {
        case 0: return line("move", "S", "T");
        case 1:
            return line("move a", "S", "T") + line(one_of(random, {"move b", "left b"}), "T", "S");
        default: return line("left", "S", "T") + line("right", "T", "S");
    }
}

TEST(ForbiddenPairs, KnownGamesMatchTheirPlainRules) {
    Random random(1);
    for (const std::string& lines : std::vector<std::string>{
             snort_lines, col_lines, domineering_lines, "move v in V - N[S] do S += v\n",
             "move v in V - S do S += N[v]\n", "move v in V - ball(S, 2) do S += v\n",
             "move e in E - at(ends(F)) do F += e\n",
             "left v in V - S do S += v\nright e in E - at(S) do S += ends(e)\n"}) {
        SCOPED_TRACE(lines);
        EXPECT_TRUE(compare_in_play(start_of(lines, grid(3, 3)), random));
        for (int round = 0; round < 20; ++round)
            compare_in_play(random_start(lines, random), random);
    }
}

TEST(ForbiddenPairs, RandomRulesAreDeclinedOrSolvedRight) {
    Random random(2);
    std::map<bool, int> recognised;
    for (int round = 0; round < 1500; ++round) {
        const std::string lines = random_lines(random);
        SCOPED_TRACE(lines);
        ++recognised[compare_in_play(random_start(lines, random), random)];
    }
    EXPECT_GT(recognised[true], 100);
    EXPECT_GT(recognised[false], 100);
}

TEST(ForbiddenPairs, DeclinesOtherGames) {
    EXPECT_FALSE(is_recognised("move v in V - I(S) do S += v\n"));
    EXPECT_FALSE(is_recognised("move v in V - N(S) do S += v\n"));
    EXPECT_FALSE(is_recognised("move v in V - S do S = v\n"));
    EXPECT_FALSE(is_recognised("move v in V - S if 1 % |A| == 0 do S += v\n"));
    EXPECT_FALSE(is_recognised(snort_lines + "left wins if |S| > 1\n"));
    EXPECT_FALSE(is_recognised(snort_lines, {.graph = grid(2, 3).graph, .misere = true}));
    Layout arcs = grid(2, 3);
    arcs.graph.directed = true;
    EXPECT_FALSE(is_recognised("move v in V - N[S] do S += v\n", arcs));
    EXPECT_TRUE(is_recognised("move v in V - N[S] - before(S) do S += v\n", arcs));
}

/// The outcomes are those of Breuker, Uiterwijk and van den Herik (2000).
TEST(ForbiddenPairs, SolvesDomineeringBoards) {
    for (const auto& [rows, columns, vertical_wins_first, horizontal_wins_first] :
         {std::tuple{5U, 5U, false, false},
          {6U, 6U, true, true},
          {2U, 13U, false, false},
          {3U, 7U, false, true}}) {
        for (const Side first : {Side::left, Side::right}) {
            Layout layout = grid(rows, columns);
            layout.first = first;
            const WrittenState root = start_of(domineering_lines, layout);
            Context context({.threads = 1});
            const bool wins =
                make_pair_solver(root, context)->solve(root, {}).winner == Winner::first;
            EXPECT_EQ(wins, first == Side::left ? vertical_wins_first : horizontal_wins_first)
                << rows << "x" << columns;
        }
    }
}

}  // namespace
}  // namespace lastmove::written

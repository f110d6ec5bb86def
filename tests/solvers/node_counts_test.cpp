// A position for every game and kind of search, with its answer and its node count on one thread.
// The counts are the same on every machine, so they tell a refactoring from a change of search.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "lastmove/io.hpp"
#include "lastmove/value.hpp"
#include "solvers/registry.hpp"
#include "solvers/session.hpp"
#include "support/data.hpp"

namespace lastmove::test {
namespace {

struct Case {
    std::string search;
    Position position;
    std::string question;
    std::string answer;
    std::string nodes;
};

std::vector<Case> cases() {
    std::vector<Case> found;
    for (const auto& row : data_rows("node-counts/counts.tsv")) {
        const std::string file = data_path("node-counts/" + row[2]);
        std::string json = write(read(std::filesystem::exists(file) ? file : row[2], {row[1]}));
        if (row[3] != "-") json.insert(json.rfind('}'), "," + row[3]);
        found.push_back({row[0], Reader::from_text(json).next().value(), row[4], row[5], row[6]});
    }
    return found;
}

Result solve_as_in_a_census(const Position& position, const Tuning& tuning) {
    TinyGraph graph{.vertices = static_cast<int>(position.graph.vertices)};
    for (const Edge& edge : position.graph.edges) {
        graph.neighbours[edge.from] |= 1U << edge.to;
        graph.neighbours[edge.to] |= 1U << edge.from;
    }
    Position rules = position;
    rules.graph = {};
    const TinyAnswer answer =
        tuned_solver_of(game_named(rules.game)).tiny(rules, {}, tuning)->solve(graph).value();
    return {.winner = answer.first_wins ? Winner::first : Winner::second, .nodes = answer.nodes};
}

Result solve_case(const Case& given, unsigned threads, const Tuning& tuning) {
    if (given.question == "census") return solve_as_in_a_census(given.position, tuning);
    return solve(given.position,
                 {.nimber = given.question == "nimber",
                  .line = given.question == "line",
                  .largest = given.question == "largest",
                  .theory = false,
                  .threads = threads,
                  .memory = std::size_t{1} << 30,
                  .value = given.question == "value",
                  .length = given.question == "length"},
                 tuning);
}

std::string answer_in(const Result& result) {
    if (result.value) return result.value->temperature().text();
    if (result.length) return std::to_string(*result.length);
    if (result.nimber) return std::to_string(*result.nimber);
    if (result.score) return std::to_string(*result.score);
    if (result.largest) return std::to_string(*result.largest);
    return std::string(to_string(result.winner));
}

TEST(NodeCounts, AreAsRecordedWithEveryKernel) {
    for (const Case& given : cases()) {
        for (const Kernels level : {Kernels::portable, Kernels::avx2, Kernels::avx512}) {
            if (level > best_kernels()) continue;
            const Result result = solve_case(given, 1, {.most_kernels = level});
            EXPECT_EQ(fmt::format("{}: {} {}", given.search, answer_in(result), result.nodes),
                      fmt::format("{}: {} {}", given.search, given.answer, given.nodes))
                << "level " << static_cast<int>(level);
        }
    }
}

TEST(NodeCounts, CoverEveryGame) {
    std::set<std::string> covered;
    for (const Case& given : cases()) covered.insert(given.position.game);
    for (const Game& game : games()) EXPECT_TRUE(covered.contains(std::string(game.name)));
}

TEST(NodeCounts, HaveTheSameAnswersOnThreads) {
    for (const Case& given : cases()) {
        const Result result = solve_case(given, 3, {.eager_threads = true});
        EXPECT_EQ(answer_in(result), given.answer) << given.search;
    }
}

}  // namespace
}  // namespace lastmove::test

// The strategy of docs/reductions/upf.md, against every reply.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <unordered_set>

#include "games/geography/geography.hpp"
#include "games/prepare.hpp"
#include "lastmove/io.hpp"
#include "lastmove/reduce.hpp"
#include "reductions/formulas.hpp"
#include "solvers/session.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

using geography::GeographyState;

class UpfProof {
public:
    UpfProof(const Position& source, bool as_printed)
        : formula_(source.formula),
          result_(prepared(reduce("qbf-to-upf", source, {.as_printed = as_printed}).position)),
          names_(result_.graph),
          session_(result_, {.theory = false, .threads = 1}),
          prize_(names_.find("w1")),
          n_(static_cast<int>(formula_.prefix.size())),
          m_(static_cast<int>(formula_.clauses.size())),
          winner_(plain_winner(source) == Winner::first ? Player::first : Player::second) {}

    bool holds() {
        const auto on_path = std::ranges::count(result_.graph.roles, "win path");
        return 2 * on_path > result_.graph.vertices && wins(GeographyState(result_), {});
    }

private:
    /// The winner's next moves, the last first: the vertex to enter, and the one to delete or "".
    using Plan = std::vector<std::pair<std::string, std::string>>;

    bool is_live(const GeographyState& state, const std::string& label) const {
        return state.heights()[names_.find(label)] > 0;
    }

    bool is_true(const GeographyState& state, int literal) const {
        return is_live(state, fmt::format("{}{}", literal > 0 ? 'F' : 'T', std::abs(literal)));
    }

    Plan side_of(const GeographyState& state, int i) const {
        Position rest{.game = "qbf", .formula = formula_};
        for (int set = 1; set < i; ++set)
            rest.after.push_back(std::to_string(is_true(state, set) ? set : -set));
        rest.after.push_back(std::to_string(i));
        const bool value = plain_winner(rest) == win_for(winner_);
        const char end = value ? 't' : 'f';
        return {{fmt::format("{}{}.1", end, i), ""},
                {fmt::format("{}{}", value ? 'T' : 'F', i), ""},
                {fmt::format("{}{}.2", end, i), ""},
                {fmt::format("b{}", i), fmt::format("p{}.5", i)}};
    }

    static void walk(Plan& plan, const std::string& stem, int from, int to) {
        for (int at = from; at <= to; ++at) plan.emplace_back(stem + std::to_string(at), "");
    }

    Plan selection(const GeographyState& state) const {
        int j = 1;
        const auto holds = [&](int literal) { return is_true(state, literal); };
        while (j < m_ && std::ranges::any_of(formula_.clauses[j - 1], holds)) ++j;
        Plan plan;
        walk(plan, fmt::format("q{}.", j), 1, m_ + 3);
        for (int other = 1, at = 2; other <= m_; ++other) {
            if (other != j) plan[at++].second = fmt::format("c{}", other);
        }
        plan.insert(plan.end(), {{"Z", ""}, {"e1", ""}, {"e2", ""}, {"e3", "P"}});
        walk(plan, "e", 4, 8 * m_ + 8);
        return plan;
    }

    Plan endgame(const GeographyState& state) const {
        int j = 1;
        while (j < m_ && is_live(state, fmt::format("q{}.1", j))) ++j;
        const std::string clause = fmt::format("c{}", j);
        Plan plan;
        const auto stall = [&](const std::string& stem, const std::string& hub) {
            plan.insert(plan.end(), {{stem + "1", stem + "2"}, {hub, ""}});
        };
        walk(plan, "d", m_ + 8, m_ + 9);
        for (int k = 1; k <= m_; ++k) {
            if (k != j) stall(fmt::format("k{}.", k), fmt::format("d{}", m_ + 9));
        }
        walk(plan, fmt::format("k{}.", j), 1, m_ + 1);
        plan.emplace_back(clause, "");
        for (int k = 1; k <= m_; ++k) {
            const auto at = [&](int offset) {
                return fmt::format("q{}.{}", k, j + (j < k ? 2 : 1) + offset);
            };
            if (k != j)
                plan.insert(plan.end(),
                            {{at(0), at(1)}, {at(-1), at(-2)}, {at(0), ""}, {clause, ""}});
        }
        const std::vector<int>& literals = formula_.clauses[j - 1];
        int slot = 0;
        while (slot < 2 && !is_true(state, literals[slot])) ++slot;
        for (int other = 0; other < 3; ++other) {
            if (other != slot) stall(fmt::format("l{}.{}.", j, other + 1), clause);
        }
        walk(plan, fmt::format("l{}.{}.", j, slot + 1), 1, m_ + 3);
        plan.emplace_back(
            fmt::format("{}{}", literals[slot] > 0 ? 'F' : 'T', std::abs(literals[slot])), "");
        return plan;
    }

    /// In the order of play, from a vertex at which the last plan has ended.
    Plan plan_from(const GeographyState& state) const {
        const std::string at = names_.spell(state.mine());
        if (at.front() == 'd') return endgame(state);
        if (std::string("abp").find(at.front()) == std::string::npos) return {};
        const int i = std::stoi(at.substr(1));
        if (at.front() == 'a') return side_of(state, i);
        if (at.front() == 'b' && i == n_) return selection(state);
        const int next = at.front() == 'b' ? i + 1 : i;
        Plan plan;
        walk(plan, fmt::format("p{}.", next), at.front() == 'b' ? 1 : 2, 4);
        if (next < n_) plan.emplace_back(fmt::format("a{}", next + 1), "");
        if (next == n_) walk(plan, "d", 1, m_ + 7);
        return plan;
    }

    /// None if the strategy has no legal move.
    std::optional<geography::Step> next_step(const GeographyState& state, Plan& plan) const {
        const auto doors = state.board().out()[prize_];
        if (state.can_enter(prize_)) return geography::Step{prize_, state.mine()};
        for (const Vertex door : doors) {
            if (state.can_enter(door)) return geography::Step{door, state.mine()};
        }
        if (plan.empty()) {
            plan = plan_from(state);
            std::ranges::reverse(plan);
        }
        if (plan.empty()) return std::nullopt;
        geography::Step step{names_.find(plan.back().first), state.mine()};
        if (const std::string& extra = plan.back().second;
            !extra.empty() && is_live(state, extra)) {
            // A door is closed only in the face of a player who stands next to it.
            const Vertex vertex = names_.find(extra);
            const bool is_door = std::ranges::count(doors, vertex) > 0;
            if (!is_door || state.board().out().adjacent(state.theirs(), vertex))
                step.lowered = vertex;
        }
        plan.pop_back();
        return state.can_enter(step.to) ? std::optional(step) : std::nullopt;
    }

    /// Whether the plan leads to a door and on into the win path, and the loser, who is to move, is
    /// too far away to delete or block any vertex on the way before the winner is on it.
    bool is_too_late(const GeographyState& state, const Plan& plan) const {
        const Adjacency& graph = state.board().out();
        std::vector<int> distances(graph.size(), INT32_MAX);
        distances[state.mine()] = 0;
        std::vector<Vertex> found{state.mine()};
        for (std::size_t at = 0; at < found.size() && distances[found[at]] < m_ + 12; ++at) {
            for (const Vertex next : graph[found[at]]) {
                if (state.heights()[next] == 0 || distances[next] != INT32_MAX) continue;
                distances[next] = distances[found[at]] + 1;
                found.push_back(next);
            }
        }
        int moves = 0;
        const auto is_safe = [&](Vertex vertex) {
            return ++moves < m_ + 12 && state.heights()[vertex] > 0 &&
                   distances[vertex] > moves + 1;
        };
        for (auto step = plan.rbegin(); step != plan.rend(); ++step) {
            const Vertex vertex = names_.find(step->first);
            if (!is_safe(vertex)) return false;
            for (const Vertex door : graph[vertex]) {
                if (graph.adjacent(door, prize_)) return is_safe(door) && is_safe(prize_);
            }
        }
        return false;
    }

    bool wins(GeographyState state, Plan plan) {
        if (state.to_move() == winner_) {
            const auto step = next_step(state, plan);
            if (!step) return false;
            if (step->to == prize_) return true;
            state.take(*step);
        }
        if (!seen_.insert(state.proof_key()).second || is_too_late(state, plan)) return true;
        // Right now has only his path to run down, and the solver tries all of Left's walks.
        if (names_.spell(state.theirs()) == "e4") {
            return session_.solve(state, {}).winner == win_for(winner_);
        }
        return std::ranges::all_of(state.steps(), [&](geography::Step step) {
            GeographyState next = state;
            next.take(step);
            return wins(next, plan);
        });
    }

    Formula formula_;
    Position result_;
    VertexNames names_;
    Session session_;
    /// The first vertex of the win path.
    Vertex prize_;
    int n_;
    int m_;
    Player winner_;
    std::unordered_set<std::string> seen_;
};

TEST(UpfProof, ItsStrategyAnswersEveryReply) {
    for (const Position& source : {formula("ea", {{1, 2, 2}, {1, -2, -2}, {-1, 2, -2}}),
                                   formula("ea", {{1, 2, 2}, {-1, -2, -2}, {1, -1, 2}}),
                                   formula("eaea", {{2, 3, 3}, {-2, -3, -3}, {1, 4, 4}})}) {
        EXPECT_TRUE(UpfProof(source, false).holds()) << write(source);
    }
}

TEST(UpfProof, ItFailsWithoutTheRepair) {
    EXPECT_FALSE(UpfProof(formula("ea", Clauses(3, {1, 1, 1})), true).holds());
}

}  // namespace
}  // namespace lastmove::test

// The compiled search against the plain interpreter, on random rule files and boards.
#include <gtest/gtest.h>

#include <map>
#include <set>

#include "solvers/written/compiled_search.hpp"
#include "solvers/written/compiled_solver.hpp"
#include "written/random_rules.hpp"

namespace lastmove::test {
namespace {

using written::WrittenState;

/// For the player to move: 1, 0 or -1, or the points that are still to come.
struct PlainValue {
    std::int64_t value;
    Nimber nimber;
};

std::int64_t sign_of(const WrittenState& state) {
    return (state.side() == written::Side::left) ==
                   (state.rules().finish == written::Finish::left_maximises)
               ? 1
               : -1;
}

std::int64_t value_of(Winner winner, const WrittenState& state) {
    return winner == Winner::draw ? 0 : winner == win_for(state.to_move()) ? 1 : -1;
}

class BruteForce {
public:
    std::int64_t after(const WrittenState& state, const Move& move,
                       std::set<Nimber>* nimbers = nullptr) {
        WrittenState next = state;
        EXPECT_EQ(next.play(move), move);
        const PlainValue theirs = of(next);
        if (nimbers != nullptr) nimbers->insert(theirs.nimber);
        return sign_of(state) * (next.points() - state.points()) - theirs.value;
    }

    PlainValue of(const WrittenState& state) {
        if (const auto known = known_.find(state.key()); known != known_.end())
            return known->second;
        const std::vector<Move> moves = state.moves();
        PlainValue found{INT64_MIN, 0};
        if (moves.empty())
            found.value = state.rules().is_for_score() ? 0 : value_of(state.result(), state);
        std::set<Nimber> nimbers;
        for (const Move& move : moves)
            found.value = std::max(found.value, after(state, move, &nimbers));
        if (moves.empty() && found.value > 0) found.nimber = 1;
        while (nimbers.contains(found.nimber)) ++found.nimber;
        return known_[state.key()] = found;
    }

    std::size_t states() const { return known_.size(); }

private:
    std::map<std::string, PlainValue> known_;
};

WrittenState random_start(const std::shared_ptr<const written::Rules>& rules, Random& random,
                          bool simple) {
    const bool misere = rules->finish == written::Finish::last_move && random.below(4) == 0;
    const written::GraphBoard board(random_board(random, rules->directed && !simple, simple), 0,
                                    rules->uses_edges);
    return {std::make_shared<written::Instance>(written::Instance{
                rules, board, misere, static_cast<written::Side>(random.below(2))}),
            {}};
}

bool has_nimber(const WrittenState& state) { return state.rules().is_impartial(); }

/// Along a random line of play.
void compare(WrittenState state, Context& context, BruteForce& plain, Random& random) {
    const WrittenState root = state;
    const std::unique_ptr<Solver> solver = written::make_compiled_solver(root, context);
    ASSERT_NE(solver, nullptr);
    for (;;) {
        const PlainValue wanted = plain.of(state);
        const Answer answer = solver->solve(state, {has_nimber(state), true});
        const bool scores = state.rules().is_for_score();
        ASSERT_EQ(scores ? sign_of(state) * (answer.score.value() - state.points())
                         : value_of(answer.winner, state),
                  wanted.value);
        ASSERT_EQ(answer.nimber, has_nimber(state) ? std::optional(wanted.nimber) : std::nullopt);
        const std::vector<Move> moves = state.moves();
        if (moves.empty()) return;
        if (scores || wanted.value >= 0) {
            ASSERT_EQ(plain.after(state, answer.move.value()), wanted.value);
        }
        state.play(moves[random.below(moves.size())]);
    }
}

void compare_on_random_rules(std::uint64_t seed, int files, unsigned threads) {
    const Tuning tunings[] = {{},
                              {.least_words = 2},
                              {.least_words = 4},
                              {.most_kernels = Kernels::portable},
                              {.table_bytes = 256},
                              {.disabled_rules = written::rule::symmetry},
                              {.disabled_rules = written::rule::narrowing},
                              {.disabled_rules = written::rule::reach}};
    Random random(seed);
    std::size_t states = 0;
    for (int file = 0; file < files && !testing::Test::HasFailure(); ++file) {
        const auto rules =
            std::make_shared<const written::Rules>(written::read_rules(random_rules(random)));
        SCOPED_TRACE(rules->text);
        for (int board = 0; board < 3; ++board) {
            const WrittenState root = random_start(rules, random, false);
            Tuning tuning = tunings[random.below(std::size(tunings))];
            tuning.eager_threads = true;
            Context context({.threads = threads}, tuning);
            BruteForce plain;
            compare(root, context, plain, random);
            states += plain.states();
        }
    }
    EXPECT_GT(states, 30U * files);
}

TEST(CompiledRules, AgreeWithThePlainOnes) { compare_on_random_rules(1, 400, 1); }

TEST(CompiledRules, AgreeWithThePlainOnesOnThreads) { compare_on_random_rules(2, 60, 3); }

TEST(CompiledRules, AgreeWithThePlainOnesInMakerBreakerGames) {
    Random random(4);
    int recognised = 0;
    for (int round = 0; round < 250 && !HasFailure(); ++round) {
        const auto rules = std::make_shared<const written::Rules>(
            written::read_rules(random_claiming_rules(random)));
        SCOPED_TRACE(rules->text);
        recognised += written::compile(*rules, {}).maker_breaker ? 1 : 0;
        const Graph graph =
            random_board(random, rules->directed, false,
                         rules->variables[0].type() == written::Type::edges ? 4 : 8);
        const WrittenState root(std::make_shared<written::Instance>(
                                    written::Instance{rules,
                                                      {graph, 0, rules->uses_edges},
                                                      false,
                                                      static_cast<written::Side>(round % 2)}),
                                {});
        Context context({.threads = round % 3 + 1U},
                        {.eager_threads = true,
                         .disabled_rules = round % 8 == 0 ? written::rule::maker_breaker : 0});
        BruteForce plain;
        compare(root, context, plain, random);
    }
    EXPECT_GT(recognised, 150);
    EXPECT_LT(recognised, 245);
}

TEST(CompiledRules, AgreeWithThePlainOnesInAStream) {
    Random random(3);
    int answered = 0;
    for (int file = 0; file < 150; ++file) {
        const auto rules = std::make_shared<const written::Rules>(written::read_rules(
            file % 3 == 0 ? random_claiming_rules(random) : random_rules(random)));
        const WrittenState first = random_start(rules, random, true);
        const bool misere = first.instance().misere;
        const auto tiny =
            written::make_tiny_solver(rules, {}, misere, first.side(), {has_nimber(first)}, {});
        for (int board = 0; board < 4; ++board) {
            const Graph graph = random_board(random, false, true);
            const WrittenState root(std::make_shared<written::Instance>(written::Instance{
                                        rules, {graph, 0, true}, misere, first.side()}),
                                    {});
            TinyGraph small{.vertices = static_cast<int>(graph.vertices)};
            for (const Edge& edge : graph.edges) {
                small.neighbours[edge.from] |= 1U << edge.to;
                small.neighbours[edge.to] |= 1U << edge.from;
            }
            const std::optional<TinyAnswer> answer = tiny->solve(small);
            if (!answer) continue;
            ++answered;
            const PlainValue wanted = BruteForce().of(root);
            const std::int64_t outcome = answer->first_wins ? 1 : answer->is_draw ? 0 : -1;
            ASSERT_EQ(answer->has_score ? sign_of(root) * answer->score : outcome, wanted.value)
                << rules->text;
            ASSERT_EQ(answer->nimber, has_nimber(root) ? wanted.nimber : 0) << rules->text;
        }
    }
    EXPECT_GT(answered, 300);
}

}  // namespace
}  // namespace lastmove::test

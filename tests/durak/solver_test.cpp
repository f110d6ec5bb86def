// The tuned solvers against the plain rules.
#include <set>

#include "durak/deals.hpp"
#include "solvers/durak/engine.hpp"
#include "support/resume.hpp"

namespace lastmove::test {
namespace {

std::vector<Variant> one_thread_variants() {
    std::vector<Variant> variants = engine_variants();
    variants.pop_back();
    for (const Variant& variant : rule_variants(durak::rule::all)) variants.push_back(variant);
    // Best first throughout: with room for the tree, and with too little.
    for (const std::size_t bytes : {0, 0, 1 << 12}) {
        variants.push_back(
            {.tuning = {.table_bytes = bytes, .disabled_rules = durak::rule::cheap_leaves}});
    }
    return variants;
}

Position small_deal(Random& random, int round, int cards) {
    const int suits = 1 + round % 5;
    return random_hands(random, cards, suits, (cards + suits - 1) / suits + round % 3);
}

TEST(DurakSolver, MatchesTheRulesUnderEveryOptionButTransfer) {
    Random random(1);
    const std::vector<Variant> variants = one_thread_variants();
    for (int round = 0; round < 480; ++round) {
        Position position = with_rules(small_deal(random, round, 4 + round % 7 % 4), round % 16);
        position = with_random_moves(position, random, random.between(0, 3));
        ASSERT_TRUE(
            matches_rules(position, {variants[1], variants[random.below(variants.size())]}));
    }
}

TEST(DurakSolver, PruningAndLayoutChangeNoValueOfLargerDeals) {
    Random random(2);
    const Tuning plainest{.disabled_rules = durak::rule::all};
    for (int round = 0; round < 320; ++round) {
        const Position position =
            with_rules(random_hands(random, round % rule_sets < 16 ? 11 : 8, 4, 4 + round % 5),
                       round % rule_sets);
        ASSERT_EQ(solved(position),
                  solve(position, {.theory = false, .threads = 1}, plainest).winner)
            << write_hands(position);
    }
}

TEST(DurakSolver, TheBestFirstSearchChangesNoValueOnAnyThreads) {
    Random random(9);
    for (int round = 0; round < 96; ++round) {
        const Position position = with_rules(
            random_hands(random, round % rule_sets < 16 ? 10 : 7, 4, 5), round % rule_sets);
        const Tuning hasty{.table_bytes = 1 << 16,
                           .eager_threads = round % 3 == 0,
                           .disabled_rules = durak::rule::cheap_leaves};
        ASSERT_EQ(solve(position, {.threads = hasty.eager_threads ? 3U : 1U}, hasty).winner,
                  solved(position))
            << write_hands(position);
    }
}

TEST(DurakSolver, OneRoundAndAttackOnlyMatchTheRules) {
    Random random(3);
    const std::vector<Variant> variants = one_thread_variants();
    for (int round = 0; round < 640; ++round) {
        const bool one_round = round % 3 != 0;
        Position position =
            with_rules(small_deal(random, round, one_round ? 10 : 7), round % rule_sets);
        position.game = one_round ? "durak-defence" : "durak-attack-only";
        // A defence that lasts needs the larger hand.
        if (one_round && position.deal.attacker.size() > position.deal.defender.size()) {
            std::swap(position.deal.attacker, position.deal.defender);
        }
        position = with_random_moves(position, random, random.between(0, 2));
        ASSERT_TRUE(
            matches_rules(position, {variants[1], variants[random.below(variants.size())]}));
    }
}

/// Whether the solver's moves for the winner end the game whatever the loser does.
bool ends_the_game(Solver& solver, const GameGraph& graph, const GameGraph::Entry& entry,
                   std::map<const GameGraph::Entry*, bool>& finished) {
    if (entry.children.empty()) return true;
    if (const auto [place, is_new] = finished.emplace(&entry, false); !is_new) return place->second;
    if (entry.winner == win_for(entry.state->to_move())) {
        const auto next = entry.state->clone();
        next->play(*solver.answer(*entry.state, {.move = true}).move);
        return finished[&entry] = graph.at(*next).winner == entry.winner &&
                                  ends_the_game(solver, graph, graph.at(*next), finished);
    }
    for (const int child : entry.children) {
        if (!ends_the_game(solver, graph, graph.entries()[child], finished)) return false;
    }
    return finished[&entry] = true;
}

TEST(DurakSolver, TransferMatchesTheFixedPointInEveryState) {
    Random random(4);
    const std::vector<Variant> variants = one_thread_variants();
    int endless = 0;
    for (int round = 0; round < 96; ++round) {
        const Position position =
            with_rules(random_hands(random, 5 + round % 5 / 3, 3 + round % 3, 3), 16 + round % 16);
        const Variant& variant = variants[round % variants.size()];
        Session session(position, variant.options, variant.tuning);
        const GameGraph graph(session.root());
        std::map<const GameGraph::Entry*, bool> finished;
        for (const GameGraph::Entry& entry : graph.entries()) {
            // One table serves all the states, so a draw that was stored too soon would show.
            ASSERT_EQ(session.solver().solve(*entry.state, {}).winner, entry.winner)
                << write_hands(position) << " at " << entry.state->key();
            if (entry.winner == Winner::draw) {
                // An odd number of cards cannot run out together.
                endless += position.deal.attacker.size() % 2 != position.deal.defender.size() % 2;
            } else {
                ASSERT_TRUE(ends_the_game(session.solver(), graph, entry, finished))
                    << write_hands(position) << " at " << entry.state->key();
            }
        }
    }
    EXPECT_GT(endless, 0);
}

TEST(DurakSolver, TheWinnerHurriesAndTheLoserDelays) {
    Random random(5);
    for (int round = 0; round < 96; ++round) {
        const Position position = with_rules(small_deal(random, round, 6), round % rule_sets);
        const auto state = start(position);
        const GameGraph graph(*state);
        const Result result = solve(position, {.line = true, .threads = 1});
        const int fewest = graph.at(*state).rounds;
        int rounds = 0;
        for (const Move& move : *result.line) {
            rounds += state->play(move) == "done";
            ASSERT_EQ(graph.at(*state).winner, result.winner) << write_hands(position);
        }
        if (result.winner == Winner::draw) continue;
        EXPECT_TRUE(state->moves().empty());
        EXPECT_EQ(rounds, fewest) << write_hands(position);
    }
}

TEST(DurakSolver, ThreadsChangeNoValue) {
    Random random(6);
    const Variant threads = engine_variants().back();
    for (int round = 0; round < rule_sets; ++round) {
        Position position = with_rules(random_hands(random, 9, 4, 4), round);
        if (round % 5 == 0) position.game = "durak-defence";
        Options options = threads.options;
        options.line = true;
        EXPECT_EQ(solve(position, options, threads.tuning).winner, solved(position));
    }
}

TEST(DurakSolver, BothKernelsCountTheSameNodes) {
    const Position position = hands("7S 9S 8H QH 6D JC KC / 8S 6H KH 9D JD 7C AC trump=S");
    const Result result = solve(position, {.threads = 1});
    EXPECT_GT(result.nodes, 100);
    EXPECT_EQ(solve(position, {.threads = 1}, {.most_kernels = Kernels::portable}).nodes,
              result.nodes);
}

TEST(DurakSolver, ResumesFromKeptEntriesOnAnyThreads) {
    for (const char* rules : {"", " transfer=on"}) {
        const std::string deal = "7S 9S 8H 6D JC / 8S 6H 9D JD 7C trump=S";
        EXPECT_TRUE(resumes_soundly(hands(deal + rules))) << rules;
    }
    EXPECT_TRUE(resumes_soundly(hands("a1 b1 c2 d3 a3 / a2 a4 b2 b3 c3 c4 d4", "durak-defence")));
}

TEST(DurakSolver, TakesAnyNumberOfCards) {
    // Up to 27 cards keys are exact, up to 64 a set is a word, and past 1,024 it is on the heap.
    // Attacking only, a short hand keeps the game small enough for the plain rules.
    Random random(7);
    std::set<Winner> winners;
    for (const auto& [cards, ranks] :
         {std::pair(26, 13), {40, 13}, {60, 30}, {90, 30}, {1100, 400}}) {
        for (int round = 0; round < (cards < 100 ? 6 : 1); ++round) {
            Position position = with_rules(random_hands(random, cards, 4, ranks), round % 4);
            Deal& deal = position.deal;
            deal.defender.insert(deal.defender.end(), deal.attacker.begin(), deal.attacker.end());
            std::stable_sort(deal.defender.begin(), deal.defender.end(),
                             [](Card a, Card b) { return a.rank < b.rank; });
            deal.attacker = {deal.defender[cards - 1], deal.defender[cards - 2 - round]};
            std::erase(deal.defender, deal.attacker[0]);
            std::erase(deal.defender, deal.attacker[1]);
            deal.attacker.push_back(deal.defender[cards - 10]);
            std::erase(deal.defender, deal.attacker[2]);
            position.game = "durak-attack-only";
            EXPECT_EQ(solved(position), plain_winner(position)) << cards << " cards";
            winners.insert(solved(position));
        }
    }
    EXPECT_EQ(winners.size(), 2);
}

TEST(DurakSolver, ALimitGivesUnknown) {
    Random random(8);
    const std::atomic<bool> cancelled{true};
    for (const int cards : {30, 300}) {
        const Position position = with_rules(random_hands(random, cards, 4, cards / 3), 3);
        const Result result = solve(position, {.threads = 1, .cancel = &cancelled});
        EXPECT_EQ(result.winner, Winner::unknown);
        EXPECT_EQ(result.limit, "interrupt");
    }
}

}  // namespace
}  // namespace lastmove::test

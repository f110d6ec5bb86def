// Each thing that the verifier knows beyond the rules, held against the plain rules.
#include <gmock/gmock.h>

#include <numeric>

#include "games/placement/item_game.hpp"
#include "games/proof_steps.hpp"
#include "games/qbf/units.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "proof/cases.hpp"
#include "support/graphs.hpp"

namespace lastmove::test {
namespace {

using proof::Claim;
using proof::Numbers;
using proof::with_numbers;
using testing::HasSubstr;

/// Whether these steps prove that the nimber is this.
bool proves(const State& state, Nimber nimber, const Lines& steps) {
    proof::StepChecker checker(state.clone(), {{Claim::nimber_is, nimber}});
    try {
        for (const std::string& step : steps) checker.step(step);
    } catch (const InputError&) {
        return false;
    }
    return checker.done();
}

bool mover_loses(const State& state) { return Oracle().winner(state) != win_for(state.to_move()); }

/// The oracle tells the players apart, which an item game does not.
bool mover_loses(const proof::ItemGame& game) {
    for (Item item = 0; item < game.size(); ++item) {
        if (mover_loses(game.after(item))) return false;
    }
    return game.size() > 0 || !game.misere();
}

Numbers some_of(Random& random, Vertex count, double share) {
    Numbers chosen;
    for (Vertex vertex = 0; vertex < count; ++vertex) {
        if (random.chance(share)) chosen.push_back(vertex);
    }
    return chosen;
}

TEST(ProofSteps, StatesWithOneKeyHaveOneValue) {
    Random random(5);
    int merged = 0;
    for (const Game& game : games()) {
        for (int round = 0; round < 10 && game.board != Board::cards; ++round) {
            const Position position = small_position(random, game);
            Oracle oracle;
            std::unordered_map<std::string, std::pair<Nimber, std::string>> met;
            for (int walk = 0; walk < 15; ++walk) {
                const auto state = start(position);
                for (auto moves = state->moves(); !moves.empty(); moves = state->moves()) {
                    state->play(moves[random.below(moves.size())]);
                    const Winner winner = oracle.winner(*state);
                    const Player side = game.impartial ? state->to_move() : Player::first;
                    const Nimber value = has_nimber(position) ? oracle.nimber(*state)
                                                              : Nimber{winner == win_for(side)};
                    const auto& first =
                        met.try_emplace(state->proof_key(), value, state->key()).first->second;
                    ASSERT_EQ(first.first, value) << write(position);
                    merged += first.second != state->key() ? 1 : 0;
                }
            }
        }
    }
    EXPECT_GT(merged, 100);
}

TEST(ProofSteps, ItemsTheirPartsAndTheirImagesKeepTheValue) {
    Random random(6);
    for (const Game& game : games()) {
        for (int round = 0; round < 15 && game.placement; ++round) {
            const Position position = small_position(random, game);
            const auto state = start(position);
            const proof::ItemGame items(dynamic_cast<const PlacementState&>(*state));
            ASSERT_EQ(mover_loses(items), mover_loses(*state)) << write(position);
            if (!has_nimber(position)) continue;
            Oracle oracle;
            Nimber sum = 0;
            for (const proof::ItemGame& part : items.parts()) {
                Numbers order(part.size());
                std::iota(order.begin(), order.end(), 0);
                random.shuffle(order);
                sum ^= oracle.nimber(part.renumbered(order));
            }
            ASSERT_EQ(sum, Oracle().nimber(*state)) << write(position);
        }
    }
}

TEST(ProofSteps, AnyPairingThatPassesIsALoss) {
    Random random(7);
    int passed = 0;
    for (const Graph& graph : all_graphs(6)) {
        for (const char* game : {"node-kayles", "general-position"}) {
            const auto state = start({.game = game, .graph = graph, .misere = random.chance(0.2)});
            for (int attempt = 0; attempt < 12; ++attempt) {
                Numbers order{0, 1, 2, 3, 4, 5};
                random.shuffle(order);
                Numbers partners = order;
                for (int at = 0; at < 6 && attempt > 1; ++at) partners[order[at]] = order[at ^ 1];
                if (!proves(*state, 0, {"items", with_numbers("pairing", partners)})) continue;
                ASSERT_TRUE(mover_loses(*state));
                ++passed;
            }
        }
    }
    EXPECT_GT(passed, 20);
}

TEST(ProofSteps, AnyWitnessThatPassesGivesTheTrueValue) {
    Random random(8);
    std::unordered_map<std::string, int> passed;
    for (const Game& game : games()) {
        for (int round = 0; round < 40 && game.tokens > 0; ++round) {
            const Position position = small_position(random, game);
            const auto state = start(position);
            const Vertex count = position.graph.vertices;
            std::vector<std::pair<std::string, Nimber>> attempts{
                {"acyclic", 0}, {"acyclic", 1}, {"acyclic", 2}};
            for (int attempt = 0; attempt < (game.impartial ? 10 : 1); ++attempt) {
                attempts.emplace_back(with_numbers("kernel", some_of(random, count, 0.5)), 0);
                std::vector<Edge> edges = position.graph.edges;
                random.shuffle(edges);
                Numbers ends;
                for (const Edge& edge : edges) {
                    const auto is_free = [&](Vertex end) {
                        return std::count(ends.begin(), ends.end(), end) == 0 &&
                               (end != 0 || attempt == 0);
                    };
                    if (!is_free(edge.from) || !is_free(edge.to)) continue;
                    ends.insert(ends.end(), {edge.from, edge.to});
                }
                const Numbers barrier = some_of(random, count, 0.15);
                attempts.emplace_back(with_numbers(with_numbers("matching", ends) + " /", barrier),
                                      0);
            }
            for (const auto& [step, nimber] : attempts) {
                if (!proves(*state, nimber, {step})) continue;
                ASSERT_TRUE(game.impartial) << step << write(position);
                ASSERT_EQ(nimber == 0, mover_loses(*state)) << step << write(position);
                ASSERT_TRUE(position.misere || nimber == Oracle().nimber(*state));
                ++passed[step.substr(0, step.find(' '))];
            }
        }
    }
    for (const char* step : {"acyclic", "kernel", "matching"}) EXPECT_GT(passed[step], 5) << step;
}

TEST(ProofSteps, AnyUnitsThatPassGiveTheTrueWinner) {
    Random random(9);
    std::unordered_map<Winner, int> passed;
    for (int round = 0; round < 300; ++round) {
        const Position position = small_position(random, game_named("qbf"));
        const auto state = start(position);
        const auto& formula = dynamic_cast<const QbfState&>(*state);
        proof::Assignment assignment(formula);
        Numbers clauses;
        std::optional<int> forced;
        for (std::size_t left = 4 * position.formula.clauses.size(); left > 0; --left) {
            const std::uint32_t clause = random.below(position.formula.clauses.size());
            forced = assignment.forced_by(formula.formula().clauses[clause]);
            if (!forced) continue;
            clauses.push_back(clause);
            if (*forced == proof::Assignment::conflict) break;
            assignment.set(*forced);
        }
        if (forced != proof::Assignment::conflict && !assignment.satisfies_all()) continue;
        const Winner winner = proof::winner_by_units(formula, clauses);
        ASSERT_EQ(winner, Oracle().winner(*state)) << write(position);
        passed[winner] += clauses.empty() ? 0 : 1;
    }
    EXPECT_GT(passed[Winner::first], 10);
    EXPECT_GT(passed[Winner::second], 10);
}

TEST(ProofSteps, AGameCannotRestOnItself) {
    const Position edge{.game = "node-kayles", .graph = graph_of("01")};
    EXPECT_THAT(verdict_on(edge, "winner second", {"items", "same 1 0"}).error,
                HasSubstr("no earlier step"));
    EXPECT_THAT(verdict_on(edge, "winner second", {"items", "sum", "seen"}).error,
                HasSubstr("no earlier step"));
    EXPECT_THAT(verdict_on(edge, "winner draw", {"all", "end"}).error, HasSubstr("no draws"));
}

/// The first player has lost, and the game's own step says, truly, that it equals itself.
struct SelfEqual final : State {
    std::unique_ptr<State> clone() const override { return std::make_unique<SelfEqual>(); }
    Player to_move() const override { return Player::first; }
    std::vector<Move> moves() const override { return {}; }
    Move play(std::string_view /*move*/) override { throw InputError("the game is over"); }
    Winner result() const override { return Winner::second; }
    std::string key() const override { return ""; }
    proof::Inference check_step(std::string_view /*name*/,
                                std::string_view /*witness*/) const override {
        return {.equal = clone()};
    }
};

TEST(ProofSteps, AStepOfTheGamesOwnMakesNoCircle) {
    for (const Claim::Kind kind : {Claim::does_not_lose, Claim::wins, Claim::nimber_is_not}) {
        proof::StepChecker checker(std::make_shared<SelfEqual>(), {{kind}});
        EXPECT_THROW((checker.step("itself"), checker.step("seen")), InputError);
    }
    EXPECT_TRUE(proves(SelfEqual(), 0, {"itself", "end"}));
}

/// Plays the first player's part of an endless draw as if it were a win, and lies where it must.
TEST(ProofSteps, ACircleProvesADrawAndNoWin) {
    const Position endless = position_from(
        R"({"game":"durak","attacker":[[0,3]],"defender":[[1,3],[2,1],[2,2],[2,3]],"transfer":true})");
    ASSERT_EQ(true_winner(endless), Winner::draw);
    Lines lines = lines_of(proof_file(endless));
    ASSERT_EQ(verdict_on(lines).winner, Winner::draw);
    // Only the first player's part is kept.
    lines[2] = "winner first";
    lines.pop_back();
    EXPECT_THAT(verdict_on(lines).error, HasSubstr("circular"));
}

}  // namespace
}  // namespace lastmove::test

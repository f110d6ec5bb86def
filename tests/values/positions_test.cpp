// The values, outcome classes and lengths of positions, against their plain rules.
#include <gmock/gmock.h>

#include "games/prepare.hpp"
#include "games/setup.hpp"
#include "lastmove/io.hpp"
#include "solvers/pairs/search.hpp"
#include "solvers/values/valuer.hpp"
#include "solvers/written/compiled_search.hpp"
#include "support/data.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"
#include "values/naive.hpp"

namespace lastmove::test {
namespace {

const Options by_search{.theory = false, .threads = 1, .value = true};

Position position_on(const std::string& game, const std::string& input, const Setup& setup = {}) {
    Position position = read(input, {.game = game});
    setup.apply(position);
    return position;
}

/// Now and then in misère play, with Right to start, and after some moves.
Position random_position(Random& random, const Game& game, Vertex vertices, bool may_be_misere) {
    Position position = blank_position(game);
    const bool directed = game.direction == Direction::directed ||
                          (game.direction == Direction::either && random.chance(0.3));
    position.graph = random_graph(random, vertices, 0.25 + random.fraction() / 3, directed);
    position.misere = game.misere.value_or(may_be_misere && random.chance(0.3));
    if (game.setting("columns") != nullptr) position = position_on(game.name, "grid:3x4");
    if (game.tokens > 0 && (game.setting("tokens")->required || random.chance(0.8))) {
        position.settings["tokens"] = game.tokens == 1 ? std::vector{0} : std::vector{0, 1};
    }
    for (const char* flag : {"mover", "distinct"}) {
        if (game.setting(flag) != nullptr && random.chance(0.4)) position.settings[flag] = 1;
    }
    if (game.setting("heights") != nullptr && vertices <= 5 && random.chance(0.3))
        position.settings["heights"] = std::vector<int>(vertices, 2);
    if (game.name.ends_with("edge-geography") && !position.graph.edges.empty() &&
        random.chance(0.3))
        position.graph.edges.push_back({0, static_cast<Vertex>(random.below(vertices)), 2});
    const auto state = start(position);
    while (random.chance(0.4) && !state->moves().empty()) {
        const std::vector<Move> moves = state->moves();
        position.after.push_back(state->play(moves[random.below(moves.size())]));
    }
    return position;
}

testing::AssertionResult has_plain_value(const Position& position,
                                         const std::vector<Variant>& variants) {
    NaiveGames naive;
    std::map<std::string, int> known;
    const Player left = left_player(game_of(position), position).value();
    const int game = naive.of(*start(position), left, known);
    for (const Variant& variant : variants) {
        Options options = variant.options;
        options.value = true;
        const Result result = solve(position, options, variant.tuning);
        if (result.value && naive.equal(naive.of(*result.value), game)) continue;
        return testing::AssertionFailure()
               << "variant " << &variant - variants.data() << " of " << write(position);
    }
    return testing::AssertionSuccess();
}

std::vector<Variant> all_variants(std::uint32_t rules) {
    std::vector<Variant> variants = engine_variants();
    for (const Variant& variant : rule_variants(rules)) variants.push_back(variant);
    return variants;
}

TEST(Values, OfGeographyAreThoseOfThePlainRules) {
    Random random(1);
    const std::vector<Variant> variants = all_variants(value_rule::components);
    for (const char* name : {"upr", "upf", "dpr", "dpf", "partizan-edge-geography", "trail-trap"}) {
        const Game& game = game_named(name);
        for (int round = 0; round < 40; ++round) {
            const auto size = static_cast<Vertex>(random.between(3, game.multigraph ? 5 : 7));
            ASSERT_TRUE(has_plain_value(random_position(random, game, size, false), variants));
        }
    }
}

TEST(Values, OfWrittenGamesAreThoseOfThePlainRules) {
    Random random(2);
    namespace rule = written::rule;
    const std::vector<Variant> variants = all_variants(
        pairs::rule::dominated_moves | rule::pairs | rule::compiled | rule::symmetry | rule::reach);
    const auto narrowed = written_game(
        "game lines\nset S, T\n"
        "left v in V - S - T if all a in S: all b in S - a: v not in I(a + b) do S += v\n"
        "right v in V - S - T if |N(v) & T| < 2 do T += v\n");
    for (const Game* game : {&game_named("snort"), &game_named("col"), &game_named("domineering"),
                             &game_named("clobber"), &game_named("tron"), narrowed.get()}) {
        for (int round = 0; round < (game->name == "domineering" ? 6 : 20); ++round) {
            Position position = random_position(random, *game, random.between(3, 6), false);
            ASSERT_TRUE(has_plain_value(position, variants));
        }
    }
}

TEST(Values, AreThoseOfOtherPrograms) {
    int checked = 0;
    for (const auto& row : data_rows("game-values.tsv")) {
        const std::string game = row[0].substr(0, row[0].find(' '));
        const bool is_form = row[0].ends_with("canonical form");
        if (!is_form && !row[0].ends_with("temperature")) continue;
        const Value value = *solve(position_on(game, row[1]), by_search).value;
        EXPECT_EQ(is_form ? value.text() : value.temperature().text(), Value(row[2]).text())
            << row[0] << " " << row[1];
        ++checked;
    }
    EXPECT_GT(checked, 80);
    const auto weight = [](const Position& position) {
        return solve(position, by_search).value->atomic_weight()->text();
    };
    EXPECT_EQ(weight(position_on("clobber", "grid:2x4")), "0");
    EXPECT_EQ(weight(position_on("clobber", "path:4", {.settings = {{"black", "0,1,2"}}})), "2");
}

TEST(Values, AreTheSameOnSeveralThreads) {
    const Position position = position_on("snort", "grid:3x4");
    const Result shared = solve(position, {.threads = 3, .value = true}, {.eager_threads = true});
    EXPECT_EQ(shared.value->text(), solve(position, by_search).value->text());
}

TEST(Values, StopAtTheMemoryLimit) {
    const Result result = solve(position_on("snort", "grid:4x6"),
                                {.theory = false, .threads = 1, .memory = 24 << 20, .value = true});
    EXPECT_EQ(result.limit, "memory");
    EXPECT_EQ(result.value, nullptr);
}

TEST(Values, NeedPlayThatEndsInAnyOrderOfTurns) {
    Position position{.graph = {.vertices = 1}};
    set_game(position, *written_game("game loop\nnumber n\nleft if 0 < 1 do n = 1 - n\n"));
    EXPECT_EQ(solve(position, {.outcome = true}).outcome, Outcome::left);
    EXPECT_THAT(input_error([&] { solve(position, by_search); }),
                testing::HasSubstr("has no value, since play need not end"));
}

TEST(Outcomes, FollowFromWhoWinsEachStart) {
    Random random(3);
    for (const char* name : {"upr", "dpf", "partizan-edge-geography", "trail-trap", "snort",
                             "clobber", "tron", "maker-breaker-domination"}) {
        for (int round = 0; round < 60; ++round) {
            const Position position =
                random_position(random, game_named(name), random.between(3, 6), true);
            const Player left = left_player(game_of(position), position).value();
            const auto wins_first = [&](Player player) {
                return Oracle().winner(*with_mover(*start(position), player)) == win_for(player);
            };
            const char expected = "PRLN"[2 * int{wins_first(left)} + int{wins_first(other(left))}];
            ASSERT_EQ(to_string(*solve(position, {.outcome = true}).outcome)[0], expected)
                << write(position);
        }
    }
}

TEST(Sums, HaveTheSumOfTheValuesAndTheWinnerOfTheirRules) {
    Random random(4);
    const char* const games[] = {"snort", "col", "upr", "node-kayles", "clobber", "edge-geography"};
    for (int round = 0; round < 60; ++round) {
        std::vector<Position> parts{position_of(Value(round % 2 == 0 ? "*" : "{1|-1/2}"))};
        for (int left = 2; left > 0; --left)
            parts.push_back(random_position(random, game_named(games[random.below(6)]), 3, false));
        Value total;
        for (const Position& part : parts) total = total + *solve(part, by_search).value;
        Position sum = sum_of(parts);
        sum.settings["mover"] = round / 2 % 2;
        ASSERT_EQ(solve(sum, by_search).value->text(), total.text());
        ASSERT_TRUE(matches_rules(sum));
    }
}

std::uint32_t plain_length(const State& state, Oracle& oracle,
                           std::map<std::string, std::uint32_t>& known) {
    if (const auto found = known.find(state.key()); found != known.end()) return found->second;
    const Winner winner = oracle.winner(state);
    std::vector<std::uint32_t> lengths;
    for (const Move& move : state.moves()) {
        const auto next = state.clone();
        next->play(move);
        if (oracle.winner(*next) == winner)
            lengths.push_back(1 + plain_length(*next, oracle, known));
    }
    if (lengths.empty()) return 0;
    const auto [least, most] = std::ranges::minmax(lengths);
    return known[state.key()] = winner == win_for(state.to_move()) ? least : most;
}

TEST(Lengths, AreThoseOfThePlainRules) {
    Random random(5);
    std::vector<Position> positions{read("6S 9H KH / 7S AH 10D trump=S"),
                                    read("6S 7S 8H / 9S 6H 7H trump=H")};
    for (const char* name : {"node-kayles", "arc-kayles", "gp-avoidance", "uir", "upf", "dpr",
                             "edge-geography", "snort", "maker-breaker-domination"}) {
        const Game& game = game_named(name);
        for (int round = 0; round < 15; ++round)
            positions.push_back(random_position(random, game, game.multigraph ? 6 : 9, true));
    }
    for (const Position& position : positions) {
        Oracle oracle;
        std::map<std::string, std::uint32_t> known;
        const auto state = start(position);
        const Result result = solve(position, {.moves = true, .line = true, .length = true});
        if (result.winner == Winner::draw) continue;
        ASSERT_EQ(result.length, plain_length(*state, oracle, known)) << write(position);
        for (const MoveValue& each : *result.moves) {
            const auto next = state->clone();
            next->play(each.move);
            if (each.winner == Winner::draw) continue;
            ASSERT_EQ(each.length, plain_length(*next, oracle, known));
        }
        for (std::uint32_t left = *result.length; const Move& move : *result.line) {
            state->play(move);
            ASSERT_EQ(oracle.winner(*state), result.winner);
            ASSERT_EQ(plain_length(*state, oracle, known), --left);
        }
        ASSERT_TRUE(state->moves().empty());
    }
}

}  // namespace
}  // namespace lastmove::test

// What every game in the registry promises, so that a new one is tested from its first day.
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/random.hpp"
#include "games/setup.hpp"
#include "lastmove/draw.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

Position sample_of(const Game& game) {
    const ReadOptions options{.game = std::string(game.name)};
    if (game.board == Board::formula) {
        return {.game = options.game,
                .formula = {{{false, 1}, {true, 2}, {false, 3}}, {{1, 2}, {-2, 3}, {2, -3}}}};
    }
    if (game.board == Board::cards) {
        return {.game = options.game, .deal = {{{0, 6}, {1, 6}, {1, 9}}, {{0, 7}, {1, 8}, {2, 7}}}};
    }
    Position position = read("grid:2x3", options);
    if (game.tokens > 0) position.settings["tokens"] = {0, 4};
    position.settings["tokens"].numbers.resize(game.tokens);
    return position;
}

/// Calls `visit` at each state of some random games.
void walk(const Position& position, FunctionRef<void(const Position&, const State&)> visit) {
    Random random(1);
    for (int round = 0; round < 6; ++round) {
        Position played = position;
        const std::unique_ptr<State> state = start(position);
        for (visit(played, *state); !state->moves().empty(); visit(played, *state)) {
            const std::vector<Move> moves = state->moves();
            played.after.push_back(state->play(moves[random.below(moves.size())]));
        }
    }
}

TEST(EveryGame, PlaysItsMovesAsItSpellsThemAndRefusesOthers) {
    for (const Game& game : games()) {
        SCOPED_TRACE(game.name);
        walk(sample_of(game), [](const Position&, const State& state) {
            const std::vector<Move> moves = state.moves();
            EXPECT_EQ(std::set(moves.begin(), moves.end()).size(), moves.size());
            for (const Move& move : moves) EXPECT_EQ(state.clone()->play(move), move);
            const std::unique_ptr<State> copy = state.clone();
            for (const char* nonsense : {"", "99", "0-99", "@", "\"", "0/0/0"}) {
                EXPECT_THROW(copy->play(nonsense), InputError) << nonsense;
            }
            EXPECT_EQ(copy->key(), state.key());
            if (moves.empty()) {
                EXPECT_NE(state.result(), Winner::unknown);
            }
        });
    }
}

TEST(EveryGame, HasKeysThatSettleTheMoves) {
    for (const Game& game : games()) {
        std::map<std::string, std::pair<Player, std::set<Move>>> seen;
        walk(sample_of(game), [&](const Position&, const State& state) {
            const std::vector<Move> moves = state.moves();
            const std::pair now(state.to_move(), std::set(moves.begin(), moves.end()));
            EXPECT_EQ(seen.emplace(state.key(), now).first->second, now) << game.name;
        });
    }
}

TEST(EveryGame, KeepsAnyStateInJsonAndInATranscript) {
    for (const Game& game : games()) {
        const Position first = sample_of(game);
        walk(first, [&](const Position& played, const State& state) {
            EXPECT_EQ(start(Reader::from_text(write(played)).next().value())->key(), state.key());
            if (!state.moves().empty()) return;
            Position typed = first;
            lastmove::Setup{.after = start(first)->transcript(played.after)}.apply(typed);
            const std::unique_ptr<State> replayed = start(typed);
            // Durak's notation leaves out a forced "done" after a take.
            if (replayed->moves() == std::vector<Move>{"done"}) replayed->play("done");
            EXPECT_EQ(replayed->key(), state.key()) << game.name;
        });
    }
}

TEST(EveryGame, IsSolvedAndDrawnInAnyState) {
    for (const Game& game : games()) {
        walk(sample_of(game), [&](const Position& played, const State&) {
            EXPECT_TRUE(matches_rules(played)) << game.name;
            const Result values = solve(played, {.moves = true, .threads = 1});
            EXPECT_TRUE(draw(played, {.results = {values}}).ends_with("</svg>\n"));
        });
    }
}

}  // namespace
}  // namespace lastmove::test

// Proofs of scores: honest ones, forgeries, and a liar who tries every order of steps.
#include <gmock/gmock.h>

#include "lastmove/io.hpp"
#include "proof/cases.hpp"
#include "solvers/session.hpp"

namespace lastmove::test {
namespace {

/// Different orders of moves reach one state with different points.
Position scored_position(const std::string& family, int mover = 0) {
    Position position = read(family);
    set_game(position, *written_game("game grab\nset S\n"
                                     "left v in V - S do S += v; score += |N(v) - S|\n"
                                     "right v in V - S do S += v; score -= 2 * |N(v) & S|\n"
                                     "left maximises\n"));
    position.settings["mover"] = mover;
    return position;
}

Score minimax(const State& state) {
    std::optional<Score> best;
    for (const Move& move : state.moves()) {
        const auto next = state.clone();
        next->play(move);
        const Score score = minimax(*next);
        if (!best || sign_of(state) * score > sign_of(state) * *best) best = score;
    }
    return best.value_or(state.scoring().value().points);
}

/// Whether some steps finish the proof. It proves true goals honestly, and tries all on the rest.
bool can_finish(Session& session, const proof::Claim& claim, Lines steps, int& lies) {
    proof::StepChecker checker(session.root().clone(), {claim});
    try {
        for (const std::string& step : steps) checker.step(step);
    } catch (const InputError&) {
        return false;
    }
    lies += steps.empty() ? 0 : 1;
    proof::PlainSteps honest(session, checker);
    for (; !checker.done(); checker.step(steps.emplace_back(honest_step(honest, checker)))) {
        const State& state = *checker.goal().state;
        if (checker.goal().claim.follows_from(minimax(state) - state.scoring().value().points))
            continue;
        Lines attempts{"seen", "end", "all", "nimber 1"};
        for (const Move& move : state.moves()) attempts.push_back("play " + move);
        steps.emplace_back();
        return std::ranges::any_of(attempts, [&](const std::string& attempt) {
            steps.back() = attempt;
            return can_finish(session, claim, steps, lies);
        });
    }
    return true;
}

TEST(ScoreProofs, OnlyTheTrueScorePasses) {
    for (int seed = 0; seed < 12; ++seed) {
        Position position = scored_position("random:5,0.5," + std::to_string(seed), seed % 2);
        if (seed % 3 == 0) position.after = {"1"};
        const Score score = minimax(*start(position));
        Context context({.threads = 1});
        EXPECT_EQ(default_solver(context)->solve(*start(position), {}).score, score);
        Lines lines = lines_of(proof_file(position));
        EXPECT_EQ(verdict_on(lines).score, score);
        for (const Score wrong : {score - 1, score + 1}) {
            lines[2] = "score " + std::to_string(wrong);
            EXPECT_FALSE(verdict_on(lines).valid);
            EXPECT_FALSE(verdict_on(lines).score);
        }
    }
}

TEST(ScoreProofs, ALiarGetsNoFalseBoundThrough) {
    int lies = 0;
    for (int seed = 0; seed < 12; ++seed) {
        Session session(scored_position("random:5,0.6," + std::to_string(seed), seed % 2),
                        {.threads = 1});
        const Score score = minimax(session.root());
        const Player high = session.root().scoring().value().maximiser;
        EXPECT_TRUE(can_finish(session, {proof::Claim::at_least, 0, high, score}, {}, lies));
        EXPECT_FALSE(can_finish(session, {proof::Claim::at_least, 0, high, score + 1}, {}, lies));
        EXPECT_FALSE(
            can_finish(session, {proof::Claim::at_most, 0, other(high), score - 1}, {}, lies));
    }
    EXPECT_GT(lies, 100);
}

TEST(ScoreProofs, Forgeries) {
    const auto error = [](const std::string& claim, const Lines& steps) {
        return verdict_on(scored_position("path:2"), claim, steps).error;
    };
    using testing::HasSubstr;
    EXPECT_THAT(error("score 0", {"play 0", "all", "end"}), HasSubstr("another result"));
    EXPECT_THAT(error("score -1", {"all"}), HasSubstr("calls for one move"));
    EXPECT_THAT(error("score -1", {"play 0", "play 1"}), HasSubstr("one move cannot"));
    EXPECT_THAT(error("score -1", {"play 0", "all", "end", "seen"}), HasSubstr("no earlier step"));
    EXPECT_THAT(error("score 9223372036854775807", {}), HasSubstr("no score"));
    EXPECT_THAT(error("winner draw", {}), HasSubstr("no winner"));
    EXPECT_THAT(verdict_on(read("path:2", {.game = "snort"}), "score 0", {}).error,
                HasSubstr("no score"));

    Position endless = read("path:1");
    set_game(endless, *written_game("game loop\nmove pass do score += 0\nleft maximises\n"));
    EXPECT_THAT(verdict_on(endless, "score 5", {"play pass", "all", "seen"}).error,
                HasSubstr("circular"));
    EXPECT_THAT(verdict_on_lemmas(endless, "score 5",
                                  {"plain", "1:", "play pass", "all", "=1", "2:", "all",
                                   "play pass", "=2", "proof:", "#1", "#2"})
                    .error,
                HasSubstr("circular"));
    EXPECT_THAT(
        verdict_on_lemmas(scored_position("path:2"), "score 0", {"plain", "proof:", "bound -1"})
            .error,
        HasSubstr("this bound does not prove"));
}

}  // namespace
}  // namespace lastmove::test

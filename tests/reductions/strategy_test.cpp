// The winner follows the carried strategy, and the loser tries every reply.
#include <gmock/gmock.h>

#include <unordered_set>

#include "check/population.hpp"
#include "games/prepare.hpp"
#include "lastmove/io.hpp"
#include "reductions/formulas.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

enum class OffScript {
    /// The proof must answer every reply.
    never,
    /// Search takes over, and must find the game still won.
    searched,
    /// Too large to search, so only the replies that the proof covers are followed.
    skipped
};

class Opponent {
public:
    Opponent(const std::string& chain, const Position& source, OffScript off_script)
        : off_script_(off_script),
          strategy_(reducing::Chain(chain, {}).carry(source, {.threads = 1}, reduced_)),
          search_(reduced_.position, {.threads = 1}),
          winner_((plain_winner(source) == Winner::first) != reduced_.flips ? Player::first
                                                                            : Player::second) {}

    testing::AssertionResult always_loses() {
        if (loses(strategy_)) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "after " << testing::PrintToString(line_);
    }

private:
    bool loses(reducing::Strategy now) {
        if (!now.on_script()) {
            if (off_script_ != OffScript::searched) return off_script_ == OffScript::skipped;
            return search_.solver().solve(now.state(), {}).winner == win_for(winner_);
        }
        if (!seen_.insert(now.state().key()).second) return true;
        std::vector<Move> moves = now.state().moves();
        if (moves.empty()) return now.state().result() == win_for(winner_);
        if (now.state().to_move() == winner_) moves = {now.advice().value()};
        for (const Move& move : moves) {
            reducing::Strategy next = now;
            line_.push_back(move);
            if (next.play(move).meaning.empty() || !loses(std::move(next))) return false;
            line_.pop_back();
        }
        return true;
    }

    OffScript off_script_;
    Reduced reduced_;
    reducing::Strategy strategy_;
    Session search_;
    Player winner_;
    std::unordered_set<std::string> seen_;
    std::vector<Move> line_;
};

void expect_wins(const std::string& chain, const CheckOptions& size, OffScript off_script) {
    const checking::Population population({reducing::Chain(chain, {})}, size);
    for (std::uint64_t index = 0; index < size.count; ++index) {
        const Position source = checking::drawn(population, 1, index, {.threads = 1}).position;
        ASSERT_TRUE(Opponent(chain, source, off_script).always_loses()) << chain << write(source);
    }
}

TEST(Strategies, TheProofsAnswerEveryReplyWhereThatIsClaimed) {
    for (const ReductionInfo& info : reductions()) {
        if (info.off_script != "proof") continue;
        const int variables = info.name == "sat-to-durak-defence" ? 2 : 4;
        const int vertices = info.name.ends_with("avoidance") || info.to.front() == "uif" ? 4 : 6;
        expect_wins(std::string(info.name),
                    info.from.front() == "qbf"
                        ? CheckOptions{.count = 6, .variables = variables, .clauses = 3}
                        : CheckOptions{.count = 16, .vertices = vertices},
                    OffScript::never);
    }
}

// On these digraphs, each way to damage an arc and to come back to it
// from either end is met. The replies of a loser multiply with each further arc.
TEST(Strategies, TheGadgetsLinesAnswerEveryReply) {
    for (const reducing::Reduction& reduction : reducing::registry()) {
        if (!reduction.gadget) continue;
        const std::string chain(reduction.info.name);
        const checking::Listing listing = checking::list_graphs({&game_named("dir")}, 4);
        while (const std::optional<Position> source = listing()) {
            const std::size_t size = source->graph.vertices + source->graph.edges.size();
            if (size > (reduction.gadget->replaces == Replaces::arc ? 7U : 9U)) continue;
            ASSERT_TRUE(Opponent(chain, *source, OffScript::never).always_loses())
                << chain << write(*source);
        }
    }
}

TEST(Strategies, AWinnerWhoDamagesHisOwnArcIsBeaten) {
    const Position arc{.game = "dir",
                       .graph = {.vertices = 2, .edges = {{0, 1}}, .directed = true},
                       .settings = {{"tokens", {0}}}};
    EXPECT_EQ(explain("dir-to-uif", arc).winner, Winner::first);
    EXPECT_EQ(explain("dir-to-uif", arc, {}, {}, {"0>1.c/0>1.d"}).winner, Winner::second);
}

TEST(Strategies, CarryAlongChains) {
    const CheckOptions size{.count = 2, .variables = 2, .clauses = 2};
    for (const char* chain :
         {"qbf-to-bipartite-dir,dir-to-degree-3", "qbf-to-dir,unstack,dir-to-uir4",
          "qbf-to-dir,dir-to-uir3",
          "qbf-to-node-kayles,node-kayles-to-clique-forming,clique-forming-to-gp-achievement"}) {
        expect_wins(chain, size, OffScript::never);
    }
}

TEST(Strategies, DifWinsAgainstEveryReply) {
    expect_wins("qbf-to-dif", {.count = 10, .variables = 4, .clauses = 3}, OffScript::searched);
}

TEST(Strategies, DpfWinsAgainstEveryReply) {
    expect_wins("qbf-to-dpf", {.count = 4, .variables = 2, .clauses = 4}, OffScript::searched);
}

TEST(Strategies, UprWinsAgainstEveryReply) {
    expect_wins("qbf-to-upr", {.count = 2, .variables = 4, .clauses = 3}, OffScript::searched);
}

TEST(Strategies, UpfWinsAgainstEveryReply) {
    expect_wins("qbf-to-upf", {.count = 2, .variables = 2, .clauses = 3}, OffScript::searched);
}

TEST(Strategies, EdgeGeographyWinsAgainstEveryReply) {
    for (const char* prefix : {"e", "a"}) {
        EXPECT_TRUE(Opponent("qbf-to-edge-geography", formula(prefix, {{1}}), OffScript::searched)
                        .always_loses());
    }
}

TEST(Strategies, DurakWinsAgainstEveryReplyOnTheScript) {
    expect_wins("qbf-to-durak", {.count = 2, .variables = 2, .clauses = 1}, OffScript::skipped);
}

TEST(Strategies, ALineOnALargeResultIsLegalAndSpellsOutAWinningAssignment) {
    for (const ReductionInfo& info : reductions()) {
        if (info.from.front() != "qbf") continue;
        const std::string chain(info.name);
        const CheckOptions size{.variables = 10, .clauses = 8};
        const checking::Population population({reducing::Chain(chain, {})}, size);
        for (const std::uint64_t index : {0, 1}) {
            const Explanation told = explain(
                chain, checking::drawn(population, 1, index, {}).position, {}, {.time = 20});
            const bool is_true = index == 0;
            ASSERT_EQ(told.winner, is_true != info.flips ? Winner::first : Winner::second) << chain;
            Position played = told.reduced.position;
            Position assigned{.game = "qbf", .formula = told.reduced.formula};
            for (const Step& step : told.steps) {
                played.after.push_back(step.move);
                if (step.literal != 0) assigned.after.push_back(std::to_string(step.literal));
                EXPECT_THAT(step.meaning, testing::Not(testing::HasSubstr("intended"))) << chain;
            }
            EXPECT_THAT(start(assigned)->moves(), testing::IsEmpty()) << chain;
            EXPECT_EQ(start(assigned)->result() == Winner::first, is_true) << chain;
            if (told.abridged) continue;
            EXPECT_THAT(start(played)->moves(), testing::IsEmpty()) << chain;
            EXPECT_EQ(start(played)->result(), told.winner) << chain;
        }
    }
}

TEST(Strategies, AnOpeningIsFollowedAndAMistakeInItIsPunished) {
    const Position source = formula("ea", {{1, 2}, {1, -2}});
    const Explanation told = explain("qbf-to-dir", source, {}, {}, {"F1"});
    EXPECT_EQ(told.steps.front().meaning, "sets x1 false");
    EXPECT_EQ(told.steps.front().role, "variable 1");
    EXPECT_EQ(told.winner, Winner::second);
    EXPECT_THAT(input_error([&] {
                    explain("qbf-to-dir", source, {}, {}, {"T1", "c1"});
                }),
                testing::HasSubstr("move 2, 'c1'"));
}

}  // namespace
}  // namespace lastmove::test

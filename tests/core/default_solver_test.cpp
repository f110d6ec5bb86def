// The solver over the plain rules, held against brute force on the games that have tuned ones.
#include <gmock/gmock.h>

#include "core/random.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {
namespace {

/// A token on a digraph that nothing deletes. Some dead ends are draws, and some arcs keep the
/// turn.
class Walk final : public State {
public:
    struct Arc {
        int to;
        bool keeps_turn;
    };
    struct Map {
        std::vector<std::vector<Arc>> arcs;
        bool has_draws;
    };

    explicit Walk(const Map& map) : map_(&map) {}

    std::unique_ptr<State> clone() const override { return std::make_unique<Walk>(*this); }
    Player to_move() const override { return mover_; }
    std::vector<Move> moves() const override {
        std::vector<Move> targets;
        for (const Arc arc : map_->arcs[at_]) targets.push_back(std::to_string(arc.to));
        return targets;
    }
    Move play(std::string_view move) override {
        const int to = std::stoi(std::string(move));
        if (!std::ranges::find(map_->arcs[at_], to, &Arc::to)->keeps_turn) mover_ = other(mover_);
        at_ = to;
        return Move(move);
    }
    Winner result() const override {
        return map_->has_draws && at_ % 3 == 0 ? Winner::draw : win_for(other(mover_));
    }
    std::string key() const override { return std::to_string(2 * at_ + static_cast<int>(mover_)); }

private:
    const Map* map_;
    int at_ = 0;
    Player mover_ = Player::first;
};

Walk::Map random_map(Random& random, bool impartial) {
    constexpr int size = 30;
    Walk::Map map{std::vector<std::vector<Walk::Arc>>(size), !impartial};
    for (int from = 0; from < size; ++from) {
        for (int to = from + 1; to < size; ++to) {
            if (random.below(4) == 0)
                map.arcs[from].push_back({to, !impartial && random.below(3) == 0});
        }
    }
    return map;
}

TEST(DefaultSolver, AgreesWithBruteForceOnAnyThreads) {
    Random random(1);
    int draws = 0;
    for (int round = 0; round < 300; ++round) {
        const bool impartial = round % 2 == 0;
        const Walk::Map map = random_map(random, impartial);
        const Walk root(map);
        Oracle oracle;
        Context context({.threads = round % 3 + 1U},
                        {.table_bytes = round % 5 == 0 ? 1024U : 0U, .eager_threads = true});
        const std::unique_ptr<Solver> solver = default_solver(context);
        for (const Move& move : root.moves()) {
            Walk state = root;
            state.play(move);
            const Answer answer = solver->answer(state, {.nimber = impartial, .move = true});
            ASSERT_EQ(answer.winner, oracle.winner(state)) << round;
            draws += answer.winner == Winner::draw ? 1 : 0;
            if (impartial) {
                ASSERT_EQ(answer.nimber, oracle.nimber(state)) << round;
            }
            if (!answer.move) continue;
            state.play(*answer.move);
            ASSERT_EQ(answer.winner, oracle.winner(state)) << round;
        }
    }
    EXPECT_GT(draws, 20);
}

TEST(DefaultSolver, ShowsALineThatRepeats) {
    const Walk::Map map{{{{1, false}}, {{2, false}}, {{1, false}}}, false};
    Context context({.threads = 1});
    EXPECT_EQ(input_error([&] { default_solver(context)->solve(Walk(map), {}); }),
              "play need not end: the line 1 2 1 comes back to the state after move 1");
}

}  // namespace
}  // namespace lastmove::test

// The partizan search against a plain recursion, on random conflict graphs.
#include "solvers/pairs/search.hpp"

#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <unordered_map>

#include "core/random.hpp"

namespace lastmove::pairs {
namespace {

struct ConflictGraph {
    Graph graph;
    Vertex left_count;
};

class PlainSearch {
public:
    explicit PlainSearch(const ConflictGraph& game)
        : closed_(game.graph.vertices), lefts_((1U << game.left_count) - 1) {
        for (const Edge& edge : game.graph.edges) {
            closed_[edge.from] |= 1U << edge.to;
            closed_[edge.to] |= 1U << edge.from;
        }
    }

    unsigned moves(unsigned open, bool left) const { return open & (left ? lefts_ : ~lefts_); }
    unsigned after(unsigned open, Vertex move) const {
        return open & ~closed_[move] & ~(1U << move);
    }

    bool wins(unsigned open, bool left) {
        if (const auto known = known_[left].find(open); known != known_[left].end())
            return known->second;
        unsigned rest = moves(open, left);
        while (rest != 0 && wins(after(open, std::countr_zero(rest)), !left)) rest &= rest - 1;
        return known_[left][open] = rest != 0;
    }

private:
    std::vector<unsigned> closed_;
    unsigned lefts_;
    std::unordered_map<unsigned, bool> known_[2];
};

/// Sparse enough to fall apart in play. Some have a symmetry that keeps the players or swaps them.
ConflictGraph random_game(Random& random) {
    const Vertex half = 2 * random.between(1, 6);
    const Vertex size = 2 * half;
    const int symmetry = random.between(0, 2);
    ConflictGraph game{{.vertices = size}, symmetry == 0 ? half + random.between(-2, 2) : half};
    const auto image = [&](Vertex move) { return symmetry == 1 ? move ^ 1 : (move + half) % size; };
    const double own = 4 * random.fraction() / half;
    const double other = 4 * random.fraction() / half;
    for (Vertex to = 0; to < size; ++to) {
        for (Vertex from = 0; from < to; ++from) {
            const double chance = (from < game.left_count) == (to < game.left_count) ? own : other;
            if (!random.chance(symmetry == 0 ? chance : chance / 2)) continue;
            game.graph.edges.push_back({from, to});
            if (symmetry != 0) game.graph.edges.push_back({image(from), image(to)});
        }
    }
    return game;
}

/// One search answers for the whole game and for parts of it.
void expect_plain_answers(const ConflictGraph& game, Context& context, Random& random) {
    PlainSearch plain(game);
    const auto search = make_search(Adjacency(game.graph), game.left_count, context);
    for (int part = 0; part < 8; ++part) {
        std::vector<Vertex> listed;
        unsigned open = 0;
        for (Vertex move = 0; move < game.graph.vertices; ++move) {
            if (random.chance(0.04 * part)) continue;
            listed.push_back(move);
            open |= 1U << move;
        }
        for (const bool left : {true, false}) {
            const std::optional<Vertex> move = search->winning_move(listed, left);
            const bool right = move ? (plain.moves(open, left) >> *move & 1) != 0 &&
                                          !plain.wins(plain.after(open, *move), !left)
                                    : !plain.wins(open, left);
            EXPECT_TRUE(right) << "open moves " << open << ", left " << left;
        }
    }
}

/// Returns the nodes that it took.
std::uint64_t expect_plain_answers(int games, const Tuning& tuning, unsigned threads = 1) {
    Random random(1);
    std::uint64_t nodes = 0;
    for (int index = 0; index < games; ++index) {
        SCOPED_TRACE(index);
        Context context({.threads = threads}, tuning);
        expect_plain_answers(random_game(random), context, random);
        nodes += context.nodes();
    }
    return nodes;
}

TEST(PairSearch, MatchesThePlainRules) { expect_plain_answers(300, {}); }

TEST(PairSearch, EachRuleIsSoundAloneAndChangesTheSearch) {
    const std::uint64_t with_none = expect_plain_answers(40, {.disabled_rules = rule::all});
    std::map<std::uint32_t, std::uint64_t> nodes;
    for (std::uint32_t one = rule::bounds; (one & rule::all) != 0; one *= 2) {
        SCOPED_TRACE(one);
        // Only small components have shapes.
        const std::uint32_t used = one == rule::shapes ? one | rule::small_components : one;
        nodes[one] = expect_plain_answers(40, {.disabled_rules = rule::all & ~used});
        EXPECT_LT(nodes[one], one == rule::shapes ? nodes[rule::small_components] : with_none);
    }
}

TEST(PairSearch, MatchesThePlainRulesInEveryKernel) {
    expect_plain_answers(20, {.most_kernels = Kernels::portable});
    for (const int words : {2, 4, 5}) expect_plain_answers(20, {.least_words = words});
    expect_plain_answers(20, {.table_bytes = 4096});
    expect_plain_answers(20, {.eager_threads = true}, 3);
}

/// Random graphs seldom have the rows of cliques and the guarded moves on which the bounds thrive.
TEST(PairSearch, BoundsHoldOnDomineeringBoardsWithHoles) {
    Random random(3);
    constexpr int side = 6;
    for (int round = 0; round < 60; ++round) {
        std::vector<bool> is_hole(side * side);
        for (int holes = 0; holes < 14; ++holes) is_hole[random.below(side * side)] = true;
        std::vector<Word> dominoes;
        ConflictGraph game{};
        for (const int step : {side, 1}) {
            game.left_count = dominoes.size();
            for (int cell = 0; cell + step < side * side && dominoes.size() < 30; ++cell) {
                if (is_hole[cell] || is_hole[cell + step] || (step == 1 && (cell + 1) % side == 0))
                    continue;
                dominoes.push_back(Word{1} << cell | Word{1} << (cell + step));
            }
        }
        game.graph.vertices = dominoes.size();
        for (Vertex to = 0; to < dominoes.size(); ++to) {
            for (Vertex from = 0; from < to; ++from) {
                if ((dominoes[from] & dominoes[to]) != 0) game.graph.edges.push_back({from, to});
            }
        }
        SCOPED_TRACE(round);
        Context context({.threads = 1},
                        {.disabled_rules = round % 2 == 0 ? 0 : rule::small_components});
        expect_plain_answers(game, context, random);
    }
}

/// A path of moves with scattered numbers, beside its copy with the players swapped.
TEST(PairSearch, AGameAndItsNegativeCancelAcrossWords) {
    Random random(2);
    for (const Vertex half : {100U, 200U, 300U}) {
        std::vector<Vertex> moves(2 * half);
        std::iota(moves.begin(), moves.end(), 0);
        std::vector<Vertex> places(moves.begin(), moves.begin() + half);
        random.shuffle(places);
        Graph graph{.vertices = 2 * half};
        std::vector<Vertex> open;
        for (Vertex at = 0; at < 10; ++at) {
            places[at] += random.chance(0.5) ? half : 0;
            const auto negative = [&](Vertex index) { return (places[index] + half) % (2 * half); };
            open.insert(open.end(), {places[at], negative(at)});
            if (at == 0) continue;
            graph.edges.insert(graph.edges.end(),
                               {{places[at - 1], places[at]}, {negative(at - 1), negative(at)}});
        }
        Context context({.threads = 1}, {.disabled_rules = rule::mirrors});
        const auto search = make_search(Adjacency(graph), half, context);
        EXPECT_FALSE(search->winning_move(open, true));
        EXPECT_FALSE(search->winning_move(open, false));
        // One spare move then decides it.
        open.push_back(places[10]);
        EXPECT_TRUE(search->winning_move(open, true));
        EXPECT_FALSE(search->winning_move(open, false));
    }
}

}  // namespace
}  // namespace lastmove::pairs

// Random sources, half won by each player. Plain random formulas would nearly all be true, so they
// are made in pairs that differ in one clause, by a walk that stays on the edge of truth.
#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <set>

#include "check/population.hpp"
#include "core/key.hpp"
#include "core/random.hpp"
#include "games/game.hpp"

namespace lastmove::checking {
namespace {

std::vector<int> random_clause(Random& random, int variables) {
    std::vector<int> clause;
    for (const std::size_t size = random.between(1, std::min(3, variables));
         clause.size() < size;) {
        const int variable = random.between(1, variables);
        const auto same = [&](int literal) { return std::abs(literal) == variable; };
        if (std::any_of(clause.begin(), clause.end(), same)) continue;
        clause.push_back(random.chance(0.5) ? variable : -variable);
    }
    return clause;
}

int distinct_literals(const Formula& formula) {
    std::set<int> literals;
    for (const auto& clause : formula.clauses) literals.insert(clause.begin(), clause.end());
    return static_cast<int>(literals.size());
}

/// Redraws clauses of a true formula, and undoes what makes it false. Once it is well mixed, the
/// next such change gives the pair. Gives up if a pair with `literals` literals is slow to come.
std::optional<Position> walk_to_the_edge(const Population& population, Random& random, bool wanted,
                                         int literals, const Options& limits) {
    const int clauses = population.formulas.clauses;
    Position now = population.bare_formula();
    now.formula.clauses.assign(clauses, {1});
    for (int redraws = 0; literals == 0 || redraws < 200 * clauses; ++redraws) {
        Position next = now;
        next.formula.clauses[random.below(clauses)] =
            random_clause(random, population.formulas.variables);
        const bool mixed = redraws >= 10 * clauses;
        const int had = literals == 0 ? 0 : distinct_literals(now.formula);
        if (mixed && literals > 0 && distinct_literals(next.formula) < had) continue;
        const Winner winner = solve(next, limits).winner;
        if (winner == Winner::unknown) return next;
        if (winner == Winner::first) {
            now = std::move(next);
        } else if (mixed && had >= literals) {
            return wanted ? now : next;
        }
    }
    return std::nullopt;
}

Position drawn_formula(const Population& population, Random& random, bool wanted,
                       const Options& limits) {
    constexpr int most_walks = 20;
    const int literals = 2 * population.formulas.variables;
    const bool complete =
        population.formulas.every_literal && literals <= 3 * population.formulas.clauses;
    for (int walk = 0;; ++walk) {
        auto found = walk_to_the_edge(population, random, wanted,
                                      complete && walk < most_walks ? literals : 0, limits);
        if (found) return *std::move(found);
    }
}

/// A path from the first vertex, and random edges besides: from one fewer than the vertices to a
/// third more. Edges too come in a random direction, which an arc gadget can tell.
std::vector<Edge> sparse_edges(bool directed, Vertex vertices, Random& random) {
    std::vector<Vertex> order(vertices - 1);
    std::iota(order.begin(), order.end(), 1);
    random.shuffle(order);
    order.insert(order.begin(), 0);
    const int size = static_cast<int>(vertices);
    const int path = random.between((size - 1) / 2, size - 1);
    const int count =
        std::min(random.between(size - 1, size + size / 3), size * (size - 1) / (directed ? 1 : 2));
    std::vector<Edge> edges;
    std::set<std::pair<Vertex, Vertex>> used;
    const auto add = [&](Vertex from, Vertex to) {
        if (!directed && from > to) std::swap(from, to);
        if (from == to || !used.emplace(from, to).second) return;
        edges.push_back(directed || random.chance(0.5) ? Edge{from, to} : Edge{to, from});
    };
    for (int step = 0; step < path; ++step) add(order[step], order[step + 1]);
    while (std::ssize(edges) < count) {
        const Vertex from = random.below(vertices);
        add(from, random.below(vertices));
    }
    return edges;
}

std::vector<Edge> random_edges(const Kind& kind, Vertex vertices, Random& random) {
    const bool directed = kind.directed();
    std::vector<Edge> edges;
    // In geography a mean degree of 3, or out-degree of 2, gives long games with some choice.
    const double density = kind.game->placement
                               ? 0.5
                               : std::min(0.6, (directed ? 2.0 : 3.0) / std::max(1U, vertices - 1));
    for (Vertex from = 0; from < vertices; ++from) {
        for (Vertex to = directed ? 0 : from + 1; to < vertices; ++to) {
            // Two tokens that start side by side get in each other's way, which is what is new in
            // a partizan game.
            const bool between_tokens = std::max(from, to) < static_cast<Vertex>(kind.game->tokens);
            if (to == from || !random.chance(between_tokens ? 0.75 : density)) continue;
            edges.push_back({from, to});
        }
    }
    return edges;
}

Position random_graph(const Kind& kind, const Population& population, Random& random) {
    const Vertex vertices = population.vertices;
    std::vector<Edge> edges = population.sparse ? sparse_edges(kind.directed(), vertices, random)
                                                : random_edges(kind, vertices, random);
    Position position =
        bare_graph(kind, vertices, [&](Vertex) { return random.between(1, kind.height); });
    position.graph.edges = std::move(edges);
    return position;
}

/// Two even hands from a pack of three suits that is half as large again.
Position random_deal(const Kind& kind, int cards, Random& random) {
    std::vector<Card> pack;
    for (int rank = 1; rank <= (cards + 1) / 2; ++rank) {
        for (int suit = 0; suit < 3; ++suit) pack.push_back({suit, rank});
    }
    random.shuffle(pack);
    Position position = blank_position(*kind.game);
    position.deal.attacker.assign(pack.begin(), pack.begin() + cards / 2);
    position.deal.defender.assign(pack.begin() + cards / 2, pack.begin() + cards);
    return position;
}

}  // namespace

Sample drawn(const Population& population, std::uint64_t seed, std::uint64_t index,
             const Options& limits) {
    constexpr int most_draws = 500;
    constexpr int draws_compared = 24;
    const std::uint64_t pair = index / 2;
    const bool first_wins = index % 2 == 0;
    const Kind& kind = population.kinds[pair % population.kinds.size()];
    const Board board = kind.game->board;
    Random random(scramble(seed) + (kind.game->for_score ? index : pair));
    if (board == Board::formula) return {drawn_formula(population, random, first_wins, limits)};
    std::optional<Sample> deepest;
    const auto is_enough = [&](int draws) {
        const bool shallow = deepest && deepest->depth.value().moves < 4 && kind.game->tokens > 0;
        return deepest && draws > (shallow ? 5 : 1) * draws_compared;
    };
    for (int draws = 1; !is_enough(draws); ++draws) {
        Sample sample{board == Board::graph ? random_graph(kind, population, random)
                                            : random_deal(kind, population.cards, random)};
        sample.depth = depth_of(sample.position);
        if (deepest && sample.depth.value().moves <= deepest->depth.value().moves) continue;
        const Winner winner = solve(sample.position, limits).winner;
        if (winner == Winner::unknown || winner == Winner::none || draws == most_draws)
            return sample;
        if (winner != (first_wins ? Winner::first : Winner::second)) continue;
        // One that is too hard to measure is hard enough.
        if (!sample.depth.value().exact) return sample;
        deepest = std::move(sample);
    }
    return *std::move(deepest);
}

}  // namespace lastmove::checking

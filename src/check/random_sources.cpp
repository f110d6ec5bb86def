// Random sources, half won by each player. Plain random formulas would nearly all be true, so they
// are made in pairs that differ in one clause, by a walk that stays on the edge of truth.
#include <algorithm>
#include <cstdlib>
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

Position random_graph(const Kind& kind, Vertex vertices, Random& random) {
    const bool directed = kind.game->direction == Direction::directed;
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

Position drawn(const Population& population, std::uint64_t seed, std::uint64_t index,
               const Options& limits) {
    constexpr int most_draws = 500;
    const std::uint64_t pair = index / 2;
    const bool first_wins = index % 2 == 0;
    const Kind& kind = population.kinds[pair % population.kinds.size()];
    const Board board = kind.game->board;
    Random random(scramble(seed) + (kind.game->for_score ? index : pair));
    if (board == Board::formula) return drawn_formula(population, random, first_wins, limits);
    for (int draws = 1;; ++draws) {
        Position position = board == Board::graph ? random_graph(kind, population.vertices, random)
                                                  : random_deal(kind, population.cards, random);
        const Winner winner = solve(position, limits).winner;
        const bool wanted = winner == (first_wins ? Winner::first : Winner::second);
        if (wanted || winner == Winner::unknown || winner == Winner::none || draws == most_draws)
            return position;
    }
}

}  // namespace lastmove::checking

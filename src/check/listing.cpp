// All sources up to a size, one at a time.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <utility>

#include "check/population.hpp"
#include "check/small_graphs.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove::checking {
namespace {

void refuse_if_too_many(double log10_count) {
    constexpr int most_digits = 7;
    if (log10_count <= most_digits) return;
    throw LimitError(fmt::format(
        "there are about 10^{:.1f} positions of that size, past the limit of 10 million for an "
        "exhaustive check",
        log10_count));
}

/// Every multiset of 1 to m clauses, each a set of 1 to 3 literals. Formulas with fewer variables
/// are among them, with the last ones unused.
class FormulaList {
public:
    explicit FormulaList(const Population& population)
        : bare_(population.bare_formula()), most_clauses_(population.formulas.clauses) {
        const int literals = 2 * population.formulas.variables;
        const double clauses = literals * (literals * static_cast<double>(literals) + 5) / 6;
        double log10_count = 0;
        for (std::size_t k = 1; k <= most_clauses_; ++k) log10_count += std::log10(clauses / k + 1);
        refuse_if_too_many(log10_count);
        const auto literal = [](int code) { return (code / 2 + 1) * (code % 2 == 0 ? 1 : -1); };
        for (int c = 0; c < literals; ++c) {
            clauses_.push_back({literal(c)});
            for (int b = 0; b < c; ++b) {
                clauses_.push_back({literal(b), literal(c)});
                for (int a = 0; a < b; ++a)
                    clauses_.push_back({literal(a), literal(b), literal(c)});
            }
        }
    }

    std::optional<Position> operator()() {
        const auto full = std::find(chosen_.begin(), chosen_.end(), clauses_.size() - 1);
        if (full != chosen_.begin()) {
            std::fill(full - 1, chosen_.end(), full[-1] + 1);
        } else if (chosen_.size() < most_clauses_) {
            chosen_.assign(chosen_.size() + 1, 0);
        } else {
            return std::nullopt;
        }
        Position position = bare_;
        for (const std::size_t index : chosen_) position.formula.clauses.push_back(clauses_[index]);
        return position;
    }

private:
    Position bare_;
    std::size_t most_clauses_;
    std::vector<std::vector<int>> clauses_;
    /// In rising order.
    std::vector<std::size_t> chosen_;
};

/// The graphs of one kind, up to isomorphisms that keep tokens and heights.
class GraphList {
public:
    GraphList(Kind kind, Vertex most_vertices) : kind_(kind), most_vertices_(most_vertices) {
        const double n = most_vertices;
        double log10_count =
            n * (n - 1) / (kind_.directed() ? 1 : 2) * std::log10(2) + n * std::log10(kind_.height);
        for (Vertex k = 1; k + kind_.game->tokens <= most_vertices; ++k)
            log10_count -= std::log10(k);
        refuse_if_too_many(log10_count);
    }

    std::optional<Position> operator()() {
        while (next_ == marked_.size()) {
            marked_.clear();
            next_ = 0;
            if (parent_ == parents_.size()) {
                parents_ = std::exchange(children_, {});
                parent_ = 0;
            }
            if (parents_.empty() || most_vertices_ == 0) return std::nullopt;
            for_each_child(
                parents_[parent_++], {.directed = kind_.directed()}, false,
                [&](const TinyGraph& graph, const Generators& group) { add(graph, group); });
        }
        const Marked& marked = marked_[next_++];
        Position position = bare_graph(kind_, marked.graph.vertices,
                                       [&](Vertex vertex) { return 1 + marked.raised[vertex]; });
        position.graph = graph_of(marked.graph, kind_.directed());
        return position;
    }

private:
    /// With the tokens on its first vertices.
    struct Marked {
        TinyGraph graph;
        std::array<std::uint8_t, TinyGraph::most_vertices> raised{};
    };

    void add(const TinyGraph& graph, const Generators& group) {
        if (graph.vertices < static_cast<int>(most_vertices_)) children_.push_back(graph);
        const int tokens = kind_.game->tokens;
        for_each_choice(graph.vertices, group, tokens, false,
                        [&](const std::vector<Vertex>& starts) {
                            Marked marked{with_first(graph, starts)};
                            const Generators fixing =
                                kind_.height == 1 || group.empty()
                                    ? Generators{}
                                    : automorphisms(marked.graph, kind_.directed(), tokens);
                            for_each_numbering(graph.vertices, fixing, kind_.height,
                                               [&](const std::vector<Vertex>& raised) {
                                                   std::ranges::copy(raised, marked.raised.begin());
                                                   marked_.push_back(marked);
                                               });
                        });
    }

    Kind kind_;
    Vertex most_vertices_;
    /// The graphs of one size; those before `parent_` have given their `children_`.
    std::vector<TinyGraph> parents_{TinyGraph{}};
    std::size_t parent_ = 0;
    std::vector<TinyGraph> children_;
    /// The positions on the children of the last parent.
    std::vector<Marked> marked_;
    std::size_t next_ = 0;
};

/// Every way to give two hands some of a pack of two suits.
Listing deal_list(const Kind& kind, int cards) {
    refuse_if_too_many(cards * std::log10(3));
    return [kind, cards, next = std::uint64_t{0}]() mutable -> std::optional<Position> {
        while (true) {
            Position position = blank_position(*kind.game);
            std::uint64_t owners = next;
            for (int index = 0; index < cards; ++index, owners /= 3) {
                const Card card{index % 2, index / 2 + 1};
                if (owners % 3 == 1) position.deal.attacker.push_back(card);
                if (owners % 3 == 2) position.deal.defender.push_back(card);
            }
            if (owners != 0) return std::nullopt;
            ++next;
            if (!position.deal.attacker.empty() && !position.deal.defender.empty()) return position;
        }
    };
}

}  // namespace

Listing list_graphs(const Kind& kind, Vertex most_vertices) {
    return GraphList(kind, most_vertices);
}

Listing list_all(const Population& population) {
    const Board board = population.kinds.front().game->board;
    if (board == Board::formula) return FormulaList(population);
    if (board == Board::cards) return deal_list(population.kinds.front(), population.cards);
    std::vector<GraphList> lists;
    lists.reserve(population.kinds.size());
    for (const Kind& kind : population.kinds) lists.emplace_back(kind, population.vertices);
    return [lists, turn = std::size_t{0}]() mutable -> std::optional<Position> {
        for (std::size_t tried = 0; tried < lists.size(); ++tried) {
            if (auto position = lists[turn++ % lists.size()]()) return position;
        }
        return std::nullopt;
    };
}

}  // namespace lastmove::checking

// All sources up to a size, one at a time.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <unordered_set>
#include <utility>

#include "check/population.hpp"
#include "core/symmetry.hpp"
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

/// The graphs of one kind, up to isomorphisms that keep tokens and heights. Each is a smaller one
/// with a vertex added, so it is enough to keep one of each class of the size before.
class GraphList {
public:
    GraphList(Kind kind, Vertex most_vertices)
        : kind_(kind),
          most_vertices_(most_vertices),
          tokens_(kind_.game->tokens),
          directed_(kind_.game->direction == Direction::directed) {
        const double n = most_vertices;
        double log10_count =
            n * (n - 1) / (directed_ ? 1 : 2) * std::log10(2) + n * std::log10(kind_.height);
        for (Vertex k = 1; k + tokens_ <= most_vertices; ++k) log10_count -= std::log10(k);
        refuse_if_too_many(log10_count);
    }

    std::optional<Position> operator()() {
        while (size_ <= most_vertices_) {
            if (parent_ == parents_.size()) {
                parents_ = std::exchange(children_, {});
                seen_.clear();
                parent_ = 0;
                ++size_;
                continue;
            }
            Code code = parents_[parent_];
            code.push_back(extension_++);
            if (extension_ == static_cast<std::uint32_t>(kind_.height) << link_bits(size_ - 1)) {
                extension_ = 0;
                ++parent_;
            }
            Position position = decoded(code);
            if (!seen_.insert(canonical(position, code)).second) continue;
            if (size_ < most_vertices_) children_.push_back(std::move(code));
            if (size_ >= tokens_) return position;
        }
        return std::nullopt;
    }

private:
    /// For each vertex v: its height less 1, above a bit for each edge to, and then each arc from,
    /// the vertices before it.
    using Code = std::vector<std::uint32_t>;

    Vertex link_bits(Vertex vertex) const { return directed_ ? 2 * vertex : vertex; }

    int height_at(const Code& code, Vertex vertex) const {
        return 1 + static_cast<int>(code[vertex] >> link_bits(vertex));
    }

    Position decoded(const Code& code) const {
        Position position =
            bare_graph(kind_, code.size(), [&](Vertex vertex) { return height_at(code, vertex); });
        for (Vertex vertex = 0; vertex < code.size(); ++vertex) {
            for (Vertex bit = 0; bit < link_bits(vertex); ++bit) {
                if ((code[vertex] >> bit & 1) == 0) continue;
                position.graph.edges.push_back(bit < vertex ? Edge{bit, vertex}
                                                            : Edge{vertex, bit - vertex});
            }
        }
        return position;
    }

    std::string canonical(const Position& position, const Code& code) const {
        SymmetryQuery query{.directed = directed_, .canonical = true};
        for (Vertex vertex = 0; vertex < size_; ++vertex) {
            const std::uint32_t height = height_at(code, vertex);
            query.colours.push_back(std::min(vertex, tokens_) << 8 | height);
        }
        const Adjacency graph(position.graph);
        const std::vector<Vertex> order = find_symmetry(graph, query).canonical_order;
        std::string key;
        for (const Vertex from : order) {
            unsigned row = 0;
            for (const Vertex to : order) row = 2 * row + (graph.adjacent(from, to) ? 1 : 0);
            for (const unsigned byte : {query.colours[from], row, row >> 8}) {
                key += static_cast<char>(byte);
            }
        }
        return key;
    }

    Kind kind_;
    Vertex most_vertices_;
    Vertex tokens_;
    bool directed_;
    /// The graphs of `size_` vertices are being made, from this parent on.
    Vertex size_ = 1;
    std::vector<Code> parents_{Code{}};
    std::size_t parent_ = 0;
    std::uint32_t extension_ = 0;
    std::vector<Code> children_;
    std::unordered_set<std::string> seen_;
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

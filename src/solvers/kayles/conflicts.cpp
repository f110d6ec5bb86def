#include "solvers/kayles/conflicts.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "platform/budget.hpp"

namespace lastmove::kayles {
namespace {

constexpr Vertex unnumbered = UINT32_MAX;

class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : parents_(size) {
        std::iota(parents_.begin(), parents_.end(), 0);
    }

    void join(std::uint32_t one, std::uint32_t other) { parents_[root(one)] = root(other); }

    std::uint32_t root(std::uint32_t member) {
        while (parents_[member] != member) member = parents_[member] = parents_[parents_[member]];
        return member;
    }

    std::vector<std::uint32_t> roots() && {
        for (std::uint32_t member = 0; member < parents_.size(); ++member) {
            parents_[member] = root(member);
        }
        return std::move(parents_);
    }

private:
    std::vector<std::uint32_t> parents_;
};

}  // namespace

Components::Components(Items set, const std::vector<std::uint32_t>& labels) : items_(set.size()) {
    std::vector<std::uint32_t> sizes(set.size());
    std::vector<std::uint32_t> order;
    for (const std::uint32_t label : labels) {
        if (sizes[label]++ == 0) order.push_back(label);
    }
    std::stable_sort(order.begin(), order.end(),
                     [&](std::uint32_t a, std::uint32_t b) { return sizes[a] < sizes[b]; });
    std::vector<std::uint32_t>& places = sizes;
    for (const std::uint32_t label : order) {
        const std::uint32_t start = ends_.back();
        ends_.push_back(start + std::exchange(places[label], start));
    }
    for (std::size_t index = 0; index < set.size(); ++index) {
        items_[places[labels[index]]++] = set[index];
    }
}

/// The part of the board that a set of items covers, with its vertices numbered from 0.
class Conflicts::Numbering {
public:
    Numbering(Conflicts& conflicts, Items set)
        : board_(conflicts.board_), numbers_(conflicts.numbers_), set_(set), vertices_(set) {
        if (board_.rule == Placement::arc_kayles) {
            for (const Item item : set) {
                ends_.insert(ends_.end(), {board_.edges[item].from, board_.edges[item].to});
            }
            std::sort(ends_.begin(), ends_.end(), counting());
            ends_.erase(std::unique(ends_.begin(), ends_.end()), ends_.end());
            vertices_ = ends_;
        }
        for (Vertex number = 0; number < size(); ++number) numbers_[vertices_[number]] = number;
    }
    Numbering(const Numbering&) = delete;
    Numbering& operator=(const Numbering&) = delete;
    ~Numbering() {
        for (const Vertex vertex : vertices_) numbers_[vertex] = unnumbered;
    }

    Vertex size() const { return static_cast<Vertex>(vertices_.size()); }

    /// Visits the two ends of each edge; in Arc Kayles, in the order of the set.
    template <class Visit>
    void each_edge(Visit visit) const {
        for (const Item item : set_) {
            count_work(16);
            if (board_.rule == Placement::arc_kayles) {
                visit(numbers_[board_.edges[item].from], numbers_[board_.edges[item].to]);
                continue;
            }
            // A hub's list may be far longer than the set.
            const auto listed = board_.graph[item];
            const bool by_list = listed.size() <= 8 * set_.size();
            for (const Vertex other : by_list ? listed : set_) {
                if (other >= item) break;
                if (by_list ? numbers_[other] != unnumbered : board_.graph.adjacent(item, other)) {
                    visit(numbers_[other], numbers_[item]);
                }
            }
        }
    }

private:
    const PlacementBoard& board_;
    std::vector<Vertex>& numbers_;
    Items set_;
    std::span<const Vertex> vertices_;
    std::vector<Vertex> ends_;
};

Conflicts::Conflicts(const PlacementBoard& board)
    : board_(board), numbers_(board.graph.size(), unnumbered) {}

bool Conflicts::clash(Item one, Item other) const {
    if (one == other) return true;
    if (board_.rule != Placement::arc_kayles) {
        return board_.graph.adjacent(one, other) == (board_.rule == Placement::node_kayles);
    }
    const Edge& a = board_.edges[one];
    const Edge& b = board_.edges[other];
    return a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
}

std::vector<Item> Conflicts::after(Items set, Item move) const {
    std::vector<Item> left;
    if (board_.rule == Placement::clique_forming && board_.graph[move].size() < set.size()) {
        for (const Item item : board_.graph[move]) {
            if (std::binary_search(set.begin(), set.end(), item)) left.push_back(item);
        }
        return left;
    }
    for (const Item item : set) {
        if (!clash(move, item)) left.push_back(item);
    }
    return left;
}

Degrees Conflicts::degrees(Items set) {
    const Numbering part(*this, set);
    std::vector<std::uint32_t> on_board(part.size());
    part.each_edge([&](Vertex from, Vertex to) {
        ++on_board[from];
        ++on_board[to];
    });
    Degrees degrees;
    if (board_.rule == Placement::arc_kayles) {
        part.each_edge([&](Vertex from, Vertex to) {
            degrees.of.push_back(on_board[from] + on_board[to] - 2);
        });
    } else {
        degrees.of = std::move(on_board);
    }
    for (std::uint32_t& degree : degrees.of) {
        if (board_.rule == Placement::clique_forming) degree = set.size() - 1 - degree;
        degrees.total += degree;
        degrees.most = std::max(degrees.most, degree);
    }
    return degrees;
}

Components Conflicts::components(Items set) {
    if (board_.rule == Placement::clique_forming) return {set, complement_labels(set)};
    const Numbering part(*this, set);
    DisjointSets joined(set.size());
    if (board_.rule == Placement::node_kayles) {
        part.each_edge([&](Vertex from, Vertex to) { joined.join(from, to); });
    } else {
        std::vector<std::uint32_t> first_edge(part.size(), unnumbered);
        std::uint32_t index = 0;
        part.each_edge([&](Vertex from, Vertex to) {
            for (const Vertex end : {from, to}) {
                first_edge[end] = std::min(first_edge[end], index);
                joined.join(index, first_edge[end]);
            }
            ++index;
        });
    }
    return {set, std::move(joined).roots()};
}

/// Breadth-first search of the complement. A vertex that is passed over stands for an edge of the
/// board, so the steps are about as many as the board has vertices and edges.
std::vector<std::uint32_t> Conflicts::complement_labels(Items set) {
    std::vector<std::uint32_t> labels(set.size());
    std::vector<std::uint32_t> unreached(set.size());
    std::iota(unreached.begin(), unreached.end(), 0);
    std::vector<std::uint32_t> waiting;
    for (std::uint32_t label = 0; !unreached.empty(); ++label) {
        waiting.push_back(unreached.back());
        unreached.pop_back();
        while (!waiting.empty()) {
            const std::uint32_t from = waiting.back();
            waiting.pop_back();
            labels[from] = label;
            count_work(8 * unreached.size());
            const auto reached = std::partition(unreached.begin(), unreached.end(), [&](auto to) {
                return !clash(set[from], set[to]);
            });
            waiting.insert(waiting.end(), reached, unreached.end());
            unreached.erase(reached, unreached.end());
        }
    }
    return labels;
}

Graph Conflicts::covered(Items set) {
    const Numbering part(*this, set);
    Graph graph{.vertices = part.size()};
    part.each_edge([&](Vertex from, Vertex to) { graph.edges.push_back({from, to}); });
    return graph;
}

Graph Conflicts::graph(Items set) {
    if (board_.rule == Placement::node_kayles) return covered(set);
    return board_.rule == Placement::arc_kayles ? line_graph(covered(set))
                                                : complement(covered(set));
}

}  // namespace lastmove::kayles

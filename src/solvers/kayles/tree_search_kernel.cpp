// Node Kayles and Arc Kayles on trees. Whatever a move leaves of a tree is a *branch*: all that
// lies on one side of an edge. So one pass over a tree keys the parts of all its options.
#include <memory>
#include <utility>

#include "solvers/kayles/part_search.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

using Index = std::uint16_t;

using Hash = __uint128_t;

struct TreeRules {
    bool arcs;
    bool prune;
    Fingerprint salts[2];

    /// The hash of a rooted tree, from the sum of those of the subtrees at its root.
    LASTMOVE_INLINE Hash rooted(Hash sum) const {
        const auto half = [sum](const Fingerprint& salt) {
            const Hash product = Hash{static_cast<Word>(sum) ^ salt.key()[0]} *
                                 (static_cast<Word>(sum >> 64) ^ salt.key()[1]);
            return static_cast<Word>(product) ^ static_cast<Word>(product >> 64);
        };
        return Hash{half(salts[0])} << 64 | half(salts[1]);
    }
};

/// Its vertices are numbered breadth first. Branch 2v is the subtree of vertex v, and branch
/// 2v + 1 is the rest, with v's parent as its root. So branch 0 is the whole and branch 1 is empty.
/// In Arc Kayles, move v takes the edge above vertex v + 1.
class Tree {
public:
    /// The parent of vertex 0 is not used.
    Tree(const TreeRules& rules, std::span<const Index> parents) : Tree(rules, parents.size()) {
        for (int vertex = 0; vertex < size_; ++vertex)
            vertices_[vertex] = {0, parents[vertex], 0, 0, 1};
        for (int vertex = size_ - 1; vertex >= 0; --vertex) {
            const Around& own = vertices_[vertex];
            set_branch(2 * vertex, vertex, own.size, rules.rooted(own.sum));
            if (vertex == 0) break;
            Around& parent = vertices_[own.parent];
            parent.sum += branches_[2 * vertex].hash;
            parent.size += own.size;
            parent.first_child = vertex;
            if (parent.end_child == 0) parent.end_child = vertex + 1;
        }
    }

    int size() const { return size_; }

    Key<2> key() {
        add_upper_branches(nullptr);
        return centred(0);
    }

    bool split(std::vector<Tree>& summands) const {
        if (!rules_->prune || size_ < 3) return false;
        const std::vector<std::uint8_t> dropped = rules_->arcs ? beside_hubs() : spare_leaves();
        if (std::ranges::find(dropped, 1) == dropped.end()) return false;
        std::vector<std::vector<Index>> forest;
        std::vector<std::pair<Index, Index>> places(size_);
        for (int vertex = 0; vertex < size_; ++vertex) {
            if (dropped[vertex] != 0) continue;
            auto [tree, parent] = places[vertices_[vertex].parent];
            if (vertex == 0 || dropped[vertices_[vertex].parent] != 0) {
                tree = forest.size();
                forest.emplace_back().reserve(vertices_[vertex].size);
            }
            places[vertex] = {tree, forest[tree].size()};
            forest[tree].push_back(parent);
        }
        for (const std::vector<Index>& parents : forest) summands.emplace_back(*rules_, parents);
        return true;
    }

    LASTMOVE_INLINE void expand(const Table<2>& table) {
        add_upper_branches(&table);
        branches_[0].known = KnownNimber::exactly(0);
    }

    struct Branch : KeyedPart {
        Index root;
        bool is_rekeyed;
        Hash hash;
    };

    LASTMOVE_INLINE std::span<Branch> parts() const {
        return {branches_.get(), 2 * std::size_t(size_)};
    }
    int moves() const { return rules_->arcs ? size_ - 1 : size_; }

    template <class Visit>
    LASTMOVE_INLINE void each_part(int move, const Visit& visit) const {
        if (rules_->arcs) {
            each_within(2 * move + 2, visit);
            each_within(2 * move + 3, visit);
            return;
        }
        if (move > 0) each_within(2 * move + 1, visit);
        each_child(move, [&](int child) { each_child(child, [&](int next) { visit(2 * next); }); });
    }

    LASTMOVE_INLINE bool rekey(int index) {
        if (std::exchange(branches_[index].is_rekeyed, true) || begins_with_leg(index, long_leg))
            return false;
        branches_[index].key = centred(index);
        return true;
    }

    /// The way from the end of a long leg to the centroid is slow. So a tree is also kept as rooted
    /// at each such end.
    template <class Visit>
    LASTMOVE_INLINE void each_alias(const Visit& visit) const {
        bool any = false;
        each_leaf([&](int leaf, int /*hub*/) {
            const int rest = leaf == 0 ? 2 : 2 * leaf + 1;
            if (!begins_with_leg(rest, long_leg - 1)) return;
            visit(as_key(rules_->rooted(branches_[rest].hash)));
            any = true;
        });
        if (any) visit(centred(0));
    }

    /// The branches that lead away from its root are those of this tree, with all that is known.
    Tree part(int index) const {
        Tree tree(*rules_, branches_[index].size);
        MoveList<int, 256, true> order;
        order.add(index);
        tree.vertices_[0].parent = 0;
        for (int vertex = 0; vertex < tree.size_; ++vertex) {
            const int branch = order[vertex];
            Around& own = tree.vertices_[vertex];
            own.sum = sum_within(branch);
            own.size = branches_[branch].size;
            (tree.branches_[2 * vertex] = branches_[branch]).root = vertex;
            own.first_child = order.size();
            each_within(branch, [&](int next) {
                tree.vertices_[order.size()].parent = vertex;
                order.add(next);
            });
            own.end_child = order.size();
        }
        return tree;
    }

private:
    static constexpr int long_leg = 5;

    struct Around {
        /// Of the hashes of the subtrees of its children.
        Hash sum;
        Index parent;
        Index first_child;
        Index end_child;
        /// Of its subtree.
        Index size;
    };

    Tree(const TreeRules& rules, std::size_t size)
        : rules_(&rules),
          size_(static_cast<int>(size)),
          vertices_(std::make_unique_for_overwrite<Around[]>(size)),
          branches_(std::make_unique_for_overwrite<Branch[]>(2 * size)) {}

    LASTMOVE_INLINE static Key<2> as_key(Hash hash) {
        return {static_cast<Word>(hash), static_cast<Word>(hash >> 64)};
    }

    LASTMOVE_INLINE void set_branch(int index, Index root, int size, Hash hash) {
        Branch& branch = branches_[index];
        branch.key = as_key(hash);
        branch.size = size;
        // One or two vertices allow one move, but for a lone vertex in Arc Kayles.
        branch.known = size > 2 ? KnownNimber() : KnownNimber::exactly(rules_->arcs ? size - 1 : 1);
        branch.root = root;
        branch.is_rekeyed = false;
        branch.hash = hash;
    }

    LASTMOVE_INLINE void add_upper_branches(const Table<2>* table) {
        set_branch(1, 0, 1, 0);
        for (int vertex = 1; vertex < size_; ++vertex) {
            const Around& own = vertices_[vertex];
            const Hash hash = rules_->rooted(sum_around(own.parent) - branches_[2 * vertex].hash);
            set_branch(2 * vertex + 1, own.parent, size_ - own.size, hash);
            // No move leaves all but one vertex.
            if (own.size == 1) branches_[2 * vertex + 1].known = KnownNimber::exactly(0);
            if (table != nullptr) table->prefetch(as_key(hash));
        }
        if (size_ > 3 && vertices_[1].size == size_ - 1)
            branches_[2].known = KnownNimber::exactly(0);
    }

    LASTMOVE_INLINE Hash sum_around(int vertex) const {
        return vertices_[vertex].sum + branches_[2 * vertex + 1].hash;
    }
    LASTMOVE_INLINE Hash sum_within(int index) const {
        return sum_around(branches_[index].root) - branches_[index ^ 1].hash;
    }

    template <class Visit>
    LASTMOVE_INLINE void each_child(int vertex, const Visit& visit) const {
        const Around& own = vertices_[vertex];
#pragma GCC unroll 1
        for (int child = own.first_child, end = own.end_child; child != end; ++child) visit(child);
    }

    /// Visits the branches that are left of one without its root.
    template <class Visit>
    LASTMOVE_INLINE void each_within(int index, const Visit& visit) const {
        const int root = branches_[index].root;
        if (index % 2 == 1 && root > 0) visit(2 * root + 1);
        each_child(root, [&](int child) {
            if (2 * child + 1 != index) visit(2 * child);
        });
    }

    /// Whether its first so many vertices each have one child.
    LASTMOVE_INLINE bool begins_with_leg(int index, int length) const {
        for (; length > 0; --length) {
            const std::uint32_t size = branches_[index].size;
            each_within(index, [&](int next) { index = next; });
            if (branches_[index].size + 1 != size) return false;
        }
        return true;
    }

    /// The hash of a branch when it is rooted at its centroid, which isomorphic trees share. Of two
    /// centroids, the one with the lesser hash is taken.
    Key<2> centred(int index) const {
        const std::uint32_t whole = branches_[index].size;
        for (Hash above = 0;;) {
            const Hash sum = sum_within(index) + above;
            int heavy = 0;
            each_within(
                index, [&](int next) { heavy = 2 * branches_[next].size >= whole ? next : heavy; });
            if (heavy == 0) return as_key(rules_->rooted(sum));
            index = heavy;
            above = rules_->rooted(sum - branches_[index].hash);
            if (2 * branches_[index].size == whole)
                return as_key(
                    std::min(rules_->rooted(sum), rules_->rooted(sum_within(index) + above)));
        }
    }

    /// Visits each leaf with its neighbour.
    template <class Visit>
    LASTMOVE_INLINE void each_leaf(const Visit& visit) const {
        if (vertices_[1].size == size_ - 1) visit(0, 1);
        for (int vertex = 1; vertex < size_; ++vertex) {
            if (vertices_[vertex].size == 1) visit(vertex, vertices_[vertex].parent);
        }
    }

    /// In Node Kayles the leaves at a vertex stay until it goes, and then are gone or isolated. So
    /// two of any three are dropped.
    std::vector<std::uint8_t> spare_leaves() const {
        std::vector<std::uint8_t> dropped;
        int last_hub = 0;
        int last = 0;
        int count = 0;
        // The leaves at a vertex come one after the other.
        each_leaf([&](int leaf, int hub) {
            count = std::exchange(last_hub, hub) == hub ? count + 1 : 1;
            if (count == 3) {
                dropped.resize(size_);
                dropped[leaf] = dropped[last] = count = 1;
            }
            last = leaf;
        });
        return dropped;
    }

    /// The rule of `ArcBoard::simplify`.
    std::vector<std::uint8_t> beside_hubs() const {
        std::vector<std::uint8_t> dropped(size_, 1);
        std::vector<std::uint8_t> is_hub(size_);
        each_leaf([&](int leaf, int hub) { dropped[leaf] = std::exchange(is_hub[hub], 1); });
        for (int vertex = 1; vertex < size_; ++vertex) {
            dropped[vertex] &= is_hub[vertices_[vertex].parent];
            dropped[vertices_[vertex].parent] &= is_hub[vertex];
        }
        return dropped;
    }

    const TreeRules* rules_;
    int size_;
    std::unique_ptr<Around[]> vertices_;
    std::unique_ptr<Branch[]> branches_;
};

class TreeEngine final : public KaylesSearch {
public:
    TreeEngine(const Adjacency& graph, const Plan& plan, Tables& tables, Context& context)
        : root_(plan.root),
          forest_(root_ ? Adjacency(*root_) : graph),
          rules_{root_.has_value(), context.uses_rule(rule::hubs), {}},
          search_(tables.values()) {
        add_text(rules_.salts[0], root_ ? "edges, high" : "vertices, high");
        add_text(rules_.salts[1], root_ ? "edges, low" : "vertices, low");
    }

    std::optional<Vertex> move_to(Worker& worker, std::span<const Vertex> position,
                                  std::span<const Vertex> moves, Nimber value) override {
        constexpr int outside = -2;
        constexpr int waiting = -1;
        std::vector<int> numbers(forest_.size(), outside);
        for (const Vertex item : position)
            numbers[ends(item).from] = numbers[ends(item).to] = waiting;
        std::vector<Vertex> order{ends(position[0]).from};
        std::vector<Index> parents{0};
        numbers[order[0]] = 0;
        for (std::size_t next = 0; next < order.size(); ++next) {
            for (const Vertex child : forest_[order[next]]) {
                if (numbers[child] != waiting) continue;
                numbers[child] = static_cast<int>(order.size());
                order.push_back(child);
                parents.push_back(next);
            }
        }
        std::vector<int> own;
        for (const Vertex item : moves)
            own.push_back(std::max(numbers[ends(item).from], numbers[ends(item).to]) -
                          (root_ ? 1 : 0));
        const int found = search_.move_to(worker, Tree(rules_, parents), own, value);
        if (found < 0) return std::nullopt;
        return moves[std::ranges::find(own, found) - own.begin()];
    }

private:
    /// The vertices of the forest that an item covers.
    Edge ends(Vertex item) const { return root_ ? root_->edges[item] : Edge{item, item}; }

    std::optional<Graph> root_;
    Adjacency forest_;
    TreeRules rules_;
    PartSearch<Tree> search_;
};

}  // namespace

std::unique_ptr<KaylesSearch> tree_engine(const Adjacency& graph, const Plan& plan, Tables& tables,
                                          Context& context) {
    return std::make_unique<TreeEngine>(graph, plan, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

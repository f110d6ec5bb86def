// The search by shapes of a line graph, as Arc Kayles on its root. A position is a set of the
// root's vertices, here called cells, and a move takes two that are adjacent.
#include "solvers/kayles/shape_search.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

/// What `KeyedBoard<1>` is to the search of Node Kayles.
class ArcBoard {
public:
    static constexpr int words = 1;
    static constexpr int most_moves = most_root_edges;
    /// In each option, of four cells or more.
    static constexpr int most_parts = 15 * most_moves;
    using Moves = Bits<most_moves / 64>;

    ArcBoard(const Graph& root, int rounds, bool prune)
        : board(Adjacency(root)), keys(board, rounds, salt), prune_(prune) {
        for (const Edge& edge : root.edges) {
            for (const Vertex cell : {edge.from, edge.to}) edges_at_[cell].insert(ends_.size());
            ends_.push_back(Word{1} << edge.from | Word{1} << edge.to);
        }
    }

    Bits<1> cells_of(std::span<const Vertex> edges) const {
        Word cells = 0;
        for (const Vertex edge : edges) cells |= ends_[edge];
        return set_of(cells);
    }

    LASTMOVE_INLINE Moves moves_in(const Bits<1>& set) const {
        Moves one_end;
        Moves both_ends;
        set.for_each([&](int cell) {
            both_ends |= one_end & edges_at_[cell];
            one_end |= edges_at_[cell];
        });
        return both_ends;
    }

    /// The cells that this isolates go in `simplify`, and only then do siblings meet.
    LASTMOVE_INLINE Remainder after(Word set, int move) const { return {set & ~ends_[move], 0}; }
    static constexpr bool recalls_cores = false;

    /// An isolated cell offers no move. Call a cell a hub if it has a leaf. While a hub is there so
    /// is its leaf, so a cell whose neighbours are all hubs adds no option: by induction, taking it
    /// with a hub comes to the same as taking that hub's leaf. Such cells are dropped, but for one
    /// leaf of each hub.
    template <class Graph, class Sets, int Vectors>
    LASTMOVE_INLINE void simplify(const Graph& graph, Sets (&sets)[Vectors]) const {
        Sets hubs[Vectors]{};
        Sets kept[Vectors]{};
        for (int cell = prune_ ? 0 : graph.size(); cell < graph.size(); ++cell) {
            for (int i = 0; i < Vectors; ++i) {
                const Sets around = sets[i] & graph.neighbours(cell);
                const auto at_most_one = Sets((around & (around - 1)) == 0);
                const Sets leaf = sets[i] & graph.bit(cell) & at_most_one;
                Graph::add_where(kept[i], around & ~hubs[i], leaf);
                Graph::add_where(hubs[i], leaf, around);
            }
        }
        Sets others[Vectors];
        for (int i = 0; i < Vectors; ++i) others[i] = sets[i] & ~hubs[i];
        for (int cell = 0; cell < graph.size(); ++cell) {
            const Sets around = Sets{} + graph.neighbours(cell);
            for (int i = 0; i < Vectors; ++i)
                Graph::add_where(kept[i], others[i] & graph.bit(cell), around);
        }
        for (int i = 0; i < Vectors; ++i) sets[i] &= hubs[i] | kept[i];
    }

    /// Up to three cells allow one move.
    static constexpr int most_small() { return 3; }
    static Nimber small_nimber(const Bits<1>& /*set*/) { return 1; }
    LASTMOVE_INLINE static int effort(const Part<1>& part) {
        return 12 * part.edges + 6 * part.size;
    }

    static constexpr std::uint64_t id = 1;
    Board<1> board;
    ShapeKeys<1> keys;

private:
    /// Keeps these keys apart from those of Node Kayles on the same shapes.
    static constexpr Key<2> salt{0x452821E638D01377, 0xBE5466CF34E90C6C};

    bool prune_;
    std::vector<Word> ends_;
    std::array<Moves, 64> edges_at_{};
};

class ArcEngine final : public KaylesSearch {
public:
    ArcEngine(const Plan& plan, Tables& tables, Context& context)
        : search_(plan.root->edges.size(), tables, context),
          keyed_(*plan.root, plan.rounds, context.uses_rule(rule::hubs)) {}

    /// A set of edges is a position only if it has every edge between its cells.
    bool serves(std::span<const Vertex> position) const override {
        return keyed_.moves_in(keyed_.cells_of(position)).count() == std::ssize(position);
    }

    std::optional<Vertex> move_to(Worker& worker, std::span<const Vertex> position,
                                  std::span<const Vertex> moves, Nimber value) override {
        ArcBoard::Moves allowed;
        for (const Vertex move : moves) allowed.insert(move);
        const int found =
            search_.move_to(worker, keyed_, keyed_.cells_of(position), allowed, value);
        if (found < 0) return std::nullopt;
        return found;
    }

private:
    ShapeSearch search_;
    ArcBoard keyed_;
};

}  // namespace

std::unique_ptr<KaylesSearch> arc_engine(const Adjacency& /*graph*/, const Plan& plan,
                                         Tables& tables, Context& context) {
    return std::make_unique<ArcEngine>(plan, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

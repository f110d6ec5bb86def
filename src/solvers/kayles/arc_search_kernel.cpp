// The search by shapes of a line graph, as Arc Kayles on its root. A position is a set of the
// root's vertices, here called cells, and a move takes two that are adjacent.
#include "solvers/kayles/shape_search.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

/// What `Frame<1>` is to the search of Node Kayles.
class ArcFrame {
public:
    static constexpr int words = 1;
    static constexpr int most_moves = most_root_edges;
    /// In each option, of four cells or more.
    static constexpr int most_parts = 15 * most_moves;
    using Moves = Bits<most_moves / 64>;

    ArcFrame(const Graph& root, int rounds, bool prune)
        : board(Adjacency(root)), keys(board, rounds, salt), prune_(prune) {
        for (const Edge& edge : root.edges) {
            for (const Vertex cell : {edge.from, edge.to}) edges_at_[cell].insert(ends_.size());
            ends_.push_back(Word{1} << edge.from | Word{1} << edge.to);
        }
        for (int cell = 0; cell < board.size(); ++cell) {
            auto& counts = counts_[cell / 8];
            const Count alone{board.neighbours(Word{1} << cell), 0};
            const int bit = 1 << cell % 8;
            for (int lower = 0; lower < bit; ++lower) counts[bit + lower] = counts[lower] + alone;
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

    /// An isolated cell offers no move.
    LASTMOVE_INLINE Remainder after(Word set, int move) const {
        const Word left = set & ~ends_[move];
        return {left & board.neighbours(left), 0};
    }

    /// Call a cell a hub if it has a leaf. While a hub is there so is its leaf, so a cell whose
    /// neighbours are all hubs adds no option: by induction, taking it with a hub comes to the same
    /// as taking that hub's leaf. Such cells are dropped, but for one leaf of each hub.
    LASTMOVE_INLINE Word simplified(Word core) const {
        if (!prune_) return core;
        const auto of_byte = [&](int byte) { return counts_[byte][core >> 8 * byte & 255]; };
        Count count = of_byte(0) + of_byte(1) + of_byte(2) + of_byte(3) + of_byte(4);
        if (board.size() > 40) count = count + of_byte(5) + of_byte(6) + of_byte(7);
        Word leaves = core & ~count.twice;
        const Word hubs = board.neighbours(leaves) & core;
        if (__builtin_popcountll(leaves) != __builtin_popcountll(hubs)) {
            Word one_each = 0;
            set_of(hubs).for_each([&](int hub) {
                const Word own = board.closed(hub).without(hub).word(0) & leaves;
                one_each |= own & -own;
            });
            leaves = one_each;
        }
        return hubs | leaves | (core & board.neighbours(core & ~hubs));
    }

    /// Up to three cells allow one move.
    static constexpr int most_small() { return 3; }
    static Nimber small_nimber(const Bits<1>& /*set*/) { return 1; }
    LASTMOVE_INLINE static int effort(const Part<1>& part) {
        return 12 * part.edges + 6 * part.size;
    }
    static constexpr std::size_t set_bytes() { return 0; }

    static constexpr std::uint64_t id = 1;
    Board<1> board;
    ShapeKeys<1> keys;

private:
    /// Keeps these keys apart from those of Node Kayles on the same shapes.
    static constexpr Key<2> salt{0x452821E638D01377, 0xBE5466CF34E90C6C};

    /// The cells that have a neighbour in some set, and those that have two.
    struct Count {
        Word once = 0;
        Word twice = 0;

        LASTMOVE_INLINE Count operator+(const Count& other) const {
            return {once | other.once, twice | other.twice | (once & other.once)};
        }
    };

    bool prune_;
    std::vector<Word> ends_;
    std::array<Moves, 64> edges_at_{};
    /// For each byte of a set.
    std::array<std::array<Count, 256>, 8> counts_{};
};

class ArcEngine final : public Engine {
public:
    ArcEngine(const Plan& plan, Tables& tables, Context& context)
        : context_(context),
          search_(plan.root->edges.size(), tables, context),
          frame_(*plan.root, plan.rounds, context.uses_rule(rule::hubs)) {}

    /// A set of edges is a position only if it has every edge between its cells.
    bool serves(std::span<const Vertex> position) const override {
        return frame_.moves_in(frame_.cells_of(position)).count() == std::ssize(position);
    }

    std::optional<Vertex> move_to(std::span<const Vertex> position, std::span<const Vertex> moves,
                                  Nimber value) override {
        ArcFrame::Moves allowed;
        for (const Vertex move : moves) allowed.insert(move);
        int found = -1;
        context_.run([&](Worker& worker) {
            found = search_.move_to(worker, frame_, frame_.cells_of(position), allowed, value);
        });
        if (found < 0) return std::nullopt;
        return found;
    }

private:
    Context& context_;
    ShapeSearch search_;
    ArcFrame frame_;
};

}  // namespace

std::unique_ptr<Engine> arc_engine(const Adjacency& /*graph*/, const Plan& plan, Tables& tables,
                                   Context& context) {
    return std::make_unique<ArcEngine>(plan, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

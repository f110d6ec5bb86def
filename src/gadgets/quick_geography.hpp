// Vertex geography on up to 64 vertices, for millions of games of a few moves. The tuned solver
// takes longer to set up than such a game takes here; what is not quick here is left to it.
#pragma once

#include <array>
#include <bit>
#include <optional>
#include <vector>

#include "base/bits.hpp"
#include "games/geography/geography.hpp"

namespace lastmove::gadgets {

struct QuickBoard {
    static constexpr int most_vertices = 64;
    static constexpr int most_height = 8;

    std::array<Word, most_vertices> out;
    /// Filled in only for free deletion on a digraph.
    std::array<Word, most_vertices> in;
    /// Set h has the vertices that are higher than h.
    std::array<Word, most_height> above;
    /// In an impartial game both are the one token.
    int mine = 0;
    int theirs = 0;
    /// Above 0. Boards with the same number have the same arcs, and share what is found out.
    Word number = 0;
};

template <int Heights>
class QuickGeography {
public:
    explicit QuickGeography(geography::Variant variant)
        : variant_(variant), table_(1 << table_bits) {}

    /// None if that takes too many nodes. They are added to `work`.
    std::optional<bool> mover_wins(const QuickBoard& board, std::uint64_t& work) {
        out_ = board.out.data();
        in_ = variant_.directed ? board.in.data() : out_;
        nodes_left_ = most_nodes;
        board_ = board.number;
        Levels above;
        std::copy_n(board.above.begin(), Heights, above.begin());
        const Word open = entrances(above, board.mine, board.theirs);
        const bool won = open != 0 && wins(above, board.mine, board.theirs, open);
        work += most_nodes - nodes_left_;
        return nodes_left_ < 0 ? std::nullopt : std::optional(won);
    }

private:
    using Levels = std::array<Word, Heights>;

    static constexpr int table_bits = 13;
    static constexpr int most_nodes = 4000;

    /// With the whole state, so that no two are confused.
    struct Entry {
        Levels above{};
        Word board = 0;
        int tokens = 0;
        bool won = false;
    };

    static Word bit(int vertex) { return Word{1} << vertex; }

    static Levels lowered(Levels above, Word vertex) {
        for (int level = 0; level < Heights; ++level) {
            const Word stays = level + 1 < Heights ? above[level + 1] & vertex : 0;
            above[level] = (above[level] & ~vertex) | stays;
        }
        return above;
    }

    Word entrances(const Levels& above, int mine, int theirs) const {
        Word open = out_[mine] & above[0] & ~bit(theirs);
        for (int level = 2; level < Heights; ++level) {
            open &= above[level - 1] | ((above[level] >> mine & 1) - 1);
        }
        return open;
    }

    /// Whether `wanted` holds after some move; it is given the state and the replies.
    LASTMOVE_INLINE bool any_move(const Levels& above, int mine, int theirs, Word open,
                                  const auto& wanted) const {
        const Levels left = lowered(above, bit(mine));
        for (; open != 0; open &= open - 1) {
            const int to = std::countr_zero(open);
            const int next = variant_.partizan ? theirs : to;
            if (wanted(left, next, to, entrances(left, next, to))) return true;
            if (!variant_.free) continue;
            for (Word others = in_[to] & above[0] & ~bit(mine) & ~bit(theirs); others != 0;
                 others &= others - 1) {
                const Levels after = lowered(above, others & -others);
                if (wanted(after, next, to, entrances(after, next, to))) return true;
            }
        }
        return false;
    }

    /// A vertex that no token can reach is never entered. It is never lowered either, except by
    /// free deletion on a digraph. So it can go, and more states are alike.
    void drop_unreachable(Levels& above, Word tokens) const {
        if (variant_.directed && variant_.free) return;
        Word reached = tokens;
        for (Word layer = tokens; layer != 0; reached |= layer) {
            Word next = 0;
            for (; layer != 0; layer &= layer - 1) next |= out_[std::countr_zero(layer)];
            layer = next & above[0] & ~reached;
        }
        for (Word& level : above) level &= reached;
    }

    /// Past the limit on nodes, the answer means nothing.
    bool wins(Levels above, int mine, int theirs, Word open) {
        // A forced move is not worth a place in the table.
        if (!variant_.free && (open & (open - 1)) == 0) {
            above = lowered(above, bit(mine));
            const int to = std::countr_zero(open);
            const int next = variant_.partizan ? theirs : to;
            const Word replies = entrances(above, next, to);
            return replies == 0 || !wins(above, next, to, replies);
        }
        const auto stuck = [](const Levels&, int, int, Word replies) { return replies == 0; };
        if (any_move(above, mine, theirs, open, stuck)) return true;
        drop_unreachable(above, bit(mine) | bit(theirs));

        const int tokens = mine << 6 | theirs;
        Word hash = board_ << 12 | tokens;
        for (const Word level : above) hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15 + level;
        Entry& entry = table_[hash * 0xBF58476D1CE4E5B9 >> (64 - table_bits)];
        Word differences = (entry.board ^ board_) | (entry.tokens ^ tokens);
        for (int level = 0; level < Heights; ++level)
            differences |= entry.above[level] ^ above[level];
        if (differences == 0) return entry.won;

        if (--nodes_left_ < 0) return true;

        // Moves that leave a single vertex to go to come first.
        bool won = false;
        for (const bool forcing : {true, false}) {
            won =
                won || any_move(above, mine, theirs, open,
                                [&](const Levels& after, int next, int other, Word replies) {
                                    return ((replies & (replies - 1)) == 0) == forcing &&
                                           (!wins(after, next, other, replies) || nodes_left_ < 0);
                                });
        }
        if (nodes_left_ >= 0) entry = {above, board_, tokens, won};
        return won;
    }

    geography::Variant variant_;
    std::vector<Entry> table_;
    const Word* out_ = nullptr;
    const Word* in_ = nullptr;
    Word board_ = 0;
    int nodes_left_ = 0;
};

}  // namespace lastmove::gadgets

// A graph as rows of bits. A position is a set of its vertices.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "core/graph.hpp"
#include "platform/kernel.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// The members of `set` that are in `within`, renumbered from 0 as `within` lists them. `within`
/// has at most 64 members.
template <int Words>
LASTMOVE_INLINE Word renumbered(const Bits<Words>& set, const Bits<Words>& within) {
    Word packed = extract_bits(set.word(0), within.word(0));
    int shift = 0;
    for (int i = 1; i < set.words(); ++i) {
        shift += __builtin_popcountll(within.word(i - 1));
        packed |= extract_bits(set.word(i), within.word(i)) << (shift & 63);
    }
    return packed;
}

/// The inverse of `renumbered`.
template <int Words>
LASTMOVE_INLINE Bits<Words> members_at(Word places, const Bits<Words>& within) {
    Bits<Words> set = within;
    for (int i = 0; i < set.words(); ++i) {
        set.word(i) = deposit_bits(places, within.word(i));
        places >>= __builtin_popcountll(within.word(i)) & 63;
    }
    return set;
}

LASTMOVE_INLINE Bits<1> set_of(Word word) {
    Bits<1> set;
    set.word(0) = word;
    return set;
}

/// The words outside which a set, itself not empty, has no member.
struct WordSpan {
    explicit WordSpan(const Bits<any_width>& set) : first(set.lowest() / 64), end(set.words()) {
        while (set.word(end - 1) == 0) --end;
    }

    int first;
    int end;
};

template <int Words>
class Board {
public:
    using Set = Bits<Words>;

    explicit Board(const Adjacency& graph) : size_(static_cast<int>(graph.size())) {
        if constexpr (Words != 1) closed_.resize(size_);
        for (int vertex = 0; vertex < size_; ++vertex) {
            closed_[vertex] = set_of(graph[vertex]).with(vertex);
        }
        list_neighbourhoods();
    }

    /// The subgraph on at most 64 vertices of a wider board, in the same order.
    template <int Wide>
    Board(const Board<Wide>& wide, const Bits<Wide>& vertices) {
        static_assert(Words == 1);
        vertices.for_each([&](int vertex) {
            closed_[size_++].word(0) = renumbered(wide.closed(vertex), vertices);
        });
        list_neighbourhoods();
    }

    int size() const { return size_; }
    /// The vertex with its neighbours: what a move there deletes.
    LASTMOVE_INLINE const Set& closed(int vertex) const { return closed_[vertex]; }

    Set set_of(std::span<const Vertex> vertices) const {
        Set set(size_);
        for (const Vertex vertex : vertices) set.insert(vertex);
        return set;
    }

    LASTMOVE_INLINE Set without_isolated(const Set& set) const {
        if constexpr (Words == 1) {
            return set & LASTMOVE_KERNEL::set_of(neighbours(set.word(0)));
        } else {
            Set kept = set;
            set.for_each([&](int vertex) {
                if ((closed_[vertex] & set).count() == 1) kept.erase(vertex);
            });
            return kept;
        }
    }

    /// The set must not be empty.
    LASTMOVE_INLINE Set some_component(const Set& set) const {
        if constexpr (Words == 1) {
            const Word within = set.word(0);
            // Labels sweep across the graph, so from the middle one all others are few steps away.
            const Word middle = deposit_bits(Word{1} << __builtin_popcountll(within) / 2, within);
            Word reached = closed_[__builtin_ctzll(middle)].word(0) & within;
            while (true) {
                const Word half_way = reached | (neighbours(reached) & within);
                reached = half_way | (neighbours(half_way) & within);
                if (static_cast<int>(reached == within) | static_cast<int>(reached == half_way))
                    break;
            }
            return LASTMOVE_KERNEL::set_of(reached);
        } else {
            if constexpr (Words == any_width) return flood_by_spans(set);
            const Set reached = closed_[set.lowest()] & set;
            Set missing = set - reached;
            for (Set waiting = reached; !waiting.empty() && !missing.empty();) {
                const Set& row = closed_[waiting.pop_lowest()];
                for (int i = 0; i < set.words(); ++i) {
                    waiting.word(i) |= row.word(i) & missing.word(i);
                    missing.word(i) &= ~row.word(i);
                }
            }
            return set - missing;
        }
    }

    /// One word only: the union of the open neighbourhoods, looked up a byte of the set at a time.
    LASTMOVE_INLINE Word neighbours(Word set) const {
        const auto of_byte = [&](int byte) { return neighbourhoods_[byte][set >> 8 * byte & 255]; };
        const Word low = of_byte(0) | of_byte(1) | of_byte(2) | of_byte(3) | of_byte(4);
        return size_ <= 40 ? low : low | of_byte(5) | of_byte(6) | of_byte(7);
    }

private:
    /// Labels sweep across the graph, so most words of a wide row are 0.
    Set flood_by_spans(const Set& set) const {
        Set missing = set;
        Set waiting = set.cleared();
        waiting.insert(missing.pop_lowest());
        Word* const missing_words = &missing.word(0);
        Word* const waiting_words = &waiting.word(0);
        for (int at = 0, words = set.words(); at < words;) {
            if (waiting_words[at] == 0) {
                ++at;
                continue;
            }
            const int vertex = 64 * at + __builtin_ctzll(waiting_words[at]);
            waiting_words[at] &= waiting_words[at] - 1;
            const WordSpan span = spans_[vertex];
#pragma GCC unroll 1
            for (int i = span.first; i != span.end; ++i) {
                const Word reached = closed_[vertex].word(i) & missing_words[i];
                waiting_words[i] |= reached;
                missing_words[i] ^= reached;
                if (reached != 0) at = std::min(at, i);
            }
        }
        return set - missing;
    }

    void list_neighbourhoods() {
        if constexpr (Words == any_width) {
            for (const Set& row : closed_) spans_.emplace_back(row);
        }
        if constexpr (Words == 1) {
            for (auto& unions : neighbourhoods_) unions[0] = 0;
            for (int vertex = 0; vertex < size_; ++vertex) {
                auto& unions = neighbourhoods_[vertex / 8];
                const Word open = closed_[vertex].without(vertex).word(0);
                const int bit = 1 << vertex % 8;
                for (int lower = 0; lower < bit; ++lower)
                    unions[bit + lower] = unions[lower] | open;
            }
        }
    }

    int size_ = 0;
    std::conditional_t<Words == 1, std::array<Set, 64>, std::vector<Set>> closed_;
    std::array<std::array<Word, 256>, Words == 1 ? 8 : 0> neighbourhoods_;
    /// Any width only: of the rows.
    std::vector<WordSpan> spans_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

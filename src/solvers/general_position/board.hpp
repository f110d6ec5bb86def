// Positions as hypergraphs. The triples in line are fixed; a position is its playable points, and
// for each of them the points that playing it leaves open.
#pragma once

#include <cstdlib>
#include <optional>
#include <vector>

#include "platform/kernel.hpp"
#include "solvers/general_position/arena.hpp"

namespace lastmove::general_position::LASTMOVE_KERNEL {

template <int Words>
LASTMOVE_INLINE Bits<Words> load_set(const Word* words, int count) {
    Bits<Words> set(64 * static_cast<std::size_t>(count));
    for (int i = 0; i < set.words(); ++i) set.word(i) = words[i];
    return set;
}

/// A set per point. Only those of a position's playable points are ever set or read, and they may
/// hold points of other components.
template <int Words>
class OpenSets {
public:
    explicit OpenSets(int /*points*/) {}

    LASTMOVE_INLINE Bits<Words> operator[](Point point) const {
        return load_set<Words>(words_[point], Words);
    }
    LASTMOVE_INLINE Word* words(Point point) { return words_[point]; }
    LASTMOVE_INLINE const Word* words(Point point) const { return words_[point]; }

private:
    Word words_[64 * Words][Words];
};

template <>
class OpenSets<any_width> {
public:
    explicit OpenSets(int points) : width_(words_for(points)), words_(new Word[width_ * points]) {}

    Bits<any_width> operator[](Point point) const {
        return load_set<any_width>(&words_[point * width_], static_cast<int>(width_));
    }
    Word* words(Point point) { return &words_[point * width_]; }
    const Word* words(Point point) const { return &words_[point * width_]; }

private:
    std::size_t width_;
    std::unique_ptr<Word[]> words_;
};

/// Of 64 points with these distances from two that are `apart`, those in line with the two.
inline Word line_word(const std::int32_t* from_a, const std::int32_t* from_b, std::int32_t apart) {
    Word word = 0;
#ifdef __AVX2__
    const __m256i span = _mm256_set1_epi32(apart);
    for (int i = 0; i < 64; i += 8) {
        const __m256i a = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from_a + i));
        const __m256i b = _mm256_loadu_si256(reinterpret_cast<const __m256i*>(from_b + i));
        const __m256i in_line = _mm256_cmpeq_epi32(_mm256_add_epi32(a, b), span) |
                                _mm256_cmpeq_epi32(_mm256_abs_epi32(_mm256_sub_epi32(a, b)), span);
        word |= static_cast<Word>(_mm256_movemask_ps(_mm256_castsi256_ps(in_line))) << i;
    }
#else
    for (int i = 0; i < 64; ++i) {
        const bool in_line =
            from_a[i] + from_b[i] == apart || std::abs(from_a[i] - from_b[i]) == apart;
        word |= static_cast<Word>(in_line) << i;
    }
#endif
    return word;
}

template <int Words>
class Board {
public:
    using Set = Bits<Words>;
    using Open = OpenSets<Words>;

    Board(const Arena& arena, Context& context)
        : arena_(arena),
          context_(context),
          size_(arena.size()),
          width_(Words == any_width ? words_for(size_) : Words) {
        const std::size_t words = size_ * size_ * width_;
        if (Words == any_width && words > most_table_words) return;
        lines_.resize(words);
        for (Point a = 0; a < arena.size(); ++a) {
            context.check_limits();
            for (Point b = 0; b < a; ++b) {
                for (int i = 0; i < words_for(size_); ++i) {
                    lines_[offset(a, b) + i] = lines_[offset(b, a) + i] = find_line(a, b, i);
                }
            }
        }
    }

    const Arena& arena() const { return arena_; }
    int size() const { return static_cast<int>(size_); }
    /// Whether `line` is a mere look-up.
    bool tabled() const { return Words != any_width || !lines_.empty(); }

    /// One word of the set of points in line with two distinct points, which may be among them.
    LASTMOVE_INLINE Word line(Point a, Point b, int word) const {
        return tabled() ? lines_[offset(a, b) + word] : find_line(a, b, word);
    }

    /// Calls `use(index, word)` for the words of what is left, of `left`, after a move and a reply.
    template <class Use>
    LASTMOVE_INLINE void after_reply(Point move, Point reply, const Set& left, const Open& open,
                                     Use use) const {
        for (int i = 0; i < left.words(); ++i) {
            const Word word = open.words(reply)[i] & left.word(i);
            use(i, Words == any_width && word == 0 ? 0 : word & ~line(move, reply, i));
        }
    }

    /// Returns the points that are playable after these moves from the root, and sets `open`.
    Set position_after(const std::vector<Point>& played, Open& open) const {
        Set playable = Set::full(size_);
        for (Point a = 0; a < size(); ++a) {
            context_.check_limits();
            Set left = playable.without(a);
            for (Point b = 0; b < size(); ++b) {
                if (arena_.clash_at_root(a, b)) left.erase(b);
            }
            for (int i = 0; i < left.words(); ++i) open.words(a)[i] = left.word(i);
        }
        for (const Point point : played) {
            context_.check_limits();
            playable = play(point, playable, open, open);
        }
        return playable;
    }

    /// Sets `open` for just these points, which are playable after the moves.
    void open_within(const Set& playable, const std::vector<Point>& played, Open& open) const {
        playable.for_each([&](Point a) {
            Set left = playable.without(a);
            for (const Point point : played) {
                for (int i = 0; i < left.words(); ++i) {
                    if (left.word(i) != 0) left.word(i) &= ~line(point, a, i);
                }
            }
            if (arena_.has_taken_at_root()) {
                Set(left).for_each([&](Point b) {
                    if (arena_.clash_at_root(a, b)) left.erase(b);
                });
            }
            for (int i = 0; i < left.words(); ++i) open.words(a)[i] = left.word(i);
        });
    }

    /// Returns the points left after a move, and sets `next`, which may be `open` itself.
    LASTMOVE_INLINE Set play(Point point, const Set& playable, const Open& open, Open& next) const {
        const Set left = open[point] & playable;
        left.for_each([&](Point other) {
            after_reply(point, other, left, open,
                        [&](int i, Word word) { next.words(other)[i] = word; });
        });
        return left;
    }

    /// The playable points that pairs and triples tie to the lowest one. A triple that holds a
    /// forbidden pair forbids nothing more, and ties nothing.
    Set first_component(const Set& playable, const Open& open) const {
        Set outside = playable;
        Set pairs_due = playable.cleared().with(outside.pop_lowest());
        Set triples_due = pairs_due;
        while (!outside.empty() && !triples_due.empty()) {
            Set tied = playable.cleared();
            if (!pairs_due.empty()) {
                tied = outside - open[pairs_due.pop_lowest()];
            } else {
                const Point inner = triples_due.pop_lowest();
                const Set beside = open[inner] & playable;
                outside.for_each([&](Point outer) {
                    if (in_triple(inner, outer, beside, open)) tied.insert(outer);
                });
                if (!tabled()) context_.check_limits();
            }
            outside -= tied;
            pairs_due |= tied;
            triples_due |= tied;
        }
        return playable - outside;
    }

    /// Calls `visit` with each component but a largest, and returns that one.
    template <class Visit>
    Set split(Set playable, const Open& open, const Visit& visit) const {
        Set largest = first_component(playable, open);
        for (playable -= largest; !playable.empty();) {
            Set part = first_component(playable, open);
            playable -= part;
            if (part.count() > largest.count()) std::swap(part, largest);
            visit(part);
        }
        return largest;
    }

    /// The same for positions with the same playable points and forbidden pairs, however reached.
    Key<2> shape_key(const Set& playable, const Open& open) const {
        Fingerprint fingerprint;
        fingerprint.add(arena_.root_key()[0]);
        fingerprint.add(playable);
        playable.for_each([&](Point point) {
            // Pairs are symmetric, so the words up to a point's own say it all.
            for (int i = 0; i <= point / 64; ++i) {
                if (playable.word(i) != 0) fingerprint.add(open.words(point)[i] & playable.word(i));
            }
        });
        return fingerprint.key();
    }

    Arena::Orbits orbits(const Set& taken, const Set& playable) const {
        std::vector<Arena::Status> statuses(size_, Arena::Status::out);
        taken.for_each([&](Point point) { statuses[point] = Arena::Status::taken; });
        playable.for_each([&](Point point) { statuses[point] = Arena::Status::playable; });
        return arena_.orbits(statuses);
    }

private:
    /// 32 MB, or 640 points. Past that each line is worked out from the distances when needed.
    static constexpr std::size_t most_table_words = std::size_t{4} << 20;

    LASTMOVE_INLINE std::size_t offset(Point a, Point b) const {
        return (a * size_ + b) * (Words == any_width ? width_ : Words);
    }

    /// Whether two points make a triple with one that each leaves open; `beside` is that of the
    /// first.
    LASTMOVE_INLINE bool in_triple(Point a, Point b, const Set& beside, const Open& open) const {
        for (int i = 0; i < beside.words(); ++i) {
            const Word word = beside.word(i) & open.words(b)[i];
            if (word != 0 && (word & line(a, b, i)) != 0) return true;
        }
        return false;
    }

    Word find_line(Point a, Point b, int word) const {
        const std::int32_t apart = arena_.distances(a)[b];
        if (apart == Arena::far || word >= words_for(size_)) return 0;
        return line_word(arena_.distances(a) + 64 * word, arena_.distances(b) + 64 * word, apart);
    }

    const Arena& arena_;
    Context& context_;
    std::size_t size_;
    int width_;
    std::vector<Word> lines_;
};

}  // namespace lastmove::general_position::LASTMOVE_KERNEL

// Sets of small numbers. Bits<1>, Bits<2>, Bits<4>... hold that many 64-bit words in registers;
// Bits<any_width> has the same interface and takes its width when it is made.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>

/// For the small functions of a hot loop. Being always inlined, they also take on the instruction
/// set of the kernel that calls them.
#ifdef __OPTIMIZE__
#define LASTMOVE_INLINE __attribute__((always_inline)) inline
#else
#define LASTMOVE_INLINE inline
#endif

namespace lastmove {

using Word = std::uint64_t;

inline constexpr int any_width = 0;

constexpr int words_for(std::size_t bits) { return static_cast<int>((bits + 63) / 64); }

template <int Words>
class WordArray {
public:
    WordArray() = default;
    LASTMOVE_INLINE explicit WordArray(int /*words*/) {}

    static constexpr int size() { return Words; }
    LASTMOVE_INLINE Word& operator[](int index) { return words_[index]; }
    LASTMOVE_INLINE Word operator[](int index) const { return words_[index]; }

private:
    std::array<Word, Words> words_{};
};

/// Up to 1,024 bits need no allocation.
template <>
class WordArray<any_width> {
public:
    WordArray() = default;
    explicit WordArray(int words) {
        resize(words);
        std::fill_n(data_, size_, 0);
    }
    WordArray(const WordArray& other) { *this = other; }
    WordArray& operator=(const WordArray& other) {
        if (this == &other) return *this;
        if (size_ != other.size_) resize(other.size_);
        std::copy_n(other.data_, size_, data_);
        return *this;
    }
    ~WordArray() { resize(0); }

    int size() const { return size_; }
    Word& operator[](int index) { return data_[index]; }
    Word operator[](int index) const { return data_[index]; }

private:
    static constexpr int local_words = 16;

    void resize(int words) {
        Word* const fresh = words > local_words ? new Word[words] : local_;
        if (size_ > local_words) delete[] data_;
        data_ = fresh;
        size_ = words;
    }

    Word local_[local_words];
    Word* data_ = local_;
    int size_ = 0;
};

/// Both sides of an operation must have been made with the same capacity.
template <int Words>
class Bits {
public:
    static constexpr int width = Words;

    /// The empty set. With `any_width` it has no room until it is assigned to.
    Bits() = default;
    /// The empty set, with room for the members below `capacity`.
    LASTMOVE_INLINE explicit Bits(std::size_t capacity) : words_(words_for(capacity)) {}

    /// The members 0 to count - 1.
    static Bits full(std::size_t count) {
        Bits set(count);
        for (std::size_t index = 0; index < count / 64; ++index) set.words_[index] = ~Word{0};
        if (count % 64 != 0) set.words_[count / 64] = (Word{1} << count % 64) - 1;
        return set;
    }

    /// The empty set with this one's capacity.
    LASTMOVE_INLINE Bits cleared() const { return Bits(64 * static_cast<std::size_t>(words())); }

    LASTMOVE_INLINE int words() const { return words_.size(); }
    LASTMOVE_INLINE Word word(int index) const { return words_[index]; }
    LASTMOVE_INLINE Word& word(int index) { return words_[index]; }

    LASTMOVE_INLINE bool contains(unsigned member) const {
        return (words_[word_of(member)] >> member % 64 & 1) != 0;
    }
    LASTMOVE_INLINE void insert(unsigned member) { words_[word_of(member)] |= mask_of(member); }
    LASTMOVE_INLINE void erase(unsigned member) { words_[word_of(member)] &= ~mask_of(member); }
    LASTMOVE_INLINE Bits with(unsigned member) const {
        Bits set = *this;
        set.insert(member);
        return set;
    }
    LASTMOVE_INLINE Bits without(unsigned member) const {
        Bits set = *this;
        set.erase(member);
        return set;
    }

    LASTMOVE_INLINE bool empty() const {
        Word any = 0;
        for (int i = 0; i < words(); ++i) any |= words_[i];
        return any == 0;
    }
    LASTMOVE_INLINE int count() const {
        int total = 0;
        for (int i = 0; i < words(); ++i) total += __builtin_popcountll(words_[i]);
        return total;
    }
    LASTMOVE_INLINE bool intersects(const Bits& other) const {
        Word any = 0;
        for (int i = 0; i < words(); ++i) any |= words_[i] & other.words_[i];
        return any != 0;
    }
    LASTMOVE_INLINE bool subset_of(const Bits& other) const {
        Word any = 0;
        for (int i = 0; i < words(); ++i) any |= words_[i] & ~other.words_[i];
        return any == 0;
    }

    /// The set must not be empty.
    LASTMOVE_INLINE int lowest() const {
        int i = 0;
        while (i + 1 < words() && words_[i] == 0) ++i;
        return 64 * i + __builtin_ctzll(words_[i]);
    }
    LASTMOVE_INLINE int pop_lowest() {
        const int member = lowest();
        Word& holder = words_[word_of(member)];
        holder &= holder - 1;
        return member;
    }

    /// Calls `visit` with each member, in increasing order.
    template <class Visit>
    LASTMOVE_INLINE void for_each(Visit visit) const {
        for (int i = 0; i < words(); ++i) {
            for (Word rest = words_[i]; rest != 0; rest &= rest - 1) {
                visit(64 * i + __builtin_ctzll(rest));
            }
        }
    }

    LASTMOVE_INLINE Bits& operator&=(const Bits& other) {
        for (int i = 0; i < words(); ++i) words_[i] &= other.words_[i];
        return *this;
    }
    LASTMOVE_INLINE Bits& operator|=(const Bits& other) {
        for (int i = 0; i < words(); ++i) words_[i] |= other.words_[i];
        return *this;
    }
    LASTMOVE_INLINE Bits& operator^=(const Bits& other) {
        for (int i = 0; i < words(); ++i) words_[i] ^= other.words_[i];
        return *this;
    }
    /// Set difference.
    LASTMOVE_INLINE Bits& operator-=(const Bits& other) {
        for (int i = 0; i < words(); ++i) words_[i] &= ~other.words_[i];
        return *this;
    }
    LASTMOVE_INLINE friend Bits operator&(Bits a, const Bits& b) { return a &= b; }
    LASTMOVE_INLINE friend Bits operator|(Bits a, const Bits& b) { return a |= b; }
    LASTMOVE_INLINE friend Bits operator^(Bits a, const Bits& b) { return a ^= b; }
    LASTMOVE_INLINE friend Bits operator-(Bits a, const Bits& b) { return a -= b; }

    LASTMOVE_INLINE bool operator==(const Bits& other) const {
        Word difference = 0;
        for (int i = 0; i < words(); ++i) difference |= words_[i] ^ other.words_[i];
        return difference == 0;
    }
    /// The order of the sets as binary numbers.
    LASTMOVE_INLINE bool operator<(const Bits& other) const {
        int i = words() - 1;
        while (i > 0 && words_[i] == other.words_[i]) --i;
        return i >= 0 && words_[i] < other.words_[i];
    }

private:
    LASTMOVE_INLINE static int word_of(unsigned member) { return Words == 1 ? 0 : member / 64; }
    LASTMOVE_INLINE static Word mask_of(unsigned member) { return Word{1} << member % 64; }

    WordArray<Words> words_;
};

/// Calls `use(std::integral_constant<int, W>())` with the narrowest width W, of 1, 2, 4 and
/// `any_width`, that has at least `words` words.
template <class Use>
decltype(auto) with_width(int words, Use use) {
    if (words <= 1) return use(std::integral_constant<int, 1>());
    if (words <= 2) return use(std::integral_constant<int, 2>());
    if (words <= 4) return use(std::integral_constant<int, 4>());
    return use(std::integral_constant<int, any_width>());
}

}  // namespace lastmove

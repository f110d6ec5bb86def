// Keys of the table: exact where a state fits in 128 bits, else a 128-bit fingerprint.
#pragma once

#include <array>
#include <string_view>

#include "base/bits.hpp"

namespace lastmove {

template <int Words>
using Key = std::array<Word, Words>;

/// A bijection in which every bit of the input moves every bit of the output.
LASTMOVE_INLINE Word scramble(Word word) {
    word = (word ^ word >> 32) * 0x9E3779B97F4A7C15;
    word = (word ^ word >> 29) * 0xBF58476D1CE4E5B9;
    return word ^ word >> 32;
}

/// Folds a sequence of words into 128 bits. Each step is a bijection of the 128-bit state, so two
/// sequences of one length that differ in a single word never collide; other pairs do so with odds
/// of about 2^-128.
class Fingerprint {
public:
    LASTMOVE_INLINE void add(Word word) {
        low_ = scramble(low_ ^ word);
        high_ = scramble(high_ + low_);
        low_ += high_;
    }

    template <int Words>
    LASTMOVE_INLINE void add(const Bits<Words>& set) {
        for (int i = 0; i < set.words(); ++i) add(set.word(i));
    }

    LASTMOVE_INLINE Key<2> key() const { return {low_, high_}; }

private:
    Word low_ = 0x243F6A8885A308D3 ^ static_cast<Word>(LASTMOVE_SEED);
    Word high_ = 0x13198A2E03707344;
};

/// Checkpoints store such fingerprints, so this must never change.
inline void add_text(Fingerprint& fingerprint, std::string_view text) {
    fingerprint.add(text.size());
    for (std::size_t at = 0; at < text.size(); at += 8) {
        Word word = 0;
        for (const unsigned char byte : text.substr(at, 8)) word = word << 8 | byte;
        fingerprint.add(word);
    }
}

/// The words in the key of a set of this width.
constexpr int key_words(int width) { return width == 1 ? 1 : 2; }

template <int Words>
LASTMOVE_INLINE Key<key_words(Words)> key_of(const Bits<Words>& set) {
    if constexpr (Words == 1) {
        return {set.word(0)};
    } else if constexpr (Words == 2) {
        return {set.word(0), set.word(1)};
    } else {
        Fingerprint fingerprint;
        fingerprint.add(set);
        return fingerprint.key();
    }
}

}  // namespace lastmove

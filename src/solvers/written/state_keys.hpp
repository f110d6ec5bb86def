// The keys of the states of a compiled game.
#pragma once

#include <algorithm>
#include <vector>

#include "search/move_list.hpp"
#include "solvers/written/compiled_search.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {

/// A key is the state itself beside a tag if that fits in 128 bits, and otherwise a fingerprint.
template <int Words>
class StateKeys {
public:
    static constexpr int tag_bits = 3;

    /// `salt_bits` is the room for what tells the graphs of a stream apart.
    StateKeys(const Program& program, int vertices, int edges, int salt_bits)
        : program_(program), bits_(tag_bits + salt_bits) {
        for (const Slot& slot : program.slots) {
            int left = slot.sort == Sort::number    ? 32
                       : slot.sort == Sort::numbers ? 8 * vertices
                       : slot.sort == Sort::edges   ? edges
                                                    : vertices;
            for (int word = slot.offset; left > 0; ++word, left -= 64) {
                const int width = std::min(left, 64);
                words_.push_back({word, width, ~Word{0} >> (64 - width)});
                bits_ += width;
            }
        }
    }

    int bits() const { return std::min(bits_, 128); }

    /// No rule can name a vertex, so a state has the value of its image under any symmetry of the
    /// board. States near `root` are known by their least image; further on, play seldom leads to
    /// two images of one state.
    void use_symmetries(std::vector<BoardSymmetry> symmetries, const PackedState& root) {
        symmetries_ = std::move(symmetries);
        root_ = root;
    }

    /// `tag` has the salt above it.
    LASTMOVE_INLINE Key<2> key(const Word* state, Word tag) const {
        if (!symmetries_.empty()) {
            int changes = 0;
            for (const StateWord& part : words_)
                changes += __builtin_popcountll(state[part.word] ^ root_[part.word]);
            if (changes <= most_changes) return key_of_least_image(state, tag);
        }
        return own_key(state, tag);
    }

    /// The same by the least image however far play has gone, for a search that visits all states.
    LASTMOVE_INLINE Key<2> symmetric_key(const Word* state) const {
        return symmetries_.empty() ? own_key(state, 0) : key_of_least_image(state, 0);
    }

private:
    /// The bits in which a state near the root may differ from it.
    static constexpr int most_changes = 10;

    struct StateWord {
        int word;
        int width;
        Word mask;
    };

    LASTMOVE_INLINE Key<2> own_key(const Word* state, Word tag) const {
        if (bits_ > 128) {
            Fingerprint fingerprint;
            fingerprint.add(tag);
            for (const StateWord& part : words_) fingerprint.add(state[part.word]);
            return fingerprint.key();
        }
        Word low = tag;
        Word high = 0;
        for (const StateWord& part : words_) {
            high = high << (part.width - 1) << 1 | low >> (64 - part.width);
            low = low << (part.width - 1) << 1 | (state[part.word] & part.mask);
        }
        return {low, high};
    }

    void write_image(const BoardSymmetry& symmetry, const Word* state, Word* image) const {
        for (const Slot& slot : program_.slots) {
            const Word* const from = state + slot.offset;
            Word* const to = image + slot.offset;
            if (slot.sort == Sort::number) continue;
            if (slot.sort == Sort::numbers) {
                for (std::size_t vertex = 0; vertex < symmetry.vertices.size(); ++vertex) {
                    reinterpret_cast<std::uint8_t*>(to)[symmetry.vertices[vertex]] =
                        reinterpret_cast<const std::uint8_t*>(from)[vertex];
                }
                continue;
            }
            // The root is its own image, so only the changes have to be mapped.
            const std::uint8_t* const map =
                (slot.sort == Sort::edges ? symmetry.edges : symmetry.vertices).data();
            Bits<Words> mapped;
            for (int word = 0; word < Words; ++word) {
                for (Word rest = from[word] ^ root_[slot.offset + word]; rest != 0;
                     rest &= rest - 1) {
                    mapped.insert(map[64 * word + __builtin_ctzll(rest)]);
                }
            }
            for (int word = 0; word < Words; ++word)
                to[word] = mapped.word(word) ^ root_[slot.offset + word];
        }
    }

    __attribute__((noinline)) Key<2> key_of_least_image(const Word* state, Word tag) const {
        const int words = program_.key_words;
        MoveList<Word, 64, true> both;
        for (int word = 0; word < 2 * words; ++word)
            both.add(state[word < words ? word : word - words]);
        Word* least = both.begin();
        Word* image = least + words;
        for (const BoardSymmetry& symmetry : symmetries_) {
            write_image(symmetry, state, image);
            if (std::lexicographical_compare(image, image + words, least, least + words))
                std::swap(image, least);
        }
        return own_key(least, tag);
    }

    const Program& program_;
    int bits_;
    std::vector<StateWord> words_;
    std::vector<BoardSymmetry> symmetries_;
    PackedState root_;
};

}  // namespace lastmove::written::LASTMOVE_KERNEL

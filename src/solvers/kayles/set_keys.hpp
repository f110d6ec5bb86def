// Keys of vertex sets, the same for sets that an automorphism of the graph maps to each other.
#pragma once

#include <vector>

#include "core/key.hpp"
#include "core/symmetry.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

/// A set is keyed by its image under one automorphism, which has the same value whichever is
/// taken. Taking the image of least weight, for random vertex weights, makes equivalent sets agree.
template <int Words>
class SetKeys {
public:
    using Set = Bits<Words>;

    SetKeys(const std::vector<Permutation>& automorphisms, const Key<2>& salt) : salt_(salt) {
        if (automorphisms.size() <= 1) return;
        automorphisms_ = automorphisms;
        const std::size_t count = automorphisms.size();
        vertices_ = automorphisms[0].size();
        blocks_ = (count + lanes - 1) / lanes;
        weights_.resize(blocks_ * vertices_);
        for (std::size_t index = 0; index < blocks_ * lanes; ++index) {
            for (std::size_t vertex = 0; vertex < vertices_; ++vertex) {
                const Word weight = scramble(automorphisms[index % count][vertex] + 1);
                weights_[index / lanes * vertices_ + vertex].of[index % lanes] =
                    static_cast<std::uint32_t>(weight << index_bits);
            }
        }
        for (std::size_t index = 0; index < blocks_ * lanes; ++index) {
            if (index % lanes == 0) indices_.emplace_back();
            indices_.back().of[index % lanes] = index % count;
        }
    }

    LASTMOVE_INLINE Key<2> operator()(const Set& set) const {
        return as_labelled(blocks_ == 0 ? set : lightest_image(set));
    }

    /// The key that the set has where it is its own lightest image.
    LASTMOVE_INLINE Key<2> as_labelled(const Set& set) const {
        const auto key = key_of(set);
        return {key.front() ^ salt_[0], Words == 1 ? salt_[1] : key.back() ^ salt_[1]};
    }

private:
    static constexpr std::size_t lanes = 8;
    /// The low bits of a total weight name its automorphism.
    static constexpr int index_bits = 12;

    struct Weights {
        std::uint32_t __attribute__((vector_size(4 * lanes))) of{};
    };

    LASTMOVE_INLINE Set lightest_image(const Set& set) const {
        auto least = ~Weights{}.of;
        for (std::size_t block = 0; block < blocks_; ++block) {
            const Weights* const weights = &weights_[block * vertices_];
            auto total = indices_[block].of;
            set.for_each([&](int vertex) { total += weights[vertex].of; });
            least = total < least ? total : least;
        }
        std::uint32_t lightest = least[0];
        for (std::size_t lane = 1; lane < lanes; ++lane)
            lightest = std::min(lightest, +least[lane]);
        const Permutation& map = automorphisms_[lightest & ((1U << index_bits) - 1)];
        Set image = set.cleared();
        set.for_each([&](int vertex) { image.insert(map[vertex]); });
        return image;
    }

    Key<2> salt_;
    std::size_t vertices_ = 0;
    std::size_t blocks_ = 0;
    std::vector<Permutation> automorphisms_;
    std::vector<Weights> weights_;
    std::vector<Weights> indices_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

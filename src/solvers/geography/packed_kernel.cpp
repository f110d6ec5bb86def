#include <memory>
#include <utility>

#include "solvers/geography/packed_one_token.hpp"
#include "solvers/geography/packed_two_tokens.hpp"
#include "solvers/geography/search.hpp"

namespace lastmove::geography::LASTMOVE_KERNEL {
namespace {

template <int Bytes, int Planes>
std::unique_ptr<GeographySearch> engine_of(const Arena& arena, Symmetries& symmetries,
                                           Context& context) {
    if (arena.partizan()) {
        return std::make_unique<EncodedSearch<PackedTwoTokens<Bytes, Planes>>>(
            arena, std::move(symmetries), context);
    }
    return std::make_unique<EncodedSearch<PackedOneToken<Bytes, Planes>>>(
        arena, std::move(symmetries), context);
}

}  // namespace

std::unique_ptr<GeographySearch> packed_engine(const Arena& arena, Symmetries symmetries,
                                               Context& context) {
    const bool narrow = context.set_words(arena.size()) == 1;
    const bool flat = arena.tallest() == 1;
    // Each shape adds to the build, so the portable kernel does without the two that gain least.
#ifdef __BMI2__
    if (narrow && !flat) return engine_of<8, most_packed_height>(arena, symmetries, context);
    if (narrow && arena.size() <= 32) return engine_of<4, 1>(arena, symmetries, context);
#endif
    if (!flat) return engine_of<16, most_packed_height>(arena, symmetries, context);
    return narrow ? engine_of<8, 1>(arena, symmetries, context)
                  : engine_of<16, 1>(arena, symmetries, context);
}

}  // namespace lastmove::geography::LASTMOVE_KERNEL

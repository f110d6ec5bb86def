#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

int mex(std::uint32_t options) { return __builtin_ctz(~options); }

int misere_mex(std::uint32_t options) { return options == 0 ? 1 : mex(options); }

/// Conway's misère mex rule ("On Numbers and Games"): a game whose options are all nim heaps, one
/// of them of size 0 or 1, equals the heap of their mex in every misère sum.
int heap_mex(std::uint32_t options) {
    const bool reverses = options == 0 || (options & 3) != 0;
    return reverses && (options >> no_heap & 1) == 0 ? mex(options) : no_heap;
}

}  // namespace

SmallValues::SmallValues(int (*rule)(std::uint32_t options)) {
    values_[starts.back()] = unlisted;
    std::array<Word, most_listed> pairs_with{};
    for (int vertex = 0; vertex < most_listed; ++vertex) {
        pairs_with[vertex] = ~kept_pairs[0][255 ^ 1 << vertex][0];
    }
    for (int vertices = 0; vertices <= most_listed; ++vertices) {
        for (Word code = 0; code <= code_masks[vertices]; ++code) {
            std::uint32_t options = 0;
            for (int move = 0; move < vertices; ++move) {
                const Word others = extract_bits(code, pairs_with[move]);
                const Word spared = others + (others >> move << move);
                const Word rest = extract_bits(code, kept_pairs[0][spared][0]);
                options |= 1U << values_[starts[__builtin_popcountll(spared)] + rest];
            }
            values_[starts[vertices] + code] = rule(options);
        }
    }
}

const SmallValues& SmallValues::values(bool misere) {
    if (misere) {
        static const SmallValues misere_values(misere_mex);
        return misere_values;
    }
    static const SmallValues nimbers(mex);
    return nimbers;
}

const SmallValues& SmallValues::heaps() {
    static const SmallValues heaps(heap_mex);
    return heaps;
}

int misere_heap(const TinyGraph& graph) {
    const SmallGraph packed(graph, false);
    return packed.look_up(SmallValues::heaps(), packed.vertices());
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

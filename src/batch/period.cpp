#include "batch/period.hpp"

#include <algorithm>

namespace lastmove {

std::optional<Period> guess_period(const std::vector<std::string>& values) {
    const std::size_t size = values.size();
    std::optional<Period> best;
    for (std::size_t length = 1; 2 * length + 4 <= size; ++length) {
        // A multiple of a period reaches no further back than the period itself.
        if (best && length % best->length == 0 && length <= (size - best->from) / 2) continue;
        std::size_t from = size - length;
        while (from > 0 && values[from - 1] == values[from - 1 + length]) --from;
        const std::size_t tail = size - from;
        if (tail < 2 * length + 4 || 3 * tail < size) continue;
        if (!best || from < best->from) best = Period{from, length};
    }
    return best;
}

bool proves_period(const Period& period, std::size_t first, std::size_t count,
                   std::size_t most_taken) {
    const std::size_t start = std::max<std::size_t>(first + period.from, 1);
    return first + count >= 2 * (start + period.length) + most_taken;
}

}  // namespace lastmove

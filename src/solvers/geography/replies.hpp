// The move that last won for each placing of the two tokens. On a graph made of gadgets the tokens
// come to the same places again and again, with other vertices deleted far away, and the same move
// mostly wins. Trying it first saves judging the others. It only orders moves, so a clash is
// harmless.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include "core/key.hpp"
#include "games/geography/geography.hpp"

namespace lastmove::geography {

class Replies {
public:
    explicit Replies(Vertex vertices)
        : steps_(std::clamp<std::size_t>(32 * std::size_t{vertices}, 1, 1 << 15)) {}

    std::optional<Step>& at(Vertex mine, Vertex theirs, bool odd_turn) {
        return steps_[scramble((Word{mine} << 32 | theirs) << 1 | Word{odd_turn}) % steps_.size()];
    }

private:
    std::vector<std::optional<Step>> steps_;
};

}  // namespace lastmove::geography

#pragma once

#include <cstdint>

#include "search/worker.hpp"

namespace lastmove {

/// Tells the worker that owns a node, once, that the node has cost enough to try something dear.
class Patience {
public:
    /// Never runs out.
    static constexpr std::uint64_t endless = UINT64_MAX / 2;

    LASTMOVE_INLINE Patience(const Worker& owner, std::uint64_t nodes)
        : owner_(owner), due_(owner.nodes() + nodes) {}

    /// Any thread may ask.
    LASTMOVE_INLINE bool runs_out(const Worker& worker) {
        if (&worker != &owner_ || worker.nodes() < due_) return false;
        due_ = UINT64_MAX;
        return true;
    }

private:
    const Worker& owner_;
    std::uint64_t due_;
};

}  // namespace lastmove

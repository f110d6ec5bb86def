// Solving a game with tokens from each of its starts.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "core/tiny_graph.hpp"
#include "search/context.hpp"

namespace lastmove {

/// The public `solve_all_starts`, without the first `skipped` starts.
void solve_starts(const Position& position, const Options& options, const Tuning& tuning,
                  std::size_t skipped, const std::function<bool(const Result&)>& each);

/// The short cut for streams in which each small graph gets one winner from all its starts. It
/// serves one game and rule set, on one thread.
class TinyStarts {
public:
    /// Some of the graphs of one call.
    using Lanes = Bits<2>;
    static constexpr std::size_t most_graphs = std::size_t{64} * Lanes::width;

    virtual ~TinyStarts() = default;

    virtual int most_vertices() const = 0;
    /// The graphs on which the first player wins from every start, or else from some.
    virtual Lanes first_wins(std::span<const TinyGraph> graphs, bool from_every_start) = 0;
};

}  // namespace lastmove

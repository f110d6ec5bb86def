// Partizan games of forbidden pairs, such as Col, Snort and Domineering. Each move belongs to Left
// or to Right, and some pairs of moves conflict. Playing a move closes it and all that conflict
// with it. A player with no open move loses.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>

#include "core/graph.hpp"
#include "platform/kernel.hpp"
#include "search/value.hpp"

namespace lastmove::pairs {

/// The bits of `Tuning::disabled_rules`. The lower ones are those of written games.
namespace rule {
inline constexpr std::uint32_t bounds = 1U << 8;
inline constexpr std::uint32_t dominated_moves = 1U << 9;
inline constexpr std::uint32_t small_components = 1U << 10;
inline constexpr std::uint32_t shapes = 1U << 11;
inline constexpr std::uint32_t symmetry = 1U << 12;
inline constexpr std::uint32_t mirrors = 1U << 13;
inline constexpr std::uint32_t all = (1U << 14) - (1U << 8);
}  // namespace rule

/// The most moves that a game may have, for both players together.
inline constexpr Vertex most_moves = 4096;

class Search {
public:
    virtual ~Search() = default;

    /// A move that wins when these are the open moves of both players, if there is one.
    virtual std::optional<Vertex> winning_move(std::span<const Vertex> open, bool left_moves) = 0;
};

/// The vertices of the graph are the moves, and the first `left_count` of them are Left's.
using MakeSearch = std::unique_ptr<Search>(const Adjacency& conflicts, Vertex left_count,
                                           Context& context);

class Forms {
public:
    virtual ~Forms() = default;

    /// The canonical form when these are the open moves of both players.
    virtual values::Ref value(std::span<const Vertex> open) = 0;
};

using MakeForms = std::unique_ptr<Forms>(const Adjacency& conflicts, Vertex left_count,
                                         value::Space& space);

LASTMOVE_DECLARE_KERNEL(MakeSearch make_kernel_search; MakeForms make_kernel_forms)

inline std::unique_ptr<Search> make_search(const Adjacency& conflicts, Vertex left_count,
                                           Context& context) {
    return LASTMOVE_PICK_KERNEL(context.kernels(), make_kernel_search)(conflicts, left_count,
                                                                       context);
}

inline std::unique_ptr<Forms> make_forms(const Adjacency& conflicts, Vertex left_count,
                                         value::Space& space) {
    return LASTMOVE_PICK_KERNEL(space.context().kernels(), make_kernel_forms)(conflicts, left_count,
                                                                              space);
}

}  // namespace lastmove::pairs

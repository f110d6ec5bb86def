// The search for one arena, behind an interface that hides how it holds a state.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "platform/kernel.hpp"
#include "solvers/geography/arena.hpp"
#include "solvers/geography/symmetries.hpp"

namespace lastmove::geography {

/// The pruning rules, as bits of `Tuning::disabled_rules`.
namespace rule {
inline constexpr std::uint32_t zones = 1;
inline constexpr std::uint32_t forced_moves = 2;
inline constexpr std::uint32_t twins = 4;
inline constexpr std::uint32_t symmetry = 8;
inline constexpr std::uint32_t dead_ends = 16;
inline constexpr std::uint32_t races = 32;
inline constexpr std::uint32_t head_start = 64;
inline constexpr std::uint32_t sides = 128;
inline constexpr std::uint32_t pairing = 256;
inline constexpr std::uint32_t endgames = 512;
inline constexpr std::uint32_t all = 1023;
}  // namespace rule

class GeographySearch {
public:
    virtual ~GeographySearch() = default;

    virtual bool wins(const ArenaState& placing) = 0;
    /// For one token, in normal play, and a state that the mover wins.
    virtual Nimber nimber_of_win(const ArenaState& placing) = 0;
    /// None if the mover loses or has no move.
    virtual std::optional<Step> winning_step(Worker& worker, const ArenaState& placing) = 0;
    /// For one token, in normal play.
    virtual bool has_nimber(Worker& worker, const ArenaState& placing, Nimber value) = 0;
};

inline constexpr Vertex most_packed_vertices = 128;
inline constexpr int most_packed_height = 4;

/// On bit sets, for arenas within the two limits above.
LASTMOVE_DECLARE_KERNEL(std::unique_ptr<GeographySearch> packed_engine(const Arena& arena,
                                                                       Symmetries symmetries,
                                                                       Context& context))

/// On neighbour lists, for any arena.
std::unique_ptr<GeographySearch> sparse_engine(const Arena& arena, Symmetries symmetries,
                                               Context& context);

}  // namespace lastmove::geography

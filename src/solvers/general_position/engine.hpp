// The search of one arena, behind an interface that hides its bit-set width and instruction set.
//
// The *value* of a position is the one size of a Nim heap beside which its mover loses. In normal
// play that is the nimber. In misère play it obeys the same rule, the least value that no option
// has, except that a finished game has the value 1.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "platform/kernel.hpp"
#include "solvers/general_position/arena.hpp"
#include "solvers/solver.hpp"

namespace lastmove::general_position {

/// Each question is about the position after the moves `played` from the arena's root. In misère
/// play a value that is asked about is 0 or 1.
class GeneralPositionSearch {
public:
    virtual ~GeneralPositionSearch() = default;

    virtual bool has_value(const std::vector<Point>& played, Nimber value) = 0;
    /// Normal play only.
    virtual Nimber nimber(const std::vector<Point>& played) = 0;
    /// A move to a position of this value, or `no_point`.
    virtual Point move_to(const std::vector<Point>& played, Nimber value) = 0;
    /// The same within a search, and for a part of the position that nothing ties to the rest.
    /// `whole` says that there is no rest.
    virtual Point move_within(Worker& worker, const std::vector<Point>& played,
                              const std::vector<Point>& part, bool whole, Nimber value) const = 0;
    /// The most points that can still be taken.
    virtual int most_moves(const std::vector<Point>& played) = 0;
};

LASTMOVE_DECLARE_KERNEL(std::unique_ptr<GeneralPositionSearch> make_engine(
    const Arena& arena, bool misere, Table<2>& table, Context& context))

LASTMOVE_DECLARE_KERNEL(std::unique_ptr<TinySolver> make_tiny_solver(bool misere,
                                                                     Question question))

}  // namespace lastmove::general_position

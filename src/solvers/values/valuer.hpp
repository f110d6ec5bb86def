// What finds the canonical forms of a game's states.
#pragma once

#include <memory>

#include "search/value.hpp"
#include "solvers/solver.hpp"

namespace lastmove {

namespace value_rule {
/// A bit of `Tuning::disabled_rules`: a position with two tokens is cut down to what they can
/// reach.
inline constexpr std::uint32_t components = 1U << 30;
}  // namespace value_rule

/// Values any state that moves, in any order, make of one position. Whose turn it is does not
/// matter.
class Valuer {
public:
    virtual ~Valuer() = default;

    virtual values::Ref value(const State& state) = 0;
};

/// For a prepared position of a game that has values. The arguments outlive the valuer.
std::unique_ptr<Valuer> make_valuer(const Position& position, const State& root,
                                    value::Space& space);

/// Searches the plain rules of a partizan game.
std::unique_ptr<Valuer> plain_valuer(const Position& position, value::Space& space);

/// For geography with a token for each player, on vertices or on edges. They may return null.
std::unique_ptr<Valuer> vertex_walk_valuer(const Position& position, const State& root,
                                           value::Space& space);
std::unique_ptr<Valuer> edge_walk_valuer(const Position& position, const State& root,
                                         value::Space& space);

/// The solver of a game whose winner is read from its value.
std::unique_ptr<Solver> solver_by_values(const Position& position, Valuer& valuer,
                                         Context& context);

}  // namespace lastmove

// Makes a counterexample small.
#pragma once

#include "base/function_ref.hpp"
#include "lastmove/position.hpp"

namespace lastmove::checking {

/// Takes steps to smaller positions that still fail, until there is none. `fails` may be given an
/// invalid position, and is asked about each at most once.
///
/// A user's reduction may rightly rely on the shape of the formulas that it was given. So a formula
/// keeps a clause, a literal in each and, until the last steps, the pattern of its quantifiers.
Position shrunk(Position position, FunctionRef<bool(const Position&)> fails);

}  // namespace lastmove::checking

#pragma once

#include <optional>

#include "core/families.hpp"
#include "solvers/general_position/answer.hpp"
#include "solvers/solver.hpp"

namespace lastmove::general_position {

/// The closed form for the start position on a named family, whose graph is not built.
std::optional<PointAnswer> closed_form_for(const Family& family, bool misere, Question question,
                                           Context& context);

}  // namespace lastmove::general_position

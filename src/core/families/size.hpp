#pragma once

#include "core/families.hpp"

namespace lastmove {

/// Throws LimitError if the family, or one that it is made from, is past the limits.
void check_size(const Family& family);

}  // namespace lastmove

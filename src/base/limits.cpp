#include "base/limits.hpp"

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

void Limit::refuse(std::uint64_t count) const {
    const std::string size = count == UINT64_MAX ? "over 10^19" : with_commas(count);
    throw LimitError(size + " " + std::string(unit) + " is past the limit of " + with_commas(most) +
                     " " + std::string(unit));
}

}  // namespace lastmove

#include <fmt/core.h>

#include "base/text.hpp"
#include "lastmove/io.hpp"
#include "proof/verification_text.hpp"
#include "solvers/measure.hpp"

namespace lastmove::proof {

std::string verification_json(const Verification& found) {
    std::string out = fmt::format(R"({{"version":1,"valid":{})", found.valid);
    if (found.valid) {
        out += fmt::format(R"(,"position":{},{})", trimmed(write(found.position)),
                           outcome_json(found.winner, found.score));
        if (found.nimber) out += fmt::format(R"(,"nimber":{})", *found.nimber);
    } else if (found.limit.empty()) {
        out += R"(,"error":)" + json_string(found.error);
    } else {
        out += fmt::format(R"(,"winner":"unknown","limit":"{}")", found.limit);
    }
    return out + fmt::format(R"(,"steps":{},"seconds":{:.6f}}})", found.steps, found.seconds) +
           "\n";
}

}  // namespace lastmove::proof

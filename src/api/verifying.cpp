// The check of a proof that is dropped on the page.
#include <sstream>

#include "api/questions.hpp"
#include "platform/budget.hpp"
#include "proof/verification_text.hpp"
#include "proof/verify.hpp"

namespace lastmove::api {

Json verify_proof(const Json& request, const Asker& asker) {
    std::istringstream file(content_in(request));
    const Verification found = proof::verify_stream(file, asker.limits);
    if (found.limit == "time") throw Stopped(Stopped::Reason::time);
    if (!found.limit.empty()) throw Stopped(Stopped::Reason::memory);
    return {{"valid", found.valid}, {"report", proof::verification_text(found)}};
}

}  // namespace lastmove::api

#include "lastmove/check.hpp"

#include "check/checker.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

CheckResult check_subject(const checking::Subject& subject, const CheckOptions& options) {
    checking::Checker checker(subject, options);
    if (options.positions.empty()) {
        checker.check_generated();
    } else if (options.exhaustive || options.count != 0 || options.variables != 0 ||
               options.clauses != 0 || options.vertices != 0 || options.cards != 0) {
        throw InputError("give either positions, or a count and a size");
    } else {
        checker.check(options.positions);
    }
    return checker.finish();
}

}  // namespace

CheckResult check(std::string_view chain, const CheckOptions& options,
                  const ReduceOptions& construction) {
    return check_subject({reducing::Chain(chain, construction)}, options);
}

CheckResult check(const UserReduction& reduction, const CheckOptions& options) {
    return check_subject({.own = checking::users_function(reduction)}, options);
}

CheckResult check(std::string_view chain, const UserReduction& then, const CheckOptions& options,
                  const ReduceOptions& construction) {
    return check_subject({reducing::Chain(chain, construction), checking::users_function(then)},
                         options);
}

}  // namespace lastmove

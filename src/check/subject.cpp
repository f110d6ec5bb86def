#include "check/subject.hpp"

#include <fmt/core.h>

#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove::checking {

Product Subject::built_in_part(const Position& source, const Options& limits) const {
    if (!chain) return {source};
    std::optional<std::string> breach;
    const auto watch = [&](const reducing::Reduction& link, const reducing::Input&,
                           const reducing::Promise& promise, const Position& result) {
        if (breach) return;
        breach = reducing::broken_promise(promise, result);
        if (breach) breach = fmt::format("{} breaks a promise: {}", link.info.name, *breach);
    };
    Reduced reduced = within_limits(limits, [&] { return chain->run(source, watch); });
    return {std::move(reduced.position), reduced.flips, std::move(breach)};
}

Product Subject::reduce(const Position& source, const Options& limits,
                        std::optional<Position> answer) const {
    Product product = built_in_part(source, limits);
    if (!own || product.breach) return product;
    Position result = answer ? *std::move(answer) : own->reduce(product.position);
    if (result.game.empty()) throw Failure("the result names no game");
    try {
        start(result);
    } catch (const InputError& error) {
        throw Failure("the result is no valid position: " + error.cause());
    }
    return {std::move(result), product.flips != own->flips};
}

OwnReduction users_function(UserReduction reduction) {
    if (!reduction.reduce) throw InputError("there is no function to check");
    const auto guarded = [reduce = std::move(reduction.reduce)](const Position& source) {
        try {
            return reduce(source);
        } catch (const SystemError&) {
            throw;
        } catch (const std::exception& error) {
            throw Failure(std::string("the reduction failed: ") + error.what());
        }
    };
    return {guarded, reduction.flips};
}

}  // namespace lastmove::checking

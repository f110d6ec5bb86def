#include "lastmove/reduce.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "reductions/chain.hpp"
#include "search/context.hpp"

namespace lastmove {
namespace {

/// In an abridged race the loser is the player who runs out of slides first.
Winner winner_of_race(const std::vector<Step>& outline) {
    std::uint64_t slides[2] = {};
    for (const Step& step : outline) slides[step.player == Player::first ? 0 : 1] += step.slides;
    return slides[0] > slides[1] ? Winner::first : Winner::second;
}

void play_opening(reducing::Strategy& strategy, const std::vector<Move>& opening,
                  std::vector<Step>& steps) {
    for (const Move& move : opening) {
        try {
            steps.push_back(strategy.play(move));
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("move {}, {}: {}", steps.size() + 1, in_quotes(move), error.cause()));
        }
    }
}

void play_to_the_end(reducing::Strategy& strategy, const Options& limits,
                     Explanation& explanation) {
    Context clock(limits);
    while (true) {
        clock.check_limits();
        const std::vector<Step> outline = strategy.outline();
        if (!outline.empty()) {
            explanation.steps.insert(explanation.steps.end(), outline.begin(), outline.end());
            explanation.winner = winner_of_race(outline);
            explanation.abridged = true;
            return;
        }
        const std::optional<Move> move = strategy.advice();
        if (!move) break;
        explanation.steps.push_back(strategy.play(*move));
    }
    explanation.winner = strategy.state().result();
}

}  // namespace

std::vector<ReductionInfo> reductions() {
    std::vector<ReductionInfo> all;
    for (const reducing::Reduction& reduction : reducing::registry()) all.push_back(reduction.info);
    return all;
}

Reduced reduce(std::string_view chain, const Position& source, const ReduceOptions& options) {
    return reducing::Chain(chain, options).run(source);
}

Explanation explain(std::string_view chain, const Position& source, const ReduceOptions& options,
                    const Options& limits, const std::vector<Move>& opening) {
    Explanation explanation{.opening = opening.size()};
    const auto play = [&] {
        auto strategy = reducing::Chain(chain, options).carry(source, limits, explanation.reduced);
        play_opening(strategy, opening, explanation.steps);
        play_to_the_end(strategy, limits, explanation);
    };
    if (!limit_met([&] { within_limits(limits, play); }).empty()) {
        explanation.winner = Winner::unknown;
    }
    return explanation;
}

}  // namespace lastmove

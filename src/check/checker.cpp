#include "check/checker.hpp"

#include <algorithm>
#include <exception>
#include <system_error>
#include <thread>

#include "check/shrink.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"
#include "platform/machine.hpp"

namespace lastmove::checking {
namespace {

constexpr std::uint64_t default_count = 100;
constexpr std::size_t most_undecided_kept = 100;
/// No more threads are used than can have this much memory each.
constexpr std::size_t least_thread_memory = std::size_t{32} << 20;

}  // namespace

Checker::Checker(const Subject& subject, const CheckOptions& options)
    : subject_(subject),
      options_(options),
      limits_{.theory = options.limits.theory,
              .threads = options.limits.threads > 0 ? options.limits.threads : available_cores(),
              .memory = memory_limit(options.limits),
              .time = options.limits.time,
              .cancel = options.limits.cancel} {}

void Checker::check_generated() {
    const Population population(subject_, options_);
    if (population.exhaustive) {
        const Listing listing = list_all(population);
        run(UINT64_MAX, [&](std::uint64_t& index, const Options& /*limits*/) {
            const std::lock_guard lock(mutex_);
            index = next_index_++;
            return listing();
        });
        return;
    }
    const std::uint64_t count = options_.count > 0 ? options_.count : default_count;
    run(count, [&](std::uint64_t& index, const Options& limits) -> std::optional<Position> {
        index = next_index_++;
        if (index >= count) return std::nullopt;
        return drawn(population, options_.seed, index, limits);
    });
}

void Checker::check(const std::vector<Position>& positions) {
    const std::uint64_t first = next_index_;
    const Game* game = options_.game.empty() ? nullptr : &source_game(options_);
    if (game == nullptr && subject_.chain) game = &game_named(subject_.chain->games().front());
    run(positions.size(), [&](std::uint64_t& index, const Options&) -> std::optional<Position> {
        index = next_index_++;
        if (index - first >= positions.size()) return std::nullopt;
        Position position = positions[index - first];
        if (position.game.empty() && game != nullptr) set_game(position, *game);
        return prepared(std::move(position));
    });
}

void Checker::run(std::uint64_t most, const Maker& make) {
    const std::uint64_t fitting = limits_.memory / least_thread_memory;
    const auto workers = static_cast<unsigned>(
        std::clamp<std::uint64_t>(std::min(most, fitting), 1, limits_.threads));
    Options share = limits_;
    share.threads /= workers;
    share.memory /= workers;

    std::exception_ptr error;
    const auto goes_on = [&] {
        const std::lock_guard lock(mutex_);
        return !error && !stopped();
    };
    const auto work = [&] {
        try {
            for (std::uint64_t index = 0; goes_on();) {
                std::optional<Position> source = make(index, share);
                if (!source) return;
                Judgement judgement = judge(subject_, *source, share);
                record(index, *std::move(source), std::move(judgement));
            }
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!error) error = std::current_exception();
        }
    };
    {
        std::vector<std::jthread> helpers;
        try {
            while (helpers.size() + 1 < workers) helpers.emplace_back(work);
        } catch (const std::system_error&) {
            // The system gives no more threads: those that there are take all the instances.
        }
        work();
    }
    if (error) std::rethrow_exception(error);
}

void Checker::record(std::uint64_t index, Position source, Judgement judgement) {
    const std::lock_guard lock(mutex_);
    if (cancelled() || judgement.outcome == Outcome::runaway) result_.complete = false;
    if (cancelled() && judgement.outcome == Outcome::unknown) return;
    ++result_.checked;
    if (judgement.source == Winner::first) ++result_.first;
    if (judgement.source == Winner::second) ++result_.second;
    if (judgement.source == Winner::none) ++result_.scored;
    Finding finding{std::move(source), std::move(judgement.reason)};
    if (judgement.outcome == Outcome::unknown) {
        ++result_.unknown;
        undecided_.emplace(index, std::move(finding));
        if (undecided_.size() > most_undecided_kept) undecided_.erase(std::prev(undecided_.end()));
    } else if (judgement.outcome != Outcome::agrees) {
        ++result_.wrong;
        // A runaway ends the check, so it is the fault to report.
        const bool ran_away = judgement.outcome == Outcome::runaway;
        const bool reported_runaway = first_fault_ == Outcome::runaway;
        if (ran_away == reported_runaway ? index < first_wrong_index_ : ran_away) {
            first_wrong_index_ = index;
            first_fault_ = judgement.outcome;
            result_.first_wrong = std::move(finding);
        }
    }
    if (options_.progress) options_.progress(result_);
}

CheckResult Checker::finish() {
    for (auto& [index, finding] : undecided_) result_.undecided.push_back(std::move(finding));
    result_.counterexample = result_.first_wrong;
    if (!result_.first_wrong || first_fault_ == Outcome::runaway) return result_;
    bool gave_up = false;
    const auto fails = [&](const Position& smaller) {
        if (gave_up || cancelled()) return false;
        try {
            Judgement judgement = judge(subject_, smaller, limits_);
            gave_up = judgement.outcome == Outcome::runaway;
            if (judgement.outcome != first_fault_) return false;
            result_.counterexample->reason = std::move(judgement.reason);
            return true;
        } catch (const InputError&) {
            return false;
        }
    };
    result_.counterexample->position = shrunk(result_.first_wrong->position, fails);
    if (cancelled()) result_.complete = false;
    return result_;
}

}  // namespace lastmove::checking

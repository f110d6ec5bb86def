#include "check/checker.hpp"

#include <algorithm>
#include <atomic>
#include <exception>
#include <list>
#include <new>
#include <utility>

#include "check/shrink.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"
#include "platform/machine.hpp"
#include "platform/stack.hpp"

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
        for (bool more = true; more && !stopped();) {
            std::vector<Position> part;
            while (part.size() < part_size && more) {
                std::optional<Position> position = listing();
                more = position.has_value();
                if (more) part.push_back(*std::move(position));
            }
            check(part);
        }
        return;
    }
    const std::uint64_t count = options_.count > 0 ? options_.count : default_count;
    while (next_index_ < count && !stopped()) {
        run(std::min<std::uint64_t>(part_size, count - next_index_),
            [&](std::uint64_t index, const Options& limits) {
                return drawn(population, options_.seed, index, limits);
            });
    }
}

void Checker::check(const std::vector<Position>& positions) {
    const std::uint64_t first = next_index_;
    const Game* game = options_.game.empty() ? nullptr : &source_game(options_);
    if (game == nullptr && subject_.chain) game = subject_.chain->games().front();
    run(positions.size(), [&](std::uint64_t index, const Options&) {
        Position position = positions[index - first];
        if (position.game.empty() && game != nullptr) set_game(position, *game);
        return Sample{prepared(std::move(position))};
    });
}

void Checker::run(std::size_t count, Maker make) {
    const std::uint64_t first = std::exchange(next_index_, next_index_ + count);
    if (!subject_.own || !subject_.own->reduce_all) {
        share_out(count, [&](std::size_t at, const Options& limits) {
            Sample source = make(first + at, limits);
            Judgement judgement = judge(subject_, source.position, limits);
            record(first + at, std::move(source), std::move(judgement));
        });
        return;
    }
    std::vector<Sample> sources(count);
    std::vector<Position> given(count);
    std::atomic<bool> all_built = true;
    share_out(count, [&](std::size_t at, const Options& limits) {
        sources[at] = make(first + at, limits);
        const auto build = [&] {
            given[at] = subject_.built_in_part(sources[at].position, limits).position;
        };
        if (!limit_met(build).empty()) all_built = false;
    });
    auto answers = all_built && !stopped() && !distrusts_streams_
                       ? subject_.own->reduce_all(given)
                       : std::vector<std::optional<Position>>(count);
    share_out(count, [&](std::size_t at, const Options& limits) {
        Judgement judgement = judge_answer(sources[at].position, std::move(answers[at]), limits);
        record(first + at, std::move(sources[at]), std::move(judgement));
    });
}

// A program that was written for one position may carry something over to the next. So its first
// few faults must recur on the position alone, and if one does not, its streams are not used.
Judgement Checker::judge_answer(const Position& source, std::optional<Position> answer,
                                const Options& limits) {
    constexpr int enough_faults = 4;
    if (!answer || distrusts_streams_) return judge(subject_, source, limits);
    Judgement streamed = judge(subject_, source, limits, std::move(answer));
    const bool is_fault =
        streamed.outcome != Outcome::agrees && streamed.outcome != Outcome::unknown;
    if (!is_fault || (recurring_faults_ >= enough_faults && !distrusts_streams_)) return streamed;
    Judgement alone = judge(subject_, source, limits);
    if (alone.outcome == streamed.outcome) {
        ++recurring_faults_;
    } else {
        distrusts_streams_ = true;
    }
    return alone;
}

void Checker::share_out(std::size_t count, FunctionRef<void(std::size_t, const Options&)> work) {
    const std::uint64_t fitting = limits_.memory / least_thread_memory;
    const auto workers = static_cast<unsigned>(
        std::clamp<std::uint64_t>(std::min<std::uint64_t>(count, fitting), 1, limits_.threads));
    Options share = limits_;
    share.threads /= workers;
    share.memory /= workers;

    std::exception_ptr error;
    const auto goes_on = [&] {
        const std::lock_guard lock(mutex_);
        if (cancelled()) result_.complete = false;
        return !error && !stopped();
    };
    std::atomic<std::size_t> next = 0;
    const auto take_turns = [&] {
        try {
            for (std::size_t at = next++; at < count && goes_on(); at = next++) work(at, share);
        } catch (...) {
            const std::lock_guard lock(mutex_);
            if (!error) error = std::current_exception();
        }
    };
    {
        std::list<StackThread> helpers;
        try {
            while (helpers.size() + 1 < workers) {
                helpers.emplace_back(StackThread::usual_bytes, take_turns);
            }
        } catch (const std::bad_alloc&) {
            // The system gives no more threads: those that there are take all the instances.
        }
        take_turns();
    }
    if (error) std::rethrow_exception(error);
}

void Checker::record(std::uint64_t index, Sample source, Judgement judgement) {
    const std::lock_guard lock(mutex_);
    if (cancelled() || judgement.outcome == Outcome::runaway) result_.complete = false;
    if (cancelled() && judgement.outcome == Outcome::unknown) return;
    ++result_.checked;
    if (judgement.source == Winner::first) ++result_.first;
    if (judgement.source == Winner::second) ++result_.second;
    if (judgement.source == Winner::none) ++result_.scored;
    if (source.depth) {
        Depths& depths = result_.depths;
        const int moves = source.depth->moves;
        depths.least = depths.count++ == 0 ? moves : std::min(depths.least, moves);
        depths.most = std::max(depths.most, moves);
        depths.sum += moves;
        depths.exact &= source.depth->exact;
    }
    Finding finding{std::move(source.position), std::move(judgement.reason)};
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

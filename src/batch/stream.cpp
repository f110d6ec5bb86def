#include "batch/stream.hpp"

#include <algorithm>
#include <chrono>
#include <exception>
#include <optional>
#include <vector>

#include "batch/journal.hpp"
#include "batch/tiny_lines.hpp"
#include "batch/winner_over_starts.hpp"
#include "games/prepare.hpp"
#include "platform/thread_pool.hpp"
#include "solvers/session.hpp"
#include "solvers/starts.hpp"

namespace lastmove {
namespace {

/// A position that takes longer on one thread is solved again, with all of them.
constexpr double quick_seconds = 0.1;
constexpr std::size_t most_batch_items = 1024;
/// Keeps the positions that wait in a batch to about a megabyte.
constexpr std::size_t most_batch_weight = 1 << 16;

struct Pending {
    Entry entry;
    std::optional<Result> result{};
    std::optional<InputError> error{};
    /// The seconds that reading it and setting it up took.
    double spent = 0;
    bool is_set_up = false;
};

std::size_t weight_of(const Position& position) {
    return position.graph.vertices + position.graph.edges.size() + position.deal.attacker.size() +
           position.deal.defender.size() + position.deal.stock.size() +
           position.formula.clauses.size() + position.meta.size() / 16;
}

class StreamRun {
public:
    StreamRun(Source& source, const Job& job, Sink& sink)
        : source_(source),
          job_(job),
          sink_(sink),
          journal_(job, sink.detail()),
          pool_(job.options.threads) {}

    void run() {
        TinyLines tiny(job_, sink_.detail() == Detail::everything, pool_);
        try {
            while (!ended_ && !cancelled()) {
                if (!source_is_ready()) sink_.flush();
                within_limits(job_.options, [&] { source_.graph6_lines(); });
                const bool had_lines = journal_.resuming()
                                           ? journal_.resume_lines(source_, sink_)
                                           : tiny.solve_block(source_, sink_, journal_);
                if (!had_lines && !cancelled()) solve_batch();
            }
            if (stopped_reading_) std::rethrow_exception(stopped_reading_);
        } catch (const Stopped&) {
            sink_.flush();
            if (!cancelled()) throw;
        }
        sink_.flush();
    }

private:
    bool cancelled() const { return job_.options.cancel != nullptr && *job_.options.cancel; }

    /// The source may read ahead to tell.
    bool source_is_ready() {
        return within_limits(job_.options, [&] { return source_.ready(); });
    }

    void read_into(Pending& item) {
        auto position = source_.next();
        ended_ = !position;
        if (ended_) return;
        item.entry = {std::move(*position), std::string(source_.text()), source_.line()};
        job_.setup.apply(item.entry.position);
        item.is_set_up = true;
        item.spent = thread_meter.budget->seconds();
    }

    std::vector<Pending> read_batch() {
        std::vector<Pending> batch;
        std::size_t weight = 0;
        const std::size_t most_items = journal_.resuming() ? 1 : batch_items_;
        do {
            Pending item;
            try {
                if (!batch.empty() && !source_is_ready()) break;
                within_limits(job_.options, [&] { read_into(item); });
                if (ended_) break;
            } catch (const Stopped& stopped) {
                const Position& position = item.entry.position;
                // A file cannot be read on from the middle of a position, and a checkpoint knows a
                // position only as it is once it is set up.
                ended_ = position.game.empty() || job_.checkpoint != nullptr;
                if (ended_) {
                    stopped_reading_ = std::current_exception();
                    break;
                }
                item.result = {
                    .name = position.name, .game = position.game, .limit = stopped.what()};
            } catch (const InputError& error) {
                item.error = placed(error, name_, source_.line());
            }
            weight += weight_of(item.entry.position);
            batch.push_back(std::move(item));
        } while (!batch.back().result && batch.size() < most_items && weight < most_batch_weight);
        return batch;
    }

    /// Returns whether the item now has its result or its error.
    bool attempt_quickly(Pending& item, const Options& quick) {
        try {
            const Position& position = item.entry.position;
            WinnerOverStarts verdict(position, job_.starts);
            if (job_.starts == Starts::given) {
                item.result = solve(position, quick);
            } else {
                solve_all_starts(position, quick, [&](const Result& result) {
                    return verdict.add(result) && verdict.seconds() < quick_seconds;
                });
                item.result = verdict.result(verdict.seconds() >= quick_seconds || cancelled());
            }
            if (!item.result->limit.empty()) item.result.reset();
        } catch (const InputError& error) {
            item.error = placed(error, name_, item.entry.line);
        }
        return item.result || item.error;
    }

    void attempt_side_by_side(std::vector<Pending>& batch) {
        Options quick = job_.options;
        quick.threads = 1;
        quick.memory = memory_limit(quick) / pool_.size() + 1;
        quick.time = quick.time > 0 ? std::min(quick.time, quick_seconds) : quick_seconds;
        quick.progress = nullptr;
        // After a slow position the rest wait their turn, or a file of slow ones would be silent
        // until each had been tried.
        std::atomic<bool> met_slow{false};
        pool_.for_ranges(batch.size(), [&](unsigned, std::size_t begin, std::size_t end) {
            for (std::size_t i = begin; i < end && !met_slow; ++i) {
                if (!batch[i].error && !batch[i].result && !attempt_quickly(batch[i], quick))
                    met_slow = true;
            }
        });
    }

    /// With all the threads and memory. There is no one result if each start is reported.
    std::optional<Result> solve_fully(const Pending& item,
                                      const std::vector<Result>& known_starts) {
        const Entry& entry = item.entry;
        const Tuning tuning{.keeper = job_.checkpoint};
        if (job_.starts == Starts::given) {
            Options rest = job_.options;
            // The search has a little of its own, however long reading took.
            rest.time = std::max(rest.time - item.spent, std::min(rest.time, quick_seconds));
            return solve(entry.position, rest, tuning);
        }
        WinnerOverStarts verdict(entry.position, job_.starts);
        const auto goes_on = [&](const Result& result) {
            if (job_.starts != Starts::all) return verdict.add(result);
            sink_.result(entry, result);
            flush_if_due();
            return true;
        };
        if (std::all_of(known_starts.begin(), known_starts.end(), goes_on)) {
            solve_starts(entry.position, job_.options, tuning, known_starts.size(),
                         [&](const Result& result) {
                             journal_.add_start(result);
                             return goes_on(result);
                         });
        }
        if (job_.starts == Starts::all) return std::nullopt;
        return verdict.result(cancelled());
    }

    void report(Pending& item) {
        const Journal::Known known = journal_.enter(item.entry);
        if (known.result) {
            sink_.result(item.entry, *known.result);
            return;
        }
        try {
            if (item.is_set_up && sink_.answers(item.entry)) return;
            if (!item.result && !item.error) {
                sink_.flush();
                item.result = solve_fully(item, known.starts);
            }
        } catch (const InputError& error) {
            item.error = placed(error, name_, item.entry.line);
        }
        if (item.error) sink_.error(*item.error);
        if (!item.result) return;
        sink_.result(item.entry, *item.result);
        journal_.add_result(*item.result);
    }

    void flush_if_due() {
        const auto now = std::chrono::steady_clock::now();
        if (now - last_flush_ < std::chrono::milliseconds(20)) return;
        sink_.flush();
        last_flush_ = now;
    }

    void solve_batch() {
        std::vector<Pending> batch = read_batch();
        const auto started = std::chrono::steady_clock::now();
        if (batch.size() > 1 && job_.starts != Starts::all) attempt_side_by_side(batch);
        for (Pending& item : batch) {
            if (!item.result && !item.error && cancelled()) return;
            report(item);
        }
        flush_if_due();
        const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;
        const bool quick = pool_.size() > 1 && took.count() < quick_seconds;
        batch_items_ = quick ? std::min(2 * batch_items_, most_batch_items) : batch_items_ / 4 + 1;
    }

    Source& source_;
    const std::string name_ = source_.name();
    const Job& job_;
    Sink& sink_;
    Journal journal_;
    ThreadPool pool_;
    std::size_t batch_items_ = 1;
    bool ended_ = false;
    std::exception_ptr stopped_reading_;
    std::chrono::steady_clock::time_point last_flush_;
};

/// Options that fit no position of the job's game are one error, not one for each line.
void check_job(const Job& job) {
    if (job.game.empty()) return;
    const Game& game = game_of(job);
    Position rules = blank_position(game);
    rules.misere = job.setup.misere;
    check_options(game, with_checked_keys(rules).misere, job.options);
    const bool places_tokens =
        job.setup.settings.contains("tokens") && game.setting("tokens") == nullptr;
    if ((job.starts != Starts::given || places_tokens) && game.tokens == 0) {
        throw InputError(game.name + " has no start vertex");
    }
    const Options& asked = job.options;
    if ((job.starts == Starts::some || job.starts == Starts::every) &&
        (asked.nimber || asked.largest || asked.outcome || asked.value || asked.length)) {
        throw InputError("--starts gives a graph a winner, but no nimber or other value");
    }
    job.setup.check(&game);
}

}  // namespace

InputError placed(const InputError& error, const std::string& file, std::size_t line) {
    if (!error.file().empty()) return error;
    return InputError(error.cause(), file, error.line() > 0 ? error.line() : line);
}

void solve_stream(Source& source, const Job& job, Sink& sink) {
    check_job(job);
    StreamRun(source, job, sink).run();
}

}  // namespace lastmove

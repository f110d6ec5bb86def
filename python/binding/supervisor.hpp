// Long work runs on a thread of its own. The calling thread waits without the GIL, and wakes to
// run Python's signal handlers and callbacks, so that these behave as in any Python function.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>

#include "binding.hpp"
#include "lastmove/solve.hpp"
#include "platform/budget.hpp"

namespace lastmove::python {

/// Gives up the GIL for as long as it lives.
class WithoutGil {
public:
    WithoutGil() : state_(PyEval_SaveThread()) {}
    WithoutGil(const WithoutGil&) = delete;
    WithoutGil& operator=(const WithoutGil&) = delete;
    ~WithoutGil();

private:
    PyThreadState* state_;
};

/// The same, for work that is no search: an exception from a signal handler stops it.
class Interruptible {
public:
    Interruptible();

    /// Limits for such work on this thread from now on, or none.
    static void set_limits(const std::optional<Options>& limits);

private:
    WithoutGil unlocked_;
    Budget budget_;
    Budget::Scope scope_{&budget_};
};

using Unlocked = nb::call_guard<Interruptible>;

/// Called with the seconds, nodes and positions so far.
using Callback = const std::optional<nb::callable>&;

class Supervisor {
public:
    /// The options, set to stop when this supervisor says so and to tell it their progress.
    Options watched(Options options);

    /// Runs `work`, and meanwhile calls any `progress` a few times a second.
    /// An exception from it, an errand or a signal handler cancels the work, and is then thrown.
    void run(Callback progress, const std::function<void()>& work);

    /// For the work's threads: has the calling thread run `errand`, with the GIL.
    /// Throws SystemError if the work is cancelled instead.
    void send(const std::function<void()>& errand);

    void set_solved(std::uint64_t count) { solved_ = count; }

private:
    using Clock = std::chrono::steady_clock;
    static constexpr std::chrono::milliseconds period{100};

    void attend(Callback progress);
    void report_if_due(Callback progress);
    void change(const std::function<void()>& shared);

    const Clock::time_point started_ = Clock::now();
    Clock::time_point reported_ = started_;
    std::atomic<bool> cancel_{false};
    std::atomic<std::uint64_t> nodes_{0};
    std::atomic<std::uint64_t> solved_{0};

    /// Held by the one thread whose errand is waiting.
    std::mutex sender_;
    std::mutex mutex_;
    std::condition_variable changed_;
    const std::function<void()>* errand_ = nullptr;
    bool done_ = false;
};

/// `work(options)`, under a supervisor of its own.
template <class Work>
auto supervised(const Options& options, Callback progress, Work work) {
    Supervisor supervisor;
    decltype(work(options)) value;
    supervisor.run(progress, [&] { value = work(supervisor.watched(options)); });
    return value;
}

}  // namespace lastmove::python

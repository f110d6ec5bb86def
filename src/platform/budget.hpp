// The time and memory that one call may spend. While a budget is current on a thread, all that the
// thread allocates is counted, and any allocation may throw Stopped. So code that knows nothing of
// limits keeps to them; only a long loop that allocates nothing has to call `count_work`.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <new>
#include <optional>
#include <string_view>
#include <utility>

#include "lastmove/solve.hpp"

namespace lastmove {

/// Unwinds work that has met a limit. `solve` turns it into `unknown`.
class Stopped : public std::exception {
public:
    enum class Reason : std::uint8_t { time, memory, interrupt };

    explicit Stopped(Reason reason) : reason_(reason) {}
    Reason reason() const { return reason_; }
    /// The word that `Result::limit` uses.
    const char* what() const noexcept override;

private:
    Reason reason_;
};

/// Runs `work`, and returns the word for the limit that stopped it, if any did.
template <class Work>
std::string_view limit_met(const Work& work) {
    try {
        work();
        return {};
    } catch (const Stopped& stopped) {
        return stopped.what();
    } catch (const std::bad_alloc&) {
        return Stopped(Stopped::Reason::memory).what();
    }
}

/// `options.memory`, or its default. All calls that take the default share it.
std::size_t memory_limit(const Options& options);

/// For a program, not a library: no budget has room for what would take the process past this.
void limit_process_memory(std::size_t bytes);

class Budget {
public:
    explicit Budget(const Options& options);
    Budget(const Budget&) = delete;
    Budget& operator=(const Budget&) = delete;
    ~Budget();

    double seconds() const;
    void restart() { start_ = std::chrono::steady_clock::now(); }
    /// Whether the time is up or the call is cancelled.
    std::optional<Stopped::Reason> reached() const;
    /// Throws Stopped if so.
    void check() const;

    /// For a caller that has no thread to set `cancel` from: this is asked instead, at each check.
    void cancel_if(std::function<bool()> asked) { cancel_if_ = std::move(asked); }

    /// The limit, less what the program itself takes.
    std::size_t memory() const { return memory_; }
    std::size_t used() const;
    /// The bytes that may still be taken.
    std::size_t room() const;
    bool has_room(std::size_t bytes) const;
    /// For memory that is taken or freed in another way than by `new` and `delete`.
    void count(std::ptrdiff_t bytes);

    /// Whether an allocation or `count_work` has thrown since this was last asked.
    bool take_abrupt_stop() { return stopped_abruptly_.exchange(false); }

    /// Makes a budget, or none, current on this thread for as long as it lives.
    class Scope {
    public:
        enum Mode : std::uint8_t { stops, only_counts };

        explicit Scope(Budget* budget, Mode mode = stops);
        Scope(const Scope&) = delete;
        Scope& operator=(const Scope&) = delete;
        ~Scope();

    private:
        Budget* outer_;
        bool outer_stops_;
    };

    /// Waits for input on a descriptor, which takes none of the current budget's time. Throws
    /// Stopped at a limit.
    static void wait_for_input(int descriptor);
    /// Throws Stopped at a limit of the current budget, to which this other process's memory
    /// counts.
    static void watch_child(int process);

private:
    friend struct Meter;

    std::size_t counted_room() const;

    const std::atomic<bool>* cancel_;
    std::function<bool()> cancel_if_;
    double time_;
    std::size_t memory_;
    bool shares_default_;
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
    std::atomic<std::ptrdiff_t> used_{0};
    std::atomic<bool> stopped_abruptly_{false};
};

/// The limits of a stage before or after a search, such as reading or drawing. It gets a little
/// more than the time, so that a short limit, which is meant for the search, spares an ordinary
/// stage.
Options limits_of_stage(const Options& options);

/// What such a stage returns. Throws Stopped at a limit.
template <class Work>
auto within_limits(const Options& options, const Work& work) {
    Budget budget(limits_of_stage(options));
    const Budget::Scope scope(&budget);
    return work();
}

/// What one thread has spent and not yet told its current budget.
struct Meter {
    Budget* budget = nullptr;
    bool stops = false;
    std::ptrdiff_t bytes = 0;
    std::size_t steps = 0;

    static constexpr std::size_t steps_per_check = 1 << 16;
    static constexpr std::ptrdiff_t bytes_per_check = 1 << 17;

    /// The limit that is met, if it may be thrown. `fresh` bytes are allocated and not yet touched.
    std::optional<Stopped::Reason> settle(std::size_t fresh = 0);
    void check();
};

extern constinit thread_local Meter thread_meter;

/// Notes about this many simple steps, and throws Stopped at a limit of the current budget.
inline void count_work(std::size_t steps = 1) {
    if ((thread_meter.steps += steps) > Meter::steps_per_check) thread_meter.check();
}

/// A comparison that counts its work, for sorting what may be millions of items.
template <class Less = std::less<>>
auto counting(Less less = {}) {
    return [less](const auto& a, const auto& b) {
        count_work();
        return less(a, b);
    };
}

}  // namespace lastmove

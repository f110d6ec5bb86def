#include "supervisor.hpp"

#include <unistd.h>

#include <new>
#include <optional>

#include "platform/machine.hpp"
#include "platform/stack.hpp"

namespace lastmove::python {

WithoutGil::~WithoutGil() {
    try {
        PyEval_RestoreThread(state_);
    } catch (...) {
        // At exit Python ends a daemon thread by unwinding it from here, which would abort.
        while (true) pause();
    }
}

namespace {

thread_local std::optional<Options> stage_limits;

}  // namespace

void Interruptible::set_limits(const std::optional<Options>& limits) {
    stage_limits = limits ? std::optional(limits_of_stage(*limits)) : std::nullopt;
}

Interruptible::Interruptible()
    : budget_(stage_limits.value_or(Options{.memory = available_memory()})) {
    constexpr double period = 0.1;
    budget_.cancel_if([this, due = period]() mutable {
        // Only the main thread runs signal handlers.
        if (budget_.seconds() < due || gettid() != getpid()) return false;
        const Budget::Scope unlimited(nullptr);
        const nb::gil_scoped_acquire locked;
        if (PyErr_Occurred() != nullptr || PyErr_CheckSignals() != 0) return true;
        due = budget_.seconds() + period;
        return false;
    });
}

Options Supervisor::watched(Options options) {
    options.cancel = &cancel_;
    options.progress = [this](const Progress& progress) { nodes_ = progress.nodes; };
    return options;
}

void Supervisor::change(const std::function<void()>& shared) {
    const std::lock_guard lock(mutex_);
    shared();
    changed_.notify_all();
}

void Supervisor::run(Callback progress, const std::function<void()>& work) {
    done_ = false;
    std::exception_ptr failure;
    std::exception_ptr interruption;
    const auto run_work = [&] {
        try {
            work();
        } catch (...) {
            failure = std::current_exception();
        }
        change([this] { done_ = true; });
    };
    std::optional<StackThread> worker;
    try {
        worker.emplace(StackThread::usual_bytes, run_work);
    } catch (const std::bad_alloc&) {
        throw SystemError("cannot start a thread: the system gives no more");
    }
    try {
        attend(progress);
    } catch (const std::exception&) {
        interruption = std::current_exception();
        change([this] { cancel_ = true; });
    }
    {
        const WithoutGil unlocked;
        worker.reset();
    }
    if (interruption) std::rethrow_exception(interruption);
    if (failure) std::rethrow_exception(failure);
}

void Supervisor::attend(Callback progress) {
    bool done = false;
    while (!done) {
        const std::function<void()>* errand = nullptr;
        {
            const WithoutGil unlocked;
            std::unique_lock lock(mutex_);
            changed_.wait_for(lock, period, [this] { return done_ || errand_ != nullptr; });
            done = done_;
            errand = errand_;
        }
        if (PyErr_CheckSignals() != 0) throw nb::python_error();
        report_if_due(progress);
        if (errand == nullptr) continue;
        (*errand)();
        change([this] { errand_ = nullptr; });
    }
}

void Supervisor::report_if_due(Callback progress) {
    const Clock::time_point now = Clock::now();
    if (!progress || now - reported_ < period) return;
    reported_ = now;
    (*progress)(std::chrono::duration<double>(now - started_).count(), nodes_.load(),
                solved_.load());
}

void Supervisor::send(const std::function<void()>& errand) {
    const std::lock_guard turn(sender_);
    std::unique_lock lock(mutex_);
    errand_ = &errand;
    changed_.notify_all();
    // Only the calling thread cancels, so it is not in the errand when this wait ends.
    changed_.wait(lock, [this] { return errand_ == nullptr || cancel_; });
    errand_ = nullptr;
    if (cancel_) throw SystemError("interrupted");
}

}  // namespace lastmove::python

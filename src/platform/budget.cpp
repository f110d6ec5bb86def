#include "platform/budget.hpp"

#include <poll.h>

#include <algorithm>
#include <utility>

#include "platform/machine.hpp"

namespace lastmove {
namespace {

/// What the program itself takes: code, libraries and buffers.
constexpr std::size_t program_bytes = std::size_t{10} << 20;
/// The part of that which a budget may count before it has any table.
constexpr std::size_t buffer_bytes = std::size_t{2} << 20;

std::atomic<std::ptrdiff_t> used_by_all{0};
std::atomic<std::size_t> process_limit{0};

std::size_t left_of(std::size_t limit, std::ptrdiff_t used) {
    return limit - std::min<std::size_t>(limit, std::max<std::ptrdiff_t>(used, 0));
}

/// This also sees the input, what C libraries allocate and the gaps in the heap.
std::size_t room_in_process() {
    if (process_limit == 0) return SIZE_MAX;
    const Budget::Scope unlimited(nullptr);
    return left_of(process_limit, static_cast<std::ptrdiff_t>(resident_memory()));
}

bool process_has_room(std::size_t bytes) {
    if (room_in_process() > bytes) return true;
    trim_heap();
    return room_in_process() > bytes;
}

/// What a C library allocates shows only in the process, which is too dear to ask at every check.
bool is_time_to_measure() {
    thread_local std::chrono::steady_clock::time_point due;
    const auto now = std::chrono::steady_clock::now();
    if (now < due) return false;
    due = now + std::chrono::milliseconds(2);
    return true;
}

void report_bytes(Meter& meter) {
    if (meter.budget != nullptr && meter.bytes != 0) meter.budget->count(meter.bytes);
    meter.bytes = 0;
}

}  // namespace

constinit thread_local Meter thread_meter;

const char* Stopped::what() const noexcept {
    switch (reason_) {
        case Reason::time: return "time";
        case Reason::memory: return "memory";
        case Reason::interrupt: break;
    }
    return "interrupt";
}

std::size_t memory_limit(const Options& options) {
    return options.memory > 0 ? options.memory : available_memory() / 2;
}

Options limits_of_stage(const Options& options) {
    constexpr double grace_seconds = 0.3;
    return {.memory = options.memory,
            .time = options.time > 0 ? options.time + grace_seconds : 0,
            .cancel = options.cancel};
}

void limit_process_memory(std::size_t bytes) {
#ifndef LASTMOVE_SANITIZED
    process_limit = std::max(bytes, program_bytes + buffer_bytes);
#else
    // A sanitizer's own memory is several times the program's.
    static_cast<void>(bytes);
#endif
}

Budget::Budget(const Options& options)
    : cancel_(options.cancel),
      time_(options.time),
      memory_(memory_limit(options)),
      shares_default_(options.memory == 0) {
    memory_ -= std::min(program_bytes, memory_ / 4 * 3);
}

Budget::~Budget() {
    if (used_ != 0) used_by_all -= used_;
}

double Budget::seconds() const {
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start_).count();
}

std::optional<Stopped::Reason> Budget::reached() const {
    if (cancel_ != nullptr && *cancel_) return Stopped::Reason::interrupt;
    if (cancel_if_ && cancel_if_()) return Stopped::Reason::interrupt;
    if (time_ > 0 && seconds() > time_) return Stopped::Reason::time;
    return std::nullopt;
}

void Budget::check() const {
    if (const auto reason = reached()) throw Stopped(*reason);
}

std::size_t Budget::used() const { return std::max<std::ptrdiff_t>(used_, 0); }

std::size_t Budget::counted_room() const {
    return left_of(memory_ + buffer_bytes, shares_default_ ? used_by_all : used_);
}

std::size_t Budget::room() const { return std::min(counted_room(), room_in_process()); }

bool Budget::has_room(std::size_t bytes) const {
    return counted_room() > bytes && process_has_room(bytes);
}

void Budget::count(std::ptrdiff_t bytes) {
    if (bytes == 0) return;
    used_ += bytes;
    used_by_all += bytes;
}

Budget::Scope::Scope(Budget* budget, Mode mode)
    : outer_(thread_meter.budget), outer_stops_(thread_meter.stops) {
    report_bytes(thread_meter);
    // Brief work is never stopped, however long a busy machine takes over it.
    if (outer_ == nullptr) thread_meter.steps = 0;
    thread_meter.budget = budget;
    thread_meter.stops = mode == stops;
}

Budget::Scope::~Scope() {
    report_bytes(thread_meter);
    thread_meter.budget = outer_;
    thread_meter.stops = outer_stops_;
}

void Budget::wait_for_input(int descriptor) {
    constexpr int glance_milliseconds = 100;
    Budget* const budget = thread_meter.budget;
    pollfd request{descriptor, POLLIN, 0};
    for (int ready = ::poll(&request, 1, 0); ready <= 0;) {
        if (budget != nullptr) budget->check();
        const auto before = std::chrono::steady_clock::now();
        ready = ::poll(&request, 1, glance_milliseconds);
        if (budget != nullptr) budget->start_ += std::chrono::steady_clock::now() - before;
    }
}

void Budget::watch_child(int process) {
    const Budget* const budget = thread_meter.budget;
    if (budget == nullptr) return;
    budget->check();
    if (!budget->has_room(resident_memory(process))) {
        throw Stopped(Stopped::Reason::memory);
    }
}

std::optional<Stopped::Reason> Meter::settle(std::size_t fresh) {
    const bool has_worked = steps > steps_per_check;
    if (has_worked) steps = 0;
    const bool has_grown = bytes > bytes_per_check;
    if (has_grown || bytes < -bytes_per_check) report_bytes(*this);
    if (budget == nullptr || !stops) return std::nullopt;
    std::optional<Stopped::Reason> reason = has_worked ? budget->reached() : std::nullopt;
    const bool measures = has_grown || (process_limit > 0 && is_time_to_measure());
    if (!reason && measures && (budget->counted_room() == 0 || !process_has_room(fresh))) {
        reason = Stopped::Reason::memory;
    }
    // A destructor may allocate on the way out.
    if (!reason || std::uncaught_exceptions() > 0) return std::nullopt;
    budget->stopped_abruptly_ = true;
    return reason;
}

void Meter::check() {
    if (const auto reason = settle()) throw Stopped(*reason);
}

}  // namespace lastmove

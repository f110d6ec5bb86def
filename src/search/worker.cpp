#include "search/worker.hpp"

#include <algorithm>

#include "platform/stack.hpp"
#include "search/context.hpp"
#include "search/team.hpp"

namespace lastmove {
namespace {

constexpr std::chrono::microseconds poll_period{50};
constexpr std::uint64_t most_nodes_per_poll = 4096;
constexpr double seconds_to_unwind_a_byte = 0.5e-9;
constexpr std::size_t stack_step = std::size_t{128} << 10;

std::uint64_t split_delay_for(const Context& context) {
    if (context.threads() == 1) return UINT64_MAX / 2;
    return context.tuning().eager_threads ? 0 : 3;
}

}  // namespace

Worker::Worker(Context& context, Team& team, unsigned index)
    : stack_mark_(reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) - stack_step),
      split_delay_(split_delay_for(context)),
      context_(context),
      team_(team),
      index_(index),
      last_poll_(std::chrono::steady_clock::now()) {}

Worker::~Worker() {
    context_.add_nodes(nodes_ - reported_nodes_);
    context_.budget().count(-static_cast<std::ptrdiff_t>(stack_charged_));
}

void Worker::deepen_stack(std::uintptr_t frame) {
    const std::uintptr_t mark = frame - stack_step;
    if (mark < stack_floor()) throw StackExhausted{};
    context_.need(stack_mark_ - mark);
    context_.budget().count(static_cast<std::ptrdiff_t>(stack_mark_ - mark));
    stack_charged_ += stack_mark_ - mark;
    stack_mark_ = mark;
}

void Worker::poll(std::uintptr_t frame) {
    if (frame < stack_mark_) deepen_stack(frame);

    const auto now = std::chrono::steady_clock::now();
    if (now - last_poll_ < poll_period) {
        poll_interval_ = std::min(2 * poll_interval_, most_nodes_per_poll);
    } else {
        ++polls_;
        if (now - last_poll_ > 3 * poll_period) poll_interval_ = (poll_interval_ + 1) / 2;
    }
    if (poll_interval_ == most_nodes_per_poll && now - last_poll_ < poll_period) ++polls_;
    last_poll_ = now;
    next_poll_ = nodes_ + poll_interval_;
    context_.add_nodes(nodes_ - reported_nodes_);
    reported_nodes_ = nodes_;

    context_.check_limits();
    // Leaving a very deep line takes time of its own, so that starts early.
    if (const double limit = context_.options_.time; limit > 0 && stack_charged_ > 0) {
        const double unwinding = seconds_to_unwind_a_byte * static_cast<double>(stack_charged_);
        if (context_.seconds() + unwinding > limit) throw Stopped(Stopped::Reason::time);
    }
    if (context_.save_is_due()) context_.request_pause();
    team_.check_in(*this);
}

int Worker::share(int first, int count, bool all_needed, FunctionRef<bool(Worker&, int)> test) {
    return team_.share(*this, first, count, all_needed, test);
}

}  // namespace lastmove

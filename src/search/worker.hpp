// One thread of a search. A solver passes its Worker down the recursion, calls `tick` at each node
// and loops over children with `any`; limits, cancelling and threads follow from that.
#pragma once

#include <chrono>
#include <cstdint>

#include "base/bits.hpp"
#include "base/function_ref.hpp"

namespace lastmove {

class Context;
class Team;
struct Split;

class alignas(64) Worker {
public:
    Worker(Context& context, Team& team, unsigned index);
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;
    ~Worker();

    /// Below `Context::threads()`: for scratch space that is kept per worker. A worker that waits
    /// in `any` runs other children meanwhile, so scratch must not be held across that call.
    unsigned index() const { return index_; }

    Context& context() const { return context_; }

    /// The nodes that this worker has counted. A difference of two is a cost for the table.
    std::uint64_t nodes() const { return nodes_; }

    /// Counts nodes. Throws at a limit, when the stack runs out, and when another thread has made
    /// this branch needless; so nothing half found may be stored before it.
    LASTMOVE_INLINE void tick(std::uint64_t nodes = 1) {
        nodes_ += nodes;
        const auto frame = reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0));
        if (__builtin_expect(nodes_ >= next_poll_ || frame < stack_mark_, 0)) poll(frame);
    }

    /// An index below `count` for which `test(worker, index)` holds, or -1. With one thread it is
    /// the least. Once the first children have proved slow, other threads may take later ones, so
    /// `test` must use the worker that it is given and only read the frames around it.
    template <class Test>
    LASTMOVE_INLINE int any(int count, const Test& test) {
        const std::uint64_t split_at = polls_ + split_delay_;
        for (int child = 0; child < count; ++child) {
            if (__builtin_expect(polls_ >= split_at, 0) && child > 0 && child + 1 < count) {
                return share(child, count, false, test);
            }
            if (test(*this, child)) return child;
        }
        return -1;
    }

    /// Calls `visit(worker, index)` for every index below `count`, on several threads if that pays.
    template <class Visit>
    LASTMOVE_INLINE void each(int count, const Visit& visit) {
        const std::uint64_t split_at = polls_ + split_delay_;
        for (int child = 0; child < count; ++child) {
            if (__builtin_expect(polls_ >= split_at, 0) && child + 1 < count) {
                share(child, count, true, [&](Worker& worker, int index) {
                    visit(worker, index);
                    return false;
                });
                return;
            }
            visit(*this, child);
        }
    }

private:
    friend class Team;

    void poll(std::uintptr_t frame);
    void deepen_stack(std::uintptr_t frame);
    int share(int first, int count, bool all_needed, FunctionRef<bool(Worker&, int)> test);

    std::uint64_t nodes_ = 0;
    std::uint64_t next_poll_ = 0;
    /// The stack is paid for down to this address.
    std::uintptr_t stack_mark_ = 0;
    /// Polls come at a steady pace in time, whatever a node costs, so they serve as a cheap clock.
    std::uint64_t polls_ = 0;
    /// The polls that a node must have lasted before it shares its children.
    std::uint64_t split_delay_;

    Context& context_;
    Team& team_;
    unsigned index_;
    /// The innermost shared node that this worker is below.
    Split* split_ = nullptr;
    std::uint64_t poll_interval_ = 1;
    std::uint64_t reported_nodes_ = 0;
    std::size_t stack_charged_ = 0;
    std::chrono::steady_clock::time_point last_poll_;
};

}  // namespace lastmove

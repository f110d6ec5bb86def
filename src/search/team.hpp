// The threads of one search. A worker whose node has proved slow offers that node's remaining
// children; idle workers take one child at a time from the offer least likely to be wasted work.
#pragma once

#include <atomic>
#include <condition_variable>
#include <cstdint>
#include <exception>
#include <memory>
#include <mutex>
#include <vector>

#include "platform/stack.hpp"
#include "search/worker.hpp"

namespace lastmove {

/// A node whose children are on offer. It lives on its owner's stack; the team's mutex guards it.
struct Split {
    Split* parent;
    FunctionRef<bool(Worker&, int)> test;
    bool all_needed;
    int next;
    int count;
    int running = 0;
    /// The children for which the test is known to fail.
    int failed = next;
    int found = -1;
    std::exception_ptr error{};
    /// Set once no child's answer matters any more.
    std::atomic<bool> closed{false};
};

class Team {
public:
    explicit Team(Context& context) : context_(context) {}
    ~Team();

    int share(Worker& owner, int first, int count, bool all_needed,
              FunctionRef<bool(Worker&, int)> test);

    /// Where a busy worker waits out a pause, and learns that its branch is no longer needed.
    void check_in(const Worker& worker);

private:
    using Lock = std::unique_lock<std::mutex>;

    void start_helpers();
    void help(unsigned index);
    Split* best_offer(const Split* below) const;
    void run_child(Worker& worker, Split& split, Lock& lock);
    void wait_for_news(Lock& lock);
    void announce();
    void pause_if_all_stand_still();

    Context& context_;
    std::mutex mutex_;
    std::condition_variable news_;
    std::atomic<std::uint64_t> news_count_{0};
    std::vector<Split*> offers_;
    /// The workers that may touch a table right now.
    unsigned searching_ = 1;
    bool started_ = false;
    bool finished_ = false;
    std::vector<std::unique_ptr<StackThread>> helpers_;
};

}  // namespace lastmove

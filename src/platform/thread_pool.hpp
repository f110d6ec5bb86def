// Threads for independent pieces of work.
#pragma once

#include <cstddef>
#include <memory>

#include "base/function_ref.hpp"

namespace lastmove {

class ThreadPool {
public:
    /// 0: all cores. No thread starts until there is work to share.
    explicit ThreadPool(unsigned threads);
    ~ThreadPool();

    unsigned size() const { return size_; }

    /// Covers 0 to `count` with calls `work(thread, begin, end)`. No two calls with the same
    /// `thread`, which is below `size()`, overlap in time. If the system gives fewer threads, those
    /// do all the work. The first exception is thrown once all calls under way have ended.
    void for_ranges(std::size_t count, FunctionRef<void(unsigned, std::size_t, std::size_t)> work);

private:
    class Threads;

    unsigned size_;
    std::unique_ptr<Threads> threads_;
};

}  // namespace lastmove

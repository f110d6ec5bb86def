#include "platform/thread_pool.hpp"

#include <algorithm>
#include <condition_variable>
#include <exception>
#include <list>
#include <mutex>
#include <new>
#include <utility>

#include "platform/machine.hpp"
#include "platform/stack.hpp"

namespace lastmove {

class ThreadPool::Threads {
public:
    using Work = FunctionRef<void(unsigned, std::size_t, std::size_t)>;

    explicit Threads(unsigned size) {
        try {
            for (unsigned thread = 1; thread < size; ++thread) {
                helpers_.emplace_back(StackThread::usual_bytes, [this, thread] { help(thread); });
            }
        } catch (const std::bad_alloc&) {
            // The system gives no more threads.
        } catch (...) {
            stop();
            throw;
        }
    }
    Threads(const Threads&) = delete;
    Threads& operator=(const Threads&) = delete;
    ~Threads() { stop(); }

    void run(std::size_t count, const Work& work) {
        std::unique_lock lock(mutex_);
        work_ = &work;
        next_ = 0;
        count_ = count;
        news_.notify_all();
        take_ranges(0, lock);
        done_.wait(lock, [&] { return busy_ == 0; });
        if (error_) std::rethrow_exception(std::exchange(error_, nullptr));
    }

private:
    void stop() {
        const std::scoped_lock lock(mutex_);
        stopped_ = true;
        news_.notify_all();
    }

    void help(unsigned thread) {
        std::unique_lock lock(mutex_);
        while (true) {
            news_.wait(lock, [&] { return stopped_ || next_ < count_; });
            if (stopped_) return;
            take_ranges(thread, lock);
        }
    }

    /// Ranges shrink towards the end, so that the threads finish together.
    void take_ranges(unsigned thread, std::unique_lock<std::mutex>& lock) {
        ++busy_;
        while (next_ < count_) {
            const std::size_t begin = next_;
            const std::size_t end = next_ += (count_ - begin) / (4 * (helpers_.size() + 1)) + 1;
            lock.unlock();
            try {
                (*work_)(thread, begin, end);
                lock.lock();
            } catch (...) {
                lock.lock();
                if (!error_) error_ = std::current_exception();
                next_ = count_;
            }
        }
        if (--busy_ == 0) done_.notify_one();
    }

    std::mutex mutex_;
    std::condition_variable news_;
    std::condition_variable done_;
    const Work* work_ = nullptr;
    std::size_t next_ = 0;
    std::size_t count_ = 0;
    unsigned busy_ = 0;
    std::exception_ptr error_;
    bool stopped_ = false;
    std::list<StackThread> helpers_;
};

// More threads than cores would only share them.
ThreadPool::ThreadPool(unsigned threads)
    : size_(threads > 0 ? std::min(threads, available_cores()) : available_cores()) {}

ThreadPool::~ThreadPool() = default;

void ThreadPool::for_ranges(std::size_t count,
                            FunctionRef<void(unsigned, std::size_t, std::size_t)> work) {
    if (size_ == 1 || count <= 1) {
        work(0, 0, count);
        return;
    }
    if (!threads_) threads_ = std::make_unique<Threads>(size_);
    threads_->run(count, work);
}

}  // namespace lastmove

#include "search/team.hpp"

#include <algorithm>
#include <new>
#include <thread>
#include <utility>

#include "search/context.hpp"

namespace lastmove {
namespace {

/// Unwinds a worker whose branch lies below a closed split.
struct Abandoned {};

/// A search that ends sooner is not worth starting threads for.
constexpr double seconds_alone = 0.002;

bool is_needless(const Split* split) {
    for (; split != nullptr; split = split->parent) {
        if (split->closed.load(std::memory_order_relaxed)) return true;
    }
    return false;
}

bool lies_below(const Split* split, const Split* ancestor) {
    while (split != nullptr && split != ancestor) split = split->parent;
    return split == ancestor;
}

/// How sure it is that a further child will be needed. With moves in a good order, a node at which
/// several have failed is most likely lost, and then every child must be searched.
int promise_of(const Split& split) {
    constexpr int certain = 8;
    return split.all_needed ? certain : std::min(split.failed, certain);
}

}  // namespace

Team::~Team() {
    {
        const Lock lock(mutex_);
        finished_ = true;
        announce();
    }
    helpers_.clear();
    if (started_) context_.share_tables(false);
}

void Team::start_helpers() {
    const Budget::Scope unlimited(nullptr);
    started_ = true;
    context_.share_tables(true);
    try {
        helpers_.reserve(context_.threads());
        for (unsigned index = 1; index < context_.threads(); ++index) {
            helpers_.push_back(std::make_unique<StackThread>(context_.stack_bytes(),
                                                             [this, index] { help(index); }));
        }
    } catch (const std::bad_alloc&) {
        // The system gives no more threads: the search goes on with those that it has.
    }
}

void Team::help(unsigned index) {
    const Budget::Scope scope(&context_.budget());
    Worker worker(context_, *this, index);
    Lock lock(mutex_);
    ++searching_;
    while (!finished_) {
        if (Split* const split = best_offer(nullptr)) {
            run_child(worker, *split, lock);
        } else {
            wait_for_news(lock);
        }
    }
}

/// Offers are listed oldest first, so a tie goes to the larger piece of work.
Split* Team::best_offer(const Split* below) const {
    Split* best = nullptr;
    for (Split* const split : offers_) {
        if (split->next == split->count) continue;
        if (best != nullptr && promise_of(*split) <= promise_of(*best)) continue;
        if (lies_below(split, below) && !is_needless(split)) best = split;
    }
    return best;
}

void Team::run_child(Worker& worker, Split& split, Lock& lock) {
    const int child = split.next++;
    ++split.running;
    Split* const outer = std::exchange(worker.split_, &split);
    lock.unlock();
    bool holds = false;
    bool answered = false;
    std::exception_ptr error;
    try {
        holds = split.test(worker, child);
        answered = true;
    } catch (const Abandoned&) {
        // The child counts as neither found nor failed.
    } catch (...) {
        error = std::current_exception();
    }
    lock.lock();
    worker.split_ = outer;
    --split.running;
    if (answered && !holds) ++split.failed;
    if (holds && split.found < 0) split.found = child;
    if (error && !split.error) split.error = std::move(error);
    error = nullptr;
    if (holds || split.error) split.closed = true;
    if (split.running == 0) announce();
}

int Team::share(Worker& owner, int first, int count, bool all_needed,
                FunctionRef<bool(Worker&, int)> test) {
    Split split{owner.split_, test, all_needed, first, count};
    Lock lock(mutex_);
    if (!started_ && (context_.tuning().eager_threads || context_.seconds() > seconds_alone)) {
        start_helpers();
    }
    offers_.push_back(&split);
    announce();
    while (split.next < count && !is_needless(&split)) run_child(owner, split, lock);
    // The owner may help only below its own node, as it must be free when that node is done.
    while (split.running > 0) {
        if (Split* const deeper = best_offer(&split)) {
            run_child(owner, *deeper, lock);
        } else {
            wait_for_news(lock);
        }
    }
    std::erase(offers_, &split);
    lock.unlock();
    if (split.error) std::rethrow_exception(split.error);
    if (split.found < 0 && split.failed < count) throw Abandoned{};
    return split.found;
}

void Team::announce() {
    ++news_count_;
    news_.notify_all();
}

void Team::pause_if_all_stand_still() {
    if (searching_ > 0 || !context_.pause_requested()) return;
    context_.use_pause();
    announce();
}

void Team::wait_for_news(Lock& lock) {
    const std::uint64_t seen = news_count_;
    --searching_;
    pause_if_all_stand_still();
    // Work mostly turns up sooner than a sleeping thread could be woken.
    lock.unlock();
    for (int spin = 0; spin < 400 && news_count_ == seen; ++spin) std::this_thread::yield();
    lock.lock();
    news_.wait(lock, [&] { return news_count_ != seen; });
    ++searching_;
}

void Team::check_in(const Worker& worker) {
    if (context_.pause_requested()) {
        Lock lock(mutex_);
        while (context_.pause_requested()) wait_for_news(lock);
    }
    if (is_needless(worker.split_)) throw Abandoned{};
}

}  // namespace lastmove

#include "search/table.hpp"

#include <algorithm>
#include <cstring>
#include <list>
#include <new>
#include <utility>

#include "platform/pages.hpp"
#include "platform/stack.hpp"
#include "search/context.hpp"

namespace lastmove {
namespace {

constexpr std::align_val_t cache_line{64};

/// The system clears a page when it is first touched, which is most of the cost of growing. The
/// threads of the search stand still meanwhile, so their cores can share that work.
void touch_in_parallel(char* memory, std::size_t bytes, std::size_t threads, const Budget& budget) {
    constexpr std::size_t page = 4096;
    constexpr std::size_t least_share = 8 * huge_page;
    threads = std::min(threads, bytes / least_share);
    if (threads < 2) return;
    const auto touch = [=, &budget](std::size_t share) {
        const std::size_t part = bytes / threads;
        for (std::size_t at = 0; at < part; at += page) {
            if (at % huge_page == 0 && budget.reached()) return;
            memory[share * part + at] = 0;
        }
    };
    std::list<StackThread> helpers;
    try {
        for (std::size_t share = 1; share < threads; ++share) {
            helpers.emplace_back(StackThread::usual_bytes, [&touch, share] { touch(share); });
        }
    } catch (const std::exception&) {
        // The system gives no more threads: the other pages are touched as they are filled.
    }
    touch(0);
}

}  // namespace

TableBase::TableBase(Context& context, std::size_t most_bytes) : context_(context) {
    // The last size is the first times a power of two, and within 1% of what is allowed.
    count_ = std::max<std::size_t>(1, most_bytes / bucket_bytes);
    int doublings = 0;
    for (; count_ >= 2 * first_buckets; count_ /= 2) ++doublings;
    most_count_ = count_ << doublings;
    can_grow_ = doublings > 0;
    memory_ = operator new(count_* bucket_bytes, cache_line);
    std::memset(memory_, 0, count_ * bucket_bytes);
}

TableBase::~TableBase() {
    if (reserved_bytes_ > 0) {
        release_pages(memory_, reserved_bytes_);
        context_.budget().count(-static_cast<std::ptrdiff_t>(count_ * bucket_bytes));
    } else {
        operator delete(memory_, cache_line);
    }
}

// One replacement per 16 buckets happens at a load of about a half.
bool TableBase::crowded() const { return can_grow_ && replacements_ > count_ / 16; }

void TableBase::count_replacement() {
    if (!shared_) {
        replacements_.store(replacements_ + 1, std::memory_order_relaxed);
        grow_if_crowded();
        return;
    }
    replacements_.fetch_add(1, std::memory_order_relaxed);
    if (crowded()) context_.request_pause();
}

/// Address space for the largest table. Growing in place never holds two tables at once.
void* TableBase::reserve(std::size_t least) {
    for (; most_count_ >= least; most_count_ /= 2) {
        void* const pages = reserve_pages(most_count_ * bucket_bytes);
        if (pages == nullptr) continue;
        reserved_bytes_ = most_count_ * bucket_bytes;
        return pages;
    }
    return nullptr;
}

void TableBase::grow_if_crowded() {
    if (crowded()) grow();
}

void TableBase::make_room(std::size_t entries) {
    while (can_grow_ && count_ < entries) grow();
}

bool TableBase::is_late() {
    if (context_.budget().reached()) can_grow_ = false;
    return !can_grow_;
}

void TableBase::forget() { clear_pages(memory_, reserved_bytes_); }

void TableBase::grow() {
    // Other threads may be waiting, so nothing here may throw.
    const Budget::Scope unlimited(nullptr);
    Budget& budget = context_.budget();
    // Below one huge page, a page fault per 4 KB costs more than clearing the whole of a large one.
    const bool small = count_ * bucket_bytes < huge_page / 2;
    const std::size_t count = std::min(most_count_, count_ * (small ? 8 : 2));
    const std::size_t more = (count - count_) * bucket_bytes;
    // A table can do without, so it leaves some room for what cannot.
    if (!budget.has_room(more + most_count_ * bucket_bytes / 16)) {
        can_grow_ = false;
        return;
    }
    void* const old = memory_;
    if (reserved_bytes_ == 0) {
        void* const fresh =
            count * bucket_bytes < huge_page / 8 ? operator new(count* bucket_bytes, cache_line,
                                                                std::nothrow)
                                                 : reserve(count);
        if (fresh == nullptr) {
            can_grow_ = false;
            return;
        }
        memory_ = fresh;
    }
    if (reserved_bytes_ > 0) {
        budget.count(static_cast<std::ptrdiff_t>(old == memory_ ? more : count * bucket_bytes));
    }
    if (shared_) {
        touch_in_parallel(static_cast<char*>(memory_) + count_ * bucket_bytes, more,
                          context_.threads(), budget);
    }
    spread(old, std::exchange(count_, count));
    if (old != memory_) operator delete(old, cache_line);
    replacements_ = 0;
    can_grow_ = can_grow_ && count_ < most_count_;
}

}  // namespace lastmove

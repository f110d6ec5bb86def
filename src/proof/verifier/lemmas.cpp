#include "proof/verifier/lemmas.hpp"

#include <algorithm>
#include <condition_variable>
#include <mutex>
#include <utility>

#include "base/text.hpp"
#include "platform/stack.hpp"
#include "platform/thread_pool.hpp"
#include "proof/verifier/steps.hpp"

namespace lastmove::proof {

/// The goal of a lemma. The bytes of the node's key follow it in memory.
struct Statement {
    Claim claim;
    /// That of a step that cites it.
    std::uint64_t line;
    std::uint32_t key_size;
    mutable std::atomic<bool> called{false};

    std::string_view key() const { return {reinterpret_cast<const char*>(this + 1), key_size}; }
};

/// A lemma that has its goal, and is yet to be checked.
struct Duty {
    std::unique_ptr<Node> node;
    Claim claim;
    std::uint32_t number;
};

/// What the threads of one check share.
class Lemmas::Check {
public:
    explicit Check(const Lemmas& lemmas) : statements(lemmas.numbered_.size()) {}

    /// Gives away the older half, if a thread has nothing to do.
    void share(std::vector<Duty>& own) {
        if (own.size() < 2 || !wanted_.load(std::memory_order_relaxed)) return;
        const std::lock_guard lock(mutex_);
        const auto half = own.begin() + std::ssize(own) / 2;
        std::move(own.begin(), half, std::back_inserter(spare_));
        own.erase(own.begin(), half);
        wanted_ = false;
        news_.notify_all();
    }

    /// For a thread that has run out. Returns false once all have, or one has failed.
    bool take(std::vector<Duty>& own, bool was_busy) {
        std::unique_lock lock(mutex_);
        if (was_busy && --busy_ == 0) news_.notify_all();
        while (spare_.empty() && busy_ > 0 && !failed) {
            wanted_ = true;
            news_.wait(lock);
        }
        if (spare_.empty() || failed) return false;
        own.push_back(std::move(spare_.back()));
        spare_.pop_back();
        ++busy_;
        return true;
    }

    void begin_with(std::vector<Duty> duties) { spare_ = std::move(duties); }

    void fail() {
        const std::lock_guard lock(mutex_);
        failed = true;
        news_.notify_all();
    }

    /// Per lemma; null until it is cited.
    std::vector<std::atomic<const Statement*>> statements;
    std::atomic<std::uint64_t> steps{0};
    std::atomic<bool> failed{false};

private:
    std::mutex mutex_;
    std::condition_variable news_;
    std::vector<Duty> spare_;
    std::atomic<bool> wanted_{false};
    int busy_ = 0;
};

/// One thread, which meets each goal with the next step of the lemma at hand.
class alignas(64) Lemmas::Reader final : public Goals {
public:
    Reader(const Lemmas& lemmas, Check& check) : lemmas_(lemmas), check_(check) {}

    std::vector<Duty> read_last(const Node& root, const std::vector<Claim>& claims) {
        const auto read = [&](const Lemma& part, bool is_aside) {
            may_skip_ = is_aside;
            begin(part, UINT32_MAX);
            for (const Claim& claim : claims) add(root, claim);
            end();
        };
        for (const Lemma& aside : lemmas_.asides_) read(aside, true);
        read(lemmas_.last_, false);
        check_.steps += std::exchange(steps_, 0);
        return std::exchange(duties_, {});
    }

    void work(FunctionRef<void()> now_and_then) {
        for (bool was_busy = false; check_.take(duties_, was_busy); was_busy = true) {
            while (!duties_.empty() && !check_.failed.load(std::memory_order_relaxed)) {
                const Duty duty = std::move(duties_.back());
                duties_.pop_back();
                begin(lemmas_.numbered_[duty.number], duty.number);
                add(*duty.node, duty.claim);
                end();
                check_.share(duties_);
                if (steps_ < 1 << 16) continue;
                check_.steps += std::exchange(steps_, 0);
                now_and_then();
            }
        }
        check_.steps += std::exchange(steps_, 0);
    }

    void add(const Node& node, const Claim& claim) override {
        const std::size_t end = unread_.find('\n');
        if (end == std::string_view::npos) {
            throw Refusal{line_ + 1,
                          "the proof is cut short: it has yet to show that " + claim.text()};
        }
        const std::string_view step = unread_.substr(0, end);
        unread_.remove_prefix(end + 1);
        const std::uint64_t line = ++line_;
        ++steps_;
        count_work(16);
        if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < floor_) {
            throw Stopped(Stopped::Reason::memory);
        }
        try {
            if (step.starts_with(call_mark) || step.starts_with(reference_mark)) {
                cite(node, claim, read_number(step.substr(1)), step[0] == call_mark);
            } else if (!may_skip_ || step != skip_step) {
                apply_step(node, claim, step, *this);
            }
        } catch (const LimitError&) {
            // The rules cannot list so many moves, which is no fault of the proof.
            throw Stopped(Stopped::Reason::memory);
        } catch (const InputError& error) {
            throw Refusal{line, in_quotes(step) + " does not show that " + claim.text() + ": " +
                                    error.cause()};
        }
    }

private:
    void begin(const Lemma& lemma, std::uint32_t number) {
        unread_ = lemma.text;
        heading_ = line_ = lemma.line;
        number_ = number;
        floor_ = stack_floor();
    }

    void end() const {
        if (!unread_.empty()) throw Refusal{line_ + 1, "the proof is complete before this step"};
    }

    // A lemma may cite only lower ones, so no goal rests on itself. The exception is "does not
    // lose", after a move: the nodes with that goal then form a closed set, in which the player can
    // stay to a win, to a draw or for ever.
    void cite(const Node& node, const Claim& claim, std::uint32_t number, bool calls) {
        require(number < lemmas_.numbered_.size(), "there is no such lemma");
        require(number < number_ || (claim.kind == Claim::does_not_lose && line_ > heading_ + 1),
                "the proof may be circular: a lemma can cite only those with lower numbers");
        std::atomic<const Statement*>& slot = check_.statements[number];
        const Statement* stated = slot.load(std::memory_order_acquire);
        __builtin_prefetch(stated);
        key_.clear();
        node.append_key(key_);
        if (stated == nullptr) {
            require(lemmas_.numbered_[number].line != 0, "there is no such lemma");
            void* const room = heap_.allocate(sizeof(Statement) + key_.size(), alignof(Statement));
            auto* const own =
                new (room) Statement{claim, line_, static_cast<std::uint32_t>(key_.size())};
            std::copy(key_.begin(), key_.end(), reinterpret_cast<char*>(own + 1));
            if (slot.compare_exchange_strong(stated, own)) stated = own;
        }
        require(stated->claim == claim && stated->key() == key_,
                "that lemma is also cited for another goal");
        if (!calls) return;
        require(!stated->called.exchange(true), "that lemma is called twice");
        duties_.push_back({node.clone(), claim, number});
    }

    const Lemmas& lemmas_;
    Check& check_;
    BlockHeap heap_;
    std::vector<Duty> duties_;
    std::string key_;
    std::string_view unread_;
    std::uint64_t heading_ = 0;
    std::uint64_t line_ = 0;
    std::uint32_t number_ = 0;
    bool may_skip_ = false;
    std::uint64_t steps_ = 0;
    std::uintptr_t floor_ = 0;
};

void Lemmas::add(std::string_view line) {
    const std::uint64_t number = ++lines_;
    const bool numbered = line.ends_with(':') && line[0] >= '0' && line[0] <= '9';
    if (open_ == &last_ || (!numbered && line != last_heading && line != aside_heading)) {
        require(open_ != nullptr, "the heading of a lemma is expected");
        steps_.append(line).push_back('\n');
        return;
    }
    end_lemma();
    open_ = line == aside_heading ? &asides_.emplace_back() : &last_;
    if (numbered) {
        const std::uint32_t lemma = read_number(line.substr(0, line.size() - 1));
        // Threads write their lemmas out of order, but a short file must not take much memory.
        require(lemma < 64 * number + (1 << 24), "the number of this lemma is too high");
        if (lemma >= numbered_.size()) numbered_.resize(lemma + 1);
        open_ = &numbered_[lemma];
        require(open_->line == 0, "two lemmas have this number");
    }
    open_->line = number;
}

void Lemmas::end_lemma() {
    if (open_ == nullptr || steps_.empty()) return;
    auto* const kept = static_cast<char*>(texts_.allocate(steps_.size(), 1));
    open_->text = {kept, steps_.copy(kept, steps_.size())};
    steps_.clear();
}

std::uint64_t Lemmas::check(const Node& root, const std::vector<Claim>& claims, unsigned threads,
                            Budget& budget, FunctionRef<void(std::uint64_t)> progress) {
    if (open_ != &last_) throw Refusal{lines_ + 1, "the proof is cut short: it has no last part"};
    end_lemma();
    constexpr std::uint64_t least_lines_for_threads = 256;
    ThreadPool pool(lines_ < least_lines_for_threads ? 1 : threads);
    Check check(*this);
    std::deque<Reader> readers;
    while (readers.size() < pool.size()) readers.emplace_back(*this, check);
    check.begin_with(readers[0].read_last(root, claims));
    pool.for_ranges(pool.size(), [&](unsigned thread, std::size_t /*begin*/, std::size_t /*end*/) {
        const Budget::Scope scope(&budget);
        try {
            readers[thread].work([&] {
                if (thread == 0) progress(check.steps);
            });
        } catch (...) {
            check.fail();
            throw;
        }
    });
    for (const Statement* const stated : check.statements) {
        if (stated == nullptr || stated->called) continue;
        throw Refusal{stated->line, "no step calls the lemma that this one refers to"};
    }
    return check.steps;
}

}  // namespace lastmove::proof

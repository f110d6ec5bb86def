// Judges source positions on all threads, counts the outcomes and shrinks the first failure.
#pragma once

#include <atomic>
#include <cstdint>
#include <map>
#include <mutex>
#include <vector>

#include "check/judge.hpp"
#include "check/population.hpp"

namespace lastmove::checking {

class Checker {
public:
    /// How many positions are best checked at a time. A user's program is started once for them.
    static constexpr std::size_t part_size = 4096;

    /// Both outlive the checker. The options' `positions` are not read.
    Checker(const Subject& subject, const CheckOptions& options);

    /// Those that the options describe: a random sample, or all up to a size.
    void check_generated();
    /// May be called again and again, for the parts of a stream.
    void check(const std::vector<Position>& positions);

    /// Whether it was cancelled or a program ran away, so that nothing more is checked.
    bool stopped() const { return !result_.complete; }

    CheckResult finish();

private:
    /// Gives the position of an index. Called from any thread.
    using Maker = FunctionRef<Sample(std::uint64_t index, const Options&)>;

    /// Checks so many more positions.
    void run(std::size_t count, Maker make);
    /// Calls `work` with each number below `count` and a share of the limits, on all threads.
    void share_out(std::size_t count, FunctionRef<void(std::size_t, const Options&)> work);
    /// `answer` is what a program gave for the source in a stream.
    Judgement judge_answer(const Position& source, std::optional<Position> answer,
                           const Options& limits);
    void record(std::uint64_t index, Sample source, Judgement judgement);
    bool cancelled() const { return limits_.cancel != nullptr && *limits_.cancel; }

    const Subject& subject_;
    const CheckOptions& options_;
    /// For one search with all threads and all memory.
    Options limits_;

    std::atomic<int> recurring_faults_ = 0;
    std::atomic<bool> distrusts_streams_ = false;

    std::mutex mutex_;
    CheckResult result_;
    /// Positions are numbered in their order, so that the report does not rest on timing.
    std::uint64_t next_index_ = 0;
    std::uint64_t first_wrong_index_ = UINT64_MAX;
    Outcome first_fault_ = Outcome::agrees;
    std::map<std::uint64_t, Finding> undecided_;
};

}  // namespace lastmove::checking

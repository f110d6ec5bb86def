// The tests that a candidate must pass: sources, whose winner its result must have.
#pragma once

#include <mutex>
#include <optional>
#include <variant>
#include <vector>

#include "check/population.hpp"
#include "gadgets/family.hpp"
#include "gadgets/quick_geography.hpp"
#include "platform/budget.hpp"

namespace lastmove::gadgets {

struct Test {
    /// Its place in the suite.
    std::size_t index = 0;
    Position source;
    Winner winner = Winner::unknown;
    std::optional<Score> score{};
    /// Those of the source, at hand.
    std::vector<Vertex> tokens{};
};

/// All the smallest sources, and then random ones with long play. Shared by all threads.
class Suite {
public:
    /// Throws Stopped at a limit.
    Suite(const GadgetGame& from, std::uint64_t count, std::uint64_t seed, const Options& limits);

    std::size_t size() const { return tests_.size(); }
    /// A random one is drawn when it is first needed. Throws Stopped at a limit.
    const Test& at(std::size_t index, const Options& limits);

private:
    checking::Population population_;
    std::uint64_t seed_;
    /// How many come before the random ones.
    std::size_t listed_;
    std::mutex mutex_;
    std::vector<std::optional<Test>> tests_;
};

enum class Verdict : std::uint8_t {
    passes,
    fails,
    /// It has failed no test, but some were not solved within the limits.
    undecided
};

/// One thread's way through the suite. A test that a candidate fails moves ahead of those that have
/// failed fewer for their work, which changes the speed and never the verdict.
class Trial {
public:
    /// `limits` are for one search, and `clock` is that of the whole run. All outlive the trial.
    Trial(const Family& family, Suite& suite, const Options& limits, const Budget& clock);

    /// Throws Stopped when the clock does. `alone` is the verdict of the first test, if it is known
    /// from a candidate that differs only in the exit; else it is `undecided`, and may be set.
    Verdict judge(const Candidate& candidate, Verdict& alone);

    /// Whether the first player wins the result; none if the quick search does not apply or ends.
    std::optional<bool> quick_answer(const Candidate& candidate, const Test& test,
                                     std::uint64_t& work);

private:
    struct Record {
        const Test* test = nullptr;
        std::uint64_t failures = 0;
        /// In nodes.
        std::uint64_t work = 0;
    };

    Verdict run_quickly(const Candidate& candidate, Record& record);
    Verdict run_in_full(const Candidate& candidate, Record& record);
    /// With no arc and no token on it, the exit is a vertex like any other.
    bool ignores_exit(const Test& test) const;
    /// Moves the test forward.
    Verdict failed(std::size_t index);
    void lay_out(const Candidate& candidate, const Test& test, int vertices);

    const Family& family_;
    Suite& suite_;
    const Options& limits_;
    const Budget& clock_;
    bool from_arcs_;
    bool to_arcs_;
    int extra_tokens_;
    /// In the order of trial. The rest of the suite has not been needed yet.
    std::vector<Record> tests_;
    std::vector<std::size_t> put_off_;
    geography::Variant variant_{};
    std::variant<std::monostate, QuickGeography<1>, QuickGeography<3>, QuickGeography<4>,
                 QuickGeography<8>>
        quick_;
    QuickBoard board_{};
    /// Candidates in a row that differ only in their heights get the same number.
    Candidate last_{};
    Word number_ = 0;
};

}  // namespace lastmove::gadgets

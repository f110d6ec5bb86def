// The counts of a census, and its filter.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <unordered_map>
#include <vector>

#include "batch/quantity.hpp"
#include "batch/stream.hpp"

namespace lastmove {

class Tally {
public:
    /// How many results have each value of a quantity.
    struct Counts {
        const Quantity* quantity;
        std::map<std::string, std::uint64_t> counts{};
    };

    /// Winners, nimbers and scores are always counted.
    void count_also(const Quantity& quantity);

    void add(const Result& result);
    void add(Winner winner, std::optional<Nimber> nimber, std::optional<Score> score) {
        add_winner(winner);
        if (nimber) add_nimber(*nimber);
        if (score) add_score(*score);
    }

    /// The parts of `add`, for a loop that cannot afford its optional values.
    void add_winner(Winner winner) { ++winners_[static_cast<int>(winner)]; }
    void add_score(Score score) { ++scores_[score]; }
    void add_nimber(Nimber nimber) {
        if (nimber >= nimbers_.size()) nimbers_.resize(nimber + 1);
        ++nimbers_[nimber];
    }

    std::uint64_t count(Winner winner) const { return winners_[static_cast<int>(winner)]; }
    std::uint64_t total() const { return std::reduce(winners_.begin(), winners_.end()); }
    /// The count of each nimber.
    const std::vector<std::uint64_t>& nimbers() const { return nimbers_; }
    const std::map<Score, std::uint64_t>& scores() const { return scores_; }
    const std::vector<Counts>& others() const { return others_; }

private:
    std::array<std::uint64_t, 5> winners_{};
    std::vector<std::uint64_t> nimbers_;
    std::map<Score, std::uint64_t> scores_;
    std::vector<Counts> others_;
};

/// Which results a census passes on: those that meet all of some conditions.
class Filter {
public:
    /// A condition is a winner, a score, or such as "nimber=5". With none, no result passes.
    /// Throws InputError.
    explicit Filter(const std::vector<std::string>& conditions);

    bool empty() const { return conditions_.empty(); }
    /// Turns on the options that the conditions need.
    void ask(Options& options) const;
    /// Throws InputError if no result of such a game can pass.
    void check(bool for_score) const;

    bool passes(const Result& result) const;
    bool passes(const TinyResult& result) const;

private:
    std::vector<std::pair<const Quantity*, std::string>> conditions_;
    mutable std::unordered_map<std::uint64_t, bool> tiny_verdicts_;
};

}  // namespace lastmove

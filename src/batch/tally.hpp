// The counts of a census, and its filter.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <numeric>
#include <optional>
#include <vector>

#include "lastmove/solve.hpp"

namespace lastmove {

class Tally {
public:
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

private:
    std::array<std::uint64_t, 5> winners_{};
    std::vector<std::uint64_t> nimbers_;
    std::map<Score, std::uint64_t> scores_;
};

/// Which results a census passes on: those with one winner, or one score.
class Filter {
public:
    /// An empty text passes none. Throws InputError if it is no winner and no whole number.
    explicit Filter(const std::string& only);

    /// Throws InputError if no result of such a game can pass.
    void check(bool for_score) const;
    bool passes(Winner winner, std::optional<Score> score) const {
        return winner == winner_ && score == score_;
    }

private:
    std::optional<Winner> winner_;
    std::optional<Score> score_;
};

}  // namespace lastmove

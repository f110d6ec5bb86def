// With transfer a position can come again. A test then asks whether one player, its hero, can force
// a win in finitely many moves, which is a least fixed point. It is found as Tarjan finds strong
// components: a position that is met again is assumed not to be won, and whatever rests on that
// stays out of the table until the oldest position that it rests on turns out not to be won either.
// A win for either player never rests on an assumption, since a repeat counts as a draw.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <unordered_map>
#include <vector>

#include "core/key.hpp"
#include "search/context.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

class Cycles {
public:
    struct Test {
        Key<2> key;
        int need;

        bool operator==(const Test&) const = default;
    };

    /// What `leave` needs to know of `enter`.
    struct Visit {
        std::size_t index;
        std::size_t outer_reach;
    };

    /// Whether the test is under way or has provisionally failed. The caller then takes it as a
    /// draw.
    bool assume(const Test& test) {
        const auto found = indices_.find(test);
        if (found == indices_.end()) return false;
        open_[found->second].assumed = true;
        reach_ = std::min(reach_, found->second);
        return true;
    }

    Visit enter(const Test& test) {
        const Visit visit{open_.size(), reach_};
        indices_.emplace(test, visit.index);
        open_.push_back({test});
        reach_ = nowhere;
        return visit;
    }

    /// Calls `confirm` with each test that is now known not to be won by the hero.
    template <class Confirm>
    void leave(Visit visit, bool hero_wins, const Confirm& confirm) {
        Open& own = open_[visit.index];
        own.won = hero_wins;
        const bool refuted = hero_wins && own.assumed;
        if (!refuted && reach_ < visit.index) {
            if (hero_wins) indices_.erase(own.test);
            reach_ = std::min(reach_, visit.outer_reach);
            return;
        }
        for (; open_.size() > visit.index; open_.pop_back()) {
            if (open_.back().won) {
                if (open_.size() == visit.index + 1) indices_.erase(open_.back().test);
                continue;
            }
            if (!refuted) confirm(open_.back().test);
            indices_.erase(open_.back().test);
        }
        reach_ = visit.outer_reach;
    }

private:
    static constexpr std::size_t nowhere = SIZE_MAX;

    struct Open {
        Test test;
        bool assumed = false;
        bool won = false;
    };
    struct Hash {
        std::size_t operator()(const Test& test) const noexcept {
            return scramble(test.key[0] ^ scramble(test.key[1] + test.need));
        }
    };

    /// The tests under way and the provisional ones, oldest first.
    std::vector<Open> open_;
    std::unordered_map<Test, std::size_t, Hash> indices_;
    /// The oldest test that the present one rests on.
    std::size_t reach_ = nowhere;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL

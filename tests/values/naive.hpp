// Games as bare trees, compared by Conway's definition alone.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "games/sides.hpp"
#include "lastmove/value.hpp"

namespace lastmove::test {

/// A game is an index, and its options have lower ones.
class NaiveGames {
public:
    using Options = std::array<std::vector<int>, 2>;

    int make(Options options) {
        for (std::vector<int>& list : options) {
            std::ranges::sort(list);
            list.erase(std::unique(list.begin(), list.end()), list.end());
        }
        const auto [known, is_new] = indices_.emplace(options, games_.size());
        if (is_new) games_.push_back(options);
        return known->second;
    }

    Options options(int game) const { return games_[game]; }

    bool at_most(int a, int b) {
        if (const auto known = orders_.find({a, b}); known != orders_.end()) return known->second;
        return orders_[{a, b}] =
                   std::ranges::none_of(games_[a][0], [&](int left) { return at_most(b, left); }) &&
                   std::ranges::none_of(games_[b][1], [&](int right) { return at_most(right, a); });
    }

    bool equal(int a, int b) { return at_most(a, b) && at_most(b, a); }

    int sum(int a, int b) {
        if (const auto known = sums_.find({a, b}); known != sums_.end()) return known->second;
        Options both;
        for (const int side : {0, 1}) {
            for (const int option : std::vector(games_[a][side]))
                both[side].push_back(sum(option, b));
            for (const int option : std::vector(games_[b][side]))
                both[side].push_back(sum(a, option));
        }
        return sums_[{a, b}] = make(both);
    }

    /// Whether no option, at any depth, is dominated or reversible.
    bool is_canonical(int game) {
        const auto yields = [&](int side, int a, int b) {
            return side == 0 ? at_most(a, b) : at_most(b, a);
        };
        for (const int side : {0, 1}) {
            for (const int option : games_[game][side]) {
                const auto dominates = [&](int other) {
                    return other != option && yields(side, option, other);
                };
                const auto reverses = [&](int answer) { return yields(side, answer, game); };
                if (std::ranges::any_of(games_[game][side], dominates) ||
                    std::ranges::any_of(games_[option][1 - side], reverses) ||
                    !is_canonical(option))
                    return false;
            }
        }
        return true;
    }

    int of(const Value& value) {
        const std::string text = value.text().value();
        if (const auto known = of_text_.find(text); known != of_text_.end()) return known->second;
        Options both;
        for (const Value& option : value.left()) both[0].push_back(of(option));
        for (const Value& option : value.right()) both[1].push_back(of(option));
        return of_text_[text] = make(both);
    }

    /// `known` is for the states of one position.
    int of(const State& state, Player left, std::map<std::string, int>& known) {
        const std::string key = with_mover(state, left)->key();
        if (const auto found = known.find(key); found != known.end()) return found->second;
        Options both;
        for (const int side : {0, 1}) {
            const auto turned = with_mover(state, side == 0 ? left : other(left));
            for (const Move& move : turned->moves()) {
                const auto next = turned->clone();
                next->play(move);
                both[side].push_back(of(*next, left, known));
            }
        }
        return known[key] = make(both);
    }

    /// The tree in the notation, as it stands.
    std::string text(int game) const {
        std::string out = "{";
        for (const int side : {0, 1}) {
            for (const int option : games_[game][side])
                out += (out.back() == '}' ? "," : "") + text(option);
            out += side == 0 ? "|" : "}";
        }
        return out;
    }

    /// In an all-small game a player has a move only if the other has one.
    int random_game(Random& random, int depth, bool all_small = false) {
        Options both;
        if (depth == 0 || random.chance(0.12)) return make(both);
        for (std::vector<int>& list : both) {
            for (int left = random.between(all_small ? 1 : 0, 3); left > 0; --left)
                list.push_back(random_game(random, depth - 1, all_small));
        }
        return make(both);
    }

private:
    std::vector<Options> games_;
    std::map<Options, int> indices_;
    std::map<std::pair<int, int>, bool> orders_;
    std::map<std::pair<int, int>, int> sums_;
    std::map<std::string, int> of_text_;
};

}  // namespace lastmove::test

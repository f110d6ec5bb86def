// Deals for the tests, and their values by the plain rules.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/random.hpp"
#include "formats/cards/cards.hpp"
#include "games/durak/durak.hpp"
#include "support/oracle.hpp"

namespace lastmove::test {

inline Position hands(const std::string& text, const std::string& game = "durak") {
    Position position = read_hands(text);
    position.game = game;
    return position;
}

inline Position hands_after(const std::string& text, const std::string& line) {
    Position position = hands(text);
    position.after = durak::split_line(position, line);
    return position;
}

inline Winner solved(const Position& position) {
    return solve(position, {.theory = false, .threads = 1}).winner;
}

/// Cards from a pack so small that they often share suits and ranks, under the paper's rules.
inline Position random_hands(Random& random, int cards, int suits, int ranks) {
    std::vector<Card> pack;
    for (int card = 0; card < suits * ranks; ++card) pack.push_back({card % suits, card / suits});
    random.shuffle(pack);
    const int leaders = random.between(1, cards - 1);
    return {.game = "durak",
            .deal = {{pack.begin(), pack.begin() + leaders},
                     {pack.begin() + leaders, pack.begin() + cards}}};
}

inline constexpr int rule_sets = 32;

/// The sets without transfer come first.
inline Position with_rules(Position position, int rule_set) {
    if ((rule_set & 1) != 0) position.deal.trump = 0;
    position.deal.cap = (rule_set & 2) != 0;
    if (const int threshold = rule_set >> 2 & 3; threshold > 0) position.deal.threshold = threshold;
    position.deal.transfer = (rule_set & 16) != 0;
    return position;
}

inline Position with_random_moves(Position position, Random& random, int count) {
    const auto state = start(position);
    for (; count > 0 && !state->moves().empty(); --count) {
        const std::vector<Move> moves = state->moves();
        position.after.push_back(state->play(moves[random.below(moves.size())]));
    }
    return position;
}

/// Every state of a game, valued from the ends backwards, so that cycles need no care.
class GameGraph {
public:
    struct Entry {
        std::unique_ptr<State> state{};
        std::vector<int> children{};
        Winner winner = Winner::draw;
        /// For a win: the rounds yet to be started, if the winner hurries and the loser delays.
        int rounds = 0;
    };

    explicit GameGraph(const State& root) {
        add(root.clone());
        for (std::size_t index = 0; index < entries_.size(); ++index) {
            for (const Move& move : entries_[index].state->moves()) {
                auto child = entries_[index].state->clone();
                child->play(move);
                const int added = add(std::move(child));
                entries_[index].children.push_back(added);
            }
        }
        for (bool changed = true; changed;) {
            changed = false;
            for (std::size_t index = entries_.size(); index-- > 0;)
                changed |= update(entries_[index]);
        }
    }

    const std::vector<Entry>& entries() const { return entries_; }
    const Entry& at(const State& state) const { return entries_[indices_.at(state.key())]; }

private:
    int add(std::unique_ptr<State> state) {
        const auto [place, is_new] = indices_.emplace(state->key(), entries_.size());
        if (is_new) entries_.push_back({std::move(state)});
        return place->second;
    }

    bool update(Entry& entry) const {
        const auto& state = static_cast<const durak::DurakState&>(*entry.state);
        const Winner win = win_for(state.to_move());
        int soonest = -1;
        int latest = 0;
        bool lost = true;
        for (const int index : entry.children) {
            const Entry& child = entries_[index];
            if (child.winner == win && (soonest < 0 || child.rounds < soonest))
                soonest = child.rounds;
            lost = lost && child.winner == win_for(other(state.to_move()));
            latest = std::max(latest, child.rounds);
        }
        Winner winner = soonest >= 0 ? win : lost ? win_for(other(state.to_move())) : Winner::draw;
        int rounds = (soonest >= 0 ? soonest : latest) + (state.phase() == durak::Phase::lead);
        if (entry.children.empty()) winner = state.result();
        if (entry.children.empty() || winner == Winner::draw) rounds = 0;
        const bool changed = winner != entry.winner || rounds != entry.rounds;
        entry.winner = winner;
        entry.rounds = rounds;
        return changed;
    }

    std::vector<Entry> entries_;
    std::map<std::string, int> indices_;
};

}  // namespace lastmove::test

// One round: can the attacker force a take? He never gains by stopping, so he plays while he can.
#include "solvers/durak/defence.hpp"

#include <algorithm>
#include <vector>

#include "search/outcome.hpp"
#include "solvers/durak/card_order.hpp"
#include "solvers/durak/engine.hpp"

namespace lastmove::durak {
namespace {

using Cards = Bits<any_width>;

/// Cards go by their index in the CardOrder.
struct Round {
    Cards attacker;
    Cards defender;
    Cards unbeaten;
    /// The ranks on the table.
    Cards open;
    int room = 0;
    bool first_attacks = true;
};

class DefenceSolver final : public Solver {
public:
    DefenceSolver(const DurakState& root, Context& context)
        : Solver(context),
          order_(root),
          indices_(root.board().size()),
          of_rank_(order_.ranks),
          table_(context.table<2>(0.9)) {
        context.keep(table_, "durak defence 1");
        for (int card = 0; card < size(); ++card) {
            indices_[order_.cards[card].id] = card;
            of_rank_[rank(card)].push_back(card);
        }
    }

    Answer solve(const State& plain, Question /*question*/) override {
        const auto& state = static_cast<const DurakState&>(plain);
        if (state.over()) return {.winner = state.result()};
        const Player mover = state.to_move();
        // Leads and passes are few, and are left to the plain rules.
        const bool may_pass = state.board().deal.transfer && state.phase() == Phase::defend &&
                              state.unbeaten().size() == state.table().size();
        if (state.phase() != Phase::lead && !may_pass) {
            const Round round = round_of(state);
            bool first_wins = false;
            context().run([&](Worker& worker) { first_wins = first_wins_from(worker, round); });
            return answer_for(Player::first, first_wins);
        }
        std::vector<bool> ranks_tried(order_.ranks);
        const bool by_rank = state.phase() == Phase::lead && !state.board().deal.transfer &&
                             in_any_order(round_of(state));
        for (const Move& move : state.moves()) {
            context().check_limits();
            if (by_rank) {
                const int led = rank(indices_[state.board().find(move)]);
                if (ranks_tried[led]) continue;
                ranks_tried[led] = true;
            }
            DurakState next = state;
            next.play(move);
            if (solve(next, {}).winner == win_for(mover))
                return {.winner = win_for(mover), .move = move};
        }
        return answer_for(mover, false);
    }

private:
    int size() const { return static_cast<int>(order_.cards.size()); }
    int rank(int card) const { return order_.cards[card].rank; }

    Round round_of(const DurakState& state) const {
        const auto set_of = [&](const std::vector<CardId>& cards) {
            Cards set(size());
            for (const CardId card : cards) set.insert(indices_[card]);
            return set;
        };
        Round round{set_of(state.hand(state.attacker())),
                    set_of(state.hand(state.defender())),
                    set_of(state.unbeaten()),
                    Cards(order_.ranks),
                    std::min(state.room_against(state.defender()), size()),
                    state.attacker() == Player::first};
        for (const Attack& attack : state.table()) {
            round.open.insert(rank(indices_[attack.card]));
            if (attack.cover != no_card) round.open.insert(rank(indices_[attack.cover]));
        }
        return round;
    }

    /// If all the attacker's cards fit, his order of play does not matter. A defender who survives
    /// one order has paired off every card of the ranks that end up on the table, and can answer
    /// any other order with the same pairs.
    bool in_any_order(const Round& round) const {
        return context().uses_rule(rule::any_order) && round.room >= round.attacker.count();
    }

    /// Whether playing the card would let the attacker add nothing new.
    bool is_quiet(const Round& round, int card) const {
        const std::vector<int>& mates = of_rank_[rank(card)];
        return round.open.contains(rank(card)) ||
               std::none_of(mates.begin(), mates.end(),
                            [&](int mate) { return round.attacker.contains(mate); });
    }

    /// Calls `visit` with the covers worth trying, cheapest first. None after a quiet one is: the
    /// dearer card beats all that the quiet one does, and opens its rank no sooner by being kept.
    template <class Visit>
    void for_each_cover(const Round& round, int attack, const Visit& visit) const {
        const int suit = order_.cards[attack].suit;
        const int trumps = order_.trump ? order_.suit_starts[order_.suits - 1] : size();
        const int suit_end = order_.suit_starts[suit + 1];
        for (int card = attack + 1;; ++card) {
            if (card == suit_end) card = std::max(card, trumps);
            if (card == size()) return;
            if (!round.defender.contains(card)) continue;
            visit(card);
            if (context().uses_rule(rule::quiet_cover) && is_quiet(round, card)) return;
        }
    }

    /// The cards worth adding, those with the fewest answers first.
    std::vector<int> attacks(const Round& round) const {
        std::vector<std::pair<int, int>> counted;
        round.attacker.for_each([&](int card) {
            if (round.room == 0 || !round.open.contains(rank(card))) return;
            int covers = 0;
            for_each_cover(round, card, [&](int) { ++covers; });
            counted.emplace_back(covers, card);
        });
        const std::size_t kept = std::min(in_any_order(round) ? 1 : SIZE_MAX, counted.size());
        const auto end = counted.begin() + static_cast<std::ptrdiff_t>(kept);
        std::partial_sort(counted.begin(), end, counted.end());
        std::vector<int> cards(kept);
        for (std::size_t i = 0; i < kept; ++i) cards[i] = counted[i].second;
        return cards;
    }

    bool first_wins_from(Worker& worker, const Round& round) const {
        // An attack that was passed to the first player cannot make the second take any more.
        return round.first_attacks && forces_take(worker, round);
    }

    bool forces_take(Worker& worker, const Round& round) const {
        worker.tick();
        if (!round.unbeaten.empty()) {
            const int attack = round.unbeaten.lowest();
            std::vector<int> covers;
            for_each_cover(round, attack, [&](int card) { covers.push_back(card); });
            // Only the dearest can be quiet, and that one is the likeliest to hold.
            if (!covers.empty() && is_quiet(round, covers.back())) {
                std::rotate(covers.begin(), covers.end() - 1, covers.end());
            }
            return worker.any(static_cast<int>(covers.size()), [&](Worker& runner, int index) {
                Round next = round;
                next.unbeaten.erase(attack);
                next.defender.erase(covers[index]);
                next.open.insert(rank(covers[index]));
                return !forces_take(runner, next);
            }) < 0;
        }
        // The two hands fix the table and the room.
        Fingerprint fingerprint;
        fingerprint.add(round.attacker);
        fingerprint.add(round.defender);
        return outcome::memoised(table_, worker, fingerprint.key(), [&] {
            const std::vector<int> cards = attacks(round);
            return 0 <= worker.any(static_cast<int>(cards.size()), [&](Worker& runner, int index) {
                Round next = round;
                next.attacker.erase(cards[index]);
                next.unbeaten.insert(cards[index]);
                --next.room;
                return forces_take(runner, next);
            });
        });
    }

    CardOrder order_;
    /// By CardId.
    std::vector<int> indices_;
    std::vector<std::vector<int>> of_rank_;
    Table<2>& table_;
};

}  // namespace

std::unique_ptr<Solver> make_defence_solver(const DurakState& root, Context& context) {
    return std::make_unique<DefenceSolver>(root, context);
}

}  // namespace lastmove::durak

// The moves of the search. Forced moves are made at once, and dominated ones are left out.
#pragma once

#include <algorithm>
#include <vector>

#include "solvers/durak/card_order.hpp"
#include "solvers/durak/engine.hpp"
#include "solvers/durak/node.hpp"
#include "solvers/durak/stock.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

template <class Deck>
class Moves {
public:
    using Set = typename Deck::Set;
    using Node = LASTMOVE_KERNEL::Node<Set>;

    Moves(const DurakState& root, const CardOrder& layout, const Context& context)
        : deck_(layout),
          stock_(root, layout, deck_),
          members_(root.board().size()),
          thresholds_{root.board().deal.threshold.value_or(root.board().size()), root.threshold()},
          cap_(root.board().deal.cap),
          transfer_(root.board().deal.transfer),
          attack_only_(root.board().goal == Goal::attack_only),
          give_away_(context.uses_rule(rule::give_away)),
          lower_neighbour_(context.uses_rule(rule::lower_neighbour)) {
        for (int index = 0; index < static_cast<int>(layout.cards.size()); ++index) {
            members_[layout.cards[index].id] = deck_.member(layout, index);
        }
    }

    const Deck& deck() const { return deck_; }
    const Stock<Deck>& stock() const { return stock_; }
    bool cap() const { return cap_; }
    bool transfer() const { return transfer_; }

    /// For a node between rounds.
    bool is_over(const Node& node) const {
        return node.attacker.empty() || node.defender.empty() ||
               (attack_only_ && node.attacking() == Player::second);
    }

    /// As `Deadline::cards` counts them.
    int cards_to_go(const Node& node) const {
        return (node.attacker | node.defender | node.table).count() + 2 * node.stage.stock;
    }

    /// The node for the root or a later state.
    Node node_of(const DurakState& state) const {
        const Set attacker = set_of(state.hand(state.attacker()));
        const Set defender = set_of(state.hand(state.defender()));
        Set table = deck_.none();
        for (const Attack& attack : state.table()) {
            table.insert(members_[attack.card]);
            if (attack.cover != no_card) table.insert(members_[attack.cover]);
        }
        const int room = std::min(state.room_against(state.defender()), thresholds_[0]);
        const Stage stage{state.attacker(), state.is_opening(),
                          static_cast<std::uint16_t>(state.stock_left())};
        switch (state.phase()) {
            case Phase::lead: return lead(attacker, defender, stage);
            case Phase::add: return add(attacker, defender, table, room, stage);
            case Phase::taken: return take(attacker, defender, table, room, stage);
            case Phase::defend: break;
        }
        return defend(attacker, defender, table, set_of(state.unbeaten()), room, stage);
    }

    Node node_of(const proof::DurakNode& packed) const {
        using Packed = proof::DurakNode::Phase;
        const auto own = [&](Word cards) {
            Set set = deck_.none();
            for (; cards != 0; cards &= cards - 1) {
                set.insert(members_[packed.board().ids[std::countr_zero(cards)]]);
            }
            return set;
        };
        const proof::DurakNode::Cards& now = packed.cards();
        const Set attacker = own(now.attacker);
        const Set defender = own(now.defender);
        const Stage stage{now.attacking, now.opening, static_cast<std::uint16_t>(now.stock_left)};
        if (now.phase == Packed::lead) return lead(attacker, defender, stage);
        const Set table = own(now.table);
        const Set pending = own(now.pending);
        switch (now.phase) {
            case Packed::add: return add(attacker, defender, table, now.room, stage);
            case Packed::taken: return taken(attacker, defender, pending, now.room, stage);
            case Packed::gather: return gather(attacker, defender, table, pending, now.room, stage);
            default: return defend(attacker, defender, table, pending, now.room, stage);
        }
    }

    /// Calls `visit` with the node after each move.
    template <class Visit>
    LASTMOVE_INLINE void expand(const Node& node, const Visit& visit) const {
        switch (node.step) {
            case Step::lead:
            case Step::add: return attacks(node, visit);
            case Step::defend: return defences(node, visit);
            case Step::taken: return extras(node, visit);
            case Step::gather: return gatherings(node, visit);
        }
    }

    /// The cards with which the defender may pass.
    LASTMOVE_INLINE Set passes(const Set& attacker, const Set& defender, const Set& table,
                               const Set& unbeaten, Stage stage) const {
        if (!transfer_ || !(table == unbeaten) || table.count() >= room_against(attacker, stage)) {
            return deck_.none();
        }
        return defender & deck_.of_ranks(table);
    }

private:
    /// Up to this many extras, each subset is one move; more are decided one by one.
    static constexpr int extras_at_once = 3;

    Set set_of(const std::vector<CardId>& cards) const {
        Set set = deck_.none();
        for (const CardId card : cards) set.insert(members_[card]);
        return set;
    }

    LASTMOVE_INLINE int room_against(const Set& hand, Stage stage) const {
        const int threshold = thresholds_[stage.opening ? 1 : 0];
        return cap_ ? std::min(threshold, hand.count()) : threshold;
    }

    LASTMOVE_INLINE Set beaten_by(const Set& cards) const {
        return deck_.beaten_by(cards, deck_.below(cards));
    }

    /// Of two neighbours in a suit that have no rank mates, the lower is as good to play. The two
    /// beat and are beaten by the same other cards and open no rank, so whoever plays the lower can
    /// copy the other game with the two exchanged: he never holds the lower while the other player
    /// holds the higher. Cards in the stock count as neighbours and mates, and both games draw
    /// alike.
    LASTMOVE_INLINE Set worth_playing(const Set& cards, const Node& node) const {
        if (!lower_neighbour_) return cards;
        Set live = node.attacker | node.defender | node.table;
        if (node.stage.stock != 0) live |= stock_.tail(node.stage.stock).cards;
        return cards - deck_.upper_neighbours(cards, live);
    }

    /// Lemma 1 for any house rules, once the stock is empty: a lower bound on the leader's value.
    /// He gives away each rank in which he has a lead that can be neither beaten nor passed, and
    /// then plays his one other rank. The ranks with no trump go first, and each group rising, so
    /// that no card given beats a later lead. Each rank must fit into one round. In the last he
    /// goes out, and only a defender with just as many cards can draw.
    LASTMOVE_INLINE int give_away(const Set& attacker, const Set& defender, Stage stage) const {
        Set strong = attacker & deck_.of_ranks(attacker - beaten_by(defender));
        if (transfer_) strong -= deck_.of_ranks(defender);
        const Set last = attacker - strong;
        if (deck_.count_ranks(last) > 1) return -1;
        // With the cap, leading the whole last rank leaves no hand to pass against.
        if (transfer_ && !cap_ && defender.intersects(deck_.of_ranks(last))) return -1;
        if (room_against(defender, stage) < deck_.most_of_a_rank() &&
            !all_fit(strong, last, defender, stage)) {
            return -1;
        }
        return last.count() == defender.count() + strong.count() ? 0 : 1;
    }

    bool all_fit(const Set& strong, const Set& last, const Set& defender, Stage stage) const {
        const Set with_trump = strong & deck_.of_ranks(strong & deck_.trumps());
        Set taken = defender;
        for (Set rest : {strong - with_trump, with_trump, last}) {
            while (!rest.empty()) {
                const Set given = deck_.of_lowest_rank(rest);
                if (given.count() > room_against(taken, stage)) return false;
                taken |= given;
                rest -= given;
            }
        }
        return true;
    }

    LASTMOVE_INLINE Node lead(const Set& attacker, const Set& defender, Stage stage) const {
        Known known;
        if (attacker.empty() || defender.empty()) {
            known = Known::exactly((attacker.empty() ? 1 : 0) - (defender.empty() ? 1 : 0));
        } else if (attack_only_ && stage.attacking == Player::second) {
            known = Known::exactly(1);
        } else if (give_away_ && stage.stock == 0) {
            known = Known::at_least(give_away(attacker, defender, stage));
        }
        // Who must win by attacking only has failed in a draw.
        if (attack_only_ && known.low() == 0) {
            known = attacker.empty() ? Known::exactly(stage.attacking == Player::first ? -1 : 1)
                                     : Known();
        }
        const int room = room_against(defender, stage);
        return {attacker, defender, deck_.none(), deck_.none(), room, stage, Step::lead, known};
    }

    /// The lead after a round, with the table gone: both draw, and after a discard the roles swap.
    template <bool Discarded>
    LASTMOVE_INLINE Node next_round(Set attacker, Set defender, Stage stage) const {
        if (stage.stock != 0) {
            const int left = stock_.draw(attacker, stage.stock);
            stage.stock = static_cast<std::uint16_t>(stock_.draw(defender, left));
        }
        if constexpr (!Discarded) return lead(attacker, defender, stage);
        return lead(defender, attacker, {other(stage.attacking), false, stage.stock});
    }

    /// A defender who cannot beat every card takes at once: beating some first would only give
    /// the attacker more ranks to add.
    LASTMOVE_INLINE Node defend(const Set& attacker, const Set& defender, const Set& table,
                                const Set& unbeaten, int room, Stage stage) const {
        if (!unbeaten.subset_of(beaten_by(defender)) &&
            passes(attacker, defender, table, unbeaten, stage).empty()) {
            return take(attacker, defender, table, room, stage);
        }
        return {attacker, defender, table, unbeaten, room, stage, Step::defend};
    }

    LASTMOVE_INLINE Node add(const Set& attacker, const Set& defender, const Set& table, int room,
                             Stage stage) const {
        if (room == 0 || !attacker.intersects(deck_.of_ranks(table))) {
            return next_round<true>(attacker, defender, stage);
        }
        return {attacker, defender, table, deck_.none(), room, stage, Step::add};
    }

    LASTMOVE_INLINE Node take(const Set& attacker, const Set& defender, const Set& table, int room,
                              Stage stage) const {
        return taken(attacker, defender | table, attacker & deck_.of_ranks(table), room, stage);
    }

    LASTMOVE_INLINE Node taken(const Set& attacker, const Set& defender, const Set& extras,
                               int room, Stage stage) const {
        if (room == 0 || extras.empty()) return next_round<false>(attacker, defender, stage);
        return {attacker, defender, deck_.none(), extras, room, stage, Step::taken};
    }

    Node gather(const Set& attacker, const Set& defender, const Set& table, const Set& mates,
                int room, Stage stage) const {
        if (room == 0 || mates.empty()) {
            return defend(attacker, defender, table, table, room, stage);
        }
        return {attacker, defender, table, mates, room, stage, Step::gather};
    }

    template <class Visit>
    LASTMOVE_INLINE void attacks(const Node& node, const Visit& visit) const {
        const bool leads = node.step == Step::lead;
        Set rest =
            leads ? worth_playing(node.attacker, node) : node.attacker & deck_.of_ranks(node.table);
        while (!rest.empty()) {
            const Set card = deck_.none().with(rest.pop_lowest());
            if (transfer_ && leads) {
                visit(gather(node.attacker - card, node.defender, card, rest & deck_.of_ranks(card),
                             node.room - 1, node.stage));
            } else {
                visit(defend(node.attacker - card, node.defender, node.table | card, card,
                             node.room - 1, node.stage));
            }
        }
        if (!leads) visit(next_round<true>(node.attacker, node.defender, node.stage));
    }

    /// Several cards are beaten in a fixed order, since the attacker has no say in between.
    template <class Visit>
    LASTMOVE_INLINE void defences(const Node& node, const Visit& visit) const {
        const Set target = deck_.none().with(node.pending.lowest());
        const Set waiting = node.pending - target;
        Set covers = deck_.above(target);
        if (!target.intersects(deck_.trumps())) covers |= deck_.trumps();
        for (covers = worth_playing(covers & node.defender, node); !covers.empty();) {
            const int cover = covers.pop_lowest();
            if (waiting.empty()) {
                visit(add(node.attacker, node.defender.without(cover), node.table.with(cover),
                          node.room, node.stage));
            } else {
                visit(defend_rest(node, cover, waiting));
            }
        }
        Set cards = passes(node.attacker, node.defender, node.table, node.pending, node.stage);
        while (!cards.empty()) visit(pass(node, cards.pop_lowest()));
        visit(take(node.attacker, node.defender, node.table, node.room, node.stage));
    }

    Node defend_rest(const Node& node, int cover, const Set& waiting) const {
        return defend(node.attacker, node.defender.without(cover), node.table.with(cover), waiting,
                      node.room, node.stage);
    }

    Node pass(const Node& node, int card) const {
        const Set table = node.table.with(card);
        return defend(node.defender.without(card), node.attacker, table, table,
                      room_against(node.attacker, node.stage) - table.count(), node.stage.passed());
    }

    template <class Visit>
    LASTMOVE_INLINE void extras(const Node& node, const Visit& visit) const {
        const int count = node.pending.count() > extras_at_once ? 1 : node.pending.count();
        Set later = node.pending;
        int cards[extras_at_once];
        for (int i = 0; i < count; ++i) cards[i] = later.pop_lowest();
        for (unsigned choice = 1U << count; choice-- > 0;) {
            Set given = deck_.none();
            for (unsigned rest = choice; rest != 0; rest &= rest - 1) {
                given.insert(cards[std::countr_zero(rest)]);
            }
            const int room = node.room - std::popcount(choice);
            if (room < 0) continue;
            visit(taken(node.attacker - given, node.defender | given, later, room, node.stage));
        }
    }

    template <class Visit>
    void gatherings(const Node& node, const Visit& visit) const {
        Set later = node.pending;
        const int card = later.pop_lowest();
        visit(gather(node.attacker.without(card), node.defender, node.table.with(card), later,
                     node.room - 1, node.stage));
        visit(gather(node.attacker, node.defender, node.table, later, node.room, node.stage));
    }

    Deck deck_;
    Stock<Deck> stock_;
    /// By CardId.
    std::vector<int> members_;
    /// After the first discard, and before it.
    int thresholds_[2];
    bool cap_;
    bool transfer_;
    bool attack_only_;
    bool give_away_;
    bool lower_neighbour_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL

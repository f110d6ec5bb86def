#include "solvers/durak/either/prover.hpp"

#include <algorithm>

namespace lastmove::durak::either {
namespace {

/// The cards in increasing order of `cost`.
template <class Cost>
std::vector<int> in_order(const Set& cards, const Cost& cost) {
    std::vector<int> order;
    cards.for_each([&](int card) { order.push_back(cost(card) * 256 + card); });
    std::sort(order.begin(), order.end());
    for (int& card : order) card &= 255;
    return order;
}

}  // namespace

/// An entry has bit 0 for a proof, which holds whatever the plan, and a bit for each failed plan.
/// A question that comes up again within itself fails, so no proof rests on an assumption.
template <class ValueSearch>
bool Prover::remembered(Turn turn, const Hands& hands, const Set& table, Plan plan,
                        const ValueSearch& search) {
    worker_.tick();
    if (worker_.nodes() > most_nodes_) throw OutOfNodes();
    Fingerprint fingerprint = cards_.fingerprint(hands, table);
    fingerprint.add(static_cast<Word>(turn));
    const Key<2> key = fingerprint.key();
    const std::uint32_t failed =
        2U << (8 * static_cast<int>(plan.care) + 2 * plan.leads + (plan.yields ? 1 : 0));
    const std::uint32_t known = table_.find(key).value_or(0);
    if ((known & (1 | failed)) != 0) return (known & 1) != 0;

    const bool between_rounds = table.empty();
    if (between_rounds) {
        if (std::count(path_.begin(), path_.end(), std::pair(key, failed)) != 0) return false;
        path_.emplace_back(key, failed);
    }
    const std::uint64_t start = worker_.nodes();
    const bool proved = search();
    if (between_rounds) path_.pop_back();
    const std::uint32_t found = proved ? 1 : failed;
    table_.merge(key, found, worker_.nodes() - start,
                 [found](std::uint32_t old) { return old | found; });
    return proved;
}

Prover::Round Prover::with_attack(Round round, int card) const {
    round.attacks.insert(card);
    --round.room;
    return with_cover(round, card);
}

Prover::Round Prover::with_cover(Round round, int card) const {
    for (Set* holder : {&round.hands.hero, &round.hands.rival, &round.hands.either}) {
        holder->erase(card);
    }
    round.table.insert(card);
    round.open |= cards_.rank_bit(card);
    return round;
}

/// One card of each set of twins. The cards are chosen by rank and holder, so they include twins.
Set Prover::distinct(const Set& cards, const Round& round) const {
    Set kept = cards;
    cards.for_each([&](int card) {
        if (cards_.earlier_twin(card, round.hands, round.table) >= 0) kept.erase(card);
    });
    return kept;
}

int Prover::count_covers(int card, const Hands& hands) const {
    return (cards_.covers(card) & hands.maybe_rival()).count();
}

Set Prover::exact(Plan plan) const {
    return plan.care == Care::fine ? marks_.exact | marks_.strong_suit : marks_.exact;
}

// ---- The hero attacks.

/// The ranks that may be the hero's weaknesses.
Ranks Prover::weaknesses(const Hands& hands) const {
    const Set beatable = cards_.beaten_by(hands.maybe_rival());
    return cards_.ranks_of(hands.maybe_hero() & beatable) & ~cards_.ranks_of(hands.hero - beatable);
}

/// For every way of dealing, its draw included: one weak rank against as many cards.
bool Prover::lemma_one_holds(const Hands& hands, Ranks weak) const {
    if (std::popcount(weak) != 1) return weak == 0;
    const Set mates = cards_.of_ranks(weak);
    return !hands.hero.subset_of(mates) ||
           hands.rival.count() > (hands.maybe_hero() & mates).count() ||
           hands.hero.count() > hands.maybe_rival().count();
}

bool Prover::wins_leading(Hands hands, Plan plan) {
    if (hands.rival.empty()) return false;
    const Ranks weak = weaknesses(hands);
    if (lemma_one_holds(hands, weak)) return true;
    if (plan.leads == 0 || std::popcount(weak) > plan.leads + 1) return false;
    hands.hero -= cards_.ballast(hands);
    if (!plan.yields) plan.care = Care::coarse;
    if (plan.care == Care::splitting && wins_leading(hands, {Care::coarse, plan.leads}))
        return true;
    return remembered(Turn::hero, hands, {}, plan, [&] { return winning_lead(hands, plan) >= 0; });
}

/// For each of these ranks the card with the fewest covers, and the ranks with the fewest first.
std::vector<int> Prover::one_of_each(Ranks ranks, const Hands& hands) const {
    Set chosen;
    int costs[64] = {};
    for (; ranks != 0; ranks &= ranks - 1) {
        int best = -1;
        (hands.hero & cards_.of_ranks(ranks & -ranks)).for_each([&](int card) {
            costs[cards_.rank(card)] += count_covers(card, hands);
            if (best < 0 || count_covers(card, hands) < count_covers(best, hands)) best = card;
        });
        if (best >= 0) chosen.insert(best);
    }
    return in_order(chosen, [&](int card) { return costs[cards_.rank(card)]; });
}

int Prover::winning_lead(const Hands& hands, Plan plan) {
    const Round round{.hands = hands, .room = cards_.threshold()};
    const std::vector<int> leads = one_of_each(weaknesses(hands), hands);
    for (const bool yields : {false, true}) {
        if (yields && !plan.yields) break;
        for (const int card : leads) {
            if (attack_wins(round, card, {plan.care, plan.leads - 1, yields})) return card;
        }
    }
    return -1;
}

bool Prover::attack_wins(const Round& before, int card, Plan plan) {
    const Round round = with_attack(before, card);
    for (Set covers = cards_.covers(card) & round.hands.maybe_rival(); !covers.empty();) {
        if (!wins_adding(with_cover(round, covers.pop_lowest()), plan)) return false;
    }
    return wins_after_take(round, plan);
}

bool Prover::wins_adding(const Round& round, Plan plan) {
    const Hands& hands = round.hands;
    return remembered(Turn::hero, hands, round.table, plan, [&] {
        const Ranks weak = weaknesses(hands);
        const auto any_wins = [&](const std::vector<int>& cards) {
            return round.room > 0 && std::any_of(cards.begin(), cards.end(), [&](int card) {
                       return attack_wins(round, card, plan);
                   });
        };
        const auto highest_first = [&](int card) { return 63 - cards_.rank(card); };
        const Set addable = hands.hero & cards_.of_ranks(round.open);
        const Set beatable = cards_.beaten_by(hands.maybe_rival());
        if (any_wins(in_order(distinct(addable - beatable, round), highest_first))) return true;
        if (any_wins(one_of_each(weak & round.open, hands))) return true;
        // Other cards serve only to climb to a higher weakness.
        const Ranks top = std::bit_floor(round.open) & ~weak;
        if (weak > top && any_wins(in_order(addable & beatable & cards_.of_ranks(top),
                                            [&](int card) { return count_covers(card, hands); }))) {
            return true;
        }
        return plan.yields && std::popcount(weak) <= plan.leads + 1 && wins_defending(hands, plan);
    });
}

/// The hero adds whole weak ranks. An either-card counts against the room, and is the rival's
/// afterwards whoever held it.
bool Prover::wins_after_take(const Round& round, Plan plan) {
    Hands hands = round.hands;
    hands.rival |= round.table;
    int room = round.room;
    for (Ranks untried = round.open; (weaknesses(hands) & untried) != 0;) {
        const Ranks rank = std::bit_floor(weaknesses(hands) & untried);
        untried &= ~rank;
        const Set given = hands.maybe_hero() & cards_.of_ranks(rank);
        if (given.count() > room) continue;
        room -= given.count();
        hands = {hands.hero - given, hands.rival | given, hands.either - given};
    }
    return wins_leading(hands, plan);
}

// ---- The rival attacks.

/// Lemma 3 and then Lemma 1. The rival surely has two well-covered weaknesses. The hero takes every
/// other lead, and beats all the cards of the first of those to be led: each in its own suit, and
/// with ranks that let nothing be added. He then leads, whatever he was given and has spent.
bool Prover::wins_by_waiting(const Hands& hands) const {
    const Set rival = hands.maybe_rival();
    const Set covers = hands.hero - cards_.of_ranks(cards_.ranks_of(rival));
    const Ranks stuck =
        cards_.ranks_of(hands.rival) & ~cards_.ranks_of(rival - cards_.beaten_by(covers));
    if (std::popcount(stuck) < 2) return false;
    const Set stuck_cards = rival & cards_.of_ranks(stuck);
    Set kept = hands.hero;
    stuck_cards.for_each([&](int card) { kept -= cards_.covers(card) & covers; });
    const Set beatable = cards_.beaten_by(rival);
    const Set maybe_held = hands.maybe_hero() | (rival - stuck_cards);
    const Ranks weak = cards_.ranks_of(maybe_held & beatable) & ~cards_.ranks_of(kept - beatable);
    return std::popcount(weak) <= 1 && !kept.subset_of(cards_.of_ranks(weak));
}

bool Prover::wins_defending(Hands hands, Plan plan) {
    // The rival can give away any cards of a rank in which he has an unbeatable one.
    const Ranks given = cards_.ranks_of(hands.maybe_rival() - cards_.beaten_by(hands.hero));
    hands.blur((hands.rival & cards_.of_ranks(given)) - exact(plan));
    // With at most one other rank he goes out.
    if (std::popcount(cards_.ranks_of(hands.rival) & ~given) <= 1) return false;
    if (wins_by_waiting(hands)) return true;
    if (plan.care == Care::splitting && wins_defending(hands, {Care::coarse, plan.leads}))
        return true;
    if (plan.care == Care::fine) {
        Hands rough = hands;
        Set kept = (hands.hero & marks_.strong_suit) - marks_.exact;
        while (kept.count() > 1) kept.pop_lowest();
        rough.blur(marks_.forget - kept);
        if (wins_defending(rough, {Care::coarse, plan.leads})) return true;
    }
    hands.hero -= cards_.ballast(hands);
    return remembered(Turn::rival, hands, {}, plan, [&] { return answers_leads(hands, plan); });
}

/// As an either-card, the one just below the hero's in the strong suit is neither a cover for him
/// nor a weakness of the rival, though it must be one of the two.
bool Prover::answers_by_cases(Round before, int card, int unknown, Plan plan) {
    before.hands.either.erase(unknown);
    Round held = before;
    held.hands.hero.insert(unknown);
    before.hands.rival.insert(unknown);
    return answers_attack(held, card, plan) &&
           answers_attack(before, card, {Care::fine, plan.leads});
}

/// A lead in a rank of which the rival has no sure card is taken. That gives another way of dealing
/// these same hands, in which he holds fewer cards, so it cannot go on for ever.
bool Prover::answers_leads(const Hands& hands, Plan plan) {
    const Round round{.hands = hands, .room = cards_.threshold()};
    Set leads =
        distinct(hands.maybe_rival() & cards_.of_ranks(cards_.ranks_of(hands.rival)), round);
    while (!leads.empty()) {
        if (!answers_attack(round, leads.pop_lowest(), plan)) return false;
    }
    return true;
}

bool Prover::answers_attack(const Round& before, int card, Plan plan) {
    if (plan.care == Care::splitting && answers_attack(before, card, {Care::coarse, plan.leads})) {
        return true;
    }
    const Round round = with_attack(before, card);
    const bool may_repeat = before.table.empty() && before.hands.either.contains(card);
    const Set covers = cards_.covers(card) & round.hands.hero;
    for (Set rest = covers; !rest.empty();) {
        const Round covered = with_cover(round, rest.pop_lowest());
        const bool ends = !covered.hands.maybe_rival().intersects(cards_.of_ranks(covered.open));
        if (ends && wins_leading(covered.hands, {plan.care, std::min(plan.leads, 1), false})) {
            return true;
        }
    }
    // The hero's best hope in a case is that the rival is stuck with the low cards.
    const bool cover_first = plan.care == Care::fine && marks_.strong_suit.contains(card) &&
                             !marks_.exact.contains(card);
    if (!cover_first && wins_by_taking(round, card, may_repeat, plan)) return true;
    const auto opened = [&](int cover) {
        return (round.hands.maybe_rival() & cards_.of_ranks(cards_.rank_bit(cover) & ~round.open))
            .count();
    };
    Ranks tried = 0;
    for (const int cover :
         in_order(covers, [&](int each) { return 64 * opened(each) + cards_.rank(each); })) {
        const bool repeats = (tried << 1 & marks_.repeats & cards_.rank_bit(cover)) != 0;
        tried |= cards_.rank_bit(cover);
        if (!repeats && answers_additions(with_cover(round, cover), plan)) return true;
    }
    if (cover_first && wins_by_taking(round, card, may_repeat, plan)) return true;
    if (plan.care != Care::splitting || !marks_.strong_suit.contains(card)) return false;
    Set unknown = covers.empty() ? Set() : round.hands.either & cards_.covers(card);
    covers.for_each([&](int cover) { unknown -= cards_.covers(cover); });
    return !unknown.empty() && answers_by_cases(before, card, unknown.lowest(), plan);
}

bool Prover::answers_additions(const Round& round, Plan plan) {
    const Hands& hands = round.hands;
    const Set addable = hands.maybe_rival() & cards_.of_ranks(round.open);
    if (round.room == 0 || addable.empty()) return wins_leading(hands, plan);
    return remembered(Turn::rival, hands, round.table, plan, [&] {
        const auto cost = [&](int card) {
            return 64 * (cards_.covers(card) & hands.hero).count() + 63 - cards_.rank(card);
        };
        if (!wins_leading(hands, plan)) return false;
        const std::vector<int> cards = in_order(distinct(addable, round), cost);
        return std::all_of(cards.begin(), cards.end(),
                           [&](int card) { return answers_attack(round, card, plan); });
    });
}

/// With `may_repeat` the round is one either-card, so unless the rival parts with a sure card too,
/// it ends in the hands that it began with: see `answers_leads`.
bool Prover::wins_by_taking(const Round& round, int unbeaten, bool may_repeat, Plan plan) {
    Hands hands = round.hands;
    const Set kept = marks_.strong_suit - marks_.exact;
    Set forgotten = plan.care == Care::fine ? Set() : round.attacks & marks_.forget;
    if (!((hands.hero | (round.table - round.attacks)) & kept).intersects(cards_.suit(unbeaten)) &&
        kept.contains(unbeaten)) {
        forgotten.erase(unbeaten);
    }
    hands.hero |= round.table;
    const Set gifts = round.room == 0 ? Set() : hands.rival & cards_.of_ranks(round.open);
    hands.blur(forgotten | (gifts - exact(plan)));
    return survives_gifts(hands, gifts & exact(plan), round.room,
                          may_repeat && gifts.subset_of(exact(plan)), plan);
}

/// For each subset of the `undecided` cards that fits, the largest first.
bool Prover::survives_gifts(const Hands& hands, Set undecided, int room, bool needs_gift,
                            Plan plan) {
    if (undecided.empty() || room == 0) return needs_gift || wins_defending(hands, plan);
    worker_.tick();
    if (worker_.nodes() > most_nodes_) throw OutOfNodes();
    const int card = undecided.pop_lowest();
    const Hands given{hands.hero.with(card), hands.rival.without(card), hands.either};
    if (!survives_gifts(given, undecided, room - 1, false, plan)) return false;
    // To keep this card and give its twin is the same as the reverse, which is done.
    if (!undecided.intersects(cards_.suit(card))) {
        Set twins = Set().with(card);
        undecided.for_each([&](int other) {
            const int twin = cards_.earlier_twin(other, hands, {});
            const bool alone = (undecided & cards_.suit(other)).count() == 1;
            if (alone && twin >= 0 && twins.contains(twin)) twins.insert(other);
        });
        undecided -= twins;
    }
    return survives_gifts(hands, undecided, room, needs_gift, plan);
}

}  // namespace lastmove::durak::either

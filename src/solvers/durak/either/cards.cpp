#include "solvers/durak/either/cards.hpp"

#include <algorithm>
#include <map>

#include "solvers/durak/card_order.hpp"

namespace lastmove::durak::either {

std::optional<Cards> Cards::of(const DurakState& state) {
    const DurakBoard& board = state.board();
    if (board.goal != Goal::whole_game || state.phase() != Phase::lead) return std::nullopt;
    // Its lemmas are for an ending with one threshold throughout.
    if (state.stock_left() > 0 || state.is_opening()) return std::nullopt;
    const CardOrder layout(state);
    if (layout.trump || board.deal.cap || board.deal.transfer || layout.ranks > 64) {
        return std::nullopt;
    }
    Cards made;
    made.threshold_ = board.deal.threshold.value_or(board.size());
    made.members_.resize(board.size());
    made.by_rank_.resize(layout.ranks);
    std::map<Ranks, std::vector<int>> starts_by_ranks;
    int start = 0;
    for (int suit = 0; suit < layout.suits; ++suit) {
        const int end = layout.suit_starts[suit + 1];
        const int length = end - layout.suit_starts[suit];
        if (start % 64 + length > 64) start += 64 - start % 64;
        if (start + length > 64 * Set::width) return std::nullopt;
        Set members;
        Ranks ranks = 0;
        for (int i = 0; i < length; ++i) {
            const CardOrder::Entry& entry = layout.cards[end - 1 - i];
            made.cards_[start + i] = {entry.id, entry.rank, {}, members, start, length};
            made.members_[entry.id] = start + i;
            made.by_rank_[entry.rank].insert(start + i);
            members.insert(start + i);
            ranks |= made.rank_bit(start + i);
        }
        std::vector<int>& alike = starts_by_ranks[ranks];
        members.for_each([&](int card) {
            made.cards_[card].suit = members;
            if (!alike.empty()) made.cards_[card].twin_start = alike.back();
        });
        if (length <= 16) alike.push_back(start);
        made.all_ |= members;
        made.highest_.insert(start);
        made.lowest_.insert(start + length - 1);
        start += length;
    }
    for (const auto& [ranks, starts] : starts_by_ranks) {
        if (starts.size() < 2) continue;
        made.twins_.push_back(starts);
        for (const int first : starts) made.in_twins_ |= made.suit(first);
    }
    made.all_.for_each([&](int card) {
        for (int byte = 0; byte < 256; ++byte) {
            if ((byte >> card % 8 & 1) != 0)
                made.ranks_by_byte_[card / 8][byte] |= made.rank_bit(card);
        }
    });
    for (const Set& mates : made.by_rank_) {
        if (mates.count() > made.threshold_) return std::nullopt;
    }
    return made;
}

Set Cards::set_of(const std::vector<CardId>& cards) const {
    Set set;
    for (const CardId card : cards) set.insert(members_[card]);
    return set;
}

Word Cards::describe(int start, int length, const Hands& hands, const Set& table) {
    const auto part = [&](const Set& set) {
        return set.word(start / 64) >> start % 64 & ((Word{1} << length) - 1);
    };
    return part(hands.hero) | part(hands.rival) << length | part(hands.either) << 2 * length |
           part(table) << 3 * length;
}

int Cards::earlier_twin(int card, const Hands& hands, const Set& table) const {
    const Info& info = cards_[card];
    if (info.twin_start < 0) return -1;
    const Word own = describe(info.start, info.length, hands, table);
    for (int start = info.twin_start; start >= 0; start = cards_[start].twin_start) {
        if (describe(start, info.length, hands, table) == own) return start + card - info.start;
    }
    return -1;
}

Set Cards::ballast(const Hands& hands) const {
    Set spare;
    for (const std::vector<int>& starts : twins_) {
        bool seen = false;
        for (const int start : starts) {
            if (!suit(start).subset_of(hands.hero)) continue;
            if (seen) spare |= suit(start);
            seen = true;
        }
    }
    return spare;
}

Fingerprint Cards::fingerprint(const Hands& hands, const Set& table) const {
    Fingerprint fingerprint;
    // Three bits tell a card's five places apart.
    for (const Set& set : {hands.maybe_hero(), hands.maybe_rival(), table}) {
        fingerprint.add(set - in_twins_);
    }
    for (const std::vector<int>& starts : twins_) {
        Word suits[64 * Set::width];
        std::size_t count = 0;
        for (const int start : starts) {
            suits[count++] = describe(start, cards_[start].length, hands, table);
        }
        if (!std::is_sorted(suits, suits + count)) std::sort(suits, suits + count);
        const int width = 4 * cards_[starts[0]].length;
        for (std::size_t next = 0; next < count;) {
            Word packed = 0;
            for (int at = 0; at + width <= 64 && next < count; at += width) {
                packed |= suits[next++] << at;
            }
            fingerprint.add(packed);
        }
    }
    return fingerprint;
}

}  // namespace lastmove::durak::either

// The search for how soon a win comes, counted in rounds. The count falls along every line, so
// cycles need no care here.
#pragma once

#include <algorithm>
#include <cstdint>

#include "solvers/durak/best_first.hpp"

namespace lastmove::durak::LASTMOVE_KERNEL {

template <class Deck>
class DeadlineSearch {
public:
    using Set = typename Deck::Set;
    using Node = LASTMOVE_KERNEL::Node<Set>;

    DeadlineSearch(const Moves<Deck>& moves, const ValueSearch<Deck>& values, Table<2>& table)
        : moves_(moves), values_(values), table_(table) {}

    bool meets(Worker& worker, const Node& node, Deadline deadline) const {
        if (const Prospect verdict = at_a_glance(node, deadline); verdict != Prospect::open) {
            return verdict == Prospect::met;
        }
        if (node.step != Step::lead) return explore(worker, node, deadline);
        const int win = node.sign_for(deadline.winner);
        const int need = node.need_for(deadline.winner, 1);
        if (moves_.cards_to_go(node) < deadline.cards) {
            return BestFirst<Deck>(values_, worker.context()).bound(worker, node, need) == win;
        }
        const Key<2> position = values_.key(node);
        const Known known = values_.recall(node, position);
        if (known.settles(need) && known.bound(need) != win) return false;

        Fingerprint question;
        question.add(position[0]);
        question.add(position[1]);
        question.add(need + (deadline.cards == 0 ? 0 : 2));
        const Key<2> key = question.key();
        const auto rounds = static_cast<std::uint32_t>(deadline.rounds);
        const Range range = Range::unpacked(table_.find(key).value_or(Range{}.packed()));
        if (rounds <= range.too_few) return false;
        if (rounds >= range.enough && range.enough != Range::most) return true;

        const std::uint64_t start = worker.nodes();
        --deadline.rounds;
        const bool met = explore(worker, node, deadline);
        if (rounds >= Range::most) return met;
        const Range found = met ? Range{.enough = rounds} : Range{.too_few = rounds};
        table_.merge(key, found.packed(), worker.nodes() - start, [found](std::uint32_t bits) {
            const Range old = Range::unpacked(bits);
            return Range{std::max(old.too_few, found.too_few), std::min(old.enough, found.enough)}
                .packed();
        });
        return met;
    }

private:
    enum class Prospect : std::uint8_t { met, missed, open };

    /// Numbers of rounds that are known to be too few and to be enough, 13 bits each.
    struct Range {
        static constexpr std::uint32_t most = (1U << 13) - 1;

        std::uint32_t too_few = 0;
        std::uint32_t enough = most;

        std::uint32_t packed() const { return too_few | enough << 13; }
        static Range unpacked(std::uint32_t bits) { return {bits & most, bits >> 13}; }
    };

    Prospect at_a_glance(const Node& node, Deadline deadline) const {
        if (node.step != Step::lead) return Prospect::open;
        const int need = node.need_for(deadline.winner, 1);
        const bool settled = node.known.settles(need);
        if (settled && node.known.bound(need) != node.sign_for(deadline.winner)) {
            return Prospect::missed;
        }
        if (moves_.is_over(node)) return Prospect::met;
        if (deadline.cards != 0) {
            // From a hand that he can give away the winner comes only to smaller such hands.
            if (settled) return Prospect::met;
            const bool progressed = moves_.cards_to_go(node) < deadline.cards;
            return progressed || deadline.rounds > 0 ? Prospect::open : Prospect::missed;
        }
        // A loser who always takes at once, or leads one card and is done, lets the winner shed
        // only a rank a round. Giving a hand away takes no longer.
        const Set& hand = node.attacking() == deadline.winner ? node.attacker : node.defender;
        if (deadline.rounds < moves_.deck().count_ranks(hand)) return Prospect::missed;
        return settled ? Prospect::met : Prospect::open;
    }

    bool explore(Worker& worker, const Node& node, Deadline deadline) const {
        worker.tick();
        const Player mover = node.mover();
        const bool wanted = mover == deadline.winner;
        bool decided = false;
        Children<Set> children;
        moves_.expand(node, [&](const Node& child) {
            const Prospect verdict = at_a_glance(child, deadline);
            if (verdict == Prospect::open) children.copy_in(child);
            decided |= verdict == (wanted ? Prospect::met : Prospect::missed);
        });
        if (decided) return wanted;
        const int found = find_option<Ranking<move_room<Set>>>(
            worker, children.size(), [](int /*index*/) { return std::optional<bool>(); },
            [&](int index) {
                const Node& child = children[index];
                return children.size() > 1
                           ? -child.sign_for(mover) * values_.prospects(child).odds()
                           : 0;
            },
            [&](Worker& runner, int index, int /*place*/) {
                return meets(runner, children[index], deadline) == wanted;
            });
        return (found >= 0) == wanted;
    }

    const Moves<Deck>& moves_;
    const ValueSearch<Deck>& values_;
    Table<2>& table_;
};

}  // namespace lastmove::durak::LASTMOVE_KERNEL

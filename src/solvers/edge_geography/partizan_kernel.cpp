// The search of partizan edge geography and Trail Trap.
#include <stdexcept>
#include <vector>

#include "search/endgames.hpp"
#include "solvers/edge_geography/arena.hpp"
#include "solvers/edge_geography/mirrors.hpp"
#include "solvers/edge_geography/pruning.hpp"
#include "solvers/edge_geography/trails.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {
namespace {

template <int Words>
class PartizanSearch final : public EdgeSearch {
public:
    PartizanSearch(const LinkGraph& layout, Context& context, Table<2>& table)
        : arena_(layout, context),
          trails_(arena_, table, context.uses_rule(pruning::trail_bounds)),
          mirrors_(arena_, !layout.rules.misere && context.uses_rule(pruning::mirrors)),
          table_(table),
          misere_(layout.rules.misere),
          distinct_(layout.rules.distinct),
          uses_races_(!misere_ && context.uses_rule(pruning::races)),
          uses_dead_ends_(!misere_ && context.uses_rule(pruning::dead_ends)),
          uses_orbits_(context.uses_rule(pruning::orbits)) {
        const bool bare = context.uses_rule(pruning::bare_endgames) && !arena_.has_parallel_links();
        // An entry that is keyed by shape serves many more positions, so it pays sooner.
        const int largest = layout.keyed_by_shape ? 9 : Endgames::most_size;
        endgames_.assign(context.threads(), {bare ? largest : 0, 300});
    }

    Finding solve(Worker& worker, const Query& query) override {
        // The threads of a proof ask side by side, and all with no limit.
        if (most_nodes_ != query.most_nodes) most_nodes_ = query.most_nodes;
        const Set zone = arena_.zone_of(query);
        const std::vector<edges::Option> options =
            distinct_options(arena_.layout(), query, uses_orbits_);
        if (query.waiter != no_vertex) return choose(worker, zone, options, query.waiter);
        const int found = worker.any(static_cast<int>(options.size()), [&](Worker& helper, int at) {
            return !has_winning_reply(helper, zone, query, options[at]);
        });
        if (found >= 0) return {true, options[found]};
        return {misere_ && options.empty()};
    }

    Nimber nimber(Worker& /*worker*/, const Query& /*query*/) override {
        throw std::logic_error("a partizan game has no nimber");
    }

    // What follows is the game for outcome.hpp.

    using Set = Bits<Words>;

    /// The position after a move, in which `next` moves. `survey` fills in the rest.
    struct Option {
        Set zone;
        edges::Option option;
        Vertex next;
        /// Whether the tokens can no longer hinder each other.
        bool apart = false;
        /// Whether it is to be played out. It then gets its key only if that takes too long.
        bool small = false;
        /// The links that `next` gets to first.
        Set territory{};
        Key<2> key{};

        static constexpr bool same_mover = false;
    };
    using Options = Children<Option, Words>;

    LASTMOVE_INLINE Table<2>& table() const { return table_; }

    /// Least for the move that leaves the opponent least room, and the mover most.
    LASTMOVE_INLINE int score(const Option& child) const {
        const int theirs = child.territory.count();
        const int balance = 2 * theirs - child.zone.count();
        return misere_ ? -balance : balance;
    }

    /// Whether the player to move in a surveyed option wins, if that takes no search.
    LASTMOVE_INLINE std::optional<bool> decide(Worker& worker, Option& child) const {
        const Vertex moved = child.option.to;
        if (child.apart) {
            const Set rest = child.zone - child.territory;
            return race::mover_wins(trails_, worker, {child.territory, child.next}, {rest, moved});
        }
        if (child.small) {
            const std::optional<bool> won = endgames_[worker.index()].mover_wins(
                [&](int& steps) { return wins_endgame(child.zone, child.next, moved, steps); });
            if (won) return won;
            child.key = arena_.key(child.zone, child.next, moved, 0);
        }
        if (mirrors_.mover_loses(child.zone, child.next, moved)) return false;
        return std::nullopt;
    }

    LASTMOVE_INLINE std::optional<bool> list(Worker& worker, const Option& node,
                                             Options& children) const {
        worker.tick();
        if (worker.nodes() > most_nodes_) throw Stopped(Stopped::Reason::time);
        const Vertex mover = node.next;
        const Vertex waiter = node.option.to;
        Set slides = legal(arena_.choices(node.zone, mover), waiter);
        if (slides.empty()) return misere_;
        children.reserve(slides.count());
        do {
            const auto link = static_cast<std::uint32_t>(slides.pop_lowest());
            const Vertex to = arena_.across(link, mover);
            const Set rest = node.zone.without(link);
            // A slide into a dead end is the mover's last, so it wins only if it ends the game.
            if (uses_dead_ends_) {
                if (legal(arena_.exits(waiter) & rest, to).empty()) return true;
                if (!arena_.exits(to).intersects(rest)) continue;
            }
            children.add(rest, edges::Option{link, to}, waiter);
        } while (!slides.empty());
        if (children.size() == 1) return !outcome::expand(*this, worker, children[0]);

        for (Option& child : children) {
            survey(worker, child);
            if (child.apart || child.small) continue;
            child.key = arena_.key(child.zone, waiter, child.option.to, 0);
            table_.prefetch(child.key);
        }
        return std::nullopt;
    }

    LASTMOVE_INLINE std::uint64_t closed_form_cost() const { return arena_.closed_form_cost(); }
    std::optional<bool> closed_form(const Option& node) const {
        const auto verdict = arena_.closed_form(node.zone, node.next, node.option.to);
        return verdict ? std::optional(verdict->wins) : std::nullopt;
    }

private:
    LASTMOVE_INLINE Set legal(Set slides, Vertex waiter) const {
        if (distinct_) slides -= arena_.entries(waiter);
        return slides;
    }

    /// Grows both tokens' territories a slide at a time, and drops the links that neither reaches.
    LASTMOVE_INLINE void survey(const Worker& worker, Option& child) const {
        const Vertex next = child.next;
        const Vertex moved = child.option.to;
        Set first = arena_.exits(next) & child.zone;
        Set second = (arena_.exits(moved) & child.zone) - first;
        Set first_front = first;
        Set second_front = second;
        Set contact = arena_.exits(moved) & first;
        Set free = child.zone - first - second;
        while (!(first_front | second_front).empty()) {
            const Set first_next = arena_.onward(first_front);
            const Set second_next = arena_.onward(second_front);
            first_front = first_next & free;
            free -= first_front;
            second_front = second_next & free;
            free -= second_front;
            first |= first_front;
            contact |= (first_next & second) | (second_next & first);
            second |= second_front;
        }
        child.zone -= free;
        child.territory = first;
        child.small = endgames_[worker.index()].takes(child.zone.count());
        child.apart = uses_races_ && contact.empty();
        if (child.apart && distinct_ && arena_.directed()) child.apart = !may_collide(child);
    }

    /// Tokens with no arc in common can still share a vertex that has no arc out.
    bool may_collide(const Option& child) const {
        const Set rest = child.zone - child.territory;
        for (Vertex vertex = 0; vertex < arena_.layout().vertices; ++vertex) {
            const Set& entries = arena_.entries(vertex);
            if ((vertex == child.next || entries.intersects(child.territory)) &&
                (vertex == child.option.to || entries.intersects(rest))) {
                return true;
            }
        }
        return false;
    }

    /// The play-out of endgames.hpp.
    bool wins_endgame(const Set& zone, Vertex mover, Vertex waiter, int& steps) const {
        if (--steps < 0) return false;
        Set slides = legal(arena_.exits(mover) & zone, waiter);
        if (slides.empty()) return misere_;
        const Set replies = arena_.exits(waiter) & zone;
        if (!misere_ && !has_several(replies) && replies.subset_of(slides)) return true;
        do {
            const int link = slides.pop_lowest();
            const Vertex to = arena_.across(link, mover);
            const Set rest = zone.without(link);
            const bool hopeless = !misere_ && !distinct_ && !arena_.exits(to).intersects(rest);
            if (!hopeless && !wins_endgame(rest, waiter, to, steps)) return true;
        } while (!slides.empty());
        return false;
    }

    /// For the root and the openings, whose options are many: each is looked at only in its turn.
    Finding choose(Worker& worker, const Set& zone, const std::vector<edges::Option>& options,
                   Vertex waiter) const {
        Options children;
        children.reserve(static_cast<int>(options.size()));
        for (const edges::Option option : options) {
            children.add(option.link == no_link ? zone : zone.without(option.link), option, waiter);
        }
        const int found = find_option(
            worker, children.size(),
            [&](int index) -> std::optional<bool> {
                worker.tick(Words == any_width ? 1 : 0);
                Option& child = children[index];
                if (mirrors_.mover_loses(child.zone, waiter, child.option.to)) return true;
                survey(worker, child);
                return std::nullopt;
            },
            [&](int index) { return score(children[index]); },
            [&](Worker& helper, int index, int /*place*/) {
                Option& child = children[index];
                if (const auto known = decide(helper, child)) return !*known;
                child.key = arena_.key(child.zone, waiter, child.option.to, 0);
                return outcome::move_wins(*this, helper, child);
            });
        if (found >= 0) return {true, children[found].option};
        return {misere_ && options.empty()};
    }

    bool has_winning_reply(Worker& worker, const Set& start, const Query& query,
                           edges::Option opening) const {
        worker.tick();
        const bool slid = opening.link != no_link;
        const Set zone = slid ? start.without(opening.link) : start;
        const auto search = [&] {
            Query reply = arena_.query_of(zone, no_vertex, opening.to);
            reply.vertices = query.vertices;
            return choose(worker, zone, distinct_options(arena_.layout(), reply, uses_orbits_),
                          opening.to)
                .wins;
        };
        // Shape keys say nothing of isolated vertices, which matter only to placements.
        if (!slid || !arena_.layout().keyed_by_shape) return search();
        return outcome::memoised(table_, worker, arena_.key(zone, no_vertex, opening.to, 0),
                                 search);
    }

    Arena<Words> arena_;
    Trails<Words> trails_;
    Mirrors<Words> mirrors_;
    Table<2>& table_;
    bool misere_;
    bool distinct_;
    bool uses_races_;
    bool uses_dead_ends_;
    bool uses_orbits_;
    mutable std::vector<Endgames> endgames_;
    std::uint64_t most_nodes_ = UINT64_MAX;
};

}  // namespace

std::unique_ptr<EdgeSearch> make_partizan(const LinkGraph& layout, Context& context,
                                          Table<2>& table) {
    // Boards of over 128 links that can be solved at all are narrow, and gain little from 4 words.
    const int words = context.set_words(layout.links.size());
    if (words <= 1) return std::make_unique<PartizanSearch<1>>(layout, context, table);
    if (words == 2) return std::make_unique<PartizanSearch<2>>(layout, context, table);
    return std::make_unique<PartizanSearch<any_width>>(layout, context, table);
}

}  // namespace lastmove::edges::LASTMOVE_KERNEL

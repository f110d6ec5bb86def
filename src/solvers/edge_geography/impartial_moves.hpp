// Impartial edge geography for outcome.hpp. Each move is followed as far as takes no search.
#pragma once

#include "solvers/edge_geography/arena.hpp"
#include "solvers/edge_geography/even_kernels.hpp"
#include "solvers/edge_geography/pruning.hpp"

namespace lastmove::edges::LASTMOVE_KERNEL {

/// For the player to move.
enum class Value : std::uint8_t { won, lost, open };

template <int Words>
class ImpartialMoves {
public:
    using Set = Bits<Words>;

    struct Option {
        Set zone;
        edges::Option option;
        Vertex token;
        /// Whether an odd number of forced slides has been played since the option.
        bool same_mover = false;
        Key<2> key{};
    };
    using Options = Children<Option, Words>;

    ImpartialMoves(const Arena<Words>& arena, const Context& context, Table<2>& table)
        : arena_(arena),
          kernels_(arena),
          table_(table),
          misere_(arena.layout().rules.misere),
          uses_dead_ends_((!misere_ || arena.directed()) && context.uses_rule(pruning::dead_ends)),
          uses_kernels_(!misere_ && context.uses_rule(pruning::kernels) &&
                        EvenKernels<Words>::applies(arena)) {}

    /// Past this many nodes the search stops as at a time limit.
    void limit_nodes(std::uint64_t most) { most_nodes_ = most; }

    LASTMOVE_INLINE const Arena<Words>& arena() const { return arena_; }
    LASTMOVE_INLINE Table<2>& table() const { return table_; }
    LASTMOVE_INLINE int move_count(const Option& option) const {
        return arena_.choices(option.zone, option.token).count();
    }
    /// First where the mover has the next choice, or the opponent's is narrow.
    LASTMOVE_INLINE int score(const Option& option) const {
        return option.same_mover ? 2 : move_count(option);
    }

    LASTMOVE_INLINE std::optional<bool> list(Worker& worker, const Option& node,
                                             Options& options) const {
        worker.tick();
        if (worker.nodes() > most_nodes_) throw Stopped(Stopped::Reason::time);
        Set choices = arena_.choices(node.zone, node.token);
        options.reserve(choices.count());
        while (!choices.empty()) {
            const auto link = static_cast<std::uint32_t>(choices.pop_lowest());
            const Vertex to = arena_.across(link, node.token);
            Option child{node.zone.without(link), {link, to}, to};
            const Value value = settle(child, node.token);
            if (value == Value::lost) return true;
            if (value == Value::open) options.add(child);
        }
        return std::nullopt;
    }

    LASTMOVE_INLINE std::uint64_t closed_form_cost() const { return arena_.closed_form_cost(); }
    std::optional<bool> closed_form(const Option& node) const {
        const auto verdict = arena_.closed_form(node.zone, node.token, no_vertex);
        return verdict ? std::optional(verdict->wins) : std::nullopt;
    }

    /// For a zone that has not been labelled.
    Value settle_afresh(Option& child) const {
        for (Vertex vertex = 0; uses_dead_ends_ && vertex < arena_.layout().vertices; ++vertex) {
            if (label_backwards(child.zone, vertex, child.token)) return Value::won;
        }
        return settle(child, child.token);
    }

private:
    // In normal play, a vertex with an edge to a dead end is won for whoever moves from it first,
    // so nobody need ever slide to it, and it can go. That makes further dead ends. A dead end of
    // an undirected graph has one edge; the token's own vertex is none, since it will lose an edge
    // unentered. Gives whether the token is on such a won vertex. `removed` collects the links
    // whose other ends need another look.
    LASTMOVE_INLINE bool label(Set& zone, Vertex vertex, Vertex token, Set& removed) const {
        const Set exits = arena_.exits(vertex) & zone;
        if (vertex == token || has_several(exits)) return false;
        Set winners = exits;
        if (arena_.directed()) {
            // A lone loop leaves its taker's opponent stuck, so it wins its own vertex.
            if (!exits.subset_of(arena_.loops())) return false;
            if (exits.empty()) winners = arena_.entries(vertex) & zone;
        }
        for (; !winners.empty(); winners &= zone) {
            const Vertex won = arena_.across(winners.lowest(), vertex);
            if (won == token) return true;
            removed |= arena_.entries(won) & zone;
            zone -= arena_.entries(won) | arena_.exits(won);
        }
        return false;
    }

    // In misere play a dead end is won, so a vertex whose arcs all lead to dead ends is lost, and
    // one with an arc to that is won for whoever moves from it first. It may as well be a dead end
    // too: its arcs out can go. The arcs into it must stay, as a last resort that loses.
    __attribute__((noinline)) bool label_misere(Set& zone, Vertex vertex, Vertex token) const {
        const std::vector<Link>& links = arena_.layout().links;
        const auto is_dead_end = [&](Vertex at) { return !arena_.exits(at).intersects(zone); };
        // The links whose tails need a look.
        Set pending = (is_dead_end(vertex) ? arena_.entries(vertex) : arena_.exits(vertex)) & zone;
        for (; !pending.empty(); pending &= zone) {
            const Vertex tail = links[pending.lowest()].from;
            pending -= arena_.exits(tail);
            Set exits = arena_.exits(tail) & zone;
            while (!exits.empty() && is_dead_end(links[exits.lowest()].to)) exits.pop_lowest();
            if (!exits.empty()) continue;
            for (Set winners = arena_.entries(tail) & zone; !winners.empty(); winners &= zone) {
                const Vertex won = links[winners.lowest()].from;
                if (won == token) return true;
                zone -= arena_.exits(won);
                pending |= arena_.entries(won);
            }
        }
        return false;
    }

    LASTMOVE_INLINE bool label_backwards(Set& zone, Vertex vertex, Vertex token) const {
        if (misere_) return label_misere(zone, vertex, token);
        Set removed = zone.cleared();
        while (!label(zone, vertex, token, removed)) {
            if (removed.empty()) return false;
            // One end of a removed link has gone.
            const Link link = arena_.layout().links[removed.pop_lowest()];
            const bool tail = arena_.directed() || arena_.exits(link.from).intersects(zone);
            vertex = tail ? link.from : link.to;
        }
        return true;
    }

    /// Labels dead ends and plays forced slides, for a token that has just left a vertex of a
    /// labelled zone. The value is for the player to move before those slides.
    LASTMOVE_INLINE Value settle(Option& child, Vertex left) const {
        const auto value = [&](bool won) {
            return won != child.same_mover ? Value::won : Value::lost;
        };
        while (true) {
            if (uses_dead_ends_ && label_backwards(child.zone, left, child.token))
                return value(true);
            const Set choices = arena_.choices(child.zone, child.token);
            if (choices.empty()) return value(misere_);
            if (has_several(choices)) break;
            left = child.token;
            child.token = arena_.across(choices.lowest(), left);
            child.zone -= choices;
            child.same_mover = !child.same_mover;
        }
        if (uses_kernels_ && kernels_.holds(child.zone, child.token)) return value(false);
        child.zone = arena_.reach(child.zone, child.token);
        child.key = arena_.key(child.zone, child.token, no_vertex, 0);
        table_.prefetch(child.key);
        return Value::open;
    }

    const Arena<Words>& arena_;
    EvenKernels<Words> kernels_;
    Table<2>& table_;
    bool misere_;
    bool uses_dead_ends_;
    bool uses_kernels_;
    std::uint64_t most_nodes_ = UINT64_MAX;
};

}  // namespace lastmove::edges::LASTMOVE_KERNEL

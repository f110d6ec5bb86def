#include "solvers/edge_geography/remaining_graph.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "platform/budget.hpp"

namespace lastmove::edges {
namespace {

/// Above every place, with room for four names per step.
constexpr Place first_made_up_name = Place{1} << 62;

/// Drops the vertices that have no piece and no token, but for two if tokens are yet to be placed.
RemainingGraph compacted(RemainingGraph remaining) {
    std::vector<bool> needed(remaining.vertices());
    for (const Stretch& piece : remaining.pieces) needed[piece.from] = needed[piece.to] = true;
    for (const Vertex token : {remaining.mover, remaining.waiter}) {
        if (token != no_vertex) needed[token] = true;
    }
    int spare = remaining.rooted() ? 0 : 2;
    std::vector<Vertex> number(remaining.vertices());
    Vertex count = 0;
    for (Vertex vertex = 0; vertex < remaining.vertices(); ++vertex) {
        if (!needed[vertex] && spare-- <= 0) continue;
        remaining.places[count] = remaining.places[vertex];
        number[vertex] = count++;
    }
    remaining.places.resize(count);
    for (Stretch& piece : remaining.pieces) {
        piece.from = number[piece.from];
        piece.to = number[piece.to];
    }
    for (Vertex* token : {&remaining.mover, &remaining.waiter}) {
        if (*token != no_vertex) *token = number[*token];
    }
    return remaining;
}

}  // namespace

std::uint64_t RemainingGraph::total_length() const {
    std::uint64_t total = 0;
    for (const Stretch& piece : pieces) total += piece.length;
    return total;
}

Exits::Exits(const RemainingGraph& remaining, bool against_arcs_too)
    : first_(remaining.vertices() + 2) {
    const bool both_ways = against_arcs_too || !remaining.rules.directed;
    for (const Stretch& piece : remaining.pieces) {
        ++first_[piece.from + 2];
        if (both_ways) ++first_[piece.to + 2];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    exits_.resize(first_.back());
    for (std::uint32_t index = 0; index < remaining.pieces.size(); ++index) {
        const Stretch& piece = remaining.pieces[index];
        exits_[first_[piece.from + 1]++] = {index, piece.to, true};
        if (both_ways) exits_[first_[piece.to + 1]++] = {index, piece.from, false};
    }
}

RemainingGraph remaining_graph_of(const EdgeGeographyState& state) {
    const EdgeBoard& board = state.board();
    const Vertex listed = board.graph().vertices;
    RemainingGraph remaining{.rules = state.rules(), .places = std::vector<Place>(listed)};
    std::iota(remaining.places.begin(), remaining.places.end(), 0);
    std::unordered_map<Place, Vertex> inner;
    const auto vertex_at = [&](Place place) {
        if (place < listed) return static_cast<Vertex>(place);
        if (place == off_board) return no_vertex;
        const auto [entry, fresh] = inner.emplace(place, remaining.vertices());
        if (fresh) remaining.places.push_back(place);
        return entry->second;
    };
    const Place mover = state.token(state.to_move());
    const Place waiter = state.rules().partizan ? state.token(other(state.to_move())) : off_board;
    remaining.mover = vertex_at(mover);
    remaining.waiter = vertex_at(waiter);

    remaining.pieces.reserve(board.graph().edges.size());
    auto used = state.used().begin();
    for (Step begin = 0; begin < board.steps();) {
        count_work(64);
        if (used != state.used().end() && used->begin == begin) {
            begin = used++->end;
            continue;
        }
        Step end = board.first_step(board.edge_of(begin) + 1);
        if (used != state.used().end()) end = std::min(end, used->begin);
        for (const Place token : {mover, waiter}) {
            if (token >= listed + begin && token < listed + end) end = token - listed + 1;
        }
        const Slide out{begin, true};
        const Slide back{end - 1, false};
        remaining.pieces.push_back({vertex_at(board.source(out)), vertex_at(board.source(back)),
                                    end - begin, out, back, listed + begin});
        begin = end;
    }
    return remaining;
}

RemainingGraph reachable_part(RemainingGraph remaining) {
    if (!remaining.rooted()) return compacted(std::move(remaining));
    const Exits exits(remaining);
    std::vector<bool> reached(remaining.vertices());
    std::vector<Vertex> open;
    const auto reach = [&](Vertex vertex) {
        if (vertex == no_vertex || reached[vertex]) return;
        reached[vertex] = true;
        open.push_back(vertex);
    };
    reach(remaining.mover);
    reach(remaining.waiter);
    while (!open.empty()) {
        const Vertex vertex = open.back();
        open.pop_back();
        for (const Exit exit : exits[vertex]) reach(exit.to);
    }
    std::erase_if(remaining.pieces, [&](const Stretch& piece) { return !reached[piece.from]; });
    return compacted(std::move(remaining));
}

RemainingGraph contracted(const RemainingGraph& remaining) {
    const bool directed = remaining.rules.directed;
    const Exits exits(remaining, true);
    const auto is_passage = [&](Vertex vertex) {
        const std::span<const Exit> both = exits[vertex];
        return vertex != remaining.mover && vertex != remaining.waiter && both.size() == 2 &&
               (!directed || both[0].forward != both[1].forward);
    };
    RemainingGraph result{remaining.rules, remaining.places, {}, remaining.mover, remaining.waiter};
    std::vector<bool> taken(remaining.pieces.size());
    for (Vertex vertex = 0; vertex < remaining.vertices(); ++vertex) {
        if (is_passage(vertex)) continue;
        for (const Exit first : exits[vertex]) {
            if (taken[first.piece] || (directed && !first.forward)) continue;
            Exit last = first;
            std::uint64_t length = remaining.pieces[first.piece].length;
            while (is_passage(last.to)) {
                const std::span<const Exit> both = exits[last.to];
                last = both[both[0].piece == last.piece ? 1 : 0];
                length += remaining.pieces[last.piece].length;
            }
            taken[first.piece] = taken[last.piece] = true;
            const Slide out = slide_of(remaining, first);
            const Slide back = slide_of(remaining, {last.piece, vertex, !last.forward});
            result.pieces.push_back(
                {vertex, last.to, length, out, back, first_made_up_name + 4 * out.step});
        }
    }
    return compacted(std::move(result));
}

// Whoever enters a path leaves both players no choice until its end, so two more edges only hand
// the turn over and back. Lengths 1 and 3 do differ in nimbers: an inner vertex is worth 0 or 1.
RemainingGraph shortened(RemainingGraph remaining) {
    for (Stretch& piece : remaining.pieces) {
        if (piece.length > 3) piece.length = 2 + piece.length % 2;
    }
    return remaining;
}

RemainingGraph expanded(RemainingGraph remaining) {
    const std::uint64_t total = remaining.total_length();
    if (total == remaining.pieces.size()) return remaining;
    std::vector<Stretch> singles;
    singles.reserve(total);
    for (const Stretch& piece : remaining.pieces) {
        Vertex from = piece.from;
        for (std::uint64_t at = 0; at < piece.length; ++at) {
            const bool last = at + 1 == piece.length;
            const Vertex to = last ? piece.to : remaining.vertices();
            if (!last) remaining.places.push_back(piece.first_inner + at);
            // Inside a contracted or shortened piece these slides are wrong, but no token is there.
            const Slide out{piece.out.step + at, piece.out.forward};
            singles.push_back({from, to, 1, out, last ? piece.back : Slide{out.step, false}});
            from = to;
        }
    }
    remaining.pieces = std::move(singles);
    return remaining;
}

// Whoever wins without the pair answers either of its edges with the other, which puts the token
// back. That works in a sum too, so nimbers are kept. It fails in misere play, where the spare move
// can be what loses. Before the first word of a word game it keeps the winner but not the nimber:
// if no first word wins then every letter is lost for the mover, wherever the pair leaves the
// token.
RemainingGraph without_pairs(RemainingGraph remaining) {
    const auto name = [&](Vertex from, Vertex to) {
        if (!remaining.rules.directed && from > to) std::swap(from, to);
        return std::uint64_t{from} << 32 | to;
    };
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted;
    sorted.reserve(remaining.pieces.size());
    for (std::uint32_t index = 0; index < remaining.pieces.size(); ++index) {
        const auto [low, high] =
            std::minmax(remaining.pieces[index].from, remaining.pieces[index].to);
        sorted.emplace_back(name(low, high), index);
    }
    std::sort(sorted.begin(), sorted.end(), counting());
    // Among pieces with the same ends, those that are left so far all point the same way.
    std::vector<Stretch> left;
    left.reserve(sorted.size());
    for (const auto& entry : sorted) {
        const Stretch& piece = remaining.pieces[entry.second];
        if (!left.empty() && name(left.back().from, left.back().to) == name(piece.to, piece.from)) {
            left.pop_back();
        } else {
            left.push_back(piece);
        }
    }
    remaining.pieces = std::move(left);
    return remaining;
}

}  // namespace lastmove::edges

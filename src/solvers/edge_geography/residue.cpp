#include "solvers/edge_geography/residue.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

#include "platform/budget.hpp"

namespace lastmove::edges {
namespace {

/// Above every place, with room for four names per step.
constexpr Place first_made_up_name = Place{1} << 62;

/// Drops the vertices that have no piece and no token, but for two if tokens are yet to be placed.
Residue compacted(Residue residue) {
    std::vector<bool> needed(residue.vertices());
    for (const Piece& piece : residue.pieces) needed[piece.from] = needed[piece.to] = true;
    for (const Vertex token : {residue.mover, residue.waiter}) {
        if (token != no_vertex) needed[token] = true;
    }
    int spare = residue.rooted() ? 0 : 2;
    std::vector<Vertex> number(residue.vertices());
    Vertex count = 0;
    for (Vertex vertex = 0; vertex < residue.vertices(); ++vertex) {
        if (!needed[vertex] && spare-- <= 0) continue;
        residue.places[count] = residue.places[vertex];
        number[vertex] = count++;
    }
    residue.places.resize(count);
    for (Piece& piece : residue.pieces) {
        piece.from = number[piece.from];
        piece.to = number[piece.to];
    }
    for (Vertex* token : {&residue.mover, &residue.waiter}) {
        if (*token != no_vertex) *token = number[*token];
    }
    return residue;
}

}  // namespace

std::uint64_t Residue::total_length() const {
    std::uint64_t total = 0;
    for (const Piece& piece : pieces) total += piece.length;
    return total;
}

Exits::Exits(const Residue& residue, bool against_arcs_too) : first_(residue.vertices() + 2) {
    const bool both_ways = against_arcs_too || !residue.rules.directed;
    for (const Piece& piece : residue.pieces) {
        ++first_[piece.from + 2];
        if (both_ways) ++first_[piece.to + 2];
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    exits_.resize(first_.back());
    for (std::uint32_t index = 0; index < residue.pieces.size(); ++index) {
        const Piece& piece = residue.pieces[index];
        exits_[first_[piece.from + 1]++] = {index, piece.to, true};
        if (both_ways) exits_[first_[piece.to + 1]++] = {index, piece.from, false};
    }
}

Residue residue_of(const EdgeGeographyState& state) {
    const EdgeBoard& board = state.board();
    const Vertex listed = board.graph().vertices;
    Residue residue{.rules = state.rules(), .places = std::vector<Place>(listed)};
    std::iota(residue.places.begin(), residue.places.end(), 0);
    std::unordered_map<Place, Vertex> inner;
    const auto vertex_at = [&](Place place) {
        if (place < listed) return static_cast<Vertex>(place);
        if (place == off_board) return no_vertex;
        const auto [entry, fresh] = inner.emplace(place, residue.vertices());
        if (fresh) residue.places.push_back(place);
        return entry->second;
    };
    const Place mover = state.token(state.to_move());
    const Place waiter = state.rules().partizan ? state.token(other(state.to_move())) : off_board;
    residue.mover = vertex_at(mover);
    residue.waiter = vertex_at(waiter);

    residue.pieces.reserve(board.graph().edges.size());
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
        residue.pieces.push_back({vertex_at(board.source(out)), vertex_at(board.source(back)),
                                  end - begin, out, back, listed + begin});
        begin = end;
    }
    return residue;
}

Residue reachable_part(Residue residue) {
    if (!residue.rooted()) return compacted(std::move(residue));
    const Exits exits(residue);
    std::vector<bool> reached(residue.vertices());
    std::vector<Vertex> open;
    const auto reach = [&](Vertex vertex) {
        if (vertex == no_vertex || reached[vertex]) return;
        reached[vertex] = true;
        open.push_back(vertex);
    };
    reach(residue.mover);
    reach(residue.waiter);
    while (!open.empty()) {
        const Vertex vertex = open.back();
        open.pop_back();
        for (const Exit exit : exits[vertex]) reach(exit.to);
    }
    std::erase_if(residue.pieces, [&](const Piece& piece) { return !reached[piece.from]; });
    return compacted(std::move(residue));
}

Residue contracted(const Residue& residue) {
    const bool directed = residue.rules.directed;
    const Exits exits(residue, true);
    const auto is_passage = [&](Vertex vertex) {
        const std::span<const Exit> both = exits[vertex];
        return vertex != residue.mover && vertex != residue.waiter && both.size() == 2 &&
               (!directed || both[0].forward != both[1].forward);
    };
    Residue result{residue.rules, residue.places, {}, residue.mover, residue.waiter};
    std::vector<bool> taken(residue.pieces.size());
    for (Vertex vertex = 0; vertex < residue.vertices(); ++vertex) {
        if (is_passage(vertex)) continue;
        for (const Exit first : exits[vertex]) {
            if (taken[first.piece] || (directed && !first.forward)) continue;
            Exit last = first;
            std::uint64_t length = residue.pieces[first.piece].length;
            while (is_passage(last.to)) {
                const std::span<const Exit> both = exits[last.to];
                last = both[both[0].piece == last.piece ? 1 : 0];
                length += residue.pieces[last.piece].length;
            }
            taken[first.piece] = taken[last.piece] = true;
            const Slide out = slide_of(residue, first);
            const Slide back = slide_of(residue, {last.piece, vertex, !last.forward});
            result.pieces.push_back(
                {vertex, last.to, length, out, back, first_made_up_name + 4 * out.step});
        }
    }
    return compacted(std::move(result));
}

// Whoever enters a path leaves both players no choice until its end, so two more edges only hand
// the turn over and back. Lengths 1 and 3 do differ in nimbers: an inner vertex is worth 0 or 1.
Residue shortened(Residue residue) {
    for (Piece& piece : residue.pieces) {
        if (piece.length > 3) piece.length = 2 + piece.length % 2;
    }
    return residue;
}

Residue expanded(Residue residue) {
    const std::uint64_t total = residue.total_length();
    if (total == residue.pieces.size()) return residue;
    std::vector<Piece> singles;
    singles.reserve(total);
    for (const Piece& piece : residue.pieces) {
        Vertex from = piece.from;
        for (std::uint64_t at = 0; at < piece.length; ++at) {
            const bool last = at + 1 == piece.length;
            const Vertex to = last ? piece.to : residue.vertices();
            if (!last) residue.places.push_back(piece.first_inner + at);
            // Inside a contracted or shortened piece these slides are wrong, but no token is there.
            const Slide out{piece.out.step + at, piece.out.forward};
            singles.push_back({from, to, 1, out, last ? piece.back : Slide{out.step, false}});
            from = to;
        }
    }
    residue.pieces = std::move(singles);
    return residue;
}

// Whoever wins without the pair answers either of its edges with the other, which puts the token
// back. That works in a sum too, so nimbers are kept. It fails in misere play, where the spare move
// can be what loses. Before the first word of a word game it keeps the winner but not the nimber:
// if no first word wins then every letter is lost for the mover, wherever the pair leaves the
// token.
Residue without_pairs(Residue residue) {
    const auto name = [&](Vertex from, Vertex to) {
        if (!residue.rules.directed && from > to) std::swap(from, to);
        return std::uint64_t{from} << 32 | to;
    };
    std::vector<std::pair<std::uint64_t, std::uint32_t>> sorted;
    sorted.reserve(residue.pieces.size());
    for (std::uint32_t index = 0; index < residue.pieces.size(); ++index) {
        const auto [low, high] = std::minmax(residue.pieces[index].from, residue.pieces[index].to);
        sorted.emplace_back(name(low, high), index);
    }
    std::sort(sorted.begin(), sorted.end(), counting());
    // Among pieces with the same ends, those that are left so far all point the same way.
    std::vector<Piece> left;
    left.reserve(sorted.size());
    for (const auto& entry : sorted) {
        const Piece& piece = residue.pieces[entry.second];
        if (!left.empty() && name(left.back().from, left.back().to) == name(piece.to, piece.from)) {
            left.pop_back();
        } else {
            left.push_back(piece);
        }
    }
    residue.pieces = std::move(left);
    return residue;
}

}  // namespace lastmove::edges

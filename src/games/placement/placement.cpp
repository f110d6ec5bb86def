#include "games/placement/placement.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "lastmove/error.hpp"
#include "platform/budget.hpp"

namespace lastmove {

PlacementBoard::PlacementBoard(Placement rule, const Position& position)
    : rule(rule), misere(position.misere), graph(position.graph), names(position.graph) {
    if (rule != Placement::arc_kayles) return;
    for (Vertex from = 0; from < graph.size(); ++from) {
        for (const Vertex to : graph[from]) {
            if (from < to) edges.push_back({from, to});
        }
    }
}

Move PlacementBoard::spell(Item item) const {
    if (rule != Placement::arc_kayles) return names.spell(item);
    return names.spell(edges[item].from) + "-" + names.spell(edges[item].to);
}

Element PlacementBoard::element(Item item) const {
    if (rule != Placement::arc_kayles) return Element::vertex(item);
    return Element::edge(edges[item].from, edges[item].to);
}

Item PlacementBoard::find(std::string_view move) const {
    if (rule != Placement::arc_kayles) return names.find(move);
    const auto ends = split_outside_quotes(move, "-");
    if (ends.size() != 2) throw InputError("a move of Arc Kayles is an edge, written u-v");
    const std::pair<Vertex, Vertex> wanted = std::minmax(names.find(ends[0]), names.find(ends[1]));
    if (!graph.adjacent(wanted.first, wanted.second)) {
        throw InputError(fmt::format("there is no edge between {} and {}",
                                     names.spell(wanted.first), names.spell(wanted.second)));
    }
    const auto precedes = [&](const Edge& edge) { return std::pair(edge.from, edge.to) < wanted; };
    return std::partition_point(edges.begin(), edges.end(), precedes) - edges.begin();
}

PlacementState::PlacementState(Placement rule, const Position& position)
    : board_(std::make_shared<PlacementBoard>(rule, position)), playable_(board_->items()) {
    std::iota(playable_.begin(), playable_.end(), 0);
    for (const Vertex vertex : position.settings.list<Vertex>("chosen")) {
        if (!std::binary_search(playable_.begin(), playable_.end(), vertex)) {
            throw InputError("the chosen set is not legal: " + why_not(vertex));
        }
        take(vertex);
    }
    to_move_ = Player::first;
}

int PlacementState::clash(Item item, std::size_t index) const {
    const Item member = taken_[index];
    bool alone = item == member;
    switch (board_->rule) {
        case Placement::node_kayles: alone |= board_->graph.adjacent(member, item); break;
        case Placement::clique_forming: alone |= !board_->graph.adjacent(member, item); break;
        case Placement::arc_kayles: {
            const Edge& a = board_->edges[item];
            const Edge& b = board_->edges[member];
            alone = a.from == b.from || a.from == b.to || a.to == b.from || a.to == b.to;
            break;
        }
        case Placement::general_position:
            for (std::size_t earlier = 0; earlier < index && !alone; ++earlier) {
                const auto& from_earlier = *distances_[earlier];
                if (in_line(from_earlier[member], (*distances_[index])[item], from_earlier[item])) {
                    return static_cast<int>(earlier);
                }
            }
    }
    return alone ? static_cast<int>(index) : -1;
}

std::string PlacementState::why_not(Item item) const {
    const Move name = board_->spell(item);
    if (std::find(taken_.begin(), taken_.end(), item) != taken_.end()) {
        return name + " is already taken";
    }
    std::size_t index = 0;
    while (clash(item, index) < 0) ++index;
    const Move member = board_->spell(taken_[index]);
    switch (board_->rule) {
        case Placement::node_kayles: return name + " is adjacent to " + member + ", which is taken";
        case Placement::clique_forming:
            return name + " is not adjacent to " + member + ", which is taken";
        case Placement::arc_kayles: return name + " meets " + member + ", which is taken";
        case Placement::general_position: break;
    }
    return fmt::format("{}, {} and {} lie on one shortest path",
                       board_->spell(taken_[clash(item, index)]), member, name);
}

void PlacementState::take(Item item) {
    if (!std::binary_search(playable_.begin(), playable_.end(), item)) {
        throw InputError(item < board_->items() ? why_not(item) : "there is no such move");
    }
    taken_.push_back(item);
    if (board_->rule == Placement::general_position) {
        distances_.push_back(
            std::make_shared<std::vector<std::uint32_t>>(distances_from(board_->graph, item)));
    }
    const std::size_t work = board_->rule == Placement::general_position ? taken_.size() : 1;
    std::erase_if(playable_, [&](Item rest) {
        count_work(work);
        return clash(rest, taken_.size() - 1) >= 0;
    });
    to_move_ = other(to_move_);
}

std::unique_ptr<State> PlacementState::clone() const {
    return std::make_unique<PlacementState>(*this);
}

std::vector<Move> PlacementState::moves() const {
    std::vector<Move> list;
    list.reserve(playable_.size());
    for (const Item item : playable_) {
        count_work(16);
        list.push_back(board_->spell(item));
    }
    return list;
}

Move PlacementState::play(std::string_view move) {
    const Item item = board_->find(move);
    take(item);
    return board_->spell(item);
}

Winner PlacementState::result() const {
    return win_for(board_->misere ? to_move_ : other(to_move_));
}

std::string PlacementState::key() const {
    // Where only pairs are forbidden the playable items decide the future. In general position they
    // do not: which of them exclude each other depends on the set so far.
    std::string bytes(board_->items() / 8 + 1, 0);
    for (const Item item : board_->rule == Placement::general_position ? taken_ : playable_) {
        bytes[item / 8] = static_cast<char>(bytes[item / 8] | 1 << item % 8);
    }
    return bytes + static_cast<char>(to_move_);
}

View PlacementState::view() const {
    MarkedSet taken{"taken"};
    MarkedSet ruled_out{"ruled out", Style::blocked};
    std::vector<bool> is_taken(board_->items());
    for (const Item item : taken_) is_taken[item] = true;
    for (Item item = 0; item < board_->items(); ++item) {
        if (std::binary_search(playable_.begin(), playable_.end(), item)) continue;
        (is_taken[item] ? taken : ruled_out).members.push_back(board_->element(item));
    }
    if (board_->rule == Placement::arc_kayles) {
        for (const Item item : taken_) {
            taken.members.push_back(Element::vertex(board_->edges[item].from));
            taken.members.push_back(Element::vertex(board_->edges[item].to));
        }
    }
    return {{std::move(taken), std::move(ruled_out)}};
}

Touch PlacementState::touch(std::string_view move) const {
    return {{board_->element(board_->find(move))}};
}

Setting chosen_setting() {
    return {.name = "chosen",
            .kind = Setting::Kind::vertex_set,
            .help = "Placement games: vertices taken at the start",
            .label = "Already taken",
            .own_key = true,
            .option = "--chosen",
            .value_name = "V,..."};
}

std::vector<Vertex> taken_vertices(const State& state) {
    const auto& placed = static_cast<const PlacementState&>(state);
    if (placed.board().rule != Placement::arc_kayles) return placed.taken();
    std::vector<Vertex> ends;
    for (const Item item : placed.taken()) {
        const Edge& edge = placed.board().edges[item];
        ends.insert(ends.end(), {edge.from, edge.to});
    }
    return ends;
}

}  // namespace lastmove

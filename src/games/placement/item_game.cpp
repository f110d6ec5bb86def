#include "games/placement/item_game.hpp"

#include <algorithm>
#include <numeric>

#include "core/varint.hpp"
#include "games/placement/pair_node.hpp"
#include "games/placement/triple_node.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof {
namespace {

ItemGame::Set image_of(const ItemGame::Set& set, const Numbers& images) {
    return {images[set[0]], images[set[1]], set[2] == ItemGame::none ? set[2] : images[set[2]]};
}

}  // namespace

ItemGame::ItemGame(const PlacementState& state)
    : misere_(state.board().misere), origins_(state.playable()) {
    require(origins_.size() <= most_items, "there are too many items to list");
    if (state.board().rule == Placement::general_position) {
        taken_ = state.taken();
        list_lines(state);
    } else {
        list_pairs(state);
    }
    tidy();
}

void ItemGame::forbid(Item a, Item b, Item c) {
    require(forbidden_.size() < most_sets, "there are too many forbidden sets to list");
    forbidden_.push_back({a, b, c});
}

void ItemGame::list_pairs(const PlacementState& state) {
    const PlacementBoard& board = state.board();
    // Per vertex, the earlier items that are adjacent to it or, in Arc Kayles, end at it.
    std::vector<std::vector<Item>> earlier(board.graph.size());
    for (Item item = 0; item < size(); ++item) {
        count_work(board.rule == Placement::clique_forming ? 4 * item : 4);
        const Item origin = origins_[item];
        if (board.rule == Placement::node_kayles) {
            for (const Item other : earlier[origin]) forbid(other, item);
            for (const Vertex next : board.graph[origin]) earlier[next].push_back(item);
        } else if (board.rule == Placement::arc_kayles) {
            for (const Vertex end : {board.edges[origin].from, board.edges[origin].to}) {
                for (const Item other : earlier[end]) forbid(other, item);
                earlier[end].push_back(item);
            }
        } else {
            for (Item other = 0; other < item; ++other) {
                if (!board.graph.adjacent(origins_[other], origin)) forbid(other, item);
            }
        }
    }
}

void ItemGame::list_lines(const PlacementState& state) {
    require(size() <= most_with_triples, "too many vertices are playable to list their triples");
    // Per item, its distances to the items and then to the taken vertices.
    std::vector<Numbers> apart(size());
    for (Item item = 0; item < size(); ++item) {
        const Numbers distances = distances_from(state.board().graph, origins_[item]);
        for (const Vertex vertex : origins_) apart[item].push_back(distances[vertex]);
        for (const Vertex vertex : state.taken()) apart[item].push_back(distances[vertex]);
    }
    for (Item a = 0; a < size(); ++a) {
        for (Item b = a + 1; b < size(); ++b) {
            count_work(apart[a].size());
            for (Item c = b + 1; c < apart[a].size(); ++c) {
                if (!in_line(apart[a][b], apart[b][c], apart[a][c])) continue;
                forbid(a, b, c < size() ? c : none);
            }
        }
    }
}

void ItemGame::tidy() {
    for (Set& set : forbidden_) std::sort(set.begin(), set.end());
    std::sort(forbidden_.begin(), forbidden_.end(), counting());
    forbidden_.erase(std::unique(forbidden_.begin(), forbidden_.end()), forbidden_.end());
    const auto is_pair = [](const Set& set) { return set[2] == none; };
    if (std::all_of(forbidden_.begin(), forbidden_.end(), is_pair)) return;
    std::vector<bool> pairs(size() * size());
    for (const Set& set : forbidden_) {
        if (is_pair(set)) pairs[set[0] * size() + set[1]] = true;
    }
    std::erase_if(forbidden_, [&](const Set& set) {
        const auto holds = [&](int i, int j) { return pairs[set[i] * size() + set[j]]; };
        return !is_pair(set) && (holds(0, 1) || holds(0, 2) || holds(1, 2));
    });
}

// Taking an item deletes those that it is paired with, and makes a pair of each triple it is in.
ItemGame ItemGame::after(Item item) const {
    Numbers numbers(size());
    numbers[item] = none;
    for (const Set& set : forbidden_) {
        if (set[2] != none || (set[0] != item && set[1] != item)) continue;
        numbers[set[0]] = numbers[set[1]] = none;
    }
    ItemGame next;
    next.misere_ = misere_;
    next.taken_ = taken_;
    if (next.taken_) next.taken_->push_back(origins_[item]);
    next.origins_.reserve(size());
    for (Item old = 0; old < size(); ++old) {
        if (numbers[old] == none) continue;
        numbers[old] = next.size();
        next.origins_.push_back(origins_[old]);
    }
    const auto is_deleted = [&](Item old) {
        return old != none && old != item && numbers[old] == none;
    };
    bool new_pairs = false;
    next.forbidden_.reserve(forbidden_.size());
    for (const Set& set : forbidden_) {
        if (is_deleted(set[0]) || is_deleted(set[1]) || is_deleted(set[2])) continue;
        next.forbidden_.push_back(image_of(set, numbers));
        new_pairs |= set[0] == item || set[1] == item || set[2] == item;
    }
    if (new_pairs) next.tidy();
    return next;
}

std::vector<ItemGame> ItemGame::parts() const {
    // Union-find, in which the lowest item of a component is its leader.
    Numbers leaders(size());
    std::iota(leaders.begin(), leaders.end(), 0);
    const auto leader_of = [&](Item item) {
        while (leaders[item] != item) item = leaders[item] = leaders[leaders[item]];
        return item;
    };
    const auto join = [&](Item a, Item b) { leaders[std::max(a, b)] = std::min(a, b); };
    for (const Set& set : forbidden_) {
        join(leader_of(set[0]), leader_of(set[1]));
        if (set[2] != none) join(leader_of(set[0]), leader_of(set[2]));
    }
    ItemGame empty;
    empty.misere_ = misere_;
    empty.taken_ = taken_;
    std::vector<ItemGame> parts;
    Numbers part_of(size());
    Numbers numbers(size());
    for (Item item = 0; item < size(); ++item) {
        const Item leader = leader_of(item);
        part_of[item] = leader == item ? parts.size() : part_of[leader];
        if (leader == item) parts.push_back(empty);
        numbers[item] = parts[part_of[item]].size();
        parts[part_of[item]].origins_.push_back(origins_[item]);
    }
    for (const Set& set : forbidden_) {
        parts[part_of[set[0]]].forbidden_.push_back(image_of(set, numbers));
    }
    std::stable_sort(parts.begin(), parts.end(),
                     [](const ItemGame& a, const ItemGame& b) { return a.size() < b.size(); });
    return parts;
}

ItemGame ItemGame::renumbered(const Numbers& order) const {
    require(order.size() == size(), "the map does not have one entry for each item");
    ItemGame image = *this;
    Numbers numbers(size(), none);
    for (Item item = 0; item < size(); ++item) {
        require(order[item] < size() && numbers[order[item]] == none, "the map is not one to one");
        numbers[order[item]] = item;
        image.origins_[item] = origins_[order[item]];
    }
    for (Set& set : image.forbidden_) set = image_of(set, numbers);
    image.tidy();
    return image;
}

bool ItemGame::is_coupled(const Numbers& partners) const {
    for (Item item = 0; item < size(); ++item) {
        if (partners[item] == item || partners[partners[item]] != item) return false;
    }
    return std::none_of(forbidden_.begin(), forbidden_.end(), [&](const Set& set) {
        return partners[set[0]] == set[1] || partners[set[0]] == set[2] ||
               partners[set[1]] == set[2];
    });
}

// A forbidden set that the answer completed would have a mirror image that the move had completed.
void ItemGame::check_pairing(const Numbers& partners) const {
    require(!misere_, "pairing is for normal play");
    require(renumbered(partners).forbidden_ == forbidden_, "the pairing is not a symmetry");
    require(is_coupled(partners), "an item has no partner, or shares a forbidden set with it");
}

std::vector<Move> ItemGame::moves() const {
    std::vector<Move> list(size());
    for (Item item = 0; item < size(); ++item) list[item] = std::to_string(item);
    return list;
}

Move ItemGame::play(std::string_view move) {
    const Item item = read_number(move, size());
    *this = after(item);
    return std::to_string(item);
}

std::string ItemGame::key() const {
    std::string bytes;
    append_varint(bytes, size());
    for (const Set& set : forbidden_) {
        append_varint(bytes, set[0]);
        append_varint(bytes, 2 * set[1] + (set[2] != none ? 1 : 0));
        if (set[2] != none) append_varint(bytes, set[2]);
    }
    return bytes;
}

Inference ItemGame::check_step(std::string_view name, std::string_view witness) const {
    if (name == "same") {
        return {.equal = std::make_shared<ItemGame>(renumbered(read_numbers(witness))),
                .proved_earlier = true};
    }
    if (name == "pairing") {
        check_pairing(read_numbers(witness));
        return {.nimber = 0};
    }
    if (name != "sum") return State::check_step(name, witness);
    require(!misere_, "sums are for normal play");
    Inference sum{.claimed = read_numbers(witness)};
    for (ItemGame& part : parts()) sum.parts.push_back(std::make_shared<ItemGame>(std::move(part)));
    return sum;
}

}  // namespace lastmove::proof

namespace lastmove {

std::string PlacementState::proof_key() const { return key() + 's'; }

proof::Inference PlacementState::check_step(std::string_view name, std::string_view witness) const {
    proof::require(name != "sum" && name != "same" && name != "pairing",
                   "this step must follow the step 'items'");
    if (name == "packed" && board_->rule == Placement::general_position) {
        proof::require(witness.empty(), "nothing more is expected");
        return {.packed = proof::pack_triples(*this)};
    }
    if (name == "packed") {
        return {.packed = proof::pack_pairs(*this, proof::read_number(witness, INT32_MAX))};
    }
    if (name != "items" || !witness.empty()) return State::check_step(name, witness);
    return {.equal = std::make_shared<proof::ItemGame>(*this)};
}

}  // namespace lastmove

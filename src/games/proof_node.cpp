#include "games/proof_node.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace lastmove::proof {

void refuse_unknown_step() { throw InputError("there is no such step in this game"); }

void add_move(const Node& node, const Claim& claim, std::uint32_t move, Goals& goals) {
    node.after(move, [&](const Node& next) {
        Claim left = claim.next();
        if (left.on_score()) left.points -= next.points() - node.points();
        goals.add(next, left);
    });
}

// If no option has nimber k then the nimber is at most k, and it remains to rule out the lesser.
void add_answers(const Node& node, const Claim& claim, const Numbers& moves, Goals& goals) {
    require(!claim.chooses(node.to_move()), "this goal calls for one move");
    require(claim.nimber < 1 << 30, "there are too few moves for this nimber");
    const auto lesser = static_cast<int>(claim.nimber);
    goals.add_each(lesser + static_cast<int>(moves.size()), [&](Goals& own, int index) {
        if (index < lesser) return own.add(node, {Claim::nimber_is_not, Nimber(index)});
        add_move(node, claim, moves[index - lesser], own);
    });
}

// Nimbers add by exclusive or (Sprague and Grundy).
void add_sum(const Claim& claim, Nimber heap, const Numbers& claimed, std::size_t parts,
             Goals& goals, FunctionRef<void(std::size_t, Node::Visit)> part) {
    require(claim.on_nimber(), "this step is for impartial games");
    require(claimed.size() + 1 == parts, "each part but the last needs a nimber");
    Claim last{claim.kind, claim.nimber ^ heap};
    for (std::size_t index = 0; index < claimed.size(); ++index) {
        part(index, [&](const Node& node) { goals.add(node, {Claim::nimber_is, claimed[index]}); });
        last.nimber ^= claimed[index];
    }
    part(claimed.size(), [&](const Node& node) { goals.add(node, last); });
}

std::vector<Numbers> read_lists(std::string_view witness, std::uint64_t bound) {
    std::vector<Numbers> lists;
    for (std::size_t end = 0; end != std::string_view::npos; witness.remove_prefix(end + 1)) {
        end = witness.find('/');
        lists.push_back(read_numbers(witness.substr(0, end), bound));
    }
    return lists;
}

void require_permutation(const Numbers& map, std::size_t size) {
    require(map.size() == size, "the map has too few or too many entries");
    std::vector<bool> met(size);
    for (const std::uint32_t image : map) {
        require(image < size && !met[image], "the map is not one to one");
        met[image] = true;
    }
}

Orbits::Orbits(Numbers moves) : moves_(std::move(moves)), parents_(moves_.size()) {
    require(!moves_.empty(), "the game is over");
    std::iota(parents_.begin(), parents_.end(), 0);
}

void Orbits::join(FunctionRef<std::uint32_t(std::uint32_t)> image) {
    for (std::uint32_t index = 0; index < moves_.size(); ++index) {
        const std::uint32_t one = root(index);
        const std::uint32_t other = root(index_of(image(moves_[index])));
        parents_[std::max(one, other)] = std::min(one, other);
    }
}

Numbers Orbits::leaders() const {
    Numbers leaders;
    leaders.reserve(moves_.size());
    for (std::uint32_t index = 0; index < moves_.size(); ++index) {
        if (parents_[index] == index) leaders.push_back(moves_[index]);
    }
    return leaders;
}

std::uint32_t Orbits::index_of(std::uint32_t move) const {
    const auto found = std::lower_bound(moves_.begin(), moves_.end(), move);
    require(found != moves_.end() && *found == move, "there is no such move");
    return found - moves_.begin();
}

std::uint32_t Orbits::root(std::uint32_t index) const {
    while (parents_[index] != index) index = parents_[index] = parents_[parents_[index]];
    return index;
}

void add_replies(const Node& node, const Claim& claim, const Numbers& pairs, const Orbits& orbits,
                 Goals& goals) {
    require(claim.kind == Claim::nimber_is, "this goal calls for one move");
    require(pairs.size() % 2 == 0, "a move has no reply");
    Numbers answered = pairs;
    for (std::uint32_t& move : answered) move = orbits.leader(move);
    std::sort(answered.begin(), answered.end());
    Numbers others = orbits.leaders();
    std::erase_if(others, [&](std::uint32_t move) {
        return std::binary_search(answered.begin(), answered.end(), move);
    });
    goals.add_each(static_cast<int>(pairs.size() / 2), [&](Goals& own, int index) {
        const std::size_t at = 2 * static_cast<std::size_t>(index);
        node.after(pairs[at],
                   [&](const Node& next) { add_move(next, claim.next(), pairs[at + 1], own); });
    });
    add_answers(node, claim, others, goals);
}

std::optional<bool> says_mover_wins(const Claim& claim, Player mover) {
    if (claim.kind == Claim::wins) return claim.player == mover;
    if (claim.on_nimber() && claim.nimber == 0) return claim.kind == Claim::nimber_is_not;
    return std::nullopt;
}

// The player who runs out first loses, and with as many moves that is the mover.
void add_race(const Node& mover, const Node& waiter, bool mover_wins, std::string_view witness,
              Goals& goals) {
    const Numbers moves = read_numbers(witness);
    std::unique_ptr<Node> walker = (mover_wins ? mover : waiter).clone();
    for (const std::uint32_t move : moves) {
        std::exchange(walker, nullptr)->after(move, [&](const Node& next) {
            walker = next.clone();
        });
    }
    goals.add(mover_wins ? waiter : mover, at_most_moves(std::ssize(moves) - (mover_wins ? 1 : 0)));
}

}  // namespace lastmove::proof

#include "games/placement/triple_node.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>

#include "platform/budget.hpp"

namespace lastmove::proof {
namespace {

/// `in_line`, for a vertex at these distances from two that are `span` apart.
bool lies_in_line(std::int32_t span, std::int32_t a, std::int32_t b) {
    return (int{span != SmallTriples::far} & (int{a + b == span} | int{std::abs(a - b) == span})) !=
           0;
}

}  // namespace

bool TripleNode::go_together(Vertex one, Vertex other) const {
    bool blocked = false;
    for (const Vertex member : taken_) {
        blocked |= lies_in_line(from(one)[other], from(member)[one], from(member)[other]);
    }
    return !blocked;
}

void TripleNode::after(std::uint32_t move, Visit visit) const {
    require(std::binary_search(playable_.begin(), playable_.end(), move), "there is no such move");
    TripleNode next(*board_, {}, {});
    next.whole_ = whole_;
    next.taken_.reserve(taken_.size() + 1);
    next.taken_.assign(taken_.begin(), taken_.end());
    next.taken_.push_back(move);
    next.playable_.reserve(playable_.size());
    for (const Vertex other : playable_) {
        if (other != move && go_together(move, other)) next.playable_.push_back(other);
    }
    visit(next);
}

// A triple that holds a forbidden pair forbids nothing more, and so ties nothing.
std::vector<TripleNode> TripleNode::parts() const {
    std::vector<TripleNode> parts;
    for (Numbers outside = playable_; !outside.empty();) {
        Numbers inside{outside.front()};
        outside.erase(outside.begin());
        const auto take_in = [&](const auto& is_tied) {
            std::erase_if(outside, [&](Vertex vertex) {
                return is_tied(vertex) && (inside.push_back(vertex), true);
            });
        };
        // Pairs are quicker to find, and most often they tie all.
        for (std::size_t by_pairs = 0, by_triples = 0;
             by_triples < inside.size() && !outside.empty();) {
            count_work(outside.size());
            if (by_pairs < inside.size()) {
                const Vertex one = inside[by_pairs++];
                take_in([&](Vertex other) { return !go_together(one, other); });
                continue;
            }
            const Vertex one = inside[by_triples++];
            take_in([&](Vertex other) {
                count_work(playable_.size());
                return std::any_of(playable_.begin(), playable_.end(), [&](Vertex third) {
                    return third != one && third != other &&
                           lies_in_line(from(one)[other], from(one)[third], from(other)[third]) &&
                           go_together(one, third) && go_together(other, third);
                });
            });
        }
        std::sort(inside.begin(), inside.end());
        parts.emplace_back(*board_, taken_, std::move(inside));
        parts.back().whole_ = whole_ && parts.back().playable_.size() == playable_.size();
    }
    std::sort(parts.begin(), parts.end(), [](const TripleNode& a, const TripleNode& b) {
        return std::pair(a.playable_.size(), a.playable_[0]) <
               std::pair(b.playable_.size(), b.playable_[0]);
    });
    return parts;
}

// An automorphism keeps all distances.
TripleNode TripleNode::image(const Numbers& map) const {
    const Adjacency& graph = board_->graph;
    require_permutation(map, graph.size());
    count_work(graph.arcs());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        for (const Vertex next : graph[vertex]) {
            require(from(map[vertex])[map[next]] == 1, "the map is not a symmetry");
        }
    }
    TripleNode moved = *this;
    for (Vertex& vertex : moved.taken_) vertex = map[vertex];
    for (Vertex& vertex : moved.playable_) vertex = map[vertex];
    std::sort(moved.playable_.begin(), moved.playable_.end());
    return moved;
}

SmallTriples TripleNode::small() const {
    require(playable_.size() <= most_played_out, "there are too many items to play out");
    SmallTriples game{static_cast<int>(playable_.size()), board_->misere, {}, {}};
    for (int one = 0; one < game.size; ++one) {
        for (int other = 0; other < one; ++other) {
            game.apart[one][other] = game.apart[other][one] =
                from(playable_[one])[playable_[other]];
            const std::uint32_t open = go_together(playable_[one], playable_[other]) ? 1 : 0;
            game.open[one] |= open << other;
            game.open[other] |= open << one;
        }
    }
    return game;
}

// The triples among the playable vertices are those of the board, so these and their pairs decide
// the future. So do these and the taken ones, which is shorter where many are playable.
void TripleNode::append_key(std::string& key) const {
    constexpr std::size_t most_by_pairs = 24;
    append_raw(key, static_cast<std::uint16_t>(playable_.size()));
    for (const Vertex vertex : playable_) append_raw(key, static_cast<std::uint16_t>(vertex));
    if (playable_.size() <= most_by_pairs) {
        const SmallTriples game = small();
        for (int one = 0; one < game.size; ++one) append_raw(key, game.open[one]);
        return;
    }
    Numbers members = taken_;
    std::sort(members.begin(), members.end());
    for (const Vertex vertex : members) append_raw(key, static_cast<std::uint16_t>(vertex));
}

void TripleNode::infer(const Step& step, const Claim& claim, Goals& goals) const {
    require(claim.on_nimber(), "this step is for impartial games");
    if (step.is("small")) {
        static const auto play_out = LASTMOVE_PICK_KERNEL(best_kernels(), triples_have);
        require(play_out(small(), claim.nimber) == (claim.kind == Claim::nimber_is),
                "the value is another");
    } else if (step.name == "sum") {
        require(!board_->misere, "sums are for normal play");
        const std::vector<TripleNode> all = parts();
        add_sum(claim, 0, read_numbers(step.witness), all.size(), goals,
                [&](std::size_t index, Visit visit) { visit(all[index]); });
    } else if (step.name == "image") {
        goals.add(image(read_numbers(step.witness)), claim);
    } else if (step.name == "replies") {
        const std::vector<Numbers> lists = read_lists(step.witness, board_->graph.size());
        Orbits orbits(playable_);
        for (std::size_t index = 1; index < lists.size(); ++index) {
            const TripleNode moved = image(lists[index]);
            require(moved.playable_ == playable_ &&
                        std::is_permutation(taken_.begin(), taken_.end(), moved.taken_.begin()),
                    "the map does not keep the state");
            orbits.join([&](std::uint32_t vertex) { return lists[index][vertex]; });
        }
        add_replies(*this, claim, lists[0], orbits, goals);
    } else {
        refuse_unknown_step();
    }
}

std::shared_ptr<const Node> pack_triples(const PlacementState& state) {
    const Adjacency& graph = state.board().graph;
    require(graph.size() <= most_packed_for_triples, "there are too many vertices to pack");
    TripleNode::Board board{graph, state.board().misere};
    board.distances.reserve(std::size_t{graph.size()} * graph.size());
    for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
        for (const std::uint32_t distance : distances_from(graph, vertex)) {
            board.distances.push_back(std::min<std::uint32_t>(distance, SmallTriples::far));
        }
    }
    return with_board<TripleNode>(std::move(board), state.taken(), state.playable());
}

}  // namespace lastmove::proof

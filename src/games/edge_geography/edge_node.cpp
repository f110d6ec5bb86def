#include "games/edge_geography/edge_node.hpp"

#include <algorithm>
#include <array>

#include "platform/budget.hpp"

namespace lastmove::proof {
namespace {

Vertex across(const Edge& edge, Vertex end) { return edge.from ^ edge.to ^ end; }

}  // namespace

bool EdgeNode::can_pack(const edges::EdgeGeographyState& state) {
    const Graph& graph = state.board().graph();
    return graph.vertices <= most_packed && graph.edges.size() <= most_packed &&
           state.board().steps() == graph.edges.size();
}

EdgeNode::EdgeNode(const Board& board, const edges::EdgeGeographyState& state)
    : board_(&board),
      mine_(std::min<edges::Place>(state.token(state.to_move()), off_board)),
      theirs_(std::min<edges::Place>(state.token(other(state.to_move())), off_board)),
      to_move_(state.to_move()) {
    for (std::size_t edge = 0; edge < board.edges.size(); ++edge) {
        if (!state.is_used(edge)) zone_.insert(edge);
    }
    confine();
}

EdgeNode::Set EdgeNode::reach(Vertex token) const {
    Set left = zone_;
    for (Set front = board_->exits[token] & left; !front.empty() && !(left -= front).empty();) {
        Set next;
        front.for_each([&](int index) {
            const Edge& edge = board_->edges[index];
            next |= board_->exits[edge.to];
            if (!board_->rules.directed) next |= board_->exits[edge.from];
        });
        front = next & left;
    }
    return zone_ - left;
}

void EdgeNode::confine() {
    if (!is_placed()) return;
    const Set own = reach(mine_);
    if (!(own == zone_)) zone_ = mine_ == theirs_ ? own : own | reach(theirs_);
}

Vertex EdgeNode::target(std::uint32_t move) const {
    if (move >= first_placement) return move - first_placement;
    const Edge& edge = board_->edges[move / 2];
    return move % 2 == 0 ? edge.to : edge.from;
}

bool EdgeNode::is_legal(std::uint32_t move) const {
    const edges::EdgeRules& rules = board_->rules;
    if (mine_ == off_board && !rules.opens_by_sliding) {
        if (move < first_placement || target(move) >= board_->exits.size()) return false;
    } else {
        if (move >= first_placement || !zone_.contains(move / 2)) return false;
        if (move % 2 == 1 && (rules.directed || board_->loops.contains(move / 2))) return false;
        if (mine_ != off_board && target(move ^ 1) != mine_) return false;
    }
    return !rules.distinct || !has_two_tokens() || target(move) != theirs_;
}

Numbers EdgeNode::moves() const {
    Numbers moves;
    moves.reserve(16);
    const auto offer = [&](std::uint32_t move) {
        if (is_legal(move)) moves.push_back(move);
    };
    if (mine_ == off_board) {
        for (std::uint32_t move = 0; move < first_placement + most_packed; ++move) offer(move);
        return moves;
    }
    (board_->exits[mine_] & zone_).for_each([&](int edge) {
        offer(2 * edge + (board_->edges[edge].from == mine_ ? 0 : 1));
    });
    return moves;
}

void EdgeNode::after(std::uint32_t move, Visit visit) const {
    require(is_legal(move), "there is no such move");
    EdgeNode next = *this;
    if (move < first_placement) next.zone_.erase(move / 2);
    next.theirs_ = target(move);
    next.mine_ = has_two_tokens() ? theirs_ : next.theirs_;
    if (alone_) ++next.made_;
    if (!alone_) next.to_move_ = other(to_move_);
    next.confine();
    visit(next);
}

Winner EdgeNode::result() const {
    return win_for(board_->rules.misere ? to_move_ : other(to_move_));
}

/// The whole graph, with its vertices in the order of their tokens, their degrees and those of
/// their neighbours. Whatever that order, equal bytes mean isomorphic states.
void EdgeNode::append_shape(std::string& key) const {
    std::array<std::uint32_t, most_shaped> weights{};
    zone_.for_each([&](int edge) {
        ++weights[board_->edges[edge].from];
        ++weights[board_->edges[edge].to];
    });
    weights[theirs_] |= 16;
    weights[mine_] |= 32;
    std::array<std::uint32_t, most_shaped> marks;
    std::array<std::uint32_t, most_shaped> around{};
    for (Vertex at = 0; at < most_shaped; ++at) {
        marks[at] = (weights[at] + 1) * (weights[at] + 1) * (weights[at] + 1) * 0x9E3779B1 >> 14;
    }
    zone_.for_each([&](int edge) {
        around[board_->edges[edge].from] += marks[board_->edges[edge].to];
        around[board_->edges[edge].to] += marks[board_->edges[edge].from];
    });
    std::array<std::int32_t, most_shaped> order;
    for (Vertex at = 0; at < most_shaped; ++at) {
        order[at] =
            static_cast<std::int32_t>(weights[at] << 25 | (around[at] & 0x1FFFFF) << 4 | at);
    }
    std::array<std::int32_t, most_shaped> ranks{};
    for (std::size_t pivot = 0; pivot < board_->exits.size(); ++pivot) {
        for (Vertex at = 0; at < most_shaped; ++at) ranks[at] += order[pivot] > order[at] ? 1 : 0;
    }
    Set pairs;
    zone_.for_each([&](int edge) {
        const auto [low, high] =
            std::minmax(ranks[board_->edges[edge].from], ranks[board_->edges[edge].to]);
        pairs.insert(high * (high - 1) / 2 + low);
    });
    append_raw(key, pairs);
    key += {static_cast<char>(ranks[mine_]), static_cast<char>(ranks[theirs_])};
}

void EdgeNode::append_key(std::string& key) const {
    const bool shaped = board_->shaped && is_placed();
    const int kind = has_two_tokens() ? 2 + static_cast<int>(to_move_) : int{alone_};
    key += static_cast<char>(2 * kind + int{shaped});
    if (shaped) return append_shape(key);
    append_raw(key, zone_);
    key += {static_cast<char>(mine_), static_cast<char>(theirs_)};
}

// Under the distinct rule, tokens with no edge in common could still want the same vertex.
bool EdgeNode::are_apart() const {
    if (!has_two_tokens() || !is_placed()) return false;
    const Set own = reach(mine_);
    if (own.intersects(board_->exits[theirs_])) return false;
    const Set others = reach(theirs_);
    for (Vertex at = 0; board_->rules.distinct && at < board_->entries.size(); ++at) {
        if ((at == mine_ || board_->entries[at].intersects(own)) &&
            (at == theirs_ || board_->entries[at].intersects(others))) {
            return false;
        }
    }
    return !own.intersects(others);
}

EdgeNode EdgeNode::alone(Vertex token) const {
    EdgeNode node = *this;
    node.mine_ = node.theirs_ = token;
    node.to_move_ = Player::first;
    node.alone_ = true;
    node.confine();
    return node;
}

// A trail uses as many edges into a vertex as out of it, but at its two ends. So it leaves an arc
// unused for each that a vertex has in excess, and an edge for each two vertices of odd degree,
// where its start counts as one more and its end is one of them.
int EdgeNode::most_moves() const {
    const Set proper = zone_ - board_->loops;
    int excess = 0;
    for (Vertex at = 0; at < board_->exits.size(); ++at) {
        const Set exits = board_->exits[at] & proper;
        const int start = at == mine_ ? 1 : 0;
        excess += board_->rules.directed
                      ? std::max(0, exits.count() - (board_->entries[at] & proper).count() - start)
                      : __builtin_parityll(exits.word(0) ^ exits.word(1)) ^ start;
    }
    return zone_.count() - (board_->rules.directed ? excess : excess / 2);
}

// Whoever slides to a dead end wins. So it always loses to enter a vertex with an edge to one,
// which stays unused until then, unless the token is on that vertex already. The dead end of an
// undirected graph has just that edge.
std::optional<EdgeNode> EdgeNode::trimmed() const {
    Set left = zone_;
    for (Set before; !(before == left);) {
        before = left;
        for (Vertex end = 0; end < board_->exits.size(); ++end) {
            Set exits = board_->exits[end] & left;
            if (!board_->rules.directed && !exits.empty() && !exits.intersects(board_->loops)) {
                exits.pop_lowest();
            }
            if (end == mine_ || !exits.empty()) continue;
            (board_->entries[end] & left).for_each([&](int edge) {
                const Vertex from = across(board_->edges[edge], end);
                if (from != mine_) left -= board_->entries[from] | board_->exits[from];
            });
        }
    }
    if (left == zone_) return std::nullopt;
    EdgeNode node = *this;
    node.zone_ = left;
    node.confine();
    return node;
}

std::optional<Numbers> EdgeNode::edge_images(const Numbers& map) const {
    Numbers images(board_->edges.size());
    Set unmatched = zone_;
    for (Set rest = zone_; !rest.empty();) {
        const int index = rest.pop_lowest();
        const Edge& edge = board_->edges[index];
        Set alike = board_->exits[map[edge.from]] & board_->entries[map[edge.to]] & unmatched;
        if (edge.from == edge.to) alike &= board_->loops;
        if (alike.empty()) return std::nullopt;
        unmatched.erase(images[index] = alike.lowest());
    }
    return images;
}

// The map swaps the tokens and is its own inverse. If it moves every edge, the image of a slide is
// still unused. Under the distinct rule it must move every vertex that can be entered instead: then
// the image is never blocked, and an edge that it fixes leads only to the other token.
bool EdgeNode::is_mirrored_by(const Numbers& map) const {
    if (!has_two_tokens() || !is_placed() || board_->rules.misere) return false;
    if (map[mine_] != theirs_) return false;
    const bool distinct = board_->rules.distinct;
    for (Vertex at = 0; at < map.size(); ++at) {
        if (map[map[at]] != at) return false;
        if (distinct && map[at] == at && board_->entries[at].intersects(zone_)) return false;
    }
    const std::optional<Numbers> images = edge_images(map);
    bool holds = images.has_value();
    zone_.for_each([&](unsigned edge) {
        holds =
            holds && (*images)[(*images)[edge]] == edge && (distinct || (*images)[edge] != edge);
    });
    return holds;
}

std::optional<TokenGraph> EdgeNode::token_graph() const {
    const edges::EdgeRules& rules = board_->rules;
    if (rules.partizan || !is_placed()) return std::nullopt;
    TokenGraph graph{
        .token = mine_, .directed = rules.directed, .misere = rules.misere, .deletes_edges = true};
    graph.arcs.vertices = board_->exits.size();
    zone_.for_each([&](int index) {
        const Edge& edge = board_->edges[index];
        graph.arcs.edges.push_back(edge);
        if (!rules.directed) graph.arcs.edges.push_back({edge.to, edge.from});
    });
    return graph;
}

bool EdgeNode::plays_out_to_win(const Set& unused, Vertex mover, Vertex waiter) const {
    const edges::EdgeRules& rules = board_->rules;
    bool stuck = true;
    for (Set exits = board_->exits[mover] & unused; !exits.empty();) {
        const int edge = exits.pop_lowest();
        const Vertex to = across(board_->edges[edge], mover);
        if (rules.distinct && to == waiter) continue;
        if (!plays_out_to_win(unused.without(edge), rules.partizan ? waiter : to, to)) return true;
        stuck = false;
    }
    count_work(8);
    return stuck && rules.misere;
}

void EdgeNode::infer_by_symmetry(std::string_view witness, const Claim& claim, Goals& goals) const {
    Orbits orbits(moves());
    for (const Numbers& map : read_lists(witness, most_packed)) {
        require_permutation(map, board_->exits.size());
        const std::optional<Numbers> images = edge_images(map);
        const auto fixes = [&](Vertex token) { return token == off_board || map[token] == token; };
        require(images && fixes(mine_) && fixes(theirs_), "the map is not a symmetry");
        orbits.join([&](std::uint32_t move) {
            if (move >= first_placement) return first_placement + map[target(move)];
            const std::uint32_t forward = 2 * (*images)[move / 2];
            return target(forward) == map[target(move)] ? forward : forward + 1;
        });
    }
    add_answers(*this, claim, orbits.leaders(), goals);
}

void EdgeNode::infer(const Step& step, const Claim& claim, Goals& goals) const {
    const std::optional<bool> mover_wins = says_mover_wins(claim, to_move_);
    const bool on_winner = mover_wins && !alone_ && is_placed();
    const bool normal = on_winner && !board_->rules.misere;
    if (step.is("count")) {
        require(alone_ && claim.kind == Claim::at_most && most_moves() <= claim.points,
                "the edges allow more moves");
    } else if (step.is("small")) {
        require(on_winner && zone_.count() <= most_played_out, "this cannot be played out");
        require(plays_out_to_win(zone_, mine_, theirs_) == *mover_wins, "the other player wins");
    } else if (step.name == "race") {
        require(normal && are_apart(), "this step is for tokens that are apart, in normal play");
        add_race(alone(mine_), alone(theirs_), *mover_wins, step.witness, goals);
    } else if (step.name == "mirror") {
        const Numbers map = read_numbers(step.witness);
        require_permutation(map, board_->exits.size());
        require(normal && !*mover_wins && is_mirrored_by(map), "the moves cannot be mirrored");
    } else if (step.is("trim")) {
        require(normal && !has_two_tokens(), "this step is for the winner, with one token");
        goals.add(trimmed().value_or(*this), claim);
    } else if (step.name == "symmetry") {
        infer_by_symmetry(step.witness, claim, goals);
    } else if (step.name == "kernel" || step.is("acyclic")) {
        require(claim.holds_for(nimber_by_step(token_graph(), step.name, step.witness)),
                "the value is another");
    } else {
        refuse_unknown_step();
    }
}

std::shared_ptr<const Node> pack_edges(const edges::EdgeGeographyState& state, bool shaped) {
    require(EdgeNode::can_pack(state), "the graph is too large to pack, or has long paths");
    const Graph& graph = state.board().graph();
    EdgeNode::Board board{state.rules(), graph.edges};
    board.exits.resize(graph.vertices);
    board.entries.resize(graph.vertices);
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
        const Edge& edge = graph.edges[index];
        board.exits[edge.from].insert(index);
        board.entries[edge.to].insert(index);
        if (!graph.directed) board.exits[edge.to].insert(index);
        if (!graph.directed) board.entries[edge.from].insert(index);
        if (edge.from == edge.to) board.loops.insert(index);
    }
    board.shaped = shaped;
    require(!shaped || (!graph.directed && graph.vertices <= EdgeNode::most_shaped &&
                        Adjacency(graph).arcs() == 2 * graph.edges.size()),
            "shapes are for small, simple, undirected graphs");
    return with_board<EdgeNode>(std::move(board), state);
}

}  // namespace lastmove::proof

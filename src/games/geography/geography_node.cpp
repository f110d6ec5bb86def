#include "games/geography/geography_node.hpp"

#include <algorithm>

namespace lastmove::proof {
namespace {

using VertexSet = GeographyNode::Set;

VertexSet neighbours_of(const std::vector<VertexSet>& lists, const VertexSet& vertices) {
    VertexSet all;
    vertices.for_each([&](int vertex) { all |= lists[vertex]; });
    return all;
}

}  // namespace

GeographyNode::GeographyNode(const Board& board)
    : board_(&board),
      mine_(board.root.mine()),
      theirs_(board.root.theirs()),
      to_move_(board.root.to_move()) {
    for (Vertex vertex = 0; vertex < board.out.size(); ++vertex) {
        heights_[vertex] = board.root.heights()[vertex];
        if (heights_[vertex] > 0) live_.insert(vertex);
    }
}

// Under restricted deletion a token that leaves a vertex of height 1 deletes it.
VertexSet GeographyNode::open() const {
    Set open = live_ - barred_;
    for (const Vertex token : {mine_, theirs_}) {
        if (!rules().variant.free && heights_[token] == 1) open.erase(token);
    }
    return open;
}

VertexSet GeographyNode::exits() const {
    Set exits = ((board_->out[mine_] & live_) - barred_).without(theirs_);
    if (heights_[mine_] <= 2) return exits;
    Set(exits).for_each([&](int to) {
        if (heights_[to] < heights_[mine_] - 1) exits.erase(to);
    });
    return exits;
}

VertexSet GeographyNode::lowerable(Vertex to) const {
    if (!rules().variant.free) return Set().with(mine_);
    return (board_->in[to] & live_).without(theirs_).with(mine_);
}

VertexSet GeographyNode::reach(Vertex token) const {
    const Set all = open();
    Set left = all;
    for (Set front = board_->out[token] & left; !front.empty();) {
        left -= front;
        front = neighbours_of(board_->out, front) & left;
    }
    return all - left;
}

VertexSet GeographyNode::zone(Vertex token, const Set& reached) const {
    if (!rules().variant.free) return reached.with(token);
    return reached.with(token) | (neighbours_of(board_->in, reached) & live_);
}

Numbers GeographyNode::moves() const {
    Numbers moves;
    moves.reserve(8);
    exits().for_each([&](Vertex to) {
        lowerable(to).for_each([&](Vertex lowered) { moves.push_back(move_of({to, lowered})); });
    });
    return moves;
}

void GeographyNode::after(std::uint32_t move, Visit visit) const {
    const Vertex to = move / most_vertices;
    const Vertex lowered = move % most_vertices;
    require(to < most_vertices && exits().contains(to) && lowerable(to).contains(lowered),
            "there is no such move");
    GeographyNode next = *this;
    if (--next.heights_[lowered] == 0) next.live_.erase(lowered);
    next.mine_ = mine_ == theirs_ ? to : theirs_;
    next.theirs_ = to;
    if (alone_) ++next.made_;
    if (!alone_) next.to_move_ = other(to_move_);
    visit(next);
}

Winner GeographyNode::result() const {
    return win_for(rules().misere ? to_move_ : other(to_move_));
}

// No move reads or changes a height outside the zones.
void GeographyNode::append_key(std::string& key) const {
    Set reached = reach(mine_);
    if (theirs_ != mine_) reached |= reach(theirs_);
    const Set zones = zone(mine_, reached).with(theirs_);
    const bool two_players = mine_ != theirs_;
    const std::size_t bytes = (board_->out.size() + 7) / 8;
    key += {static_cast<char>(mine_), static_cast<char>(theirs_),
            static_cast<char>(two_players ? 2 + static_cast<int>(to_move_) : int{alone_})};
    const auto append = [&](const Set& set) {
        char packed[sizeof set];
        for (std::size_t at = 0; at < bytes; ++at) packed[at] = set.word(at / 8) >> at % 8 * 8;
        key.append(packed, bytes);
    };
    append(reached);
    if (rules().variant.free) append(zones);
    if (rules().stacked) zones.for_each([&](int at) { key += static_cast<char>(heights_[at]); });
}

bool GeographyNode::are_apart() const {
    return !zone(mine_, reach(mine_)).intersects(zone(theirs_, reach(theirs_)));
}

GeographyNode GeographyNode::alone(Vertex token) const {
    GeographyNode node = *this;
    node.barred_ = live_ - reach(token);
    node.mine_ = node.theirs_ = token;
    node.to_move_ = Player::first;
    node.alone_ = true;
    return node;
}

// Each move takes 1 from the zone's height, and the vertex where the last ends keeps 1. In a
// bipartite graph a move lowers a vertex on the side that the token leaves, so the sides pay in
// turn, the token's own first.
int GeographyNode::most_moves(Vertex token, const Set& zone) const {
    const auto total = [&](const Set& vertices) {
        if (!rules().stacked) return vertices.count();
        int sum = 0;
        vertices.for_each([&](int vertex) { sum += heights_[vertex]; });
        return sum;
    };
    if (!board_->side) return total(zone) - 1;
    const Set& side = *board_->side;
    const Set own = side.contains(token) ? zone & side : zone - side;
    return std::min(2 * total(own), 2 * total(zone - own) + 1) - 1;
}

int GeographyNode::most_moves() const { return most_moves(mine_, zone(mine_, reach(mine_))); }

// A dead end is a vertex that the token can never leave. Whoever enters one wins, so until then it
// keeps its height: free deletion lowers it only on entering a vertex that it has an arc to. So it
// always loses to enter a vertex with a legal move to a dead end.
std::optional<GeographyNode> GeographyNode::trimmed() const {
    const bool stacked = rules().stacked;
    const bool can_be_too_high = stacked && !rules().variant.free;
    const auto steps_from = [&](Vertex from, Set targets) {
        if (!stacked) return !targets.empty();
        while (!targets.empty()) {
            if (heights_[targets.pop_lowest()] >= heights_[from] - 1) return true;
        }
        return false;
    };
    const Set before = reach(mine_);
    Set left = before;
    for (Set suspects = left; !suspects.empty();) {
        const Vertex end = suspects.pop_lowest();
        const Set onward = board_->out[end] & left;
        if (can_be_too_high ? steps_from(end, onward) : !onward.empty()) continue;
        (board_->in[end] & left).for_each([&](Vertex from) {
            if (!steps_from(from, Set().with(end))) return;
            left.erase(from);
            suspects = (suspects | board_->in[from]) & left;
        });
    }
    if (left == before) return std::nullopt;
    GeographyNode node = *this;
    node.barred_ |= before - left;
    return node;
}

// The walk keeps off all that the rival could have entered or deleted by then, so it cannot be
// stopped. It wins once the rival must have run out of vertices.
bool GeographyNode::outruns(bool mover, FunctionRef<Vertex(Vertex, const Set&)> next) const {
    if (mine_ == theirs_ || rules().stacked || rules().misere) return false;
    Vertex walker = mover ? mine_ : theirs_;
    const Vertex rival = mover ? theirs_ : mine_;
    Set left = live_.without(walker);
    if (!rules().variant.free) left.erase(rival);
    Set touched = Set().with(rival);
    Set places = touched;
    for (int rival_moves = 1;; ++rival_moves) {
        if (mover || rival_moves > 1) {
            const Set safe = left - touched;
            const Vertex to = next(walker, safe);
            if (to >= most_vertices || !(board_->out[walker] & safe).contains(to)) return false;
            left.erase(walker = to);
        }
        places = neighbours_of(board_->out, places) & left;
        touched |= places;
        if (rules().variant.free) touched |= neighbours_of(board_->in, places) & left;
        if (places.empty() || most_moves(rival, touched) < rival_moves) return true;
    }
}

bool GeographyNode::is_kept_by(const Numbers& map) const {
    bool kept = map[mine_] == mine_ && map[theirs_] == theirs_;
    for (Vertex vertex = 0; kept && vertex < map.size(); ++vertex) {
        kept = heights_[map[vertex]] == heights_[vertex] &&
               barred_.contains(map[vertex]) == barred_.contains(vertex);
    }
    for (Set rest = live_; kept && !rest.empty();) {
        const Vertex from = rest.pop_lowest();
        (board_->out[from] & live_).for_each([&](int to) {
            kept &= board_->out[map[from]].contains(map[to]);
        });
    }
    return kept;
}

// Each triple is a vertex that the mover may enter, the answer when it has height 1, and the answer
// when it is higher. Each unit of its height has a unit of its answer reserved for it. So from
// height h the answer still has h - 1 units or more, and is never too steep a drop.
void GeographyNode::check_answers(const Numbers& triples) const {
    require(triples.size() % 3 == 0, "a vertex lacks its two answers");
    std::array<int, most_vertices> reserved{};
    reserved[mine_] = 1;
    Set asked;
    Set answers = Set().with(mine_);
    for (std::size_t at = 0; at < triples.size(); at += 3) {
        const Vertex vertex = triples[at];
        require(live_.contains(vertex) && !asked.contains(vertex),
                "a vertex is deleted, or listed twice");
        asked.insert(vertex);
        for (int height = 1; height <= heights_[vertex]; ++height) {
            const Vertex answer = triples[at + std::min(height, 2)];
            require((board_->out[vertex] - barred_).contains(answer), "an answer is no move");
            require(++reserved[answer] <= heights_[answer], "an answer is used too often");
            answers.insert(answer);
        }
    }
    require(!asked.intersects(answers) &&
                (neighbours_of(board_->out, answers) & open()).subset_of(asked),
            "a move has no answer");
}

// A barred vertex is as good as deleted, unless it can be lowered.
std::optional<TokenGraph> GeographyNode::token_graph() const {
    if (alone_ || (rules().variant.free && !barred_.empty()) || barred_.contains(mine_)) return {};
    geography::Heights heights(board_->out.size());
    reach(mine_).with(mine_).for_each([&](int vertex) { heights[vertex] = heights_[vertex]; });
    return proof::token_graph(rules(), heights, mine_);
}

void GeographyNode::infer(const Step& step, const Claim& claim, Goals& goals) const {
    const std::optional<bool> mover_wins = says_mover_wins(claim, to_move_);
    const bool on_winner = mover_wins && !alone_ && !rules().misere;
    if (step.is("count")) {
        require(alone_ && claim.kind == Claim::at_most && most_moves() <= claim.points,
                "the vertices allow more moves");
    } else if (step.name == "race") {
        require(on_winner && are_apart(), "this step is for tokens that are apart, in normal play");
        add_race(alone(mine_), alone(theirs_), *mover_wins, step.witness, goals);
    } else if (step.name == "outrun") {
        const Numbers walk = read_numbers(step.witness);
        std::size_t made = 0;
        const auto next = [&](Vertex /*from*/, const Set& /*safe*/) {
            return made < walk.size() ? walk[made++] : most_vertices;
        };
        require(on_winner && outruns(*mover_wins, next),
                "the other token may stop or outlast this");
    } else if (step.is("trim")) {
        require(on_winner && mine_ == theirs_, "this step is for the winner, with one token");
        goals.add(trimmed().value_or(*this), claim);
    } else if (step.name == "answers") {
        require(on_winner && !*mover_wins && mine_ == theirs_ && !rules().variant.free,
                "this step is for a loss, with one token and restricted deletion");
        check_answers(read_numbers(step.witness, board_->out.size()));
    } else if (step.name == "symmetry") {
        Orbits orbits(moves());
        for (const Numbers& map : read_lists(step.witness, most_vertices)) {
            require_permutation(map, board_->out.size());
            require(is_kept_by(map), "the map is not a symmetry");
            orbits.join([&](std::uint32_t move) {
                return move_of({map[move / most_vertices], map[move % most_vertices]});
            });
        }
        add_answers(*this, claim, orbits.leaders(), goals);
    } else if (step.name == "matching" || step.is("acyclic")) {
        require(claim.holds_for(nimber_by_step(token_graph(), step.name, step.witness)),
                "the value is another");
    } else {
        refuse_unknown_step();
    }
}

std::shared_ptr<const Node> pack_geography(const geography::GeographyState& state) {
    const Adjacency& graph = state.board().out();
    require(graph.size() <= GeographyNode::most_vertices, "there are too many vertices to pack");
    GeographyNode::Board board{state};
    board.out.resize(graph.size());
    board.in.resize(graph.size());
    Graph live{.vertices = graph.size()};
    for (Vertex from = 0; from < graph.size(); ++from) {
        for (const Vertex to : graph[from]) {
            board.out[from].insert(to);
            board.in[to].insert(from);
            if (state.heights()[from] > 0 && state.heights()[to] > 0)
                live.edges.push_back({from, to});
        }
    }
    if (const auto sides = bipartition(Adjacency(live))) {
        board.side.emplace();
        for (Vertex vertex = 0; vertex < graph.size(); ++vertex) {
            if ((*sides)[vertex] != 0) board.side->insert(vertex);
        }
    }
    return with_board<GeographyNode>(std::move(board));
}

}  // namespace lastmove::proof

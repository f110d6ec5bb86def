#include "gadgets/own_game.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bitset>
#include <deque>
#include <numeric>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "reductions/graph_gadgets.hpp"
#include "reductions/substitution.hpp"

namespace lastmove::gadgets {
namespace {

constexpr Limit own_state_limit{1'000'000, "states in a gadget's own game"};
constexpr Limit own_length_limit{1000, "moves in a gadget's own game"};
constexpr std::size_t most_branches = 250;

/// Endings 0 and 1 are the wins of the two players, and 2 is any other end of the game. The token's
/// coming to port p, with player m to move, is 3 + 2p + m.
constexpr int first_arrival = 3;
constexpr unsigned ending_sets = 1U << 7;

int index_of(Player player) { return player == Player::first ? 0 : 1; }

struct OwnNode {
    /// For each player and each set of endings, whether he can force one of them.
    std::bitset<ending_sets> forces[2];
    /// If one player can force a win: in how many moves.
    int moves = 0;
    /// -1 while the game goes on.
    int ending = -1;
    Player to_move = Player::first;
    std::vector<std::pair<Move, const OwnNode*>> next;
    /// For an arrival.
    std::string left;

    bool is_won_by(Player player) const { return forces[index_of(player)][1U << index_of(player)]; }
    bool is_blunder(const OwnNode& after) const {
        return after.is_won_by(other(to_move)) && !is_won_by(other(to_move));
    }
};

Position started_on(const Gadget& gadget, Vertex port) {
    Position position = reducing::lone_gadget(gadget);
    Graph& graph = position.graph;
    const Game& game = game_of(position);
    position.settings["tokens"] = port;
    if (game.tokens == 1) return position;
    const Vertex length =
        2 + std::max<Vertex>(graph.vertices + graph.edges.size(),
                             std::accumulate(gadget.heights.begin(), gadget.heights.end(), 0));
    graph = reducing::named(std::move(graph));
    for (int token = 1; token < game.tokens; ++token) {
        position.settings["tokens"].numbers.push_back(graph.vertices);
        for (Vertex step = 0; step < length; ++step) {
            if (step > 0) graph.edges.push_back({graph.vertices - 1, graph.vertices});
            graph.labels.push_back(
                fmt::format("wait.{}", graph.vertices++ - gadget.graph.vertices));
        }
    }
    graph.roles.clear();
    if (!gadget.heights.empty()) {
        position.settings[reducing::stacked_setting(game)->name].numbers.resize(graph.vertices, 1);
    }
    return position;
}

class OwnSearch {
public:
    OwnSearch(const Gadget& gadget, int port)
        : gadget_(gadget), names_(gadget.graph), port_(port) {}

    OwnGame run() {
        const auto state = start(started_on(gadget_, gadget_.ports[port_]));
        const OwnNode& root = visit(*state, -1, 0);
        OwnGame game{port_name(port_)};
        for (const Player player : {Player::first, Player::second}) {
            if (root.is_won_by(player)) game.winner = player;
        }
        if (!game.winner) {
            for (const int player : {0, 1}) game.forces[player] = smallest_sets(root, player);
            game.leftovers = leftovers(root);
        }
        game.tree = tree(root);
        return game;
    }

private:
    bool has_one_port() const { return gadget_.ports[0] == gadget_.ports[1]; }

    std::string port_name(int port) const {
        constexpr const char* words[2][2] = {{"entry", "exit"}, {"tail", "head"}};
        const char* const word =
            has_one_port() ? "port" : words[gadget_.replaces == Replaces::arc][port];
        return fmt::format("the {} {}", word, names_.spell(gadget_.ports[port]));
    }

    std::string ending_text(int ending) const {
        if (ending < 2) return fmt::format("{} wins", to_string(static_cast<Player>(ending)));
        if (ending == 2) return "the game ends with no winner";
        return fmt::format("{} with {} to move", port_name((ending - first_arrival) / 2),
                           to_string(static_cast<Player>((ending - first_arrival) % 2)));
    }

    /// The port on which a token stands, or -1.
    int port_under_token(const View& view) const {
        for (const MarkedSet& set : view.sets) {
            for (const int port : {0, 1}) {
                const Element element = Element::vertex(gadget_.ports[port]);
                if (set.style == Style::token && std::ranges::count(set.members, element) > 0)
                    return port;
            }
        }
        return -1;
    }

    /// Empty for what is not in the gadget.
    std::string element_text(const Element& element) const {
        const Graph& graph = gadget_.graph;
        if (element.kind == Element::Kind::vertex) {
            return element.index < graph.vertices ? names_.spell(element.index) : "";
        }
        Edge edge{static_cast<Vertex>(element.from), static_cast<Vertex>(element.to)};
        if (element.kind == Element::Kind::stretch) {
            if (element.index >= std::ssize(graph.edges)) return "";
            edge = graph.edges[element.index];
        }
        if (std::max(edge.from, edge.to) >= graph.vertices) return "";
        return names_.spell(edge.from) + "-" + names_.spell(edge.to);
    }

    std::string view_text(const View& view) const {
        std::vector<std::string> parts;
        for (const MarkedSet& set : view.sets) {
            std::vector<std::string> members;
            for (const Element& element : set.members) members.push_back(element_text(element));
            std::erase(members, "");
            if (set.style == Style::token || members.empty()) continue;
            parts.push_back(set.name + ": " + joined(members, " "));
        }
        for (const VertexNumbers& numbers : view.vertex_numbers) {
            std::vector<std::string> values;
            for (Vertex vertex = 0; vertex < gadget_.graph.vertices; ++vertex) {
                if (numbers.values[vertex] == 0) continue;
                values.push_back(
                    fmt::format("{}={}", names_.spell(vertex), numbers.values[vertex]));
            }
            if (numbers.shown) parts.push_back(numbers.name + ": " + joined(values, " "));
        }
        for (const NamedNumber& number : view.numbers) {
            parts.push_back(fmt::format("{}={}", number.name, number.value));
        }
        return joined(parts, "; ");
    }

    /// `before` is the port under the token a move earlier.
    const OwnNode& visit(const State& state, int before, std::size_t length) {
        own_length_limit.check(length);
        const View view = state.view();
        const int port = port_under_token(view);
        const bool may_return = gadget_.replaces == Replaces::arc || has_one_port();
        const bool arrives =
            length > 0 && port >= 0 && port != before && (port != port_ || may_return);
        const auto [place, fresh] = nodes_.try_emplace(state.key() + (arrives ? '!' : ' '));
        OwnNode& node = place->second;
        if (!fresh) return node;
        own_state_limit.check(nodes_.size());
        node.to_move = state.to_move();
        const std::vector<Move> moves = arrives ? std::vector<Move>{} : state.moves();
        if (moves.empty()) {
            node.ending = arrives ? first_arrival + 2 * port + index_of(node.to_move)
                                  : std::min(static_cast<int>(state.result()), 2);
            if (arrives) node.left = view_text(view);
            for (unsigned set = 0; set < ending_sets; ++set) {
                node.forces[0][set] = node.forces[1][set] = (set >> node.ending & 1) != 0;
            }
            return node;
        }
        const int mover = index_of(node.to_move);
        node.forces[1 - mover].set();
        for (const Move& move : moves) {
            const auto after = state.clone();
            after->play(move);
            const OwnNode& child = visit(*after, port, length + 1);
            node.forces[mover] |= child.forces[mover];
            node.forces[1 - mover] &= child.forces[1 - mover];
            node.moves = std::max(node.moves, child.moves + 1);
            node.next.emplace_back(move, &child);
        }
        if (node.is_won_by(node.to_move)) {
            const auto quickest = *std::ranges::min_element(node.next, {}, [&](const auto& option) {
                return option.second->is_won_by(node.to_move) ? option.second->moves : INT32_MAX;
            });
            node.moves = quickest.second->moves + 1;
            node.next = {quickest};
        }
        return node;
    }

    std::vector<std::vector<std::string>> smallest_sets(const OwnNode& root, int player) const {
        std::vector<std::vector<std::string>> sets;
        const auto forced = [&](unsigned set) { return root.forces[player][set | 1U << player]; };
        for (unsigned set = 4; set < ending_sets; set += 4) {
            std::vector<std::string> endings;
            bool smallest = forced(set);
            for (int ending = 2; set >> ending != 0; ++ending) {
                if ((set >> ending & 1) == 0) continue;
                smallest = smallest && !forced(set & ~(1U << ending));
                endings.push_back(ending_text(ending));
            }
            if (smallest) sets.push_back(std::move(endings));
        }
        return sets;
    }

    std::vector<Leftover> leftovers(const OwnNode& root) const {
        std::set<std::pair<int, std::string>> found;
        std::unordered_set<const OwnNode*> seen;
        for (std::vector pending{&root}; !pending.empty();) {
            const OwnNode& node = *pending.back();
            pending.pop_back();
            if (node.ending >= first_arrival) found.emplace(node.ending, node.left);
            for (const auto& [move, after] : node.next) {
                if (!node.is_blunder(*after) && seen.insert(after).second) pending.push_back(after);
            }
        }
        std::vector<Leftover> all;
        all.reserve(found.size());
        for (const auto& [ending, left] : found) all.push_back({ending_text(ending), left});
        return all;
    }

    /// Breadth first, so that a large tree loses only its far ends.
    Branch tree(const OwnNode& root) const {
        Branch whole{names_.spell(gadget_.ports[port_])};
        std::unordered_set<const OwnNode*> shown;
        std::deque<std::pair<const OwnNode*, Branch*>> pending{{&root, &whole}};
        for (std::size_t count = 1; !pending.empty(); pending.pop_front()) {
            const auto [node, branch] = pending.front();
            std::string outlook;
            for (const Player player : {Player::first, Player::second}) {
                if (node->is_won_by(player))
                    outlook = fmt::format(", and {} wins", to_string(player));
            }
            if (node->ending >= 0) {
                branch->ending = ending_text(node->ending);
            } else if (count + node->next.size() > most_branches) {
                branch->ending = "and so on" + outlook;
            } else if (!shown.insert(node).second && node->moves > 2) {
                branch->ending = "as in another line" + outlook;
            } else {
                count += node->next.size();
                branch->next.reserve(node->next.size());
                for (const auto& [move, after] : node->next) {
                    branch->next.push_back({move, node->to_move, node->is_blunder(*after)});
                    pending.emplace_back(after, &branch->next.back());
                }
            }
        }
        return whole;
    }

    const Gadget& gadget_;
    VertexNames names_;
    int port_;
    std::unordered_map<std::string, OwnNode> nodes_;
};

}  // namespace

std::vector<OwnGame> own_games(const Gadget& gadget) {
    reducing::check_gadget(gadget);
    std::vector<OwnGame> games{OwnSearch(gadget, 0).run()};
    if (gadget.ports[0] != gadget.ports[1]) games.push_back(OwnSearch(gadget, 1).run());
    return games;
}

}  // namespace lastmove::gadgets

#include "draw/diagram.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "base/text.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"
#include "lastmove/gadgets.hpp"

namespace lastmove::drawing {
namespace {

using Kind = Element::Kind;

Diagram bare_diagram(const Position& position) {
    const Graph& graph = position.graph;
    Diagram diagram;
    diagram.directed = graph.directed;
    diagram.nodes.resize(graph.vertices);
    for (Vertex vertex = 0; vertex < graph.vertices; ++vertex) {
        Node& node = diagram.nodes[vertex];
        node.label = graph.labels.empty() ? std::to_string(vertex) : graph.labels[vertex];
        if (!graph.roles.empty()) node.gadget = gadget_of(graph.roles[vertex]);
    }
    const bool multigraph = position.game.empty() || game_of(position).multigraph;
    const std::vector<std::string> texts = edge_texts(position);
    std::set<std::pair<Vertex, Vertex>> seen;
    for (std::size_t index = 0; index < graph.edges.size(); ++index) {
        auto [from, to, length] = graph.edges[index];
        if (!multigraph && !graph.directed && from > to) std::swap(from, to);
        if (!multigraph && (from == to || !seen.emplace(from, to).second)) continue;
        diagram.links.push_back({from, to, length, index < texts.size() ? texts[index] : ""});
    }
    return diagram;
}

/// Each player's first filled set has that player's colour, and further sets have their own.
std::vector<SetLook> looks_of(const std::vector<MarkedSet>& sets) {
    constexpr Colour first_colours[] = {0x24478F, 0xB8321A, ink};
    constexpr Colour more_colours[] = {0x007A58, 0x7B4FB5, 0x8C6A12, 0xB5487F, 0x4A5A66};
    std::size_t more = 0;
    std::vector<SetLook> looks;
    for (const MarkedSet& set : sets) {
        const auto alike = [&](const auto& each) {
            return each.style == set.style && each.owner == set.owner;
        };
        SetLook look{set.name, set.style, set.owner, ink, set.name};
        if (set.style == Style::token) {
            const bool second = set.owner == Player::second;
            if (set.owner)
                look.caption = fmt::format("{} player's {}", to_string(*set.owner), set.name);
            if (second) look.colour = white;
            if (std::ranges::count_if(sets, alike) == 1)
                look.tag = !set.owner ? "" : second ? "2" : "1";
        } else {
            if (set.owner) look.caption += fmt::format(" ({} player)", to_string(*set.owner));
            look.colour = first_colours[set.owner ? static_cast<int>(*set.owner) : 2];
            if (set.style == Style::filled && std::ranges::any_of(looks, alike)) {
                look.colour = more_colours[more++ % std::size(more_colours)];
            }
        }
        looks.push_back(std::move(look));
    }
    return looks;
}

/// Finds the nodes and links of a diagram that elements stand for.
class Locator {
public:
    Locator(Diagram& diagram, const Graph& graph) : diagram_(diagram), graph_(graph) {}

    /// Asks for a node so many steps along a listed edge. All cuts come before `split_paths`.
    void cut(std::size_t edge, std::uint64_t offset) {
        if (offset == 0 || offset >= graph_.edges.at(edge).length) return;
        if (inner_.try_emplace({edge, offset}, diagram_.nodes.size()).second) {
            diagram_.nodes.push_back({fmt::format("e{}.{}", edge, offset)});
        }
    }

    /// Replaces each link by its pieces between the cuts.
    void split_paths() {
        auto next = inner_.begin();
        std::size_t edge = 0;
        for (Link rest : std::exchange(diagram_.links, {})) {
            starts_.emplace_back(edge, 0);
            for (; next != inner_.end() && next->first.first == edge; ++next) {
                Link& piece = diagram_.links.emplace_back(rest);
                piece.to = rest.from = next->second;
                piece.length = next->first.second - starts_.back().second;
                rest.length -= piece.length;
                starts_.push_back(next->first);
            }
            diagram_.links.push_back(std::move(rest));
            ++edge;
        }
    }

    /// Null if the element is no vertex.
    Node* node(const Element& element) const {
        if (element.kind == Kind::vertex) return &diagram_.nodes.at(element.index);
        if (element.kind != Kind::stretch || element.from != element.to) return nullptr;
        return &diagram_.nodes[inner_.at({element.index, element.from})];
    }

    /// For an edge or a stretch. Those of a stretch are in the order of its listed edge.
    std::span<Link> links(const Element& element) {
        if (element.kind == Kind::edge) {
            if (by_ends_.empty()) {
                for (Link& link : diagram_.links) by_ends_.emplace(ends(link.from, link.to), &link);
            }
            const auto found = by_ends_.find(ends(element.from, element.to));
            if (found == by_ends_.end()) return {};
            return {found->second, 1};
        }
        if (element.kind != Kind::stretch) return {};
        const auto [low, high] = std::minmax(element.from, element.to);
        const auto first = std::ranges::upper_bound(starts_, PathPoint{element.index, low}) - 1;
        const auto last = std::ranges::lower_bound(starts_, PathPoint{element.index, high});
        return std::span(diagram_.links).subspan(first - starts_.begin(), last - first);
    }

private:
    /// A listed edge, and a count of steps along it.
    using PathPoint = std::pair<std::size_t, std::uint64_t>;
    using Ends = std::pair<Vertex, Vertex>;

    Ends ends(Vertex from, Vertex to) const {
        return diagram_.directed || from < to ? Ends{from, to} : Ends{to, from};
    }

    Diagram& diagram_;
    const Graph& graph_;
    std::map<PathPoint, Vertex> inner_;
    /// Per link, where it begins.
    std::vector<PathPoint> starts_;
    std::map<Ends, Link*> by_ends_;
};

void give_status(Membership& sets, std::size_t set, Status status) {
    if (status <= sets.status) return;
    sets.status = status;
    sets.main = set;
}

void add_set(Diagram& diagram, Locator& locator, const MarkedSet& set, std::size_t index) {
    const auto add_to = [&](Membership& sets, bool has_ring) {
        sets.all.push_back(index);
        const bool closes = set.style == Style::blocked || set.style == Style::removed;
        if (!has_ring) give_status(sets, index, closes ? Status::closed : Status::filled);
    };
    std::vector<bool> removed(diagram.nodes.size());
    for (const Element& element : set.members) {
        if (Node* const node = locator.node(element)) {
            add_to(node->sets, set.style == Style::token);
            node->token |= set.style == Style::token;
            if (set.style != Style::removed) continue;
            node->numbers.clear();
            removed[node - diagram.nodes.data()] = true;
        } else {
            for (Link& link : locator.links(element)) add_to(link.sets, false);
        }
    }
    for (Link& link : diagram.links) {
        if (removed[link.from] || removed[link.to]) give_status(link.sets, index, Status::closed);
    }
}

/// Each badge comes with the element that it goes on.
Diagram marked_diagram(const Position& position, const View& view,
                       const std::vector<std::pair<Element, Badge>>& badges) {
    Diagram diagram = bare_diagram(position);
    diagram.plays_edges =
        !position.game.empty() && game_of(position).multigraph && game_of(position).plays_edges;
    diagram.sets = looks_of(view.sets);
    diagram.numbers = view.numbers;
    for (const auto& [name, values, shown] : view.vertex_numbers) {
        if (!shown) continue;
        diagram.vertex_numbers.push_back(name);
        for (Vertex vertex = 0; vertex < position.graph.vertices; ++vertex) {
            diagram.nodes[vertex].numbers.push_back(values.at(vertex));
        }
    }

    Locator locator(diagram, position.graph);
    for (const MarkedSet& set : view.sets) {
        for (const Element& element : set.members) {
            if (element.kind != Kind::stretch) continue;
            locator.cut(element.index, element.from);
            locator.cut(element.index, element.to);
        }
    }
    for (const auto& [element, badge] : badges) {
        if (element.kind == Kind::stretch) locator.cut(element.index, element.from);
    }
    locator.split_paths();

    for (std::size_t index = 0; index < view.sets.size(); ++index) {
        add_set(diagram, locator, view.sets[index], index);
    }
    for (const auto& [element, badge] : badges) {
        if (Node* const node = locator.node(element)) {
            merge(node->badge, badge);
        } else if (const std::span<Link> links = locator.links(element); !links.empty()) {
            const bool backwards = element.kind == Kind::stretch && element.from > element.to;
            merge(backwards ? links.back().badges[1] : links.front().badges[0], badge);
        }
    }
    return diagram;
}

}  // namespace

Diagram diagram_of(const Position& position, const View& view) {
    return marked_diagram(position, view, {});
}

Diagram diagram_of(const Position& position, const State& state,
                   const std::vector<MoveValue>& values) {
    std::vector<std::pair<Element, Badge>> badges;
    std::vector<std::pair<Move, Badge>> other_moves;
    const int sign = state.scoring() ? sign_of(state) : 0;
    Score best = INT64_MIN;
    for (const MoveValue& value : values)
        best = std::max(best, value.score ? sign * *value.score : best);
    for (const MoveValue& value : values) {
        const Badge badge = value.score
                                ? score_badge(*value.score, sign, sign * *value.score == best)
                                : badge_of(state.to_move(), value);
        if (const Touch touch = state.touch(value.move); touch.played.empty()) {
            other_moves.emplace_back(value.move, badge);
        } else {
            badges.emplace_back(touch.played[0], badge);
        }
    }
    Diagram diagram = marked_diagram(position, state.view(), badges);
    diagram.other_moves = std::move(other_moves);
    diagram.to_move = state.to_move();
    diagram.plays_edges = plays_edges(position, state);
    return diagram;
}

void add_start_values(Diagram& diagram, const std::vector<Result>& results) {
    const bool pairs = results[0].tokens.size() > 1;
    diagram.badges_of = pairs ? BadgesOf::start_pairs : BadgesOf::starts;
    std::map<Vertex, std::array<std::size_t, 4>> counts;
    for (const Result& result : results) {
        if (result.tokens.empty() || result.tokens[0] >= diagram.nodes.size()) {
            throw InputError("the results are not those of this position's starts");
        }
        if (result.score) throw InputError("scores are drawn for one start, not for all");
        Badge badge = badge_of(Player::first, result);
        if (result.outcome && !result.value) {
            badge.text = to_string(*result.outcome);
            badge.shows = "outcome class";
        }
        diagram.nodes[result.tokens[0]].badge = badge;
        if (pairs) ++counts[result.tokens[0]][static_cast<int>(badge.outcome)];
    }
    for (const auto& [vertex, count] : counts) {
        const auto [lost, drawn, unknown, won] = count;
        diagram.nodes[vertex].badge = unknown > 0
                                          ? badge_for(Player::first, Winner::unknown)
                                          : Badge{lost + drawn == 0 ? Outcome::win : Outcome::loss,
                                                  fmt::format("{}/{}", won, won + drawn + lost)};
    }
}

bool plays_edges(const Position& position, const State& state) {
    const auto has_edge = [](const std::vector<Element>& elements) {
        return std::ranges::count(elements, Kind::edge, &Element::kind) > 0 ||
               std::ranges::count(elements, Kind::stretch, &Element::kind) > 0;
    };
    const auto touches_edge = [&](const Move& move) {
        const Touch touch = state.touch(move);
        return has_edge(touch.played) || has_edge(touch.then);
    };
    return (game_of(position).multigraph && game_of(position).plays_edges) ||
           std::ranges::any_of(state.view().sets, has_edge, &MarkedSet::members) ||
           std::ranges::any_of(state.moves(), touches_edge);
}

std::vector<std::string> edge_texts(const Position& position) {
    const Game* const game = find_game_of(position);
    for (const Setting& setting : game != nullptr ? game->settings : standard_settings()) {
        if (setting.kind == Setting::Kind::text_per_edge)
            return position.settings.texts(setting.name);
    }
    return {};
}

std::string numbers_text(const Node& node) {
    std::vector<std::string> parts;
    for (const int number : node.numbers) parts.push_back(std::to_string(number));
    return joined(parts, "/");
}

void make_words_nodes(Diagram& diagram) {
    for (const Link& link : std::exchange(diagram.links, {})) {
        const Vertex word = diagram.nodes.size();
        diagram.nodes.push_back({.label = link.label, .sets = link.sets, .badge = link.badges[0]});
        diagram.links.push_back({.from = link.from, .to = word, .sets = link.sets});
        diagram.links.push_back({.from = word, .to = link.to, .sets = link.sets});
    }
}

}  // namespace lastmove::drawing

#include "reductions/substitution.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <unordered_set>

#include "base/text.hpp"
#include "core/graph.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::reducing {
namespace {

void admit_for_gadget(const Gadget& gadget, const Position& source) {
    const Game& game = game_of(source);
    if (source.misere) {
        throw InputError(fmt::format("the gadgets from {} take normal play only", game.name));
    }
    if (source.graph.directed != has_arcs(gadget.from)) {
        throw InputError(
            fmt::format("the gadget takes {}directed graphs", has_arcs(gadget.from) ? "" : "un"));
    }
    if (std::ssize(source.settings.numbers("tokens")) != game.tokens) {
        throw InputError("a gadget needs every token placed; give --start");
    }
    for (const auto& [name, value] : source.settings) {
        if (name == "heights" && !source.definition) {
            admit_heights_of_one(source);
        } else if (name != "tokens" && name != "mover") {
            throw InputError(fmt::format("a gadget has no place for the setting '{}'", name));
        }
    }
    if (std::ranges::any_of(source.graph.edges, [](Edge edge) { return edge.length > 1; })) {
        throw InputError("a gadget takes no path [from,to,length]; give --expand when making it");
    }
}

std::vector<unsigned> degrees_in(const Graph& graph) {
    std::vector<unsigned> degrees(graph.vertices);
    for (const Edge& edge : graph.edges) {
        ++degrees[edge.from];
        ++degrees[edge.to];
    }
    return degrees;
}

bool is_loopless_bipartite(const Graph& graph) {
    return std::ranges::none_of(graph.edges, [](Edge edge) { return edge.from == edge.to; }) &&
           is_bipartite(graph);
}

bool doubles_edges(const Gadget& gadget) {
    return joins_both_ways(has_arcs(gadget.from), has_arcs(gadget.to),
                           gadget.ports[0] == gadget.ports[1]);
}

unsigned promised_degree(const Gadget& gadget, const Graph& source) {
    const std::vector<unsigned> inside = degrees_in(gadget.graph);
    const auto [first, second] = gadget.ports;
    std::vector<unsigned> in(source.vertices);
    std::vector<unsigned> out(source.vertices);
    for (const Edge& arc : source.edges) {
        ++out[arc.from];
        ++in[arc.to];
    }
    unsigned most = std::ranges::max(inside);
    for (Vertex vertex = 0; vertex < source.vertices; ++vertex) {
        const unsigned both = in[vertex] + out[vertex];
        const unsigned entering = doubles_edges(gadget) ? both : in[vertex];
        const unsigned leaving = doubles_edges(gadget) ? both : out[vertex];
        if (gadget.replaces == Replaces::arc) {
            most = std::max(most, out[vertex] * inside[first] + in[vertex] * inside[second]);
        } else if (first == second) {
            most = std::max(most, inside[first] + entering + leaving);
        } else {
            most = std::max({most, inside[first] + entering, inside[second] + leaving});
        }
    }
    return most;
}

/// Round a vertex of degree 3 the arcs in lie side by side, so they can all go to one port.
bool keeps_planar(const Gadget& gadget, const Graph& source) {
    const bool ports_fit = gadget.replaces == Replaces::arc || gadget.ports[0] == gadget.ports[1] ||
                           (source.directed && std::ranges::max(degrees_in(source)) <= 3);
    return ports_fit && has_outer_ports(gadget);
}

Promise gadget_promise(const Gadget& gadget, const Graph& source) {
    const Copies copies(gadget, source);
    const bool of_arcs = gadget.replaces == Replaces::arc;
    const std::uint64_t joins = of_arcs ? 0 : doubles_edges(gadget) ? 2 : 1;
    return {
        .vertices = Count(copies.count()) * copies.own().size() + (of_arcs ? source.vertices : 0),
        .edges = Count(copies.count()) * gadget.graph.edges.size() + joins * source.edges.size(),
        .simple = false,
        .bipartite = is_loopless_bipartite(source) && is_loopless_bipartite(gadget.graph),
        .planar_if = keeps_planar(gadget, source) ? &source : nullptr,
        .degree = promised_degree(gadget, source),
        .height =
            gadget.heights.empty() ? 1 : static_cast<unsigned>(std::ranges::max(gadget.heights))};
}

void name_copies(const Gadget& gadget, const Graph& source, Graph& result) {
    const Copies copies(gadget, source);
    const bool of_arcs = gadget.replaces == Replaces::arc;
    // The labels of a vertex gadget have no dot, so only those of arcs can clash.
    std::unordered_set<std::string> used;
    for (Vertex vertex = 0; of_arcs && vertex < source.vertices; ++vertex) {
        result.labels.push_back(*used.insert(label_of(source, vertex)).first);
        result.roles.push_back(inherited_role(source, vertex));
    }
    for (std::size_t copy = 0; copy < copies.count(); ++copy) {
        const std::string name = copies.name(copy);
        const std::string role = !of_arcs               ? inherited_role(source, copy)
                                 : source.roles.empty() ? "arc " + name
                                                        : source.roles[source.edges[copy].from];
        for (const Vertex local : copies.own()) {
            std::string label = name + "." + label_of(gadget.graph, local);
            while (of_arcs && !used.insert(label).second) label += fmt::format(".{}", copy);
            result.labels.push_back(std::move(label));
            result.roles.push_back(role);
        }
    }
}

void check_gadget_numbers(const Gadget& gadget) {
    if (gadget.heights.empty()) return;
    const Game& game = game_of(gadget.to);
    const Setting* const heights = stacked_setting(game);
    if (heights == nullptr) throw InputError(game.name + " has no heights");
    heights->check(gadget.heights, gadget.graph);
    if (gadget.replaces == Replaces::arc &&
        gadget.heights[gadget.ports[0]] != gadget.heights[gadget.ports[1]]) {
        throw InputError(
            "the tail of one arc is the head of another, so the ports need one height");
    }
}

}  // namespace

bool has_arcs(const GadgetGame& side) { return has_arcs(game_of(side), side.directed); }

void check_gadget_games(const GadgetGame& from, const GadgetGame& to, Replaces replaces) {
    for (const GadgetGame* side : {&from, &to}) {
        const Game& game = game_of(*side);
        if (game.tokens == 0) {
            throw InputError(fmt::format(
                "gadgets lead between games whose tokens start on vertices, and {} is none",
                game.name));
        }
        if (side->directed && !has_arcs(*side)) {
            throw InputError(game.name + " is played on undirected graphs");
        }
    }
    const int spare = replaces == Replaces::vertex ? 1 : 0;
    if (game_of(to).tokens > game_of(from).tokens + spare) {
        throw InputError(fmt::format(
            "{} has more tokens than {}; only a vertex gadget has a place for one more, its exit",
            game_of(to).name, game_of(from).name));
    }
}

void check_gadget(const Gadget& gadget) {
    constexpr Limit gadget_limit{10'000, "vertices in a gadget"};
    check_gadget_games(gadget.from, gadget.to, gadget.replaces);
    gadget_limit.check(gadget.graph.vertices);
    validate(gadget.graph);
    for (const Vertex port : gadget.ports) {
        if (port < gadget.graph.vertices) continue;
        throw InputError(
            fmt::format("the port {} is none of the gadget's {} vertices, which count from 0", port,
                        gadget.graph.vertices));
    }
    if (gadget.replaces == Replaces::arc && gadget.ports[0] == gadget.ports[1]) {
        throw InputError("the tail and the head of an arc gadget are two vertices");
    }
    for (const std::string& label : gadget.graph.labels) {
        if (label.find('.') == std::string::npos) continue;
        throw InputError("a gadget's label has no dot, unlike " + in_quotes(label));
    }
    check_gadget_numbers(gadget);
    Position source = blank_position(game_of(gadget.from));
    source.graph.vertices = game_of(gadget.from).tokens;
    for (Vertex token = 0; token < source.graph.vertices; ++token) {
        source.settings["tokens"].numbers.push_back(token);
    }
    start(substituted(gadget, source));
    [[maybe_unused]] const VertexNames distinct(gadget.graph);
}

bool has_outer_ports(const Gadget& gadget) {
    Graph closed = gadget.graph;
    closed.edges.push_back({gadget.ports[0], gadget.ports[1]});
    return is_planar(closed);
}

Position lone_gadget(const Gadget& gadget) {
    const Game& game = game_of(gadget.to);
    Position position = blank_position(game);
    position.graph = gadget.graph;
    position.graph.directed = has_arcs(gadget.to);
    if (!gadget.heights.empty()) position.settings[stacked_setting(game)->name] = gadget.heights;
    return position;
}

Copies::Copies(const Gadget& gadget, const Graph& source)
    : gadget_(gadget), source_(source), shared_(of_arcs() ? source.vertices : 0) {
    for (Vertex local = 0; local < gadget.graph.vertices; ++local) {
        rank_.push_back(own_.size());
        if (!of_arcs() || std::ranges::count(gadget.ports, local) == 0) own_.push_back(local);
    }
}

Vertex Copies::place(std::size_t copy, Vertex local) const {
    if (of_arcs() && local == gadget_.ports[0]) return source_.edges[copy].from;
    if (of_arcs() && local == gadget_.ports[1]) return source_.edges[copy].to;
    return shared_ + copy * own_.size() + rank_[local];
}

std::optional<std::size_t> Copies::copy_of(Vertex placed) const {
    if (placed < shared_) return std::nullopt;
    return (placed - shared_) / own_.size();
}

std::optional<Vertex> Copies::local_of(std::size_t copy, Vertex placed) const {
    if (copy_of(placed) == copy) return own_[(placed - shared_) % own_.size()];
    for (const Vertex port : gadget_.ports) {
        if (place(copy, port) == placed) return port;
    }
    return std::nullopt;
}

std::string Copies::name(std::size_t copy) const {
    if (!of_arcs()) return label_of(source_, copy);
    const Edge& arc = source_.edges[copy];
    return label_of(source_, arc.from) + ">" + label_of(source_, arc.to);
}

Position substituted(const Gadget& gadget, const Position& source) {
    const Copies copies(gadget, source.graph);
    const bool of_arcs = gadget.replaces == Replaces::arc;
    const auto [entry, exit] = gadget.ports;
    const Game& game = game_of(gadget.to);
    Position result = blank_position(game);
    Graph& graph = result.graph;
    graph.directed = has_arcs(gadget.to);
    graph.vertices = copies.count() * copies.own().size() + (of_arcs ? source.graph.vertices : 0);
    graph.edges.reserve(copies.count() * gadget.graph.edges.size() + 2 * source.graph.edges.size());
    for (std::size_t copy = 0; copy < copies.count(); ++copy) {
        count_work(gadget.graph.edges.size());
        for (const Edge& edge : gadget.graph.edges) {
            graph.edges.push_back({copies.place(copy, edge.from), copies.place(copy, edge.to)});
        }
    }
    if (!of_arcs) {
        const bool both_ways = doubles_edges(gadget);
        for (const Edge& arc : source.graph.edges) {
            graph.edges.push_back({copies.place(arc.from, exit), copies.place(arc.to, entry)});
            if (!both_ways) continue;
            graph.edges.push_back({copies.place(arc.to, exit), copies.place(arc.from, entry)});
        }
    }
    if (!gadget.heights.empty()) {
        auto& heights = result.settings[stacked_setting(game)->name].numbers;
        heights.assign(of_arcs ? source.graph.vertices : 0, gadget.heights[entry]);
        for (std::size_t copy = 0; copy < copies.count(); ++copy) {
            for (const Vertex local : copies.own()) heights.push_back(gadget.heights[local]);
        }
    }
    const auto starts = source.settings.list<Vertex>("tokens");
    auto& tokens = result.settings["tokens"].numbers;
    for (const Vertex token : starts)
        tokens.push_back(of_arcs ? token : copies.place(token, entry));
    if (std::ssize(tokens) < game.tokens) tokens.push_back(copies.place(starts.back(), exit));
    tokens.resize(game.tokens);
    const bool takes_sides = !game_of(gadget.from).impartial && !game.impartial;
    if (takes_sides && source.settings.flag("mover")) result.settings["mover"] = 1;
    return result;
}

Reduction substitution(Gadget gadget) {
    const auto held = std::make_shared<const Gadget>(std::move(gadget));
    return {.info = {.name = "gadget",
                     .from = {game_of(held->from).name},
                     .to = {game_of(held->to).name},
                     .status = {},
                     .source = {},
                     .promises = {},
                     .off_script = {}},
            .checked = {2, 2},
            .gadget = held,
            .admit = [held](const Input& input) { admit_for_gadget(*held, input.position); },
            .promise =
                [held](const Input& input) { return gadget_promise(*held, input.position.graph); },
            .build =
                [held](const Input& input) {
                    Position result = substituted(*held, input.position);
                    name_copies(*held, input.position.graph, result.graph);
                    return result;
                }};
}

}  // namespace lastmove::reducing

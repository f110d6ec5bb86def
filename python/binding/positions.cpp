#include <algorithm>
#include <utility>

#include "binding.hpp"
#include "core/families.hpp"
#include "core/graph.hpp"
#include "games/prepare.hpp"
#include "games/setup.hpp"
#include "solvers/canonical_form.hpp"
#include "supervisor.hpp"

namespace lastmove::python {
namespace {

std::vector<std::tuple<Vertex, Vertex, std::uint64_t>> edges_of(const Position& position) {
    std::vector<std::tuple<Vertex, Vertex, std::uint64_t>> edges;
    edges.reserve(position.graph.edges.size());
    for (const Edge& edge : position.graph.edges) {
        edges.emplace_back(edge.from, edge.to, edge.length);
    }
    return edges;
}

void check_position(const Position& position) {
    if (position.game.empty()) return;
    position.family.empty() ? prepared(position) : with_checked_keys(position);
}

/// A rough count of what a picture would show.
std::uint64_t items_in(const Position& position) {
    if (position.family.empty()) return position.graph.vertices + position.graph.edges.size();
    const FamilySize size = size_of(parse_family(position.family));
    return std::max(size.vertices, size.edges);
}

/// The JSON of all but an unbuilt family, which is left unbuilt.
std::string json_without_family(Position position) {
    position.family.clear();
    return lastmove::write(position);
}

/// From NetworkX's pairs of a node and the dict of its neighbours, in the order of its edges.
/// Nothing if an edge has a count of slides, or the graph is a view of another.
std::optional<Position> simple_graph(const nb::iterable& adjacency, const nb::dict& vertex_of,
                                     bool directed, std::vector<std::string> labels,
                                     std::string name) {
    Position position{.name = std::move(name)};
    Graph& graph = position.graph;
    graph.vertices = vertex_of.size();
    graph.directed = directed;
    graph.labels = std::move(labels);
    std::vector<bool> listed(graph.vertices);
    for (const nb::handle item : adjacency) {
        const auto from = nb::cast<Vertex>(vertex_of[item[0]]);
        nb::dict neighbours;
        if (!nb::try_cast(item[1], neighbours)) return std::nullopt;
        for (const auto [node, data] : neighbours) {
            const auto to = nb::cast<Vertex>(vertex_of[node]);
            if (listed.at(to)) continue;
            if (nb::len(data) > 0 && PyMapping_HasKeyString(data.ptr(), "slides") != 0) return {};
            graph.edges.push_back({from, to});
        }
        listed.at(from) = !directed;
    }
    validate(graph);
    return position;
}

void bind_position(nb::module_& module) {
    nb::class_<Position> bound(module, "Position");
    bind_game_of(bound);
    bound.def(nb::init<const Position&>())
        .def_prop_ro("name", [](const Position& position) { return lenient_text(position.name); })
        .def_rw("family", &Position::family)
        .def_ro("misere", &Position::misere)
        .def_rw("after", &Position::after)
        .def("numbers", [](const Position& position,
                           std::string_view name) { return position.settings.numbers(name); })
        .def("texts", [](const Position& position,
                         std::string_view name) { return position.settings.texts(name); })
        .def("set_numbers",
             [](Position& position, const std::string& name,
                const std::vector<std::int64_t>& numbers) { position.settings[name] = numbers; })
        .def_ro("meta", &Position::meta)
        .def_prop_ro("vertices", [](const Position& position) { return position.graph.vertices; })
        .def_prop_ro("directed", [](const Position& position) { return position.graph.directed; })
        .def_prop_ro("labels", [](const Position& position) { return position.graph.labels; })
        .def_prop_ro("roles", [](const Position& position) { return position.graph.roles; })
        .def_prop_ro("edges", edges_of)
        .def_prop_ro("edge_count",
                     [](const Position& position) { return position.graph.edges.size(); })
        .def("size", items_in)
        .def("build_family", build_family, Unlocked())
        .def("check", check_position, Unlocked())
        .def("write", lastmove::write, Unlocked())
        .def("start", start, Unlocked())
        .def("json_without_family", json_without_family, Unlocked())
        .def("canonical_form",
             [](const Position& position, const State& state) {
                 return as_bytes(canonical_form(position, state));
             })
        .def("split_moves", split_moves);
}

/// Each token's vertex or, inside a path, its name in moves; the first player's comes first.
nb::list tokens_of(const State& state) {
    nb::list places;
    const View view = state.view();
    for (const MarkedSet& set : view.sets) {
        if (set.style != Style::token) continue;
        for (const Element& at : set.members) {
            const std::string name = "e" + std::to_string(at.index) + "." + std::to_string(at.from);
            places.append(at.kind == Element::Kind::vertex ? nb::cast(at.index) : nb::cast(name));
        }
    }
    return places;
}

void bind_state(nb::module_& module) {
    nb::class_<State>(module, "State")
        .def("clone", &State::clone)
        .def("moves", &State::moves)
        .def("play", &State::play)
        .def("to_move", [](const State& state) { return to_string(state.to_move()); })
        .def("result", [](const State& state) { return to_string(state.result()); })
        .def("scoring",
             [](const State& state) {
                 const std::optional<Scoring> now = state.scoring();
                 return now ? std::optional(std::pair(now->points, to_string(now->maximiser)))
                            : std::nullopt;
             })
        .def("key", [](const State& state) { return as_bytes(state.key()); })
        .def("tokens", tokens_of)
        .def("vertex_numbers", [](const State& state) {
            const View view = state.view();
            return view.vertex_numbers.empty() ? std::vector<int>{} : view.vertex_numbers[0].values;
        });
}

}  // namespace

void bind_positions(nb::module_& module) {
    bind_position(module);
    bind_state(module);
    module.def("simple_graph", simple_graph);
}

}  // namespace lastmove::python

#include "solvers/edge_geography/link_graph.hpp"

#include <algorithm>
#include <numeric>

#include "core/symmetry.hpp"
#include "platform/budget.hpp"
#include "platform/kernel.hpp"
#include "solvers/edge_geography/pruning.hpp"
#include "solvers/edge_geography/shape_keys.hpp"

namespace lastmove::edges {

LASTMOVE_DECLARE_KERNEL(std::unique_ptr<EdgeSearch> make_impartial(const LinkGraph&, Context&,
                                                                   Table<2>&))
LASTMOVE_DECLARE_KERNEL(std::unique_ptr<EdgeSearch> make_partizan(const LinkGraph&, Context&,
                                                                  Table<2>&))

namespace {

constexpr std::size_t most_links_for_symmetry = 1024;
constexpr std::size_t most_symmetries = 400;

Link link_between(const LinkGraph& layout, Vertex from, Vertex to) {
    return layout.rules.directed || from <= to ? Link{from, to} : Link{to, from};
}

/// The first link with these ends, if there is one.
std::uint32_t link_index(const LinkGraph& layout, Link link) {
    const auto found = std::lower_bound(layout.links.begin(), layout.links.end(), link);
    return static_cast<std::uint32_t>(found - layout.links.begin());
}

bool is_simple(const LinkGraph& layout) {
    const std::vector<Link>& links = layout.links;
    return std::adjacent_find(links.begin(), links.end()) == links.end() &&
           std::none_of(links.begin(), links.end(), [](Link link) { return link.from == link.to; });
}

/// Gives the order of the group.
double add_symmetries(LinkGraph& layout) {
    Graph graph{.vertices = layout.vertices, .directed = layout.rules.directed};
    for (const Link link : layout.links) graph.edges.push_back({link.from, link.to});
    const Symmetry symmetry = find_symmetry(Adjacency(graph), {.directed = graph.directed});
    auto members = group_members(symmetry.generators, layout.vertices, most_symmetries);
    for (std::size_t index = 1; index < members.size(); ++index) {
        Automorphism& map = layout.symmetries.emplace_back();
        map.vertices = std::move(members[index]);
        for (const Link link : layout.links) {
            const Link image = link_between(layout, map.vertices[link.from], map.vertices[link.to]);
            map.links.push_back(link_index(layout, image));
        }
    }
    return symmetry.order;
}

/// The symmetries of the link graph that leave a position as it is.
std::vector<const Automorphism*> stabiliser(const LinkGraph& layout, const Query& query) {
    std::vector<bool> unused(layout.links.size());
    std::vector<bool> present(layout.vertices);
    for (const std::uint32_t link : query.links) unused[link] = true;
    for (const Vertex vertex : query.vertices) present[vertex] = true;
    std::vector<const Automorphism*> kept;
    for (const Automorphism& map : layout.symmetries) {
        const auto fixes = [&](Vertex token) {
            return token == no_vertex || map.vertices[token] == token;
        };
        if (fixes(query.mover) && fixes(query.waiter) &&
            std::all_of(query.links.begin(), query.links.end(),
                        [&](std::uint32_t link) { return unused[map.links[link]]; }) &&
            std::all_of(query.vertices.begin(), query.vertices.end(),
                        [&](Vertex vertex) { return present[map.vertices[vertex]]; })) {
            kept.push_back(&map);
        }
    }
    return kept;
}

std::vector<Option> legal_options(const LinkGraph& layout, const Query& query) {
    std::vector<Option> options;
    options.reserve(std::max(2 * query.links.size(), query.vertices.size()));
    const auto add = [&](std::uint32_t link, Vertex to) {
        if (!layout.rules.distinct || to != query.waiter) options.push_back({link, to});
    };
    const bool anywhere = query.mover == no_vertex;
    if (anywhere && !layout.rules.opens_by_sliding) {
        for (const Vertex vertex : query.vertices) add(no_link, vertex);
        return options;
    }
    std::vector<std::uint32_t> links = query.links;
    std::sort(links.begin(), links.end(), counting());
    for (std::size_t at = 0; at < links.size(); ++at) {
        const Link link = layout.links[links[at]];
        if (at + 1 < links.size() && layout.links[links[at + 1]] == link) continue;
        if (anywhere || link.from == query.mover) add(links[at], link.to);
        if (layout.rules.directed || link.from == link.to) continue;
        if (anywhere || link.to == query.mover) add(links[at], link.from);
    }
    return options;
}

}  // namespace

std::unique_ptr<EdgeSearch> make_engine(const LinkGraph& layout, Context& context,
                                        Table<2>& table) {
    const Kernels level = context.kernels();
    return layout.rules.partizan
               ? LASTMOVE_PICK_KERNEL(level, make_partizan)(layout, context, table)
               : LASTMOVE_PICK_KERNEL(level, make_impartial)(layout, context, table);
}

LinkGraph link_graph_of(const RemainingGraph& remaining, const Context& context) {
    LinkGraph layout{.rules = remaining.rules, .vertices = remaining.vertices()};
    layout.links.reserve(remaining.pieces.size());
    for (const Stretch& piece : remaining.pieces) {
        layout.links.push_back(link_between(layout, piece.from, piece.to));
    }
    std::sort(layout.links.begin(), layout.links.end(), counting());
    if (layout.links.empty() || layout.links.size() > most_links_for_symmetry) return layout;
    if (!is_simple(layout)) return layout;
    const double order = add_symmetries(layout);
    // Relabelling pays where many lines of play leave isomorphic graphs.
    const double pairs = 0.5 * layout.vertices * (layout.vertices - 1);
    const bool dense = static_cast<double>(layout.links.size()) >= 0.7 * pairs;
    layout.keyed_by_shape = context.uses_rule(pruning::shape_keys) && !layout.rules.directed &&
                            layout.vertices <= ShapeKeys::most_vertices && (dense || order >= 48);
    return layout;
}

std::optional<Query> embed(const RemainingGraph& remaining, const LinkGraph& layout,
                           const std::vector<Place>& places) {
    std::vector<std::pair<Place, Vertex>> by_place;
    by_place.reserve(places.size());
    for (Vertex vertex = 0; vertex < places.size(); ++vertex) {
        by_place.emplace_back(places[vertex], vertex);
    }
    std::sort(by_place.begin(), by_place.end(), counting());
    Query query;
    for (const Place place : remaining.places) {
        const auto found = std::lower_bound(by_place.begin(), by_place.end(), std::pair(place, 0U));
        if (found == by_place.end() || found->first != place) return std::nullopt;
        query.vertices.push_back(found->second);
    }
    if (remaining.mover != no_vertex) query.mover = query.vertices[remaining.mover];
    if (remaining.waiter != no_vertex) query.waiter = query.vertices[remaining.waiter];
    std::vector<std::uint32_t> taken(layout.links.size() + 1);
    for (const Stretch& piece : remaining.pieces) {
        const Link link =
            link_between(layout, query.vertices[piece.from], query.vertices[piece.to]);
        const std::uint32_t first = link_index(layout, link);
        const std::uint32_t index = first + taken[first]++;
        if (index >= layout.links.size() || layout.links[index] != link) return std::nullopt;
        query.links.push_back(index);
    }
    return query;
}

// Moves that a symmetry of the position maps to each other have one value. The least move of each
// orbit has no smaller image, so it stays even if only part of the group is known.
std::vector<Option> distinct_options(const LinkGraph& layout, const Query& query, bool use_orbits) {
    std::vector<Option> options = legal_options(layout, query);
    if (!use_orbits || !query.seeks_orbits || layout.symmetries.empty()) return options;
    for (const Automorphism* map : stabiliser(layout, query)) {
        std::erase_if(options, [&](Option option) {
            const std::uint32_t link = option.link == no_link ? no_link : map->links[option.link];
            return std::pair(link, map->vertices[option.to]) < std::pair(option.link, option.to);
        });
    }
    return options;
}

RemainingGraph remaining_graph_of(const LinkGraph& layout, const Query& query) {
    RemainingGraph remaining{
        layout.rules, std::vector<Place>(layout.vertices), {}, query.mover, query.waiter};
    remaining.pieces.reserve(query.links.size());
    for (const std::uint32_t link : query.links) {
        remaining.pieces.push_back({layout.links[link].from, layout.links[link].to});
    }
    return remaining;
}

}  // namespace lastmove::edges

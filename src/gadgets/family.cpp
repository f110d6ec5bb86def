#include "gadgets/family.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "reductions/graph_gadgets.hpp"
#include "reductions/substitution.hpp"

namespace lastmove::gadgets {

Keep parse_keep(std::string_view text) {
    Keep keep;
    if (trimmed(text).empty()) return keep;
    for (const std::string_view part : split_outside_quotes(text, ",")) {
        const std::string_view word = trimmed(part);
        const auto degree =
            word.starts_with("degree=") ? parse_natural(word.substr(7)) : std::nullopt;
        if (word == "bipartite") {
            keep.bipartite = true;
        } else if (word == "planar") {
            keep.planar = true;
        } else if (degree && *degree >= 3 && *degree <= 100) {
            keep.degree = static_cast<int>(*degree);
        } else {
            throw InputError(
                "a gadget can keep bipartite, planar and degree=N, with N from 3 to 100, but not " +
                in_quotes(word));
        }
    }
    return keep;
}

Replaces parse_replaces(std::string_view text) {
    if (text == "vertex") return Replaces::vertex;
    if (text == "arc") return Replaces::arc;
    throw InputError("a gadget replaces each 'vertex' or each 'arc', not " + in_quotes(text));
}

Family checked_family(Family family, int vertices) {
    reducing::check_gadget_games(family.from, family.to, family.replaces);
    const int least = family.replaces == Replaces::arc ? 2 : 1;
    const int most = reducing::has_arcs(family.to) ? 10 : TinyGraph::most_vertices;
    if (vertices < least || vertices > most) {
        throw LimitError(fmt::format("such gadgets are searched on {} to {} vertices, not on {}",
                                     least, most, vertices));
    }
    if (family.least_height == 0 && family.most_height == 0) return family;
    const Game& game = game_of(family.to);
    if (reducing::stacked_setting(game) == nullptr) throw InputError(game.name + " has no heights");
    if (family.least_height == 0) family.least_height = 1;
    if (family.most_height == 0) family.most_height = family.least_height;
    if (family.least_height < 1 || family.least_height > family.most_height ||
        family.most_height > UINT8_MAX) {
        throw InputError(
            fmt::format("the heights lie within 1 to 255, and cannot run from {} to {}",
                        family.least_height, family.most_height));
    }
    if (std::pow(family.most_height - family.least_height + 1, vertices) > 1e8) {
        throw LimitError("one graph of that size would have over 10^8 choices of heights");
    }
    return family;
}

std::string family_text(const Family& family) {
    const auto name = [](const GadgetGame& side) {
        const bool chosen = side.directed && game_of(side).direction == Direction::either;
        return (chosen ? "directed " : "") + game_of(side).name;
    };
    std::string text =
        fmt::format("{} gadgets from {} to {}", family.replaces == Replaces::arc ? "arc" : "vertex",
                    name(family.from), name(family.to));
    if (family.least_height < family.most_height) {
        text += fmt::format(" with heights {} to {}", family.least_height, family.most_height);
    } else if (family.most_height > 0) {
        text += fmt::format(" with all heights {}", family.most_height);
    }
    std::vector<std::string> kept;
    if (family.keep.bipartite) kept.emplace_back("bipartite");
    if (family.keep.planar) kept.emplace_back("planar");
    if (family.keep.degree > 0) kept.push_back(fmt::format("degree={}", family.keep.degree));
    return kept.empty() ? text : text + " that keep " + joined(kept, ",");
}

Gadget gadget_of(const Family& family, const Candidate& candidate) {
    Gadget gadget{.replaces = family.replaces,
                  .from = family.from,
                  .to = family.to,
                  .graph = checking::graph_of(candidate.graph, reducing::has_arcs(family.to)),
                  .ports = {0, static_cast<Vertex>(candidate.exit)}};
    if (family.most_height > 0) {
        gadget.heights.assign(candidate.heights.begin(),
                              candidate.heights.begin() + candidate.graph.vertices);
    }
    return gadget;
}

bool ports_fit(const Family& family, const TinyGraph& graph, Vertex entry, Vertex exit) {
    if (family.keep.degree == 0 && !family.keep.planar) return true;
    const bool from_arcs = reducing::has_arcs(family.from);
    const bool to_arcs = reducing::has_arcs(family.to);
    const bool of_vertices = family.replaces == Replaces::vertex;
    // Three edges that each meet both ports of a vertex cannot be drawn without a crossing.
    if (family.keep.planar && of_vertices && !from_arcs && entry != exit) return false;
    if (family.keep.degree == 0) return true;
    const int first = checking::degree_in(graph, to_arcs, static_cast<int>(entry));
    const int second = checking::degree_in(graph, to_arcs, static_cast<int>(exit));
    const int larger = std::max(first, second);
    int degree = from_arcs ? first + second + larger : 3 * larger;
    if (of_vertices) {
        const bool doubled = reducing::joins_both_ways(from_arcs, to_arcs, entry == exit);
        degree = larger + (entry == exit ? (doubled ? 6 : 3) : (doubled ? 3 : 2));
    }
    return degree <= family.keep.degree;
}

}  // namespace lastmove::gadgets

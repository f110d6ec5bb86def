// The source positions of a check: a random sample of one size, or all up to it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "base/function_ref.hpp"
#include "check/depth.hpp"
#include "check/subject.hpp"
#include "games/game.hpp"
#include "lastmove/check.hpp"
#include "reductions/graph_gadgets.hpp"

namespace lastmove::checking {

/// The rules of a source position.
struct Kind {
    const Game* game = nullptr;
    bool misere = false;
    /// The greatest number that its `stacked_setting` puts on a vertex.
    int height = 1;
    /// For a game that is played on both graphs and digraphs: on which.
    bool prefers_arcs = false;

    bool directed() const { return reducing::has_arcs(*game, prefers_arcs); }
};

/// The game that the options name; "sat" is that of formulas.
const Game& source_game(const CheckOptions& options);

using reducing::stacked_setting;

struct Population {
    /// Fills in the defaults. Throws InputError for options that do not fit the subject.
    Population(const Subject& subject, const CheckOptions& options);

    /// The variables 1 to n under their quantifiers, with no clause.
    Position bare_formula() const;

    /// Never empty; all are played on the same sort of board.
    std::vector<Kind> kinds;
    reducing::CheckedFormulas formulas;
    int vertices = 0;
    int cards = 0;
    bool exhaustive = false;
    /// Random graphs have few edges, since each makes the result of a gadget much harder.
    bool sparse = false;
};

/// A position of this kind on a graph with no edge, with its tokens on the first vertices.
/// If the kind has heights above 1, each vertex gets `height_at` it.
Position bare_graph(const Kind& kind, Vertex vertices, FunctionRef<int(Vertex)> height_at);

/// A position to check, with its depth if that has been measured.
struct Sample {
    Position position{};
    std::optional<Depth> depth{};
};

/// The first player wins the positions of even index and the second the others, as far as the size
/// and the limits let one be found. Each is the deepest of several.
Sample drawn(const Population& population, std::uint64_t seed, std::uint64_t index,
             const Options& limits);

/// Gives the next position, or none at the end.
using Listing = std::function<std::optional<Position>()>;

/// Smaller positions come first. Throws LimitError if there would be far too many.
Listing list_all(const Population& population);
Listing list_graphs(const Kind& kind, Vertex most_vertices);

}  // namespace lastmove::checking

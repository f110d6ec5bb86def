// Schaefer's reduction to Node Kayles, and its misere form by Chandran, Klavžar, Neethu and
// Sampaio. Level 0 holds the clauses, and level i the literals of a variable, the outermost on top,
// with a trap y(i,j) for each j < i. Each level is a clique. In proper play the players take a
// literal of each level from the top down, which removes the clauses that it makes true. A trap is
// adjacent to all of the lower levels but one, so it refutes a move made too early.
//
// In misere play each trap is two vertices, which changes the parity of every refutation. As
// printed, only the innermost variable has a guard clause (x -x); the repair guards them all.
#include "games/placement/placement.hpp"
#include "reductions/formula_gadgets.hpp"

namespace lastmove::reducing {
namespace {

/// The vertices lie level by level from 0: guards, clauses, and then x, -x and the traps of each.
class KaylesLayout {
public:
    KaylesLayout(const Input& input, bool misere)
        : names(input.formula),
          copies(misere ? 2 : 1),
          guards(misere && !input.options.as_printed ? names.n : 1) {
        first_ = {0, static_cast<std::uint64_t>(guards + names.m)};
        for (int level = 1; level <= names.n; ++level) {
            first_.push_back(first_.back() + 2 + copies * level);
        }
    }

    /// The formula counts its levels from the outermost, the graph from the innermost.
    int mirrored(int level) const { return names.n + 1 - level; }
    std::uint64_t first(int level) const { return first_[level]; }
    std::uint64_t size(int level) const { return first_[level + 1] - first_[level]; }
    int level_of(Vertex vertex) const {
        return std::upper_bound(first_.begin(), first_.end(), vertex) - first_.begin() - 1;
    }
    /// The level that a trap spares; -1 for any other vertex.
    int spared_by(Vertex vertex) const {
        const int level = level_of(vertex);
        const int offset = static_cast<int>(vertex - first(level));
        return level == 0 || offset < 2 ? -1 : (offset - 2) / copies;
    }

    std::string literal(int level, bool value) const {
        return names.of(value ? "x" : "~x", mirrored(level));
    }
    std::string guard(int level) const { return names.of("g", mirrored(level)); }
    std::string trap(int level, int spared, int copy = 0) const {
        return fmt::format("y{}.{}{}", level, spared, copies == 1 ? "" : copy == 0 ? "a" : "b");
    }

    const Naming names;
    const int copies;
    const int guards;

private:
    std::vector<std::uint64_t> first_;
};

template <bool Misere>
Promise kayles_promise(const Input& input) {
    const KaylesLayout layout(input, Misere);
    const Count n = layout.names.n;
    const Count t = layout.copies;
    Count edges = 2 * Count(layout.guards);
    for (const auto& clause : input.formula.clauses) edges = edges + clause.size();
    for (int level = 0; level <= layout.names.n; ++level) {
        const Count size = layout.size(level);
        edges = edges + size * (size - 1) / 2;
        if (level > 0) edges = edges + t * (level - 1) * layout.first(level);
    }
    return {.vertices = Count(layout.guards) + layout.names.m + 2 * n + t * n * (n + 1) / 2,
            .edges = edges - (t - 1) * n * (n + 1) / 2};
}

void add_kayles_vertices(const KaylesLayout& layout, GadgetBuilder& builder) {
    const Naming& names = layout.names;
    for (int level = 1; level <= layout.guards; ++level) {
        builder.role(names.variable_role(layout.mirrored(level)) + ": guard");
        builder.vertex(layout.guard(level));
    }
    for (int j = 1; j <= names.m; ++j) {
        builder.role(Naming::clause_role(j));
        builder.vertex(Naming::clause(j));
    }
    for (int level = 1; level <= names.n; ++level) {
        const std::string role = names.variable_role(layout.mirrored(level));
        builder.role(role);
        for (const bool value : {true, false}) builder.vertex(layout.literal(level, value));
        builder.role(role + ": trap");
        for (int spared = 0; spared < level; ++spared) {
            for (int copy = 0; copy < layout.copies; ++copy) {
                builder.vertex(layout.trap(level, spared, copy));
            }
        }
    }
}

template <bool Misere>
Position build_kayles(const Input& input) {
    const KaylesLayout layout(input, Misere);
    const Promise promise = kayles_promise<Misere>(input);
    GadgetBuilder builder(false);
    builder.reserve(promise.vertices.value(), promise.edges.value());
    add_kayles_vertices(layout, builder);
    for (Vertex vertex = 0; vertex < builder.graph().vertices; ++vertex) {
        const int level = layout.level_of(vertex);
        const int spared = layout.spared_by(vertex);
        for (int lower = 0; spared >= 0 && lower < level; ++lower) {
            if (lower == spared) continue;
            for (Vertex to = layout.first(lower); to < layout.first(lower + 1); ++to) {
                builder.link(to, vertex);
            }
        }
        // The second copy of a trap follows the first, and is not adjacent to it.
        const bool second_copy = spared >= 0 && layout.spared_by(vertex - 1) == spared;
        for (Vertex to = layout.first(level); to < vertex - (second_copy ? 1 : 0); ++to) {
            builder.link(to, vertex);
        }
    }
    for (int level = 1; level <= layout.guards; ++level) {
        for (const Vertex sign : {0, 1}) builder.link(level - 1, layout.first(level) + sign);
    }
    for (int j = 1; j <= layout.names.m; ++j) {
        for (const int literal : layout.names.literals(j)) {
            builder.link(layout.guards + j - 1,
                         layout.first(layout.mirrored(std::abs(literal))) + (literal < 0 ? 1 : 0));
        }
    }
    return {.graph = std::move(builder).graph(), .misere = Misere};
}

/// The reply to the first improper move, made when a literal of level `stage` is due. It leaves no
/// move or, in misere play, an odd number of them whatever is played.
Move refutation(const KaylesLayout& layout, int stage, Vertex improper) {
    const int level = layout.level_of(improper);
    const int spared = layout.spared_by(improper);
    if (level == stage) return spared == 0 ? layout.guard(1) : layout.literal(spared, true);
    if (layout.copies == 1 || spared < 0) return layout.trap(stage, level);
    if (level <= stage - 2) return layout.trap(stage - 1, level);
    return spared == 0 ? layout.guard(stage) : layout.trap(spared, 0);
}

template <bool Misere>
void play_kayles(const Input& input, IntendedPlay& intended) {
    const KaylesLayout layout(input, Misere);
    const PlacementBoard& board = static_cast<const PlacementState&>(intended.state()).board();
    for (int stage = layout.names.n; stage >= 1; --stage) {
        const Move if_true = layout.literal(stage, true);
        const Move if_false = layout.literal(stage, false);
        const Move* made = intended.made();
        if (made != nullptr && *made != if_true && *made != if_false) {
            intended.move({*made, layout.names.of("does not set x", layout.mirrored(stage))});
            intended.move({refutation(layout, stage, board.find(*made)), "refutes that move"});
            intended.play_out("takes one of the moves that the refutation leaves");
            return;
        }
        intended.set_variable(if_true, if_false);
    }
    if (layout.names.m > 0) intended.pick_clause(Naming::clause);
}

}  // namespace

Reduction qbf_to_node_kayles() {
    return {.info = {.name = "qbf-to-node-kayles",
                     .from = {"qbf"},
                     .to = {"node-kayles"},
                     .status = "proved",
                     .source = "Schaefer, On the complexity of some two-person "
                               "perfect-information games",
                     .promises = "m+1+2n+n(n+1)/2 vertices; an exact count of edges",
                     .off_script = "proof"},
            .checked = {13, 10},
            .shape =
                [](Shaper& shaper) {
                    shaper.alternate(false);
                    shaper.drop_repeated_literals();
                },
            .promise = kayles_promise<false>,
            .build = build_kayles<false>,
            .play = play_kayles<false>};
}

Reduction qbf_to_misere_node_kayles() {
    return {.info = {.name = "qbf-to-misere-node-kayles",
                     .from = {"qbf"},
                     .to = {"node-kayles"},
                     .status = "repaired",
                     .source = "Chandran, Klavžar, Neethu and Sampaio, The general position "
                               "avoidance game and hardness of general position games",
                     .promises = "m+3n+n(n+1) vertices; an exact count of edges",
                     .erratum = "only the innermost variable has a guard clause",
                     .off_script = "proof"},
            .checked = {12, 10},
            .shape =
                [](Shaper& shaper) {
                    shaper.alternate(true);
                    shaper.drop_repeated_literals();
                },
            .promise = kayles_promise<true>,
            .build = build_kayles<true>,
            .play = play_kayles<true>};
}

}  // namespace lastmove::reducing

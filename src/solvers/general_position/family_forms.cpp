#include "solvers/general_position/family_forms.hpp"

#include <algorithm>

#include "solvers/general_position/closed_forms.hpp"
#include "solvers/general_position/rook.hpp"
#include "solvers/general_position/solver.hpp"

namespace lastmove::general_position {
namespace {

using Numbers = std::vector<std::uint64_t>;

/// The vertices of a line graph are only estimated until it is built.
bool holds_line_graph(const Family& family) {
    return family.name == "line" ||
           std::any_of(family.operands.begin(), family.operands.end(), holds_line_graph);
}

std::uint64_t order_of(const Family& family) {
    return holds_line_graph(family) ? build(family).vertices : size_of(family).vertices;
}

bool is_complete(const Family& family) {
    const Numbers& numbers = family.numbers;
    if (family.name == "rook" || family.name == "queens") {
        return numbers[0] == 1 || numbers[1] == 1;
    }
    if (family.name == "path") return numbers[0] <= 2;
    if (family.name == "cycle") return numbers[0] == 3;
    return family.name == "complete";
}

bool is_path(const Family& family) {
    return family.name == "path" || ((family.name == "grid" || family.name == "king") &&
                                     (family.numbers[0] == 1 || family.numbers[1] == 1));
}

bool is_petersen_graph(const Family& family) {
    return (family.name == "petersen" || family.name == "kneser") &&
           family.numbers == Numbers{5, 2};
}

/// The squares that a knight cannot leave.
Group stuck_knights(std::uint64_t rows, std::uint64_t columns) {
    if (std::min(rows, columns) <= 1 || std::max(rows, columns) == 2) return {rows * columns, 0};
    if (rows == 3 && columns == 3) return {1, 4};
    if (std::max(rows, columns) == 3) return {2};
    return {};
}

/// The isolated vertices of a family that is known to be bipartite. The member is set if they are
/// odd in number.
std::optional<Group> isolated_if_bipartite(const Family& family) {
    const std::string& name = family.name;
    const Numbers& numbers = family.numbers;
    const auto even = [&](std::size_t index) { return numbers[index] % 2 == 0; };
    if (name == "empty" || order_of(family) <= 1) return Group{order_of(family), 0};
    if (name == "knight") return stuck_knights(numbers[0], numbers[1]);
    if (name == "path" || name == "star" || name == "grid" || name == "hypercube" ||
        (name == "complete" && numbers[0] == 2) || (name == "cycle" && even(0)) ||
        (name == "multipartite" && numbers.size() == 2) || (name == "cylinder" && even(1)) ||
        (name == "torus" && even(0) && even(1)) || (name == "petersen" && even(0) && !even(1))) {
        return Group{};
    }
    if (name != "cartesian" && name != "union") return std::nullopt;
    const std::optional<Group> left = isolated_if_bipartite(family.operands[0]);
    const std::optional<Group> right = isolated_if_bipartite(family.operands[1]);
    if (!left || !right) return std::nullopt;
    if (name == "cartesian") {
        return Group{left->size * right->size,
                     left->member * order_of(family.operands[1]) + right->member};
    }
    return Group{left->size + right->size,
                 left->size % 2 == 1 ? left->member : order_of(family.operands[0]) + right->member};
}

PointAnswer on_rook_or_line(std::uint64_t rows, std::uint64_t columns, bool misere,
                            Context& context) {
    if (rows <= 1 || columns <= 1) return on_complete(rows * columns, misere);
    return on_rook(rows, columns, misere, context);
}

std::vector<Group> parts_of_sizes(const Numbers& sizes) {
    std::vector<Group> parts;
    std::uint64_t first = 0;
    for (const std::uint64_t size : sizes) {
        if (size > 0) parts.push_back({size, first});
        first += size;
    }
    return parts;
}

/// Each vertex of the base becomes a clique. The first move in a clique stands for that vertex and
/// releases the others as spare moves, which cancel in pairs. In cliques of even size the game thus
/// lasts an even number of moves; with odd ones it is the game on the base.
PointAnswer on_blown_up(const Family& base, std::uint64_t clique, bool misere, Question question,
                        Context& context) {
    constexpr std::string_view method = "lexicographic product";
    if (clique % 2 == 0) return spare_moves(order_of(base) > 0 ? clique : 0, misere, method);
    std::optional<PointAnswer> verdict = closed_form_for(base, misere, question, context);
    if (!verdict) {
        const PlacementState root(Placement::general_position,
                                  {.graph = build(base), .misere = misere});
        verdict = GeneralPositionSolver(root, context).verdict_on(root, question);
    }
    if (verdict->move) *verdict->move *= clique;
    verdict->method = method;
    return *verdict;
}

std::optional<PointAnswer> look_up(const Family& family, bool misere, Question question,
                                   Context& context) {
    const std::string& name = family.name;
    const Numbers& numbers = family.numbers;
    const std::vector<Family>& operands = family.operands;
    if (name == "lexicographic" && is_complete(operands[1])) {
        return on_blown_up(operands[0], order_of(operands[1]), misere, question, context);
    }
    if (holds_line_graph(family)) return std::nullopt;
    if (name == "empty" || order_of(family) == 0) return on_edgeless(order_of(family), misere);
    if (is_complete(family)) return on_complete(order_of(family), misere);
    if (is_path(family)) return on_path(order_of(family), misere);
    if (is_petersen_graph(family)) return on_petersen(misere);
    if (name == "cycle") return on_cycle(numbers[0], misere);
    if (name == "star") return on_multipartite(parts_of_sizes({1, numbers[0]}), misere);
    if (name == "multipartite") return on_multipartite(parts_of_sizes(numbers), misere);
    if (name == "wheel") return on_wheel({numbers[0], 0}, {numbers[1], numbers[0]}, misere);
    if (name == "rook") return on_rook_or_line(numbers[0], numbers[1], misere, context);
    if (name == "cartesian" && is_complete(operands[0]) && is_complete(operands[1])) {
        return on_rook_or_line(order_of(operands[0]), order_of(operands[1]), misere, context);
    }
    if (misere) return std::nullopt;
    const std::optional<Group> isolated = isolated_if_bipartite(family);
    if (!isolated) return std::nullopt;
    return on_bipartite(*isolated);
}

}  // namespace

std::optional<PointAnswer> closed_form_for(const Family& family, bool misere, Question question,
                                           Context& context) {
    // Their forms add and multiply vertex numbers, which must not overflow.
    const bool made_of_parts = !family.operands.empty() || family.name == "multipartite";
    if (made_of_parts && size_of(family).vertices == UINT64_MAX) return std::nullopt;
    const std::optional<PointAnswer> verdict = look_up(family, misere, question, context);
    if (verdict && question.nimber && !verdict->nimber) return std::nullopt;
    return verdict;
}

}  // namespace lastmove::general_position

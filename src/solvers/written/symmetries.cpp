#include <algorithm>
#include <map>

#include "core/symmetry.hpp"
#include "solvers/written/compiled_search.hpp"

namespace lastmove::written {
namespace {

/// Each costs a look at every state near the root.
constexpr std::size_t most_symmetries = 48;
/// The members of the group that are tried, since some may not keep the edges.
constexpr std::size_t most_tried = 400;

/// Equal for the vertices, or the edges, that the state and the rows of the board treat alike.
std::vector<std::uint32_t> colours_of(const WrittenState& state, bool of_edges) {
    const GraphBoard& board = state.instance().board;
    const Rules& rules = state.rules();
    std::map<std::vector<int>, std::uint32_t> numbers;
    std::vector<std::uint32_t> colours(of_edges ? board.graph().edges.size() : board.vertices());
    for (std::uint32_t member = 0; member < colours.size(); ++member) {
        std::vector<int> marks;
        if (of_edges && rules.uses_columns)
            marks = {board.horizontal().contains(member), board.vertical().contains(member)};
        for (std::size_t index = 0; index < rules.variables.size(); ++index) {
            const Value& value = state.values()[index];
            if (rules.variables[index].type() == (of_edges ? Type::edges : Type::vertices))
                marks.push_back(value.set.contains(member));
            if (!of_edges && !value.numbers.empty()) marks.push_back(value.numbers[member]);
        }
        colours[member] = numbers.emplace(std::move(marks), numbers.size()).first->second;
    }
    return colours;
}

/// The edges in an order that depends only on their colours and on the images of their ends.
std::vector<std::array<std::uint32_t, 4>> sorted_edges(const Graph& graph, const Permutation& map,
                                                       const std::vector<std::uint32_t>& colours) {
    std::vector<std::array<std::uint32_t, 4>> edges;
    for (std::uint32_t index = 0; index < graph.edges.size(); ++index) {
        const Vertex from = map[graph.edges[index].from];
        const Vertex to = map[graph.edges[index].to];
        const bool turned = !graph.directed && to < from;
        edges.push_back({turned ? to : from, turned ? from : to, colours[index], index});
    }
    std::sort(edges.begin(), edges.end());
    return edges;
}

}  // namespace

std::vector<BoardSymmetry> symmetries_of(const WrittenState& state) {
    const Graph& graph = state.instance().board.graph();
    const bool uses_edges = state.rules().uses_edges;
    const Symmetry group = find_symmetry(
        Adjacency(graph), {.colours = colours_of(state, false), .directed = graph.directed});
    if (group.generators.empty()) return {};
    const std::vector<Permutation> members =
        group_members(group.generators, graph.vertices, most_tried);
    // nauty knows neither loops, nor parallel edges, nor the edges' colours.
    const auto colours =
        uses_edges ? colours_of(state, true) : std::vector<std::uint32_t>(graph.edges.size());
    const auto own = sorted_edges(graph, members[0], colours);
    std::vector<BoardSymmetry> found;
    for (std::size_t index = 1; index < members.size() && found.size() < most_symmetries; ++index) {
        const auto images = sorted_edges(graph, members[index], colours);
        const auto alike = [](const auto& a, const auto& b) {
            return std::equal(a.begin(), a.end() - 1, b.begin());
        };
        if (!std::equal(own.begin(), own.end(), images.begin(), alike)) continue;
        BoardSymmetry& symmetry =
            found.emplace_back(BoardSymmetry{{members[index].begin(), members[index].end()}, {}});
        symmetry.edges.resize(uses_edges ? own.size() : 0);
        for (std::size_t at = 0; at < symmetry.edges.size(); ++at)
            symmetry.edges[images[at][3]] = own[at][3];
    }
    return found;
}

}  // namespace lastmove::written

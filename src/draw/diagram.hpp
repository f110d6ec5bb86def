// A graph with the view of a state and the values of its moves laid onto it, ready to be shown.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "draw/legend.hpp"
#include "lastmove/position.hpp"
#include "lastmove/state.hpp"

namespace lastmove::drawing {

/// What its sets make of a node or a link. Where they differ, the later one here counts.
enum class Status : std::uint8_t { open, closed, filled };

/// How one of the view's sets is shown.
struct SetLook {
    /// For a legend or a list, with the owner if there is one.
    std::string caption{};
    Style style = Style::filled;
    std::optional<Player> owner{};
    Colour colour = ink;
    /// What tells it from other sets on one node. Empty for a lone token, which needs only a ring.
    std::string tag{};
};

/// The sets that hold a node or a link, as indices into `Diagram::sets`.
struct Membership {
    std::vector<std::size_t> all{};
    Status status = Status::open;
    /// The set that gave the status.
    std::size_t main = 0;
};

struct Node {
    std::string label{};
    std::string gadget{};
    Membership sets{};
    bool token = false;
    /// One for each of `Diagram::vertex_numbers`, or none for a vertex that is removed.
    std::vector<int> numbers{};
    std::optional<Badge> badge{};
};

struct Link {
    Vertex from = 0;
    Vertex to = 0;
    /// How many edges it stands for.
    std::uint64_t length = 1;
    /// In a word game, its word.
    std::string label{};
    /// Of the vertices that it hides.
    std::string gadget{};
    Membership sets{};
    /// For the move that sets out from each end; an edge that is taken whole uses the first.
    std::array<std::optional<Badge>, 2> badges{};
};

struct Diagram {
    /// The graph's vertices, then any points of interest inside its paths.
    std::vector<Node> nodes;
    std::vector<Link> links;
    bool directed = false;
    /// As the function of that name.
    bool plays_edges = false;
    std::vector<SetLook> sets;
    /// The names of the numbers on the nodes.
    std::vector<std::string> vertex_numbers;
    std::vector<NamedNumber> numbers;
    /// The values of the moves that touch nothing.
    std::vector<std::pair<Move, Badge>> other_moves;
    BadgesOf badges_of = BadgesOf::moves;
    Player to_move = Player::first;
};

/// The diagram of a board on which play has not begun.
Diagram diagram_of(const Position& position, const View& view = {});

Diagram diagram_of(const Position& position, const State& state,
                   const std::vector<MoveValue>& values = {});

/// Puts the results of `solve_all_starts` on their start vertices.
void add_start_values(Diagram& diagram, const std::vector<Result>& results);

/// Whether edges are marked or played, so that even a chessboard must be drawn with them.
bool plays_edges(const Position& position, const State& state);

/// Empty, or what is written on each listed edge, as the words of a word game are.
std::vector<std::string> edge_texts(const Position& position);

/// A node's numbers as one text, such as "2" or "2/5".
std::string numbers_text(const Node& node);

/// In a word game: puts each word on a node of its own, between its two letters.
void make_words_nodes(Diagram& diagram);

/// Replaces each long path of plain vertices of one gadget by one link.
void contract_paths(Diagram& diagram);

}  // namespace lastmove::drawing

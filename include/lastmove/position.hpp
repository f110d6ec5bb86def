#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lastmove/settings.hpp"

namespace lastmove {

/// Counted from 0.
using Vertex = std::uint32_t;

/// A move in its game's notation, such as "7", "2-3" or "10H".
using Move = std::string;

struct Edge {
    Vertex from = 0;
    Vertex to = 0;
    /// Above 1, in edge geography only: a path of this many edges through unlisted vertices.
    std::uint64_t length = 1;

    bool operator==(const Edge&) const = default;
};

/// Loops and parallel edges are kept; each game says what they mean.
struct Graph {
    Vertex vertices = 0;
    std::vector<Edge> edges{};
    bool directed = false;
    /// Empty, or a distinct name per vertex. Moves use these in place of numbers.
    std::vector<std::string> labels{};
    /// Empty, or per vertex the gadget that it belongs to.
    std::vector<std::string> roles{};

    bool operator==(const Graph&) const = default;
};

struct Card {
    int suit = 0;
    int rank = 0;

    bool operator==(const Card&) const = default;
};

/// Two durak hands and the house rules.
struct Deal {
    std::vector<Card> attacker{};
    std::vector<Card> defender{};
    std::optional<int> trump{};
    /// The most attack cards in a round.
    std::optional<int> threshold{};
    /// Unbeaten cards never outnumber the defender's hand.
    bool cap = false;
    /// The defender may pass the attack on (perevodnoy).
    bool transfer = false;
    /// The undealt cards, top first.
    std::vector<Card> stock{};
    /// After each round the players draw from the stock until they hold this many cards.
    int hand = 6;
    /// Until the first discard, a round has at most five attack cards.
    bool first_five = false;
    /// Empty, or a name per suit.
    std::vector<std::string> labels{};
    /// Empty, or per card its gadget, the attacker's cards first.
    std::vector<std::string> roles{};

    bool operator==(const Deal&) const = default;
};

struct Quantifier {
    bool universal = false;
    /// Counted from 1.
    int variable = 0;

    bool operator==(const Quantifier&) const = default;
};

/// A prenex CNF formula. Variables outside the prefix are existential and outermost.
struct Formula {
    /// Outermost first.
    std::vector<Quantifier> prefix{};
    /// A literal is a signed variable.
    std::vector<std::vector<int>> clauses{};

    bool operator==(const Formula&) const = default;
};

struct Game;

/// A state of any game: its board and settings, and the moves played since its start.
struct Position {
    /// Empty for a bare graph.
    std::string game{};
    /// The game itself if it was made at run time, so that its name alone does not find it.
    std::shared_ptr<const Game> definition{};
    std::string name{};

    Graph graph{};
    /// When not empty, the named family (such as "rook:1000x1000") that stands in for `graph`,
    /// which is then built only if a search needs it.
    std::string family{};
    bool misere = false;
    Settings settings{};

    Deal deal{};
    Formula formula{};

    std::vector<Move> after{};
    /// Empty, or the text of a JSON object that is carried along unread.
    std::string meta{};

    bool operator==(const Position&) const = default;
};

}  // namespace lastmove

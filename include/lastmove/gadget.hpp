// A reduction as data: a small graph, a copy of which takes the place of each vertex or each arc.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/position.hpp"

namespace lastmove {

/// The game on one side of a gadget. It must have tokens.
struct GadgetGame {
    std::string game{};
    /// As in `Position`.
    std::shared_ptr<const Game> definition{};
    /// For a game that is played on both graphs and digraphs: on which.
    bool directed = false;
};

enum class Replaces : std::uint8_t { vertex, arc };

struct Gadget {
    Replaces replaces = Replaces::vertex;
    GadgetGame from{};
    GadgetGame to{};
    /// Its `directed` is not read: the edges are arcs if the game `to` has arcs.
    Graph graph{};
    /// Empty, or a number for each vertex, in a game that has such numbers.
    std::vector<int> heights{};
    /// The entry and the exit of a vertex, or the tail and the head of an arc.
    std::array<Vertex, 2> ports{};
};

/// From one JSON object. `file` is for messages. Throws InputError.
Gadget parse_gadget(std::string_view text, const std::string& file = {});

/// From a file, or from standard input if the path is "-". Throws InputError.
Gadget load_gadget(const std::string& path);

/// One line of JSON, with no line end.
std::string gadget_json(const Gadget& gadget);

}  // namespace lastmove

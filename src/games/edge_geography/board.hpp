// The part of an edge geography position that play never changes: its places, the slides between
// them, and their names.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/names.hpp"
#include "lastmove/position.hpp"

namespace lastmove::edges {

/// A single edge of the board with its paths written out. Steps count along the listed edges, in
/// order, each from its `from` end.
using Step = std::uint64_t;

/// Where a token may stand: a listed vertex, or `vertices + s` for the inner vertex of a path that
/// comes just after step s.
using Place = std::uint64_t;

inline constexpr Place off_board = UINT64_MAX;

struct Slide {
    Step step = 0;
    /// From the step's `from` end. Always so in a directed graph.
    bool forward = true;
};

class EdgeBoard {
public:
    /// Throws InputError if the words do not fit the graph, or the paths are too long to count.
    explicit EdgeBoard(const Position& position);

    /// Without labels and roles.
    const Graph& graph() const { return graph_; }
    /// Empty, or per edge its word.
    const std::vector<std::string>& words() const { return words_; }

    Step steps() const { return first_step_.back(); }
    /// Takes the count of edges too, for which it gives `steps()`.
    Step first_step(std::size_t edge) const { return first_step_[edge]; }
    std::size_t edge_of(Step step) const;
    Place source(Slide slide) const { return target({slide.step, !slide.forward}); }
    Place target(Slide slide) const;

    /// Every slide that leaves a place, used or not, or every slide at all from `off_board`.
    /// Of two slides that have one name, such as both ways round a loop, the forward one is first.
    std::vector<Slide> slides_from(Place place) const;
    /// The listed vertices, then the inner ones.
    std::vector<Place> places() const;

    std::string spell(Place place) const;
    Move spell(Slide slide) const;
    /// Throws an InputError if there is no such place.
    Place find_place(std::string_view name) const;
    /// The slides, used or not, that a text may stand for. Throws an InputError if there is none.
    std::vector<Slide> find_slides(std::string_view move) const;
    /// The edge of a word, plain or as a JSON string, in any letter case.
    std::optional<std::size_t> find_word(std::string_view word) const;

private:
    void index_slides();
    void index_words();
    std::optional<Place> find_inner(std::string_view name) const;

    Graph graph_;
    VertexNames names_;
    std::vector<Step> first_step_{0};
    /// The slides from the listed vertices, vertex by vertex.
    std::vector<Slide> exits_;
    std::vector<std::uint32_t> first_exit_;
    /// Per edge: whether another joins the same ends, so that its moves need its index.
    std::vector<bool> parallel_;
    std::vector<std::string> words_;
    /// Holds each word as it is, and case folded unless that is taken.
    std::unordered_map<std::string, std::size_t> by_word_;
};

}  // namespace lastmove::edges

// The language's functions of a board of up to 64 * Words members, from tables.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "platform/kernel.hpp"
#include "solvers/written/program.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {

/// Each function does what that of `GraphBoard` with the same name does.
template <int Words>
class BoardTables {
public:
    using Set = Bits<Words>;

    /// Only the tables that the program needs are made.
    BoardTables(const Program& program, bool with_edges)
        : with_edges_(with_edges),
          with_intervals_(program.uses(Code::interval) || program.uses(Code::interval_of_picks)),
          with_layers_(with_intervals_ || program.uses(Code::distance_of_picks) ||
                       program.uses(Code::ball_of_pick) || program.uses(Code::visible)) {
        for (const Instruction& step : program.code) {
            if (step.code == Code::image) by_bytes_[step.c] = true;
            if (step.code == Code::along || step.code == Code::reach_along)
                by_bytes_[index_of(Map::at)] = true;
            if (step.code == Code::reach_along) by_bytes_[index_of(Map::ends)] = true;
        }
        by_bytes_[index_of(Map::neighbours)] = true;
    }

    /// Allocates nothing if an earlier graph was as large.
    void fill(const Graph& graph, Vertex columns) {
        vertices_ = static_cast<int>(graph.vertices);
        directed_ = graph.directed;
        const int edges = with_edges_ ? static_cast<int>(graph.edges.size()) : 0;
        sets_ = {Set(), Set::full(vertices_), Set::full(edges), Set(), Set()};
        for (int map = 0; map < map_count; ++map) {
            const bool of_edges = map == index_of(Map::tails) || map == index_of(Map::ends);
            rows_[map].assign(of_edges ? edges : vertices_, Set());
        }
        for (int edge = 0; edge < std::ssize(graph.edges); ++edge)
            add_edge(edge, graph.edges[edge], columns);
        for (int map = 0; map < map_count; ++map) {
            if (by_bytes_[map]) tabulate_bytes(map);
        }
        if (with_layers_) tabulate_layers();
        if (with_intervals_) tabulate_intervals();
    }

    /// In the order of `BoardSet`.
    const std::array<Set, 5>& sets() const { return sets_; }
    LASTMOVE_INLINE int vertices() const { return vertices_; }

    LASTMOVE_INLINE const Set& image_of(int map, Word member) const { return rows_[map][member]; }

    LASTMOVE_INLINE Set image(int map, const Set& set) const {
        Set found;
        const Set* table = bytes_[map].data();
        const auto bytes = static_cast<int>(bytes_[map].size() / 256);
        // Unrolled, each byte has its own test of the count, and those are all foreseen.
#pragma GCC unroll 32
        for (int byte = 0; byte < 8 * Words; ++byte) {
            if (byte == bytes) break;
            found |= table[256 * byte + (set.word(byte / 8) >> byte % 8 * 8 & 255)];
        }
        return found;
    }

    LASTMOVE_INLINE Set neighbours(const Set& from) const {
        return image(index_of(Map::neighbours), from);
    }

    Set along(const Set& from, const Set& edges) const {
        Set found;
        (image(index_of(Map::at), from) & edges).for_each([&](int edge) {
            // An edge leads to each of its ends, but for one that it is only left by.
            const Set& ends = image_of(index_of(Map::ends), edge);
            const Set left = image_of(index_of(Map::tails), edge) & from;
            found |= left == ends ? ends : ends - left;
        });
        return found;
    }

    Set ball(Set from, std::int64_t radius) const {
        if (radius < 0) return {};
        for (Set layer = from; radius > 0 && !layer.empty(); --radius, from |= layer)
            layer = neighbours(layer) - from;
        return from;
    }

    LASTMOVE_INLINE Set ball_of(Word centre, std::int64_t radius) const {
        return radius < 0 ? Set() : balls_of(centre)[std::min<std::int64_t>(radius, vertices_)];
    }

    Set reach(Set from, const Set& through) const {
        for (Set layer = from; !layer.empty(); from |= layer)
            layer = (neighbours(layer) & through) - from;
        return from;
    }

    /// The tail of an arc that is taken has been reached already, so both ends may be added.
    Set reach_along(Set from, Set edges) const {
        for (Set layer = from;; from |= layer) {
            const Set taken = image(index_of(Map::at), layer) & edges;
            if (taken.empty()) return from;
            edges -= taken;
            layer = image(index_of(Map::ends), taken) - from;
            if (edges.empty()) return from | layer;
        }
    }

    int distance(const Set& from, const Set& to, const Set& through) const {
        if (from.intersects(to)) return 0;
        Set seen = from;
        Set layer = from;
        for (int steps = 1; !layer.empty(); ++steps, seen |= layer) {
            layer = neighbours(layer) - seen;
            if (layer.intersects(to)) return steps;
            layer &= through;
        }
        return vertices_;
    }

    LASTMOVE_INLINE int distance_of(Word from, Word to) const {
        return distances_[from * vertices_ + to];
    }
    LASTMOVE_INLINE const Set& interval_of(Word a, Word b) const {
        return intervals_[a * vertices_ + b];
    }

    Set interval(Set members) const {
        Set found = members;
        while (!members.empty()) {
            const int one = members.pop_lowest();
            members.for_each([&](int other) { found |= interval_of(one, other); });
        }
        return found;
    }

    /// As `Form::visible`. A vertex that cannot be reached at all is no further for any limit.
    LASTMOVE_INLINE Set visible(Word from, const Set& through) const {
        const Set* ball = balls_of(from);
        Set found = ball[1] | (sets_[1] - ball[vertices_]);
        for (Set layer = (ball[1] - ball[0]) & through; !layer.empty(); layer &= through) {
            layer = neighbours(layer) - *++ball;
            found |= layer;
        }
        return found;
    }

private:
    static constexpr int index_of(Map map) { return static_cast<int>(map); }

    LASTMOVE_INLINE const Set* balls_of(Word centre) const {
        return &balls_[centre * (vertices_ + 1)];
    }

    void link(Map map, int from, int to) {
        rows_[index_of(map)][from].insert(to);
        rows_[index_of(transposed(map))][to].insert(from);
    }

    void add_edge(int index, const Edge& edge, Vertex columns) {
        link(Map::neighbours, edge.from, edge.to);
        if (!directed_) link(Map::neighbours, edge.to, edge.from);
        if (!with_edges_) return;
        link(Map::at, edge.from, index);
        if (!directed_) link(Map::at, edge.to, index);
        link(Map::ends, index, edge.from);
        link(Map::ends, index, edge.to);
        if (columns > 0 && edge.from / columns == edge.to / columns) sets_[3].insert(index);
        if (columns > 0 && edge.from % columns == edge.to % columns) sets_[4].insert(index);
    }

    /// For each byte of a set and each of its values, the image of those members.
    void tabulate_bytes(int map) {
        const std::vector<Set>& rows = rows_[map];
        bytes_[map].resize((rows.size() + 7) / 8 * 256);
        for (std::size_t member = 0; member < rows.size(); ++member) {
            Set* const table = &bytes_[map][member / 8 * 256];
            const int bit = 1 << member % 8;
            for (int lower = 0; lower < bit; ++lower)
                table[bit + lower] = table[lower] | rows[member];
        }
    }

    void tabulate_layers() {
        balls_.clear();
        distances_.assign(static_cast<std::size_t>(vertices_) * vertices_, vertices_);
        for (int centre = 0; centre < vertices_; ++centre) {
            Set ball;
            Set layer = Set().with(centre);
            for (int radius = 0; radius <= vertices_; ++radius) {
                layer.for_each(
                    [&](int vertex) { distances_[centre * vertices_ + vertex] = radius; });
                balls_.push_back(ball |= layer);
                if (!layer.empty()) layer = neighbours(layer) - ball;
            }
        }
    }

    /// Each entry is for the paths in both directions.
    void tabulate_intervals() {
        intervals_.assign(distances_.size(), Set());
        for (int from = 0; from < vertices_; ++from) {
            for (int to = 0; to < vertices_; ++to) {
                Set between = Set().with(from).with(to);
                const int length = distance_of(from, to);
                for (int inner = 0; inner < vertices_ && length < vertices_; ++inner) {
                    if (distance_of(from, inner) + distance_of(inner, to) == length)
                        between.insert(inner);
                }
                intervals_[from * vertices_ + to] |= between;
                intervals_[to * vertices_ + from] |= between;
            }
        }
    }

    bool with_edges_;
    bool with_intervals_;
    bool with_layers_;
    std::array<bool, map_count> by_bytes_{};
    bool directed_ = false;
    int vertices_ = 0;
    std::array<Set, 5> sets_;
    std::array<std::vector<Set>, map_count> rows_;
    std::array<std::vector<Set>, map_count> bytes_;
    /// For each centre, those of each radius from 0 to the number of vertices.
    std::vector<Set> balls_;
    std::vector<std::uint16_t> distances_;
    std::vector<Set> intervals_;
};

}  // namespace lastmove::written::LASTMOVE_KERNEL

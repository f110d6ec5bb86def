#include "solvers/general_position/arena.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

#include "base/limits.hpp"
#include "core/symmetry.hpp"

namespace lastmove::general_position {
namespace {

/// nauty cannot be interrupted, so it only gets graphs on which it is quick.
constexpr Vertex most_vertices_for_nauty = 2048;

Vertex index_in(const std::vector<Vertex>& sorted, Vertex vertex) {
    return std::lower_bound(sorted.begin(), sorted.end(), vertex) - sorted.begin();
}

Adjacency graph_on(const Adjacency& whole, const std::vector<Vertex>& members) {
    if (members.size() == whole.size()) return whole;
    Graph part{.vertices = static_cast<Vertex>(members.size())};
    for (Vertex from = 0; from < members.size(); ++from) {
        for (const Vertex to : whole[members[from]]) {
            if (members[from] < to) part.edges.push_back({from, index_in(members, to)});
        }
    }
    return Adjacency(part);
}

Key<2> random_key(Word kind, Word number) {
    Fingerprint fingerprint;
    fingerprint.add(kind);
    fingerprint.add(number);
    fingerprint.add(kind);
    return fingerprint.key();
}

/// Whether the neighbours of two vertices are the same, apart from each other.
bool are_twins(const Adjacency& graph, Vertex a, Vertex b) {
    return graph[a].size() == graph[b].size() &&
           std::all_of(graph[a].begin(), graph[a].end(),
                       [&](Vertex next) { return next == b || graph.adjacent(b, next); });
}

}  // namespace

Arena::Arena(const Adjacency& whole, const std::vector<Vertex>& members,
             const std::vector<Vertex>& taken, std::vector<Vertex> playable, Context& context)
    : vertices_(std::move(playable)),
      stride_(64 * static_cast<std::size_t>(words_for(vertices_.size()))),
      graph_(graph_on(whole, members)) {
    context.need(saturating_multiply(4 * stride_, vertices_.size() + taken.size()));
    for (const Vertex vertex : vertices_) places_.push_back(index_in(members, vertex));
    for (const Vertex vertex : taken) taken_places_.push_back(index_in(members, vertex));
    measure(taken_places_, context);
    find_twins();

    // Up to 128 points have a bit each, so that two sets of moves never share a key.
    for (Point point = 0; point < size(); ++point) {
        Key<2> key{};
        if (size() <= 128) {
            key[point / 64] = Word{1} << point % 64;
        } else {
            key = random_key(1, point);
        }
        move_keys_.push_back(key);
    }
    // The arenas of a position share a table, and no two of them share a member.
    root_key_ = random_key(2, members.front());
}

Point Arena::point(Vertex vertex) const { return static_cast<Point>(index_in(vertices_, vertex)); }

void Arena::measure(const std::vector<Vertex>& taken, Context& context) {
    distances_.reserve(stride_ * (places_.size() + taken.size()));
    const auto add_row = [&](Vertex source) {
        context.check_limits();
        const std::vector<std::uint32_t> all = distances_from(graph_, source);
        for (const Vertex place : places_) {
            distances_.push_back(std::min<std::uint32_t>(all[place], far));
        }
        distances_.insert(distances_.end(), stride_ - places_.size(), far);
    };
    for (const Vertex source : places_) add_row(source);
    for (const Vertex source : taken) add_row(source);
}

bool Arena::clash_at_root(Point a, Point b) const {
    const std::int32_t apart = distances(a)[b];
    if (apart == far) return false;
    for (std::size_t index = 0; index < taken_places_.size(); ++index) {
        const std::int32_t* const from = &distances_[(places_.size() + index) * stride_];
        if (from[a] + from[b] == apart || std::abs(from[a] - from[b]) == apart) return true;
    }
    return false;
}

void Arena::find_twins() {
    twin_class_.resize(graph_.size());
    std::iota(twin_class_.begin(), twin_class_.end(), 0);
    // No vertex has twins of both kinds. Sorting by a sum over the neighbourhood brings a class
    // together, and the exact test then keeps a collision from doing harm.
    std::vector<std::pair<Word, Vertex>> sums(graph_.size());
    for (const bool closed : {false, true}) {
        for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
            Word sum = closed ? scramble(vertex + 1) : 0;
            for (const Vertex next : graph_[vertex]) sum += scramble(next + 1);
            sums[vertex] = {sum, vertex};
        }
        std::sort(sums.begin(), sums.end());
        for (std::size_t i = 1; i < sums.size(); ++i) {
            if (sums[i].first == sums[i - 1].first &&
                are_twins(graph_, sums[i].second, sums[i - 1].second)) {
                twin_class_[sums[i].second] = twin_class_[sums[i - 1].second];
            }
        }
    }
    std::vector<Point> last_of_class(graph_.size(), no_point);
    for (Point point = 0; point < size(); ++point) {
        twin_below_.push_back(std::exchange(last_of_class[twin_class_[places_[point]]], point));
    }
}

std::vector<std::uint32_t> Arena::colours(const std::vector<Status>& statuses) const {
    std::vector<std::uint32_t> colours(graph_.size(), static_cast<std::uint32_t>(Status::out));
    for (const Vertex place : taken_places_) {
        colours[place] = static_cast<std::uint32_t>(Status::taken);
    }
    for (Point point = 0; point < size(); ++point) {
        colours[places_[point]] = static_cast<std::uint32_t>(statuses[point]);
    }
    // Twins of one status are numbered, which spares nauty their many swaps. Any other numbering
    // gives an isomorphic coloured graph, so the canonical form loses nothing.
    std::vector<std::uint32_t> seen(3 * colours.size());
    for (Vertex vertex = 0; vertex < graph_.size(); ++vertex) {
        colours[vertex] += 3 * seen[3 * twin_class_[vertex] + colours[vertex]]++;
    }
    return colours;
}

std::uint64_t Arena::orbit_cost() const { return 20 * graph_.size() + 2 * graph_.arcs(); }

bool Arena::symmetric() const {
    std::call_once(symmetry_found_, [&] {
        if (graph_.size() > most_vertices_for_nauty) return;
        const std::vector<Status> root(size(), Status::playable);
        symmetric_ = find_symmetry(graph_, {.colours = colours(root)}).order > 1;
    });
    return symmetric_;
}

Arena::Orbits Arena::orbits(const std::vector<Status>& statuses) const {
    const SymmetryQuery query{.colours = colours(statuses), .canonical = true};
    const Symmetry symmetry = find_symmetry(graph_, query);
    Orbits found;
    for (const Vertex place : places_) found.orbit.push_back(symmetry.orbits[place]);

    std::vector<Vertex> rank(graph_.size());
    for (Vertex index = 0; index < rank.size(); ++index) {
        rank[symmetry.canonical_order[index]] = index;
    }
    Fingerprint fingerprint;
    std::vector<Word> row(words_for(rank.size()));
    for (const Vertex vertex : symmetry.canonical_order) {
        fingerprint.add(query.colours[vertex]);
        for (const Vertex next : graph_[vertex]) row[rank[next] / 64] |= Word{1} << rank[next] % 64;
        for (Word& word : row) fingerprint.add(std::exchange(word, 0));
    }
    found.key = fingerprint.key();
    return found;
}

}  // namespace lastmove::general_position

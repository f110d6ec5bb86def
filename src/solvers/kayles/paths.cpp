#include "solvers/kayles/paths.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace lastmove::kayles {

Paths Paths::periodic(Context& context) {
    static const auto found = [] {
        Context own({.threads = 1});
        Paths paths(own);
        paths.extend(SIZE_MAX);
        return std::pair(paths.nimbers_, paths.period_);
    }();
    Paths paths(context);
    std::tie(paths.nimbers_, paths.period_) = found;
    return paths;
}

Nimber Paths::nimber(std::size_t vertices, bool cycle) {
    if (!cycle) return of_path(vertices);
    return of_path(vertices - 3) == 0 ? 1 : 0;
}

std::optional<std::size_t> Paths::place_for(std::size_t vertices, bool cycle, Nimber value) {
    if (cycle) return of_path(vertices - 3) == value ? std::optional(0U) : std::nullopt;
    for (std::size_t place = 0; 2 * place < vertices; ++place) {
        if (after_move(vertices, place) == value) return place;
    }
    return std::nullopt;
}

std::optional<Vertex> Paths::move_to(const Adjacency& graph, Nimber value) {
    const bool cycle = graph.arcs() == 2 * std::size_t{graph.size()};
    const auto place = place_for(graph.size(), cycle, value);
    if (!place) return std::nullopt;
    Vertex vertex = 0;
    while (!cycle && graph[vertex].size() == 2) ++vertex;
    Vertex previous = vertex;
    for (std::size_t step = 0; step < *place; ++step) {
        const auto next = graph[vertex];
        previous = std::exchange(vertex, next.front() == previous ? next.back() : next.front());
    }
    return vertex;
}

Nimber Paths::after_move(std::size_t vertices, std::size_t place) {
    return of_path(std::max<std::size_t>(place, 1) - 1) ^
           of_path(std::max(vertices, place + 2) - place - 2);
}

Nimber Paths::of_path(std::size_t vertices) {
    if (vertices >= nimbers_.size() && period_ == 0) extend(vertices);
    if (vertices < nimbers_.size()) return nimbers_[vertices];
    used_period_ = true;
    const std::size_t start = nimbers_.size() - period_;
    return nimbers_[start + (vertices - start) % period_];
}

void Paths::extend(std::size_t vertices) {
    context_.run([&](Worker& worker) {
        std::vector<bool> seen;
        while (nimbers_.size() <= vertices && period_ == 0) {
            worker.tick();
            const std::size_t size = nimbers_.size();
            // A nimber is at most the number of vertices, and so is a sum of nimbers.
            seen.assign(size + 1, false);
            for (std::size_t place = 0; 2 * place < size; ++place)
                seen[after_move(size, place)] = true;
            nimbers_.push_back(std::find(seen.begin(), seen.end(), false) - seen.begin());
            if (context_.theory() && nimbers_.size() % 64 == 0) look_for_period();
        }
    });
}

/// The periodicity theorem for octal games (Guy and Smith, "The G-values of various games"): where
/// a move takes at most 3 vertices, a period p that holds from s >= 1 up to 2s + p + 3 holds for
/// ever.
void Paths::look_for_period() {
    const std::size_t known = nimbers_.size();
    for (std::size_t period = 1; 2 * period < known && period_ == 0; ++period) {
        std::size_t start = known - period;
        while (start > 1 && nimbers_[start - 1] == nimbers_[start - 1 + period]) --start;
        if (2 * start + period + 3 + period < known) period_ = period;
    }
}

}  // namespace lastmove::kayles

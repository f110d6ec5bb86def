// The only file that sees nauty's headers, whose macros claim many common names.
#include <algorithm>
#include <cmath>
#include <new>
#include <numeric>
#include <set>

#include "core/symmetry.hpp"
#include "platform/budget.hpp"

#define _Thread_local thread_local
#include <nausparse.h>

static_assert(HAVE_TLS, "lastmove needs the thread-local build of nauty");

// The linker puts this in the place of nauty's alloc_error, which would end the process. nauty's
// frames own nothing, so an exception may pass through them.
extern "C" void lastmove_alloc_error(const char* /*where*/) { throw std::bad_alloc(); }

namespace lastmove {
namespace {

// nauty's callback takes no argument of ours.
thread_local std::vector<Permutation>* found_generators = nullptr;

void keep_generator(int /*count*/, int* images, int* /*orbits*/, int /*orbit_count*/, int /*fixed*/,
                    int size) {
    found_generators->emplace_back(images, images + size);
}

void at_node(graph* /*graph*/, int* /*order*/, int* /*continues*/, int /*level*/, int /*cells*/,
             int /*target*/, int /*code*/, int /*words*/, int size) {
    count_work(16 * static_cast<std::size_t>(size));
}

/// nauty's work space belongs to a thread. A failed allocation leaves it unfit for use.
void free_work_space() {
    nauty_freedyn();
    nautil_freedyn();
    nausparse_freedyn();
}

struct WorkSpace {
    ~WorkSpace() { free_work_space(); }
};

class SparseGraph {
public:
    explicit SparseGraph(const Adjacency& adjacency) {
        ends_.reserve(adjacency.arcs() + 1);
        for (Vertex vertex = 0; vertex < adjacency.size(); ++vertex) {
            first_.push_back(ends_.size());
            degrees_.push_back(static_cast<int>(adjacency[vertex].size()));
            ends_.insert(ends_.end(), adjacency[vertex].begin(), adjacency[vertex].end());
        }
        view_.nv = static_cast<int>(adjacency.size());
        view_.nde = view_.elen = ends_.size();
        view_.vlen = view_.dlen = first_.size();
        view_.v = first_.data();
        view_.d = degrees_.data();
        view_.e = ends_.data();
    }

    sparsegraph* view() { return &view_; }

private:
    std::vector<std::size_t> first_;
    std::vector<int> degrees_;
    std::vector<int> ends_;
    sparsegraph view_{};
};

/// nauty refines a digraph along one direction of its arcs, and then takes exponential time on
/// some small acyclic ones. So each vertex gets a copy for its arcs out and one for its arcs in,
/// under two new colours, in an undirected graph with the same automorphisms.
Symmetry directed_symmetry(const Adjacency& graph, const SymmetryQuery& query) {
    const Vertex size = graph.size();
    Graph layers{.vertices = 3 * size};
    for (Vertex vertex = 0; vertex < size; ++vertex) {
        layers.edges.push_back({vertex, size + vertex});
        layers.edges.push_back({vertex, 2 * size + vertex});
        for (const Vertex head : graph[vertex]) {
            layers.edges.push_back({size + vertex, 2 * size + head});
        }
    }
    SymmetryQuery layered{.colours = query.colours, .canonical = query.canonical};
    layered.colours.resize(size);
    // Renumbered in order, so that the two new colours are free.
    const std::set<std::uint32_t> used(layered.colours.begin(), layered.colours.end());
    const std::vector<std::uint32_t> ordered(used.begin(), used.end());
    for (std::uint32_t& colour : layered.colours) {
        colour = std::lower_bound(ordered.begin(), ordered.end(), colour) - ordered.begin();
    }
    layered.colours.resize(2 * size, size);
    layered.colours.resize(3 * size, size + 1);
    Symmetry symmetry = find_symmetry(Adjacency(layers), layered);
    for (Permutation& generator : symmetry.generators) generator.resize(size);
    symmetry.orbits.resize(size);
    if (query.canonical) symmetry.canonical_order.resize(size);
    return symmetry;
}

}  // namespace

Symmetry find_symmetry(const Adjacency& graph, const SymmetryQuery& query) {
    if (query.directed) return directed_symmetry(graph, query);
    thread_local const WorkSpace work_space;
    Symmetry symmetry;
    const std::size_t size = graph.size();
    if (size == 0) return symmetry;

    // nauty takes the colours as runs of `order`, each ended by a 0 in `continues`.
    std::vector<int> order(size);
    std::iota(order.begin(), order.end(), 0);
    std::vector<int> continues(size, 1);
    if (const auto& colours = query.colours; !colours.empty()) {
        std::stable_sort(order.begin(), order.end(),
                         [&](int a, int b) { return colours[a] < colours[b]; });
        for (std::size_t i = 0; i + 1 < size; ++i) {
            continues[i] = colours[order[i]] == colours[order[i + 1]] ? 1 : 0;
        }
    }
    continues.back() = 0;

    DEFAULTOPTIONS_SPARSEGRAPH(options);
    options.defaultptn = FALSE;
    options.getcanon = query.canonical ? TRUE : FALSE;
    options.userautomproc = keep_generator;
    options.usernodeproc = at_node;
    found_generators = &symmetry.generators;

    std::vector<int> orbits(size);
    statsblk statistics;
    SparseGraph given(graph);
    const Adjacency none;
    // With room for the whole graph, nauty allocates nothing for it.
    SparseGraph canonical(query.canonical ? graph : none);
    try {
        sparsenauty(given.view(), order.data(), continues.data(), orbits.data(), &options,
                    &statistics, canonical.view());
    } catch (...) {
        free_work_space();
        throw;
    }

    symmetry.orbits.assign(orbits.begin(), orbits.end());
    symmetry.order = statistics.grpsize1 * std::pow(10.0, statistics.grpsize2);
    if (query.canonical) symmetry.canonical_order.assign(order.begin(), order.end());
    return symmetry;
}

std::vector<Permutation> group_members(const std::vector<Permutation>& generators, Vertex vertices,
                                       std::size_t most) {
    std::vector<Permutation> members(1, Permutation(vertices));
    std::iota(members[0].begin(), members[0].end(), 0);
    std::set<Permutation> seen{members[0]};
    for (std::size_t next = 0; next < members.size(); ++next) {
        for (const Permutation& generator : generators) {
            if (members.size() >= most) return members;
            Permutation product(vertices);
            for (Vertex v = 0; v < vertices; ++v) product[v] = generator[members[next][v]];
            if (seen.insert(product).second) members.push_back(std::move(product));
        }
    }
    return members;
}

}  // namespace lastmove

#include "gadgets/trial.hpp"

#include <algorithm>

#include "reductions/substitution.hpp"

namespace lastmove::gadgets {
namespace {

/// The smallest sources are taken whole, size by size, while they are no more than this.
constexpr std::size_t most_listed = 1000;
/// The results of denser ones can take minutes.
constexpr std::size_t most_listed_edges = 8;
/// The random ones have so many vertices, by turns.
constexpr int least_drawn = 5;
constexpr int most_drawn = 9;
/// What setting up a search costs, as a number of nodes.
constexpr std::uint64_t quick_setup = 2;
constexpr std::uint64_t full_setup = 1000;
/// After so many, a test that is not quick is put off until all the quick ones are passed.
constexpr std::size_t early_tests = 12;

Test solved_test(std::size_t index, Position source, const Options& limits) {
    const Result result = solve(source, limits);
    if (result.winner == Winner::unknown) {
        throw Stopped(result.limit == "time"     ? Stopped::Reason::time
                      : result.limit == "memory" ? Stopped::Reason::memory
                                                 : Stopped::Reason::interrupt);
    }
    auto tokens = source.settings.list<Vertex>("tokens");
    return {index, std::move(source), result.winner, result.score, std::move(tokens)};
}

checking::Population population_of(const GadgetGame& from) {
    checking::Population population({}, {.game = from.game, .definition = from.definition});
    population.kinds.front().prefers_arcs = from.directed;
    population.sparse = true;
    return population;
}

/// The arcs into each vertex.
TinyGraph reversed(const TinyGraph& graph) {
    TinyGraph back{.vertices = graph.vertices};
    for (int from = 0; from < graph.vertices; ++from) {
        for (unsigned rest = graph.neighbours[from]; rest != 0; rest &= rest - 1) {
            back.neighbours[std::countr_zero(rest)] |= 1U << from;
        }
    }
    return back;
}

/// The rows of all copies of an arc gadget, whose ports are its vertices 0 and 1.
void lay_out_arcs(const TinyGraph& gadget, const Graph& source, Word* rows) {
    const int own = gadget.vertices - 2;
    int base = static_cast<int>(source.vertices);
    std::fill_n(rows, base, 0);
    for (const Edge& arc : source.edges) {
        const auto placed = [&](Word row) {
            return (row & 1) << arc.from | (row >> 1 & 1) << arc.to |
                   (own > 0 ? row >> 2 << base : 0);
        };
        rows[arc.from] |= placed(gadget.neighbours[0]);
        rows[arc.to] |= placed(gadget.neighbours[1]);
        for (int local = 0; local < own; ++local)
            rows[base + local] = placed(gadget.neighbours[local + 2]);
        base += own;
    }
}

/// The rows of all copies of a vertex gadget, with nothing between them.
void lay_out_vertices(const TinyGraph& gadget, int vertices, Word* rows) {
    for (int base = 0; base < vertices; base += gadget.vertices) {
        for (int local = 0; local < gadget.vertices; ++local) {
            rows[base + local] = Word{gadget.neighbours[local]} << base;
        }
    }
}

}  // namespace

Suite::Suite(const GadgetGame& from, std::uint64_t count, std::uint64_t seed, const Options& limits)
    : population_(population_of(from)), seed_(seed) {
    const checking::Kind& kind = population_.kinds.front();
    const checking::Listing listing = checking::list_graphs(kind, kind.directed() ? 4 : 6);
    std::vector<Position> sources;
    while (auto source = listing()) {
        if (sources.size() == most_listed) {
            std::erase_if(sources, [&](const Position& each) {
                return each.graph.vertices == source->graph.vertices;
            });
            break;
        }
        if (source->graph.edges.size() <= most_listed_edges) sources.push_back(*std::move(source));
    }
    std::ranges::stable_sort(sources, {}, [](const Position& source) {
        const bool apart = components(Adjacency(source.graph, Adjacency::Follow::both)).size() >
                           source.settings.numbers("tokens").size();
        return std::tuple(apart, source.graph.vertices, source.graph.edges.size());
    });
    for (Position& source : sources)
        tests_.emplace_back(solved_test(tests_.size(), std::move(source), limits));
    listed_ = tests_.size();
    tests_.resize(listed_ + count);
}

const Test& Suite::at(std::size_t index, const Options& limits) {
    const std::lock_guard lock(mutex_);
    if (tests_[index]) return *tests_[index];
    const std::size_t drawn = index - listed_;
    population_.vertices =
        std::max(least_drawn + static_cast<int>(drawn / 2 % (most_drawn - least_drawn + 1)),
                 population_.kinds.front().game->tokens);
    Position source = checking::drawn(population_, seed_, drawn, limits).position;
    return tests_[index].emplace(solved_test(index, std::move(source), limits));
}

Trial::Trial(const Family& family, Suite& suite, const Options& limits, const Budget& clock)
    : family_(family),
      suite_(suite),
      limits_(limits),
      clock_(clock),
      from_arcs_(reducing::has_arcs(family.from)),
      to_arcs_(reducing::has_arcs(family.to)),
      extra_tokens_(game_of(family.to).tokens - game_of(family.from).tokens) {
    const auto variant = geography::variant_named(game_of(family.to).name);
    if (!variant || !game_of(family.to).rules.empty()) return;
    variant_ = *variant;
    if (family.most_height <= 1) {
        quick_.emplace<QuickGeography<1>>(variant_);
    } else if (family.most_height <= 3) {
        quick_.emplace<QuickGeography<3>>(variant_);
    } else if (family.most_height <= 4) {
        quick_.emplace<QuickGeography<4>>(variant_);
    } else if (family.most_height <= 8) {
        quick_.emplace<QuickGeography<8>>(variant_);
    }
}

// This is `substituted`, on bit sets.
void Trial::lay_out(const Candidate& candidate, const Test& test, int vertices) {
    const Graph& source = test.source.graph;
    const TinyGraph& graph = candidate.graph;
    const bool of_arcs = family_.replaces == Replaces::arc;
    const bool needs_in = to_arcs_ && variant_.free;
    const int size = graph.vertices;
    if (of_arcs) {
        lay_out_arcs(graph, source, board_.out.data());
        if (needs_in) lay_out_arcs(reversed(graph), source, board_.in.data());
    } else {
        lay_out_vertices(graph, vertices, board_.out.data());
        if (needs_in) lay_out_vertices(reversed(graph), vertices, board_.in.data());
        Word* const in = to_arcs_ ? board_.in.data() : board_.out.data();
        const auto join = [&](Vertex from, Vertex to) {
            const Vertex exit = from * size + candidate.exit;
            const Vertex entry = to * size;
            board_.out[exit] |= Word{1} << entry;
            in[entry] |= Word{1} << exit;
        };
        for (const Edge& arc : source.edges) {
            join(arc.from, arc.to);
            if (!from_arcs_) join(arc.to, arc.from);
        }
    }
    board_.above = {~Word{0} >> (64 - vertices)};
    const int first_own = of_arcs ? 2 : 0;
    const int shared = of_arcs ? static_cast<int>(source.vertices) : 0;
    for (int level = 1; level < family_.most_height; ++level) {
        Word pattern = 0;
        for (int local = first_own; local < size; ++local) {
            pattern |= Word{candidate.heights[local] > level} << (local - first_own);
        }
        Word& above = board_.above[level];
        above = candidate.heights[0] > level ? (Word{1} << shared) - 1 : 0;
        for (int base = shared; base < vertices; base += size - first_own) above |= pattern << base;
    }
    const int stride = of_arcs ? 1 : size;
    board_.mine = board_.theirs = static_cast<int>(test.tokens[0]) * stride;
    if (!variant_.partizan) return;
    board_.theirs = extra_tokens_ > 0 ? board_.mine + candidate.exit
                                      : static_cast<int>(test.tokens[1]) * stride;
}

std::optional<bool> Trial::quick_answer(const Candidate& candidate, const Test& test,
                                        std::uint64_t& work) {
    const Graph& source = test.source.graph;
    const std::size_t size = candidate.graph.vertices;
    const std::size_t vertices = family_.replaces == Replaces::arc
                                     ? source.vertices + source.edges.size() * (size - 2)
                                     : source.vertices * size;
    if (quick_.index() == 0 || vertices > QuickBoard::most_vertices) return std::nullopt;
    if (candidate.graph.neighbours != last_.graph.neighbours ||
        candidate.graph.vertices != last_.graph.vertices || candidate.exit != last_.exit) {
        last_ = candidate;
        number_ += suite_.size();
    }
    board_.number = number_ + test.index;
    lay_out(candidate, test, static_cast<int>(vertices));
    return std::visit(
        [&]<class Search>(Search& search) -> std::optional<bool> {
            if constexpr (std::is_same_v<Search, std::monostate>) {
                return std::nullopt;
            } else {
                return search.mover_wins(board_, work);
            }
        },
        quick_);
}

Verdict Trial::run_quickly(const Candidate& candidate, Record& record) {
    const Test& test = *record.test;
    record.work += quick_setup;
    const std::optional<bool> won = quick_answer(candidate, test, record.work);
    if (!won) return Verdict::undecided;
    return test.winner == (*won ? Winner::first : Winner::second) ? Verdict::passes
                                                                  : Verdict::fails;
}

Verdict Trial::run_in_full(const Candidate& candidate, Record& record) {
    const Test& test = *record.test;
    const Result result =
        solve(reducing::substituted(gadget_of(family_, candidate), test.source), limits_);
    record.work += full_setup + result.nodes;
    clock_.check();
    if (result.winner == Winner::unknown) return Verdict::undecided;
    return result.winner == test.winner && result.score == test.score ? Verdict::passes
                                                                      : Verdict::fails;
}

Verdict Trial::failed(std::size_t index) {
    ++tests_[index].failures;
    const auto yield = [](const Record& record) {
        return static_cast<double>(record.failures) / static_cast<double>(record.work);
    };
    // The first keeps its place, since one verdict serves many candidates.
    for (; index > 1 && yield(tests_[index]) > yield(tests_[index - 1]); --index) {
        std::swap(tests_[index], tests_[index - 1]);
    }
    return Verdict::fails;
}

bool Trial::ignores_exit(const Test& test) const {
    return family_.replaces == Replaces::vertex && test.source.graph.edges.empty() &&
           extra_tokens_ <= 0;
}

Verdict Trial::judge(const Candidate& candidate, Verdict& alone) {
    constexpr std::size_t tests_per_check = 64;
    constexpr int most_unsolved = 3;
    if (alone == Verdict::fails) return alone;
    put_off_.clear();
    for (std::size_t index = alone == Verdict::passes ? 1 : 0; index < suite_.size(); ++index) {
        if (index == tests_.size()) tests_.push_back({&suite_.at(index, limits_)});
        if (index % tests_per_check == tests_per_check - 1) clock_.check();
        // Planarity takes longer to test than most candidates take to fail.
        if (index == std::min(early_tests, suite_.size() - 1) && family_.keep.planar &&
            !reducing::has_outer_ports(gadget_of(family_, candidate))) {
            return Verdict::fails;
        }
        Verdict verdict = run_quickly(candidate, tests_[index]);
        const bool in_full =
            verdict == Verdict::undecided && (index < early_tests || quick_.index() == 0);
        if (in_full) verdict = run_in_full(candidate, tests_[index]);
        if (index == 0 && ignores_exit(*tests_[0].test)) alone = verdict;
        if (verdict == Verdict::fails) return failed(index);
        if (verdict == Verdict::undecided) put_off_.push_back(index);
        if (in_full && put_off_.size() == most_unsolved) return Verdict::undecided;
    }
    int unsolved = 0;
    for (const std::size_t index : put_off_) {
        const Verdict verdict = run_in_full(candidate, tests_[index]);
        if (verdict == Verdict::fails) return failed(index);
        if (verdict == Verdict::undecided && ++unsolved == most_unsolved) break;
    }
    return unsolved > 0 ? Verdict::undecided : Verdict::passes;
}

}  // namespace lastmove::gadgets

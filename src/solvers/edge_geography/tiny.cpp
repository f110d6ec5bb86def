// Streams of small graphs. Positions are keyed by shape, so one table serves the whole stream, and
// a graph is mostly answered from what its subgraphs have left there.
#include <string>

#include "solvers/edge_geography/link_graph.hpp"
#include "solvers/edge_geography/pruning.hpp"
#include "solvers/edge_geography/solver.hpp"

namespace lastmove::edges {
namespace {

class TinyEdgeSolver final : public TinySolver {
public:
    TinyEdgeSolver(const Position& rules, Question question, const Tuning& tuning)
        : context_({.theory = false, .threads = 1, .memory = memory}, tuning),
          table_(context_.table<2>()),
          layout_{.rules = rules_of(rules)},
          wants_move_(question.move) {}

    std::optional<TinyAnswer> solve(const TinyGraph& graph) override {
        // The engine is counted from start to end, so that nothing adds up over a stream.
        const Budget::Scope counted(&context_.budget(), Budget::Scope::only_counts);
        lay_out(graph);
        context_.restart();
        Finding found;
        try {
            const auto engine = make_engine(layout_, context_, table_);
            context_.run([&](Worker& worker) { found = engine->solve(worker, query_); });
        } catch (const Stopped&) {
            return std::nullopt;
        }
        move_.clear();
        if (wants_move_ && found.option) spell(*found.option);
        return TinyAnswer{.first_wins = found.wins,
                          .move = move_,
                          .nodes = static_cast<std::uint32_t>(context_.nodes())};
    }

private:
    static constexpr std::size_t memory = std::size_t{300} << 20;
    static constexpr std::uint64_t most_nodes = 300'000;
    /// Larger graphs of a stream have too few subgraphs in common to pay for the relabelling.
    static constexpr int most_vertices_by_shape = 10;

    void lay_out(const TinyGraph& graph) {
        layout_.vertices = static_cast<Vertex>(graph.vertices);
        layout_.keyed_by_shape =
            graph.vertices <= most_vertices_by_shape && context_.uses_rule(pruning::shape_keys);
        layout_.links.clear();
        query_.links.clear();
        query_.vertices.clear();
        for (Vertex from = 0; from < layout_.vertices; ++from) {
            query_.vertices.push_back(from);
            for (Vertex to = from + 1; to < layout_.vertices; ++to) {
                if ((graph.neighbours[from] >> to & 1) == 0) continue;
                query_.links.push_back(static_cast<std::uint32_t>(layout_.links.size()));
                layout_.links.push_back({from, to});
            }
        }
    }

    void spell(Option option) {
        if (option.link == no_link) {
            move_ = "@";
        } else {
            const Link link = layout_.links[option.link];
            move_ = std::to_string(link.from ^ link.to ^ option.to) + '-';
        }
        move_ += std::to_string(option.to);
    }

    Context context_;
    Table<2>& table_;
    LinkGraph layout_;
    Query query_{.most_nodes = most_nodes};
    bool wants_move_;
    std::string move_;
};

}  // namespace

std::unique_ptr<TinySolver> make_tiny_solver(const Position& rules, Question question,
                                             const Tuning& tuning) {
    if (question.nimber) return nullptr;
    return std::make_unique<TinyEdgeSolver>(rules, question, tuning);
}

}  // namespace lastmove::edges

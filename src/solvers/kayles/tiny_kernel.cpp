// The short cut for streams of graphs of up to 16 vertices: the value of each position from those
// of all its options, kept in an array by vertex set.
#include <charconv>

#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

class TinyPairSolver final : public TinySolver {
public:
    TinyPairSolver(Placement game, bool misere, Question question)
        : game_(game), misere_(misere), question_(question), listed_(SmallValues::values(misere)) {}

    std::optional<TinyAnswer> solve(const TinyGraph& graph) override {
        next_stamp(graph.vertices);
        nodes_ = 0;
        TinyAnswer answer;
        if (game_ == Placement::arc_kayles) {
            answer.nimber = edge_value(graph, (1U << graph.vertices) - 1);
            if (question_.move && answer.nimber != 0) answer.move = winning_edge(graph);
        } else {
            const SmallGraph packed(graph, game_ == Placement::clique_forming);
            answer.nimber = vertex_value(packed, packed.vertices());
            if (question_.move && answer.nimber != 0) answer.move = winning_vertex(packed);
        }
        answer.first_wins = answer.nimber != 0;
        answer.nodes = nodes_;
        return answer;
    }

private:
    /// An entry of the memo is the stamp of its graph plus the value.
    static constexpr unsigned stamp_step = 32;

    void next_stamp(int vertices) {
        stamp_ += stamp_step;
        if (stamp_ > UINT16_MAX) {
            std::fill_n(memo_.begin(), used_, 0);
            stamp_ = stamp_step;
        }
        used_ = std::max(used_, 1U << vertices);
    }

    LASTMOVE_INLINE unsigned keep(unsigned set, unsigned options) {
        ++nodes_;
        const unsigned value = options == 0 && misere_ ? 1 : __builtin_ctz(~options);
        memo_[set] = stamp_ + value;
        return value;
    }

    unsigned vertex_value(const SmallGraph& graph, unsigned set) {
        if (const unsigned known = memo_[set] - stamp_; known < stamp_step) return known;
        unsigned options = 0;
        unsigned unlisted = 0;
        for (unsigned rest = set; rest != 0; rest &= rest - 1) {
            const int value = graph.look_up(listed_, graph.after(set, __builtin_ctz(rest)));
            options |= 1U << value;
            unlisted |= value == SmallValues::unlisted ? rest & -rest : 0;
        }
        for (; unlisted != 0; unlisted &= unlisted - 1) {
            options |= 1U << vertex_value(graph, graph.after(set, __builtin_ctz(unlisted)));
        }
        return keep(set, options);
    }

    /// Arc Kayles, on the set of vertices that no taken edge touches.
    unsigned edge_value(const TinyGraph& graph, unsigned set) {
        unsigned options = 0;
        for (unsigned higher = set; higher != 0;) {
            const int from = __builtin_ctz(higher);
            higher &= higher - 1;
            for (unsigned ends = higher & graph.neighbours[from]; ends != 0; ends &= ends - 1) {
                const unsigned left = set ^ 1U << from ^ (ends & -ends);
                const unsigned known = memo_[left] - stamp_;
                options |= 1U << (known < stamp_step ? known : edge_value(graph, left));
            }
        }
        return keep(set, options);
    }

    std::string_view winning_vertex(const SmallGraph& graph) {
        const unsigned all = graph.vertices();
        for (int move = 0; (all >> move) != 0; ++move) {
            const unsigned left = graph.after(all, move);
            const int value = graph.look_up(listed_, left);
            if (value == 0 || (value == SmallValues::unlisted && memo_[left] == stamp_)) {
                return {text_.data(), spell(text_.data(), move)};
            }
        }
        return {};
    }

    std::string_view winning_edge(const TinyGraph& graph) {
        const unsigned all = (1U << graph.vertices) - 1;
        for (int from = 0; from < graph.vertices; ++from) {
            for (int to = from + 1; to < graph.vertices; ++to) {
                const bool edge = (graph.neighbours[from] >> to & 1) != 0;
                if (!edge || memo_[all ^ 1U << from ^ 1U << to] != stamp_) continue;
                char* const dash = spell(text_.data(), from);
                *dash = '-';
                return {text_.data(), spell(dash + 1, to)};
            }
        }
        return {};
    }

    static char* spell(char* place, int vertex) {
        return std::to_chars(place, place + 2, vertex).ptr;
    }

    Placement game_;
    bool misere_;
    Question question_;
    const SmallValues& listed_;
    std::uint64_t nodes_ = 0;
    unsigned stamp_ = 0;
    /// How much of the memo has been written to.
    unsigned used_ = 0;
    std::array<char, 8> text_{};
    std::array<std::uint16_t, 1U << TinyGraph::most_vertices> memo_{};
};

}  // namespace

std::unique_ptr<TinySolver> tiny_solver(Placement game, bool misere, Question question) {
    return std::make_unique<TinyPairSolver>(game, misere, question);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

// The short cut for streams of graphs of up to 16 vertices: the value of each position from those
// of all its options, kept in an array by vertex set.
#include <charconv>

#include "solvers/kayles/small_graphs.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

LASTMOVE_INLINE unsigned mex_of(unsigned options, bool misere) {
    return options == 0 && misere ? 1 : __builtin_ctz(~options);
}

/// The values of Arc Kayles on labelled graphs, by their codes. Those of up to 7 vertices are kept
/// once they are found, so a whole stream shares them.
class ArcValues {
public:
    static constexpr int most_kept = 7;

    explicit ArcValues(bool misere) : misere_(misere), values_(2 * top_bit(most_kept)) {}

    /// For a graph whose options are kept: their values, as a mask.
    LASTMOVE_INLINE unsigned options(int vertices, Word code) {
        unsigned seen = 0;
        for (Word edges = ~code & (top_bit(vertices) - 1); edges != 0; edges &= edges - 1) {
            seen |= 1U << look_up(vertices - 2, extract_bits(code, spared[__builtin_ctzll(edges)]));
        }
        return seen;
    }

private:
    /// By pair, the pairs that have neither of its vertices.
    static constexpr auto spared = [] {
        std::array<Word, pairs_of(most_kept + 2)> masks{};
        for (int one = 1; one < most_kept + 2; ++one) {
            for (int other = 0; other < one; ++other) {
                const unsigned set = 0xFFFF ^ 1U << one ^ 1U << other;
                masks[pairs_of(one) + other] =
                    kept_pairs[0][set & 255][0] & kept_pairs[1][set >> 8][0];
            }
        }
        return masks;
    }();

    LASTMOVE_INLINE static Word top_bit(int vertices) { return Word{1} << pairs_of(vertices); }

    LASTMOVE_INLINE unsigned look_up(int vertices, Word code) {
        const unsigned entry = values_[top_bit(vertices) | code];
        return entry != 0 ? entry - 1 : find(vertices, code);
    }

    __attribute__((noinline)) unsigned find(int vertices, Word code) {
        const unsigned value = mex_of(options(vertices, code), misere_);
        values_[top_bit(vertices) | code] = value + 1;
        return value;
    }

    bool misere_;
    /// One more than the value, or 0.
    std::vector<std::uint8_t> values_;
};

class TinyPairSolver final : public TinySolver {
public:
    TinyPairSolver(Placement game, bool misere, Question question)
        : game_(game), misere_(misere), question_(question), listed_(SmallValues::values(misere)) {
        if (game == Placement::arc_kayles) arc_values_.emplace(misere);
    }

    std::optional<TinyAnswer> solve(const TinyGraph& graph) override {
        next_stamp(graph.vertices);
        nodes_ = 0;
        TinyAnswer answer;
        const SmallGraph packed(graph, game_ == Placement::clique_forming);
        const unsigned all = packed.vertices();
        answer.nimber = arc_values_ ? edge_value(packed, all) : vertex_value(packed, all);
        answer.nodes = nodes_;
        if (question_.move && answer.nimber != 0)
            answer.move = arc_values_ ? winning_edge(packed) : winning_vertex(packed);
        answer.first_wins = answer.nimber != 0;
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
        const unsigned value = mex_of(options, misere_);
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
    unsigned edge_value(const SmallGraph& graph, unsigned set) {
        if (const int size = __builtin_popcount(set); size <= ArcValues::most_kept + 2)
            return keep(set, arc_values_->options(size, graph.code(set)));
        unsigned options = 0;
        for (unsigned higher = set; higher != 0;) {
            const int from = __builtin_ctz(higher);
            higher &= higher - 1;
            for (unsigned ends = higher ^ graph.after(higher, from); ends != 0; ends &= ends - 1) {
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

    std::string_view winning_edge(const SmallGraph& graph) {
        const unsigned all = graph.vertices();
        for (int from = 0; (all >> from) != 0; ++from) {
            for (int to = from + 1; (all >> to) != 0; ++to) {
                const bool edge = graph.after(1U << to, from) == 0;
                if (!edge || edge_value(graph, all ^ 1U << from ^ 1U << to) != 0) continue;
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
    std::optional<ArcValues> arc_values_;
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

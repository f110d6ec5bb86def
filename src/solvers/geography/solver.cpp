#include "solvers/geography/solver.hpp"

#include <numeric>

#include "games/geography/geography_node.hpp"
#include "solvers/geography/engine.hpp"
#include "solvers/geography/guide.hpp"
#include "solvers/geography/theory.hpp"

namespace lastmove::geography {
namespace {

/// nauty cannot be interrupted, which rules out large graphs; small ones take less time than it.
constexpr Vertex most_vertices_for_symmetry = 256;
constexpr std::uint64_t least_height_for_symmetry = 12;

/// Above this, a start may take long enough to need a time limit of its own.
constexpr std::uint64_t most_height_for_one_search = 16;

std::uint64_t total_of(const Heights& heights) {
    return std::accumulate(heights.begin(), heights.end(), std::uint64_t{0});
}

/// Values the states of one arena.
class Valuer {
public:
    /// `start`, if given, is the state that all others follow from.
    Valuer(const Board& board, const Arena& arena, std::optional<ArenaState> start,
           Context& context)
        : board_(board), arena_(arena), start_(std::move(start)), context_(context) {}

    /// The labels for a state, if a polynomial case holds there. The last ones are kept: they
    /// serve every move of a state under restricted deletion, and an acyclic start for good.
    const Labelling* labelling_for(const ArenaState& placing) {
        if (!context_.theory()) return nullptr;
        if (labelling_ && labelling_->labels[placing.mine].covered &&
            (labels_last_ || labelled_heights_ == placing.heights)) {
            return &*labelling_;
        }
        labelling_ = label(arena_, placing, context_);
        if (!labelling_) return nullptr;
        labelled_heights_ = placing.heights;
        labels_last_ = labelling_->acyclic && start_ && start_->heights == placing.heights;
        return &*labelling_;
    }

    /// None if the label does not answer the question.
    std::optional<Answer> read(const Labelling& labelling, Vertex token, Player mover,
                               Question question) const {
        const Label& own = labelling.labels[token];
        if (question.nimber && own.wins && !labelling.acyclic) return std::nullopt;
        Answer answer = answer_for(mover, own.wins);
        answer.method = labelling.method();
        if (question.nimber) answer.nimber = own.nimber;
        if (own.wins && own.replies[0] != no_vertex) {
            answer.move = spell(token, {own.replies[0], token});
        }
        return answer;
    }

    Answer value(const ArenaState& placing, Player mover, Question question) {
        std::optional<Answer> answer;
        if (const Labelling* labelling = labelling_for(placing)) {
            answer = read(*labelling, placing.mine, mover, question);
            if (answer) return *answer;
            answer = read(*labelling, placing.mine, mover, {});
            answer->method = Answer().method;
        } else if (question.move && can_move(placing)) {
            GeographySearch& search = engine();
            std::optional<Step> step;
            context_.run([&](Worker& worker) { step = search.winning_step(worker, placing); });
            answer = answer_for(mover, step.has_value());
            if (step) answer->move = spell(placing.mine, *step);
        } else {
            answer = answer_for(mover, engine().wins(placing));
        }
        if (question.nimber) {
            answer->nimber = answer->winner == win_for(mover) ? engine().nimber_of_win(placing) : 0;
        }
        return *answer;
    }

    GeographySearch& engine() {
        if (engine_) return *engine_;
        Symmetries symmetries;
        if (start_ && context_.uses_rule(rule::symmetry) &&
            arena_.size() <= most_vertices_for_symmetry &&
            total_of(arena_.heights()) >= least_height_for_symmetry) {
            symmetries = Symmetries(arena_, *start_);
        }
        const bool packs = context_.set_words(arena_.size()) <= words_for(most_packed_vertices) &&
                           arena_.tallest() <= most_packed_height;
        const auto make =
            packs ? LASTMOVE_PICK_KERNEL(context_.kernels(), packed_engine) : sparse_engine;
        engine_ = make(arena_, std::move(symmetries), context_);
        return *engine_;
    }

private:
    Move spell(Vertex from, Step step) const {
        return board_.spell(arena_.on_board(from), arena_.on_board(step));
    }

    bool can_move(const ArenaState& placing) const {
        const int least = std::max(1, placing.heights[placing.mine] - 1);
        const auto exits = arena_.out()[placing.mine];
        return std::any_of(exits.begin(), exits.end(), [&](Vertex to) {
            return to != placing.theirs && placing.heights[to] >= least;
        });
    }

    const Board& board_;
    const Arena& arena_;
    std::optional<ArenaState> start_;
    Context& context_;
    std::unique_ptr<GeographySearch> engine_;
    std::optional<Labelling> labelling_;
    Heights labelled_heights_;
    bool labels_last_ = false;
};

class GeographySolver final : public Solver {
public:
    GeographySolver(const GeographyState& root, Context& context)
        : Solver(context),
          arena_(root.board(), root.heights(), root.tokens(), context),
          valuer_(root.board(), arena_, arena_.state_of(root), context) {}

    Answer solve(const State& state, Question question) override {
        const auto& own = static_cast<const GeographyState&>(state);
        return valuer_.value(arena_.state_of(own), own.to_move(), question);
    }

    /// One labelling gives all the rest of a line, where solving each state would be quadratic.
    std::vector<Move> best_line(const State& state) override {
        std::vector<Move> line;
        GeographyState now = static_cast<const GeographyState&>(state);
        for (;;) {
            context().check_limits();
            const ArenaState placing = arena_.state_of(now);
            const Labelling* labelling = valuer_.labelling_for(placing);
            if (labelling != nullptr &&
                (labelling->acyclic || labelling->labels[placing.mine].wins)) {
                play_out(arena_, *labelling, now, line);
                return line;
            }
            const std::vector<Step> steps = now.steps();
            if (steps.empty()) return line;
            const Answer answer = valuer_.value(placing, now.to_move(), {.move = true});
            line.push_back(now.play(answer.move.value_or(now.spell(steps.front()))));
        }
    }

    const Arena& arena() const { return arena_; }
    GeographySearch& engine() { return valuer_.engine(); }

private:
    Arena arena_;
    Valuer valuer_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const Position& /*position*/, const State& root,
                                    Context& context) {
    return std::make_unique<GeographySolver>(static_cast<const GeographyState&>(root), context);
}

std::optional<std::vector<Answer>> solve_starts(const Position& position, Question question,
                                                Context& context) {
    const Board board(position);
    const Heights heights = heights_of(position);
    std::vector<Vertex> starts;
    for (Vertex vertex = 0; vertex < heights.size(); ++vertex) {
        if (heights[vertex] > 0) starts.push_back(vertex);
    }
    const bool small = total_of(heights) <= most_height_for_one_search;
    if (!small && !context.theory()) return std::nullopt;
    const Arena arena(board, heights, starts, context);
    std::vector<Vertex> everywhere(arena.size());
    std::iota(everywhere.begin(), everywhere.end(), 0);
    const std::optional<Labelling> labelling =
        context.theory() ? label(arena, arena.heights(), everywhere, context) : std::nullopt;

    Valuer valuer(board, arena, std::nullopt, context);
    std::vector<Answer> answers(heights.size());
    for (const Vertex start : everywhere) {
        std::optional<Answer> answer;
        if (labelling) answer = valuer.read(*labelling, start, Player::first, question);
        if (!answer && !small) return std::nullopt;
        if (!answer)
            answer = valuer.value({arena.heights(), start, start}, Player::first, question);
        answers[arena.on_board(start)] = *std::move(answer);
    }
    return answers;
}

std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& /*claim*/,
                                         Solver& solver, Context& context) {
    const auto& state = static_cast<const GeographyState&>(root);
    auto& own = static_cast<GeographySolver&>(solver);
    if (state.heights().size() > proof::GeographyNode::most_vertices) return nullptr;
    return make_geography_guide(state, own.arena(), own.engine(), context);
}

}  // namespace lastmove::geography

#include "solvers/edge_geography/solver.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "games/edge_geography/edge_node.hpp"
#include "solvers/edge_geography/chain_search.hpp"
#include "solvers/edge_geography/guide.hpp"
#include "solvers/edge_geography/link_graph.hpp"
#include "solvers/edge_geography/pruning.hpp"
#include "solvers/edge_geography/theory.hpp"

namespace lastmove::edges {
namespace {

/// What the remaining graphs, lists and orders of one question take in all.
constexpr std::uint64_t bytes_per_piece = 256;

/// The memory for writing the paths out.
std::size_t expansion_bytes(const RemainingGraph& remaining) {
    const std::uint64_t pieces = remaining.total_length() - remaining.pieces.size();
    // No memory limit is that high, and vertices are counted in 32 bits.
    return pieces > std::min<std::uint64_t>(INT32_MAX, SIZE_MAX / bytes_per_piece)
               ? SIZE_MAX
               : pieces * bytes_per_piece;
}

Answer answer_of(const EdgeAnswer& verdict, const EdgeBoard& board, Player mover) {
    Answer answer = answer_for(mover, verdict.wins);
    answer.nimber = verdict.nimber;
    answer.method = verdict.method;
    if (const auto* slide = std::get_if<Slide>(&verdict.move)) answer.move = board.spell(*slide);
    if (const auto* place = std::get_if<Place>(&verdict.move)) {
        answer.move = '@' + board.spell(*place);
    }
    return answer;
}

/// A search built on one remaining graph, which serves all that are part of it.
struct Stage {
    Stage(const RemainingGraph& remaining, Context& context, Table<2>& table)
        : places(remaining.places),
          layout(link_graph_of(remaining, context)),
          engine(make_engine(layout, context, table)) {}

    std::vector<Place> places;
    LinkGraph layout;
    std::unique_ptr<EdgeSearch> engine;
};

class EdgeSolver final : public Solver {
public:
    explicit EdgeSolver(Context& context) : Solver(context), table_(context.table<2>()) {
        // A key names its link graph or shape, or its chains by their places: never a number of one
        // run.
        context.keep(table_, "edge geography 1");
    }

    Answer solve(const State& state, Question question) override {
        const auto& game = static_cast<const EdgeGeographyState&>(state);
        const bool rooted = game.token(game.to_move()) != off_board;
        Answer answer =
            answer_of(judge(game, question.nimber && rooted), game.board(), game.to_move());
        if (question.nimber && !rooted) {
            const bool lost = answer.winner != win_for(game.to_move());
            answer.nimber = lost ? 0 : least_missing_nimber(state);
        }
        return answer;
    }

    Table<2>& table() { return table_; }

private:
    Nimber least_missing_nimber(const State& state) {
        std::set<Nimber> values;
        for (const Move& move : state.moves()) {
            const auto child = state.clone();
            child->play(move);
            values.insert(*solve(*child, {.nimber = true}).nimber);
        }
        Nimber least = 0;
        while (values.contains(least)) ++least;
        return least;
    }

    EdgeAnswer judge(const EdgeGeographyState& game, bool nimber) {
        context().check_limits();
        RemainingGraph remaining = reachable_part(remaining_graph_of(game));
        if (remaining.rules.partizan) return judge_partizan(std::move(remaining));
        return judge_impartial(std::move(remaining), nimber);
    }

    std::optional<EdgeAnswer> by_theory(const RemainingGraph& remaining) const {
        return context().theory() ? polynomial_answer(remaining, context()) : std::nullopt;
    }

    EdgeAnswer judge_impartial(RemainingGraph remaining, bool nimber) {
        if (remaining.rooted() && context().uses_rule(pruning::short_paths)) {
            // Each state contracts differently, and so shares no table with the others.
            if (context().set_words(remaining.pieces.size()) > 4) remaining = contracted(remaining);
            remaining = shortened(std::move(remaining));
        }
        context().need(expansion_bytes(remaining));
        remaining = expanded(std::move(remaining));
        if (!remaining.rules.misere && context().uses_rule(pruning::pairs)) {
            remaining = reachable_part(without_pairs(std::move(remaining)));
        }
        std::optional<EdgeAnswer> verdict = by_theory(remaining);
        if (!verdict) verdict = search(remaining);
        if (nimber && !verdict->nimber) {
            verdict->nimber = verdict->wins ? search_nimber(remaining) : 0;
            verdict->method = "search";
        }
        return *verdict;
    }

    EdgeAnswer judge_partizan(RemainingGraph remaining) {
        if (remaining.rooted()) {
            if (auto verdict = by_theory(remaining)) return *verdict;
            if (auto chains = as_chains(remaining)) {
                return search_chains(*std::move(chains), context(), table_);
            }
        }
        context().need(expansion_bytes(remaining));
        remaining = expanded(std::move(remaining));
        if (auto verdict = remaining.rooted() ? std::nullopt : by_theory(remaining))
            return *verdict;
        return search(remaining);
    }

    /// Bit sets are quicker while they fit two words, and where paths are too few to matter.
    std::optional<RemainingGraph> as_chains(const RemainingGraph& remaining) const {
        if (remaining.rules.directed || remaining.rules.misere) return std::nullopt;
        const std::uint64_t length = remaining.total_length();
        const bool wide = context().set_words(std::min<std::uint64_t>(length, 1024)) > 2;
        if (!wide || !context().uses_rule(pruning::chains)) return std::nullopt;
        RemainingGraph chains = contracted(remaining);
        if (3 * chains.pieces.size() > 2 * length) return std::nullopt;
        return chains;
    }

    /// The first stage is the root's, which most later states are part of; so it is kept.
    std::pair<EdgeSearch*, Query> stage_for(const RemainingGraph& remaining) {
        for (const auto& stage : stages_) {
            if (!stage) continue;
            if (auto query = embed(remaining, stage->layout, stage->places)) {
                return {stage->engine.get(), *std::move(query)};
            }
        }
        std::unique_ptr<Stage>& stage = stages_[stages_[0] ? 1 : 0];
        stage.reset();
        stage = std::make_unique<Stage>(remaining, context(), table_);
        return {stage->engine.get(), *embed(remaining, stage->layout, stage->places)};
    }

    EdgeAnswer search(const RemainingGraph& remaining) {
        const std::pair<EdgeSearch*, Query> stage = stage_for(remaining);
        const Query& query = stage.second;
        Finding found;
        context().run([&](Worker& worker) { found = stage.first->solve(worker, query); });
        if (!found.option) return {.wins = found.wins};
        const auto index_of = [](const auto& items, auto item) {
            return std::find(items.begin(), items.end(), item) - items.begin();
        };
        const auto to = static_cast<Vertex>(index_of(query.vertices, found.option->to));
        if (found.option->link == no_link) return {.wins = true, .move = remaining.places[to]};
        const Stretch& piece = remaining.pieces[index_of(query.links, found.option->link)];
        return {.wins = true, .move = piece.to == to ? piece.out : piece.back};
    }

    Nimber search_nimber(const RemainingGraph& remaining) {
        const std::pair<EdgeSearch*, Query> stage = stage_for(remaining);
        Nimber nimber = 0;
        context().run([&](Worker& worker) { nimber = stage.first->nimber(worker, stage.second); });
        return nimber;
    }

    Table<2>& table_;
    std::array<std::unique_ptr<Stage>, 2> stages_;
};

}  // namespace

std::unique_ptr<Solver> make_solver(const Position& /*position*/, const State& root,
                                    Context& context) {
    // The searches rely on the order in which alternating turns place the tokens.
    const auto& game = static_cast<const EdgeGeographyState&>(root);
    if (game.token(game.to_move()) != off_board && game.token(other(game.to_move())) == off_board)
        return default_solver(context);
    return std::make_unique<EdgeSolver>(context);
}

std::optional<std::vector<Answer>> solve_every_start(const Position& position, Question question,
                                                     Context& context) {
    if (!context.theory() || position.graph.vertices == 0) return std::nullopt;
    Position rooted = position;
    rooted.settings["tokens"] = {0};
    const EdgeGeographyState game(rooted);
    RemainingGraph remaining = expanded(shortened(remaining_graph_of(game)));
    if (!position.misere) remaining = without_pairs(std::move(remaining));
    if (question.nimber && !remaining.rules.directed) return std::nullopt;
    const StartValues value_at = impartial_values(remaining, context);
    if (!value_at) return std::nullopt;
    std::vector<Answer> answers;
    for (Vertex vertex = 0; vertex < position.graph.vertices; ++vertex) {
        context.check_limits();
        answers.push_back(answer_of(value_at(vertex), game.board(), Player::first));
    }
    return answers;
}

std::unique_ptr<proof::Guide> make_guide(const State& root, const proof::Claim& claim,
                                         Solver& solver, Context& context) {
    const auto& state = static_cast<const EdgeGeographyState&>(root);
    if (!proof::EdgeNode::can_pack(state)) return nullptr;
    // An even kernel or the lack of a cycle makes a proof of a few steps.
    const RemainingGraph remaining = reachable_part(remaining_graph_of(state));
    if (!state.rules().partizan && context.theory() && polynomial_answer(remaining, context) &&
        claim.nimber == 0)
        return nullptr;
    return make_edge_guide(state, static_cast<EdgeSolver&>(solver).table(), context);
}

}  // namespace lastmove::edges

#include "solvers/written/compiled_forms.hpp"
#include "solvers/written/compiled_game.hpp"
#include "solvers/written/maker_breaker_game.hpp"

namespace lastmove::written::LASTMOVE_KERNEL {
namespace {

/// Answers the questions about a state, on the game's present graph.
template <int Words>
class Questions {
public:
    explicit Questions(const CompiledGame<Words>& game) : game_(game) {}

    Solution solve(Worker& worker, const Word* state, Side side, Question question) const {
        if (game_.rules.is_for_score()) return best_score(worker, state, side);
        if constexpr (Words == 1) {
            if (game_.program.maker_breaker) {
                if (auto found = MakerBreakerGame(game_).solve(worker, state, side, question))
                    return *found;
            }
        }
        Solution solution{.value = -1};
        // A player who does not win with the draws against them may still win with them in favour.
        for (const Side has_draws : {opponent(side), side}) {
            const bool may_draw = game_.rules.finish == Finish::draw;
            const CompiledOutcomes<Words> game(
                game_, may_draw ? static_cast<Asked>(has_draws) : Asked::left_has_draws);
            const CompiledNode root = game.root(state, side);
            CompiledNodes options;
            const std::optional<bool> at_once = game.list(worker, root, options);
            const int found =
                at_once ? options.size() - 1 : outcome::find_win(game, worker, options);
            if (found >= 0) solution.move = options[found].index;
            if (at_once.value_or(found >= 0)) solution.value = has_draws == side ? 0 : 1;
            if (solution.value >= 0 || !may_draw) break;
        }
        if (question.nimber && solution.value > 0) {
            const CompiledValues<Words> game(game_, Asked::nimber);
            solution.nimber = nimber::value_of_win(game, worker, game.root(state, side));
        }
        return solution;
    }

private:
    Solution best_score(Worker& worker, const Word* state, Side side) const {
        const CompiledValues<Words> game(game_, Asked::score);
        const CompiledNode root = game.root(state, side);
        CompiledNodes options;
        game.list(worker, root, options);
        const auto [points, best] = score::best_of(game, worker, options);
        return {.value = points,
                .move = best < 0 ? std::nullopt : std::optional(options[best].index)};
    }

    const CompiledGame<Words>& game_;
};

template <int Words>
class SearchOf final : public CompiledSearch {
public:
    SearchOf(const Program& program, const WrittenState& root, const PackedState& packed_root,
             Context& context)
        : context_(context),
          graph_(root.instance().board.graph()),
          game_(program, root.rules(), root.instance().misere,
                {program, static_cast<int>(graph_.vertices), static_cast<int>(graph_.edges.size()),
                 0},
                context, "written game 1, words " + std::to_string(Words)) {
        game_.set_graph(graph_, root.instance().board.columns());
        if (context.uses_rule(rule::symmetry))
            game_.keys.use_symmetries(symmetries_of(root), packed_root);
    }

    Solution solve(const PackedState& state, Side side, Question question) override {
        const PackedState whole = with_all_picks(state);
        Solution solution;
        context_.run([&](Worker& worker) {
            solution = Questions(game_).solve(worker, whole.data(), side, question);
        });
        return solution;
    }

    values::Ref value(const PackedState& state, value::Space& space) override {
        if (!forms_) forms_.emplace(game_, context_);
        return forms_->value(with_all_picks(state), space);
    }

private:
    /// Every pick may be legal.
    PackedState with_all_picks(PackedState state) const {
        for (const Sort sort : game_.program.narrowed) {
            const Bits<Words>& all = game_.board.sets()[sort == Sort::edges ? 2 : 1];
            for (int word = 0; word < Words; ++word) state.push_back(all.word(word));
        }
        return state;
    }

    Context& context_;
    const Graph& graph_;
    CompiledGame<Words> game_;
    std::optional<CompiledForms<Words>> forms_;
};

/// One table serves a stream, with the number of each graph in its keys.
class TinySearch final : public TinySolver {
public:
    TinySearch(Program program, std::shared_ptr<const Rules> rules, bool misere, Side first_player,
               Question question, const Tuning& tuning)
        : program_(std::move(program)),
          rules_(std::move(rules)),
          first_player_(first_player),
          question_(question),
          context_({.threads = 1, .time = most_seconds}, with_small_table(tuning)),
          game_(program_, *rules_, misere,
                {program_, TinyGraph::most_vertices, most_edges, salt_bits}, context_, {}),
          start_(program_.state_words) {
        game_.most_nodes = most_nodes;
    }

    std::optional<TinyAnswer> solve(const TinyGraph& tiny) override {
        graph_.vertices = tiny.vertices;
        graph_.edges.clear();
        for (Vertex to = 0; to < graph_.vertices; ++to) {
            for (unsigned lower = tiny.neighbours[to] & ((1U << to) - 1); lower != 0;
                 lower &= lower - 1) {
                graph_.edges.push_back({static_cast<Vertex>(__builtin_ctz(lower)), to});
            }
        }
        if ((rules_->uses_edges && graph_.edges.size() > most_edges) ||
            ++game_.salt >> salt_bits != 0)
            return std::nullopt;
        context_.restart();
        Solution solution;
        // The full solver gets what is too long, and says what is wrong with faulty rules.
        try {
            const Budget::Scope scope(&context_.budget());
            game_.set_graph(graph_, 0);
            const ChildResult result = lay_out_start();
            solution.value = result == ChildResult::won ? -1 : 1;
            if (result == ChildResult::open) {
                context_.run([&](Worker& worker) {
                    solution =
                        Questions(game_).solve(worker, start_.data(), first_player_, question_);
                });
            }
        } catch (const Stopped&) {
            return std::nullopt;
        } catch (const FaultyLine&) {
            return std::nullopt;
        } catch (const OutOfRange&) {
            return std::nullopt;
        }
        return answer_of(solution);
    }

private:
    static constexpr int most_edges = 64;
    static constexpr int salt_bits = 29;
    static constexpr std::uint64_t most_nodes = 300'000;
    /// Rules can make one node dear, and only the full solver has the user's limits.
    static constexpr double most_seconds = 0.2;

    /// One that stays in the processor's cache.
    static Tuning with_small_table(Tuning tuning) {
        tuning.table_bytes = std::size_t{1} << 19;
        tuning.keeper = nullptr;
        return tuning;
    }

    /// The result is that of the player who does not move first.
    ChildResult lay_out_start() {
        Machine<1>& machine = game_.workers[0].machine;
        ChildResult result = ChildResult::open;
        machine.run(program_.start, [&](const Emission& start, ChildResult ended) {
            for (std::size_t word = 0; word < start_.size(); ++word)
                start_[word] = machine.words()[start.state[word]];
            result = ended;
            return true;
        });
        return result;
    }

    std::optional<TinyAnswer> answer_of(const Solution& solution) const {
        const auto nodes = static_cast<std::uint32_t>(context_.nodes());
        if (!rules_->is_for_score())
            return TinyAnswer{.first_wins = solution.value > 0,
                              .is_draw = solution.value == 0,
                              .nimber = solution.nimber,
                              .nodes = nodes};
        const bool first_maximises =
            (first_player_ == Side::left) == (rules_->finish == Finish::left_maximises);
        if (std::abs(solution.value) > INT32_MAX) return std::nullopt;
        return TinyAnswer{
            .has_score = true,
            .nodes = nodes,
            .score = static_cast<std::int32_t>(first_maximises ? solution.value : -solution.value)};
    }

    Program program_;
    std::shared_ptr<const Rules> rules_;
    Side first_player_;
    Question question_;
    Context context_;
    CompiledGame<1> game_;
    Graph graph_;
    std::vector<Word> start_;
};

}  // namespace

std::unique_ptr<CompiledSearch> make_compiled_search(const Program& program,
                                                     const WrittenState& root,
                                                     const PackedState& packed_root,
                                                     Context& context) {
    if (program.set_words == 1)
        return std::make_unique<SearchOf<1>>(program, root, packed_root, context);
    if (program.set_words == 2)
        return std::make_unique<SearchOf<2>>(program, root, packed_root, context);
    return std::make_unique<SearchOf<4>>(program, root, packed_root, context);
}

std::unique_ptr<TinySolver> make_tiny_search(Program program, std::shared_ptr<const Rules> rules,
                                             bool misere, Side first_player, Question question,
                                             const Tuning& tuning) {
    return std::make_unique<TinySearch>(std::move(program), std::move(rules), misere, first_player,
                                        question, tuning);
}

}  // namespace lastmove::written::LASTMOVE_KERNEL

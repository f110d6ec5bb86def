#include "solvers/written/compiled_solver.hpp"

#include <cstring>
#include <map>
#include <stdexcept>

#include "base/text.hpp"
#include "solvers/written/compiled_search.hpp"

namespace lastmove::written {
namespace {

class CompiledSolver final : public Solver {
public:
    CompiledSolver(Program program, const WrittenState& root, Context& context)
        : Solver(context),
          program_(std::move(program)),
          search_(LASTMOVE_PICK_KERNEL(context.kernels(), make_compiled_search)(
              program_, root, packed(root), context)) {}

    Answer solve(const State& plain, Question question) override {
        const auto& state = static_cast<const WrittenState&>(plain);
        if (state.ended_for()) return {.winner = state.result()};
        Solution solution;
        try {
            solution = search_->solve(packed(state), state.side(), question);
        } catch (const FaultyLine& line) {
            throw explained(state, line);
        }
        Answer answer = answer_for(state.to_move(), solution.value > 0);
        if (solution.value == 0) answer.winner = Winner::draw;
        if (state.rules().is_for_score()) answer = answer_with_gain(state, solution.value);
        if (question.nimber) answer.nimber = solution.nimber;
        if (solution.move && question.move)
            answer.move = state.spell(state.picked_moves().at(*solution.move));
        return answer;
    }

    values::Ref value(const State& state, value::Space& space) {
        return search_->value(packed(static_cast<const WrittenState&>(state)), space);
    }

private:
    PackedState packed(const WrittenState& state) const {
        PackedState words(program_.key_words);
        for (const Slot& slot : program_.slots) {
            const Value& value = state.values()[slot.variable];
            if (slot.sort == Sort::number) words[slot.offset] = value.number;
            std::copy(value.numbers.begin(), value.numbers.end(),
                      reinterpret_cast<std::uint8_t*>(&words[slot.offset]));
            for (int word = 0; word < value.set.words(); ++word)
                words[slot.offset + word] = value.set.word(word);
        }
        return words;
    }

    /// The plain rules say what has gone wrong on a line.
    static InputError explained(WrittenState state, const FaultyLine& faulty) {
        std::vector<Move> line;
        std::map<std::string, std::size_t> seen{{state.key(), 0}};
        try {
            for (const int index : faulty.moves) {
                const PickedMove move = state.picked_moves().at(index);
                line.push_back(state.spell(move));
                state.play(move);
                const auto [first, is_new] = seen.emplace(state.key(), line.size());
                if (!is_new) return endless_play(line, first->second);
            }
            for (const PickedMove& move : state.picked_moves()) {
                line.push_back(state.spell(move));
                WrittenState(state).play(move);
                line.pop_back();
            }
        } catch (const InputError& error) {
            return on_line(error, line);
        }
        throw std::logic_error("the compiled rules have a fault that the plain ones lack");
    }

    Program program_;
    std::unique_ptr<CompiledSearch> search_;
};

class CompiledValuer final : public Valuer {
public:
    CompiledValuer(std::unique_ptr<CompiledSolver> solver, const Position& position,
                   value::Space& space)
        : solver_(std::move(solver)), position_(position), space_(space) {}

    values::Ref value(const State& state) override {
        try {
            return solver_->value(state, space_);
        } catch (const FaultyLine&) {
            // The plain rules meet the same fault, and say what it is.
            return plain_valuer(position_, space_)->value(state);
        }
    }

private:
    std::unique_ptr<CompiledSolver> solver_;
    const Position& position_;
    value::Space& space_;
};

std::optional<Program> compiled(const Rules& rules, const CompileOptions& options) {
    try {
        return compile(rules, options);
    } catch (const TooComplex&) {
        return std::nullopt;
    }
}

std::unique_ptr<CompiledSolver> compiled_solver(const WrittenState& root, Context& context) {
    const GraphBoard& board = root.instance().board;
    const int words = context.set_words(64 * static_cast<std::size_t>(board.none().words()));
    if (words > words_for(most_members) || !context.uses_rule(rule::compiled)) return nullptr;
    CompileOptions options{
        .set_words = words == 3 ? 4 : words,
        .numbers_words = 2 * static_cast<int>(std::max<Vertex>(1, (board.vertices() + 15) / 16)),
        .narrows = context.uses_rule(rule::narrowing),
        .drops_unreachable = context.uses_rule(rule::reach),
        .finds_maker_breaker = context.uses_rule(rule::maker_breaker)};
    for (const Value& value : root.values()) {
        const bool is_parameter =
            root.rules().variables[options.numbers.size()].kind == Variable::Kind::parameter;
        options.numbers.push_back(is_parameter ? std::optional(value.number) : std::nullopt);
    }
    std::optional<Program> program = compiled(root.rules(), options);
    return program ? std::make_unique<CompiledSolver>(*std::move(program), root, context) : nullptr;
}

}  // namespace

std::unique_ptr<Solver> make_compiled_solver(const WrittenState& root, Context& context) {
    return compiled_solver(root, context);
}

std::unique_ptr<Valuer> make_compiled_valuer(const Position& position, const WrittenState& root,
                                             value::Space& space) {
    std::unique_ptr<CompiledSolver> solver = compiled_solver(root, space.context());
    return solver ? std::make_unique<CompiledValuer>(std::move(solver), position, space) : nullptr;
}

std::unique_ptr<TinySolver> make_tiny_solver(std::shared_ptr<const Rules> rules,
                                             const std::vector<GivenStart>& starts, bool misere,
                                             Side first_player, Question question,
                                             const Tuning& tuning) {
    if (question.move || rules->uses_columns || rules->uses_even) return nullptr;
    CompileOptions options{.numbers_words = 2, .first_player = first_player};
    for (const GivenStart& start : starts) {
        const bool is_number = rules->variables[options.numbers.size()].type() == Type::number;
        if (start && (!is_number || start->size() != 1 ||
                      start->front() != static_cast<std::int32_t>(start->front())))
            return nullptr;
        options.numbers.push_back(start ? std::optional<std::int32_t>(start->front())
                                        : std::nullopt);
    }
    std::optional<Program> program = compiled(*rules, options);
    if (!program) return nullptr;
    return LASTMOVE_PICK_KERNEL(tuning.kernels(), make_tiny_search)(
        *std::move(program), std::move(rules), misere, first_player, question, tuning);
}

}  // namespace lastmove::written

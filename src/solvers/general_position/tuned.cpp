#include "solvers/general_position/family_forms.hpp"
#include "solvers/general_position/solver.hpp"
#include "solvers/kayles/item_steps.hpp"
#include "solvers/registry.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove {
namespace general_position {
namespace {

std::unique_ptr<Solver> make_solver(const Position& /*position*/, const State& root,
                                    Context& context) {
    return std::make_unique<GeneralPositionSolver>(static_cast<const PlacementState&>(root),
                                                   context);
}

std::optional<Answer> family_theory(const Position& position, Question question, Context& context) {
    if (!position.settings.numbers("chosen").empty()) return std::nullopt;
    const std::optional<PointAnswer> verdict =
        closed_form_for(parse_family(position.family), position.misere, question, context);
    if (!verdict) return std::nullopt;
    Answer answer = answer_for(Player::first, verdict->wins);
    if (question.nimber) answer.nimber = verdict->nimber;
    if (verdict->move) answer.move = std::to_string(*verdict->move);
    answer.method = verdict->method;
    return answer;
}

std::unique_ptr<TinySolver> make_tiny(const Position& rules, Question question,
                                      const Tuning& tuning) {
    const bool misere = game_of(rules).misere.value_or(rules.misere);
    return LASTMOVE_PICK_KERNEL(tuning.kernels(), make_tiny_solver)(misere, question);
}

}  // namespace
}  // namespace general_position

TunedSolver tuned_general_position(const Game& /*game*/) {
    return {.solver = general_position::make_solver,
            .family_theory = general_position::family_theory,
            .tiny = general_position::make_tiny,
            .step_finder = proof::make_item_finder,
            .guide = general_position::make_guide};
}

}  // namespace lastmove

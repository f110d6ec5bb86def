#include "core/families.hpp"
#include "solvers/kayles/engine.hpp"
#include "solvers/kayles/item_steps.hpp"
#include "solvers/kayles/paths.hpp"
#include "solvers/kayles/solver.hpp"
#include "solvers/registry.hpp"
#include "solvers/step_finder.hpp"

namespace lastmove {
namespace kayles {
namespace {

std::unique_ptr<TinySolver> tiny_pair_solver(const Position& rules, Question question,
                                             const Tuning& tuning) {
    const Placement rule =
        static_cast<const PlacementState&>(*game_of(rules).start(rules)).board().rule;
    return LASTMOVE_PICK_KERNEL(tuning.kernels(), tiny_solver)(rule, rules.misere, question);
}

/// A long path or cycle is not built. Its edges conflict as the vertices of another one do.
std::optional<Answer> family_theory(const Position& position, Question /*question*/,
                                    Context& context) {
    const Family family = parse_family(position.family);
    const bool cycle = family.name == "cycle";
    const bool arcs = game_of(position).plays_edges;
    if ((!cycle && family.name != "path") || position.misere || !context.uses_rule(rule::paths) ||
        (!arcs && !position.settings.numbers("chosen").empty())) {
        return std::nullopt;
    }
    const FamilySize size = size_of(family);
    const std::uint64_t items = arcs ? size.edges : size.vertices;
    Paths paths = Paths::periodic(context);
    const Nimber nimber = paths.nimber(items, cycle);
    if (!paths.used_period()) return std::nullopt;
    Answer answer = answer_for(Player::first, nimber != 0);
    answer.nimber = nimber;
    answer.method = "period of paths";
    if (nimber != 0) {
        const std::size_t place = paths.place_for(items, cycle, 0).value();
        answer.move = std::to_string(place) + (arcs ? "-" + std::to_string(place + 1) : "");
    }
    return answer;
}

}  // namespace
}  // namespace kayles

TunedSolver tuned_kayles(const Game& game) {
    const int takes_from_paths = game.plays_edges ? 2 : game.name == "node-kayles" ? 3 : 0;
    return {.solver = kayles::make_solver,
            .family_theory = takes_from_paths > 0 ? kayles::family_theory : nullptr,
            .tiny = kayles::tiny_pair_solver,
            .step_finder = proof::make_item_finder,
            .guide = kayles::make_guide,
            .misere_nimbers = true,
            .takes_from_paths = takes_from_paths};
}

}  // namespace lastmove

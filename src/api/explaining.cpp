// The reduced position of a formula, and what the moves on it mean.
#include <algorithm>
#include <chrono>
#include <utility>

#include "api/board_json.hpp"
#include "core/names.hpp"
#include "games/game.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "reductions/chain.hpp"
#include "search/context.hpp"

namespace lastmove::api {
namespace {

using Clock = std::chrono::steady_clock;

/// The page asks again when it reaches the end of a plan.
constexpr std::size_t longest_plan = 20'000;

Json step_json(const Step& step) {
    return {{"move", step.move}, {"player", to_string(step.player)}, {"meaning", step.meaning},
            {"role", step.role}, {"literal", step.literal},          {"clause", step.clause}};
}

/// The reductions that take this position, and make one of it that the page can show.
Json reductions_from(const Position& position) {
    Json names = Json::array();
    for (const ReductionInfo& info : reductions()) {
        if (std::ranges::count(info.from, position.game) == 0) continue;
        try {
            check_fits_page(prepared(reduce(info.name, position).position));
            names.push_back(info.name);
        } catch (const InputError&) {
            continue;
        }
    }
    return names;
}

}  // namespace

Json list_sequels(const Json& request, const Asker& /*asker*/) {
    Position position = position_in(request);
    Json sequels = Json::array();
    for (const std::string& name : split_list(request.at("chain").get<std::string>())) {
        try {
            position = reduce(name, position).position;
            check_fits_page(position);
        } catch (const InputError&) {
            break;
        }
        sequels.push_back(reductions_from(position));
    }
    return sequels;
}

Json reduce_formula(const Json& request, const Asker& /*asker*/) {
    const Position source = position_in(request);
    if (game_of(source).board != Board::formula) throw InputError("this is not a formula");
    const Reduced reduced = reduce(request.at("chain").get<std::string>(), source);
    Json answer = position_json(prepared(reduced.position), false, reduced.notes);
    answer["formula"] = formula_json(reduced.formula);
    answer["flips"] = reduced.flips;
    return answer;
}

Json explain_moves(const Json& request, const Asker& asker) {
    Reduced reduced;
    const auto chain = request.at("chain").get<std::string>();
    const Position source = position_in(request);
    const std::vector<Move> moves = moves_in(request);
    reducing::Strategy strategy = reducing::Chain(chain, {}).carry(source, asker.limits, reduced);
    Json steps = Json::array();
    for (const Move& move : moves) steps.push_back(step_json(strategy.play(move)));
    // The moves that are played keep their meanings even if no next one is found.
    if (asker.on_partial) asker.on_partial({{"steps", steps}});

    // Off the proof's script each move takes a search, so once that is slow no more are sought.
    const Clock::time_point due = Clock::now() + std::chrono::milliseconds(300);
    bool searching = false;
    for (std::size_t planned = 0; planned < longest_plan; ++planned) {
        std::optional<Move> move = strategy.scripted_advice();
        if (!move && !strategy.state().moves().empty()) {
            if (asker.on_partial && !std::exchange(searching, true)) {
                asker.on_partial({{"steps", steps}, {"searching", true}});
            }
            move = strategy.advice();
        }
        if (!move) break;
        steps.push_back(step_json(strategy.play(*move)));
        if (!strategy.on_script() && Clock::now() > due) break;
    }
    // Each planned move is a best one, so whoever wins the plan wins the position.
    Json plan{{"steps", steps}, {"by_proof", strategy.on_script()}};
    if (strategy.state().moves().empty()) {
        plan["winner"] = to_string(strategy.state().result());
    } else if (strategy.on_script()) {
        plan["winner"] = to_string(explain(chain, source, {}, asker.limits, moves).winner);
    }
    return plan;
}

}  // namespace lastmove::api

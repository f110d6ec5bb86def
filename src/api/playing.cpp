// A state of any game as the page shows it. A legal move comes with the parts of the board that it
// touches, so the page can match clicks to moves and needs to know no rule.
#include "api/questions.hpp"
#include "base/limits.hpp"
#include "lastmove/error.hpp"
#include "lastmove/state.hpp"

namespace lastmove::api {
namespace {

constexpr Limit offered_limit{50'000, "legal moves on the page"};

Json elements_json(const std::vector<Element>& elements) {
    constexpr const char* kinds[] = {"vertex", "edge", "stretch", "card", "literal"};
    Json list = Json::array();
    for (const auto& [kind, index, from, to] : elements) {
        list.push_back({{"kind", kinds[static_cast<int>(kind)]},
                        {"index", index},
                        {"from", from},
                        {"to", to}});
    }
    return list;
}

Json view_json(const View& view) {
    constexpr const char* styles[] = {"filled", "token", "blocked", "removed", "played", "framed"};
    Json json{{"sets", Json::array()},
              {"vertex_numbers", Json::array()},
              {"numbers", Json::array()},
              {"turn", view.turn}};
    for (const auto& [name, style, owner, members] : view.sets) {
        json["sets"].push_back({{"name", name},
                                {"style", styles[static_cast<int>(style)]},
                                {"owner", owner ? Json(to_string(*owner)) : Json()},
                                {"members", elements_json(members)}});
    }
    for (const auto& [name, values, shown] : view.vertex_numbers) {
        if (shown) json["vertex_numbers"].push_back({{"name", name}, {"values", values}});
    }
    for (const auto& [name, value] : view.numbers) {
        json["numbers"].push_back({{"name", name}, {"value", value}});
    }
    return json;
}

Json move_json(const State& state, const Move& move) {
    const Touch touch = state.touch(move);
    Json entry{{"move", move},
               {"player", to_string(state.to_move())},
               {"played", elements_json(touch.played)},
               {"then", elements_json(touch.then)}};
    if (touch.left) entry["left"] = *touch.left;
    return entry;
}

/// Plays the moves up to the first that is illegal, and lists them. Returns why that one is.
std::optional<std::string> play_along(std::unique_ptr<State>& state, const std::vector<Move>& moves,
                                      Json& played) {
    played = Json::array();
    for (const Move& move : moves) {
        std::unique_ptr<State> next = state->clone();
        try {
            played.push_back(move_json(*state, next->play(move)));
        } catch (const InputError& error) {
            return error.what();
        }
        state = std::move(next);
    }
    return std::nullopt;
}

}  // namespace

Json play_moves(const Json& request, const Asker& /*asker*/) {
    Position position = position_in(request);
    position.after.clear();
    std::unique_ptr<State> state = start(position);
    Json history;
    const std::optional<std::string> refusal = play_along(state, moves_in(request), history);
    if (refusal && !request.value("lenient", false)) throw InputError(*refusal);
    const std::vector<Move> moves = state->moves();
    offered_limit.check(moves.size());

    Json answer{{"view", view_json(state->view())},
                {"history", std::move(history)},
                {"to_move", to_string(state->to_move())},
                {"moves", Json::array()}};
    if (const std::optional<Scoring> scoring = state->scoring()) {
        answer["maximiser"] = to_string(scoring->maximiser);
        answer["points"] = scoring->points;
    }
    if (refusal) answer["refusal"] = *refusal;
    if (moves.empty()) answer["winner"] = to_string(state->result());
    for (const Move& move : moves) answer["moves"].push_back(move_json(*state, move));
    play_along(state, refusal ? std::vector<Move>{} : request.value("ahead", std::vector<Move>{}),
               answer["ahead"]);
    return answer;
}

}  // namespace lastmove::api

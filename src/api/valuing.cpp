// The outcome class, value, nimber or length of a position, alone or beside a typed value.
#include "api/questions.hpp"
#include "base/text.hpp"
#include "batch/quantity.hpp"
#include "batch/result_text.hpp"
#include "draw/pictures.hpp"
#include "draw/render.hpp"

namespace lastmove::api {

Json value_position(const Json& request, const Asker& asker) {
    Position position = position_in(request);
    position.after = moves_in(request);
    const std::string beside = request.value("beside", "");
    if (!trimmed(beside).empty()) position = sum_of({position, position_of(Value(beside))});
    Options options = asker.limits;
    const Quantity& quantity = quantity_named(request.at("quantity").get<std::string>());
    quantity.ask(options);
    const Result result = solve(position, options);

    Json answer{{"limit", result.limit}, {"facts", Json::array()}};
    const auto add = [&](std::string_view name, const std::string& text) {
        answer["facts"].push_back({{"name", name}, {"text", text}});
    };
    if (result.value) {
        constexpr std::size_t most_shown = 2000;
        add("value", result.value->short_text(most_shown));
        for (const char* name : {"mean", "temperature"})
            add(name, *quantity_named(name).of(result));
        add("stops",
            result.value->left_stop().text() + " and " + result.value->right_stop().text());
        if (const auto weight = result.value->atomic_weight())
            add("atomic weight", weight->short_text());
        answer["thermograph"] = drawing::render(drawing::thermograph_picture(*result.value), "svg");
    }
    if (result.outcome) {
        add("outcome", outcome_text(*result.outcome));
    } else if (const std::optional<std::string> text = quantity.of(result)) {
        add(quantity.name, *text);
    }
    return answer;
}

}  // namespace lastmove::api

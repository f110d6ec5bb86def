#include "batch/result_json.hpp"

#include <fmt/core.h>

#include <charconv>
#include <cstring>

#include "base/text.hpp"
#include "lastmove/value.hpp"
#include "solvers/measure.hpp"

namespace lastmove {
namespace {

template <class Items, class Spell>
std::string json_array(const Items& items, Spell spell) {
    std::string out = "[";
    for (const auto& item : items) {
        if (out.size() > 1) out += ',';
        out += spell(item);
    }
    return out + ']';
}

std::string json_number(std::uint64_t number) { return std::to_string(number); }

std::string json_seconds(double seconds) {
    return fmt::format(",\"seconds\":{:.{}f}}}\n", seconds, seconds < 1e-5 ? 8 : 6);
}

/// The member "value", or one that says why it is left out.
std::string value_json(const Value& value) {
    const std::optional<std::string> text = value.text();
    return text ? R"(,"value":)" + json_string(*text) : R"(,"value_omitted":"longer than 10 MB")";
}

std::string measures_json(const Value& value) {
    const Thermograph graph = value.thermograph();
    const std::optional<Value> weight = value.atomic_weight();
    const std::optional<std::string> weight_text = weight ? weight->text() : std::nullopt;
    return fmt::format(R"(,"mean":"{}","temperature":"{}","stops":["{}","{}"]{})",
                       graph.mean.text(), graph.temperature.text(), value.left_stop().text(),
                       value.right_stop().text(),
                       weight_text ? R"(,"atomic_weight":)" + json_string(*weight_text) : "");
}

std::string move_value_json(const MoveValue& value) {
    return fmt::format(R"({{"move":{},{}{}{}{}}})", json_string(value.move),
                       outcome_json(value.winner, value.score),
                       value.nimber ? ",\"nimber\":" + json_number(*value.nimber) : "",
                       value.value ? value_json(*value.value) : "",
                       value.length ? ",\"length\":" + json_number(*value.length) : "");
}

}  // namespace

std::string result_json(const Result& result, const std::vector<std::uint64_t>& parameters,
                        const std::vector<std::string>& labels) {
    std::string out = R"({"version":1)";
    const auto add = [&out](std::string_view key, const std::string& value) {
        out.append(",\"").append(key).append("\":").append(value);
    };
    if (!result.name.empty()) add("name", json_string(result.name));
    add("game", json_string(result.game));
    if (!parameters.empty()) add("parameters", json_array(parameters, json_number));
    if (!result.tokens.empty()) add("tokens", json_array(result.tokens, json_number));
    if (!result.tokens.empty() && !labels.empty()) {
        add("start",
            json_array(result.tokens, [&](Vertex token) { return json_string(labels[token]); }));
    }
    out += ',' + outcome_json(result.winner, result.score);
    if (result.to_move) add("to_move", json_string(to_string(*result.to_move)));
    if (result.nimber) add("nimber", json_number(*result.nimber));
    if (result.outcome) add("outcome", json_string(to_string(*result.outcome)));
    if (result.value) out += value_json(*result.value) + measures_json(*result.value);
    if (result.length) add("length", json_number(*result.length));
    add("move", result.move ? json_string(*result.move) : "null");
    if (result.moves) add("moves", json_array(*result.moves, move_value_json));
    if (result.line) add("line", json_array(*result.line, json_string));
    if (result.largest) add("largest", json_number(*result.largest));
    add("method", json_string(result.method));
    if (!result.limit.empty()) add("limit", json_string(result.limit));
    add("nodes", json_number(result.nodes));
    return out + json_seconds(result.seconds);
}

void append_tiny_json(std::string& out, std::span<const TinyResult> results, std::string_view game,
                      bool nimbers, double seconds) {
    const std::string game_part = R"(","game":)" + json_string(game) + R"(,"winner":")";
    const std::string end = json_seconds(seconds);
    constexpr std::size_t rest_of_line = 192;
    const std::size_t before = out.size();
    out.resize(before + results.size() * (game_part.size() + end.size() + rest_of_line));
    char* at = out.data() + before;
    const auto put = [&at](std::string_view text) {
        std::memcpy(at, text.data(), text.size());
        at += text.size();
    };
    for (const TinyResult& result : results) {
        put(R"({"version":1,"name":")");
        // The backslash is the only byte of graph6 that JSON escapes.
        for (const char byte : result.text) {
            *at = '\\';
            at += byte == '\\' ? 1 : 0;
            *at++ = byte;
        }
        put(game_part);
        result.winner == Winner::first ? put("first\"") : put("second\"");
        if (nimbers) {
            put(",\"nimber\":");
            at = std::to_chars(at, at + 5, result.nimber).ptr;
        }
        if (result.move().empty()) {
            put(R"(,"move":null)");
        } else {
            put(R"(,"move":")");
            put(result.move());
            put("\"");
        }
        put(R"(,"method":"search","nodes":)");
        at = std::to_chars(at, at + 10, result.nodes).ptr;
        put(end);
    }
    out.resize(at - out.data());
}

std::string error_json(const InputError& error) {
    return fmt::format("{{\"error\":{},\"line\":{}}}\n", json_string(error.what()),
                       std::max<std::size_t>(1, error.line()));
}

std::string tally_json(const Tally& tally, bool nimbers) {
    std::string out = fmt::format(R"({{"total":{})", tally.total());
    for (const Winner winner : {Winner::first, Winner::second, Winner::draw, Winner::unknown}) {
        out += fmt::format(R"(,"{}":{})", to_string(winner), tally.count(winner));
    }
    if (!tally.scores().empty()) {
        std::vector<std::string> counts;
        for (const auto& [score, count] : tally.scores())
            counts.push_back(fmt::format(R"("{}":{})", score, count));
        out += R"(,"scores":{)" + joined(counts, ",") + "}";
    }
    if (nimbers) {
        std::vector<std::string> counts;
        for (std::size_t nimber = 0; nimber < tally.nimbers().size(); ++nimber) {
            const std::uint64_t count = tally.nimbers()[nimber];
            if (count > 0) counts.push_back(fmt::format(R"("{}":{})", nimber, count));
        }
        out += R"(,"nimbers":{)" + joined(counts, ",") + "}";
    }
    for (const auto& [quantity, counts] : tally.others()) {
        std::string key = quantity->name == "largest" ? "largest" : std::string(quantity->plural);
        std::ranges::replace(key, ' ', '_');
        std::vector<std::string> members;
        for (const auto& [text, count] : counts)
            members.push_back(fmt::format("{}:{}", json_string(text), count));
        out += fmt::format(R"(,"{}":{{{}}})", key, joined(members, ","));
    }
    return out + "}\n";
}

}  // namespace lastmove

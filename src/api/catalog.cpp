#include "api/catalog.hpp"

#include "api/questions.hpp"
#include "batch/quantity.hpp"
#include "core/families.hpp"
#include "formats/formats.hpp"
#include "formats/text/lines.hpp"
#include "games/game.hpp"
#include "games/library.hpp"
#include "games/rule_keywords.hpp"
#include "lastmove/reduce.hpp"
#include "solvers/session.hpp"

namespace lastmove::api {

namespace {

/// The fields of the game's form.
Json settings_json(const Game& game) {
    Json fields = Json::array();
    for (const Setting& setting : game.settings) {
        if (!setting.is_typed() || (setting.name == mover_setting().name && game.impartial))
            continue;
        const bool is_bit =
            setting.kind == Setting::Kind::number && setting.least == 0 && setting.most == 1;
        fields.push_back({{"key", field_key(setting)},
                          {"label", setting.label.empty() ? setting.name : setting.label},
                          {"option", setting.option_name()},
                          {"kind", is_bit ? "flag" : setting.kind_name()},
                          {"usual", setting.usual ? Json(*setting.usual) : Json()}});
    }
    return fields;
}

Json quantities_json(const Game& game) {
    Json names = Json::array();
    for (const char* name : {"value", "outcome", "nimber", "length"}) {
        Options options;
        quantity_named(name).ask(options);
        try {
            check_options(game, game.misere.value_or(false), options);
            names.push_back(name);
        } catch (const InputError&) {
            // The game has no such quantity.
        }
    }
    return names;
}

}  // namespace

Json game_json(const Game& game) {
    constexpr const char* boards[] = {"graph", "cards", "formula"};
    return {{"name", game.name},
            {"summary", game.summary},
            {"text", game.rules},
            {"board", boards[static_cast<int>(game.board)]},
            {"directed", game.direction == Direction::directed},
            {"takes_arcs", game.direction == Direction::either},
            {"settings", settings_json(game)},
            {"quantities", quantities_json(game)},
            {"tokens", game.tokens},
            {"fixed_play", game.misere.has_value()}};
}

Json read_rules(const Json& request, const Asker& /*asker*/) {
    return game_json(*game_with_rules(request.at("text").get<std::string>()));
}

Json decode_file(const Json& request, const Asker& /*asker*/) {
    constexpr std::uint64_t most_bytes = 1'000'000;
    return {{"text", io::Lines(io::string_bytes(content_in(request)), "", most_bytes).rest()}};
}

std::string catalog_json() {
    Json catalog{{"version", LASTMOVE_VERSION}, {"keywords", written::keywords}};
    for (const Game* game : games_with_library()) catalog["games"].push_back(game_json(*game));
    for (const auto& [name, parameters, summary] : families()) {
        if (!names_family(std::string(name).append(parameters))) continue;
        catalog["families"].push_back(
            {{"name", name}, {"parameters", parameters}, {"summary", summary}});
    }
    for (const Format& format : formats()) {
        if (format.readable) catalog["formats"].push_back(format.name);
    }
    for (const ReductionInfo& info : reductions()) {
        catalog["reductions"].push_back({{"name", info.name},
                                         {"from", info.from},
                                         {"to", info.to},
                                         {"status", info.status},
                                         {"source", info.source}});
    }
    return catalog.dump();
}

}  // namespace lastmove::api

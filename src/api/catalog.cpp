#include "api/catalog.hpp"

#include "api/questions.hpp"
#include "formats/families.hpp"
#include "formats/formats.hpp"
#include "games/game.hpp"
#include "lastmove/reduce.hpp"

namespace lastmove::api {

std::string catalog_json() {
    Json catalog{{"version", LASTMOVE_VERSION}};
    for (const Game& game : games()) {
        const char* const board = game.board == Board::graph   ? "graph"
                                  : game.board == Board::cards ? "cards"
                                                               : "formula";
        catalog["games"].push_back({{"name", game.name},
                                    {"summary", game.summary},
                                    {"board", board},
                                    {"directed", game.direction == Direction::directed},
                                    {"keys", game.keys},
                                    {"tokens", game.tokens},
                                    {"fixed_play", game.misere.has_value()}});
    }
    for (const auto& [name, parameters, summary] : families()) {
        if (!names_family(std::string(name).append(parameters))) continue;
        catalog["families"].push_back({{"name", name}, {"parameters", parameters}});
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

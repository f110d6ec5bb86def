#pragma once

#include <string>

#include "api/questions.hpp"
#include "games/game.hpp"

namespace lastmove::api {

/// What the page's menus offer, from the registries.
std::string catalog_json();

/// One game of the catalog.
Json game_json(const Game& game);

/// What requests and links call a setting. The prefix keeps it apart from their other keys.
inline std::string field_key(const Setting& setting) {
    return setting.own_key ? setting.name : "set." + setting.name;
}

}  // namespace lastmove::api

#pragma once

#include <string>

#include "games/setting.hpp"

namespace lastmove::api {

/// What the page's menus offer, from the registries.
std::string catalog_json();

/// What requests and links call a setting. The prefix keeps it apart from their other keys.
inline std::string field_key(const Setting& setting) {
    return setting.own_key ? setting.name : "set." + setting.name;
}

}  // namespace lastmove::api

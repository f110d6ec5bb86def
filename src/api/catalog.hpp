#pragma once

#include <string>

namespace lastmove::api {

/// What the page's menus offer, from the registries.
std::string catalog_json();

}  // namespace lastmove::api

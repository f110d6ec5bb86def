// Gadgets, searches and own games as text, JSON and pictures.
#pragma once

#include <string>
#include <vector>

#include "draw/picture.hpp"
#include "gadgets/find.hpp"
#include "gadgets/own_game.hpp"

namespace lastmove::gadgets {

/// A built-in reduction's gadget by that one's name, or else that of a file. Throws InputError.
Gadget gadget_named(const std::string& name);

/// One line, with no line end.
std::string gadget_text(const Gadget& gadget);

/// The counts for each size, what is ruled out, and what passing is worth.
std::string search_text(const FindResult& result);

std::string own_games_text(const Gadget& gadget, const std::vector<OwnGame>& games);
std::string own_games_json(const Gadget& gadget, const std::vector<OwnGame>& games);

/// Each tree from left to right.
drawing::Picture own_games_picture(const std::vector<OwnGame>& games);

}  // namespace lastmove::gadgets

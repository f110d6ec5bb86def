// A gadget's own game: the gadget alone, from a token on one port until a token comes to the other.
// In an arc gadget, and in one with a single port, it also ends when the token is back. Any other
// token waits on a path of its own.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lastmove/gadget.hpp"
#include "lastmove/view.hpp"

namespace lastmove::gadgets {

/// A state in the tree of play.
struct Branch {
    /// The move that led here, and who made it. The root has the port in place of a move.
    Move move{};
    Player player = Player::first;
    /// Whether that move lets the other player win inside, as he could not before.
    bool blunder = false;
    /// At a leaf: how the game ends, or why the tree does.
    std::string ending{};
    /// Of a player who can win inside, only the quickest way is shown.
    std::vector<Branch> next{};
};

/// A way for the token to come to a port if neither player blunders.
struct Leftover {
    /// Such as "the exit b with first to move".
    std::string ending;
    /// What the rules show of the gadget then, such as "deleted: a r; height: p=2".
    std::string left;
};

struct OwnGame {
    /// Such as "the entry a".
    std::string port;
    /// Set if a player can force a win inside the gadget.
    std::optional<Player> winner{};
    /// Otherwise, for each player, the smallest sets of endings such that he can force one of them
    /// or a win.
    std::vector<std::vector<std::string>> forces[2]{};
    std::vector<Leftover> leftovers{};
    Branch tree{};
};

/// One for each port. Throws InputError for an invalid gadget, and LimitError if a game has over a
/// million states.
std::vector<OwnGame> own_games(const Gadget& gadget);

}  // namespace lastmove::gadgets

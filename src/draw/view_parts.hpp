// What the pictures and the text of cards and formulas both read off a view.
#pragma once

#include <set>
#include <string>

#include "lastmove/state.hpp"

namespace lastmove::drawing {

inline std::set<int> true_literals(const View& view) {
    std::set<int> literals;
    for (const MarkedSet& set : view.sets) {
        if (set.style != Style::filled) continue;
        for (const Element& element : set.members) literals.insert(static_cast<int>(element.index));
    }
    return literals;
}

/// Such as "first player attacks".
inline std::string hand_caption(const MarkedSet& hand) {
    return hand.owner ? std::string(to_string(*hand.owner)) + " player " + hand.name : hand.name;
}

}  // namespace lastmove::drawing

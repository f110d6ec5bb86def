// The moves that are words and not cards.
#pragma once

#include <string>
#include <string_view>

namespace lastmove::durak {

/// "take", "done" or "pass" for that word in either case or in Russian; else empty.
inline std::string_view read_keyword(std::string word) {
    for (char& letter : word) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    if (word == "take" || word == "беру" || word == "Беру") return "take";
    if (word == "done" || word == "бито" || word == "Бито") return "done";
    if (word == "pass" || word == "перевод" || word == "Перевод") return "pass";
    return {};
}

}  // namespace lastmove::durak

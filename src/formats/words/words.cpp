#include "formats/words/words.hpp"

#include <fmt/core.h>

#include <map>
#include <unordered_set>

#include "base/text.hpp"
#include "games/edge_geography/letters.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

Position word_game(const std::vector<std::string>& words, bool keep_accents,
                   const std::function<void(const std::string&)>& warn) {
    Position position{.game = game_with_setting("words").name, .graph = {.directed = true}};
    std::vector<edges::WordEnds> ends;
    std::map<std::string, Vertex> letters;
    std::unordered_set<std::string> seen;
    std::vector<std::string_view> repeats;
    for (std::size_t index = 0; index < words.size(); ++index) {
        const std::string_view word = trimmed(words[index]);
        if (word.empty()) continue;
        const auto folded = edges::case_folded(word);
        if (!folded) throw InputError(in_quotes(word) + " is not UTF-8", {}, index + 1);
        const auto found = edges::word_ends(word, keep_accents);
        if (!found) throw InputError(in_quotes(word) + " has no letter", {}, index + 1);
        if (!seen.insert(edges::in_hiragana(*folded)).second) {
            repeats.push_back(word);
            continue;
        }
        letters.try_emplace(found->first);
        letters.try_emplace(found->last);
        ends.push_back(*found);
        position.settings["words"].texts.emplace_back(word);
    }
    for (auto& [letter, vertex] : letters) {
        vertex = position.graph.vertices++;
        position.graph.labels.push_back(letter);
    }
    for (const auto& [first, last] : ends) {
        position.graph.edges.push_back({letters[first], letters[last]});
    }
    if (warn && !repeats.empty()) {
        warn(
            fmt::format("a repeated word counts once: {}{}", in_quotes(repeats.front()),
                        repeats.size() > 1 ? fmt::format(" and {} more", repeats.size() - 1) : ""));
    }
    return position;
}

}  // namespace lastmove

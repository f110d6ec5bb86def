// The letters of words in any script, from utf8proc.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lastmove::edges {

/// The text with letter case ignored and accents composed; none if it is not UTF-8.
std::optional<std::string> case_folded(std::string_view text);

/// Valid UTF-8, with each katakana as its hiragana.
std::string in_hiragana(std::string text);

struct WordEnds {
    std::string first;
    std::string last;
};

/// The first and the last letter, case folded, whatever surrounds them; none if there is no
/// letter. An accent is a combining mark, or what Unicode decomposes into one. Kana are large
/// hiragana, and a soft or hard sign at the end is passed over.
std::optional<WordEnds> word_ends(std::string_view word, bool keep_accents);

}  // namespace lastmove::edges

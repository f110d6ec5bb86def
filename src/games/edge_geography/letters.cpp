#include "games/edge_geography/letters.hpp"

#include <utf8proc.h>

#include <cstdlib>
#include <memory>
#include <vector>

namespace lastmove::edges {
namespace {

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

std::optional<std::string> mapped(std::string_view text, int options) {
    utf8proc_uint8_t* result = nullptr;
    const auto size = utf8proc_map(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()),
                                   &result, static_cast<utf8proc_option_t>(options));
    const std::unique_ptr<utf8proc_uint8_t, decltype(&std::free)> owner(result, std::free);
    if (size < 0) return std::nullopt;
    return std::string(reinterpret_cast<const char*>(result), size);
}

/// Each letter of a valid text, with the marks that follow it. Modifier letters, such as the okina
/// and the Japanese length mark, do not count: no word is looked up under them.
std::vector<std::string> letters_of(std::string_view text) {
    std::vector<std::string> letters;
    bool in_letter = false;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        const auto size =
            utf8proc_iterate(bytes_of(text), static_cast<utf8proc_ssize_t>(text.size()), &code);
        switch (utf8proc_category(code)) {
            case UTF8PROC_CATEGORY_LU:
            case UTF8PROC_CATEGORY_LL:
            case UTF8PROC_CATEGORY_LT:
            case UTF8PROC_CATEGORY_LO:
                letters.emplace_back();
                in_letter = true;
                break;
            case UTF8PROC_CATEGORY_MN:
            case UTF8PROC_CATEGORY_MC: break;
            default: in_letter = false;
        }
        if (in_letter) letters.back() += text.substr(0, size);
        text.remove_prefix(size);
    }
    return letters;
}

/// Players pass over these at the end of a word, since no Russian word starts with one.
bool is_sign(std::string_view letter) { return letter == "ь" || letter == "ъ"; }

/// A small hiragana as the large one.
std::string enlarged(std::string letter) {
    constexpr std::string_view small = "ぁぃぅぇぉっゃゅょゎゕゖ";
    constexpr std::string_view large = "あいうえおつやゆよわかけ";
    const std::size_t at = letter.size() == 3 ? small.find(letter) : small.npos;
    return at == small.npos ? std::move(letter) : std::string(large.substr(at, 3));
}

/// The plain letters that one letter stands for: two for a sharp s or a ligature.
std::vector<std::string> plain_letters(const std::string& letter, bool keep_accents) {
    const int options = UTF8PROC_COMPOSE | UTF8PROC_COMPAT | UTF8PROC_CASEFOLD |
                        (keep_accents ? 0 : UTF8PROC_STRIPMARK);
    std::vector<std::string> letters = letters_of(in_hiragana(*mapped(letter, options)));
    if (letters.empty()) letters.push_back(letter);
    return letters;
}

}  // namespace

std::optional<std::string> case_folded(std::string_view text) {
    return mapped(text, UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD);
}

std::string in_hiragana(std::string text) {
    for (std::size_t at = 0; (at = text.find('\xE3', at)) != text.npos; ++at) {
        utf8proc_int32_t code = 0;
        auto* const bytes = reinterpret_cast<utf8proc_uint8_t*>(text.data() + at);
        utf8proc_iterate(bytes, static_cast<utf8proc_ssize_t>(text.size() - at), &code);
        if (code >= int{U'ァ'} && code <= int{U'ヶ'})
            utf8proc_encode_char(code - static_cast<int>(U'ァ' - U'ぁ'), bytes);
    }
    return text;
}

std::optional<WordEnds> word_ends(std::string_view word, bool keep_accents) {
    const auto composed = mapped(word, UTF8PROC_COMPOSE);
    if (!composed) return std::nullopt;
    std::vector<std::string> letters = letters_of(*composed);
    if (letters.empty()) return std::nullopt;
    const auto last = [&] { return plain_letters(letters.back(), keep_accents).back(); };
    while (letters.size() > 1 && is_sign(last())) letters.pop_back();
    return WordEnds{enlarged(plain_letters(letters.front(), keep_accents).front()),
                    enlarged(last())};
}

}  // namespace lastmove::edges

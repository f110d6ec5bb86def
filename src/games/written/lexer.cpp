#include <algorithm>
#include <cctype>

#include "base/text.hpp"
#include "games/rule_keywords.hpp"
#include "games/written/syntax.hpp"

namespace lastmove::written {
namespace {

/// The longer ones come first.
constexpr std::string_view signs[] = {"==", "!=", "<=", ">=", "+=", "-=", "..", "+", "-",
                                      "*",  "%",  "&",  "|",  "<",  ">",  "=",  "(", ")",
                                      "[",  "]",  "{",  "}",  ",",  ":",  ";"};

/// What a formula that is pasted from a paper or a program may hold, and how it is written here.
constexpr std::pair<std::string_view, std::string_view> foreign_signs[] = {
    {"∈", "in"}, {"∉", "not in"}, {"⊆", "in"},   {"∪", "+"},    {"∩", "&"},  {"∖", "-"},
    {"\\", "-"}, {"−", "-"},      {"–", "-"},    {"≤", "<="},   {"≥", ">="}, {"≠", "!="},
    {"∅", "{}"}, {"∀", "all"},    {"∃", "some"}, {"&&", "and"}, {"//", "#"}};

constexpr std::string_view no_break_space = "\xC2\xA0";

bool is_in_name(char byte) {
    return std::isalnum(static_cast<unsigned char>(byte)) != 0 || byte == '_';
}

/// The bytes of the spaces that a text starts with.
std::size_t spaces_at(std::string_view text) {
    for (std::size_t at = 0;;) {
        if (text.substr(at).starts_with(no_break_space)) {
            at += no_break_space.size();
        } else if (at < text.size() && (text[at] == ' ' || text[at] == '\t')) {
            ++at;
        } else {
            return at;
        }
    }
}

/// The lexeme at the start of `rest`. A game's name may hold hyphens.
Lexeme next_lexeme(const Rules& rules, std::string_view rest, bool names_game) {
    const auto begin = static_cast<std::uint32_t>(rest.data() - rules.text.data());
    const auto take = [&](Lexeme::Kind kind, std::size_t length) {
        return Lexeme{
            kind, rest.substr(0, length), {begin, static_cast<std::uint32_t>(begin + length)}};
    };
    std::size_t length = 0;
    while (length < rest.size() &&
           (is_in_name(rest[length]) || (names_game && rest[length] == '-')))
        ++length;
    if (length > 0) {
        const std::string_view word = rest.substr(0, length);
        if (names_game) return take(Lexeme::Kind::name, length);
        if (std::isdigit(rest[0]) != 0) return take(Lexeme::Kind::number, length);
        const bool reserved = std::ranges::find(keywords, word) != std::end(keywords);
        return take(reserved ? Lexeme::Kind::keyword_or_sign : Lexeme::Kind::name, length);
    }
    for (const auto& [foreign, ours] : foreign_signs) {
        if (!rest.starts_with(foreign)) continue;
        throw rules.error(take({}, foreign.size()).span,
                          in_quotes(foreign) + " is written " + in_quotes(ours));
    }
    for (const std::string_view sign : signs) {
        if (rest.starts_with(sign)) return take(Lexeme::Kind::keyword_or_sign, sign.size());
    }
    for (length = 1; length < rest.size() && (rest[length] & 0xC0) == 0x80;) ++length;
    throw rules.error(
        take({}, length).span,
        in_quotes(rest.substr(0, length)) +
            " is no sign of the language, and names are made of a to z, A to Z, digits and _");
}

}  // namespace

std::vector<Lexeme> split_into_lexemes(const Rules& rules) {
    std::vector<Lexeme> lexemes;
    const auto end_statement = [&] {
        const std::uint32_t at = lexemes.empty() ? 0 : lexemes.back().span.end;
        lexemes.push_back({Lexeme::Kind::end, {}, {at, at}});
    };
    // The whole text may be indented, as it is inside a program.
    std::size_t margin = 0;
    bool named = false;
    for (std::string_view text = rules.text; !text.empty();) {
        const Line line = first_line(text);
        text.remove_prefix(line.bytes);
        std::string_view rest = line.text.substr(0, line.text.find('#'));
        const std::size_t indent = spaces_at(rest);
        if (indent == rest.size()) continue;
        if (lexemes.empty()) margin = indent;
        if (!lexemes.empty() && indent <= margin) end_statement();
        for (rest.remove_prefix(indent); !rest.empty(); rest.remove_prefix(spaces_at(rest))) {
            const bool names_game = !named && !lexemes.empty() && lexemes.back().text == "game";
            named |= names_game;
            rest.remove_prefix(
                lexemes.emplace_back(next_lexeme(rules, rest, names_game)).text.size());
        }
    }
    end_statement();
    return lexemes;
}

}  // namespace lastmove::written

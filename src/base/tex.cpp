#include "base/tex.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <algorithm>
#include <cctype>

#include "base/text.hpp"

namespace lastmove {
namespace {

using Spellings = std::initializer_list<std::pair<char32_t, std::string_view>>;

std::string_view spelling_in(Spellings spellings, char32_t letter) {
    for (const auto& [known, spelt] : spellings) {
        if (known == letter) return spelt;
    }
    return {};
}

/// The command of math mode for a Greek letter or a sign, or "".
std::string math_command(char32_t letter) {
    constexpr std::string_view greek[] = {
        "alpha", "beta",   "gamma",   "delta", "epsilon", "zeta", "eta",  "theta", "iota",
        "kappa", "lambda", "mu",      "nu",    "xi",      "",     "pi",   "rho",   "varsigma",
        "sigma", "tau",    "upsilon", "phi",   "chi",     "psi",  "omega"};
    // A capital that looks like a Latin one has no command.
    constexpr std::string_view capitals = "AB..EZH.IK.MN.O.P..T..X..";
    if (letter == U'ο') return "o";
    if (letter >= U'α' && letter <= U'ω') return fmt::format("\\{} ", greek[letter - U'α']);
    if (letter >= U'Α' && letter <= U'Ω' && letter != U'Α' + 17) {
        const std::string_view name = greek[letter - U'Α'];
        const char latin = capitals[letter - U'Α'];
        if (latin != '.') return fmt::format("\\mathrm{{{}}}", latin);
        return fmt::format("\\{:c}{} ", std::toupper(name[0]), name.substr(1));
    }
    return std::string(spelling_in({{U'♠', "\\spadesuit "},
                                    {U'♥', "\\heartsuit "},
                                    {U'♦', "\\diamondsuit "},
                                    {U'♣', "\\clubsuit "},
                                    {U'∃', "\\exists "},
                                    {U'∀', "\\forall "},
                                    {U'¬', "\\neg "},
                                    {U'×', "\\times "},
                                    {U'→', "\\to "},
                                    {U'−', "-"}},
                                   letter));
}

/// Or "" for a letter that is not Cyrillic.
std::string transliterated(char32_t letter) {
    constexpr std::string_view latin[] = {
        "a", "b", "v", "g", "d", "e",  "zh", "z",  "i",  "j",    "k",  "l", "m", "n", "o",  "p",
        "r", "s", "t", "u", "f", "kh", "ts", "ch", "sh", "shch", "''", "y", "'", "e", "yu", "ya"};
    const char32_t small = utf8proc_tolower(static_cast<utf8proc_int32_t>(letter));
    std::string spelt(
        small >= U'а' && small <= U'я'
            ? latin[small - U'а']
            : spelling_in({{U'ё', "yo"}, {U'є', "ye"}, {U'і', "i"}, {U'ї', "yi"}, {U'ґ', "g"}},
                          small));
    if (small != letter && !spelt.empty()) spelt[0] = static_cast<char>(std::toupper(spelt[0]));
    return spelt;
}

/// A Latin or Greek letter with or without an accent, or a sign; or "" if plain LaTeX lacks it.
std::string plain_spelling(char32_t letter) {
    const std::string_view special = spelling_in({{'\\', R"(\textbackslash{})"},
                                                  {'^', R"(\textasciicircum{})"},
                                                  {'~', R"(\textasciitilde{})"},
                                                  {'<', R"(\textless{})"},
                                                  {'>', R"(\textgreater{})"},
                                                  {'|', R"(\textbar{})"},
                                                  {'"', R"(\texttt{\char34})"},
                                                  {'{', R"(\{)"},
                                                  {'}', R"(\})"},
                                                  {'$', R"(\$)"},
                                                  {'&', R"(\&)"},
                                                  {'#', R"(\#)"},
                                                  {'%', R"(\%)"},
                                                  {'_', R"(\_)"},
                                                  {'[', "{[}"},
                                                  {'*', "{*}"},
                                                  {'`', "{`}"},
                                                  {U'ß', R"(\ss{})"},
                                                  {U'ø', R"(\o{})"},
                                                  {U'Ø', R"(\O{})"},
                                                  {U'æ', R"(\ae{})"},
                                                  {U'Æ', R"(\AE{})"},
                                                  {U'ł', R"(\l{})"},
                                                  {U'Ł', R"(\L{})"},
                                                  {U'ı', R"(\i{})"},
                                                  {U'…', "..."}},
                                                 letter);
    if (!special.empty()) return std::string(special);
    if (letter < 128) return {static_cast<char>(letter)};
    utf8proc_int32_t parts[4] = {};
    int boundary = 0;
    const auto count = utf8proc_decompose_char(static_cast<utf8proc_int32_t>(letter), parts, 4,
                                               UTF8PROC_DECOMPOSE, &boundary);
    if (const std::string command = math_command(parts[0]); !command.empty())
        return "$" + command + "$";
    const std::string_view accent = spelling_in({{0x300, "`"},
                                                 {0x301, "'"},
                                                 {0x302, "^"},
                                                 {0x303, "~"},
                                                 {0x304, "="},
                                                 {0x306, "u"},
                                                 {0x307, "."},
                                                 {0x308, "\""},
                                                 {0x30A, "r"},
                                                 {0x30B, "H"},
                                                 {0x30C, "v"},
                                                 {0x327, "c"}},
                                                parts[1]);
    if (count != 2 || parts[0] >= 128 || accent.empty()) return "";
    return fmt::format("\\{}{{{:c}}}", accent, parts[0]);
}

/// Calls `visit` with each character of printable text, and its bytes.
template <class Visit>
void for_each_letter(std::string_view text, const Visit& visit) {
    while (!text.empty()) {
        utf8proc_int32_t letter = 0;
        const auto bytes = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                            std::ssize(text), &letter);
        visit(bytes > 0 ? static_cast<char32_t>(letter) : U'?', text.substr(0, bytes));
        text.remove_prefix(bytes > 0 ? bytes : 1);
    }
}

}  // namespace

std::string tex_text(std::string_view text) {
    std::string out;
    for_each_letter(printable(text), [&](char32_t letter, std::string_view bytes) {
        if (const std::string spelt = plain_spelling(letter); !spelt.empty()) {
            out += spelt;
            return;
        }
        // XeTeX and LuaTeX take any letter, and pdfTeX takes Cyrillic if its font encoding is
        // loaded.
        const std::string latin = transliterated(letter);
        const std::string fallback =
            latin.empty()
                ? fmt::format("(U+{:04X})", static_cast<std::uint32_t>(letter))
                : fmt::format(
                      R"(\ifcsname T@T2A\endcsname\fontencoding{{T2A}}\selectfont {}\else {}\fi)",
                      bytes, latin);
        out += fmt::format(R"({{\ifdefined\Umathchar {}\else {}\fi}})", bytes, fallback);
    });
    return out;
}

std::optional<std::vector<MathPiece>> math_pieces(std::string_view name) {
    std::vector<MathPiece> pieces{{0, ""}};
    bool fits = true;
    bool in_braces = false;
    for_each_letter(name, [&](char32_t letter, std::string_view bytes) {
        const bool is_plain = letter < 128 && std::isalnum(static_cast<int>(letter)) != 0;
        if (!in_braces && (letter == '_' || letter == '^')) {
            pieces.push_back({static_cast<char>(letter), ""});
        } else if (letter == '{' && !in_braces && pieces.back().place != 0 &&
                   pieces.back().text.empty()) {
            in_braces = true;
        } else if (letter == '}' && in_braces) {
            in_braces = false;
            pieces.push_back({0, ""});
        } else if (letter == '\'' && !in_braces) {
            pieces.push_back({0, "'"});
        } else {
            fits &= is_plain || !math_command(letter).empty() ||
                    (in_braces &&
                     std::u32string_view(U",+-").find(letter) != std::u32string_view::npos);
            pieces.back().text += bytes;
        }
    });
    const auto is_bare = [](const MathPiece& piece) {
        return piece.place != 0 && piece.text.empty();
    };
    if (!fits || in_braces || name.empty() || std::ranges::any_of(pieces, is_bare))
        return std::nullopt;
    return pieces;
}

std::string tex_math(const std::vector<MathPiece>& pieces) {
    std::string out = "$";
    std::string used;
    for (const auto& [place, text] : pieces) {
        // A prime is a superscript, and TeX takes only one of each kind on a letter.
        const char kind = text.starts_with('\'') ? '^' : place;
        if (kind != 0 && used.find(kind) != used.npos) out += "{}";
        if (kind != 0) used += kind;
        if (place != 0) out += {place, '{'};
        for_each_letter(text, [&](char32_t letter, std::string_view bytes) {
            out += letter < 128 ? std::string(bytes) : math_command(letter);
        });
        if (place != 0) out += '}';
    }
    return out + "$";
}

}  // namespace lastmove

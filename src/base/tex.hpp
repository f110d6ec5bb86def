// Text for LaTeX, which compiles with no package and runs no command of its own.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove {

/// For text mode. A letter that the document cannot set is transliterated or given by its number.
std::string tex_text(std::string_view text);

/// A name such as v_1, x_{12}' or a^2, in pieces.
struct MathPiece {
    /// '_' or '^', or 0 on the line.
    char place;
    std::string text;
};

/// None unless the name is only letters, digits, primes, subscripts and superscripts.
std::optional<std::vector<MathPiece>> math_pieces(std::string_view name);

/// With its dollars.
std::string tex_math(const std::vector<MathPiece>& pieces);

}  // namespace lastmove

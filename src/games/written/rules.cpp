#include "games/written/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"
#include "games/written/syntax.hpp"

namespace lastmove::written {
namespace {

std::size_t characters_in(std::string_view text) {
    return std::count_if(text.begin(), text.end(), [](char byte) { return (byte & 0xC0) != 0x80; });
}

}  // namespace

bool Rules::is_impartial() const {
    const auto shared = [](const MoveLine& line) { return line.side == Side::mover; };
    return is_plain() && std::all_of(moves.begin(), moves.end(), shared);
}

InputError Rules::error(Span span, const std::string& cause) const {
    constexpr std::size_t context = 60;
    const std::string_view before = std::string_view(text).substr(0, span.begin);
    const std::string_view after = first_line(std::string_view(text).substr(span.begin)).text;
    const auto shown = [](std::string_view part) {
        std::string spaced(part);
        std::replace(spaced.begin(), spaced.end(), '\t', ' ');
        return printable(spaced);
    };
    std::string_view left = before.substr(before.rfind('\n') + 1);
    left.remove_prefix(left.size() - std::min(left.size(), 2 * context));
    const std::string_view marked =
        after.substr(0, std::min<std::size_t>(span.end - span.begin, context));
    return InputError(
        fmt::format("{}\n  {}{}\n  {}{}", cause, shown(left), shown(after.substr(0, 2 * context)),
                    std::string(characters_in(shown(left)), ' '),
                    std::string(std::max<std::size_t>(1, characters_in(shown(marked))), '^')),
        file.empty() ? "rules" : file, 1 + std::count(before.begin(), before.end(), '\n'));
}

Rules read_rules(std::string text, std::string file) {
    if (text.size() > most_bytes) {
        throw LimitError(fmt::format("rules of {} bytes are past the limit of {}",
                                     with_commas(text.size()), with_commas(most_bytes)),
                         file);
    }
    if (text.starts_with("\xEF\xBB\xBF")) text.erase(0, 3);
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (text[at] == '\r' && text[at + 1] != '\n') text[at] = '\n';
    }
    std::erase(text, '\r');
    Rules rules{std::move(text), std::move(file)};
    check_types(rules, parse(rules));
    return rules;
}

}  // namespace lastmove::written

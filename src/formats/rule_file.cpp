#include "formats/rule_file.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <map>

#include "base/text.hpp"
#include "formats/text/lines.hpp"
#include "lastmove/error.hpp"

namespace lastmove {

std::shared_ptr<const Game> load_game(const std::string& path) {
    constexpr std::uint64_t most_bytes_read = 1'000'000;
    std::string text;
    try {
        text = io::Lines(io::file_bytes(path), "", most_bytes_read).rest();
    } catch (const InputError& error) {
        throw InputError(error.cause(), printable(path), error.line());
    }
    return written_game(std::move(text), printable(path));
}

bool names_rule_file(std::string_view text) {
    const auto same_letter = [](unsigned char typed, char ours) {
        return std::tolower(typed) == ours;
    };
    return std::ranges::equal(std::filesystem::path(text).extension().string(),
                              std::string_view(".game"), same_letter);
}

const Game& game_or_file(const std::string& text) {
    if (!names_rule_file(text)) return game_named(text);
    thread_local std::map<std::string, std::shared_ptr<const Game>> loaded;
    if (!loaded.contains(text)) loaded.emplace(text, load_game(text));
    return *loaded.at(text);
}

}  // namespace lastmove

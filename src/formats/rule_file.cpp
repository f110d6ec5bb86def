#include "formats/rule_file.hpp"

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

const Game& game_or_file(const std::string& text) {
    if (!names_rule_file(text)) return game_named(text);
    thread_local std::map<std::string, std::shared_ptr<const Game>> loaded;
    if (!loaded.contains(text)) loaded.emplace(text, load_game(text));
    return *loaded.at(text);
}

}  // namespace lastmove

#include "games/library.hpp"

#include <map>
#include <mutex>

#include "base/text.hpp"
#include "formats/text/lines.hpp"
#include "platform/budget.hpp"

namespace lastmove {
namespace {

/// The game that is kept under a key, which `make` gives the first time.
template <class Make>
const Game& kept_game(std::string_view key, const Make& make) {
    static std::mutex mutex;
    static std::map<std::string, std::shared_ptr<const Game>, std::less<>> kept;
    const std::lock_guard lock(mutex);
    if (!kept.contains(key)) {
        const Budget::Scope unlimited(nullptr);
        kept.emplace(key, make());
    }
    return *kept.find(key)->second;
}

}  // namespace

const Game* find_library_game(std::string_view name) {
    for (const LibraryFile& file : library_files()) {
        if (file.name != name) continue;
        return &kept_game(name, [&] { return written_game(std::string(file.text)); });
    }
    return nullptr;
}

std::shared_ptr<const Game> game_with_rules(const std::string& text) {
    for (const LibraryFile& file : library_files()) {
        if (file.text == text) return find_library_game(file.name)->self.lock();
    }
    thread_local std::weak_ptr<const Game> last;
    std::shared_ptr<const Game> game = last.lock();
    if (!game || game->rules != text) last = game = written_game(text);
    return game;
}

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
    return kept_game(text, [&] { return load_game(text); });
}

}  // namespace lastmove

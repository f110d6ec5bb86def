#include "cli/terminal.hpp"

#include <chrono>
#include <cstdio>
#include <mutex>
#include <set>

#include "base/text.hpp"

namespace lastmove::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> progress_shown{false};
const Clock::time_point program_started = Clock::now();

}  // namespace

void complain(const std::string& message) {
    clear_progress();
    std::fprintf(stderr, "lastmove: %s\n", printable_message(message).c_str());
}

void warn_once(const std::string& message) {
    static std::mutex mutex;
    static std::set<std::string> given;
    const std::lock_guard lock(mutex);
    if (given.insert(message).second) complain("note: " + message);
}

void show_progress(const std::string& text) {
    static const bool on_terminal = is_terminal(stderr);
    static std::atomic<Clock::time_point> due{program_started + std::chrono::seconds(1)};
    if (!on_terminal || Clock::now() < due.load()) return;
    due = Clock::now() + std::chrono::milliseconds(100);
    const std::string line = printable(text).substr(0, terminal_columns() - 1);
    std::fprintf(stderr, "\r%s\033[K", line.c_str());
    progress_shown = true;
}

void clear_progress() {
    if (progress_shown && progress_shown.exchange(false)) std::fputs("\r\033[K", stderr);
}

}  // namespace lastmove::cli

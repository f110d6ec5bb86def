#include "cli/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <cstdio>
#include <ctime>
#include <mutex>
#include <set>

#include "core/text.hpp"

namespace lastmove::cli {
namespace {

using Clock = std::chrono::steady_clock;

std::atomic<bool> interrupted{false};
std::atomic<bool> progress_shown{false};
const Clock::time_point program_started = Clock::now();

void on_interrupt(int signal) {
    // Programs such as timeout send one signal twice, to the process and to its group.
    static std::atomic<std::time_t> first{0};
    timespec now{};
    clock_gettime(CLOCK_MONOTONIC, &now);
    const std::time_t milliseconds = now.tv_sec * 1000 + now.tv_nsec / 1'000'000;
    if (!interrupted.exchange(true)) {
        first = milliseconds;
    } else if (first != 0 && milliseconds - first > 200) {
        std::signal(signal, SIG_DFL);
        std::raise(signal);
    }
}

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
    static const bool on_terminal = isatty(STDERR_FILENO) != 0;
    static std::atomic<Clock::time_point> due{program_started + std::chrono::seconds(1)};
    if (!on_terminal || Clock::now() < due.load()) return;
    due = Clock::now() + std::chrono::milliseconds(100);
    winsize window{};
    const bool sized = ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1;
    const std::string line = printable(text).substr(0, sized ? window.ws_col - 1 : 79);
    std::fprintf(stderr, "\r%s\033[K", line.c_str());
    progress_shown = true;
}

void clear_progress() {
    if (progress_shown && progress_shown.exchange(false)) std::fputs("\r\033[K", stderr);
}

const std::atomic<bool>& catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = on_interrupt;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    return interrupted;
}

}  // namespace lastmove::cli

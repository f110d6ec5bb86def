#include "platform/console.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/ioctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <ctime>
#include <system_error>
#include <thread>

#include "platform/system.hpp"

#ifdef __APPLE__
extern char** environ;
#endif

namespace lastmove {
namespace {

std::atomic<bool> interrupted{false};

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

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

std::size_t terminal_columns() {
    winsize window{};
    return ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1 ? window.ws_col : 80;
}

const std::atomic<bool>& catch_interrupts() {
    struct sigaction action {};
    action.sa_handler = on_interrupt;
    sigaction(SIGINT, &action, nullptr);
    sigaction(SIGTERM, &action, nullptr);
    return interrupted;
}

void survive_file_size_limit() { std::signal(SIGXFSZ, SIG_IGN); }

void open_in_browser(std::string url) {
    const char* const opener = os::browser_opener();
    if (opener == nullptr) return;
    posix_spawnattr_t attributes;
    ::posix_spawnattr_init(&attributes);
    ::posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID);
    posix_spawn_file_actions_t files;
    ::posix_spawn_file_actions_init(&files);
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        ::posix_spawn_file_actions_addopen(&files, stream, "/dev/null", O_RDWR, 0);
    }
    char* const arguments[] = {const_cast<char*>(opener), url.data(), nullptr};
    pid_t child = 0;
    if (::posix_spawnp(&child, opener, &files, &attributes, arguments, environ) == 0) {
        try {
            std::thread([child] { ::waitpid(child, nullptr, 0); }).detach();
        } catch (const std::system_error&) {
            // With no thread to spare, the opener is reaped when the server ends.
        }
    }
    ::posix_spawn_file_actions_destroy(&files);
    ::posix_spawnattr_destroy(&attributes);
}

}  // namespace lastmove

#include "platform/process.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <optional>
#include <system_error>
#include <thread>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"
#include "platform/system.hpp"

namespace lastmove {
namespace process {
namespace {

[[noreturn]] void fail(const std::string& what, int error = errno) {
    throw SystemError(what + ": " + std::generic_category().message(error));
}

class Descriptor {
public:
    Descriptor() = default;
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor() { close(); }

    /// Moves it above the standard streams, any of which may be closed in this process.
    void own(int number) {
        if (number < 0) fail("cannot open a channel to another program");
        number_ = ::fcntl(number, F_DUPFD_CLOEXEC, STDERR_FILENO + 1);
        ::close(number);
        if (number_ < 0) fail("cannot open a channel to another program");
    }

    void close() {
        if (number_ >= 0) ::close(number_);
        number_ = -1;
    }

    int number() const { return number_; }

private:
    int number_ = -1;
};

struct Pipe {
    Pipe() {
        int ends[2] = {-1, -1};
        if (os::open_pipe(ends) != 0) fail("cannot open a pipe");
        reader.own(ends[0]);
        writer.own(ends[1]);
    }

    /// Keeps up to `most` bytes in `text`, and returns whether there was anything to read.
    bool drain(std::string& text, std::size_t most) {
        pollfd request{reader.number(), POLLIN, 0};
        if (::poll(&request, 1, 0) <= 0) return false;
        char piece[1 << 16];
        const ssize_t count = ::read(reader.number(), piece, sizeof piece);
        if (count > 0) text.append(piece, std::min<std::size_t>(count, most - text.size()));
        if (count == 0) reader.close();
        return count > 0;
    }

    Descriptor reader;
    Descriptor writer;
};

/// Ends the program's whole process group, on every way out.
class Child {
public:
    explicit Child(pid_t id) : id_(id) { ::setpgid(id, id); }
    Child(const Child&) = delete;
    Child& operator=(const Child&) = delete;
    ~Child() {
        if (id_ > 0) finish();
    }

    pid_t id() const { return id_; }

    /// Leaves it unreaped, so that its number cannot go to a stranger before `finish`.
    bool has_ended() const {
        siginfo_t info{};
        return ::waitid(P_PID, id_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    }

    int finish() {
        ::kill(-id_, SIGKILL);
        ::kill(id_, SIGKILL);
        int status = 0;
        while (::waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        }
        id_ = 0;
        return status;
    }

private:
    pid_t id_;
};

std::optional<std::string> locate(const std::string& name) {
    const auto runnable = [](const std::string& path) {
        struct stat status {};
        return ::stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode) &&
               ::access(path.c_str(), X_OK) == 0;
    };
    if (name.find('/') != std::string::npos) {
        return runnable(name) ? std::optional(name) : std::nullopt;
    }
    const char* const variable = std::getenv("PATH");
    for (std::string_view rest = variable != nullptr ? variable : "/usr/bin:/bin"; !rest.empty();) {
        const std::string_view folder = rest.substr(0, rest.find(':'));
        rest.remove_prefix(std::min(rest.size(), folder.size() + 1));
        std::string path = std::string(folder) + '/' + name;
        if (!folder.empty() && runnable(path)) return path;
    }
    return std::nullopt;
}

/// Input goes through a file: unlike a pipe, it can neither block nor raise SIGPIPE.
void hold_input(Descriptor& file, std::string_view input) {
    file.own(os::open_scratch_file());
    for (std::size_t at = 0; at < input.size();) {
        const ssize_t count =
            ::pwrite(file.number(), input.data() + at, input.size() - at, static_cast<off_t>(at));
        if (count < 0 && errno != EINTR) fail("cannot hold the input of another program");
        if (count > 0) at += count;
    }
}

/// Runs between fork and exec, where only plain system calls are safe.
[[noreturn]] void become(const char* path, char* const* arguments, const int (&streams)[3],
                         std::uint64_t memory, int report) {
    ::setpgid(0, 0);
    sigset_t none;
    sigemptyset(&none);
    ::sigprocmask(SIG_SETMASK, &none, nullptr);
    ::signal(SIGPIPE, SIG_DFL);
    for (int number = 0; number < 3; ++number) ::dup2(streams[number], number);
    const rlimit limit{memory, memory};
    if (memory > 0) ::setrlimit(RLIMIT_AS, &limit);
    ::execv(path, arguments);
    const int error = errno;
    ::_exit(::write(report, &error, sizeof error) < 0 ? 126 : 127);
}

ProcessResult collect(Child& child, Pipe& output, Pipe& errors, const ProcessOptions& options) {
    using End = ProcessResult::End;
    constexpr std::size_t most_errors = 1 << 16;
    const std::size_t most_output = std::min(options.most_output, SIZE_MAX - 1);
    const auto start = std::chrono::steady_clock::now();
    ProcessResult result;
    for (std::chrono::microseconds pause(50); result.end == End::exited;) {
        const bool ended = child.has_ended();
        const std::size_t before = result.output.size();
        const bool more_output = output.drain(result.output, most_output + 1);
        if (more_output && options.on_output) {
            options.on_output(std::string_view(result.output).substr(before, most_output - before));
        }
        const bool more_errors = errors.drain(result.errors, most_errors);
        const std::chrono::duration<double> spent = std::chrono::steady_clock::now() - start;
        if (result.output.size() > most_output) {
            result.output.pop_back();
            result.end = End::too_much_output;
        } else if (ended && !more_output && !more_errors) {
            break;
        } else if (options.seconds > 0 && spent.count() > options.seconds) {
            result.end = End::timed_out;
        } else if (options.cancelled && options.cancelled()) {
            result.end = End::cancelled;
        } else if (!more_output && !more_errors) {
            Budget::watch_child(child.id());
            constexpr std::chrono::milliseconds longest_pause(20);
            pollfd requests[] = {{output.reader.number(), POLLIN, 0},
                                 {errors.reader.number(), POLLIN, 0}};
            if (requests[0].fd >= 0 || requests[1].fd >= 0) {
                ::poll(requests, 2, longest_pause.count());
            } else {
                // Once both pipes are closed only the clock can wake this loop, so it starts short.
                std::this_thread::sleep_for(pause);
                pause = std::min<std::chrono::microseconds>(2 * pause, longest_pause);
            }
        }
    }
    const int status = child.finish();
    if (result.end == End::exited && WIFSIGNALED(status)) result.end = End::signalled;
    result.status = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    return result;
}

}  // namespace
}  // namespace process

std::string ProcessResult::ending() const {
    switch (end) {
        case End::exited: return "exited with status " + std::to_string(status);
        case End::signalled: return "was ended by signal " + std::to_string(status);
        case End::timed_out: return "ran out of time";
        case End::cancelled: return "was cancelled";
        default: return "wrote too much";
    }
}

ProcessResult run_program(const std::vector<std::string>& command, const ProcessOptions& options) {
    const std::string name = command.empty() ? "" : command[0];
    const auto path = process::locate(name);
    if (!path) {
        throw SystemError("the program " + in_quotes(name) + ' ' +
                          why_missing(name, options.package));
    }
    std::vector<char*> arguments(command.size() + 1);
    std::transform(command.begin(), command.end(), arguments.begin(),
                   [](const std::string& word) { return const_cast<char*>(word.c_str()); });
    process::Descriptor input;
    process::hold_input(input, options.input);
    process::Pipe output;
    process::Pipe errors;
    process::Pipe report;
    const pid_t id = os::fork_for_program();
    if (id < 0) process::fail("cannot start " + in_quotes(name));
    if (id == 0) {
        process::become(path->c_str(), arguments.data(),
                        {input.number(), output.writer.number(), errors.writer.number()},
                        options.memory, report.writer.number());
    }
    process::Child child(id);
    for (process::Pipe* pipe : {&output, &errors, &report}) pipe->writer.close();
    int error = 0;
    while (::read(report.reader.number(), &error, sizeof error) < 0 && errno == EINTR) {
    }
    if (error != 0) process::fail("cannot run " + in_quotes(name), error);
    return process::collect(child, output, errors, options);
}

bool program_exists(const std::string& name) { return process::locate(name).has_value(); }

std::string why_missing(const std::string& name, std::string_view package) {
    std::string cause =
        name.find('/') == name.npos ? "is not on the PATH" : "is missing or not executable";
    if (package.empty()) return cause;
    return cause + "; on Debian or Ubuntu: sudo apt-get install " + std::string(package);
}

std::vector<std::string> split_command(std::string_view text) {
    std::vector<std::string> words;
    bool in_word = false;
    char quote = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const char mark = text[at];
        if (quote == 0 && (mark == ' ' || mark == '\t' || mark == '\n')) {
            in_word = false;
            continue;
        }
        if (!in_word) words.emplace_back();
        in_word = true;
        const char next = at + 1 < text.size() ? text[at + 1] : '\0';
        if (quote != 0 ? mark == quote : mark == '"' || mark == '\'') {
            quote = quote != 0 ? '\0' : mark;
        } else if (mark == '\\' && next != 0 &&
                   (quote == 0 || (quote == '"' && (next == '"' || next == '\\')))) {
            words.back() += text[++at];
        } else {
            words.back() += mark;
        }
    }
    if (quote != 0) throw InputError("the command " + in_quotes(text) + " has an open quote");
    if (words.empty()) throw InputError("the command is empty");
    return words;
}

}  // namespace lastmove

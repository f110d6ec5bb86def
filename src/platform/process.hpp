// Running another program. No shell is involved, so no argument is ever interpreted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace lastmove {

struct ProcessOptions {
    /// Its standard input, whole.
    std::string_view input{};
    /// 0 for no limit.
    double seconds = 0;
    /// Its address space in bytes; 0 for no limit.
    std::uint64_t memory = 0;
    std::size_t most_output = std::size_t{1} << 30;
    /// Asked about fifty times a second; true stops the program.
    std::function<bool()> cancelled{};
    /// Told of its standard output piece by piece, as it comes.
    std::function<void(std::string_view)> on_output{};
    /// The Debian package to name if the program is missing.
    std::string_view package{};
};

struct ProcessResult {
    enum class End : std::uint8_t { exited, signalled, timed_out, cancelled, too_much_output };

    End end = End::exited;
    /// The exit status, or the number of the signal.
    int status = 0;
    std::string output;
    /// The first 64 KB of its standard error.
    std::string errors;

    bool succeeded() const { return end == End::exited && status == 0; }
    /// Such as "exited with status 3", to follow the program's name in a message.
    std::string ending() const;
};

/// Runs `command[0]`, found as a shell would find it, and waits for it. Nothing that it starts
/// outlives the call. Throws SystemError only if it cannot be started. Safe on several threads.
ProcessResult run_program(const std::vector<std::string>& command,
                          const ProcessOptions& options = {});

bool program_exists(const std::string& name);
/// Such as "is not on the PATH", with how to get the Debian package if one is given.
std::string why_missing(const std::string& name, std::string_view package);

/// The words of a typed command. Quotes and backslashes work as in a shell, and nothing is
/// expanded. Throws InputError for an open quote or no word.
std::vector<std::string> split_command(std::string_view text);

/// A path that runs this same program.
std::string own_program();

/// For a process that a server has started under a limit on its address space.
void become_worker(bool in_background);

}  // namespace lastmove

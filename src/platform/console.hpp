// The user's terminal and desktop, and the signals that a program gets.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdio>
#include <string>

namespace lastmove {

bool is_terminal(std::FILE* stream);
/// Of standard error; 80 if the system does not tell.
std::size_t terminal_columns();

/// From now on Ctrl-C and SIGTERM set this flag. A second one ends the program at once.
const std::atomic<bool>& catch_interrupts();

/// Makes a file-size limit a failed write, like a full disk, and not the end of a long run.
void survive_file_size_limit();

/// Does nothing without a desktop. The browser has a session of its own, so Ctrl-C leaves it open.
void open_in_browser(std::string url);

}  // namespace lastmove

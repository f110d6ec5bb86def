// What Linux and macOS each do in their own way: system_linux.cpp and system_macos.cpp have it,
// with `resident_memory`, `trim_heap`, `clear_pages` and `own_program`. The rest of this folder
// keeps to POSIX.
#pragma once

#include <sys/types.h>

#include <cstddef>

namespace lastmove::os {

/// The program that shows an address to the user; null if there is no desktop.
const char* browser_opener();

/// The cores that the process may be put on.
std::size_t allowed_cores();

/// The lowest address of this thread's stack; null if the system does not tell.
void* stack_bottom();

/// These two return as `pipe` and `open` do, and no program that we run inherits what they open.
int open_pipe(int (&ends)[2]);
int open_scratch_file();

/// As `fork`, for a child that goes on to run a program. On Linux it dies with its parent.
pid_t fork_for_program();

}  // namespace lastmove::os

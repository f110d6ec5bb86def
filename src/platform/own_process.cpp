#include <malloc.h>
#include <sys/resource.h>
#include <unistd.h>

#include "platform/process.hpp"

namespace lastmove {

void become_worker(bool in_background) {
    // Other clients' sockets are inherited from the server.
    ::closefrom(STDERR_FILENO + 1);
    // Each thread's own arena would take 64 MB of the limited address space.
    ::mallopt(M_ARENA_MAX, 2);
    constexpr int lower_priority = 5;
    if (in_background)
        ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + lower_priority);
}

}  // namespace lastmove

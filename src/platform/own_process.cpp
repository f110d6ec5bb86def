#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include <filesystem>

#include "base/text.hpp"
#include "platform/process.hpp"

namespace lastmove {

void become_worker(bool in_background) {
    // Other clients' sockets are inherited from the server.
    std::error_code ignored;
    const std::vector<std::filesystem::path> inherited(
        std::filesystem::directory_iterator("/dev/fd", ignored), {});
    for (const auto& link : inherited) {
        const auto number = static_cast<int>(parse_natural(link.filename().native()).value_or(0));
        if (number > STDERR_FILENO) ::close(number);
    }
#ifdef __GLIBC__
    // Each thread's own arena would take 64 MB of the limited address space.
    ::mallopt(M_ARENA_MAX, 2);
#endif
    constexpr int lower_priority = 5;
    if (in_background)
        ::setpriority(PRIO_PROCESS, 0, ::getpriority(PRIO_PROCESS, 0) + lower_priority);
}

}  // namespace lastmove

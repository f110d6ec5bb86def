#include <fcntl.h>
#include <libproc.h>
#include <malloc/malloc.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <filesystem>
#include <mutex>
#include <thread>

#include "platform/machine.hpp"
#include "platform/pages.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace lastmove {
namespace {

/// A pipe is opened and marked in two steps, and no fork may come between them.
std::mutex between_forks;

}  // namespace

std::size_t resident_memory(int process) {
    rusage_info_v0 usage{};
    const int failure = ::proc_pid_rusage(process == 0 ? ::getpid() : process, RUSAGE_INFO_V0,
                                          reinterpret_cast<rusage_info_t*>(&usage));
    // Unlike the resident size, this has compressed pages and lacks those that the heap gave back.
    return failure == 0 ? usage.ri_phys_footprint : 0;
}

void trim_heap() { ::malloc_zone_pressure_relief(nullptr, 0); }

// MADV_DONTNEED leaves the contents here, so new pages take the place of the old.
void clear_pages(void* pages, std::size_t bytes) {
    constexpr int flags = MAP_FIXED | MAP_PRIVATE | MAP_ANONYMOUS;
    if (::mmap(pages, bytes, PROT_READ | PROT_WRITE, flags, -1, 0) == MAP_FAILED) {
        std::memset(pages, 0, bytes);
    }
}

std::string own_program() {
    char path[PROC_PIDPATHINFO_MAXSIZE];
    return ::proc_pidpath(::getpid(), path, sizeof path) > 0 ? path : "lastmove";
}

const char* os::browser_opener() { return "open"; }

std::size_t os::allowed_cores() { return std::thread::hardware_concurrency(); }

void* os::stack_bottom() {
    return static_cast<char*>(::pthread_get_stackaddr_np(::pthread_self())) -
           ::pthread_get_stacksize_np(::pthread_self());
}

int os::open_pipe(int (&ends)[2]) {
    const std::scoped_lock lock(between_forks);
    if (::pipe(ends) != 0) return -1;
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    return 0;
}

int os::open_scratch_file() {
    std::error_code ignored;
    std::string path = std::filesystem::temp_directory_path(ignored) / "lastmove-XXXXXX";
    const int descriptor = ::mkostemp(path.data(), O_CLOEXEC);
    if (descriptor >= 0) ::unlink(path.c_str());
    return descriptor;
}

pid_t os::fork_for_program() {
    const std::scoped_lock lock(between_forks);
    return ::fork();
}

}  // namespace lastmove

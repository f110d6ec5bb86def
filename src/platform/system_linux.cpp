#include <fcntl.h>
#include <malloc.h>
#include <pthread.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <fstream>
#include <thread>

#include "platform/machine.hpp"
#include "platform/pages.hpp"
#include "platform/process.hpp"
#include "platform/system.hpp"

namespace lastmove {

std::size_t resident_memory(int process) {
    std::size_t mapped = 0;
    std::size_t pages = 0;
    std::ifstream("/proc/" + (process == 0 ? "self" : std::to_string(process)) + "/statm") >>
        mapped >> pages;
    return pages * ::sysconf(_SC_PAGESIZE);
}

void trim_heap() {
#ifdef __GLIBC__
    ::malloc_trim(0);
#endif
}

void clear_pages(void* pages, std::size_t bytes) { ::madvise(pages, bytes, MADV_DONTNEED); }

// It runs even if its file has been replaced since it started.
std::string own_program() { return "/proc/self/exe"; }

const char* os::browser_opener() {
    const bool none =
        std::getenv("DISPLAY") == nullptr && std::getenv("WAYLAND_DISPLAY") == nullptr;
    return none ? nullptr : "xdg-open";
}

std::size_t os::allowed_cores() {
    cpu_set_t allowed;
    return ::sched_getaffinity(0, sizeof allowed, &allowed) == 0
               ? CPU_COUNT(&allowed)
               : std::thread::hardware_concurrency();
}

void* os::stack_bottom() {
    pthread_attr_t attributes;
    if (::pthread_getattr_np(::pthread_self(), &attributes) != 0) return nullptr;
    void* lowest = nullptr;
    std::size_t size = 0;
    ::pthread_attr_getstack(&attributes, &lowest, &size);
    ::pthread_attr_destroy(&attributes);
    return lowest;
}

int os::open_pipe(int (&ends)[2]) { return ::pipe2(ends, O_CLOEXEC); }

int os::open_scratch_file() { return ::memfd_create("input", MFD_CLOEXEC); }

pid_t os::fork_for_program() {
    const pid_t id = ::fork();
    // In its own group it misses the terminal's Ctrl-C.
    if (id == 0) ::prctl(PR_SET_PDEATHSIG, SIGKILL);
    return id;
}

}  // namespace lastmove

#include <dlfcn.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <system_error>

#include "lastmove/error.hpp"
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

void* load_function(std::string_view object, const char* name, const std::string& what) {
    const int file = ::memfd_create(name, MFD_CLOEXEC);
    if (file < 0 || ::write(file, object.data(), object.size()) != std::ssize(object)) {
        throw SystemError("cannot unpack " + what + ": " + std::generic_category().message(errno));
    }
    void* const library = ::dlopen(("/proc/self/fd/" + std::to_string(file)).c_str(), RTLD_NOW);
    void* const function = library != nullptr ? ::dlsym(library, name) : nullptr;
    ::close(file);
    if (function == nullptr) throw SystemError("cannot load " + what + ": " + ::dlerror());
    return function;
}

}  // namespace lastmove

#include "platform/file_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "lastmove/error.hpp"

namespace lastmove {
namespace {

/// False only if another run holds it: a file system with no locks can still keep checkpoints.
bool try_to_lock(int descriptor) {
    return flock(descriptor, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK;
}

/// Closing alone would leave it locked by any child that was forked meanwhile.
void unlock_and_close(int descriptor) {
    flock(descriptor, LOCK_UN);
    close(descriptor);
}

}  // namespace

FileLock::FileLock(const std::string& path) {
    const bool is_new = access(path.c_str(), F_OK) != 0;
    while (true) {
        descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
        if (descriptor_ < 0) throw InputError(std::generic_category().message(errno), path);
        if (!try_to_lock(descriptor_)) {
            close(descriptor_);
            throw InputError("another run is using this checkpoint; it is left as it is", path);
        }
        // The last holder may have replaced the file since it was opened here.
        struct stat held {};
        struct stat named {};
        if (fstat(descriptor_, &held) == 0 && stat(path.c_str(), &named) == 0 &&
            held.st_ino == named.st_ino) {
            std::error_code ignored;
            if (is_new && held.st_size == 0)
                placeholder_ = std::filesystem::canonical(path, ignored);
            return;
        }
        close(descriptor_);
    }
}

FileLock::~FileLock() {
    if (!placeholder_.empty()) unlink(placeholder_.c_str());
    unlock_and_close(descriptor_);
}

void FileLock::commit(OutputFile& replacement) {
    const int next = fcntl(replacement.descriptor(), F_DUPFD_CLOEXEC, 0);
    if (next < 0) throw SystemError(std::generic_category().message(errno));
    try_to_lock(next);
    try {
        replacement.commit();
    } catch (...) {
        close(next);
        throw;
    }
    unlock_and_close(std::exchange(descriptor_, next));
    placeholder_.clear();
}

}  // namespace lastmove

#include "platform/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdio>
#include <system_error>
#include <utility>

#include "base/text.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

namespace fs = std::filesystem;

bool is_descriptor_link(const fs::path& path) {
    const fs::path folder = path.parent_path();
    return folder == "/dev/fd" ||
           (path.native().starts_with("/proc/") && folder.filename() == "fd");
}

/// A descriptor of ours is shared, so that what the shell writes there next follows the output.
int open_descriptor_link(const fs::path& link) {
    std::error_code ignored;
    const auto number = parse_natural(link.filename().native());
    if (number && *number <= INT_MAX &&
        link.parent_path() == fs::canonical("/proc/self/fd", ignored)) {
        return fcntl(static_cast<int>(*number), F_DUPFD_CLOEXEC, 0);
    }
    return open(link.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
}

/// Makes a rename last through a power cut. The file is in its place even where this cannot be
/// done.
void sync_folder(const fs::path& folder) {
    const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
    if (descriptor < 0) return;
    fsync(descriptor);
    close(descriptor);
}

}  // namespace

fs::path with_links_followed(const std::string& path) {
    constexpr int most_links = 40;
    std::error_code error;
    fs::path reached = fs::current_path(error) / path;
    for (int links = 0; links < most_links; ++links) {
        const fs::path folder = fs::canonical(reached.parent_path(), error);
        if (error) break;
        reached = folder / reached.filename();
        const fs::path target = fs::read_symlink(reached, error);
        if (error || is_descriptor_link(reached)) break;
        reached = folder / target;
    }
    return reached;
}

OutputFile::OutputFile(const std::string& path) : path_(path == "-" ? "" : path) {
    if (path_.empty()) return;
    const fs::path target = with_links_followed(path_);
    struct stat old {};
    const bool exists = stat(target.c_str(), &old) == 0;
    if (!exists && errno != ENOENT) fail();
    if (is_descriptor_link(target) || (exists && !S_ISREG(old.st_mode))) {
        descriptor_ = is_descriptor_link(target) ? open_descriptor_link(target)
                                                 : open(target.c_str(), O_WRONLY | O_CLOEXEC);
        if (descriptor_ < 0) fail();
        return;
    }
    // A rename asks only the folder's permission, and root needs none.
    if (exists && (old.st_mode & 0222) == 0) fail("it is read-only");
    if (exists && access(target.c_str(), W_OK) != 0) fail();
    target_ = target;
    replaces_content_ = exists && old.st_size > 0;
#ifdef O_TMPFILE
    // A file with no name leaves nothing behind if the process is killed. Not every file system
    // offers one, and it takes /proc to name it later.
    const fs::path folder = target.parent_path();
    descriptor_ = access("/proc/self/fd", X_OK) != 0
                      ? -1
                      : open(folder.c_str(), O_WRONLY | O_TMPFILE | O_CLOEXEC, 0666);
#else
    descriptor_ = -1;
#endif
    if (descriptor_ < 0) {
        name_draft([&](const char* name) {
            return descriptor_ = open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        });
    }
    if (exists) fchmod(descriptor_, old.st_mode & 0777);
}

void OutputFile::name_draft(const std::function<int(const char*)>& create) {
    for (int attempt = 0; draft_.empty(); ++attempt) {
        const std::string name =
            target_ + ".draft-" + std::to_string(getpid()) + "-" + std::to_string(attempt);
        if (create(name.c_str()) >= 0) {
            draft_ = name;
        } else if (errno != EEXIST) {
            fail();
        }
    }
}

OutputFile::~OutputFile() {
    if (!path_.empty() && descriptor_ >= 0) close(descriptor_);
    if (!draft_.empty()) unlink(draft_.c_str());
}

void OutputFile::fail() const { fail(std::generic_category().message(errno)); }

void OutputFile::fail(const std::string& cause) const {
    throw SystemError("cannot write " + (path_.empty() ? "the output" : in_quotes(path_)) + ": " +
                      cause);
}

void OutputFile::flush() {
    for (std::string_view rest = buffer_; !rest.empty();) {
        const ssize_t written = ::write(descriptor_, rest.data(), rest.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) rest.remove_prefix(written);
    }
    buffer_.clear();
}

void OutputFile::commit() {
    flush();
    if (!is_named_file()) return;
    if (fsync(descriptor_) != 0) fail();
    const std::string unnamed = "/proc/self/fd/" + std::to_string(descriptor_);
    name_draft([&](const char* name) {
        return linkat(AT_FDCWD, unnamed.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (std::rename(draft_.c_str(), target_.c_str()) != 0) fail();
    draft_.clear();
    sync_folder(fs::path(target_).parent_path());
}

}  // namespace lastmove

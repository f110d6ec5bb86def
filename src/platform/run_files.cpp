#include "platform/run_files.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <tuple>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "platform/output_file.hpp"

namespace lastmove {
namespace {

/// A file that exists is known by its device and inode, and one that is to be made by its path.
using FileId = std::tuple<dev_t, ino_t, std::string>;

}  // namespace

void require_separate(const RunFiles& files) {
    std::vector<std::pair<FileId, std::string_view>> used;
    const auto use = [&](const std::string& path, std::string_view role, bool written) {
        if (path.empty()) return;
        struct stat file {};
        const int standard = written ? STDOUT_FILENO : STDIN_FILENO;
        const bool exists = (path == "-" ? fstat(standard, &file) : stat(path.c_str(), &file)) == 0;
        // Nothing replaces a pipe or a terminal, and an input that is no file is a family.
        if (exists ? !S_ISREG(file.st_mode) : !written) return;
        const FileId id{file.st_dev, file.st_ino, exists ? "" : with_links_followed(path).string()};
        const auto same = [&](const auto& other) { return other.first == id; };
        if (const auto other = written ? std::ranges::find_if(used, same) : used.end();
            other != used.end()) {
            throw InputError(
                fmt::format("{} would replace {}; give it another file", role, other->second),
                path == "-" ? "standard output" : printable(path));
        }
        used.emplace_back(id, role);
    };
    for (const std::string& input : files.inputs) use(input, "the input", false);
    if (files.checkpoint != "-") use(files.checkpoint, "the checkpoint", true);
    if (!files.checkpoint.empty() && !files.proof.empty()) {
        use(steps_file(files.checkpoint), "the checkpoint's steps", true);
    }
    if (files.proof != "-") use(files.proof, "the proof", true);
    use(files.output, "the output", true);
}

}  // namespace lastmove

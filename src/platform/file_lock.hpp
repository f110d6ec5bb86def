// Keeps a checkpoint to one run at a time. The lock is on the file itself and ends with the
// process, so a run that is killed leaves no stale lock behind.
#pragma once

#include <string>

#include "platform/output_file.hpp"

namespace lastmove {

class FileLock {
public:
    /// Makes an empty file if there is none. Throws InputError if another run holds it.
    explicit FileLock(const std::string& path);
    FileLock(const FileLock&) = delete;
    FileLock& operator=(const FileLock&) = delete;
    /// Removes the empty file, if nothing has replaced it.
    ~FileLock();

    /// Commits the file's replacement, which is locked before it takes the name.
    void commit(OutputFile& replacement);

private:
    int descriptor_ = -1;
    /// The path of the empty file, if that is the one held.
    std::string placeholder_;
};

}  // namespace lastmove

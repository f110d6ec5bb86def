// The files that one run reads and writes, none of which may take the place of another.
#pragma once

#include <string>
#include <vector>

namespace lastmove {

/// An empty path is no file, and "-" as an input or the output is the standard stream.
struct RunFiles {
    std::vector<std::string> inputs{};
    std::string checkpoint{};
    std::string proof{};
    std::string output{};
};

/// Where a proof that has this checkpoint keeps its steps so far.
inline std::string steps_file(const std::string& checkpoint) { return checkpoint + ".steps"; }

/// Throws InputError if a file that is written is also another of them, under whatever name.
void require_separate(const RunFiles& files);

}  // namespace lastmove

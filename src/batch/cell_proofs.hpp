// `table --proofs DIR`.
#pragma once

#include <string>

#include "lastmove/solve.hpp"

namespace lastmove {

/// A folder with a proof for each position of a table.
class CellProofs {
public:
    /// Makes the folder. Of the options it takes the limits and `nimber`.
    CellProofs(std::string folder, const Options& options);

    /// Sees to it that the folder has a proof of a position's result, and keeps one that is there
    /// already if it is valid. Returns the result, which is `unknown` if the proof meets a limit.
    /// `cell` is the name of its cell.
    Result certified(Position position, const std::string& cell, const Result& result) const;

private:
    std::string folder_;
    Options options_;
};

}  // namespace lastmove

#pragma once

#include <string>

#include "batch/stream.hpp"

namespace lastmove {

/// The public `prove`, which saves its work in the job's checkpoint if there is one.
Result prove_in_job(const Position& position, const Job& job, const std::string& path);

}  // namespace lastmove

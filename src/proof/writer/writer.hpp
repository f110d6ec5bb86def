// Walks a strategy by the verifier's own steps, and writes each goal that is worth it as a lemma.
#pragma once

#include <string>
#include <vector>

#include "platform/output_file.hpp"
#include "proof/writer/prove.hpp"
#include "solvers/session.hpp"

namespace lastmove::proof {

/// Writes the whole proof of claims about the session's root, after the first three lines, which
/// are `head`. Throws Stopped at a limit.
void write_proof(Session& session, const std::vector<Claim>& claims, const std::string& head,
                 const Resuming& resuming, OutputFile& file);

}  // namespace lastmove::proof

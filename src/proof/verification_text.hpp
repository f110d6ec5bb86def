// What `lastmove verify` prints, with its last newline.
#pragma once

#include <string>

#include "lastmove/proof.hpp"

namespace lastmove::proof {

/// For a valid proof: the claim, and each rule and move that it depends on.
std::string verification_text(const Verification& found);

std::string verification_json(const Verification& found);

}  // namespace lastmove::proof

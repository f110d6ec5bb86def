// The steps of proofs for vertex geography.
#pragma once

#include <memory>

#include "solvers/geography/engine.hpp"
#include "solvers/guide.hpp"

namespace lastmove::geography {

/// The graph must be small enough to pack. The arguments outlive the guide.
std::unique_ptr<proof::Guide> make_geography_guide(const GeographyState& root, const Arena& arena,
                                                   GeographySearch& engine, Context& context);

}  // namespace lastmove::geography

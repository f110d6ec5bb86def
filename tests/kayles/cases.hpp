// Positions and settings that the tests of the pair games share.
#pragma once

#include <array>
#include <string>

#include "lastmove/io.hpp"
#include "solvers/kayles/engine.hpp"
#include "support/graphs.hpp"
#include "support/oracle.hpp"

namespace lastmove::kayles {

inline const std::array<std::string, 3> pair_games{"node-kayles", "clique-forming", "arc-kayles"};

/// Rules to leave out so that small graphs reach each search, and get deep into it.
inline constexpr std::uint32_t no_parts = rule::trees | rule::cuts | rule::paths;
inline constexpr std::uint32_t by_shape = rule::set_search | rule::line_graphs | no_parts;
inline constexpr std::uint32_t by_set = rule::shape_search | no_parts;
inline constexpr std::uint32_t by_cuts =
    rule::set_search | rule::shape_search | rule::trees | rule::paths;
inline constexpr std::uint32_t no_leaves = rule::small_graphs | rule::dense_leaves;

inline Position position_on(Graph graph, bool misere = false,
                            const std::string& game = "node-kayles") {
    Position position;
    position.game = game;
    position.graph = std::move(graph);
    position.misere = misere;
    return position;
}

inline Graph family(const std::string& name) { return read(name).graph; }

inline std::vector<test::Variant> without_rules(std::vector<test::Variant> variants,
                                                std::uint32_t rules) {
    for (test::Variant& variant : variants) variant.tuning.disabled_rules |= rules;
    return variants;
}

/// The nimber, in either play.
inline Nimber value_of(const Position& position, test::Variant variant = {}) {
    variant.options.nimber = true;
    const Result result = solve(position, variant.options, variant.tuning);
    EXPECT_EQ(result.limit, "");
    return result.nimber.value();
}

}  // namespace lastmove::kayles

// All the code of the standalone verifier: what a referee has to trust, and no solver or search.
#pragma once

// From version 11, fmt/core.h lacks fmt::format.
#include <fmt/format.h>

#define LASTMOVE_KERNEL portable
#define LASTMOVE_SEED 0

// clang-format off
// NOLINTBEGIN(bugprone-suspicious-include)

// The checker.
#include "proof/verifier/lemmas.cpp"
#include "proof/verifier/steps.cpp"
#include "proof/verifier/version1.cpp"
#include "proof/verify.cpp"
#include "proof/lines.cpp"
#include "proof/difference.cpp"
#include "proof/verification_text.cpp"

// The rules, each with its packed form and its own steps.
#include "games/claim.cpp"
#include "games/game.cpp"
#include "games/library.cpp"
#include "games/prepare.cpp"
#include "games/proof_node.cpp"
#include "games/setting.cpp"
#include "games/setup.cpp"
#include "games/state.cpp"
#include "games/durak/board.cpp"
#include "games/durak/durak.cpp"
#include "games/durak/durak_node.cpp"
#include "games/durak/explain.cpp"
#include "games/durak/games.cpp"
#include "games/durak/house_rules.cpp"
#include "games/durak/lemmas.cpp"
#include "games/durak/line.cpp"
#include "games/durak/view.cpp"
#include "games/edge_geography/board.cpp"
#include "games/edge_geography/edge_geography.cpp"
#include "games/edge_geography/edge_node.cpp"
#include "games/edge_geography/games.cpp"
#include "games/edge_geography/letters.cpp"
#include "games/geography/games.cpp"
#include "games/geography/geography.cpp"
#include "games/geography/geography_node.cpp"
#include "games/geography/token_graph.cpp"
#include "games/placement/games.cpp"
#include "games/placement/item_game.cpp"
#include "games/placement/pair_node.cpp"
#include "games/placement/placement.cpp"
#include "games/placement/play_out_kernel.cpp"
#include "games/placement/shape_code.cpp"
#include "games/placement/triple_node.cpp"
#include "games/qbf/games.cpp"
#include "games/qbf/qbf.cpp"
#include "games/qbf/units.cpp"
#include "games/written/board.cpp"
#include "games/written/games.cpp"
#include "games/written/interpreter.cpp"
#include "games/written/lexer.cpp"
#include "games/written/parser.cpp"
#include "games/written/rules.cpp"
#include "games/written/state.cpp"
#include "games/written/type_checker.cpp"
#include "games/written/view.cpp"

// Positions.
#include "core/card_names.cpp"
#include "core/formula.cpp"
#include "core/graph.cpp"
#include "core/names.cpp"
#include "core/families/build.cpp"
#include "core/families/deal_names.cpp"
#include "core/families/parse.cpp"
#include "core/families/random_graphs.cpp"
#include "core/families/size.cpp"
#include "formats/json/events.cpp"
#include "formats/text/encoding.cpp"
#include "formats/json/position_read.cpp"
#include "formats/graphs/name_table.cpp"

// Text, limits and threads.
#include "base/error.cpp"
#include "base/limits.cpp"
#include "base/text.cpp"
#include "platform/budget.cpp"
#include "platform/machine.cpp"
#include "platform/stack.cpp"
#include "platform/thread_pool.cpp"
#ifdef __APPLE__
#include "platform/system_macos.cpp"
#else
#include "platform/system_linux.cpp"
#endif

// NOLINTEND(bugprone-suspicious-include)
// clang-format on

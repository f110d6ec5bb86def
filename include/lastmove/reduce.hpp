#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "lastmove/gadget.hpp"
#include "lastmove/position.hpp"
#include "lastmove/solve.hpp"
#include "lastmove/state.hpp"

namespace lastmove {

struct ReductionInfo {
    std::string_view name;
    /// The games that it takes. A bare graph is read as the first.
    std::vector<std::string_view> from;
    /// The game that it makes of each of those.
    std::vector<std::string_view> to;
    /// Whether the first player wins the result exactly when the second wins the source.
    bool flips = false;
    /// "proved", "repaired", "reconstructed" or "tested".
    std::string_view status;
    /// Whose construction it is.
    std::string_view source;
    /// The size and shape of the result, in words. `check` holds each result to them.
    std::string_view promises;
    /// Empty, or the fault that `ReduceOptions::as_printed` puts back.
    std::string_view erratum{};
    /// What answers a move that leaves the intended play: "proof" or "search".
    std::string_view off_script;
};

std::vector<ReductionInfo> reductions();

/// An option that no reduction of the chain reads is refused.
struct ReduceOptions {
    /// Build a paper's faulty original.
    bool as_printed = false;
    /// Edge geography: "compact" (also if empty) or "paper", and any changes: "paper,L=2S".
    std::string lengths{};
    /// Edge geography: no turn may end on the other token.
    bool distinct = false;
    /// Edge geography: write each path vertex by vertex.
    bool expand = false;
    /// Substituted after the named reductions, of which there then need be none.
    std::optional<Gadget> gadget{};
};

struct Reduced {
    /// Its roles read "GADGET" or "GADGET: part". The gadgets of a formula are "variable 3", by
    /// the source's own numbers, and "clause 2", by the order of `formula`.
    Position position{};
    /// Whether the first player wins `position` exactly when the second wins the source.
    bool flips = false;
    /// If the source is a formula: that formula in the shape that the construction needs.
    Formula formula{};
    /// A sentence for each change that the source needed.
    std::vector<std::string> notes{};
};

/// Runs reductions, named with commas between them, one after another. Throws InputError if one
/// does not take its input, and LimitError, before building it, for a result past the limits.
Reduced reduce(std::string_view chain, const Position& source, const ReduceOptions& options = {});

/// A move on the reduced position, and what it stands for.
struct Step {
    Move move{};
    std::string meaning{};
    Player player = Player::first;
    /// The role of the vertex or card that is played.
    std::string role{};
    /// Not 0 if the move makes this literal true.
    int literal = 0;
    /// Not 0 if the move is about this clause, counted from 1.
    int clause = 0;
    /// Above 1 only in an abridged line: the move begins a path of this many slides.
    std::uint64_t slides = 1;
};

struct Explanation {
    Reduced reduced{};
    /// Of the game in `steps`. If a limit was met it is `unknown`, and the steps end early.
    Winner winner = Winner::unknown;
    /// A whole game, which the winner plays by the source's winning strategy. The literals of the
    /// steps up to any point are the assignment so far.
    std::vector<Step> steps{};
    /// How many of the steps were given, and not chosen by the strategy.
    std::size_t opening = 0;
    /// Edge geography, past 100,000 slides: a path is one step, so the steps cannot be replayed.
    bool abridged = false;
};

/// Reduces, and plays the result as the proofs do, after any `opening` moves on it. Only the source
/// is searched, within `limits`, unless the opening leaves what the proofs cover.
Explanation explain(std::string_view chain, const Position& source,
                    const ReduceOptions& options = {}, const Options& limits = {},
                    const std::vector<Move>& opening = {});

}  // namespace lastmove

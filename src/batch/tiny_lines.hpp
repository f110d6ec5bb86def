// The short cut for streams of small graphs: straight from a graph6 line to the game's TinySolver
// or TinyStarts.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "batch/journal.hpp"
#include "batch/stream.hpp"
#include "games/game.hpp"
#include "platform/thread_pool.hpp"
#include "solvers/solver.hpp"
#include "solvers/starts.hpp"

namespace lastmove {

/// The position, with no graph, under whose rules the job's lines may take the short cut. There is
/// none if the job's setup changes more of a position than the short cut heeds.
std::optional<Position> rules_of_lines(const Job& job);

class TinyLines {
public:
    TinyLines(const Job& job, bool details, ThreadPool& pool);

    /// Answers the next lines of the source, as many as take the short cut and up to a block.
    /// Returns false if the next line must go the long way, or there is none.
    bool solve_block(Source& source, Sink& sink, Journal& journal);

private:
    /// Returns false if the game has none for these rules.
    bool make_solvers();
    bool cancelled() const;
    void solve_each(TinySolver& solver, std::span<TinyResult> results) const;
    void solve_starts(TinyStarts& solver, std::span<TinyResult> results) const;

    const Job& job_;
    ThreadPool& pool_;
    /// Null if the short cut does not apply to the job.
    const Game* game_ = nullptr;
    Position rules_;
    Question question_;
    /// One for each thread, in the list that fits the job.
    std::vector<std::unique_ptr<TinySolver>> solvers_;
    std::vector<std::unique_ptr<TinyStarts>> start_solvers_;
    std::vector<TinyResult> results_;
    std::size_t block_lines_ = 1;
};

}  // namespace lastmove

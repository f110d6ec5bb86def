// What a stream writes in its checkpoint, and how it takes that back in place of solving again.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "batch/stream.hpp"
#include "checkpoint/checkpoint.hpp"

namespace lastmove {

/// Fills in the settings that follow from the job. The task holds its question; the rules are in
/// the fingerprint of each position.
std::unique_ptr<Checkpoint> open_checkpoint(const Job& job, Detail detail,
                                            Checkpoint::Settings settings);

/// With no checkpoint in the job it does nothing.
class Journal {
public:
    /// What an earlier run found for a position.
    struct Known {
        /// The results of its first starts, if it is solved from each.
        std::vector<Result> starts{};
        std::optional<Result> result{};
    };

    Journal(const Job& job, Detail detail);

    /// Whether some of the earlier run is still to be gone through.
    bool resuming() const { return checkpoint_ != nullptr && checkpoint_->peek() != nullptr; }

    /// If the earlier run went on with lines that took the short cut, gives the sink their results.
    bool resume_lines(Source& source, Sink& sink);
    void add_lines(std::span<const TinyResult> results, double seconds);

    /// Enters the next position. Throws InputError if the earlier run had another here.
    Known enter(const Entry& entry);
    void add_start(const Result& result);
    void add_result(const Result& result);

private:
    void add(checkpoint::Kind kind, const Result& result);
    Known take_known(const Position& position);

    Checkpoint* checkpoint_;
    Detail detail_;
    /// The identity of `rules_of_lines`, if there are any.
    std::optional<Key<2>> line_rules_;
};

}  // namespace lastmove

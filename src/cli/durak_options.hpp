// The questions that only a deal of cards can be asked.
#pragma once

#include <optional>
#include <string>

#include "batch/stream.hpp"
#include "cli/command.hpp"
#include "lastmove/unseen.hpp"

namespace lastmove::cli {

class InputOptions;

/// What `solve` can tell of a deal besides who wins.
class DurakQuestions {
public:
    explicit DurakQuestions(CLI::App& app);

    /// Answers for every input; none if no such question is asked.
    std::optional<Status> run(const InputOptions& input, const Options& options, bool json) const;

    /// None unless the position has unseen cards and the options ask for its moves.
    std::optional<Arrangements> arrangements(const Position& position,
                                             const Options& options) const;

private:
    const CLI::App& app_;
    std::optional<std::string> review_;
    bool explain_ = false;
    UnseenCards unseen_;
};

}  // namespace lastmove::cli

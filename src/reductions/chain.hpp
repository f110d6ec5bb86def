// Reductions one after another.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "reductions/reduction.hpp"

namespace lastmove::reducing {

class Chain {
public:
    /// Told of each construction: what it read, promised and made.
    using Watcher =
        std::function<void(const Reduction&, const Input&, const Promise&, const Position&)>;

    /// Throws InputError for an unknown name, for reductions that do not fit together, and for an
    /// option that none of them reads.
    Chain(std::string_view names, ReduceOptions options);

    const std::vector<const Reduction*>& links() const { return links_; }
    /// The games that the whole chain takes.
    const std::vector<const Game*>& games() const { return games_; }
    bool flips() const;

    Reduced run(const Position& source, const Watcher& watch = {}) const;

    /// Runs, and makes a strategy for the result from that of the source. Throws Stopped if the
    /// source's search meets a limit, by which time `reduced` is filled in.
    Strategy carry(const Position& source, const Options& limits, Reduced& reduced) const;

private:
    Input input_for(const Reduction& reduction, Position position, Reduced& reduced) const;

    std::vector<const Reduction*> links_;
    std::vector<const Game*> games_;
    /// The last link, if the options have a gadget.
    std::shared_ptr<const Reduction> own_link_;
    ReduceOptions options_;
};

}  // namespace lastmove::reducing

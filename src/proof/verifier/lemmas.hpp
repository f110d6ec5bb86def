// The body of a proof: numbered lemmas, and last the steps for its claim. A lemma is the steps for
// one goal. One step calls it, and so gives it that goal; any others refer to it, and must have an
// equal goal. So each lemma is checked once, by any thread, and none waits for another.
#pragma once

#include <atomic>
#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <vector>

#include "games/proof_node.hpp"
#include "platform/block_heap.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof {

/// A lemma begins with its number and a colon. The steps that cite it are a mark and its number.
inline constexpr char call_mark = '#';
inline constexpr char reference_mark = '=';
inline constexpr std::string_view last_heading = "proof:";

/// An aside has steps for the claim too, but may skip any goal. It proves nothing, and serves to
/// call the lemmas that a writer had finished before it began again.
inline constexpr std::string_view aside_heading = "aside:";
inline constexpr std::string_view skip_step = "skip";

/// Why a proof fails, and on which line.
struct Refusal {
    std::uint64_t line;
    std::string cause;
};

class Lemmas {
public:
    /// The body follows so many lines.
    explicit Lemmas(std::uint64_t lines) : lines_(lines) {}

    /// Takes the lines of the body, in order. Throws an InputError for one that is out of place.
    void add(std::string_view line);

    /// After the last line. Returns the number of steps, or throws a Refusal, or Stopped at a
    /// limit. `progress` is told the steps so far, by one thread.
    std::uint64_t check(const Node& root, const std::vector<Claim>& claims, unsigned threads,
                        Budget& budget, FunctionRef<void(std::uint64_t)> progress);

private:
    class Check;
    class Reader;

    struct Lemma {
        /// Its steps, each with its newline.
        std::string_view text{};
        /// That of its heading; 0 if there is no lemma of this number.
        std::uint64_t line = 0;
    };

    void end_lemma();

    BlockHeap texts_;
    std::deque<Lemma> numbered_;
    std::deque<Lemma> asides_;
    Lemma last_;
    /// The one that is being read, with its steps so far.
    Lemma* open_ = nullptr;
    std::string steps_;
    std::uint64_t lines_;
};

}  // namespace lastmove::proof

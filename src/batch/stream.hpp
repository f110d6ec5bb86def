// Solves every position of an input and reports in input order. Quick positions are solved side by
// side, a thread each; a slow one then gets all the threads and all the memory.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "formats/source.hpp"
#include "games/setup.hpp"
#include "lastmove/error.hpp"
#include "lastmove/solve.hpp"

namespace lastmove {

enum class Starts : std::uint8_t {
    /// Those of the position.
    given,
    /// A result for each start.
    all,
    /// One result: a win for the first player if he wins from some start, or from every start.
    some,
    every,
};

class Checkpoint;

struct Job {
    /// The game that the source gives to positions that name none.
    std::string game{};
    /// As in `Position`.
    std::shared_ptr<const Game> definition{};
    Setup setup{};
    Options options{};
    Starts starts = Starts::given;
    /// If set, the job saves its work there, and first takes back what an earlier run saved.
    Checkpoint* checkpoint = nullptr;
};

/// A position of a stream, as it was read.
struct Entry {
    /// With the job's setup applied.
    Position position{};
    /// As `Source::text` and `Source::line`.
    std::string text{};
    std::size_t line = 0;
};

/// The result for a graph6 line that took the short cut.
struct TinyResult {
    std::string_view text;
    std::uint32_t nodes = 0;
    /// The score, if the winner is `none`.
    std::int32_t points = 0;
    std::uint16_t nimber = 0;
    /// `unknown` if the short cut has declined it.
    Winner winner = Winner::unknown;
    std::uint8_t move_length = 0;
    char move_text[7] = {};

    std::string_view move() const { return {move_text, move_length}; }
    std::optional<Score> score() const {
        return winner == Winner::none ? std::optional<Score>(points) : std::nullopt;
    }
};

/// How much of the results a sink uses.
enum class Detail : std::uint8_t {
    /// How many there are of each winner, nimber and score.
    counts,
    /// The winner, nimber and score of each position.
    values,
    /// With the move. A short cut that has draws or scores is not used for this.
    everything,
};

/// Called by one thread, in input order.
class Sink {
public:
    virtual ~Sink() = default;

    virtual Detail detail() const = 0;
    virtual void result(const Entry& entry, const Result& result) = 0;
    /// Results for consecutive lines, which took `seconds` each on average.
    virtual void tiny_results(std::span<const TinyResult> results, double seconds) = 0;
    virtual void error(const InputError& error) = 0;
    /// Lets the sink answer a position in a way of its own, in place of `result`.
    virtual bool answers(const Entry& /*entry*/) { return false; }
    /// The next call may be some time in coming.
    virtual void flush() {}
};

/// The error, with this place if it has none of its own.
InputError placed(const InputError& error, const std::string& file, std::size_t line);

/// Returns at the end of the source, or soon after the job is cancelled.
void solve_stream(Source& source, const Job& job, Sink& sink);

}  // namespace lastmove

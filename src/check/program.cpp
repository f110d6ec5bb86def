// A program is given a whole part of the stream at once, and the end of its input after that. So it
// need not flush its answers, and one that reads to the end does not wait for ever. Its answers are
// taken only if it ends well and there is one for each position. A crash or a hang is held against
// it only once it has been run on one position alone.
#include "check/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <span>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "platform/process.hpp"
#include "search/context.hpp"

namespace lastmove::checking {
namespace {

constexpr double default_program_seconds = 10;
constexpr std::size_t most_program_output = std::size_t{64} << 20;

/// The last line is where most languages put the cause of a crash.
std::string last_words(std::string_view errors) {
    constexpr std::size_t most_shown = 300;
    errors = trimmed(errors);
    if (errors.empty()) return "";
    return ", and said: " + printable(trimmed(errors.substr(errors.rfind('\n') + 1, most_shown)));
}

Position position_written(const std::string& output) {
    if (trimmed(output).empty()) throw Failure("the program wrote nothing");
    try {
        Reader reader = Reader::from_text(output, {.format = "json"});
        std::optional<Position> position = reader.next();
        if (!position || reader.next()) throw InputError("one line in must give one position out");
        return *std::move(position);
    } catch (const InputError& error) {
        throw Failure(fmt::format("the program wrote {}, which is malformed: {}",
                                  in_quotes(trimmed(output)), error.cause()));
    }
}

class Program {
public:
    Program(std::vector<std::string> command, const Options& limits)
        : command_(std::move(command)),
          seconds_(limits.time > 0 ? limits.time : default_program_seconds),
          cancel_(limits.cancel) {}

    Position answer(const Position& source) const {
        const std::string input = write(source);
        const ProcessResult ran = run_program(command_, {.input = input,
                                                         .seconds = seconds_,
                                                         .most_output = most_program_output,
                                                         .cancelled = [&] { return cancelled(); }});
        switch (ran.end) {
            case ProcessResult::End::cancelled: throw Stopped(Stopped::Reason::interrupt);
            case ProcessResult::End::timed_out:
                throw Runaway(
                    fmt::format("the program hung: it had not ended after {} s (see --time){}",
                                seconds_, last_words(ran.errors)));
            case ProcessResult::End::too_much_output:
                throw Runaway(
                    fmt::format("the program wrote over {} MB", most_program_output >> 20));
            default: break;
        }
        if (!ran.succeeded()) throw Failure("the program " + ran.ending() + last_words(ran.errors));
        return position_written(ran.output);
    }

    /// A part that fails is tried in halves, so that one bad position does not slow all the others.
    void answer_all(std::span<const Position> sources, std::span<std::optional<Position>> answers) {
        constexpr int most_first_tries = 4;
        constexpr std::size_t least_halved = 8;
        if (sources.size() < 2 || stalls_ || (!streams_ && tries_++ >= most_first_tries)) return;
        if (stream(sources, answers) || sources.size() < least_halved) return;
        const std::size_t half = sources.size() / 2;
        answer_all(sources.subspan(half), answers.subspan(half));
        answer_all(sources.first(half), answers.first(half));
    }

private:
    bool cancelled() const { return cancel_ != nullptr && *cancel_; }

    bool stream(std::span<const Position> sources, std::span<std::optional<Position>> answers) {
        using Clock = std::chrono::steady_clock;
        std::string input;
        for (const Position& source : sources) input += write(source);
        Clock::time_point heard = Clock::now();
        const auto silent = [&] {
            return cancelled() ||
                   std::chrono::duration<double>(Clock::now() - heard).count() > seconds_;
        };
        const ProcessResult ran =
            run_program(command_, {.input = input,
                                   .seconds = seconds_ * static_cast<double>(sources.size()),
                                   .most_output = most_program_output,
                                   .cancelled = silent,
                                   .on_output = [&](std::string_view) { heard = Clock::now(); }});
        stalls_ =
            ran.end == ProcessResult::End::cancelled || ran.end == ProcessResult::End::timed_out;
        std::vector<Position> written;
        bool whole = ran.succeeded();
        try {
            Reader reader = Reader::from_text(ran.output, {.format = "json"});
            while (auto position = written.size() > sources.size() ? std::nullopt : reader.next()) {
                written.push_back(*std::move(position));
            }
        } catch (const InputError&) {
            whole = false;
        }
        streams_ |= written.size() > 1;
        if (!whole || written.size() != sources.size()) return false;
        std::ranges::move(written, answers.begin());
        return true;
    }

    std::vector<std::string> command_;
    double seconds_;
    const std::atomic<bool>* cancel_;
    /// Whether it has ever given more than one answer, and the runs made before it did.
    bool streams_ = false;
    int tries_ = 0;
    /// Whether a stream had to be stopped, which takes too long to try again.
    bool stalls_ = false;
};

}  // namespace

OwnReduction users_program(const std::string& command, bool flips, const Options& limits) {
    std::vector<std::string> words = split_command(command);
    for (const std::string_view mark : {"|", "||", "&&", ";", "<", ">", ">>"}) {
        if (std::find(words.begin(), words.end(), mark) == words.end()) continue;
        throw InputError(fmt::format(
            "the command runs with no shell, so {} has no meaning; write \"sh -c '...'\"", mark));
    }
    if (!program_exists(words.front())) {
        throw SystemError(
            fmt::format("the program {} is missing or not executable", in_quotes(words.front())));
    }
    const auto program = std::make_shared<Program>(std::move(words), limits);
    return {.reduce = [program](const Position& source) { return program->answer(source); },
            .flips = flips,
            .reduce_all =
                [program](const std::vector<Position>& sources) {
                    std::vector<std::optional<Position>> answers(sources.size());
                    program->answer_all(sources, answers);
                    return answers;
                }};
}

}  // namespace lastmove::checking

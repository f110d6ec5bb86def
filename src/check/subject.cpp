#include "check/subject.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <new>

#include "base/text.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "platform/process.hpp"
#include "search/context.hpp"

namespace lastmove::checking {
namespace {

constexpr double default_program_seconds = 10;
constexpr std::size_t most_program_output = std::size_t{64} << 20;

Product valid_product(Position result, bool flips) {
    if (result.game.empty()) throw Failure("the result names no game");
    try {
        start(result);
    } catch (const InputError& error) {
        throw Failure("the result is no valid position: " + error.cause());
    }
    return {std::move(result), flips};
}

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

Position run_on(const std::vector<std::string>& command, const Position& source,
                const Options& limits) {
    const std::string input = write(source);
    const double seconds = limits.time > 0 ? limits.time : default_program_seconds;
    const ProcessResult ran = run_program(
        command,
        {.input = input, .seconds = seconds, .most_output = most_program_output, .cancelled = [&] {
             return limits.cancel != nullptr && *limits.cancel;
         }});
    switch (ran.end) {
        case ProcessResult::End::cancelled: throw Stopped(Stopped::Reason::interrupt);
        case ProcessResult::End::timed_out:
            throw Runaway(
                fmt::format("the program hung: it had not ended after {} s (see --time){}", seconds,
                            last_words(ran.errors)));
        case ProcessResult::End::too_much_output:
            throw Runaway(fmt::format("the program wrote over {} MB", most_program_output >> 20));
        default: break;
    }
    if (!ran.succeeded()) throw Failure("the program " + ran.ending() + last_words(ran.errors));
    return position_written(ran.output);
}

}  // namespace

Subject built_in(const reducing::Chain& chain) {
    const auto reduce = [chain](const Position& source) {
        std::optional<std::string> breach;
        Reduced reduced =
            chain.run(source, [&](const reducing::Reduction& link, const reducing::Input&,
                                  const reducing::Promise& promise, const Position& result) {
                if (breach) return;
                breach = reducing::broken_promise(promise, result);
                if (breach)
                    breach = fmt::format("{} breaks a promise: {}", link.info.name, *breach);
            });
        return Product{std::move(reduced.position), reduced.flips, std::move(breach)};
    };
    return {reduce, chain};
}

Subject users_function(UserReduction reduction) {
    if (!reduction.reduce) throw InputError("there is no function to check");
    return {[reduction = std::move(reduction)](const Position& source) {
        Position result;
        try {
            result = reduction.reduce(source);
        } catch (const SystemError&) {
            throw;
        } catch (const std::exception& error) {
            throw Failure(std::string("the reduction failed: ") + error.what());
        }
        return valid_product(std::move(result), reduction.flips);
    }};
}

Subject users_program(const std::string& command, bool flips, const Options& limits) {
    const std::vector<std::string> words = split_command(command);
    for (const std::string_view mark : {"|", "||", "&&", ";", "<", ">", ">>"}) {
        if (std::find(words.begin(), words.end(), mark) == words.end()) continue;
        throw InputError(fmt::format(
            "the command runs with no shell, so {} has no meaning; write \"sh -c '...'\"", mark));
    }
    if (!program_exists(words.front())) {
        throw SystemError(
            fmt::format("the program {} is missing or not executable", in_quotes(words.front())));
    }
    return {[=](const Position& source) {
        return valid_product(run_on(words, source, limits), flips);
    }};
}

}  // namespace lastmove::checking

#include "proof/writer/prove.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <fstream>
#include <optional>
#include <stdexcept>

#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "platform/output_file.hpp"
#include "proof/lines.hpp"
#include "proof/writer/steps.hpp"
#include "solvers/measure.hpp"

namespace lastmove::proof {
namespace {

/// Saves are at least this many times their own length apart, which keeps them to 1% of a run.
constexpr double least_saves_apart = 100;

std::vector<std::string> head_of(const Position& position, const Result& result) {
    std::string json = write(position);
    json.pop_back();
    return {std::string(signature) + std::to_string(version), std::move(json),
            result.nimber  ? "nimber " + std::to_string(*result.nimber)
            : result.score ? "score " + std::to_string(*result.score)
                           : "winner " + std::string(to_string(result.winner))};
}

/// The draft is replaced and at last removed, so a file of its name must be this position's.
void require_own_draft(const Position& position, const std::string& path, std::size_t longest) {
    std::ifstream file(path, std::ios::binary);
    if (!file.is_open() && errno == ENOENT) return;
    const std::vector<std::string> head = head_of(position, {});
    try {
        LineReader saved(file, longest);
        if (saved.next() == head[0] && saved.next() == head[1]) return;
    } catch (const InputError&) {
        // It is no draft that can be told for ours.
    }
    throw InputError("this file is in the way of the checkpoint's steps; it is left as it is",
                     path);
}

/// A proof under way. Each step is checked before it is written.
class Draft {
public:
    Draft(Session& session, const Result& result, const Resuming& resuming)
        : context_(session.context()),
          resuming_(resuming),
          head_(head_of(session.position(), result)),
          checker_(session.root().clone(), claims_for(session.root(), session.game().impartial,
                                                      result.winner, result.nimber, result.score)),
          steps_(session, checker_) {
        for (const std::string& line : head_) lines_.write(line);
    }

    /// Returns the whole file. Throws Stopped at a limit.
    const std::string& complete(std::size_t longest_line) {
        if (resuming_.keeper != nullptr) take_saved_steps(longest_line);
        try {
            while (!checker_.done()) {
                add(steps_.next());
                if (resuming_.keeper != nullptr && context_.seconds() > next_save_) save();
            }
        } catch (const Stopped&) {
            if (resuming_.keeper != nullptr) save();
            throw;
        }
        return lines_.file();
    }

private:
    void add(std::string_view step) {
        context_.check_limits();
        try {
            checker_.step(step);
        } catch (const LimitError&) {
            throw Stopped(Stopped::Reason::memory);
        } catch (const InputError& error) {
            throw std::logic_error("the solver's answer does not pass the check: " + error.cause());
        }
        // A step must not be left half written.
        const Budget::Scope whole(&context_.budget(), Budget::Scope::only_counts);
        lines_.write(step);
    }

    /// A damaged step might pass and leave a goal that is false, so the checksums come first.
    void take_saved_steps(std::size_t longest_line) {
        for (const bool takes : {false, true}) {
            std::ifstream file(resuming_.draft, std::ios::binary);
            if (!file) return;
            try {
                LineReader saved(file, longest_line);
                for (const std::string& line : head_) {
                    if (saved.next() != line) return;
                }
                while (const auto step = saved.next()) {
                    if (takes && !checker_.done()) add(*step);
                }
            } catch (const InputError& error) {
                resuming_.warn(resuming_.draft + ": " + error.cause() + "; the proof starts again");
                return;
            }
        }
    }

    void save() {
        const Budget::Scope whole(&context_.budget(), Budget::Scope::only_counts);
        const double started = context_.seconds();
        try {
            OutputFile file(resuming_.draft);
            file.write(lines_.file());
            file.commit();
        } catch (const SystemError& error) {
            resuming_.warn(std::string("the steps so far are not saved: ") + error.what());
        }
        const double ended = context_.seconds();
        next_save_ = ended + std::max(resuming_.period, least_saves_apart * (ended - started));
    }

    Context& context_;
    const Resuming& resuming_;
    const std::vector<std::string> head_;
    StepChecker checker_;
    StepChooser steps_;
    LineWriter lines_;
    double next_save_ = context_.seconds() + resuming_.period;
};

/// A value that has no proof is not given out as if it had one.
Result unproved(const Result& result) {
    return {.name = result.name,
            .game = result.game,
            .to_move = result.to_move,
            .limit = result.limit,
            .nodes = result.nodes,
            .seconds = result.seconds};
}

Result prove_in(Session& session, const Options& options, const std::string& path,
                const Resuming& resuming) {
    if (resuming.keeper != nullptr) {
        require_own_draft(session.position(), resuming.draft, memory_limit(options) / 2);
    }
    // A file that cannot be written is reported before the search, not after it.
    OutputFile file(path);
    Result result = session.solve_root(options);
    if (!result.limit.empty()) return unproved(result);
    session.context().save_tables();
    const Result cost = measured(session.position(), session.context(), [&](Result& /*cost*/) {
        file.write(Draft(session, result, resuming).complete(memory_limit(options) / 2));
    });
    result.limit = cost.limit;
    result.nodes = cost.nodes;
    result.seconds = cost.seconds;
    if (!result.limit.empty()) return unproved(result);
    file.commit();
    if (resuming.keeper != nullptr) std::remove(resuming.draft.c_str());
    return result;
}

}  // namespace

Result prove_resuming(const Position& position, const Options& options, const std::string& path,
                      const Resuming& resuming) {
    if (path.empty() || path == "-") throw InputError("a proof needs the name of a file");
    const Game& game = game_of(position);
    check_options(game, game.misere.value_or(position.misere), options);
    // A table gives way when it is full, and the states of a proof cannot.
    const Tuning tuning{.table_bytes = memory_limit(options) / 6, .keeper = resuming.keeper};
    return unknown_if_stopped(position, [&] {
        std::optional<Session> session;
        try {
            session.emplace(position, options, tuning);
        } catch (const LimitError& error) {
            throw LimitError("a proof needs the whole graph: " + error.cause());
        }
        return prove_in(*session, options, path, resuming);
    });
}

}  // namespace lastmove::proof

namespace lastmove {

Result prove(const Position& position, const Options& options, const std::string& path) {
    return proof::prove_resuming(position, options, path, {});
}

}  // namespace lastmove

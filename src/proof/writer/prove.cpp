#include "proof/writer/prove.hpp"

#include <cerrno>
#include <cstdio>
#include <fstream>
#include <optional>

#include "base/text.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "platform/output_file.hpp"
#include "proof/lines.hpp"
#include "proof/verifier/steps.hpp"
#include "proof/writer/writer.hpp"
#include "solvers/measure.hpp"

namespace lastmove::proof {
namespace {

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
        const std::optional<std::string_view> first = saved.next();
        // One of an older version is ours too, though its steps are of no use.
        if (!first || (first->starts_with(signature) && saved.next() == head[1])) return;
    } catch (const InputError&) {
        // It is no draft that can be told for ours.
    }
    throw InputError("this file is in the way of the checkpoint's steps; it is left as it is",
                     path);
}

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
        const std::vector<Claim> claims = claims_for(session.root(), session.game().impartial,
                                                     result.winner, result.nimber, result.score);
        write_proof(session, claims, joined(head_of(session.position(), result), "\n") + '\n',
                    resuming, file);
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
    const bool misere = game.misere.value_or(position.misere);
    check_options(game, misere, options);
    if (options.outcome || options.value || options.length || (options.nimber && misere))
        throw InputError("a proof is of a winner, a score or a nimber in normal play");
    // A table gives way when it is full, and the lemmas of a proof cannot.
    const Tuning tuning{.table_bytes = memory_limit(options) / 3, .keeper = resuming.keeper};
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

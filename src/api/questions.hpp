// What the page may ask, as plain calls from JSON to JSON. Nothing here knows how a request
// travels. web/src/api.ts has the types of all that is answered.
#pragma once

#include <nlohmann/json.hpp>

#include <functional>
#include <string_view>

#include "lastmove/solve.hpp"

namespace lastmove::api {

using Json = nlohmann::json;

/// Whoever asks a question.
struct Asker {
    /// Of any search that the answer needs.
    Options limits{};
    /// If set, it is given a part of the answer that stays useful should a limit stop the rest.
    std::function<void(const Json&)> on_partial{};
};

struct Topic {
    /// The end of its route.
    std::string_view name;
    bool searches;
    /// Throws Error for a bad position or move, and Json::exception for a malformed request.
    Json (*answer)(const Json& request, const Asker& asker);
};

/// Null if there is none.
const Topic* find_topic(std::string_view name);

/// Answers a request in the lines of protocol.hpp, which also report what goes wrong.
void answer_in_lines(const Topic& topic, std::string_view request, const Options& limits,
                     const std::function<void(const std::string& line)>& send);

/// The game that a text in the rule language defines, as the catalog would list it.
Json read_rules(const Json& request, const Asker& asker);
/// The text of a rule file that is not plain UTF-8, as the command line would read it.
Json decode_file(const Json& request, const Asker& asker);
/// Reads a family, typed text or a file's bytes, and gives the position and how to show it. An
/// error that a setting causes begins with "field KEY: ".
Json open_input(const Json& request, const Asker& asker);
/// The state after some moves, under the plain rules, and who plays the moves "ahead" of it. With
/// "lenient", an illegal move is no error: play stops before it, and "refusal" says why.
Json play_moves(const Json& request, const Asker& asker);
/// Who wins after some moves and, if asked, after each next one.
Json solve_position(const Json& request, const Asker& asker);
/// As `solve --review --json`, of the "line" that follows some moves. It is judged from its end,
/// and each part that is known is a partial answer.
Json review_line(const Json& request, const Asker& asker);
/// The request's "quantity" of a position after some moves, perhaps "beside" a typed value.
Json value_position(const Json& request, const Asker& asker);
/// A formula's reduced position and how to show it.
Json reduce_formula(const Json& request, const Asker& asker);
/// For each link of a chain from a formula, the reductions that can follow it.
Json list_sequels(const Json& request, const Asker& asker);
/// What some moves on a reduced position mean, and how the proof plays on from them.
Json explain_moves(const Json& request, const Asker& asker);
/// Whether a proof file is valid, and what `lastmove verify` says of it.
Json verify_proof(const Json& request, const Asker& asker);

/// The request's "text", or the "bytes" of a file that is not plain text, which come in base 64.
std::string content_in(const Json& request);
/// The request's "position", which is the text of a position in JSON.
Position position_in(const Json& request);
/// The request's "moves".
std::vector<Move> moves_in(const Json& request);

}  // namespace lastmove::api

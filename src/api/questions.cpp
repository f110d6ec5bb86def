#include "api/questions.hpp"

#include "analysis/analysis_text.hpp"
#include "analysis/review.hpp"
#include "api/board_json.hpp"
#include "api/protocol.hpp"
#include "batch/result_json.hpp"
#include "lastmove/error.hpp"
#include "lastmove/io.hpp"
#include "search/context.hpp"

namespace lastmove::api {
namespace {

constexpr Topic topics[] = {{"rules", false, read_rules},      {"open", false, open_input},
                            {"play", false, play_moves},       {"solve", true, solve_position},
                            {"reduce", false, reduce_formula}, {"sequels", false, list_sequels},
                            {"review", true, review_line},     {"explain", true, explain_moves},
                            {"verify", true, verify_proof},    {"value", true, value_position},
                            {"decode", false, decode_file}};

}  // namespace

const Topic* find_topic(std::string_view name) {
    for (const Topic& topic : topics) {
        if (topic.name == name) return &topic;
    }
    return nullptr;
}

Position position_in(const Json& request) {
    const auto text = request.at("position").get<std::string>();
    auto position = Reader::from_text(text, {.format = "json"}).next();
    if (!position) throw InputError("there is no position in the request");
    check_fits_page(*position);
    return *std::move(position);
}

std::vector<Move> moves_in(const Json& request) {
    return request.value("moves", std::vector<Move>{});
}

Json solve_position(const Json& request, const Asker& asker) {
    Position position = position_in(request);
    position.after = moves_in(request);
    Options options = asker.limits;
    options.nimber = request.value("nimber", false);
    options.moves = request.value("values", false);
    return Json::parse(result_json(solve(position, options)));
}

Json review_line(const Json& request, const Asker& asker) {
    Position position = position_in(request);
    position.after = moves_in(request);
    const auto as_json = [&](const Review& found) {
        return Json::parse(review_json(position, found));
    };
    const auto on_step = [&](const Review& so_far) {
        if (asker.on_partial) asker.on_partial(as_json(so_far));
    };
    const auto line = request.at("line").get<std::vector<Move>>();
    return as_json(review(position, Json(line).dump(), asker.limits, on_step));
}

void answer_in_lines(const Topic& topic, std::string_view request, const Options& limits,
                     const std::function<void(const std::string& line)>& send) {
    const auto send_json = [&](std::string_view kind, const Json& content) {
        const Json line{{kind, content}};
        send(line.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
    };
    Asker asker{limits, [&](const Json& partial) { send_json("partial", partial); }};
    asker.limits.progress = [&](const Progress& progress) {
        send_json("progress", {{"nodes", progress.nodes}, {"seconds", progress.seconds}});
    };
    try {
        send_json("result", topic.answer(Json::parse(request), asker));
    } catch (const Error& error) {
        send(error_line(error.what()));
    } catch (const Json::exception& error) {
        send(error_line(std::string("the request is malformed: ") + error.what()));
    } catch (const Stopped& stopped) {
        send(limit_line(stopped.what()));
    } catch (const std::bad_alloc&) {
        send(limit_line("memory"));
    }
}

}  // namespace lastmove::api

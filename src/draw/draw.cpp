#include "lastmove/draw.hpp"

#include "base/text.hpp"
#include "core/graph.hpp"
#include "draw/pictures.hpp"
#include "draw/render.hpp"
#include "games/prepare.hpp"
#include "games/sides.hpp"
#include "lastmove/error.hpp"

namespace lastmove {
namespace {

using namespace drawing;

void check_size(const Graph& graph) {
    // Long paths shrink to single edges, so the limits on what is drawn come later.
    check_drawable(graph.vertices, 1'000'000, "vertices, paths included,");
    check_drawable(graph.edges.size(), 2'000'000, "edges, paths included,");
}

Picture picture_on_graph(const Position& position, Diagram diagram) {
    if (!position.graph.roles.empty()) contract_paths(diagram);
    if (!diagram.links.empty() && !diagram.links[0].label.empty()) make_words_nodes(diagram);
    Arrangement arranged = arrange(diagram, position);
    if (arranged.board.squares && !diagram.plays_edges &&
        (!diagram.directed || !position.game.empty())) {
        return squares_picture(diagram, arranged.board);
    }
    return graph_picture(diagram, std::move(arranged));
}

Picture picture_of(Position position, const std::vector<Result>& results) {
    if (position.game.empty()) {
        build_family(position);
        validate(position.graph);
        check_size(position.graph);
        check_setting_values(position);
        View view;
        for (const auto& [name, numbers] : vertex_numbers_of(position)) {
            view.vertex_numbers.push_back({name, {numbers.begin(), numbers.end()}});
        }
        return picture_on_graph(position, diagram_of(position, view));
    }
    position = prepared(std::move(position));
    check_size(position.graph);
    const Game& game = game_of(position);
    const bool of_starts = !results.empty() && !results[0].tokens.empty();
    const bool unplaced = game.lacks_setting(position) && position.after.empty();
    if (of_starts || unplaced) {
        Diagram diagram =
            diagram_of(position, game.board_view != nullptr ? game.board_view(position) : View{});
        if (of_starts) add_start_values(diagram, results);
        return picture_on_graph(position, std::move(diagram));
    }

    const std::unique_ptr<State> state = start_prepared(game, position);
    const auto moves =
        results.empty() || !results[0].moves ? std::vector<MoveValue>{} : *results[0].moves;
    if (game.board == Board::cards) return deal_picture(position.deal, *state, moves);
    if (game.board == Board::formula) return formula_picture(position.formula, *state, moves);
    return picture_on_graph(position, diagram_of(position, *state, moves));
}

void add_caption(Picture& picture, const Result& result) {
    std::vector<std::string> parts;
    if (result.value) parts.push_back("value " + result.value->short_text(48));
    if (result.outcome) parts.push_back("outcome " + std::string(to_string(*result.outcome)));
    if (result.length) parts.push_back("length " + std::to_string(*result.length));
    if (parts.empty()) return;
    const Point above{(picture.low().x + picture.high().x) / 2, picture.low().y - 16};
    picture.add(Text{.at = above, .text = joined(parts, ", "), .bold = true});
}

}  // namespace

std::string draw(const Position& position, const DrawOptions& options) {
    const Result* const result = options.results.empty() ? nullptr : options.results.data();
    if (options.thermograph || is_boardless(position)) {
        if (result != nullptr && result->value)
            return render(thermograph_picture(*result->value), options.format, options.look);
        if (result != nullptr && !result->limit.empty())
            throw InputError("the value is unknown within the " + result->limit + " limit");
        throw InputError("a thermograph needs a result that has a value");
    }
    Picture picture = picture_of(position, options.results);
    if (result != nullptr && result->tokens.empty()) add_caption(picture, *result);
    return render(picture, options.format, options.look);
}

}  // namespace lastmove

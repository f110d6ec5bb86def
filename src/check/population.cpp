#include "check/population.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <exception>

#include "games/game.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"

namespace lastmove::checking {
namespace {

/// The greatest size that may be asked for; far past what can be solved a hundred times.
constexpr int most_items = 1000;

int size_or(int given, int fallback, std::string_view name, int most = most_items) {
    if (given < 0 || given > most) {
        throw InputError(fmt::format("{} must be from 1 to {}, not {}", name, most, given));
    }
    return given > 0 ? given : fallback;
}

/// Throws the InputError with which the subject refuses positions of this kind.
void probe(const Subject& subject, const Kind& kind) {
    Position position = blank_position(*kind.game);
    position.misere = kind.misere;
    if (kind.game->board == Board::graph) {
        position = bare_graph(kind, 2, [&](Vertex) { return kind.height; });
    }
    position = with_checked_keys(std::move(position));
    if (subject.chain) subject.chain->run(position);
}

/// A built-in reduction gets each game and play that it takes, with heights up to 2 if it takes
/// those. A user's gets just what is asked for.
std::vector<Kind> kinds_taken(const Subject& subject, const CheckOptions& options) {
    std::vector<const Game*> sources;
    if (!options.game.empty()) {
        sources = {&source_game(options)};
    } else if (subject.chain) {
        sources = subject.chain->games();
    } else {
        throw InputError("name the game that the reduction starts from");
    }
    std::vector<Kind> kinds;
    std::exception_ptr refusal;
    const auto taken = [&](const Kind& kind) {
        try {
            probe(subject, kind);
        } catch (const InputError&) {
            if (!refusal) refusal = std::current_exception();
            return false;
        }
        kinds.push_back(kind);
        return true;
    };
    const int height = size_or(options.height, 0, "the height", UINT8_MAX);
    const auto gadget = subject.chain ? subject.chain->links().front()->gadget : nullptr;
    const bool arcs = gadget && gadget->from.directed;
    for (const Game* const game : sources) {
        for (const bool misere : {false, true}) {
            if (misere != options.misere && (options.misere || !subject.chain)) continue;
            const bool may_stack =
                height == 0 && subject.chain && stacked_setting(*game) != nullptr;
            if (may_stack && taken({game, misere, 2, arcs})) continue;
            taken({game, misere, std::max(height, 1), arcs});
        }
    }
    if (kinds.empty()) std::rethrow_exception(refusal);
    return kinds;
}

reducing::CheckedFormulas default_formulas(const Subject& subject) {
    constexpr reducing::CheckedFormulas for_own{4, 4};
    if (!subject.chain) return for_own;
    reducing::CheckedFormulas formulas = subject.chain->links().front()->checked;
    const auto keep_within = [&](const reducing::CheckedFormulas& size) {
        if (size.variables == 0) return;
        formulas.variables = std::min(formulas.variables, size.variables);
        formulas.clauses = std::min(formulas.clauses, size.clauses);
    };
    for (const reducing::Reduction* link : subject.chain->links()) keep_within(link->checked);
    if (subject.own) keep_within(for_own);
    return formulas;
}

void refuse_idle_sizes(const Game& game, const CheckOptions& options) {
    const std::tuple<int, std::string_view, bool> sizes[] = {
        {options.variables, "variables", game.board == Board::formula},
        {options.clauses, "clauses", game.board == Board::formula},
        {options.vertices, "vertices", game.board == Board::graph},
        {options.height, "heights", stacked_setting(game) != nullptr},
        {options.cards, "cards", game.board == Board::cards}};
    for (const auto& [size, name, applies] : sizes) {
        if (size != 0 && !applies) {
            throw InputError(fmt::format("the source is {}, which has no {}", game.name, name));
        }
    }
}

}  // namespace

const Game& source_game(const CheckOptions& options) {
    return options.game == "sat" && !options.definition ? default_game(Board::formula)
                                                        : game_of(options);
}

Population::Population(const Subject& subject, const CheckOptions& options)
    : kinds(kinds_taken(subject, options)), formulas(default_formulas(subject)) {
    const Game& game = *kinds.front().game;
    refuse_idle_sizes(game, options);
    if (options.exhaustive && options.count != 0) {
        throw InputError("an exhaustive check takes a size, and no count");
    }
    const bool sampled = options.count != 0 || options.variables != 0 || options.clauses != 0;
    exhaustive = options.exhaustive || (formulas.all && !sampled);
    if (exhaustive) {
        formulas.variables = std::min(formulas.variables, 2);
        formulas.clauses = std::min(formulas.clauses, 2);
    }
    formulas.variables = size_or(options.variables, formulas.variables, "the variables");
    formulas.clauses = size_or(options.clauses, formulas.clauses, "the clauses");
    formulas.existential |= options.game == "sat";
    const int sampled_vertices = game.placement ? 12 : 8;
    const int listed_vertices = game.placement ? 6 : 4;
    vertices =
        size_or(options.vertices, exhaustive ? listed_vertices : sampled_vertices, "the vertices");
    // Only of the vertex gadgets with a proof is it known that their results are easy.
    sparse = subject.chain && std::ranges::any_of(subject.chain->links(), [](const auto* link) {
                 return link->gadget && (link->gadget->replaces == Replaces::arc || !link->carry);
             });
    cards = size_or(options.cards, exhaustive ? 6 : 8, "the cards");

    for (const Kind& kind : kinds) {
        if (vertices < kind.game->tokens) {
            throw InputError(fmt::format("{} needs {} vertices for its tokens", kind.game->name,
                                         kind.game->tokens));
        }
    }
    if (cards < 2) throw InputError("two hands need 2 cards");
    const bool always_true =
        formulas.clauses == 1 && (formulas.variables == 1 || formulas.existential);
    if (game.board == Board::formula && !exhaustive && always_true) {
        throw InputError(
            "every formula of that size is true, so a sample cannot be balanced; take "
            "more clauses, or check exhaustively");
    }
}

Position Population::bare_formula() const {
    Position position = blank_position(*kinds.front().game);
    for (int variable = 1; variable <= formulas.variables; ++variable) {
        position.formula.prefix.push_back({!formulas.existential && variable % 2 == 0, variable});
    }
    return position;
}

Position bare_graph(const Kind& kind, Vertex vertices, FunctionRef<int(Vertex)> height_at) {
    const Game& game = *kind.game;
    Position position = blank_position(game);
    position.graph = {.vertices = vertices, .directed = kind.directed()};
    position.misere = kind.misere;
    for (int token = 0; token < game.tokens; ++token)
        position.settings["tokens"].numbers.push_back(token);
    if (kind.height == 1) return position;
    const Setting* const stacked = stacked_setting(game);
    if (stacked == nullptr)
        throw InputError("the source is " + game.name + ", which has no heights");
    auto& heights = position.settings[stacked->name].numbers;
    for (Vertex vertex = 0; vertex < vertices; ++vertex) heights.push_back(height_at(vertex));
    return position;
}

}  // namespace lastmove::checking

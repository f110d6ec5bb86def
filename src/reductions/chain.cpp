#include "reductions/chain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "base/text.hpp"
#include "core/names.hpp"
#include "games/prepare.hpp"
#include "lastmove/error.hpp"
#include "reductions/graph_gadgets.hpp"
#include "reductions/history.hpp"
#include "reductions/intended_play.hpp"
#include "reductions/path_lengths.hpp"
#include "reductions/substitution.hpp"

namespace lastmove::reducing {
namespace {

/// The game that a reduction makes of this one; empty if it does not take it.
std::string_view game_after(const ReductionInfo& info, std::string_view game) {
    const auto found = std::find(info.from.begin(), info.from.end(), game);
    return found == info.from.end() ? std::string_view() : info.to[found - info.from.begin()];
}

std::string one_of(const std::vector<std::string_view>& games) {
    std::string text;
    for (std::size_t i = 0; i < games.size(); ++i) {
        text += fmt::format("{}{}", i == 0 ? "" : i + 1 == games.size() ? " or " : ", ", games[i]);
    }
    return text;
}

std::vector<std::string_view> games_taken(const std::vector<const Reduction*>& links) {
    std::vector<std::string_view> sources = links.front()->info.from;
    std::vector<std::string_view> reached = sources;
    for (std::size_t index = 0; index < links.size(); ++index) {
        const ReductionInfo& info = links[index]->info;
        std::vector<std::string_view> kept;
        std::vector<std::string_view> made;
        for (std::size_t i = 0; i < sources.size(); ++i) {
            if (game_after(info, reached[i]).empty()) continue;
            kept.push_back(sources[i]);
            made.push_back(game_after(info, reached[i]));
        }
        if (kept.empty()) {
            throw InputError(fmt::format("{} takes {}, but {} makes {}", info.name,
                                         one_of(info.from), links[index - 1]->info.name,
                                         one_of(reached)));
        }
        sources = std::move(kept);
        reached = std::move(made);
    }
    return sources;
}

void check_options_apply(const std::vector<const Reduction*>& links, const ReduceOptions& options) {
    const bool has_erratum = std::any_of(links.begin(), links.end(), [](const Reduction* link) {
        return !link->info.erratum.empty();
    });
    if (options.as_printed && !has_erratum) {
        std::vector<std::string_view> faulty;
        for (const Reduction& reduction : registry()) {
            if (!reduction.info.erratum.empty()) faulty.push_back(reduction.info.name);
        }
        throw InputError("--as-printed needs a reduction with an erratum: " + one_of(faulty));
    }
    if (links.front()->info.name != "qbf-to-edge-geography" &&
        (!options.lengths.empty() || options.distinct || options.expand)) {
        throw InputError("--lengths, --distinct and --expand are for qbf-to-edge-geography");
    }
    path_lengths(options.lengths, 1, 1);
}

}  // namespace

Chain::Chain(std::string_view names, ReduceOptions options) : options_(std::move(options)) {
    if (!names.empty() || !options_.gadget) {
        for (const std::string_view name : split_outside_quotes(names, ",")) {
            links_.push_back(&reduction_named(trimmed(name)));
        }
    }
    if (options_.gadget) {
        check_gadget(*options_.gadget);
        own_link_ =
            std::make_shared<const Reduction>(substitution(*std::exchange(options_.gadget, {})));
        links_.push_back(own_link_.get());
    }
    const std::vector<std::string_view> taken = games_taken(links_);
    const auto& gadget = links_.front()->gadget;
    games_ = gadget ? std::vector{&game_of(gadget->from)} : games_named(taken);
    check_options_apply(links_, options_);
}

bool Chain::flips() const {
    const auto flipping = [](const Reduction* link) { return link->info.flips; };
    return std::count_if(links_.begin(), links_.end(), flipping) % 2 == 1;
}

Input Chain::input_for(const Reduction& reduction, Position position, Reduced& reduced) const {
    if (position.game.empty()) set_game(position, *games_.front());
    const Game& game = game_of(position);
    const std::string rules = reduction.gadget ? game_of(reduction.gadget->from).rules : "";
    if (rules.empty() ? position.definition != nullptr : game.rules != rules) {
        throw InputError(
            fmt::format("{} takes {} {}, and no game of other rules", reduction.info.name,
                        rules.empty() ? "the built-in" : "its own", one_of(reduction.info.from)));
    }
    if (game_after(reduction.info, game.name).empty()) {
        throw InputError(fmt::format("{} takes {}, not {}", reduction.info.name,
                                     one_of(reduction.info.from), game.name));
    }
    position = prepared(std::move(position));
    Input input{.options = options_};
    if (reduction.shape == nullptr) {
        auto [plain, swapped] = settled(std::move(position), reduced.notes);
        input.position = std::move(plain);
        reduced.flips ^= swapped;
        if (reduction.admit != nullptr) reduction.admit(input);
        return input;
    }
    if (!position.after.empty()) {
        position.formula = static_cast<const QbfState&>(*start_prepared(game, position)).rest();
        reduced.notes.emplace_back("gave the variables in 'after' their values");
    }
    input.position.game = game.name;
    input.formula = LevelledFormula(position.formula);
    Shaper shaper(input.formula, reduced.notes);
    reduction.shape(shaper);
    reduced.formula = input.formula.named();
    return input;
}

Reduced Chain::run(const Position& source, const Watcher& watch) const {
    Reduced reduced{.position = source, .flips = flips()};
    std::vector<std::string_view> names;
    for (const Reduction* link : links_) {
        const Input input = input_for(*link, std::move(reduced.position), reduced);
        const Promise promise = link->promise(input);
        check_limits(link->info.name, promise);
        reduced.position = link->build(input);
        reduced.position.game = game_after(link->info, input.position.game);
        if (watch) watch(*link, input, promise, reduced.position);
        names.push_back(link->info.name);
    }
    reduced.position.name = source.name;
    reduced.position.meta = meta_with_history(source.meta, names, reduced, options_);
    return reduced;
}

Strategy Chain::carry(const Position& source, const Options& limits, Reduced& reduced) const {
    if (options_.as_printed || options_.lengths.find('=') != std::string::npos) {
        throw InputError("a faulty or changed construction has no proof to take a strategy from");
    }
    if (own_link_) throw InputError("a gadget of your own has no proof to take a strategy from");
    struct Stage {
        Input input;
        Position result;
    };
    std::vector<Stage> stages;
    reduced = run(
        source, [&](const Reduction&, const Input& input, const Promise&, const Position& result) {
            stages.push_back({input, result});
        });
    std::optional<Strategy> strategy;
    for (std::size_t index = 0; index < links_.size(); ++index) {
        const Reduction& link = *links_[index];
        Stage& stage = stages[index];
        std::unique_ptr<Script> script;
        if (link.play != nullptr) {
            script = scene_script(link, std::move(stage.input), *start(stage.result), limits);
        } else {
            if (!strategy) strategy.emplace(stage.input.position, limits);
            script = link.carry(stage.input, stage.result, *std::exchange(strategy, std::nullopt));
        }
        strategy.emplace(std::move(stage.result), limits, std::move(script));
    }
    return *std::move(strategy);
}

}  // namespace lastmove::reducing

#include "cli/checkpoint_options.hpp"

#include <fmt/core.h>

#include "base/text.hpp"
#include "batch/journal.hpp"
#include "cli/limit_options.hpp"
#include "cli/terminal.hpp"

namespace lastmove::cli {

CheckpointOptions::CheckpointOptions(CLI::App& app) : app_(app) {
    CLI::Option* const file =
        app.add_option("--checkpoint", path_, "Save the work in this file, and resume from it")
            ->type_name("FILE")
            ->group("Limits");
    app.add_option("--checkpoint-every", period_, "The time between saves (default: 60s)")
        ->needs(file)
        ->type_name("TIME")
        ->group("Limits");
}

std::string CheckpointOptions::description() const {
    std::string operands;
    std::string options;
    for (const CLI::Option* option : app_.get_options()) {
        const bool may_change = option->get_group() == "Limits" && option->get_expected_min() > 0;
        if (option->empty() || may_change) continue;
        std::string& text = option->nonpositional() ? options : operands;
        if (option->nonpositional()) text += " " + option->get_name();
        if (option->get_expected_min() > 0) text += " " + joined(option->results(), " ");
    }
    return app_.get_name() + operands + options;
}

std::optional<Checkpoint::Settings> CheckpointOptions::settings(const Options& limits) const {
    if (!path_) return std::nullopt;
    return Checkpoint::Settings{.path = *path_,
                                .description = description(),
                                .limits = fmt::format("{} {}", limits.time, limits.memory),
                                .period = parse_duration("--checkpoint-every", period_),
                                .warn = warn_once};
}

std::unique_ptr<Checkpoint> CheckpointOptions::open(const Job& job, Detail detail) const {
    auto wanted = settings(job.options);
    return wanted ? open_checkpoint(job, detail, *std::move(wanted)) : nullptr;
}

}  // namespace lastmove::cli

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "core/families.hpp"
#include "formats/formats.hpp"
#include "games/game.hpp"
#include "lastmove/error.hpp"
#include "lastmove/reduce.hpp"
#include "platform/output_file.hpp"
#include "reductions/report.hpp"

namespace lastmove::cli {
namespace {

struct Listed {
    std::string name;
    /// The name as it is typed, with any parameters.
    std::string usage;
    std::string summary;
    /// Further members of its JSON object, each after a comma.
    std::string details{};
};

std::vector<Listed> listed_games() {
    std::vector<Listed> rows;
    for (const Game* const listed : games_with_library()) {
        const Game& game = *listed;
        const std::string alias = game.alias.empty() ? "" : fmt::format(" (also '{}')", game.alias);
        rows.push_back({game.name, game.name, game.summary + alias});
    }
    return rows;
}

std::vector<Listed> listed_families() {
    std::vector<Listed> rows;
    for (const FamilyInfo& family : families()) {
        const std::string name(family.name);
        rows.push_back({name, name + std::string(family.parameters), std::string(family.summary)});
    }
    return rows;
}

std::vector<Listed> listed_formats() {
    std::vector<Listed> rows;
    for (const Format& format : formats()) {
        const std::string name(format.name);
        const char* const use = format.writable ? "" : " (read only)";
        rows.push_back({name, name, std::string(format.summary) + use});
    }
    return rows;
}

std::vector<Listed> listed_reductions() {
    std::vector<Listed> rows;
    for (const ReductionInfo& info : reductions()) {
        const std::string name(info.name);
        rows.push_back(
            {name, name, reducing::reduction_summary(info), reducing::reduction_members(info)});
    }
    return rows;
}

class ListCommand final : public Command {
public:
    explicit ListCommand(CLI::App& app) {
        app.add_option("kind", kind_, "games, families, reductions or formats")
            ->required()
            ->type_name("");
        app.add_flag("--json", json_, "An object a line, for programs");
    }

    Status run() override {
        const std::vector<Listed> rows = rows_of_kind();
        std::size_t width = 0;
        for (const Listed& row : rows) width = std::max(width, row.usage.size());
        OutputFile output;
        for (const auto& [name, usage, summary, details] : rows) {
            output.write(json_ ? fmt::format("{{\"name\":{},\"usage\":{},\"summary\":{}{}}}\n",
                                             json_string(name), json_string(usage),
                                             json_string(summary), details)
                               : fmt::format("{:{}}  {}\n", usage, width, summary));
        }
        output.commit();
        return Status::answered;
    }

private:
    std::vector<Listed> rows_of_kind() const {
        const std::map<std::string_view, std::vector<Listed> (*)()> kinds{
            {"games", listed_games},
            {"families", listed_families},
            {"reductions", listed_reductions},
            {"formats", listed_formats}};
        std::vector<std::string_view> names;
        for (const auto& [name, rows] : kinds) {
            if (name == kind_) return rows();
            names.push_back(name);
        }
        throw InputError("there is no list of " + in_quotes(kind_) + suggestion(kind_, names));
    }

    std::string kind_;
    bool json_ = false;
};

}  // namespace

CommandInfo list_command() {
    return {"list",
            "The games, families, reductions or formats",
            {"lastmove list games", "lastmove list families --json"},
            make_command<ListCommand>};
}

}  // namespace lastmove::cli

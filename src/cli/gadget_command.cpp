#include <fmt/core.h>

#include "base/text.hpp"
#include "cli/checkpoint_options.hpp"
#include "cli/limit_options.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "draw/render.hpp"
#include "formats/rule_file.hpp"
#include "gadgets/report.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

class FindGadgets final : public Command {
public:
    explicit FindGadgets(CLI::App& app) : limits_(app), checkpoint_(app) {
        gadgets::Family& family = options_.family;
        const auto number = [&](const std::string& name, auto& value, const std::string& help,
                                int least = 1) {
            return app.add_option(name, value, help)
                ->check(CLI::Range(least, 1'000'000).description(""))
                ->type_name("N");
        };
        app.add_option("--from", from_, "The source game")->required()->type_name("GAME");
        app.add_option("--to", to_, "The target game")->required()->type_name("GAME");
        app.add_option("--replace", replaces_, "What a copy replaces (default: vertex)")
            ->type_name("vertex|arc");
        number("--vertices", options_.vertices, "The most vertices, with the ports")->required();
        number("--max-height", family.most_height, "Try all heights up to this");
        number("--min-height", family.least_height, "And from this (default: 1)");
        app.add_option("--keep", keep_, "Any of bipartite,planar,degree=N")->type_name("LIST");
        app.add_flag("--from-directed", family.from.directed,
                     "Edge geography: the sources are digraphs");
        app.add_flag("--to-directed", family.to.directed,
                     "Edge geography: the gadgets are digraphs");
        app.add_flag("--smallest", options_.smallest,
                     "End after the first size at which any passes");
        number("--count", options_.count, "Random tests, after all the smallest (default: 500)", 0);
        app.add_option("--seed", options_.seed, "For those (default: 1)")->type_name("S");
        app.add_flag("--json", json_, "A gadget a line; the counts go to standard error");
        app.get_option("--time")->description(
            "Time for the whole search, such as 2h (default: no limit)");
    }

    std::vector<std::string> inputs() const override {
        std::vector<std::string> files{from_, to_};
        std::erase_if(files, [](const std::string& name) { return !names_rule_file(name); });
        return files;
    }

    Status run() override {
        set_game(options_.family.from, game_or_file(from_));
        set_game(options_.family.to, game_or_file(to_));
        options_.family.replaces = gadgets::parse_replaces(replaces_);
        options_.family.keep = gadgets::parse_keep(keep_);
        options_.limits = limits_.options();
        options_.checkpoint = checkpoint_.settings(options_.limits);
        options_.progress = [](const gadgets::SizeResult& size) {
            show_progress(fmt::format("{} vertices: {} of {} pieces, {} candidates, {} passed",
                                      size.vertices, with_commas(size.pieces_done),
                                      with_commas(size.pieces), with_commas(size.candidates),
                                      with_commas(size.passed.size())));
        };
        OutputFile output;
        bool passed = false;
        bool undecided = false;
        options_.finished = [&](const gadgets::SizeResult& size) {
            clear_progress();
            for (const Gadget& gadget : size.passed) {
                output.write((json_ ? gadget_json(gadget) : gadgets::gadget_text(gadget)) + "\n");
            }
            output.flush();
            for (const Gadget& gadget : size.undecided)
                complain("undecided: " + gadget_json(gadget));
            passed |= !size.passed.empty();
            undecided |= !size.undecided.empty();
        };
        const gadgets::FindResult result = gadgets::find_gadgets(options_);
        const std::string summary = gadgets::search_text(result);
        if (json_) {
            std::fputs(summary.c_str(), stderr);
        } else {
            output.write(summary);
        }
        output.commit();
        if (undecided || !result.limit.empty()) return Status::unknown;
        return passed ? Status::answered : Status::fault;
    }

private:
    LimitOptions limits_;
    CheckpointOptions checkpoint_;
    gadgets::FindOptions options_;
    std::string from_;
    std::string to_;
    std::string replaces_ = "vertex";
    std::string keep_;
    bool json_ = false;
};

class ExplainGadget final : public Command {
public:
    explicit ExplainGadget(CLI::App& app) : limits_(app) {
        app.add_option("gadget", name_, "A gadget's file, or a reduction that is one gadget")
            ->required()
            ->type_name("");
        app.add_option("-o,--output", path_, "Draw the trees in this .svg, .png, .pdf or .tex file")
            ->type_name("FILE");
        app.add_flag("--json", json_, "One object, for programs");
    }

    std::vector<std::string> inputs() const override { return {name_}; }

    Status run() override {
        const std::string format = drawing::picture_format_of(path_);
        if (!path_.empty() && format.empty()) {
            throw InputError("the name " + in_quotes(path_) +
                             " does not end in .svg, .png, .pdf, .tex or .tikz");
        }
        const Options limits = limits_.options();
        const Gadget gadget = gadgets::gadget_named(name_);
        const auto games = within_limits(limits, [&] { return gadgets::own_games(gadget); });
        if (!path_.empty()) {
            OutputFile picture(path_);
            picture.write(drawing::render(gadgets::own_games_picture(games), format));
            picture.commit();
        }
        OutputFile output;
        output.write(json_ ? gadgets::own_games_json(gadget, games)
                           : gadgets::own_games_text(gadget, games));
        output.commit();
        return Status::answered;
    }

private:
    LimitOptions limits_;
    std::string name_;
    std::string path_;
    bool json_ = false;
};

class GadgetCommand final : public Command {
public:
    explicit GadgetCommand(CLI::App& app)
        : find_app_(*app.add_subcommand("find", "List the small gadgets that pass every test")),
          find_(find_app_),
          explain_(*app.add_subcommand("explain", "Show a gadget's own game from each port")) {
        app.require_subcommand(1);
    }

    std::vector<std::string> inputs() const override {
        return find_app_.parsed() ? find_.inputs() : explain_.inputs();
    }
    Status run() override { return find_app_.parsed() ? find_.run() : explain_.run(); }

private:
    CLI::App& find_app_;
    FindGadgets find_;
    ExplainGadget explain_;
};

}  // namespace

CommandInfo gadget_command() {
    return {"gadget",
            "Search for the gadget of a reduction, or explain one",
            {"lastmove gadget find --from dir --to uir --max-height 3 --vertices 4 --keep degree=3",
             "lastmove gadget explain examples/gadgets/uir3-star.json -o tree.svg"},
            make_command<GadgetCommand>};
}

}  // namespace lastmove::cli

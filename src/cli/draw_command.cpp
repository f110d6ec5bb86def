#include <filesystem>

#include "base/text.hpp"
#include "cli/command.hpp"
#include "cli/limit_options.hpp"
#include "cli/look_options.hpp"
#include "cli/output.hpp"
#include "cli/table_report.hpp"
#include "cli/terminal.hpp"
#include "draw/render.hpp"
#include "games/sides.hpp"
#include "lastmove/draw.hpp"
#include "platform/budget.hpp"

namespace lastmove::cli {
namespace {

class DrawCommand final : public Command {
public:
    explicit DrawCommand(CLI::App& app) : input_(app), limits_(app) {
        app.add_option("-o,--output", path_, "The file to write (default: standard output)")
            ->type_name("FILE");
        app.add_option("--to", format_, "The format (default: by the file's name, or svg)")
            ->check(CLI::IsMember({"svg", "png", "pdf", "tikz"}))
            ->type_name("");
        add_look_options(app, look_);
        app.add_flag("--moves", moves_, "Mark the value of every move");
        app.add_flag("--nimber", nimber_, "Show values as nimbers");
        app.add_flag("--value", wanted_.value, "Show values as canonical forms");
        app.add_flag("--outcome", wanted_.outcome, "Show outcome classes");
        app.add_flag("--length", wanted_.length, "Show the lengths of best play");
        app.add_flag("--thermograph", thermograph_, "Draw the thermograph of the value");
        app.add_flag("--sum", sum_, "Draw the thermograph of all the inputs side by side");
    }

    std::vector<std::string> inputs() const override { return input_.files(); }

    Status run() override {
        DrawOptions picture{.format = format(), .look = look_};
        Job job = input_.job(limits_.options());
        job.options.nimber = nimber_;
        job.options.value = wanted_.value || thermograph_ || sum_;
        job.options.outcome = wanted_.outcome;
        job.options.length = wanted_.length;
        if (names_ranges()) return write_table(input_, job, {picture.format, path_, look_});

        const Position position = within_limits(
            job.options, [&] { return sum_ ? input_.sum() : input_.only_position(); });
        picture.thermograph = thermograph_ || is_boardless(position);
        job.options.value |= picture.thermograph;
        OutputFile output(path_);
        if (job.starts == Starts::all) {
            if (thermograph_) throw InputError("a thermograph is for one start, not for all");
            if (moves_) throw InputError("a picture shows --moves or --start all, not both");
            solve_all_starts(position, job.options, [&](const Result& result) {
                picture.results.push_back(result);
                return true;
            });
        } else if (moves_ || nimber_ || job.options.value || wanted_.outcome || wanted_.length) {
            job.options.moves = !picture.thermograph && (moves_ || nimber_);
            picture.results.push_back(solve(position, job.options));
        }
        clear_progress();
        output.write(within_limits(job.options, [&] { return draw(position, picture); }));
        commit_unless_short(output, *job.options.cancel ? "interrupted" : "");
        const auto limited = [](const Result& result) { return !result.limit.empty(); };
        return std::ranges::any_of(picture.results, limited) || *job.options.cancel
                   ? Status::unknown
                   : Status::answered;
    }

private:
    std::string format() const {
        const bool to_file = !path_.empty() && path_ != "-";
        std::string chosen = format_;
        if (chosen.empty()) chosen = to_file ? drawing::picture_format_of(path_) : "svg";
        if (chosen.empty()) {
            throw InputError("the name " + in_quotes(path_) +
                             " does not end in .svg, .png, .pdf, .tex or .tikz; give --to");
        }
        if (!to_file && (chosen == "png" || chosen == "pdf") && is_terminal(stdout)) {
            throw InputError("a terminal cannot show " + chosen + "; give -o FILE");
        }
        return chosen;
    }

    bool names_ranges() const {
        const std::string input = input_.inputs()[0];
        const std::size_t dots = input.find("..");
        std::error_code ignored;
        return dots != std::string::npos && input.find(':') < dots &&
               !std::filesystem::exists(input, ignored);
    }

    InputOptions input_;
    LimitOptions limits_;
    std::string path_;
    std::string format_;
    bool moves_ = false;
    bool nimber_ = false;
    bool thermograph_ = false;
    bool sum_ = false;
    Options wanted_;
    Look look_;
};

}  // namespace

CommandInfo draw_command() {
    return {"draw",
            "A picture of a position, with values if asked",
            {"lastmove draw node-kayles queens:7 --after 10 --moves -o queens.svg",
             "lastmove draw domineering grid:2x8 --thermograph -o heat.svg",
             "lastmove draw uir grid:5x5 --start all -o starts.pdf",
             "lastmove draw durak '6S 9H KH / 7S AH 10D' --trump S --moves -o deal.png",
             "lastmove draw node-kayles grid:1..4x1..9 --nimber -o nimbers.tex"},
            make_command<DrawCommand>};
}

}  // namespace lastmove::cli

#include <fmt/core.h>

#include "cli/chain_options.hpp"
#include "cli/format_losses.hpp"
#include "cli/limit_options.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"
#include "core/names.hpp"
#include "formats/formats.hpp"
#include "formats/text/packer.hpp"
#include "platform/budget.hpp"
#include "reductions/chain.hpp"
#include "reductions/report.hpp"

namespace lastmove::cli {
namespace {

class ReduceCommand final : public Command {
public:
    explicit ReduceCommand(CLI::App& app) : chain_(app), limits_(app) {
        auto* const to = app.add_option("--to", format_, "The format to write (default: json)");
        to->type_name("FORMAT");
        app.add_option("-o,--output", path_, "Write to a file")->type_name("FILE");
        auto* const line =
            app.add_flag("--line", line_, "Print a game on the result, with what each move means");
        line->excludes(to);
        app.add_option("--opening", opening_, "With --line: the moves that the game begins with")
            ->type_name("MOVES")
            ->needs(line);
        app.add_flag("--json", json_, "With --line: an object a line, for programs");
    }

    std::vector<std::string> inputs() const override {
        return chain_.has_links() ? chain_.files() : std::vector<std::string>{};
    }

    Status run() override {
        if (!chain_.has_links()) {
            throw InputError("name a reduction (see 'lastmove list reductions'), or give --gadget");
        }
        construction_ = chain_.options();
        const reducing::Chain chain(chain_.names(), construction_);
        const Format& format = format_named(format_);
        const Options limits = limits_.options();
        OutputFile output(path_);
        io::Packer packer(path_);
        const auto put = [&](std::string text) { output.write(packer.pack(std::move(text))); };
        Status status = Status::answered;
        bool first = true;
        const Status reading =
            chain_.for_each_source(chain.games(), limits, [&](const Position& source) {
                if (!first && !format.many) {
                    throw InputError(std::string(format.name) + " holds one position, not several");
                }
                if (line_) {
                    if (!first && !json_) put("\n");
                    status = worse(status, write_line(source, limits, put));
                } else {
                    Reduced reduced;
                    const std::string text = within_limits(limits, [&] {
                        reduced = chain.run(source);
                        return write(reduced.position, format.name);
                    });
                    for (const std::string& note : reduced.notes) warn_once(note);
                    put(text);
                    warn_of_losses(reduced.position, format);
                    if (reduced.flips && format.name != "json") {
                        warn_once("the winner is flipped, which only json records");
                    }
                }
                // A program that feeds positions one by one waits for each answer.
                output.flush();
                first = false;
                return !*limits.cancel;
            });
        output.write(packer.finish());
        if (reading != Status::answered) return worse(status, reading);
        if (*limits.cancel) {
            commit_unless_short(output, "interrupted");
            return Status::unknown;
        }
        const bool written = commit_unless_short(output, first ? "the input is empty" : "");
        return written ? status : Status::bad_input;
    }

private:
    Status write_line(const Position& source, const Options& limits, const auto& put) const {
        const Explanation explanation =
            explain(chain_.names(), source, construction_, limits, split_list(opening_));
        clear_progress();
        put(json_ ? reducing::explanation_json(explanation)
                  : reducing::explanation_text(explanation));
        return explanation.winner == Winner::unknown ? Status::unknown : Status::answered;
    }

    ChainOptions chain_;
    ReduceOptions construction_;
    LimitOptions limits_;
    std::string format_ = "json";
    std::string path_;
    std::string opening_;
    bool line_ = false;
    bool json_ = false;
};

}  // namespace

CommandInfo reduce_command() {
    return {"reduce",
            "Turn a formula or a position into a position of another game",
            {"lastmove reduce qbf-to-dif examples/formula.qdimacs | lastmove solve",
             "lastmove reduce qbf-to-bipartite-dir,dir-to-uir4 examples/formula.qdimacs --line",
             "lastmove reduce node-kayles-to-clique-forming petersen:5,2 --to graph6",
             "lastmove reduce --gadget examples/gadgets/uir3-star.json cycle:3 --start 0"},
            make_command<ReduceCommand>};
}

}  // namespace lastmove::cli

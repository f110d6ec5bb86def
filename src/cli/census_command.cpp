#include <cstdio>

#include "base/text.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "cli/command.hpp"
#include "cli/limit_options.hpp"
#include "cli/quantity_options.hpp"
#include "cli/report.hpp"
#include "cli/terminal.hpp"

namespace lastmove::cli {
namespace {

class CensusReport final : public Report {
public:
    CensusReport(bool json, bool nimbers, const std::vector<const Quantity*>& counted,
                 Filter filter)
        : Report(json), nimbers_(nimbers), filters_(!filter.empty()), filter_(std::move(filter)) {
        for (const Quantity* quantity : counted) tally_.count_also(*quantity);
    }

    Detail detail() const override { return filters_ ? Detail::values : Detail::counts; }

    void result(const Entry& entry, const Result& result) override {
        note_limit(result);
        tally_.add(result);
        if (!filter_.passes(result)) return;
        Position position = entry.position;
        if (!result.tokens.empty()) position.settings["tokens"] = result.tokens;
        print(entry.text.empty() || !result.tokens.empty() ? write(position) : entry.text + '\n');
    }

    void tiny_results(std::span<const TinyResult> results, double /*seconds*/) override {
        for (const TinyResult& result : results) {
            tally_.add_winner(result.winner);
            if (nimbers_) tally_.add_nimber(result.nimber);
            if (result.winner == Winner::none) tally_.add_score(result.points);
            if (!filters_ || !filter_.passes(result)) continue;
            print(result.text);
            print("\n");
        }
        show_count();
    }

    void flush() override {
        Report::flush();
        show_count();
    }

    void print_tally() {
        if (json()) {
            print(tally_json(tally_, nimbers_));
        } else if (!filters_) {
            print(tally_text(tally_));
        } else {
            // Standard output is for the next program in the pipe.
            flush();
            clear_progress();
            std::fputs(tally_text(tally_).c_str(), stderr);
        }
    }

private:
    void show_count() const { show_progress(with_commas(tally_.total()) + " positions so far"); }

    bool nimbers_;
    bool filters_;
    Filter filter_;
    Tally tally_;
};

class CensusCommand final : public Command {
public:
    explicit CensusCommand(CLI::App& app)
        : input_(app, "GAME [INPUT]"),
          limits_(app),
          checkpoint_(app),
          counted_(app, "Count the {} too") {
        app.add_option("--only", only_,
                       "Pass on the input lines with this winner or score, or with such as "
                       "nimber=5 or value=^*; may be repeated")
            ->type_name("CONDITION")
            ->allow_extra_args(false);
        app.add_option("--starts", starts_, "From which starts the first player must win")
            ->check(CLI::IsMember({"some", "every"}))
            ->type_name("")
            ->excludes("--start");
        app.add_flag("--json", json_, "End with the counts as an object");
    }

    std::vector<std::string> inputs() const override { return input_.files(); }

    Status run() override {
        Job job = input_.job(limits_.options());
        const Filter filter(only_);
        counted_.ask(job.options);
        filter.ask(job.options);
        if (!starts_.empty()) job.starts = starts_ == "some" ? Starts::some : Starts::every;
        CensusReport report(json_, job.options.nimber, counted_.chosen(), filter);
        if (!job.game.empty()) filter.check(game_of(job).for_score);
        report.use_checkpoint(checkpoint_, job);
        report.solve_inputs(input_, job);
        report.print_tally();
        return report.finish(job.options);
    }

private:
    InputOptions input_;
    LimitOptions limits_;
    CheckpointOptions checkpoint_;
    QuantityOptions counted_;
    std::vector<std::string> only_;
    std::string starts_;
    bool json_ = false;
};

}  // namespace

CommandInfo census_command() {
    return {"census",
            "Tally a stream of positions, or filter it",
            {"nauty-geng -c 8 | lastmove census gp-avoidance",
             "nauty-geng -c 7 | lastmove census node-kayles --only second | nauty-countg --e",
             "nauty-geng -c 5 | lastmove census snort --only 'value=*'",
             "nauty-geng -c 6 | lastmove census uif --starts every"},
            make_command<CensusCommand>};
}

}  // namespace lastmove::cli

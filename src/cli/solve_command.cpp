#include "analysis/analysis_text.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "batch/tiny_lines.hpp"
#include "cli/command.hpp"
#include "cli/durak_options.hpp"
#include "cli/limit_options.hpp"
#include "cli/proof_option.hpp"
#include "cli/report.hpp"
#include "games/sides.hpp"

namespace lastmove::cli {
namespace {

class AnswerReport final : public Report {
public:
    AnswerReport(const Job& job, const DurakQuestions& durak, bool json)
        : Report(json), job_(job), durak_(durak) {}

    Detail detail() const override { return Detail::everything; }

    void result(const Entry& entry, const Result& result) override {
        note_limit(result);
        print(json() ? result_json(result, {}, entry.position.graph.labels)
                     : result_text(entry.position, result));
    }

    bool answers(const Entry& entry) override {
        const auto found = durak_.arrangements(entry.position, job_.options);
        if (!found) return false;
        note_limit(
            {.winner = found->solved > 0 ? Winner::none : Winner::unknown, .limit = found->limit});
        print((json() ? arrangements_json : arrangements_text)(entry.position, *found));
        flush();
        return true;
    }

    void tiny_results(std::span<const TinyResult> results, double seconds) override {
        // In pieces that stay in the cache.
        constexpr std::size_t piece = 256;
        const std::optional<Player> left = left_player(game_of(job_), rules_of_lines(job_).value());
        for (std::size_t at = 0; at < results.size(); at += piece) {
            const auto some = results.subspan(at, std::min(piece, results.size() - at));
            lines_.clear();
            if (json()) {
                append_tiny_json(lines_, some, job_.game, job_.options.nimber, seconds);
            } else {
                append_tiny_text(lines_, some, job_.options.nimber, left);
            }
            print(lines_);
        }
    }

private:
    const Job& job_;
    const DurakQuestions& durak_;
    std::string lines_;
};

class SolveCommand final : public Command {
public:
    explicit SolveCommand(CLI::App& app)
        : input_(app, "[GAME] INPUT..."), limits_(app), checkpoint_(app), durak_(app), proof_(app) {
        app.add_flag("--nimber", wanted_.nimber,
                     "The nimber of an impartial game, also in misere play");
        app.add_flag("--outcome", wanted_.outcome, "The outcome class: L, R, N or P");
        app.add_flag("--value", wanted_.value, "The canonical form, with its mean and temperature");
        app.add_flag("--length", wanted_.length,
                     "The moves left if the winner hurries and the loser delays");
        app.add_flag("--sum", sum_,
                     "Play all the inputs side by side; each game is for the inputs after it")
            ->excludes("--checkpoint");
        app.add_flag("--moves", wanted_.moves, "The value of every move");
        app.add_flag("--line", wanted_.line, "Best play to the end");
        app.add_flag("--largest", wanted_.largest, "The size of a largest legal set");
        app.add_flag("--json", json_, "An object a line, for programs");
    }

    std::vector<std::string> inputs() const override { return input_.files(); }

    Status run() override {
        Options options = limits_.options();
        options.nimber = wanted_.nimber;
        options.moves = wanted_.moves;
        options.line = wanted_.line;
        options.largest = wanted_.largest;
        options.outcome = wanted_.outcome;
        options.value = wanted_.value;
        options.length = wanted_.length;
        if (sum_) return solve_sum(options);
        if (const auto status = durak_.run(input_, options, json_)) return *status;
        if (proof_.given()) return proof_.run(input_, checkpoint_, options, json_);
        Job job = input_.job(options);
        AnswerReport report(job, durak_, json_);
        report.use_checkpoint(checkpoint_, job);
        report.solve_inputs(input_, job);
        return report.finish(options);
    }

private:
    Status solve_sum(const Options& options) const {
        if (proof_.given()) throw InputError("--proof is for one position, not for a sum");
        const Job job{.options = options};
        AnswerReport report(job, durak_, json_);
        const Position sum = within_limits(options, [&] { return input_.sum(); });
        report.result({sum}, solve(sum, options));
        return report.finish(options);
    }

    InputOptions input_;
    LimitOptions limits_;
    CheckpointOptions checkpoint_;
    DurakQuestions durak_;
    ProofOption proof_;
    Options wanted_;
    bool sum_ = false;
    bool json_ = false;
};

}  // namespace

CommandInfo solve_command() {
    return {"solve",
            "Who wins, and with which move",
            {"lastmove solve node-kayles queens:8 --nimber",
             "lastmove solve gp-avoidance petersen:5,2 --moves --line",
             "lastmove solve arc-kayles grid:4x5 --misere --after '0-1 7-12'",
             "lastmove solve node-kayles queens:6 --proof queens.proof",
             "lastmove solve domineering grid:3x4 --value",
             "lastmove solve --sum --value snort path:4 col path:1 'value:{1|-1}'",
             "lastmove solve uir grid:3x3 --start all",
             "lastmove solve durak '6S 9H KH / 7S AH 10D' --trump S --line"},
            make_command<SolveCommand>};
}

}  // namespace lastmove::cli

#include "cli/proof_option.hpp"

#include <filesystem>

#include "base/text.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "batch/resumed_proof.hpp"
#include "cli/terminal.hpp"
#include "draw/render.hpp"
#include "draw/strategy_picture.hpp"
#include "platform/budget.hpp"
#include "platform/output_file.hpp"

namespace lastmove::cli {
namespace {

std::string proof_note(const std::string& path) {
    std::error_code no_size;
    const std::uintmax_t bytes = std::filesystem::file_size(path, no_size);
    return "  proof: " + printable(path) + (no_size ? "" : " (" + with_commas(bytes) + " bytes)") +
           "\n";
}

/// A family stays unbuilt, as in a run without a proof, so that the two can share a checkpoint.
Position position_to_prove(const InputOptions& input) {
    ReadOptions reading = input.read_options();
    reading.defer_families = true;
    Position position = read(input.inputs()[0], reading);
    input.setup().apply(position);
    return position;
}

Status write_strategy(const Position& position, const Options& options, const std::string& path,
                      bool json) {
    if (path.empty()) throw InputError("--strategy needs the name of a file, or -");
    if (json && path == "-") throw InputError("with --json, --strategy needs the name of a file");
    OutputFile file(path);
    const proof::Strategy strategy = proof::find_strategy(position, options);
    clear_progress();
    const bool found = !strategy.trees.empty();
    if (found) {
        const std::string format = drawing::picture_format_of(path);
        file.write(format.empty() ? proof::strategy_text(strategy)
                                  : drawing::render(drawing::strategy_picture(strategy), format));
        file.commit();
    }
    if (found && path == "-") return Status::answered;
    OutputFile output;
    output.write(json ? result_json(strategy.result) : result_text(position, strategy.result));
    output.commit();
    if (!found) complain("no strategy is written to " + in_quotes(path));
    return found ? Status::answered : Status::unknown;
}

}  // namespace

ProofOption::ProofOption(CLI::App& app) {
    app.add_option("--proof", path_, "Write a proof of the winner, nimber or score, for 'verify'")
        ->type_name("FILE");
    app.add_option("--strategy", strategy_,
                   "Write a small strategy for people: text, - or a tree in svg, png, pdf or tex")
        ->type_name("FILE")
        ->excludes("--proof")
        ->excludes("--checkpoint");
}

Status ProofOption::run(const InputOptions& input, const CheckpointOptions& checkpoints,
                        const Options& options, bool json) const {
    const std::string option = path_ ? "--proof" : "--strategy";
    Job job = input.job(options);
    if (job.starts != Starts::given) {
        throw InputError(option + " is for one position, so it takes one start, not --start all");
    }
    if (input.inputs().size() > 1) {
        throw InputError(option + " is for one position, so it takes one input");
    }
    const Position position = within_limits(options, [&] { return position_to_prove(input); });
    if (strategy_) return write_strategy(position, options, *strategy_, json);
    const std::unique_ptr<Checkpoint> checkpoint = checkpoints.open(job, Detail::everything);
    job.checkpoint = checkpoint.get();

    const Result result = prove_in_job(position, job, *path_);
    const bool proved = result.limit.empty();
    clear_progress();
    OutputFile output;
    output.write(json ? result_json(result) : result_text(position, result));
    if (proved && !json) output.write(proof_note(*path_));
    output.commit();
    if (!proved) complain("no proof is written to " + in_quotes(*path_));
    return proved ? Status::answered : Status::unknown;
}

}  // namespace lastmove::cli

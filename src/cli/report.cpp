#include "cli/report.hpp"

#include "batch/result_json.hpp"
#include "cli/output.hpp"
#include "cli/terminal.hpp"

namespace lastmove::cli {

void Report::solve_inputs(const InputOptions& input, const Job& job) {
    for (const std::string& name : input.inputs()) {
        std::unique_ptr<Source> source;
        try {
            source = input.open(name);
        } catch (const InputError& failure) {
            // A checkpoint goes by the order of the input, which must be whole.
            if (checkpoint_) throw;
            error(failure);
        }
        if (source) solve_stream(*source, job, *this);
    }
    close_checkpoint(job.options);
}

void Report::close_checkpoint(const Options& options) {
    if (checkpoint_) checkpoint_->finish(!*options.cancel);
}

void Report::error(const InputError& error) {
    if (json_) print(error_json(error));
    flush();
    complain(error.what());
    status_ = Status::bad_input;
}

void Report::flush() { output_.flush(); }

void Report::print(std::string_view text) {
    clear_progress();
    output_.write(text);
}

void Report::note_limit(const Result& result) {
    has_answer_ |= result.winner != Winner::unknown;
    if (!result.limit.empty()) status_ = worse(status_, Status::unknown);
}

Status Report::finish(const Options& options) {
    clear_progress();
    if (!*options.cancel) {
        commit_unless_short(output_, has_answer_ ? "" : "nothing is answered");
        return status_;
    }
    commit_unless_short(output_, "interrupted");
    complain("interrupted: any further input is not answered");
    return worse(status_, Status::unknown);
}

}  // namespace lastmove::cli

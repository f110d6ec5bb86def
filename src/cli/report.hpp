// What the commands that solve streams share: the output, bad lines and the exit status.
#pragma once

#include <string>

#include "batch/stream.hpp"
#include "cli/checkpoint_options.hpp"
#include "cli/input_options.hpp"
#include "platform/output_file.hpp"

namespace lastmove::cli {

class Report : public Sink {
public:
    explicit Report(bool json, const std::string& path = {}) : json_(json), output_(path) {}

    /// From now on the job saves its work, if the options ask for that.
    void use_checkpoint(const CheckpointOptions& options, Job& job) {
        checkpoint_ = options.open(job, detail());
        job.checkpoint = checkpoint_.get();
    }

    /// Solves each input in turn. One that cannot be opened is reported like a bad line.
    void solve_inputs(const InputOptions& input, const Job& job);

    void error(const InputError& error) override;
    void flush() override;

    /// Call it at the end of the input, before any summary is printed: the checkpoint may turn out
    /// to be of a longer input.
    void close_checkpoint(const Options& options);

    /// Completes the output. An interrupted run has the status `unknown`.
    Status finish(const Options& options);

protected:
    bool json() const { return json_; }
    void print(std::string_view text);
    void note_limit(const Result& result);

private:
    bool json_;
    OutputFile output_;
    std::unique_ptr<Checkpoint> checkpoint_;
    bool has_answer_ = false;
    Status status_ = Status::answered;
};

}  // namespace lastmove::cli

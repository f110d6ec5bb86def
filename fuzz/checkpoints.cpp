// A byte chooses a run, and the rest is the checkpoint that it resumes from. The checksums are put
// right first, or no change would get past them. So the answers may be forged, and are not checked.
#include <zlib.h>

#include <fstream>

#include "batch/journal.hpp"
#include "batch/result_json.hpp"
#include "batch/result_text.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

struct ResumedRun {
    Job job;
    Detail detail;
    std::string input;
    /// Whether it is stopped in its search, and so saves table entries.
    bool stopped = false;
};

const std::vector<ResumedRun>& resumed_runs() {
    static const std::vector<ResumedRun> runs = {
        {{.game = "node-kayles", .options = {.nimber = true}}, Detail::counts, "Ch\nCg\n:An\nBw\n"},
        {{.game = "node-kayles"}, Detail::everything, "Ch\nC\nDhc\n"},
        {{.game = "arc-kayles", .options = {.nimber = true, .moves = true, .line = true}},
         Detail::everything,
         "path:4\ncycle:3\n"},
        {{.game = "uir", .starts = Starts::all}, Detail::everything, "path:3\n"},
        {{.game = "upr", .starts = Starts::some}, Detail::values, "path:3\nstar:2\n"},
        {{.game = "node-kayles", .setup = {.misere = true}}, Detail::values, "grid:3x6\n", true}};
    return runs;
}

class PrintingSink final : public Sink {
public:
    explicit PrintingSink(Detail detail) : detail_(detail) {}

    Detail detail() const override { return detail_; }
    void error(const InputError& /*error*/) override {}

    void result(const Entry& entry, const Result& result) override {
        text_ = result_json(result) + result_text(entry.position, result);
    }

    void tiny_results(std::span<const TinyResult> results, double seconds) override {
        append_tiny_json(text_, results, "node-kayles", true, seconds);
        append_tiny_text(text_, results, true, std::nullopt);
    }

private:
    Detail detail_;
    std::string text_;
};

void resume(const ResumedRun& run, bool stop) {
    Job job = run.job;
    job.options.threads = 1;
    job.options.memory = 32 << 20;
    job.options.time = stop ? 1e-4 : 1;
    const auto checkpoint =
        open_checkpoint(job, run.detail, {.path = scratch_path(), .description = "fuzz"});
    job.checkpoint = checkpoint.get();
    PrintingSink sink(run.detail);
    solve_stream(*text_source(run.input, "", {.game = job.game}), job, sink);
    checkpoint->finish(true);
}

/// A record is a kind, a length of four bytes, a body and a CRC-32 of those.
std::string resealed(std::string file) {
    auto* const bytes = reinterpret_cast<unsigned char*>(file.data());
    for (std::size_t at = file.find('\n') + 1; at + 9 <= file.size();) {
        std::size_t size = 5;
        for (int byte = 0; byte < 4; ++byte) size += std::size_t{bytes[at + 1 + byte]} << 8 * byte;
        if (at + size + 4 > file.size()) break;
        const auto sum = crc32_z(0, bytes + at, size);
        for (int byte = 0; byte < 4; ++byte) bytes[at + size + byte] = sum >> 8 * byte & 0xFF;
        at += size + 4;
    }
    return file;
}

bool run_checkpoints(std::string_view input) {
    const ResumedRun& run = resumed_runs()[take_choice(input, resumed_runs().size())];
    const std::string file = resealed(std::string(input));
    std::ofstream(scratch_path(), std::ios::binary) << file;
    const bool accepted = accepts([&] { resume(run, false); });
    demand(take_scratch() == file || accepted, "a refused checkpoint is left as it is");
    return accepted;
}

std::vector<std::string> checkpoint_seeds() {
    std::vector<std::string> seeds;
    for (const ResumedRun& run : resumed_runs()) {
        resume(run, run.stopped);
        seeds.push_back(static_cast<char>(seeds.size()) + take_scratch());
    }
    return seeds;
}

}  // namespace

Target checkpoints_target() { return {"checkpoints", run_checkpoints, checkpoint_seeds}; }

}  // namespace lastmove::fuzz

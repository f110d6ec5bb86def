#include "batch/resumed_proof.hpp"

#include "batch/journal.hpp"
#include "platform/run_files.hpp"
#include "proof/writer/prove.hpp"

namespace lastmove {

Result prove_in_job(const Position& position, const Job& job, const std::string& path) {
    if (job.checkpoint == nullptr) return prove(position, job.options, path);
    // The journal gets the position and never its answer, since that would discard the tables.
    Journal journal(job, Detail::everything);
    journal.enter({.position = position, .line = 1});
    if (journal.resuming()) job.checkpoint->refuse("its input was longer");
    const Checkpoint::Settings& saving = job.checkpoint->settings();
    return proof::prove_resuming(position, job.options, path,
                                 {.keeper = job.checkpoint,
                                  .draft = steps_file(saving.path),
                                  .period = saving.period,
                                  .time = job.options.time,
                                  .warn = saving.warn});
}

}  // namespace lastmove

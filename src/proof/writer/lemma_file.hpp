// Where the lemmas of a proof go as they are finished: into the file, a compressed frame at a time,
// and in a run that can be resumed into its draft too.
#pragma once

#include <atomic>
#include <deque>
#include <fstream>
#include <mutex>
#include <string>
#include <string_view>
#include <vector>

#include "platform/output_file.hpp"
#include "proof/lines.hpp"
#include "proof/writer/prove.hpp"
#include "proof/writer/proved.hpp"

namespace lastmove::proof {

class LemmaFile {
public:
    /// Writes the head, whose lines end with newlines. If `resuming` has a keeper, the lemmas of a
    /// draft with that head are taken over, and added to `proved`.
    LemmaFile(OutputFile& file, const std::string& head, Context& context, const Resuming& resuming,
              ProvedTable& proved);

    std::uint32_t next_number();
    void write(unsigned thread, const Proved& proved, std::string_view steps);

    /// Whether the draft is due to be saved. The writer then skips all goals until its walk ends.
    bool is_pausing() const { return pausing_.load(std::memory_order_relaxed); }
    /// Writes the steps for the claim, and returns true; or in a pause saves them as an aside, and
    /// the writer has to walk again. No other thread may be writing.
    bool end_walk(std::string_view steps);
    /// Gives up all the lemmas so far, which stay in the file unused.
    void start_again(ProvedTable& proved);

private:
    struct alignas(64) Buffer {
        std::string text;
        /// For the draft.
        std::vector<Proved> proved;
        Compressor compressor;
    };

    void flush(Buffer& buffer);
    /// Returns the length of the part that is whole.
    std::size_t take_over(const std::string& head, ProvedTable& proved);
    void add_to_draft(std::string_view bytes);
    void plan_save();

    OutputFile& file_;
    Context& context_;
    const Resuming& resuming_;
    /// One for each thread.
    std::deque<Buffer> buffers_;
    std::mutex file_mutex_;
    std::ofstream draft_;
    /// Whether there is a draft, and when to pause for it.
    bool drafts_;
    bool warned_ = false;
    double next_save_ = 0;
    std::atomic<bool> pausing_{false};
    std::atomic<std::uint32_t> numbers_{0};
};

}  // namespace lastmove::proof

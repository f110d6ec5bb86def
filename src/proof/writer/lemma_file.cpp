// A draft is the frame of the proof's head, and then pairs of frames: some lemmas, and their
// entries of the writer's table. A save ends with an aside, whose second frame is empty. The draft
// is only ever added to, and what follows its last whole save is dropped.
#include "proof/writer/lemma_file.hpp"

#include <cstring>
#include <filesystem>
#include <sstream>
#include <utility>

#include "proof/verifier/lemmas.hpp"

namespace lastmove::proof {
namespace {

constexpr std::size_t frame_bytes = std::size_t{1} << 19;

}  // namespace

LemmaFile::LemmaFile(OutputFile& file, const std::string& head, Context& context,
                     const Resuming& resuming, ProvedTable& proved)
    : file_(file),
      context_(context),
      resuming_(resuming),
      buffers_(context.threads()),
      drafts_(resuming.keeper != nullptr) {
    const std::string frame(buffers_[0].compressor.frame_of(head));
    file_.write(frame);
    if (!drafts_) return;
    const std::size_t whole = take_over(head, proved);
    std::error_code absent;
    std::filesystem::resize_file(resuming.draft, whole, absent);
    draft_.open(resuming.draft, std::ios::binary | std::ios::app);
    add_to_draft(whole == 0 ? frame : "");
    plan_save();
}

std::size_t LemmaFile::take_over(const std::string& head, ProvedTable& proved) {
    std::ostringstream saved;
    saved << std::ifstream(resuming_.draft, std::ios::binary).rdbuf();
    const std::string bytes = std::move(saved).str();
    std::string_view rest = bytes;
    if (take_frame(rest) != head) return 0;
    std::size_t whole = bytes.size() - rest.size();
    std::vector<std::string_view> frames;
    std::string entries;
    for (std::string_view pair = rest; take_frame(rest); pair = rest) {
        frames.push_back(pair.substr(0, pair.size() - rest.size()));
        const std::optional<std::string> more = take_frame(rest);
        if (!more) break;
        entries += *more;
        if (!more->empty()) continue;
        for (const std::string_view frame : std::exchange(frames, {})) file_.write(frame);
        for (std::size_t at = 0; at + sizeof(Proved) <= entries.size(); at += sizeof(Proved)) {
            Proved entry{};
            std::memcpy(&entry, &entries[at], sizeof entry);
            proved.add(entry);
            numbers_ = std::max(numbers_.load(), entry.lemma);
        }
        entries.clear();
        whole = bytes.size() - rest.size();
    }
    return whole;
}

void LemmaFile::add_to_draft(std::string_view bytes) {
    if (draft_.write(bytes.data(), std::ssize(bytes)).flush() || std::exchange(warned_, true))
        return;
    resuming_.warn("the steps so far are not saved: cannot write " + resuming_.draft);
}

/// A limit gives no chance to save, so the last save is a little before the time is up.
void LemmaFile::plan_save() {
    const double now = context_.seconds();
    const double last_chance = 0.9 * resuming_.time;
    next_save_ = now + resuming_.period;
    if (now < last_chance) next_save_ = std::min(next_save_, last_chance);
}

std::uint32_t LemmaFile::next_number() {
    const std::uint32_t number = ++numbers_;
    if (number > INT32_MAX) throw Stopped(Stopped::Reason::memory);
    return number;
}

void LemmaFile::write(unsigned thread, const Proved& proved, std::string_view steps) {
    Buffer& buffer = buffers_[thread];
    append_number(buffer.text, proved.lemma);
    buffer.text.append(":\n").append(steps);
    if (drafts_) buffer.proved.push_back(proved);
    if (buffer.text.size() >= frame_bytes) flush(buffer);
    // Each walk finishes some lemmas, however often it has to pause.
    constexpr std::uint32_t lemmas_between_looks = 64;
    if (drafts_ && proved.lemma % lemmas_between_looks == 0 && context_.seconds() > next_save_) {
        pausing_ = true;
    }
}

void LemmaFile::flush(Buffer& buffer) {
    if (buffer.text.empty()) return;
    std::string frames(buffer.compressor.frame_of(buffer.text));
    buffer.text.clear();
    const std::lock_guard lock(file_mutex_);
    file_.write(frames);
    if (!drafts_) return;
    frames += buffer.compressor.frame_of({reinterpret_cast<const char*>(buffer.proved.data()),
                                          buffer.proved.size() * sizeof(Proved)});
    buffer.proved.clear();
    add_to_draft(frames);
}

bool LemmaFile::end_walk(std::string_view steps) {
    const Budget::Scope whole(&context_.budget(), Budget::Scope::only_counts);
    for (Buffer& buffer : buffers_) flush(buffer);
    const bool complete = !pausing_.exchange(false);
    if (complete) drafts_ = false;
    buffers_[0].text.append(complete ? last_heading : aside_heading).append("\n").append(steps);
    flush(buffers_[0]);
    plan_save();
    return complete;
}

// The draft may hold entries for the lemmas that are given up, and so it can have no further save.
void LemmaFile::start_again(ProvedTable& proved) {
    proved.clear();
    drafts_ = pausing_ = false;
}

}  // namespace lastmove::proof

#include "checkpoint/checkpoint.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "base/text.hpp"
#include "checkpoint/version1.hpp"
#include "formats/identity.hpp"
#include "lastmove/error.hpp"
#include "platform/output_file.hpp"

namespace lastmove {
namespace {

using checkpoint::Kind;
using checkpoint::Record;
using checkpoint::RecordWriter;

/// Saves are at least this many times their own length apart, which keeps them under 4% of a run.
constexpr int least_saves_apart = 25;
/// A save writes this many entries for each second of the search, in about 1% of that time.
constexpr double entries_per_second = 50'000;
constexpr std::size_t entry_bytes = 20;
constexpr std::size_t record_bytes = std::size_t{1} << 16;
/// A journal that grows this much is saved early, to keep it out of memory.
constexpr std::size_t most_unsaved_bytes = std::size_t{1} << 20;

template <class Write>
void write_entries(const Key<2>& position, const KeptTable& kept, std::size_t most, Write write) {
    const auto fresh_record = [&] {
        RecordWriter record(Kind::entries);
        record.fixed(position[0]);
        record.fixed(position[1]);
        record.text(kept.meaning);
        return record;
    };
    RecordWriter record = fresh_record();
    kept.table->save(most, [&](const SavedEntry& saved) {
        record.fixed(saved.key[0]);
        record.fixed(saved.key[1]);
        record.fixed(saved.entry, 4);
        if (record.size() >= record_bytes) write(std::exchange(record, fresh_record()).bytes());
    });
    write(record.bytes());
}

/// A run that could never save is refused before it starts.
std::string checked_path(const std::string& path) {
    std::error_code missing;
    const auto status = std::filesystem::status(path, missing);
    if (path.empty() || (exists(status) && !is_regular_file(status)) ||
        !OutputFile(path).is_named_file()) {
        throw InputError("a checkpoint needs the name of a file", path);
    }
    return path;
}

}  // namespace

Checkpoint::Checkpoint(Settings settings)
    : settings_(std::move(settings)), lock_(checked_path(settings_.path)) {
    if (!settings_.warn) settings_.warn = [](const std::string&) {};
    next_save_ = Clock::now() + std::chrono::duration_cast<Clock::duration>(
                                    std::chrono::duration<double>(std::min(settings_.period, 1e9)));
    open();
}

/// Returns false if the file ends within that line.
bool Checkpoint::read_first_line() {
    char text[64] = {};
    file_.get(text, sizeof text);
    const std::string_view line(text, file_.gcount());
    const std::string_view signature = checkpoint::signature;
    if (file_.eof() && signature.starts_with(line)) return false;
    const auto version =
        line.starts_with(signature) ? parse_natural(line.substr(signature.size())) : std::nullopt;
    if (!version || *version == 0) {
        throw InputError("this is not a checkpoint; it is left as it is", settings_.path);
    }
    if (*version > checkpoint::format_version) {
        throw InputError(fmt::format("this checkpoint has version {}, newer than the {} that this "
                                     "release reads; it is left as it is",
                                     *version, checkpoint::format_version),
                         settings_.path);
    }
    old_version_ = *version;
    file_position_ = line.size() + 1;
    return file_.get() == '\n';
}

bool Checkpoint::read_run(Record& record) {
    if (record.kind() != Kind::run) throw checkpoint::Malformed{};
    const std::string task = record.text();
    old_description_ = record.text();
    const std::string limits = record.text();
    retries_unknown_ = record.number(1) == 1 || limits != settings_.limits;
    if (task != settings_.task) refuse("its command, game, rules or question differ");
    const std::uint64_t revision = old_version_ == 1 ? 0 : record.number();
    if (revision > settings_.revision) refuse("a later release made it, with corrected answers");
    if (revision < settings_.revision) {
        settings_.warn(settings_.path +
                       " is from before a correction of its game's answers, so all is done again");
    }
    return revision == settings_.revision;
}

void Checkpoint::open() {
    std::error_code failure;
    const std::uint64_t size = std::filesystem::file_size(settings_.path, failure);
    if (!failure) file_.open(settings_.path, std::ios::binary);
    if (!file_.is_open()) throw InputError("this is not a file that can be read", settings_.path);

    std::uint64_t sound = 0;
    try {
        auto record = read_first_line() ? read_at({file_position_, size}) : std::nullopt;
        if (record) {
            if (!read_run(*record)) return;
            sound = file_position_;
            journal_ = old_journal_ = entries_ = {sound, sound};
        }
        while (record && (record = read_at({sound, size}))) {
            if (record->kind() == Kind::entries) {
                entries_position_ = {record->fixed(), record->fixed()};
            } else {
                old_journal_.end = entries_.begin = file_position_;
            }
            sound = entries_.end = file_position_;
        }
    } catch (const checkpoint::Malformed&) {
        // It ends the sound part, as a wrong checksum does.
    }
    if (sound < size) {
        settings_.warn(
            fmt::format("{} is cut off or damaged after {} bytes; the rest is done again",
                        settings_.path, with_commas(sound)));
    }
}

std::optional<Record> Checkpoint::read_at(const Extent& extent) {
    if (extent.begin >= extent.end) return std::nullopt;
    // Seeking empties the stream's buffer.
    if (file_position_ != extent.begin || !file_.good()) {
        file_.clear();
        file_.seekg(static_cast<std::streamoff>(extent.begin));
    }
    auto record = Record::read(file_, extent.end - extent.begin);
    file_position_ = record ? extent.begin + record->bytes().size() : UINT64_MAX;
    return record;
}

void Checkpoint::refuse(const std::string& cause) const {
    throw InputError(fmt::format("this checkpoint is of another run, '{}': {}; it is left as it is",
                                 old_description_, cause),
                     settings_.path);
}

Record* Checkpoint::peek() {
    if (!next_) next_ = read_at(old_journal_);
    return next_ ? &*next_ : nullptr;
}

void Checkpoint::keep_next() {
    if (unsaved_.empty() && journal_.end == old_journal_.begin) {
        journal_.end += next_->bytes().size();
    } else {
        unsaved_ += next_->bytes();
    }
    drop_next();
}

void Checkpoint::drop_next() {
    old_journal_.begin += next_->bytes().size();
    next_.reset();
}

void Checkpoint::add(const RecordWriter& record) { unsaved_ += record.bytes(); }

void Checkpoint::begin(const Position& position) {
    // Entries stay under the fingerprint that they were first saved with.
    const bool has_old_entries = entries_.begin < entries_.end &&
                                 entries_position_ == checkpoint::identity_in_version1(position);
    searched_ = has_old_entries ? entries_position_ : identity(position);
}

void Checkpoint::restore(const KeptTable& kept) {
    if (entries_position_ != searched_) return;
    // Entries come in the order of their buckets, so a small table would lose most of them.
    bool has_room = false;
    for (Extent rest = entries_; auto record = read_at(rest); rest.begin = file_position_) {
        try {
            const Key<2> position{record->fixed(), record->fixed()};
            if (position != searched_ || record->text() != kept.meaning) continue;
            if (!has_room) kept.table->make_room((rest.end - rest.begin) / entry_bytes);
            has_room = true;
            while (!record->at_end()) {
                const Key<2> key{record->fixed(), record->fixed()};
                kept.table->restore({key, static_cast<std::uint32_t>(record->fixed(4))});
            }
        } catch (const checkpoint::Malformed&) {
            return;
        }
    }
}

void Checkpoint::drop_entries_of_solved() {
    if (entries_position_ == searched_) entries_ = {};
}

void Checkpoint::write_file(const std::vector<KeptTable>& tables, std::size_t most_entries,
                            bool complete) {
    OutputFile out(settings_.path);
    std::uint64_t size = 0;
    const auto write = [&](std::string_view bytes) {
        out.write(bytes);
        size += bytes.size();
    };
    const auto copy = [&](const Extent& extent) {
        std::string block(record_bytes, 0);
        file_position_ = UINT64_MAX;
        file_.clear();
        file_.seekg(static_cast<std::streamoff>(extent.begin));
        for (std::uint64_t left = extent.end - extent.begin; left > 0; left -= block.size()) {
            block.resize(std::min<std::uint64_t>(left, block.size()));
            if (!file_.read(block.data(), static_cast<std::streamsize>(block.size()))) {
                throw SystemError("it was cut short during the run");
            }
            write(block);
        }
    };

    RecordWriter run(Kind::run);
    run.text(settings_.task);
    run.text(settings_.description);
    run.text(settings_.limits);
    run.number(complete ? 1 : 0);
    run.number(settings_.revision);
    write(fmt::format("{}{}\n", checkpoint::signature, checkpoint::format_version));
    write(run.bytes());
    const std::uint64_t journal_begin = size;
    copy(journal_);
    write(unsaved_);
    const std::uint64_t journal_end = size;
    copy(old_journal_);
    const std::uint64_t entries_begin = size;
    if (tables.empty()) copy(entries_);
    for (const KeptTable& kept : tables) write_entries(searched_, kept, most_entries, write);
    lock_.commit(out);

    file_ = std::ifstream(settings_.path, std::ios::binary);
    journal_ = {journal_begin, journal_end};
    unsaved_.clear();
    old_journal_ = {journal_end, entries_begin};
    entries_ = {entries_begin, size};
    if (!tables.empty()) entries_position_ = searched_;
}

void Checkpoint::try_to_save(const std::vector<KeptTable>& tables, double seconds,
                             bool complete) noexcept {
    const Clock::time_point started = Clock::now();
    try {
        // A resumed search may keep as many entries as it was given.
        const std::size_t restored =
            entries_position_ == searched_ ? (entries_.end - entries_.begin) / entry_bytes : 0;
        const auto earned = static_cast<std::size_t>(entries_per_second * std::max(seconds, 1.0));
        write_file(tables, std::max(restored, earned), complete);
    } catch (const std::exception& error) {
        settings_.warn(fmt::format("the checkpoint {} is not saved, and stays as it was: {}",
                                   settings_.path, error.what()));
    }
    const Clock::time_point ended = Clock::now();
    const std::chrono::duration<double> period(std::min(settings_.period, 1e9));
    earliest_save_ = ended + least_saves_apart * (ended - started);
    next_save_ =
        std::max(earliest_save_, ended + std::chrono::duration_cast<Clock::duration>(period));
}

bool Checkpoint::save_is_due() const { return Clock::now() >= next_save_.load(); }

void Checkpoint::save(const std::vector<KeptTable>& tables, double seconds) noexcept {
    // A save that falls due has one period's time to spend; one at a limit, the whole search's.
    try_to_save(tables, save_is_due() ? std::min(seconds, settings_.period) : seconds, false);
}

void Checkpoint::save_if_due() {
    const bool large = unsaved_.size() > most_unsaved_bytes && Clock::now() >= earliest_save_;
    if (large || save_is_due()) try_to_save({}, 0, false);
}

void Checkpoint::finish(bool complete) {
    if (complete && peek() != nullptr) refuse("its input was longer");
    try_to_save({}, 0, complete);
}

}  // namespace lastmove

// A run's checkpoint file: a journal of what has been answered, in input order, and the dearest
// table entries of the position being searched. A resumed run takes the old journal record by
// record and adds each to the new one, so a save at any moment is
//
//     the run | the new journal | what is not yet taken of the old journal | table entries
#pragma once

#include <atomic>
#include <chrono>
#include <fstream>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checkpoint/records.hpp"
#include "platform/file_lock.hpp"
#include "search/context.hpp"

namespace lastmove {

class Checkpoint final : public Keeper {
public:
    struct Settings {
        std::string path;
        /// All that the journal depends on besides the input. A file with another is refused.
        std::string task{};
        /// As `answers_revision`. The answers in a file with a lower one are found again.
        unsigned revision = 0;
        /// For people: the command.
        std::string description;
        /// The time and memory limits, in any fixed spelling.
        std::string limits{};
        double period = 60;
        /// Told of a damaged file, and of a save that failed. The run goes on after both.
        std::function<void(const std::string&)> warn{};
    };

    /// Throws InputError, and leaves the file as it is, if it is not a checkpoint of this task or
    /// another run has it open.
    explicit Checkpoint(Settings settings);

    const Settings& settings() const { return settings_; }

    /// Whether what ended `unknown` deserves another try: the run had ended, or its limits differ.
    bool retries_unknown() const { return retries_unknown_; }

    /// The next record of the old journal, or null.
    checkpoint::Record* peek();
    /// Moves that record to the new journal.
    void keep_next();
    void drop_next();
    void add(const checkpoint::RecordWriter& record);

    /// Throws the InputError for an input that is not the one in the journal.
    [[noreturn]] void refuse(const std::string& cause) const;

    void save_if_due();
    /// Saves for the last time. `complete` says that all the input was gone through.
    void finish(bool complete);

    void begin(const Position& position) override;
    void restore(const KeptTable& kept) override;
    bool save_is_due() const override;
    void save(const std::vector<KeptTable>& tables, double seconds) noexcept override;

    /// Forgets the table entries if they are those of the position that was last searched.
    void drop_entries_of_solved();

private:
    using Clock = std::chrono::steady_clock;

    /// A stretch of the file as it was last saved.
    struct Extent {
        std::uint64_t begin = 0;
        std::uint64_t end = 0;
    };

    void open();
    bool read_first_line();
    /// Returns false if the answers that follow are retired.
    bool read_run(checkpoint::Record& record);
    std::optional<checkpoint::Record> read_at(const Extent& extent);
    void write_file(const std::vector<KeptTable>& tables, std::size_t most_entries, bool complete);
    void try_to_save(const std::vector<KeptTable>& tables, double seconds, bool complete) noexcept;

    Settings settings_;
    FileLock lock_;
    std::uint64_t old_version_ = checkpoint::format_version;
    std::string old_description_;
    bool retries_unknown_ = false;

    std::ifstream file_;
    std::uint64_t file_position_ = 0;
    /// The new journal is `journal_` and then `unsaved_`.
    Extent journal_;
    std::string unsaved_;
    Extent old_journal_;
    std::optional<checkpoint::Record> next_;
    Extent entries_;
    Key<2> entries_position_{};
    Key<2> searched_{};

    std::atomic<Clock::time_point> next_save_;
    Clock::time_point earliest_save_;
};

}  // namespace lastmove

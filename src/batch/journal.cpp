#include "batch/journal.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "base/text.hpp"
#include "batch/tiny_lines.hpp"
#include "checkpoint/version1.hpp"
#include "formats/identity.hpp"
#include "games/prepare.hpp"

namespace lastmove {
namespace {

using checkpoint::Kind;
using checkpoint::Record;
using checkpoint::RecordWriter;

constexpr std::uint64_t most_record_lines = 1 << 16;

/// Version 1 leaves out the rules, which are then just those that its task names.
Word identity_of_lines(std::span<const TinyResult> results, const std::optional<Key<2>>& rules) {
    Fingerprint fingerprint;
    if (rules) {
        for (const Word word : *rules) fingerprint.add(word);
    }
    for (const TinyResult& result : results) add_text(fingerprint, result.text);
    return fingerprint.key()[0];
}

/// Below this come the wins and losses with their nimbers, and above it the scores.
constexpr std::uint64_t packed_draw = 2 * (UINT16_MAX + 1);

std::uint64_t packed_value(const TinyResult& result) {
    if (result.winner == Winner::draw) return packed_draw;
    if (result.winner == Winner::none)
        return packed_draw + 1 + static_cast<std::uint32_t>(result.points);
    return 2U * result.nimber + (result.winner == Winner::first ? 1 : 0);
}

TinyResult unpacked_value(std::uint64_t value) {
    if (value == packed_draw) return {.text = {}, .winner = Winner::draw};
    if (value > packed_draw) {
        return {.text = {},
                .points = static_cast<std::int32_t>(value - packed_draw - 1),
                .winner = Winner::none};
    }
    return {.text = {},
            .nimber = static_cast<std::uint16_t>(value / 2),
            .winner = value % 2 == 1 ? Winner::first : Winner::second};
}

std::vector<TinyResult> read_tiny_results(Record& record, Detail detail) {
    std::vector<TinyResult> results;
    while (!record.at_end()) {
        const std::uint64_t room = most_record_lines - results.size();
        const std::uint64_t value = record.number(packed_draw + 1 + UINT32_MAX);
        const std::uint64_t count = detail == Detail::counts ? record.number(room) : 1;
        if (count > room) throw checkpoint::Malformed{};
        TinyResult result = unpacked_value(value);
        if (detail == Detail::everything) {
            result.move_length = record.text().copy(result.move_text, sizeof result.move_text);
            result.nodes = record.number(UINT32_MAX);
        }
        results.insert(results.end(), count, result);
    }
    return results;
}

/// The next `count` lines of a graph6 stream, or as many as there are.
std::string take_lines(Source& source, std::size_t count) {
    std::string taken;
    while (count > 0) {
        const std::string_view text = source.graph6_lines();
        std::size_t bytes = 0;
        std::size_t lines = 0;
        for (; bytes < text.size() && lines < count; ++lines)
            bytes += first_line(text.substr(bytes)).bytes;
        if (lines == 0) break;
        taken += text.substr(0, bytes);
        source.skip(bytes, lines);
        count -= lines;
    }
    return taken;
}

}  // namespace

std::unique_ptr<Checkpoint> open_checkpoint(const Job& job, Detail detail,
                                            Checkpoint::Settings settings) {
    // A new option stops this compiling. If answers depend on it, it goes into the task when set.
    const auto& [nimber, moves, line, largest, theory, threads, memory, time, cancel, progress,
                 outcome, value, length] = job.options;
    settings.task = fmt::format(
        "game={} misere={} distinct={} starts={} nimber={} moves={} line={} largest={} theory={} "
        "detail={}",
        job.game, job.setup.misere, !job.definition && job.setup.is_on("distinct"),
        static_cast<int>(job.starts), nimber, moves, line, largest, theory,
        static_cast<int>(detail));
    if (outcome || value || length)
        settings.task += fmt::format(" outcome={} value={} length={}", outcome, value, length);
    settings.revision = answers_revision(job.game);
    return std::make_unique<Checkpoint>(std::move(settings));
}

Journal::Journal(const Job& job, Detail detail) : checkpoint_(job.checkpoint), detail_(detail) {
    if (checkpoint_ == nullptr) return;
    if (const auto rules = rules_of_lines(job)) line_rules_ = identity(*rules);
}

void Journal::add_lines(std::span<const TinyResult> results, double seconds) {
    if (checkpoint_ == nullptr) return;
    RecordWriter record(Kind::lines);
    record.fixed(identity_of_lines(results, line_rules_));
    record.number(static_cast<std::uint64_t>(seconds * 1e9));
    // Where only the counts matter, the order is left out: a billion graphs then take a few MB.
    std::map<std::uint64_t, std::uint64_t> counts;
    for (const TinyResult& result : results) {
        const std::uint64_t value = packed_value(result);
        if (detail_ == Detail::counts) {
            ++counts[value];
            continue;
        }
        record.number(value);
        if (detail_ != Detail::everything) continue;
        record.text(result.move());
        record.number(result.nodes);
    }
    for (const auto& [value, count] : counts) {
        record.number(value);
        record.number(count);
    }
    checkpoint_->add(record);
    checkpoint_->save_if_due();
}

bool Journal::resume_lines(Source& source, Sink& sink) {
    if (!resuming() || checkpoint_->peek()->kind() != Kind::lines) return false;
    // The lines may be those of the next input.
    if (source.graph6_lines().empty()) return false;
    if (!line_rules_) checkpoint_->refuse("its graphs were played under other rules");
    Record& record = *checkpoint_->peek();
    try {
        const Word expected = record.fixed();
        const double seconds = static_cast<double>(record.number()) / 1e9;
        std::vector<TinyResult> results = read_tiny_results(record, detail_);
        const std::string text = take_lines(source, results.size());
        std::string_view rest = text;
        for (TinyResult& result : results) {
            const Line line = first_line(rest);
            result.text = line.text;
            rest.remove_prefix(line.bytes);
        }
        if (expected != identity_of_lines(results, line_rules_) &&
            expected != identity_of_lines(results, std::nullopt)) {
            checkpoint_->refuse("its graphs were others");
        }
        sink.tiny_results(results, seconds);
    } catch (const checkpoint::Malformed&) {
        checkpoint_->refuse("a record of it makes no sense");
    }
    checkpoint_->keep_next();
    return true;
}

Journal::Known Journal::take_known(const Position& position) {
    Known known;
    bool usable = true;
    std::string game;
    while (resuming()) {
        Record& record = *checkpoint_->peek();
        const Kind kind = record.kind();
        if (kind != Kind::start && kind != Kind::answer) break;
        Result result = record.result();
        usable = usable && (result.limit.empty() || !checkpoint_->retries_unknown());
        if (!usable) {
            checkpoint_->drop_next();
            continue;
        }
        checkpoint_->keep_next();
        result.name = position.name;
        // This refuses a rule that is foreign to the game, which its JSON would not show.
        if (game.empty()) game = with_checked_keys(position).game;
        result.game = game;
        if (kind == Kind::start) {
            known.starts.push_back(std::move(result));
        } else {
            known.result = std::move(result);
        }
    }
    return known;
}

Journal::Known Journal::enter(const Entry& entry) {
    if (checkpoint_ == nullptr) return {};
    const Word own = identity(entry.position)[0];
    if (!resuming()) {
        RecordWriter record(Kind::position);
        record.fixed(own);
        checkpoint_->add(record);
        return {};
    }
    try {
        Record& record = *checkpoint_->peek();
        const auto is_own = [&](Word stored) {
            return stored == own || stored == checkpoint::identity_in_version1(entry.position)[0];
        };
        if (record.kind() != Kind::position || !is_own(record.fixed())) {
            const std::string& name = entry.position.name;
            checkpoint_->refuse(
                "it has another position, or other rules, in place of " +
                (name.empty() ? fmt::format("line {}", entry.line) : in_quotes(name)));
        }
        checkpoint_->keep_next();
        return take_known(entry.position);
    } catch (const checkpoint::Malformed&) {
        checkpoint_->refuse("a record of it makes no sense");
    }
}

void Journal::add(Kind kind, const Result& result) {
    if (checkpoint_ == nullptr) return;
    if (result.limit == Stopped(Stopped::Reason::interrupt).what()) return;
    RecordWriter record(kind);
    record.result(result, detail_ == Detail::everything);
    checkpoint_->add(record);
    if (result.limit.empty()) checkpoint_->drop_entries_of_solved();
    checkpoint_->save_if_due();
}

void Journal::add_start(const Result& result) { add(Kind::start, result); }

void Journal::add_result(const Result& result) { add(Kind::answer, result); }

}  // namespace lastmove

#include "batch/tiny_lines.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "base/text.hpp"
#include "formats/graph6.hpp"
#include "games/prepare.hpp"
#include "solvers/measure.hpp"
#include "solvers/registry.hpp"

namespace lastmove {
namespace {

constexpr std::size_t most_block_lines = 8192;
constexpr double long_block_seconds = 0.05;

}  // namespace

std::optional<Position> rules_of_lines(const Job& job) {
    const Game* const game = find_game_of(job);
    if (game == nullptr || job.starts == Starts::all) return std::nullopt;
    const TunedSolver tuned = tuned_solver_of(*game);
    if (job.starts == Starts::given ? tuned.tiny == nullptr : tuned.tiny_starts == nullptr)
        return std::nullopt;
    Position rules = blank_position(*game);
    rules.graph.vertices = 1;
    try {
        job.setup.apply(rules);
    } catch (const InputError&) {
        return std::nullopt;
    }
    rules.graph.vertices = 0;
    if (!rules.after.empty()) return std::nullopt;
    for (const auto& [name, value] : rules.settings) {
        const Setting& setting = *game->setting(name);
        if (game->rules.empty() ? setting.kind != Setting::Kind::flag : !setting.is_scalar())
            return std::nullopt;
    }
    return with_checked_keys(rules);
}

TinyLines::TinyLines(const Job& job, bool details, ThreadPool& pool)
    : job_(job), pool_(pool), question_{job.options.nimber, details} {
    const Options& options = job.options;
    const std::optional<Position> rules = rules_of_lines(job);
    if (!rules || !asks_only_for_value(*rules, options)) return;
    const Game& game = game_of(*rules);
    // The short cut only searches, and a game with closed forms should name the one that applies.
    // The period of paths applies to no graph this small.
    const TunedSolver tuned = tuned_solver_of(game);
    if (details && options.theory && tuned.family_theory != nullptr && tuned.takes_from_paths == 0)
        return;
    game_ = &game;
    rules_ = *rules;
}

bool TinyLines::make_solvers() {
    if (!solvers_.empty() || !start_solvers_.empty()) return true;
    const TunedSolver tuned = tuned_solver_of(*game_);
    // Half of the memory is left for the graphs that the short cut declines.
    const std::size_t bytes = memory_limit(job_.options) / (2 * pool_.size());
    for (unsigned thread = 0; thread < pool_.size(); ++thread) {
        if (job_.starts != Starts::given) {
            start_solvers_.push_back(tuned.tiny_starts(rules_, bytes));
        } else if (!solvers_.emplace_back(tuned.tiny(rules_, question_, {.table_bytes = bytes}))) {
            return false;
        }
    }
    return true;
}

bool TinyLines::cancelled() const { return job_.options.cancel != nullptr && *job_.options.cancel; }

void TinyLines::solve_each(TinySolver& solver, std::span<TinyResult> results) const {
    TinyGraph graph;
    for (TinyResult& result : results) {
        if (cancelled() || !parse_tiny_graph6(result.text, graph)) return;
        const auto answer = solver.solve(graph);
        if (!answer || answer->move.size() > sizeof result.move_text) return;
        result.winner = answer->first_wins ? Winner::first : Winner::second;
        if (answer->is_draw) result.winner = Winner::draw;
        if (answer->has_score) result.winner = Winner::none;
        result.points = answer->score;
        result.nimber = static_cast<std::uint16_t>(answer->nimber);
        result.nodes = answer->nodes;
        result.move_length = answer->move.copy(result.move_text, sizeof result.move_text);
    }
}

void TinyLines::solve_starts(TinyStarts& solver, std::span<TinyResult> results) const {
    std::array<TinyGraph, TinyStarts::most_graphs> graphs;
    const int most_vertices = solver.most_vertices();
    for (std::size_t count = graphs.size(); count == graphs.size() && !cancelled();) {
        count = 0;
        while (count < std::min(graphs.size(), results.size()) &&
               parse_tiny_graph6(results[count].text, graphs[count]) &&
               graphs[count].vertices <= most_vertices) {
            ++count;
        }
        const auto wins = solver.first_wins({graphs.data(), count}, job_.starts == Starts::every);
        for (std::size_t index = 0; index < count; ++index) {
            results[index].winner = wins.contains(index) ? Winner::first : Winner::second;
        }
        results = results.subspan(count);
    }
}

bool TinyLines::solve_block(Source& source, Sink& sink, Journal& journal) {
    if (game_ == nullptr) return false;
    const std::string_view text = source.graph6_lines();
    if (text.empty()) return false;
    if (!make_solvers()) {
        game_ = nullptr;
        return false;
    }

    const auto started = std::chrono::steady_clock::now();
    results_.clear();
    std::size_t bytes = 0;
    while (bytes < text.size() && results_.size() < block_lines_) {
        const Line line = first_line(text.substr(bytes));
        results_.push_back({line.text});
        bytes += line.bytes;
    }
    const std::size_t unit = solvers_.empty() ? TinyStarts::most_graphs : 1;
    const std::size_t units = (results_.size() + unit - 1) / unit;
    pool_.for_ranges(units, [&](unsigned thread, std::size_t begin, std::size_t end) {
        const auto range =
            std::span(results_).first(std::min(end * unit, results_.size())).subspan(begin * unit);
        solvers_.empty() ? solve_starts(*start_solvers_[thread], range)
                         : solve_each(*solvers_[thread], range);
    });
    const std::chrono::duration<double> took = std::chrono::steady_clock::now() - started;

    const auto declined =
        std::find_if(results_.begin(), results_.end(),
                     [](const TinyResult& result) { return result.winner == Winner::unknown; });
    const std::span<const TinyResult> solved(results_.begin(), declined);
    const bool whole = declined == results_.end();
    if (!solved.empty()) {
        const double seconds_each = took.count() / static_cast<double>(results_.size());
        sink.tiny_results(solved, seconds_each);
        journal.add_lines(solved, seconds_each);
        source.skip(whole ? bytes : declined->text.data() - text.data(), solved.size());
    }
    if (took.count() > long_block_seconds) sink.flush();
    // What follows a declined line is solved again, so blocks grow only while none is declined.
    const bool grow = whole && took.count() < long_block_seconds;
    block_lines_ = grow ? std::min(2 * block_lines_, most_block_lines) : solved.size() / 2 + 1;
    return whole;
}

}  // namespace lastmove

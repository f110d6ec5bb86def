// What one solver may spend, and the tables that it spends it on.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "lastmove/solve.hpp"
#include "platform/budget.hpp"
#include "platform/machine.hpp"
#include "search/table.hpp"
#include "search/worker.hpp"

namespace lastmove {

/// A table that may be saved, under a name for what its keys and values mean.
struct KeptTable {
    std::string meaning;
    TableBase* table;
};

/// Keeps the tables of a search for a later run on the same position.
class Keeper {
public:
    virtual ~Keeper() = default;

    /// Called before the search of a position.
    virtual void begin(const Position& position) = 0;
    virtual void restore(const KeptTable& kept) = 0;
    /// Called from any thread.
    virtual bool save_is_due() const = 0;
    /// Called while no thread uses a table; `seconds` is how long the search has run.
    virtual void save(const std::vector<KeptTable>& tables, double seconds) noexcept = 0;
};

/// Switches that never change a value. Tests turn them to reach, on small positions, the code that
/// only large positions and other machines would.
struct Tuning {
    /// Use no kernels above these, whatever the processor has.
    Kernels most_kernels = Kernels::avx512;
    /// Use bit sets of at least this many words; above 4, those of any width.
    int least_words = 1;
    /// If not 0, no table grows past this.
    std::size_t table_bytes = 0;
    /// Share every node among the threads, however quick it is.
    bool eager_threads = false;
    /// A bit for each pruning rule to leave out. Each solver numbers its own.
    std::uint32_t disabled_rules = 0;
    /// Saves the search as it goes, and resumes it.
    Keeper* keeper = nullptr;

    Kernels kernels() const { return std::min(most_kernels, best_kernels()); }
};

class Context {
public:
    explicit Context(const Options& options, const Tuning& tuning = {});
    ~Context();

    Budget& budget() { return budget_; }
    const Tuning& tuning() const { return tuning_; }
    /// Whether closed forms and polynomial cases may be used.
    bool theory() const { return options_.theory; }
    unsigned threads() const { return threads_; }
    /// The first argument of LASTMOVE_PICK_KERNEL.
    Kernels kernels() const { return tuning_.kernels(); }
    /// The first argument of `with_width`, for sets of this many members.
    int set_words(std::size_t members) const {
        return std::max(words_for(members), tuning_.least_words);
    }
    bool uses_rule(std::uint32_t rule) const { return (tuning_.disabled_rules & rule) == 0; }

    /// A new table that lives as long as the context and may grow to this share of the memory.
    /// Not to be called while other threads search.
    template <int Words>
    Table<Words>& table(double share = 1) {
        return table_of<Table<Words>>(share);
    }

    /// The same for a solver's own kind of table, a subclass of TableBase.
    template <class Kind>
    Kind& table_of(double share = 1) {
        auto made = std::make_unique<Kind>(*this, table_bytes(share));
        return static_cast<Kind&>(*tables_.emplace_back(std::move(made)));
    }

    /// Lets checkpoints save a new table, and fills it from one. Together with the position,
    /// `meaning` must settle what every key and value means, in any run, on any machine and in any
    /// release: give it a version, and a fingerprint of any relabelling or choice that keys rest
    /// on.
    void keep(TableBase& table, const std::string& meaning);

    /// Runs a search. If it outgrows the caller's stack it is run again on a larger one, so it must
    /// start from nothing but its captures and the tables.
    void run(FunctionRef<void(Worker&)> search);

    /// Throws Stopped at the time limit or on cancelling. For long loops that have no Worker.
    void check_limits();

    /// Throws Stopped unless this much memory is left. The budget counts what is allocated; this
    /// refuses a need that is far too large before any work.
    void need(std::size_t bytes) const;

    /// Saves the kept tables now, if there is a checkpoint. Not during a run.
    void save_tables();

    /// Frees the tables, once nothing refers to them.
    void clear();

    std::uint64_t nodes() const { return nodes_; }
    double seconds() const { return budget_.seconds(); }
    /// Starts the clock and the node count again, for a further question with the same tables.
    void restart();

private:
    friend class TableBase;
    friend class Team;
    friend class Worker;

    std::size_t table_bytes(double share) const;
    std::size_t stack_bytes() const;
    void add_nodes(std::uint64_t nodes) { nodes_.fetch_add(nodes, std::memory_order_relaxed); }
    void share_tables(bool shared);

    bool save_is_due() const { return tuning_.keeper != nullptr && tuning_.keeper->save_is_due(); }

    /// In a pause no worker touches a table, so tables can grow and be saved.
    void request_pause() { pause_requested_ = true; }
    bool pause_requested() const { return pause_requested_; }
    void use_pause();

    Options options_;
    Tuning tuning_;
    unsigned threads_;
    Budget budget_;
    std::atomic<std::uint64_t> nodes_{0};
    std::atomic<double> next_report_{0};
    std::atomic<bool> pause_requested_{false};
    std::vector<std::unique_ptr<TableBase>> tables_;
    std::vector<KeptTable> kept_;
    /// A limit has cut the restoring of a table short, so the checkpoint knows more than we do.
    bool half_restored_ = false;
};

}  // namespace lastmove

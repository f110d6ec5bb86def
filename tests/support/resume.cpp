#include "support/resume.hpp"

#include <map>
#include <string>

namespace lastmove::test {
namespace {

class MemoryKeeper final : public Keeper {
public:
    void begin(const Position& /*position*/) override {}
    bool save_is_due() const override { return false; }

    void restore(const KeptTable& kept) override {
        const std::vector<SavedEntry>& entries = saved_[kept.meaning];
        kept.table->make_room(entries.size());
        for (const SavedEntry& entry : entries) kept.table->restore(entry);
        restored_ += entries.size();
    }

    /// Drops a third of the entries, so that the next run must mix them with its own.
    void save(const std::vector<KeptTable>& tables, double /*seconds*/) noexcept override {
        for (const KeptTable& kept : tables) saved_[kept.meaning].clear();
        for (const KeptTable& kept : tables) {
            kept.table->save(1 << 20, [&](const SavedEntry& entry) {
                if (++seen_ % 3 != 0) saved_[kept.meaning].push_back(entry);
            });
        }
    }

    std::size_t restored() const { return restored_; }

private:
    std::map<std::string, std::vector<SavedEntry>> saved_;
    std::size_t seen_ = 0;
    std::size_t restored_ = 0;
};

bool same_values(const Result& a, const Result& b) {
    const auto same = [](const MoveValue& x, const MoveValue& y) {
        return x.move == y.move && x.winner == y.winner && x.nimber == y.nimber;
    };
    return a.winner == b.winner && a.nimber == b.nimber && a.moves && b.moves &&
           std::ranges::equal(*a.moves, *b.moves, same);
}

}  // namespace

testing::AssertionResult resumes_soundly(const Position& position,
                                         const std::vector<Variant>& variants) {
    Session fresh(position, {.theory = false, .threads = 1});
    const Options wanted{.nimber = fresh.game().impartial && !fresh.position().misere,
                         .moves = true};
    const Result expected = fresh.solve(fresh.root(), wanted);

    MemoryKeeper keeper;
    for (std::size_t run = 0; run < 2 * variants.size(); ++run) {
        Variant variant = variants[run % variants.size()];
        variant.tuning.keeper = &keeper;
        Session session(position, variant.options, variant.tuning);
        if (!same_values(session.solve(session.root(), wanted), expected)) {
            return testing::AssertionFailure() << "run " << run << " has other values";
        }
        session.context().save_tables();
    }
    if (keeper.restored() == 0) return testing::AssertionFailure() << "no entry was kept";
    return testing::AssertionSuccess();
}

}  // namespace lastmove::test

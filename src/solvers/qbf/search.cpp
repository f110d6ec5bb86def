#include "solvers/qbf/search.hpp"

#include <array>
#include <cstdlib>

#include "search/outcome.hpp"

namespace lastmove::qbf {
namespace {

/// Bit v is variable v + 1, so lower bits are further out.
struct PackedClause {
    Word positive = 0;
    Word negative = 0;
};
using Matrix = std::vector<PackedClause>;

struct OverBudget {};

/// Copies the clauses that these values leave unsatisfied, without their false literals.
void assign(const Matrix& from, Word to_true, Word to_false, Matrix& to) {
    to.resize(from.size());
    std::size_t kept = 0;
    for (const PackedClause clause : from) {
        if (((clause.positive & to_true) | (clause.negative & to_false)) != 0) continue;
        to[kept++] = {clause.positive & ~to_false, clause.negative & ~to_true};
    }
    to.resize(kept);
}

class ClauseSearch {
public:
    ClauseSearch(Word universal, const Context& context, Table<2>& table, std::uint64_t budget)
        : universal_(universal), context_(context), table_(table), budget_(budget) {}

    /// Of the matrix at this depth, which it uses up.
    bool is_true(Worker& worker, int depth) {
        worker.tick();
        if (worker.nodes() > budget_) throw OverBudget();
        Matrix& matrix = matrices[depth];
        if (const auto value = propagate(matrix)) return *value;

        Word occurring = 0;
        Fingerprint fingerprint;
        for (const PackedClause& clause : matrix) {
            occurring |= clause.positive | clause.negative;
            fingerprint.add(clause.positive);
            fingerprint.add(clause.negative);
        }
        fingerprint.add(occurring & universal_);
        return outcome::memoised(table_, worker, fingerprint.key(), [&] {
            const bool existential = (occurring & -occurring & universal_) == 0;
            auto [to_true, to_false] = branch(matrix, occurring, existential);
            for (int side = 0; side < 2; ++side) {
                assign(matrix, to_true, to_false, matrices[depth + 1]);
                if (is_true(worker, depth + 1) == existential) return existential;
                std::swap(to_true, to_false);
            }
            return !existential;
        });
    }

    std::array<Matrix, most_searched_variables + 1> matrices;

private:
    /// Makes the forced moves. Returns the value if they settle it.
    std::optional<bool> propagate(Matrix& matrix) const {
        const bool reduce = context_.uses_rule(universal_reduction);
        const bool units = context_.uses_rule(unit_clauses);
        while (!matrix.empty()) {
            PackedClause seen;
            PackedClause forced;
            for (PackedClause& clause : matrix) {
                const Word existential = (clause.positive | clause.negative) & ~universal_;
                // The universal player falsifies a literal that comes after the clause's last
                // existential one whenever the clause depends on it.
                if (reduce) {
                    const Word kept =
                        existential == 0 ? 0 : ~Word{0} >> std::countl_zero(existential);
                    clause = {clause.positive & kept, clause.negative & kept};
                }
                const Word literals = clause.positive | clause.negative;
                if (literals == 0) return false;
                seen = {seen.positive | clause.positive, seen.negative | clause.negative};
                // A clause of one existential literal leaves its owner no choice.
                if (units && literals == existential && (literals & (literals - 1)) == 0) {
                    forced = {forced.positive | clause.positive, forced.negative | clause.negative};
                }
            }
            if ((forced.positive & forced.negative) != 0) return false;
            // Making a literal true whose opposite never occurs can only help the existential
            // player, and making it false can only help the universal one.
            if (context_.uses_rule(pure_literals)) {
                const Word pure = seen.positive ^ seen.negative;
                const Word to_true = pure & (seen.positive ^ universal_);
                forced = {forced.positive | to_true, forced.negative | (pure & ~to_true)};
            }
            if ((forced.positive | forced.negative) == 0) return std::nullopt;
            assign(matrix, forced.positive, forced.negative, matrix);
        }
        return true;
    }

    /// The variable of the outermost block that is most frequent in short clauses, as the masks
    /// of the value that its owner would try first.
    std::pair<Word, Word> branch(const Matrix& matrix, Word occurring, bool existential) const {
        const Word opposed = occurring & (existential ? universal_ : ~universal_);
        const Word block = occurring & ((opposed & -opposed) - 1);
        std::array<std::array<std::uint64_t, 2>, most_searched_variables> scores{};
        for (const PackedClause& clause : matrix) {
            const Word literals = clause.positive | clause.negative;
            const std::uint64_t weight = 1 + (4096 >> std::min(2 * std::popcount(literals), 13));
            for (Word rest = literals & block; rest != 0; rest &= rest - 1) {
                scores[std::countr_zero(rest)][(clause.positive & rest & -rest) != 0] += weight;
            }
        }
        int best = 0;
        double best_score = 0;
        for (Word rest = block; rest != 0; rest &= rest - 1) {
            const auto& score = scores[std::countr_zero(rest)];
            const double product = (score[0] + 1.0) * (score[1] + 1.0);
            if (product <= best_score) continue;
            best = std::countr_zero(rest);
            best_score = product;
        }
        const Word bit = Word{1} << best;
        const bool value = (scores[best][1] >= scores[best][0]) == existential;
        return {value ? bit : 0, value ? 0 : bit};
    }

    Word universal_;
    const Context& context_;
    Table<2>& table_;
    std::uint64_t budget_;
};

}  // namespace

std::optional<bool> search(const RemainingFormula& remaining, Context& context, Table<2>& table,
                           std::uint64_t budget) {
    Word universal = 0;
    for (int bit = 0; bit < remaining.variables(); ++bit) {
        if (remaining.universal[bit]) universal |= Word{1} << bit;
    }
    Matrix matrix;
    for (const auto& clause : remaining.clauses) {
        PackedClause& packed = matrix.emplace_back();
        for (const int literal : clause) {
            (literal > 0 ? packed.positive : packed.negative) |= Word{1} << (std::abs(literal) - 1);
        }
    }
    bool value = false;
    try {
        context.run([&](Worker& worker) {
            ClauseSearch engine(universal, context, table, budget);
            engine.matrices[0] = matrix;
            value = engine.is_true(worker, 0);
        });
    } catch (const OverBudget&) {
        return std::nullopt;
    }
    return value;
}

}  // namespace lastmove::qbf

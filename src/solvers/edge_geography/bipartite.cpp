// Fraenkel, Scheinerman and Ullman, "Undirected edge geography": on a bipartite graph the mover
// loses just when the token is in an even kernel, a set within one side to which every vertex has
// an even number of edges. By linear algebra over GF(2), that fails just when the other side has a
// set to which the token's vertex alone has an odd number. A slide into that set makes it an even
// kernel, and wins.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "solvers/edge_geography/theory.hpp"

namespace lastmove::edges {
namespace {

using DenseRow = std::vector<Word>;

bool bit_at(const DenseRow& row, std::size_t column) {
    return (row[column / 64] >> column % 64 & 1) != 0;
}

void flip_bit(DenseRow& row, std::size_t column) { row[column / 64] ^= Word{1} << column % 64; }

/// A row without the zero words at its ends.
struct BandRow {
    std::size_t offset = 0;
    std::vector<Word> words{};

    /// Moves the words from `begin` up to `end` out of a dense row, which leaves zeros there.
    static BandRow taken_from(DenseRow& row, std::size_t begin, std::size_t end) {
        while (begin < end && row[begin] == 0) ++begin;
        while (begin < end && row[end - 1] == 0) --end;
        BandRow band{begin};
        for (std::size_t at = begin; at < end; ++at)
            band.words.push_back(std::exchange(row[at], 0));
        return band;
    }

    bool dot(const DenseRow& row) const {
        Word sum = 0;
        for (std::size_t at = 0; at < words.size(); ++at) sum ^= words[at] & row[offset + at];
        return __builtin_parityll(sum) != 0;
    }
};

/// Both sides in breadth-first order, which keeps the matrix of a board in a narrow band.
struct Sides {
    std::array<std::vector<Vertex>, 2> members;
    std::vector<std::uint8_t> side;
    /// Per vertex, its index among the members of its side.
    std::vector<std::uint32_t> rank;
};

std::optional<Sides> find_sides(const RemainingGraph& remaining, const Exits& exits) {
    constexpr std::uint8_t unseen = 2;
    Sides sides{{}, std::vector(remaining.vertices(), unseen), {}};
    sides.rank.resize(remaining.vertices());
    std::vector<Vertex> order;
    const auto add = [&](Vertex vertex, int side) {
        sides.side[vertex] = static_cast<std::uint8_t>(side);
        sides.rank[vertex] = static_cast<std::uint32_t>(sides.members[side].size());
        sides.members[side].push_back(vertex);
        order.push_back(vertex);
    };
    std::size_t next = 0;
    for (Vertex root = 0; root < remaining.vertices(); ++root) {
        if (sides.side[root] == unseen) add(root, 0);
        for (; next < order.size(); ++next) {
            const int side = sides.side[order[next]];
            for (const Exit exit : exits[order[next]]) {
                if (sides.side[exit.to] == side) return std::nullopt;
                if (sides.side[exit.to] == unseen) add(exit.to, 1 - side);
            }
        }
    }
    return sides;
}

/// A parity equation for each vertex of one side, with an unknown for each vertex of the other,
/// brought to echelon form once for all right-hand sides.
class ParitySystem {
public:
    ParitySystem(const Exits& exits, const Sides& sides, int side, Context& context)
        : words_(words_for(sides.members[1 - side].size())), by_pivot_(64 * words_) {
        DenseRow row(words_);
        DenseRow added(words_);
        for (const Vertex vertex : sides.members[side]) {
            context.check_limits();
            std::size_t begin = words_;
            std::size_t end = 0;
            for (const Exit exit : exits[vertex]) {
                const std::size_t column = sides.rank[exit.to];
                flip_bit(row, column);
                begin = std::min(begin, column / 64);
                end = std::max(end, column / 64 + 1);
            }
            eliminate(row, added, begin, end);
        }
    }

    /// The set to which this vertex alone, of its side, has an odd number of edges, if any.
    std::optional<DenseRow> odd_set(std::uint32_t rank) const {
        DenseRow right(words_);
        for (std::size_t index = rank; index < equations_.size(); ++index) {
            const Equation& equation = equations_[index];
            if (equation.added.dot(right) == (index == rank)) continue;
            if (!equation.pivot) return std::nullopt;
            flip_bit(right, *equation.pivot);
        }
        DenseRow set(words_);
        for (std::size_t column = by_pivot_.size(); column-- > 0;) {
            if (by_pivot_[column].dot(set) != bit_at(right, column)) flip_bit(set, column);
        }
        return set;
    }

private:
    struct Equation {
        /// The pivots of the earlier equations that were added to it.
        BandRow added;
        /// None if nothing was left of it.
        std::optional<std::size_t> pivot;
    };

    /// Reduces and keeps a row. Leaves both rows zero.
    void eliminate(DenseRow& row, DenseRow& added, std::size_t begin, std::size_t end) {
        std::optional<std::size_t> pivot;
        for (std::size_t at = begin; at < end && !pivot;) {
            if (row[at] == 0) {
                ++at;
                continue;
            }
            const std::size_t column = 64 * at + __builtin_ctzll(row[at]);
            const std::vector<Word>& earlier = by_pivot_[column].words;
            for (std::size_t i = 0; i < earlier.size(); ++i) row[at + i] ^= earlier[i];
            end = std::max(end, at + earlier.size());
            if (earlier.empty()) {
                pivot = column;
            } else {
                flip_bit(added, column);
            }
        }
        if (pivot) by_pivot_[*pivot] = BandRow::taken_from(row, begin, end);
        equations_.push_back({BandRow::taken_from(added, begin, end), pivot});
    }

    std::size_t words_;
    std::vector<BandRow> by_pivot_;
    std::vector<Equation> equations_;
};

}  // namespace

StartValues bipartite_values(const RemainingGraph& remaining, Context& context) {
    if (remaining.rules.misere) return {};
    Exits exits(remaining);
    std::optional<Sides> found = find_sides(remaining, exits);
    if (!found) return {};
    return [&remaining, &context, exits = std::move(exits), sides = *std::move(found),
            systems = std::array<std::shared_ptr<ParitySystem>, 2>()](Vertex start) mutable {
        const int side = sides.side[start];
        if (!systems[side]) {
            systems[side] = std::make_shared<ParitySystem>(exits, sides, side, context);
        }
        const std::optional<DenseRow> set = systems[side]->odd_set(sides.rank[start]);
        EdgeAnswer verdict{.wins = set.has_value(), .method = "even kernel"};
        if (!set) verdict.nimber = 0;
        for (const Exit exit : exits[start]) {
            if (!set || !bit_at(*set, sides.rank[exit.to])) continue;
            verdict.move = slide_of(remaining, exit);
            break;
        }
        return verdict;
    };
}

}  // namespace lastmove::edges

// The search by vertex sets of a long graph that most moves cut apart, such as an interval graph.
// Call the components that a move leaves of the whole graph its *sides*. What it leaves of any
// position is the sum of what that has on each side, so no option needs a flood.
#include <map>

#include "solvers/kayles/board.hpp"
#include "solvers/kayles/part_search.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {
namespace {

using Set = Bits<any_width>;

/// The words of a set, each times a random factor of 128 bits, added up in two ways. The high
/// halves are its key, and any two sets agree in one of them with odds of at most 2^-63.
struct Digest {
    __uint128_t sums[2];
    std::uint32_t size;

    LASTMOVE_INLINE Digest operator+(const Digest& other) const {
        return {{sums[0] + other.sums[0], sums[1] + other.sums[1]}, size + other.size};
    }
    LASTMOVE_INLINE Digest operator-(const Digest& other) const {
        return {{sums[0] - other.sums[0], sums[1] - other.sums[1]}, size - other.size};
    }
    LASTMOVE_INLINE Key<2> key() const {
        return {static_cast<Word>(sums[0] >> 64), static_cast<Word>(sums[1] >> 64)};
    }
};

/// Labels sweep across the graph, so a side is a run of whole words less a few gaps.
struct Side {
    explicit Side(const Set& set) : span(set) {
        for (int i = span.first; i < span.end; ++i) {
            if (~set.word(i) != 0) gaps.emplace_back(i, ~set.word(i));
        }
    }

    WordSpan span;
    std::vector<std::pair<int, Word>> gaps;
};

struct CutBoard {
    CutBoard(const Adjacency& graph, Context& context) : board(graph) {
        const Set all = Set::full(graph.size());
        Fingerprint random;
        for (const Word word : salt_of(graph)) random.add(word);
        factors.resize(all.words());
        for (auto& pair : factors) {
            for (__uint128_t& factor : pair) {
                random.add(0);
                factor = __uint128_t{random.key()[0]} << 64 | random.key()[1];
            }
        }
        std::map<Set, int> numbers;
        for (int move = 0; move < board.size(); ++move) {
            context.check_limits();
            for (Set rest = all - board.closed(move); !rest.empty();) {
                const Set side = board.some_component(rest);
                rest ^= side;
                const auto [place, fresh] = numbers.emplace(side, sides.size());
                if (fresh) sides.emplace_back(side);
                sides_of_moves.push_back(place->second);
            }
            first_side.push_back(static_cast<int>(sides_of_moves.size()));
        }
    }

    template <class Visit>
    LASTMOVE_INLINE void each_side(int move, const Visit& visit) const {
        for (int i = first_side[move], end = first_side[move + 1]; i != end; ++i)
            visit(sides_of_moves[i]);
    }

    LASTMOVE_INLINE Digest digest(int index, Word word) const {
        return {{word * factors[index][0], word * factors[index][1]},
                static_cast<std::uint32_t>(__builtin_popcountll(word))};
    }

    Board<any_width> board;
    /// Random, by word of a set.
    std::vector<std::array<__uint128_t, 2>> factors;
    /// Each once. Those of a move are listed from its `first_side` to that of the next.
    std::vector<Side> sides;
    std::vector<int> sides_of_moves;
    std::vector<int> first_side{0};
};

/// Move i takes its member i. What a set has on one side need not be connected, which is found out
/// only if the table lacks it.
class CutSet {
public:
    CutSet(const CutBoard& board, const Set& set) : board_(&board), set_(set), size_(set.count()) {}

    int size() const { return size_; }

    Key<2> key() const {
        Digest whole{};
        for (int i = 0; i < set_.words(); ++i) whole = whole + board_->digest(i, set_.word(i));
        return whole.key();
    }

    bool split(std::vector<CutSet>& summands) const {
        for (Set rest = set_; !rest.empty();) {
            const Set component = board_->board.some_component(rest);
            if (component == set_) return false;
            rest ^= component;
            summands.emplace_back(*board_, component);
        }
        return true;
    }

    LASTMOVE_INLINE void expand(const Table<2>& table) {
        MoveList<Digest, 32, true> before;
        before.add();
        for (int i = 0; i < set_.words(); ++i)
            before.add(before[i] + board_->digest(i, set_.word(i)));
        part_of_side_.assign(board_->sides.size(), -1);
        members_.reserve(size_);
        parts_.reserve(2 * std::size_t(size_));
        set_.for_each([&](int vertex) {
            members_.push_back(vertex);
            board_->each_side(vertex, [&](int index) {
                if (part_of_side_[index] >= 0) return;
                part_of_side_[index] = static_cast<int>(parts_.size());
                const Side& side = board_->sides[index];
                Digest digest = before[side.span.end] - before[side.span.first];
                for (const auto& [i, gap] : side.gaps)
                    digest = digest - board_->digest(i, set_.word(i) & gap);
                Part& part = parts_.emplace_back();
                part.key = digest.key();
                part.size = digest.size;
                part.side = index;
                if (digest.size <= 1) part.known = KnownNimber::exactly(digest.size);
                table.prefetch(digest.key());
            });
        });
    }

    struct Part : KeyedPart {
        int side;
    };

    LASTMOVE_INLINE std::span<Part> parts() { return parts_; }
    int moves() const { return size_; }

    template <class Visit>
    LASTMOVE_INLINE void each_part(int move, const Visit& visit) const {
        board_->each_side(members_[move], [&](int side) { visit(part_of_side_[side]); });
    }

    static bool rekey(int /*index*/) { return false; }
    template <class Visit>
    static void each_alias(const Visit& /*visit*/) {}

    CutSet part(int index) const {
        const Side& side = board_->sides[parts_[index].side];
        Set set = set_.cleared();
        for (int i = side.span.first; i < side.span.end; ++i) set.word(i) = set_.word(i);
        for (const auto& [i, gap] : side.gaps) set.word(i) &= ~gap;
        return {*board_, set};
    }

private:
    const CutBoard* board_;
    Set set_;
    int size_;
    std::vector<int> members_;
    std::vector<int> part_of_side_;
    std::vector<Part> parts_;
};

class CutEngine final : public KaylesSearch {
public:
    CutEngine(const Adjacency& graph, Tables& tables, Context& context)
        : board_(graph, context), search_(tables.values()) {}

    std::optional<Vertex> move_to(Worker& worker, std::span<const Vertex> position,
                                  std::span<const Vertex> moves, Nimber value) override {
        std::vector<Vertex> members(position.begin(), position.end());
        std::ranges::sort(members);
        std::vector<int> own;
        for (const Vertex move : moves)
            own.push_back(
                static_cast<int>(std::ranges::lower_bound(members, move) - members.begin()));
        const int found =
            search_.move_to(worker, {board_, board_.board.set_of(position)}, own, value);
        if (found < 0) return std::nullopt;
        return members[found];
    }

private:
    CutBoard board_;
    PartSearch<CutSet> search_;
};

}  // namespace

std::unique_ptr<KaylesSearch> cut_engine(const Adjacency& graph, const Plan& /*plan*/,
                                         Tables& tables, Context& context) {
    return std::make_unique<CutEngine>(graph, tables, context);
}

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

// Where the full mex keeps the nimbers of vertex sets: those of one word in the memo, and wider
// ones in the main table.
#pragma once

#include "search/nimber.hpp"
#include "solvers/kayles/nimber_memo.hpp"
#include "solvers/kayles/set_keys.hpp"

namespace lastmove::kayles::LASTMOVE_KERNEL {

template <int Words>
class SetNimbers {
public:
    using Set = Bits<Words>;
    /// Good until the next `store` or `Worker::tick`.
    using Probe = std::conditional_t<Words == 1, NimberMemo::Probe, Key<2>>;

    SetNimbers(const SetKeys<Words>& keys, NimberMemo* memo, Table<2>& table)
        : keys_(keys), memo_(memo), table_(table) {}

    /// Starts to fetch the set's entry.
    LASTMOVE_INLINE Probe probe(const Set& set) const {
        if constexpr (Words == 1) {
            return memo_->probe(NimberMemo::hash_of(set.word(0)));
        } else {
            const Key<2> key = keys_.as_labelled(set);
            table_.prefetch(key);
            return key;
        }
    }

    /// 1 shifted by the exclusive or of the nimber and `added`, or 0 if the set is not there.
    LASTMOVE_INLINE Word find(const Probe& probe, unsigned added) const {
        if constexpr (Words == 1) {
            return NimberMemo::find(probe, added);
        } else {
            const KnownNimber known = nimber::find(table_, probe);
            return static_cast<Word>(known.exact()) << ((known.value() ^ added) & 63);
        }
    }

    LASTMOVE_INLINE void store(const Set& set, int nimber) const {
        if constexpr (Words == 1) {
            memo_->store(NimberMemo::hash_of(set.word(0)), nimber);
        } else {
            // The work to find a nimber about doubles with every third vertex.
            const std::uint64_t cost = Word{1} << set.count() / 3;
            table_.store(keys_.as_labelled(set), KnownNimber::exactly(nimber).bits(), cost);
        }
    }

private:
    const SetKeys<Words>& keys_;
    NimberMemo* memo_;
    Table<2>& table_;
};

}  // namespace lastmove::kayles::LASTMOVE_KERNEL

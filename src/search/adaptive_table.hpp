#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "search/context.hpp"

namespace lastmove {

/// A table of one-word keys if no key has more than 64 bits, and otherwise one of two-word keys.
class AdaptiveTable {
public:
    /// `meaning` is as for `Context::keep`.
    AdaptiveTable(Context& context, int key_bits, const std::string& meaning)
        : narrow_(key_bits <= 64 ? &context.table<1>() : nullptr),
          wide_(key_bits <= 64 ? nullptr : &context.table<2>()) {
        context.keep(narrow_ != nullptr ? static_cast<TableBase&>(*narrow_) : *wide_, meaning);
    }

    LASTMOVE_INLINE void prefetch(const Key<2>& key) const {
        narrow_ != nullptr ? narrow_->prefetch({key[0]}) : wide_->prefetch(key);
    }
    LASTMOVE_INLINE std::optional<std::uint32_t> find(const Key<2>& key) const {
        return narrow_ != nullptr ? narrow_->find({key[0]}) : wide_->find(key);
    }
    LASTMOVE_INLINE void store(const Key<2>& key, std::uint32_t value, std::uint64_t cost) const {
        narrow_ != nullptr ? narrow_->store({key[0]}, value, cost) : wide_->store(key, value, cost);
    }
    template <class Combine>
    LASTMOVE_INLINE void merge(const Key<2>& key, std::uint32_t value, std::uint64_t cost,
                               Combine combine) const {
        narrow_ != nullptr ? narrow_->merge({key[0]}, value, cost, combine)
                           : wide_->merge(key, value, cost, combine);
    }

private:
    Table<1>* narrow_;
    Table<2>* wide_;
};

}  // namespace lastmove

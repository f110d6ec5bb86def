// Holds each canonical form once, for all the threads that work on it.
#pragma once

#include <atomic>
#include <memory>
#include <mutex>
#include <vector>

#include "values/form.hpp"

namespace lastmove::values {

class Store {
public:
    /// Ids from here on are never given to a form.
    static constexpr std::uint32_t end_of_ids = 1U << 31;

    /// The form that has these options. `draft` is canonical and no number, has its bounds, and
    /// lists each side's options in the order of `precedes`.
    const Form* intern(Form draft);

    static bool precedes(Ref a, Ref b) {
        return a.shift != b.shift ? a.shift < b.shift : a.form->id < b.form->id;
    }

private:
    struct Slot {
        Word hash = 0;
        const Form* form = nullptr;
    };

    /// The forms with some of the hashes, under a lock of their own.
    struct Shard {
        std::mutex mutex;
        std::vector<Slot> slots;
        std::size_t count = 0;
        std::vector<std::unique_ptr<std::byte[]>> blocks;
        std::span<std::byte> room;

        void grow();
        const Form* copy(const Form& draft);
    };

    std::array<Shard, 16> shards_;
    std::atomic<std::uint32_t> next_id_{1};
};

/// What a public Value is.
struct Held {
    std::shared_ptr<Store> store;
    Ref game;
};

}  // namespace lastmove::values

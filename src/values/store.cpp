#include "values/store.hpp"

#include <algorithm>
#include <new>

#include "core/key.hpp"
#include "lastmove/error.hpp"
#include "platform/budget.hpp"
#include "platform/stack.hpp"

namespace lastmove::values {
namespace {

Word hash_of(const Form& form) {
    Word hash = 0;
    for (const int side : {left, right}) {
        for (const Ref option : form.options(side))
            hash += scramble(scramble(option.form->hash + side + 1) + option.shift);
    }
    return hash;
}

bool same_options(const Form& a, const Form& b) {
    return a.counts == b.counts &&
           std::equal(a.first_option, a.first_option + a.counts[left] + a.counts[right],
                      b.first_option);
}

bool is_nimber(Ref game) { return game.shift == 0 && game.form->has_name() && game.form->ups == 0; }

/// Sets `ups` and `nimber`. The canonical form of n ups and *m is {0 | n-1 ups and *(m xor 1)},
/// except that up and star is {0,*|0}.
void find_name(Form& form) {
    form.nimber = -1;
    const std::span<const Ref> lefts = form.options(left);
    const auto is_lower_nimber = [&](Ref option) {
        return is_nimber(option) && option.form->nimber < std::ssize(lefts);
    };
    if (std::ranges::all_of(lefts, is_lower_nimber) &&
        std::ranges::equal(lefts, form.options(right))) {
        form.nimber = static_cast<std::int16_t>(lefts.size());
        return;
    }
    for (const int side : {left, right}) {
        const int sign = side == left ? 1 : -1;
        const std::span<const Ref> mine = form.options(side);
        if (form.counts[1 - side] != 1 || mine[0] != number(0)) continue;
        const Ref reply = form.options(1 - side)[0];
        if (reply.shift != 0 || !reply.form->has_name() || sign * reply.form->ups < 0) continue;
        const bool plain = mine.size() == 1 && !reply.is_number();
        const bool starred = mine.size() == 2 && reply.is_number() && is_nimber(mine[1]) &&
                             mine[1].form->nimber == 1;
        if (!plain && !starred) continue;
        form.ups = reply.form->ups + sign;
        form.nimber = static_cast<std::int16_t>(reply.form->nimber ^ 1);
    }
}

}  // namespace

const Form zero{};

void refuse_large_number() { throw LimitError("a number in a value is beyond 2^30"); }
void refuse_fine_number() { throw LimitError("a number in a value is finer than 2^-29"); }

void descend() {
    count_work(16);
    if (reinterpret_cast<std::uintptr_t>(__builtin_frame_address(0)) < stack_floor())
        throw StackExhausted{};
}

void Store::Shard::grow() {
    std::vector<Slot> larger(std::max<std::size_t>(8, 2 * slots.size()));
    for (const Slot& slot : slots) {
        if (slot.form == nullptr) continue;
        std::size_t at = slot.hash & (larger.size() - 1);
        while (larger[at].form != nullptr) at = (at + 1) & (larger.size() - 1);
        larger[at] = slot;
    }
    slots = std::move(larger);
}

const Form* Store::Shard::copy(const Form& draft) {
    const std::size_t options = draft.counts[left] + draft.counts[right];
    const std::size_t bytes = sizeof(Form) + options * sizeof(Ref);
    if (room.size() < bytes) {
        const std::size_t size = bytes + std::min<std::size_t>(32 * count, 1 << 18);
        room = {blocks.emplace_back(std::make_unique_for_overwrite<std::byte[]>(size)).get(), size};
    }
    Form* const form = new (room.data()) Form(draft);
    Ref* const first = reinterpret_cast<Ref*>(room.data() + sizeof(Form));
    std::uninitialized_copy_n(draft.first_option, options, first);
    form->first_option = first;
    room = room.subspan(bytes);
    return form;
}

const Form* Store::intern(Form draft) {
    draft.hash = hash_of(draft);
    Shard& shard = shards_[draft.hash >> 60];
    const std::lock_guard lock(shard.mutex);
    if (3 * shard.count >= 2 * shard.slots.size()) shard.grow();
    const std::size_t mask = shard.slots.size() - 1;
    std::size_t at = draft.hash & mask;
    for (; shard.slots[at].form != nullptr; at = (at + 1) & mask) {
        const Slot& slot = shard.slots[at];
        if (slot.hash == draft.hash && same_options(*slot.form, draft)) return slot.form;
    }
    draft.id = next_id_++;
    if (draft.id >= end_of_ids) throw Stopped(Stopped::Reason::memory);
    find_name(draft);
    shard.slots[at] = {draft.hash, shard.copy(draft)};
    ++shard.count;
    return shard.slots[at].form;
}

}  // namespace lastmove::values

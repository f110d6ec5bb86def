#include "formats/graphs/name_table.hpp"

#include <functional>
#include <utility>

#include "base/limits.hpp"

namespace lastmove::io {
namespace {

constexpr std::size_t longest_inline = 11;

}  // namespace

NameTable::Slot NameTable::key_of(std::string_view name) {
    if (name.size() > longest_inline) return {std::hash<std::string_view>{}(name), UINT32_MAX};
    Slot key;
    for (std::size_t at = 0; at < name.size(); ++at) {
        const auto byte = static_cast<unsigned char>(name[at]);
        if (at < sizeof key.head) {
            key.head = key.head << 8 | byte;
        } else {
            key.tail = key.tail << 8 | byte;
        }
    }
    key.tail |= static_cast<std::uint32_t>(name.size()) << 24;
    return key;
}

std::size_t NameTable::home(const Slot& key) const {
    std::uint64_t hash = (key.head ^ std::uint64_t{key.tail} << 29) * 0x9E3779B97F4A7C15;
    hash ^= hash >> 32;
    return hash * 0xD6E8FEB86659FD93 >> shift_;
}

std::size_t NameTable::place(const Slot& key, std::string_view name) const {
    for (std::size_t at = home(key);; at = (at + 1) & (slots_.size() - 1)) {
        const Slot& slot = slots_[at];
        if (slot.number_plus_one == 0) return at;
        if (slot.head == key.head && slot.tail == key.tail &&
            (name.size() <= longest_inline || names_[slot.number_plus_one - 1] == name)) {
            return at;
        }
    }
}

Vertex NameTable::add(std::string_view name) {
    const Slot key = key_of(name);
    Slot& slot = slots_[place(key, name)];
    if (slot.number_plus_one != 0) return slot.number_plus_one - 1;
    vertex_limit.check(names_.size() + 1);
    names_.emplace_back(name);
    slot = {key.head, key.tail, size()};
    if (3 * names_.size() > 2 * slots_.size()) {
        const std::vector<Slot> old = std::exchange(slots_, std::vector<Slot>(2 * slots_.size()));
        --shift_;
        for (const Slot& moved : old) {
            if (moved.number_plus_one == 0) continue;
            std::size_t at = home(moved);
            while (slots_[at].number_plus_one != 0) at = (at + 1) & (slots_.size() - 1);
            slots_[at] = moved;
        }
    }
    return size() - 1;
}

std::optional<Vertex> NameTable::find(std::string_view name) const {
    const Slot& slot = slots_[place(key_of(name), name)];
    return slot.number_plus_one == 0 ? std::nullopt : std::optional(slot.number_plus_one - 1);
}

void NameTable::prefetch(std::string_view name) const {
    __builtin_prefetch(&slots_[home(key_of(name))]);
}

}  // namespace lastmove::io

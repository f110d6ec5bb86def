#include "proof/writer/proved.hpp"

#include <cstring>

namespace lastmove::proof {
namespace {

bool implies(const Proved& proved, const Claim& claim) {
    if (proved.kind == Claim::nimber_is) return claim.holds_for(static_cast<Nimber>(proved.value));
    if (proved.kind != claim.kind || proved.player != claim.player) return false;
    return claim.on_score() ? claim.follows_from(proved.value) : proved.value == claim.nimber;
}

void put(std::vector<Proved>& slots, const Proved& proved) {
    std::size_t at = proved.node[0];
    while (slots[at & (slots.size() - 1)].lemma != 0) ++at;
    slots[at & (slots.size() - 1)] = proved;
}

}  // namespace

Key<2> fingerprint_of(std::string_view key) {
    Fingerprint fingerprint;
    Word word = 0;
    std::size_t at = 0;
    for (; at + sizeof word <= key.size(); at += sizeof word) {
        std::memcpy(&word, &key[at], sizeof word);
        fingerprint.add(word);
    }
    for (word = key.size(); at < key.size(); ++at) word = word << 8 | std::uint8_t(key[at]);
    fingerprint.add(word);
    return fingerprint.key();
}

std::optional<Proved> ProvedTable::find(const Key<2>& node, const Claim& claim) const {
    Shard& shard = shard_of(node);
    const std::lock_guard lock(shard.mutex);
    if (shard.used == 0) return std::nullopt;
    for (std::size_t at = node[0];; ++at) {
        const Proved& slot = shard.slots[at & (shard.slots.size() - 1)];
        if (slot.lemma == 0) return std::nullopt;
        if (slot.node == node && implies(slot, claim)) return slot;
    }
}

void ProvedTable::add(const Proved& proved) {
    Shard& shard = shard_of(proved.node);
    const std::lock_guard lock(shard.mutex);
    if (4 * shard.used >= 3 * shard.slots.size()) {
        std::vector<Proved> larger(std::max<std::size_t>(16, 2 * shard.slots.size()));
        for (const Proved& old : shard.slots) {
            if (old.lemma != 0) put(larger, old);
        }
        shard.slots = std::move(larger);
    }
    put(shard.slots, proved);
    ++shard.used;
}

void ProvedTable::clear() {
    for (Shard& shard : shards_) {
        shard.slots.clear();
        shard.used = 0;
    }
}

// Only a lemma with the exact nimber rules out one that no game has.
std::optional<Nimber> ProvedTable::known_nimber(const std::string& key) const {
    const auto proved = find(fingerprint_of(key), {Claim::nimber_is_not, UINT32_MAX});
    return proved ? std::optional<Nimber>(proved->value) : std::nullopt;
}

}  // namespace lastmove::proof

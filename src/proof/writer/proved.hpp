// The goals that have a lemma, which the threads of the writer share. Nodes go by a fingerprint of
// their keys: a collision could only make a proof that the verifier rejects.
#pragma once

#include <array>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "core/key.hpp"
#include "games/claim.hpp"

namespace lastmove::proof {

/// A claim, and its lemma.
struct Proved {
    Key<2> node;
    /// The nimber, or the bound on the points.
    Score value;
    /// 0 in a free slot.
    std::uint32_t lemma;
    Claim::Kind kind;
    Player player;
    std::uint16_t padding = 0;
};

Key<2> fingerprint_of(std::string_view key);

class ProvedTable final : public ProvedClaims {
public:
    /// A lemma from which the claim follows.
    std::optional<Proved> find(const Key<2>& node, const Claim& claim) const;
    void add(const Proved& proved);
    /// No other thread may use the table meanwhile.
    void clear();

    bool knows(const std::string& key, const Claim& claim) const override {
        return find(fingerprint_of(key), claim).has_value();
    }
    std::optional<Nimber> known_nimber(const std::string& key) const override;

private:
    /// Open addressing, so that the claims about one node lie side by side.
    struct alignas(64) Shard {
        std::mutex mutex;
        std::vector<Proved> slots;
        std::size_t used = 0;
    };

    Shard& shard_of(const Key<2>& node) const { return shards_[node[1] % shards_.size()]; }

    mutable std::array<Shard, 64> shards_;
};

}  // namespace lastmove::proof

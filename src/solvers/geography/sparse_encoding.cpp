#include "solvers/geography/sparse_encoding.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <utility>

#include "solvers/geography/search.hpp"

namespace lastmove::geography {

SparseEncoding::SparseEncoding(const Arena& arena, Context& context)
    : out_(arena.out()),
      in_(arena.in()),
      size_(arena.size()),
      free_(arena.free()),
      undirected_(arena.undirected()),
      zones_(context.uses_rule(rule::zones)),
      height_bits_(static_cast<int>(std::bit_width(static_cast<unsigned>(arena.tallest())))),
      twins_(context.uses_rule(rule::twins) ? previous_twins(arena)
                                            : std::vector<Vertex>(size_, no_vertex)),
      scratch_(context.threads()) {}

// The heights are padded to whole words, for `key`.
SparseEncoding::Node SparseEncoding::node_of(const ArenaState& placing) const {
    Node node{Heights((size_ + 7) / 8 * 8), placing.mine, placing.theirs};
    std::copy(placing.heights.begin(), placing.heights.end(), node.heights.begin());
    return node;
}

ArenaState SparseEncoding::state_of(const Node& node) const {
    return {Heights(node.heights.begin(), node.heights.begin() + size_), node.mine, node.theirs};
}

Mobility SparseEncoding::mobility(const Node& node, Step& only) const {
    int count = 0;
    any_step(node, [&](Step step) {
        only = step;
        return ++count > 1;
    });
    return count == 0 ? Mobility::stuck : count == 1 ? Mobility::forced : Mobility::choice;
}

int SparseEncoding::exits_of(const Node& node, Vertex token, Vertex other) const {
    int count = 0;
    for (const Vertex to : out_[token]) {
        count += to != other && is_high_enough(node, token, to) ? 1 : 0;
    }
    return count;
}

// Low heights leave most of their byte free, so several words of them are first merged into one.
Key<2> SparseEncoding::key(const Node& node, bool for_nimber) const {
    Fingerprint fingerprint;
    fingerprint.add(Word{node.mine} << 32 | node.theirs);
    fingerprint.add(for_nimber ? ~Word{0} : 0);
    const std::size_t size = node.heights.size();
    for (std::size_t offset = 0; offset < size;) {
        Word merged = 0;
        for (int used = height_bits_; used <= 8 && offset < size; used += height_bits_) {
            Word word;
            std::memcpy(&word, node.heights.data() + offset, sizeof word);
            merged = merged << height_bits_ | word;
            offset += sizeof word;
        }
        fingerprint.add(merged);
    }
    return fingerprint.key();
}

SparseEncoding::Scratch& SparseEncoding::scratch_of(const Worker& worker) const {
    Scratch& scratch = scratch_[worker.index()];
    if (scratch.numbers.empty()) {
        scratch.marks.resize((size_ + 7) / 8 * 8);
        scratch.more_marks.resize(size_);
        scratch.queue.resize(size_ + 1);
        scratch.more_queue.resize(size_ + 1);
        scratch.numbers.resize(size_ + 1);
    }
    return scratch;
}

Vertex SparseEncoding::mark_zone(const Node& node, Scratch& scratch) const {
    std::fill(scratch.marks.begin(), scratch.marks.end(), 0);
    std::uint8_t* const marks = scratch.marks.data();
    Vertex* const queue = scratch.queue.data();
    const std::uint8_t* const heights = node.heights.data();
    Vertex reached = 0;
    queue[reached++] = node.mine;
    marks[node.mine] = 1;
    for (Vertex next = 0; next < reached; ++next) {
        for (const Vertex to : out_[queue[next]]) {
            if (heights[to] == 0 || marks[to] != 0) continue;
            marks[to] = 1;
            queue[reached++] = to;
        }
    }
    if (!free_ || undirected_) return reached;

    // What has an arc to the token's own vertex counts only if the token can come back there.
    const auto is_marked = [&](Vertex vertex) { return marks[vertex] != 0; };
    const bool returns = std::any_of(in_[node.mine].begin(), in_[node.mine].end(), is_marked);
    for (Vertex index = returns ? 0 : 1; index < reached; ++index) {
        for (const Vertex from : in_[queue[index]]) marks[from] = 1;
    }
    return reached;
}

void SparseEncoding::keep_marked(Node& node, const std::vector<std::uint8_t>& marks) {
    constexpr Word ones = 0x0101010101010101;
    for (std::size_t offset = 0; offset < marks.size(); offset += sizeof(Word)) {
        Word heights;
        Word marked;
        std::memcpy(&heights, node.heights.data() + offset, sizeof heights);
        std::memcpy(&marked, marks.data() + offset, sizeof marked);
        // A mark is at most 3.
        heights &= ((marked | marked >> 1) & ones) * 255;
        std::memcpy(node.heights.data() + offset, &heights, sizeof heights);
    }
}

std::unique_ptr<GeographySearch> sparse_engine(const Arena& arena, Symmetries symmetries,
                                               Context& context) {
    if (arena.partizan()) {
        return std::make_unique<EncodedSearch<SparseTwoTokens>>(arena, std::move(symmetries),
                                                                context);
    }
    return std::make_unique<EncodedSearch<SparseOneToken>>(arena, std::move(symmetries), context);
}

}  // namespace lastmove::geography

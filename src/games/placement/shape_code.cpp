#include "games/placement/shape_code.hpp"

#include <algorithm>

#include "core/varint.hpp"

namespace lastmove::proof {

/// A colour has the degree in its high bits, and below it a hash of the vertex's surroundings.
void ShapeCoder::colour() {
    constexpr int rounds = 4;
    const std::size_t size = first_.size() - 1;
    colours_.resize(size);
    next_colours_.resize(size);
    for (std::size_t vertex = 0; vertex < size; ++vertex) {
        const std::uint32_t mixed = (first_[vertex + 1] - first_[vertex]) * 0x9E3779B1;
        colours_[vertex] = (mixed ^ mixed >> 13) * 0x85EBCA6B;
    }
    for (int round = 1; round <= rounds; ++round) {
        for (std::size_t vertex = 0; vertex < size; ++vertex) {
            std::uint32_t sum = 3 * colours_[vertex];
            for (auto at = first_[vertex]; at < first_[vertex + 1]; ++at) {
                sum += colours_[neighbours_[at]];
            }
            sum = (sum ^ sum >> 15) * 0x9E3779B1;
            const std::uint32_t degree = std::min(first_[vertex + 1] - first_[vertex], 255U);
            next_colours_[vertex] = round < rounds ? sum ^ sum >> 13 : degree << 24 | sum >> 8;
        }
        colours_.swap(next_colours_);
    }
}

/// Breadth first, and by colour among the new neighbours of one vertex. Each vertex lists its edges
/// to earlier ones: bit i says that there is one to the vertex i + 1 places back. The bits go seven
/// to a byte, whose eighth says that more follow.
void ShapeCoder::encode_from(Index root, std::string& code) {
    constexpr Index unmet = UINT16_MAX;
    const std::size_t size = first_.size() - 1;
    ranks_.assign(size, unmet);
    order_.resize(size);
    code.clear();
    order_[0] = root;
    std::size_t met = 1;
    ranks_[root] = 0;
    for (std::size_t rank = 0; rank < size; ++rank) {
        const Index vertex = order_[rank];
        const std::size_t begin = code.size();
        const std::size_t met_before = met;
        code += '\0';
        for (auto at = first_[vertex]; at < first_[vertex + 1]; ++at) {
            const Index next = neighbours_[at];
            if (ranks_[next] < rank) {
                const unsigned back = rank - ranks_[next] - 1;
                while (code.size() <= begin + back / 7) {
                    code.back() |= '\x80';
                    code += '\0';
                }
                code[begin + back / 7] |= static_cast<char>(1 << back % 7);
            } else if (ranks_[next] == unmet) {
                std::size_t place = met++;
                for (; place > met_before && colours_[order_[place - 1]] > colours_[next];
                     --place) {
                    order_[place] = order_[place - 1];
                }
                order_[place] = next;
            }
        }
        for (std::size_t place = met_before; place < met; ++place) ranks_[order_[place]] = place;
    }
}

void ShapeCoder::append_code(std::string& bytes) {
    constexpr int most_roots = 4;
    colour();
    const std::uint32_t least = *std::min_element(colours_.begin(), colours_.end());
    int roots = 0;
    for (std::size_t root = 0; root < colours_.size() && roots < most_roots; ++root) {
        if (colours_[root] != least) continue;
        encode_from(root, code_);
        if (roots++ == 0 || code_ < best_) best_.swap(code_);
    }
    append_varint(bytes, colours_.size());
    bytes += best_;
}

}  // namespace lastmove::proof

#include "games/placement/pair_node.hpp"

#include <algorithm>
#include <atomic>

#include "core/varint.hpp"
#include "games/placement/shape_code.hpp"
#include "platform/budget.hpp"

namespace lastmove::proof {

/// A few items, numbered afresh.
struct Renumbered {
    template <class Board, class Set>
    Renumbered(const Board& board, const Set& set) {
        int items[most_played_out];
        set.for_each([&](int item) {
            Word row = 0;
            for (int lower = 0; lower < size; ++lower) {
                const Word joined = board.closed[item].contains(items[lower]) ? 1 : 0;
                row |= joined << lower;
                closed[lower] |= joined << size;
            }
            pairs = pairs << size | row;
            closed[size] = row | Word{1} << size;
            items[size++] = item;
        });
    }

    Word all() const { return (Word{1} << size) - 1; }

    int size = 0;
    Word closed[most_played_out];
    /// For up to 11 items: a 1, and then a bit for each pair.
    Word pairs = 1;
};

namespace {

bool small_pairs_have(const SmallPairs& game, Word set, Nimber value) {
    static const auto play_out = LASTMOVE_PICK_KERNEL(best_kernels(), pairs_have);
    return play_out(game, set, value);
}

/// A move on a path leaves a shorter one on each side.
std::vector<Nimber> nimbers_of_paths(std::size_t longest) {
    std::vector<Nimber> nimbers{0};
    // Per nimber, the last length at which an option had it.
    std::vector<std::size_t> met(2 * longest + 2);
    for (std::size_t size = 1; size <= longest; ++size) {
        count_work(size);
        for (std::size_t before = 0; 2 * before < size; ++before) {
            const std::size_t behind = size - 1 - before;
            met[nimbers[before - (before > 0)] ^ nimbers[behind - (behind > 0)]] = size;
        }
        Nimber least = 0;
        while (met[least] == size) ++least;
        nimbers.push_back(least);
    }
    return nimbers;
}

/// What a thread has found out about graphs of up to 11 items, by their `Renumbered::pairs`.
class SmallGraphMemo {
public:
    template <class Find>
    int value_of(Word pairs, const Find& find) {
        std::pair<Word, int>& entry = entries_[pairs * 0x9E3779B97F4A7C15 >> (64 - bits)];
        if (entry.first != pairs) entry = {pairs, find()};
        return entry.second;
    }

private:
    static constexpr int bits = 14;
    std::vector<std::pair<Word, int>> entries_{1 << bits};
};

constexpr int no_heap = -1;

// In misère play a game whose options are all nim heaps is the least heap that is not among them,
// if one of them is 0 or 1. Adding the heap 1 or 0 to a heap is exclusive or. (Conway, "On Numbers
// and Games")
int misere_heap_of(const Word* closed, Word set) {
    if (set == 0) return 0;
    Word options = 0;
    for (Word rest = set; rest != 0; rest &= rest - 1) {
        const int heap = misere_heap_of(closed, set & ~closed[std::countr_zero(rest)]);
        if (heap == no_heap) return no_heap;
        options |= Word{1} << heap;
    }
    return (options & 3) != 0 ? std::countr_one(options) : no_heap;
}

}  // namespace

Word fresh_board_name() {
    // Each thread takes names by the billion, as the play-outs of a wide board need one each.
    static std::atomic<Word> batches{0};
    thread_local Word next = 0;
    if (next % (Word{1} << 30) == 0) next = ++batches << 30;
    return next++;
}

template <int Words>
Bits<Words> PairNode<Words>::component(const Set& set) const {
    Set waiting = set.cleared().with(set.lowest());
    Set missing = set - waiting;
    while (!waiting.empty() && !missing.empty()) {
        const Set& row = closed(waiting.pop_lowest());
        waiting |= row & missing;
        missing -= row;
    }
    return set - missing;
}

template <int Words>
bool PairNode<Words>::plays_out_to(Nimber value) const {
    require(set_.count() <= most_played_out, "there are too many items to play out");
    if constexpr (Words == 1) {
        static_assert(sizeof(Set) == sizeof(Word));
        const auto* const rows = reinterpret_cast<const Word*>(board_->closed.data());
        return small_pairs_have({rows, board_->name, board_->misere}, set_.word(0), value);
    }
    const Renumbered small(*board_, set_);
    return small_pairs_have({small.closed, fresh_board_name(), board_->misere}, small.all(), value);
}

template <int Words>
Nimber PairNode<Words>::small_nimber(const Set& part) const {
    if (part.count() <= 2) return 1;
    thread_local SmallGraphMemo nimbers;
    const Renumbered small(*board_, part);
    return nimbers.value_of(small.pairs, [&] {
        const SmallPairs game{small.closed, fresh_board_name(), false};
        int nimber = 0;
        while (!small_pairs_have(game, small.all(), nimber)) ++nimber;
        return nimber;
    });
}

template <int Words>
std::optional<Nimber> PairNode<Words>::heap_of(const Set& part) const {
    if (part.count() <= 2) return 1;
    if (part.count() > most_in_heap) {
        bool clique = true;
        part.for_each([&](int item) { clique = clique && part.subset_of(closed(item)); });
        return clique ? std::optional<Nimber>(1) : std::nullopt;
    }
    thread_local SmallGraphMemo heaps;
    const Renumbered small(*board_, part);
    const int heap =
        heaps.value_of(small.pairs, [&] { return misere_heap_of(small.closed, small.all()); });
    return heap == no_heap ? std::nullopt : std::optional<Nimber>(heap);
}

template <int Words>
Nimber PairNode<Words>::split(std::vector<Set>& large) const {
    Nimber sum = 0;
    for (Set rest = set_; !rest.empty();) {
        const Set part = component(rest);
        rest -= part;
        if (part.count() <= most_in_small_part) {
            sum ^= small_nimber(part);
        } else {
            large.push_back(part);
        }
    }
    if (large.size() < 2) return sum;
    std::sort(large.begin(), large.end(), [](const Set& a, const Set& b) {
        return std::pair(a.count(), a.lowest()) < std::pair(b.count(), b.lowest());
    });
    return sum;
}

template <int Words>
std::pair<Bits<Words>, Nimber> PairNode<Words>::without_heaps() const {
    Set kept = set_;
    Nimber sum = 0;
    for (Set rest = set_; !rest.empty();) {
        const Set part = component(rest);
        rest -= part;
        if (const std::optional<Nimber> heap = heap_of(part); heap && *heap < 2) {
            kept -= part;
            sum ^= *heap;
        }
    }
    return {kept, sum};
}

// Any move on a cycle leaves a path of three items fewer.
template <int Words>
std::optional<Nimber> PairNode<Words>::nimber_as_path() const {
    if (board_->misere || set_.empty()) return std::nullopt;
    bool cycle = true;
    for (Set rest = set_; !rest.empty();) {
        const int neighbours = (closed(rest.pop_lowest()) & set_).count() - 1;
        if (neighbours > 2) return std::nullopt;
        cycle &= neighbours == 2;
    }
    if (!(component(set_) == set_)) return std::nullopt;
    const std::vector<Nimber>& paths = board_->paths;
    return cycle ? Nimber(paths[set_.count() - 3] == 0) : paths[set_.count()];
}

template <int Words>
Numbers PairNode<Words>::moves() const {
    Numbers items;
    items.reserve(set_.count());
    set_.for_each([&](int item) { items.push_back(item); });
    return items;
}

template <int Words>
void PairNode<Words>::after(std::uint32_t move, Node::Visit visit) const {
    require(move < board_->closed.size() && set_.contains(move), "there is no such move");
    visit(on(set_ - closed(move)));
}

template <int Words>
void PairNode<Words>::append_shape(const Set& part, std::string& key) const {
    // No shape has a size of 0.
    if (const auto heap = board_->misere ? heap_of(part) : std::nullopt) {
        key += {'\0', static_cast<char>(*heap)};
        return;
    }
    thread_local ShapeCoder own_coder;
    ShapeCoder& coder = own_coder;
    ShapeCoder::Index numbers[Words == any_width ? most_packed_items : 64 * Words];
    ShapeCoder::Index size = 0;
    part.for_each([&](int item) { numbers[item] = size++; });
    coder.clear();
    part.for_each([&](int item) {
        (closed(item) & part).without(item).for_each([&](int next) {
            coder.add_neighbour(numbers[next]);
        });
        coder.end_vertex();
    });
    coder.append_code(key);
}

template <int Words>
void PairNode<Words>::append_key(std::string& key) const {
    const bool shaped = set_.count() >= board_->least_shaped;
    key += shaped ? 's' : 'i';
    if (!shaped) {
        for (int index = 0; index < set_.words(); ++index) append_raw(key, set_.word(index));
        return;
    }
    std::vector<std::string> shapes;
    for (Set rest = set_; !rest.empty();) {
        const Set part = component(rest);
        if (part == set_) return append_shape(part, key);
        rest -= part;
        append_shape(part, shapes.emplace_back());
    }
    std::sort(shapes.begin(), shapes.end());
    for (const std::string& shape : shapes) key += shape;
}

template <int Words>
Numbers PairNode<Words>::checked_symmetry(const Numbers& map) const {
    const Numbers items = moves();
    require_permutation(map, items.size());
    Numbers images(board_->closed.size());
    for (std::size_t place = 0; place < map.size(); ++place)
        images[items[place]] = items[map[place]];
    // A permutation that takes each forbidden pair to one takes the other pairs to the others.
    for (const std::uint32_t item : items) {
        count_work(items.size());
        (closed(item) & set_).for_each([&](int next) {
            require(closed(images[item]).contains(images[next]), "the map is not a symmetry");
        });
    }
    return images;
}

template <int Words>
void PairNode<Words>::infer(const Step& step, const Claim& claim, Goals& goals) const {
    require(claim.on_nimber(), "this step is for impartial games");
    const bool is = claim.kind == Claim::nimber_is;
    if (step.is("small")) {
        require(plays_out_to(claim.nimber) == is, "the value is another");
    } else if (step.name == "sum") {
        require(!board_->misere, "sums are for normal play");
        std::vector<Set> parts;
        const Nimber small = split(parts);
        if (parts.empty()) parts.push_back(set_.cleared());
        const Numbers claimed = read_numbers(step.witness);
        add_sum(claim, small, claimed, parts.size(), goals,
                [&](std::size_t index, Node::Visit visit) { visit(on(parts[index])); });
    } else if (step.is("heaps")) {
        // A game has the value k just when it is lost beside the heap k.
        require(board_->misere, "this step is for misere play");
        const auto [kept, heap] = without_heaps();
        goals.add(on(kept), {claim.kind, claim.nimber ^ heap});
    } else if (step.is("path")) {
        const std::optional<Nimber> nimber = nimber_as_path();
        require(nimber.has_value(), "this is no path or cycle in normal play");
        require(claim.holds_for(*nimber), "the value is another");
    } else if (step.name == "pairing") {
        // The second player answers each item with its partner, which the symmetry keeps playable.
        require(!board_->misere, "pairing is for normal play");
        const Numbers partners = checked_symmetry(read_numbers(step.witness));
        set_.for_each([&](unsigned item) {
            require(partners[partners[item]] == item && !closed(item).contains(partners[item]),
                    "an item has no partner, or excludes it");
        });
        require(claim.holds_for(Nimber{0}), "the value is another");
    } else if (step.name == "replies") {
        const std::vector<Numbers> lists = read_lists(step.witness, board_->closed.size());
        Orbits orbits(moves());
        for (std::size_t index = 1; index < lists.size(); ++index) {
            const Numbers images = checked_symmetry(lists[index]);
            orbits.join([&](std::uint32_t item) { return images[item]; });
        }
        add_replies(*this, claim, lists[0], orbits, goals);
    } else {
        refuse_unknown_step();
    }
}

template class PairNode<1>;
template class PairNode<2>;
template class PairNode<4>;
template class PairNode<any_width>;

std::shared_ptr<const Node> pack_pairs(const PlacementState& state, int least_shaped) {
    const std::size_t size = state.playable().size();
    require(size <= most_packed_items, "there are too many items to pack");
    const ItemGame game(state);
    return with_width(words_for(size), [&](auto width) {
        using Packed = PairNode<width>;
        using Set = typename Packed::Set;
        typename Packed::Board board{{}, game.misere(), least_shaped};
        for (Item item = 0; item < size; ++item) board.closed.push_back(Set(size).with(item));
        for (const ItemGame::Set& pair : game.forbidden()) {
            board.closed[pair[0]].insert(pair[1]);
            board.closed[pair[1]].insert(pair[0]);
        }
        board.paths = nimbers_of_paths(size);
        return with_board<Packed>(std::move(board), Set::full(size));
    });
}

}  // namespace lastmove::proof

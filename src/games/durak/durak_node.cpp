#include "games/durak/durak_node.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>
#include <tuple>
#include <utility>

namespace lastmove::proof {
namespace {

constexpr Word only_card(int card) { return Word{1} << card; }
constexpr Word cards_above(int card) { return ~Word{1} << card; }

}  // namespace

bool DurakNode::can_pack(const durak::DurakState& state) {
    return state.board().size() <= most_cards && state.board().goal != durak::Goal::force_take;
}

DurakNode::DurakNode(const Board& board) : board_(&board) {
    const durak::DurakState& root = board.root;
    const auto set_of = [&](const std::vector<durak::CardId>& ids) {
        Word set = 0;
        for (const durak::CardId id : ids) {
            if (id != durak::no_card)
                set |= only_card(std::ranges::find(board.ids, id) - board.ids.begin());
        }
        return set;
    };
    now_ = {.attacker = set_of(root.hand(root.attacker())),
            .defender = set_of(root.hand(root.defender())),
            .pending = set_of(root.unbeaten()),
            .room = std::min(root.room_against(root.defender()), most_cards),
            .stock_left = root.stock_left(),
            .attacking = root.attacker(),
            .opening = root.is_opening()};
    for (const durak::Attack& attack : root.table())
        now_.table |= set_of({attack.card, attack.cover});
    if (root.phase() == durak::Phase::add) now_.phase = Phase::add;
    if (root.phase() == durak::Phase::defend || root.phase() == durak::Phase::taken) {
        now_.phase = Phase::defend;
    }
    if (root.phase() == durak::Phase::taken) play(stop);
}

Player DurakNode::to_move() const {
    return now_.phase == Phase::defend ? other(now_.attacking) : now_.attacking;
}

Winner DurakNode::result() const {
    if (now_.phase != Phase::lead) return Winner::unknown;
    const bool first_attacks = now_.attacking == Player::first;
    const bool first_out = (first_attacks ? now_.attacker : now_.defender) == 0;
    const bool second_out = (first_attacks ? now_.defender : now_.attacker) == 0;
    if (first_out && !second_out) return Winner::first;
    if (board_->root.board().goal == durak::Goal::attack_only) {
        return second_out || !first_attacks ? Winner::second : Winner::unknown;
    }
    if (second_out) return first_out ? Winner::draw : Winner::second;
    return Winner::unknown;
}

Word DurakNode::live() const {
    Word cards = now_.attacker | now_.defender | now_.table;
    for (int depth = 0; depth < now_.stock_left; ++depth) cards |= only_card(board_->stock[depth]);
    return cards;
}

Word DurakNode::of_ranks(Word cards) const {
    Word all = 0;
    for (; cards != 0; cards &= ~all) all |= board_->mates[std::countr_zero(cards)];
    return all;
}

Word DurakNode::without_upper_neighbours(Word cards) const {
    if (std::has_single_bit(cards)) return cards;
    const Word all = live();
    const auto is_lone = [&](int card) { return (board_->mates[card] & all) == only_card(card); };
    Word kept = cards;
    for (Word rest = cards; rest != 0; rest &= rest - 1) {
        const int lower = std::countr_zero(rest);
        const int upper = std::countr_zero(all & cards_above(lower));
        if (upper == most_cards || (cards & board_->covers[lower] & only_card(upper)) == 0)
            continue;
        // A card that beats another is of its suit, unless just one of them is a trump.
        const bool one_suit = (board_->trumps >> lower & 1) == (board_->trumps >> upper & 1);
        if (one_suit && is_lone(lower) && is_lone(upper)) kept &= ~only_card(upper);
    }
    return kept;
}

int DurakNode::room_against(Word hand) const {
    int room = std::min(deal().threshold.value_or(most_cards), most_cards);
    if (now_.opening) room = std::min(room, durak::opening_threshold);
    return deal().cap ? std::min(room, std::popcount(hand)) : room;
}

DurakNode::Choices DurakNode::choices() const {
    if (now_.phase == Phase::lead) return {is_over() ? 0 : without_upper_neighbours(now_.attacker)};
    if (now_.phase != Phase::defend) {
        const Word fitting = now_.phase == Phase::add ? of_ranks(now_.table) : now_.pending;
        return {now_.room > 0 ? now_.attacker & fitting : 0, 0, true};
    }
    const int target = std::countr_zero(now_.pending);
    const bool may_pass = deal().transfer && now_.pending == now_.table &&
                          std::popcount(now_.table) < room_against(now_.attacker);
    return {without_upper_neighbours(now_.defender & board_->covers[target]),
            may_pass ? now_.defender & board_->mates[target] : 0, true};
}

Numbers DurakNode::moves() const {
    const Choices all = choices();
    Numbers moves;
    moves.reserve(16);
    for (Word rest = all.cards; rest != 0; rest &= rest - 1)
        moves.push_back(std::countr_zero(rest));
    if (all.may_stop) moves.push_back(stop);
    for (Word rest = all.passes; rest != 0; rest &= rest - 1) {
        moves.push_back(pass + std::countr_zero(rest));
    }
    return moves;
}

void DurakNode::end_round(bool discarded) {
    const int stock_before = now_.stock_left;
    for (Word* const hand : {&now_.attacker, &now_.defender}) {
        while (now_.stock_left > 0 && std::popcount(*hand) < deal().hand) {
            *hand |= only_card(board_->stock[--now_.stock_left]);
        }
    }
    if (discarded) {
        std::swap(now_.attacker, now_.defender);
        now_.attacking = other(now_.attacking);
        now_.opening = false;
    }
    idle_rounds_ = discarded || now_.stock_left < stock_before ? 0 : idle_rounds_ + 1;
    now_.table = now_.pending = 0;
    now_.room = room_against(now_.defender);
    now_.phase = Phase::lead;
}

void DurakNode::play_card(int card) {
    if (now_.phase == Phase::defend) {
        now_.defender ^= only_card(card);
        now_.table |= only_card(card);
        now_.pending &= now_.pending - 1;
        if (now_.pending == 0) now_.phase = Phase::add;
        return;
    }
    now_.attacker ^= only_card(card);
    --now_.room;
    (now_.phase == Phase::taken ? now_.defender : now_.table) |= only_card(card);
    if (now_.phase == Phase::lead && deal().transfer) {
        now_.pending = now_.attacker & board_->mates[card];
        now_.phase = Phase::gather;
    }
    if (now_.phase == Phase::taken || now_.phase == Phase::gather) {
        now_.pending &= cards_above(card);
        return;
    }
    now_.pending = only_card(card);
    now_.phase = Phase::defend;
}

void DurakNode::play(std::uint32_t move) {
    if (move < stop) {
        play_card(static_cast<int>(move));
    } else if (move >= pass) {
        const Word card = only_card(static_cast<int>(move - pass));
        now_.defender = std::exchange(now_.attacker, now_.defender ^ card);
        now_.attacking = other(now_.attacking);
        now_.pending = now_.table |= card;
        now_.room = room_against(now_.defender) - std::popcount(now_.table);
    } else if (now_.phase == Phase::defend) {
        now_.pending = now_.attacker & of_ranks(now_.table);
        now_.defender |= std::exchange(now_.table, 0);
        now_.phase = Phase::taken;
    } else if (now_.phase == Phase::gather) {
        now_.pending = now_.table;
        now_.phase = Phase::defend;
    } else {
        end_round(now_.phase == Phase::add);
    }
}

void DurakNode::after(std::uint32_t move, Visit visit) const {
    const Choices all = choices();
    require(move < stop    ? (all.cards >> move & 1) != 0
            : move == stop ? all.may_stop
                           : move < pass + most_cards && (all.passes >> (move - pass) & 1) != 0,
            "there is no such move");
    DurakNode next = *this;
    next.play(move);
    while (next.now_.phase != Phase::lead) {
        const Choices later = next.choices();
        if ((later.cards | later.passes) != 0) break;
        next.play(stop);
    }
    visit(next);
}

// Only the order within a suit matters, which cards share a rank, and which suit is trump. So each
// suit lists its cards from the lowest, each by its place and a name for its rank.
void DurakNode::append_key(std::string& key) const {
    const Word all = live();
    std::pair<Word, Word> suits[most_cards + 1];
    int count = 0;
    for (const Word suit : board_->suits) {
        Word owners = 1;
        for (Word rest = suit & all; rest != 0; rest &= rest - 1) {
            owners = 2 * owners + ((now_.attacker & rest & -rest) != 0 ? 1 : 0);
        }
        if ((suit & all) != 0) suits[count++] = {owners, suit & all};
    }
    std::sort(suits, suits + count);
    suits[count++] = {0, board_->trumps & all};

    char bytes[4 * most_cards];
    char* end = bytes;
    *end++ = static_cast<char>(static_cast<int>(now_.phase) << 2 |
                               static_cast<int>(now_.attacking) << 1 | int{now_.opening});
    *end++ = static_cast<char>(std::min(now_.room, std::popcount(all)));
    *end++ = static_cast<char>(now_.stock_left);
    // By the lowest card of a rank: its name, from 1, or 0 while it has none or just one card.
    std::uint8_t names[most_cards]{};
    int named = 0;
    for (int index = 0; index < count; ++index) {
        for (Word rest = suits[index].second; rest != 0; rest &= rest - 1) {
            const int card = std::countr_zero(rest);
            const Word mates = board_->mates[card] & all;
            std::uint8_t& name = names[std::countr_zero(mates) % most_cards];
            if (name == 0 && mates != only_card(card)) name = ++named;
            const int place = (now_.pending >> card & 1) != 0
                                  ? 3
                                  : (now_.attacker >> card & 1) + 2 * (now_.defender >> card & 1);
            *end++ = static_cast<char>(name << 2 | place);
            if (now_.stock_left == 0) continue;
            const auto stock = board_->stock.begin();
            *end++ = static_cast<char>(std::find(stock, stock + now_.stock_left, card) - stock);
        }
        *end++ = '\xFF';
    }
    key.append(bytes, end);
}

// With the stock empty, the leader gives away each rank in which he has a lead that can be neither
// beaten nor passed: the defender takes, and gets the rest of the rank too. If one rank is left, he
// plays it all and goes out, and only a defender with just as many cards can draw.
bool DurakNode::gives_away(const Claim& claim) const {
    if (now_.phase != Phase::lead || now_.stock_left > 0 || is_over()) return false;
    if (!claim.holds_for(win_for(now_.attacking))) return false;
    Word taken = now_.defender;
    Word last = 0;
    // Trumps go last, so that no card given beats a later lead.
    for (const bool with_trump : {false, true}) {
        for (const Word rank : board_->ranks) {
            const Word own = rank & now_.attacker;
            if (own == 0 || ((own & board_->trumps) != 0) != with_trump) continue;
            bool safe = false;
            for (Word rest = own; rest != 0; rest &= rest - 1) {
                safe |= (board_->covers[std::countr_zero(rest)] & taken) == 0;
            }
            if (deal().transfer && (rank & taken) != 0) safe = false;
            if (safe && std::popcount(own) <= room_against(taken)) {
                taken |= own;
            } else if (std::exchange(last, own) != 0) {
                return false;
            }
        }
    }
    if (last == 0) return true;
    // With the cap, leading the whole last rank leaves no hand to pass against.
    if (deal().transfer && !deal().cap && (of_ranks(last) & taken) != 0) return false;
    if (std::popcount(last) > room_against(taken)) return false;
    const bool has_draws = board_->root.board().goal == durak::Goal::whole_game;
    return std::popcount(last) != std::popcount(taken) ||
           (has_draws && claim.holds_for(Winner::draw));
}

void DurakNode::infer(const Step& step, const Claim& claim, Goals& /*goals*/) const {
    if (!step.is("give")) refuse_unknown_step();
    require(gives_away(claim), "the leader cannot give his hand away");
}

std::shared_ptr<const Node> pack_durak(const durak::DurakState& state) {
    require(DurakNode::can_pack(state), "only a whole game of up to 64 cards can be packed");
    const durak::DurakBoard& plain = state.board();
    DurakNode::Board board{state, std::vector<durak::CardId>(plain.size())};
    std::iota(board.ids.begin(), board.ids.end(), 0);
    std::ranges::sort(board.ids, {}, [&](durak::CardId id) {
        return std::tuple(plain.is_trump(id), plain.cards[id].suit, plain.cards[id].rank);
    });
    std::map<int, Word> suits;
    std::map<int, Word> ranks;
    board.stock.resize(state.stock_left());
    for (int card = 0; card < plain.size(); ++card) {
        const durak::CardId id = board.ids[card];
        (plain.is_trump(id) ? board.trumps : suits[plain.cards[id].suit]) |= only_card(card);
        ranks[plain.cards[id].rank] |= only_card(card);
        if (id >= state.stock_top()) board.stock[plain.size() - 1 - id] = card;
        Word& covers = board.covers.emplace_back();
        for (int other = 0; other < plain.size(); ++other) {
            if (plain.beats(board.ids[other], id)) covers |= only_card(other);
        }
    }
    for (const durak::CardId id : board.ids) board.mates.push_back(ranks[plain.cards[id].rank]);
    for (const auto& suit : suits) board.suits.push_back(suit.second);
    for (const auto& rank : ranks) board.ranks.push_back(rank.second);
    return with_board<DurakNode>(std::move(board));
}

}  // namespace lastmove::proof

namespace lastmove {

proof::Inference durak::DurakState::check_step(std::string_view name,
                                               std::string_view witness) const {
    if (name != "packed" || !witness.empty()) return State::check_step(name, witness);
    return {.packed = proof::pack_durak(*this)};
}

}  // namespace lastmove

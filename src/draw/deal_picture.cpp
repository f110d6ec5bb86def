#include <algorithm>
#include <map>
#include <utility>

#include "core/card_names.hpp"
#include "draw/pictures.hpp"
#include "draw/view_parts.hpp"
#include "lastmove/gadgets.hpp"

namespace lastmove::drawing {
namespace {

constexpr Paint held_paints[] = {{ink, ink, 1.8}, {white, ink, 1.8}};
constexpr Paint frame_paint{.stroke = 0xD55E00, .width = 1.5, .dash = Dash::dotted};

const Paint& paint_of(std::optional<Player> holder) {
    return held_paints[holder == Player::second ? 1 : 0];
}

class DealPainter {
public:
    DealPainter(const Deal& deal, const State& state)
        : deal_(deal), state_(state), view_(state.view()), names_(deal), cards_(all_cards(deal)) {
        for (const Card card : cards_) {
            columns_[card.suit];
            rows_[card.rank];
        }
        if (names_.playing() && !rows_.empty()) {
            for (int suit = 0; suit < 4; ++suit) columns_[suit];
            for (int rank = rows_.begin()->first; rank < ace; ++rank) rows_[rank + 1];
        }
        check_drawable(columns_.size() * rows_.size(), 1'000'000, "places for cards");
        step_ = names_.playing() ? Point{42, 28} : Point{22, 22};
        double x = 0;
        for (auto& [suit, place] : columns_) place = std::exchange(x, x + step_.x);
        double y = 0;
        for (auto& [rank, place] : rows_) place = std::exchange(y, y - step_.y);
        size_ = {x, -y};
    }

    Picture paint(const std::vector<MoveValue>& moves) && {
        add_gadgets();
        add_axes();
        for (const MarkedSet& set : view_.sets) {
            if (set.style == Style::filled) add_hand(set);
            if (set.style == Style::played) add_table(set);
            if (set.style == Style::blocked) add_stock(set);
            if (set.style == Style::framed) add_frames(set);
        }
        add_values(moves);
        legend_.add_numbers(view_.numbers);
        legend_.draw_below(picture_);
        return std::move(picture_);
    }

private:
    Point place_of(std::size_t card) const {
        return {columns_.at(cards_[card].suit), rows_.at(cards_[card].rank)};
    }

    void add_band(double from, double to, Colour colour) {
        const Point centre{(from + to) / 2, (step_.y - size_.y) / 2};
        picture_.add(
            Box{centre, {to - from + step_.x - 3, size_.y + 4}, 5, {blend(colour, white, 0.87)}});
    }

    /// A band behind each run of suits of one gadget.
    void add_gadgets() {
        const std::vector<std::string>& roles = deal_.roles;
        if (roles.empty()) return;
        std::vector<std::string> gadgets(columns_.size());
        for (std::size_t card = 0; card < cards_.size(); ++card) {
            gadgets[std::lround(place_of(card).x / step_.x)] = gadget_of(roles[card]);
        }
        const auto colours = gadget_colours(gadgets);
        for (std::size_t first = 0, end = 0; first < gadgets.size(); first = end) {
            const std::string& gadget = gadgets[first];
            while (end < gadgets.size() && gadgets[end] == gadget) ++end;
            if (gadget.empty()) continue;
            add_band(first * step_.x, (end - 1) * step_.x, colours.at(gadget));
            const bool upward = text_width(gadget, 10) > (end - first) * step_.x;
            picture_.add(
                Text{{(first + end - 1) * step_.x / 2, step_.y / 2 - size_.y - (upward ? 7 : 11)},
                     gadget,
                     9.5,
                     blend(colours.at(gadget), ink, 0.3),
                     upward ? Anchor::start : Anchor::middle,
                     true,
                     upward});
        }
    }

    void add_axes() {
        constexpr const char* symbols[] = {"♠", "♥", "♦", "♣"};
        const Paint rule{.stroke = faint, .width = 0.6};
        const bool upward = std::ranges::any_of(columns_, [&](const auto& column) {
            return text_width(names_.suit(column.first), 10) > step_.x - 2;
        });
        for (const auto& [suit, x] : columns_) {
            if (suit == deal_.trump) {
                add_band(x, x, 0xE69F00);
                picture_.add(Text{{x, step_.y / 2 - size_.y - 10}, "trump", 9.5, 0x8A5F00});
            }
            picture_.add_line({x, step_.y / 2}, {x, step_.y / 2 - size_.y}, rule);
            const double below = step_.y / 2;
            if (names_.playing()) {
                const Colour colour = suit == 1 || suit == 2 ? 0xC0282D : ink;
                picture_.add(Text{{x, below + 14}, symbols[suit], 19, colour});
            } else {
                picture_.add(Text{{x, below + (upward ? 7 : 11)},
                                  names_.suit(suit),
                                  10,
                                  ink,
                                  upward ? Anchor::end : Anchor::middle,
                                  false,
                                  upward});
            }
        }
        for (const auto& [rank, y] : rows_) {
            picture_.add_line({-step_.x / 2, y}, {size_.x - step_.x / 2, y}, rule);
            picture_.add(Text{{-step_.x / 2 - 6, y}, names_.rank(rank), 11, ink, Anchor::end});
        }
    }

    double radius() const { return names_.playing() ? 8 : 6; }

    void add_hand(const MarkedSet& hand) {
        const Paint& paint = paint_of(hand.owner);
        for (const Element& card : hand.members) {
            picture_.add_disc(place_of(card.index), radius(), paint);
            held_.push_back(card.index);
        }
        legend_.add_disc(hand_caption(hand), paint);
    }

    /// Each card has its place in the stock, counted from the top.
    void add_stock(const MarkedSet& stock) {
        const auto add_card = [](Picture& picture, Point at, int number) {
            picture.add(Box{at, {18, 15}, 3, {blend(faint, white, 0.5), grey, 0.8}});
            picture.add(Text{at, std::to_string(number), number < 100 ? 10.0 : 7.0, ink});
        };
        int number = 0;
        for (const Element& card : stock.members) {
            add_card(picture_, place_of(card.index), ++number);
            legend_.add("in the stock, from the top",
                        [=](Picture& picture, Point at) { add_card(picture, at, 1); });
        }
    }

    /// The set's owner played its cards, and the other player those on top of them.
    void add_table(const MarkedSet& table) {
        const auto add_played = [&](std::size_t card, Player player) {
            picture_.add(
                Box{place_of(card), {1.7 * radius(), 1.7 * radius()}, 1, paint_of(player)});
        };
        const Player owner = table.owner.value_or(Player::first);
        for (const Element& pile : table.members) {
            const bool covered = pile.kind == Element::Kind::edge;
            if (covered) {
                picture_.add_line(place_of(pile.from), place_of(pile.to),
                                  {.stroke = grey, .width = 2});
                add_played(pile.to, other(owner));
            }
            add_played(covered ? pile.from : pile.index, owner);
            legend_.add("on the table", [](Picture& picture, Point at) {
                picture.add(Box{at, {11, 11}, 1, held_paints[0]});
            });
        }
    }

    /// A frame round each run of the set's cards in a row that no other held card breaks.
    void add_frames(const MarkedSet& set) {
        std::map<int, std::map<double, bool>> by_rank;
        for (const std::size_t card : held_) by_rank[cards_[card].rank][place_of(card).x] = false;
        for (const Element& card : set.members) {
            by_rank[cards_[card.index].rank][place_of(card.index).x] = true;
        }
        const double side = step_.y - 3;
        for (const auto& [rank, row] : by_rank) {
            for (auto card = row.begin(); card != row.end();) {
                const auto end =
                    std::find_if(card, row.end(), [](auto& each) { return !each.second; });
                if (end != card) {
                    const double width = std::prev(end)->first - card->first;
                    picture_.add(Box{{card->first + width / 2, rows_.at(rank)},
                                     {width + side, side},
                                     5,
                                     frame_paint});
                }
                card = end == card ? std::next(card) : end;
            }
        }
        if (set.members.empty()) return;
        legend_.add(set.name, [](Picture& picture, Point at) {
            picture.add(Box{at, {16, 13}, 4, frame_paint});
        });
    }

    /// A move that is spelt as a card has its badge on that card, and any other is listed.
    void add_values(const std::vector<MoveValue>& moves) {
        std::vector<Badge> badges;
        for (const MoveValue& value : moves)
            badges.push_back(badge_for(state_.to_move(), value.winner));
        legend_.add_badges(badges, BadgesOf::moves, state_.to_move());
        for (std::size_t index = 0; index < moves.size(); ++index) {
            const Move& move = moves[index].move;
            const std::vector<Element> played = state_.touch(move).played;
            if (!played.empty() && names_.spell(cards_[played[0].index]) == move) {
                add_badge(picture_, place_of(played[0].index) + Point{12, -8}, badges[index]);
            } else {
                legend_.add_badge(move, badges[index]);
            }
        }
    }

    const Deal& deal_;
    const State& state_;
    View view_;
    CardNames names_;
    std::vector<Card> cards_;
    /// The cards of the hands that are drawn so far.
    std::vector<std::size_t> held_;
    std::map<int, double> columns_;
    std::map<int, double> rows_;
    Point step_;
    Point size_;
    Picture picture_;
    Legend legend_;
};

}  // namespace

Picture deal_picture(const Deal& deal, const State& state, const std::vector<MoveValue>& moves) {
    return DealPainter(deal, state).paint(moves);
}

}  // namespace lastmove::drawing

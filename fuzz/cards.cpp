// Two typed durak hands, with their house rules.
#include "formats/cards/cards.hpp"

#include "lastmove/state.hpp"
#include "targets.hpp"

namespace lastmove::fuzz {
namespace {

bool run_cards(std::string_view input) {
    looks_like_hands(input);
    Position position;
    if (!accepts([&] { position = read_hands(input); })) return false;
    const std::string text = write_hands(position);
    const Position back = read_hands(text);
    demand(write_hands(back) == text, "hands are written as they are read", text);
    // Among playing cards a trump has to be named before play.
    std::unique_ptr<State> one;
    if (position.deal.attacker.size() > 12 || !accepts([&] { one = start(position); })) return true;
    const auto other = start(back);
    for (int turn = 0; turn < 6 && !one->moves().empty(); ++turn) {
        demand(one->moves() == other->moves(), "written hands are the same game", text);
        other->play(one->play(one->moves()[turn % one->moves().size()]));
    }
    return true;
}

std::vector<std::string> card_seeds() {
    return {"6S 9H KH / 7S AH 10D trump=S",
            "6♠, T♥ / Q♦ j♣ trump=none threshold=none cap=off transfer=on pack=36",
            "a1 b2 / a3 c1 trump=a threshold=2",
            R"("my suit":5 x:2 / "my suit":7 trump="my suit")",
            "a1 / ",
            "6H 9H / 7H 8H / 10H 6S hand=2 first_five=on",
            "9H / ?? / ? 9S pack=24"};
}

}  // namespace

Target cards_target() { return {"cards", run_cards, card_seeds}; }

}  // namespace lastmove::fuzz

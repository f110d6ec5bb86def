import random

import pytest

DEAL = "6H 9H / 7H 8H / 10H 6S"
HIDDEN = "6H 9H / ? ? / ? 6S hand=2"


@pytest.fixture
def solve(lastmove):
    return lambda *arguments, **more: lastmove("solve", *arguments, "--json", **more).result


@pytest.fixture
def written(lastmove):
    def run(*arguments, **more):
        return lastmove("convert", *arguments, "--to", "json", **more).result | {"name": ""}

    return run


def test_known_positions(solve):
    assert solve(DEAL, "--hand", "2")["winner"] == "first"
    assert solve("6H / 7H / 6S", "--hand", "1")["winner"] == "second"


def test_the_last_card_names_the_trump(written, solve, lastmove):
    assert written(DEAL)["trump"] == 0
    assert written("a1 / b2 / c3 b1")["trump"] == 1
    assert written("a1 / b2 / c3 b1", "--trump", "none")["trump"] is None
    deal = "7H / 6S 6D / 7S hand=1"
    assert solve(deal, "--after", "7H", "--moves")["moves"][0]["move"] == "6S"
    assert len(solve(deal, "--trump", "none", "--after", "7H", "--moves")["moves"]) == 1
    record = '{"attacker":[[1,7]],"defender":[[0,6]],"stock":[[0,7]],"hand":1}'
    assert lastmove("convert", "-", "--to", "hands", stdin=record).out == (
        "1:7 / 0:6 / 0:7 trump=none hand=1\n"
    )


@pytest.mark.parametrize("name", ["пики", "Пики", "ПИКИ", "spades", "Spade", "♠\ufe0f"])
def test_suits_have_names(written, name):
    assert written("6H / 7S", "--trump", name)["trump"] == 0


@pytest.mark.parametrize(
    "text",
    [
        f"{DEAL} hand=2 first-five=on\n",
        "6H 9H/7H 8H/10H 6S trump=пики hand=2 first_five=on\r\n",
        "Attacker;Defender;Stock;Hand;First five\n6H 9H;7H 8H;10H 6S;2.0;TRUE\n",
    ],
)
def test_every_form_is_the_same_deal(lastmove, written, text):
    wanted = written(DEAL, "--hand", "2", "--first-five")
    assert (wanted["stock"], wanted["hand"], wanted["first_five"]) == ([[1, 10], [0, 6]], 2, True)
    assert written("-", stdin=text) == wanted
    for form in ("json", "hands"):
        assert written("-", stdin=lastmove("convert", "-", "--to", form, stdin=text).out) == wanted


def test_a_random_deal_may_have_a_stock(written):
    deal = written("deal:6,6,5,24,12")
    cards = deal["attacker"] + deal["defender"] + deal["stock"]
    assert sorted(cards) == [[suit, rank] for suit in range(4) for rank in range(9, 15)]
    assert (len(deal["stock"]), cards[-1][0], deal["trump"]) == (12, 0, 0)
    assert written("deal:6,6,5,24,0") == written("deal:6,6,5,24")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["6H 9H / 7H / 9H 6S"], "the card 9H is given twice"),
        ([DEAL, "--trump", "черви"], "the trump is H, but the stock's last card, 6S, makes it S"),
        (["6H / / 6S"], "a hand can be empty only once the stock is"),
        ([DEAL, "--hand", "0"], "the size of a hand is a number from 1"),
        ([DEAL, "--pack", "24"], "6H is not in the pack of 24"),
        ([DEAL, "--review", "6H 10H"], "move 2 of the review, '10H': 10H is still in the stock"),
        ([DEAL, "--review", "6H AH"], "'AH' is in neither hand, nor in the stock"),
        (["deal:6,6,1,24,13"], "6 and 6 cards and a stock of 13 cannot be dealt from 24"),
        ([HIDDEN], "count their arrangements with solve --moves"),
        ([HIDDEN, "--moves", "--unseen", "7H 8H"], "3 cards are unseen, but only 2"),
        ([HIDDEN, "--moves", "--unseen", "7H 8H 9H"], "the card 9H is given twice"),
        ([HIDDEN, "--moves", "--after", "6H"], "the second player is to move, and sees his own"),
        (
            [HIDDEN, "--moves", "--after", "6H 9H"],
            "no arrangement of the unseen cards allows move 2",
        ),
        (["6H / ? / ?", "--trump", "S", "--moves"], "the last card of the stock lies face up"),
        (["6H 7H 8H 9H JH QH / ?????? / ? 6S", "--moves"], "have 10,925,460 arrangements"),
        ([f"6H 7H 8H 9H JH QH / ?????? / {'?' * 23} 6S", "--moves"], "about 1.2e+28 arrangements"),
    ],
)
def test_errors_name_the_fault(lastmove, arguments, message):
    assert message in lastmove("solve", "durak", *arguments, status=2).err


def test_unseen_cards_are_counted_as_their_arrangements_are_solved(lastmove, solve):
    deals = ["7H 8H / 10H", "7H 10H / 8H", "8H 10H / 7H"]
    results = [solve(f"6H 9H / {deal} 6S hand=2", "--moves")["moves"] for deal in deals]
    found = solve(HIDDEN, "--moves", "--unseen", "7H 8H 10H")
    assert (found["arrangements"], found["solved"]) == (3, 3)
    for counts, values in zip(found["with_open_cards"], zip(*results, strict=True), strict=True):
        winners = [value["winner"] for value in values]
        assert [counts[key] for key in ("won", "drawn", "lost")] == [
            winners.count(winner) for winner in ("first", "draw", "second")
        ]
    printed = lastmove("solve", "-", "--moves", stdin=f"{DEAL}\n9H / ? trump=S pack=24\n").out
    assert "23 arrangements" in printed
    assert "not the chance of winning with hidden" in printed


def test_played_cards_narrow_the_arrangements(solve):
    found = solve("? ? / 9H 10S trump=S pack=24", "--after", "JH", "--moves", "--discarded", "AS")
    assert (found["to_move"], found["arrangements"]) == ("second", 20)
    assert [counts["move"] for counts in found["with_open_cards"]] == ["10S", "take"]


def random_game(lastmove, deal, seed):
    """By the plain rules: `play` with no time to think lists the moves, and answers some."""
    chance, line = random.Random(seed), []
    while True:
        flags = ["--after", " ".join(line), "--moves", "--time", "1ms", "--json"]
        moves = lastmove("solve", deal, *flags, status=None).result.get("moves")
        if moves == []:
            return line
        cards = [each["move"] for each in moves or [] if each["move"] not in ("take", "done")]
        line += [chance.choice(cards or [moves[0]["move"]])] if moves else []


def test_a_whole_game_is_judged_from_its_end(lastmove, solve):
    deal = "deal:6,6,1,36,24"
    line = " ".join(random_game(lastmove, deal, 1))
    found = solve(deal, "--review", line, "--time", "0.5", status=3)
    winners = [each["winner"] for each in found["review"]]
    unjudged = found["unjudged"]
    assert (found["winner"], found["limit"]) == ("unknown", "time")
    assert set(winners[: unjudged - 1]) == {"unknown"}
    assert "unknown" not in winners[unjudged - 1 :]
    printed = lastmove("solve", deal, "--review", line, "--time", "0.2", status=3).out
    assert "are not judged (time limit)" in printed


def test_a_proof_covers_the_stock(lastmove):
    lastmove("solve", DEAL, "--hand", "2", "--proof", "deal.proof")
    assert "10H 6S" in lastmove("verify", "deal.proof", "--against", f"{DEAL} hand=2").out
    for other in (DEAL, "6H 9H / 7H 8H / JH 6S hand=2", f"{DEAL} hand=2 first_five=on"):
        assert "differs" in lastmove("verify", "deal.proof", "--against", other, status=1).out


def test_play_and_pictures_show_the_stock(lastmove):
    played = lastmove("play", DEAL, "--hand", "2", stdin="9H\ndone\nquit\n").out
    assert "stock: 10H 6S" in played
    assert "stock: 6S" in played
    assert "in the stock, from the top" in lastmove("draw", DEAL, "--to", "svg").out

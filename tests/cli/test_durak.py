import json

import pytest

DEAL = "6S 9H KH / 7S AH 10D"
TABLE = ["--trump", "a", "--threshold", "6", "--cap"]
E9 = "a3 b1 b2 / a1 b3 c2 d2"


@pytest.fixture
def solve(lastmove):
    return lambda *arguments: lastmove("solve", *arguments, "--json").result


@pytest.mark.parametrize(
    ("hands", "flags", "winner", "best"),
    [
        ("b4 b5 c3 c6 c7 d2 e1 e5 e6 f2 f7 / b1 c1 c5 d1 e3 e4 f5", [], "first", None),
        ("a1 b2 / a2 b1 b3", [], "first", ["a1"]),
        ("a1 b2 / a2 b1 b3", ["--attack-only"], "first", ["a1"]),
        ("a2 b1 b3 / a1 b2", [], "first", None),
        ("a1 b1 / a2 b2", [], "draw", None),
        ("a1 b2 / a2 b3", [], "draw", None),
        ("a1 b3 / a2 b4", [], "second", None),
        ("a1 a2 b1 / a3", [], "first", None),
        ("a1 a2 b1 / a3", ["--cap"], "second", None),
        ("a1 a2 a5 a6 a7 / a3 a4 b5", [], "first", ["a5"]),
        ("a1 a2 a5 a6 a7 / a3 a4 b5", ["--attack-only"], "second", None),
        ("a1 a4 b2 b3 / a3 a5 b1 c2", [], "first", ["b2"]),
        ("a2 a4 c1 / a3 b4 c2", TABLE, "first", ["a4"]),
        (E9, TABLE, "first", None),
        (E9, [*TABLE, "--transfer"], "draw", ["b2"]),
        ("a3 / b3 c1 c2 c3", ["--transfer"], "draw", None),
        # The lowest cover is not always best, nor is adding everything after a take.
        ("a1 b2 / a2 a3", ["--after", "a1"], "second", ["a3"]),
        ("a2 a3 b1 b2 / a4", ["--after", "a2 take"], "first", ["done"]),
        # Lemma 3 fails with a trump.
        ("a1 a2 b1 / a4", ["--trump", "a", "--attack-only"], "first", None),
    ],
)
def test_known_positions(solve, hands, flags, winner, best):
    result = solve(hands, *flags, "--moves")
    assert result["winner"] == winner
    if best:
        assert [each["move"] for each in result["moves"] if each["winner"] == winner] == best


@pytest.mark.parametrize(
    ("hands", "trump"),
    [
        ("6s,9h,kh/7s,ah,td", "s"),
        ("6♠ 9♥ K♥ / 7♠ A♥ T♦", "♠"),
        ("6♤ 9♡ K♥\ufe0f / 7♠\ufe0f A♡ 10♢", "♤"),
        ("6п 9Ч кч / 7П Тч 10б", "п"),  # noqa: RUF001
    ],
)
def test_every_spelling_is_the_same_deal(lastmove, hands, trump):
    def written(*arguments):
        position = lastmove("convert", *arguments, "--to", "json").result
        return position | {"name": ""}

    assert written(hands, "--trump", trump) == written(DEAL, "--trump", "S")


@pytest.mark.parametrize("given", [True, False])
@pytest.mark.parametrize("rule", ["cap", "transfer"])
def test_a_rule_changes_only_if_its_flag_is_given(lastmove, rule, given):
    line = json.dumps({"game": "durak", "attacker": [[0, 1]], "defender": [[0, 2]], rule: given})
    for flags, expected in [([], given), ([f"--{rule}"], True), ([f"--no-{rule}"], False)]:
        position = lastmove("convert", "-", "--to", "json", *flags, stdin=line).result
        assert position.get(rule, False) == expected


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([DEAL], "table rules need a trump"),
        (["6S 6S / 7S", "--trump", "S"], "the card 6S is given twice"),
        (["6S 1X / 7S", "--trump", "S"], "'1X' is not a card"),
        (["6S / 9S", "--trump", "S", "--pack", "24"], "6S is not in the pack of 24"),
        ([DEAL, "--trump", "X"], "not 'X'"),
        ([DEAL, "--trump", "S", "--threshold", "0"], "the threshold is a number from 1"),
        ([DEAL, "--trump", "S", "--after", "9H 10D"], "move 2, '10D': 10D does not beat 9H"),
        ([DEAL, "--trump", "S", "--review", "9H AH, KH"], "move 3 of the review, 'KH'"),
        ([DEAL, "--trump", "S", "--review", "9H", "--line"], "--review does not go with --line"),
        (["node-kayles", "path:3", "--trump", "S"], "--trump does not apply"),
        (["node-kayles", "path:3", "--explain"], "these games have one: durak"),
    ],
)
def test_errors_point_at_the_fault(lastmove, arguments, message):
    assert message in lastmove("solve", *arguments, status=2).err


def test_a_review_marks_the_moves_that_changed_the_result(solve):
    result = solve(DEAL, "--trump", "S", "--review", "9H AH, done; 10D take")
    assert result["winner"] == "second"
    assert [(each["winner"], each["better"]) for each in result["review"]] == [
        *[("second", None)] * 3,
        ("draw", "7S"),
        ("second", "6S"),
    ]


@pytest.mark.parametrize("flags", [[], ["--transfer"]])
def test_a_printed_line_reads_back_with_no_mistake(lastmove, solve, flags):
    for seed in range(8):
        deal = f"deal:4,4,{seed},24"
        line = lastmove("solve", deal, *flags, "--line").out.split("line: ")[1].strip()
        review = solve(deal, *flags, "--review", line)["review"]
        assert review
        assert [each for each in review if each["better"]] == []


def test_explain(solve):
    facts = solve("b4 b5 c3 c6 c7 d2 e1 e5 e6 f2 f7 / b1 c1 c5 d1 e3 e4 f5", "--explain")["explain"]
    assert (facts["first"]["weaknesses"], facts["lemma_1"]) == (["1", "3"], "unknown")
    facts = solve("a1 c4 / a2 b3", "--explain")["explain"]
    assert facts["first"]["well_covered"] == ["1"]
    assert (facts["first"]["strong_suits"], facts["second"]["strong_suits"]) == (["c"], ["b"])
    assert facts["lemma_1"] == "first"
    assert solve("a1 / a2", "--explain")["explain"]["lemma_1"] == "draw"


def test_lemmas_1_3_and_4_hold_on_random_deals(lastmove):
    def solved(*flags):
        return lastmove("solve", "abstract-deals:4,4,3,5,1000,1", "--json", *flags).results

    tested = {1: 0, 3: 0, 4: 0}
    whole_games = solved("--explain", "--moves", "--no-theory")
    for whole, attacking in zip(whole_games, solved("--attack-only"), strict=True):
        facts = whole["explain"]
        if facts["lemma_1"] != "unknown":
            tested[1] += 1
            assert whole["winner"] == facts["lemma_1"]
        if len(facts["first"]["well_covered"]) > 1:
            tested[3] += 1
            assert attacking["winner"] == "second"
        if (whole["winner"], attacking["winner"]) == ("first", "second"):
            tested[4] += 1
            cards = facts["first"]["cards"] + facts["second"]["cards"]
            leads = [each["move"] for each in whole["moves"] if each["winner"] == "first"]
            assert any(card[0] == lead[0] and card > lead for lead in leads for card in cards)
    assert min(tested.values()) > 20


def test_the_one_suit_census(lastmove):
    rows = lastmove("table", "durak", "one-suit:2..8").out.splitlines()[1:]
    expected = ["1/1/0", "5/0/1", "9/1/4", "15/0/15", "32/6/24", "85/0/41", "139/18/97"]
    assert [row.split()[1] for row in rows] == expected


def test_the_small_benchmark_deals_have_the_baselines_winners(lastmove, root):
    lines = (root / "bench" / "positions" / "durak.jsonl").read_text().splitlines()[:20]
    results = lastmove("solve", "-", "--json", stdin="\n".join(lines)).results
    assert [each["winner"] for each in results] == [json.loads(x)["meta"]["winner"] for x in lines]


def test_writing_a_proof_does_not_slow_the_search(lastmove):
    flags = ["--threads", "1", "--time", "60s", "--proof", "deal.proof", "--json"]
    assert lastmove("solve", "durak", "deal:7,7,2", *flags).result["nodes"] < 500_000
    assert lastmove("verify", "deal.proof", "--json").result["valid"]

"""The geography games as a user meets them."""

import json
import subprocess
import unicodedata
from functools import cache
from pathlib import Path

import pytest

COUNTRIES = Path("/usr/share/iso-codes/json/iso_3166-1.json")


def winners(ran):
    return [result["winner"] for result in ran.results]


def test_every_start_of_a_path(lastmove):
    ran = lastmove("solve", "uir", "path:5", "--start", "all", "--json")
    assert winners(ran) == ["second", "first", "second", "first", "second"]
    assert {result["method"] for result in ran.results} == {"maximum matching"}


@pytest.mark.parametrize(
    ("game", "pairs"),
    [
        (["upr", "--heights", "1,0,1"], [[0, 2], [2, 0]]),
        (["partizan-edge-geography"], [[a, b] for a in range(3) for b in range(3)]),
        (
            ["partizan-edge-geography", "--distinct"],
            [[a, b] for a in range(3) for b in range(3) if a != b],
        ),
    ],
)
def test_every_start_with_two_tokens_is_every_legal_pair(lastmove, game, pairs):
    ran = lastmove("solve", game[0], "path:3", *game[1:], "--start", "all", "--json")
    assert [result["tokens"] for result in ran.results] == pairs


@pytest.mark.parametrize("game", ["uir", "upf", "edge-geography"])
def test_a_census_of_starts_agrees_with_each_start(lastmove, geng, game):
    graphs = geng("-c", 5)
    values = {}
    for result in lastmove("solve", game, "--start", "all", "--json", stdin=graphs).results:
        values.setdefault(result["name"], []).append(result["winner"] == "first")
    for starts, holds in [("some", any), ("every", all)]:
        kept = lastmove("census", game, "--starts", starts, "--only", "first", stdin=graphs)
        assert kept.out.split() == [name for name, wins in values.items() if holds(wins)]


def test_digraph6_keeps_the_direction_of_arcs(lastmove):
    # The arcs are 0-2, 0-4, 3-1 and 3-4.
    ran = lastmove("solve", "dir", "--start", "all", "--nimber", "--json", stdin="&DI?AO?\n")
    assert [result["nimber"] for result in ran.results] == [1, 0, 0, 1, 0]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("uir path:3 --start 5", "no vertex '5'"),
        ("uir path:3 --start 0 --heights 0,1,1", "deleted vertex"),
        ("uir path:3 --start 0 --heights 1,1", "2 heights for 3"),
        ("uir path:3 --start 0 --heights 256", "from 0 to 255"),
        ("uir path:3", "needs 1 token"),
        ("upr path:3 --start 0", "has 2 tokens, not 1"),
        ("upr path:3 --start 0,2 --nimber", "not impartial"),
        ("uir d6:&DI?AO? --start 0", "this one is directed"),
        ("trail-trap d6:&DI?AO?", "this one is directed"),
        ("edge-geography path:3 --start 0,1", "takes 1 token"),
        ("partizan-edge-geography path:3 --start 1,1 --distinct", "distinct"),
    ],
)
def test_a_bad_position_names_its_cause(lastmove, arguments, cause):
    assert cause in lastmove("solve", *arguments.split(), status=2).err


def test_trail_trap_census_on_eight_vertices(lastmove, geng):
    tally = lastmove("census", "trail-trap", "--json", stdin=geng("-c", 8)).results[-1]
    assert (tally["total"], tally["first"]) == (11117, 750)


def test_trees_that_the_first_player_wins_at_trail_trap(lastmove):
    counts = []
    for vertices in range(2, 17):
        trees = subprocess.check_output(["nauty-gentreeg", "-q", str(vertices)])
        counts.append(lastmove("census", "trail-trap", "--json", stdin=trees).results[-1]["first"])
    assert counts == [1, 0, 1, 1, 1, 2, 5, 9, 22, 44, 104, 235, 559, 1313, 3180]


def test_accents_are_kept_apart_on_request(lastmove, tmp_path):
    (tmp_path / "words.txt").write_text("Cuba\nÅland\n", encoding="utf-8")
    for flags, winning in [([], ["Åland"]), (["--keep-accents"], ["Cuba", "Åland"])]:
        result = lastmove("solve", "--words", "words.txt", "--moves", "--json", *flags).result
        assert [move["move"] for move in result["moves"] if move["winner"] == "first"] == winning


def test_a_word_with_no_letter_is_refused_with_its_line(lastmove, tmp_path):
    (tmp_path / "words.txt").write_text("Oslo\n\n1984\n")
    assert "words.txt:3" in lastmove("solve", "--words", "words.txt", status=2).err


def ends(word):
    letters = [each for each in unicodedata.normalize("NFD", word.lower()) if each.isalpha()]
    return letters[0], letters[-1]


@pytest.fixture
def countries():
    if not COUNTRIES.exists():
        pytest.skip("iso-codes is not installed")
    return [entry["name"] for entry in json.loads(COUNTRIES.read_bytes())["3166-1"]]


def test_winning_countries_agree_with_brute_force_on_a_sample(lastmove, countries):
    words = countries[::7]

    @cache
    def mover_wins(letter, left):
        playable = (word for word in left if ends(word)[0] == letter)
        return any(not mover_wins(ends(word)[1], left - {word}) for word in playable)

    expected = {word for word in words if not mover_wins(ends(word)[1], frozenset(words) - {word})}
    result = lastmove("solve", "--words", "-", "--moves", "--json", stdin="\n".join(words)).result
    assert {move["move"] for move in result["moves"] if move["winner"] == "first"} == expected


def test_best_play_on_all_countries_is_a_chain_that_the_winner_ends(lastmove, countries):
    flags = ["--moves", "--line", "--json"]
    result = lastmove("solve", "--words", "-", *flags, stdin="\n".join(countries)).result
    line = result["line"]
    assert len(result["moves"]) == len(countries)
    assert (result["winner"], len(line) % 2, len(set(line))) == ("first", 1, len(line))
    assert [ends(word)[1] for word in line[:-1]] == [ends(word)[0] for word in line[1:]]
    assert {word for word in countries if ends(word)[0] == ends(line[-1])[1]} <= set(line)

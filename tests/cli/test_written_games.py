"""Games in the rule language, through each command, and the library against known values."""

import csv
import json
import re
from pathlib import Path

import pytest

with (Path(__file__).parents[1] / "data" / "game-values.tsv").open() as file:
    KNOWN = list(csv.DictReader(file, delimiter="\t"))

# Right pays k for each vertex that he takes, and Left gets its degree.
GRAB = """game grab
parameter k = 2
set S
left v in V - S do S += v; score += |N(v)|
right v in V - S do S += v; score -= k
left maximises
"""


def known(question):
    rows = [row for row in KNOWN if row["question"].startswith(question)]
    assert rows
    return [(row["question"], row["instance"], row["value"]) for row in rows]


@pytest.fixture
def write(tmp_path):
    def save(text, name="my.game"):
        (tmp_path / name).write_text(text)
        return name

    return save


@pytest.fixture
def solve(lastmove):
    return lambda *arguments, **more: lastmove("solve", *arguments, "--json", **more).result


def test_the_library_is_listed_and_printed(lastmove, root):
    listed = {row["name"]: row["summary"] for row in lastmove("list", "games", "--json").results}
    files = list((root / "games").glob("*.game"))
    assert len(files) >= 14
    for path in files:
        assert listed[path.stem]
        assert lastmove("rules", path.stem).out == path.read_text()
        assert f"\ngame {path.stem}\n" in path.read_text()
    assert "built in" in lastmove("rules", "durak", status=2).err
    assert "did you mean 'snort'" in lastmove("solve", "snrot", "path:3", status=2).err


@pytest.mark.parametrize("game", ["domination", "builder-blocker"])
def test_known_scores(solve, game):
    for question, family, value in known(game):
        mover = int(question.endswith(("S-start", "Blocker-start")))
        result = solve(game, family, "--mover", mover)
        assert (result["winner"], result["score"]) == (None, int(value)), (question, family)


def test_known_nimbers_and_chromatic_numbers(solve):
    for _, family, value in known("closed-geodetic"):
        assert solve("geodetic", family, "--nimber")["nimber"] == int(value), family
    for _, family, value in known("game-chromatic"):
        colours = [int(value) - 1, value]
        winners = [solve("colouring", family, "--set", f"k={k}")["winner"] for k in colours]
        assert winners == ["second", "first"], family


@pytest.mark.parametrize("game", ["col", "snort", "domineering"])
def test_outcomes_of_known_forms(solve, game):
    for _, family, form in known(f"{game} canonical"):
        wins = [solve(f"value:{form}", "--mover", side)["winner"] == "first" for side in (0, 1)]
        found = [solve(game, family, "--mover", side)["winner"] == "first" for side in (0, 1)]
        assert found == wins, family


def test_known_santorini_outcomes(solve):
    for _, board, value in known("santorini outcome"):
        size, workers = re.match(r"(\dx\d), (\d)", board).groups()
        if size in ("2x2", "2x3"):
            result = solve("santorini", f"king:{size}", "--set", f"workers={workers}")
            assert result["winner"] == {"P": "second", "N": "first"}[value]


def test_known_counts_of_staller_wins(lastmove, geng):
    for question, _, value in known("mb-domination"):
        starts = question.endswith("S-start")
        arguments = ["census", "maker-breaker-domination", "--mover", int(starts), "--json"]
        counts = lastmove(*arguments, stdin=geng("-c", 8)).result
        assert counts["first" if starts else "second"] == int(value)


def test_clobber_and_climbing(solve):
    stones = ["--set", "black=0,2", "--set", "white=1"]
    assert solve("clobber", "path:3", *stones, "--moves")["moves"] == [
        {"move": "0/1", "winner": "first"},
        {"move": "2/1", "winner": "first"},
    ]
    # Left steps to the vertex of height 1 unless it is two levels down.
    team = ["climbing-geography", "path:3", "--set", "team=1", "--set", "L=1", "--set", "R=2"]
    assert solve(*team, "--set", "h=1,2,2", "--line")["line"] == ["1/0"]
    assert solve(*team, "--set", "h=1,3,2")["winner"] == "second"


def test_scores_of_moves_and_lines(lastmove, solve, write):
    game = write(GRAB)
    result = solve(game, "path:3", "--moves", "--line")
    assert (result["winner"], result["score"], result["move"]) == (None, 1, "1")
    assert [(each["move"], each["score"]) for each in result["moves"]] == [
        ("0", 0),
        ("1", 1),
        ("2", 0),
    ]
    assert result["line"][0] == "1"
    assert solve(game, "path:3", "--after", "0 2")["score"] == 1
    assert solve(game, "path:3", "--mover", 1, "--set", "k=5")["score"] == -9
    text = lastmove("solve", game, "path:3", "--moves").out
    assert "score 1, best move 1" in text
    assert "moves to score 0: 0 2" in text
    review = lastmove("solve", game, "path:3", "--review", "0 1 2").out
    assert "lets the score become 0; 1 holds it" in review
    for option in ("--misere", "--nimber"):
        lastmove("solve", game, "path:3", option, status=2)


def test_a_board_too_large_to_compile_is_searched_by_the_plain_rules(lastmove, solve, write):
    game = write(GRAB.replace("set S", "set S = {v in V: N(v) == {}}"))
    board = json.dumps({"vertices": 2000, "edges": [[0, 1], [1, 2]]})
    assert solve(game, "-", stdin=board)["score"] == 1
    faulty = write("game f\nnumbers h = 254\nmove v in V if N(v) != {} do h[v] += 1\n")
    assert "on the line of play 0 0" in lastmove("solve", faulty, stdin=board, status=2).err


def test_a_position_carries_its_rules(lastmove, solve, write):
    position = lastmove(
        "convert", "--to=json", "domineering", "grid:2x3", "--set", "covered=0"
    ).result
    assert (position["columns"], position["settings"]) == (3, {"covered": [0]})
    assert position["rules"] == lastmove("rules", "domineering").out
    assert solve(stdin=json.dumps(position))["move"] in ("1-4", "2-5")
    del position["columns"]
    assert "'columns'" in lastmove("solve", stdin=json.dumps(position), status=2).err

    own = {"game": "snort", "rules": GRAB.replace("grab", "snort"), "vertices": 1, "edges": []}
    assert solve("snort", "-", stdin=json.dumps(own))["score"] == 0
    other = write("game snort\nset S\nmove v in V - S do S += v\n")
    assert "other rules" in lastmove("solve", other, stdin=json.dumps(own), status=2).err


def test_declared_names_may_be_those_of_built_in_things(lastmove, solve, write):
    game = write(
        "game durak\nnumber heights = 1, distinct = 7\nset words\nnumber tokens = 2\ntoken t\n"
        "move pass if heights + tokens > 0 do tokens -= 1\n"
    )
    settings = ["--set", "heights=2", "--set", "tokens=4", "--set", "distinct=9"]
    assert solve(game, "path:2")["winner"] == "first"
    assert solve(game, "path:2", *settings, "--checkpoint", "run")["winner"] == "second"
    position = lastmove("convert", "--to=json", game, "path:2", *settings).out
    assert solve(stdin=position)["winner"] == "second"
    assert "--set" in lastmove("solve", game, "path:2", "--start", 1, status=2).err


def test_the_name_of_a_built_in_game_brings_none_of_its_powers(lastmove, write):
    for name, command in [
        ("node-kayles", ["reduce", "node-kayles-to-clique-forming"]),
        ("durak", ["convert", "--to", "hands"]),
    ]:
        game = write(GRAB.replace("grab", name))
        assert re.search(
            "built-in|only a game of durak", lastmove(*command, game, "path:3", status=2).err
        )


def test_a_rule_file_as_windows_saves_it(lastmove, tmp_path):
    (tmp_path / "MY.GAME").write_bytes(GRAB.replace("\n", "\r\n").encode("utf-16"))
    assert lastmove("rules", "MY.GAME").out == GRAB


def test_start_places_the_tokens_in_order(lastmove, solve):
    starts = lastmove("solve", "tron", "path:4", "--start", "all", "--json").results
    built_in = lastmove("solve", "upr", "path:4", "--start", "all", "--json").results
    assert [(each["tokens"], each["winner"]) for each in starts] == [
        (each["tokens"], each["winner"]) for each in built_in
    ]
    assert solve("tron", "path:4", "--start", "1", "--set", "R=3")["move"] in ("0", "2")
    assert "twice" in lastmove("solve", "tron", "path:4", "--start=1", "--set=L=2", status=2).err
    assert "2 tokens" in lastmove("solve", "tron", "path:4", "--start=0,1,2", status=2).err


def test_errors_keep_their_mark(lastmove, write):
    game = write("game g\nset S\nmove v in V - T do S += v\n")
    lines = lastmove("solve", game, "path:3", status=2).err.splitlines()
    assert lines[0].startswith("lastmove: my.game:3: ")
    assert lines[1][lines[2].index("^")] == "T"
    write("game f\nnumbers h = 254\nmove v in V if N(v) != {} do h[v] += 2\n")
    assert lastmove("table", game, "path:1..2", status=2).err.endswith("\n  in path:2\n")
    lastmove("table", write(GRAB), "path:1..2", "-o", "my.game", status=2)


def test_a_census_of_scores_agrees_with_solve_and_resumes(lastmove, geng, write):
    game, graphs = write(GRAB), geng(5)
    rules = [game, "--set", "k=4", "--json"]
    scores = [each["score"] for each in lastmove("solve", *rules, stdin=graphs).results]
    assert min(scores) < 0 < max(scores)
    for _ in range(2):
        counts = lastmove("census", *rules, "--checkpoint", "run", stdin=graphs).result
        assert counts["scores"] == {str(score): scores.count(score) for score in scores}
    kept = lastmove("census", *rules[:-1], "--only", min(scores), stdin=graphs).out.split()
    pairs = zip(graphs.split(), scores, strict=True)
    assert kept == [graph for graph, score in pairs if score == min(scores)]
    lastmove("census", *rules, "--only", "first", stdin=graphs, status=2)
    write(GRAB.replace("-= k", "+= k"))
    lastmove("census", *rules, "--checkpoint", "run", stdin=graphs, status=2)


@pytest.mark.parametrize("use", ["move v in V - S if dear do S += v", "left wins if dear"])
def test_a_dear_expression_in_a_census_obeys_the_time(lastmove, write, use):
    game = write(
        "game dear\nset S\nmove pass if S == V do S = {}\nlet dear = all a in 1..30000,\n"
        f"  b in 1..30000, c in 1..30000: (a + b + c + |S|) % 9 != 10 + |V|\n{use}\n"
    )
    ran = lastmove("census", game, "--time", "100ms", "--json", stdin="Ch\nCl\n", status=3)
    assert ran.result["unknown"] == 2


def test_a_census_counts_draws(lastmove, geng, write):
    game = write(
        "game d\nset S\nmove v in V - S do S += v\nleft wins if |S| == 1 and N[S] == V\n"
        "otherwise draw\n"
    )
    counts = lastmove("census", game, "--json", "--checkpoint", "run", stdin=geng(4)).result
    assert (counts["first"], counts["draw"]) == (4, 7)
    assert lastmove("census", game, "--json", "--checkpoint", "run", stdin=geng(4)).result == counts


def test_a_checkpoint_keeps_the_scores_of_moves(solve, write):
    arguments = [write(GRAB), "path:4", "--set", "k=9", "--moves", "--checkpoint", "run"]
    first, again = solve(*arguments), solve(*arguments)
    assert first["score"] < 0
    assert (again["score"], again["moves"]) == (first["score"], first["moves"])


def test_tables_take_ranges_of_settings(lastmove, write):
    table = lastmove("table", "colouring", "cycle:3..4", "--set", "k=2..3", "--to", "csv").out
    assert table == "winner,2,3\n3,second,first\n4,second,first\n"
    scores = ["table", write(GRAB), "path:2", "--set", "k=0..2"]
    assert lastmove(*scores, "--to", "bfile").out == "0 1\n1 0\n2 -1\n"
    assert ">-1<" in lastmove(*scores, "--to", "svg").out


def test_proofs(lastmove, write):
    game = write(GRAB)
    lastmove("solve", game, "path:5", "--after", "0", "--proof", "p")
    score = lastmove("solve", game, "path:5", "--after", "0", "--json").result["score"]
    checked = lastmove("verify", "p", "--json").result
    assert (checked["valid"], checked["winner"], checked["score"]) == (True, None, score)
    assert "left maximises" in lastmove("verify", "p").out
    against = ["verify", "p", "--against", "path:5", "--after", "0", "--game", game]
    lastmove(*against)
    write(GRAB.replace("k = 2", "k = 3"))
    assert "rules differ" in lastmove(*against, status=1).out

    lastmove("solve", "domineering", "grid:2x3", "--proof", "d")
    lastmove("verify", "d", "--against", "grid:2x3")
    lastmove("verify", "d", "--against", "grid:2x3", "--set", "columns=2", status=1)


def test_pictures_and_play(lastmove, write):
    picture = lastmove("draw", "snort", "cycle:5", "--after", "0 2").out
    assert "blue (first player)" in picture
    assert "red (second player)" in picture
    assert "a best move" in lastmove("draw", write(GRAB), "star:3", "--moves").out
    assert "<svg" in lastmove("draw", "domineering", "grid:2x3", "--moves").out
    played = lastmove("play", "my.game", "path:3", stdin="hint\n1\n0\n2\nquit\n").out
    assert "1 leads to a score of 1." in played
    assert "The score is 1." in played


def test_either_side_of_check(lastmove, write):
    kayles = "game kayles\nset S\nmove v in V - N[S] do S += v\n"
    script = (
        "import json, sys\nprint(json.dumps({**json.load(sys.stdin), **json.loads(sys.argv[1])}))"
    )
    write(script, "swap.py")

    def check(source, change, status):
        command = f"python3 swap.py '{json.dumps(change)}'"
        arguments = ["--from", source, "--command", command, "--vertices", 5, "--count", 6]
        return lastmove("check", *arguments, status=status).out

    assert "0 wrong" in check("node-kayles", {"game": "kayles", "rules": kayles}, 0)
    assert "0 wrong" in check(write(GRAB), {}, 0)
    assert "has the score" in check("my.game", {"settings": {"k": 3}}, 1)


def test_moves_that_do_not_fit_the_memory_are_left_out(lastmove):
    arguments = ["santorini", "king:40", "--moves", "--memory", "48M", "--json"]
    result = json.loads(lastmove("solve", *arguments, status=3).out)
    assert (result["limit"], "moves" in result) == ("memory", False)

"""Real worker processes, which listen on 127.0.0.1 only."""

import json
import os
import shutil
import signal
import subprocess
import sys
import time
import urllib.request
from pathlib import Path
from types import SimpleNamespace

import dask
import networkx as nx
import psutil
import pytest
from distributed import Client, Security

import lastmove
from lastmove import InputError, cluster, geng
from lastmove.cluster._shards import local_cluster

# One process takes all of these, so that the cluster is started once.
pytestmark = pytest.mark.xdist_group("cluster")

GRAPHS = geng(8, "-c")


@pytest.fixture(scope="module")
def client():
    with local_cluster(2) as workers, Client(workers, set_as_default=False) as connected:
        yield connected


@pytest.fixture(scope="module")
def counted():
    found = lastmove.census("node-kayles", GRAPHS, nimber=True)
    assert found.total == 11117
    return found


def wait_until(holds):
    deadline = time.monotonic() + 120
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def stored():
    return sorted(Path("lastmove-shards").glob("*.json"))


def busy_workers(client):
    return sum(client.run(lambda dask_worker: len(dask_worker.state.executing)).values())


def test_only_this_machine_can_connect(client):
    processes = [psutil.Process(), *map(psutil.Process, client.run(os.getpid).values())]
    sockets = [socket for process in processes for socket in process.net_connections()]
    assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}


def test_only_the_holder_of_the_key_can_connect(client):
    addresses = client.run(lambda dask_worker: [dask_worker.address, dask_worker.nanny])
    assert all(each.startswith("tls://127.0.0.1:") for pair in addresses.values() for each in pair)
    address = client.scheduler.address
    # This client trusts the cluster, so it is the cluster that must refuse its key.
    stranger = Security.temporary()
    stranger.tls_ca_file = client.security.tls_ca_file
    for tried, security in [(address.replace("tls:", "tcp:"), None), (address, stranger)]:
        with pytest.raises(OSError, match="connect|[Cc]losed|handshake"):
            Client(tried, security=security, timeout=1, set_as_default=False)


def test_a_scheduler_is_reached_by_its_address(client):
    keys = client.security.get_tls_config_for_role("client")
    tls = {"ca-file": keys["ca_file"], "client.cert": keys["cert"], "client.key": keys["key"]}
    with dask.config.set({f"distributed.comm.tls.{key}": value for key, value in tls.items()}):
        assert cluster.census("node-kayles", geng(4), client=client.scheduler.address).total == 11


def test_no_page_is_served(client):
    ports = client.run(lambda dask_worker: dask_worker.http_server.port).values()
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    for port in (client.cluster.scheduler.http_server.port, *ports):
        with direct.open(f"http://127.0.0.1:{port}/sitemap.json") as listing:
            assert json.load(listing) == {"paths": ["/sitemap.json"]}


def shards_found_in_store(client):
    """By three jobs, of which release 0.1.0 wrote tests/data/shard-v1. It checks their answers."""
    found = []
    for job, arguments, keywords, right in [
        (cluster.census, geng(5, "-c"), {"shards": 2}, lambda census: census.first == 16),
        (cluster.table, "path:3..4", {}, lambda table: dict(table) == {3: 2, 4: 0}),
        (cluster.solve, "cycle:5", {}, lambda result: result.nimber == 0),
    ]:
        seen = {}
        settings = {"client": client, "progress": seen.setdefault, "nimber": True}
        assert right(job("node-kayles", arguments, **settings, **keywords))
        found.append(min(seen))
    return found


def test_shards_of_version_1_are_used(checkout, monkeypatch):
    shutil.copytree(checkout / "tests" / "data" / "shard-v1", "lastmove-shards")
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert shards_found_in_store(None) == [2, 2, 1]


@pytest.mark.parametrize("change", [{"seed": 1}, {"answers_revision": lambda game: 1}])
def test_another_seed_or_revision_uses_no_stored_shard(client, checkout, monkeypatch, change):
    shutil.copytree(checkout / "tests" / "data" / "shard-v1", "lastmove-shards")
    build = SimpleNamespace(**(vars(lastmove._core) | change))
    monkeypatch.setattr(cluster._store, "_core", build)
    assert shards_found_in_store(client) == [0, 0, 0]
    assert shards_found_in_store(client) == [2, 2, 1]
    assert len(stored()) == 10


@pytest.mark.parametrize(
    ("name", "value"), [("version", "9.9"), ("seed", 7), ("answers_revision", lambda game: 7)]
)
def test_a_worker_of_another_build_is_refused(client, monkeypatch, name, value):
    monkeypatch.setattr(lastmove._core, name, value)
    with pytest.raises(lastmove.RunError, match="a worker has lastmove"):
        cluster.census("node-kayles", geng(4), client=client)
    assert stored() == []


def test_a_rerun_does_only_what_is_missing(client, counted):
    def census():
        seen = []
        found = cluster.census(
            "node-kayles",
            GRAPHS,
            nimber=True,
            shards=6,
            client=client.cluster,
            progress=lambda done, total: seen.append(done),
        )
        assert found == counted
        return seen

    assert census() == [0, 1, 2, 3, 4, 5, 6]
    assert census() == [6]
    gone, damaged, *kept = stored()
    written = [path.stat().st_mtime_ns for path in kept]
    gone.unlink()
    record = json.loads(damaged.read_text())
    record["answer"]["counts"]["first"] += 1
    damaged.write_text(json.dumps(record))
    with pytest.warns(lastmove.InputWarning, match="damaged"):
        assert census() == [4, 5, 6]
    assert [path.stat().st_mtime_ns for path in kept] == written

    damaged.write_text('{"version": 2}')
    with pytest.raises(InputError, match="newer"):
        census()


def test_other_rules_are_other_shards(client):
    graphs = geng([4, 5], "-c")
    for game, rules in [
        ("node-kayles", {"only": "second"}),
        ("node-kayles", {"only": "second", "misere": True}),
        ("upr", {"tokens": [0, 1], "heights": 2}),
        ("upr", {"tokens": [1, 0], "heights": 2}),
        ("uif", {"starts": "some"}),
    ]:
        found = cluster.census(game, graphs, client=client, **rules)
        assert found == lastmove.census(game, graphs, **rules)


def test_shards_of_two_generators_are_not_added(client):
    from lastmove.cluster._store import Store

    cluster.census("node-kayles", geng(5), shards=2, client=client)
    record = json.loads(stored()[0].read_text())
    store = Store(b"lastmove-shards", "node-kayles")
    store.save(record["question"], record["answer"] | {"geng": "another"})
    with pytest.raises(lastmove.RunError, match="one geng"):
        cluster.census("node-kayles", geng(5), shards=2, client=client)


def test_killing_a_worker_changes_no_count(client, counted):
    victim = next(iter(client.run(os.getpid).values()))

    def kill(done, total):
        if done == 2:
            os.kill(victim, signal.SIGKILL)

    found = cluster.census(
        "node-kayles", GRAPHS, nimber=True, shards=60, client=client, progress=kill
    )
    assert found == counted
    wait_until(lambda: not psutil.pid_exists(victim))
    client.wait_for_workers(2, timeout=120)


def test_killing_the_client_changes_no_count(client, counted):
    Path("run.py").write_text("""
import os, signal, psutil, lastmove, lastmove.cluster

def die(done, total):
    if done == 3:
        print(*(child.pid for child in psutil.Process().children()), flush=True)
        os.kill(os.getpid(), signal.SIGKILL)

if __name__ == "__main__":
    graphs = lastmove.geng(8, "-c")
    lastmove.cluster.census("node-kayles", graphs, nimber=True, shards=20, workers=1, progress=die)
""")
    # The pipe closes only when the workers, which share it, have ended too.
    done = subprocess.run([sys.executable, "run.py"], capture_output=True, text=True, timeout=200)
    assert done.returncode == -signal.SIGKILL and done.stdout.split(), done.stderr
    assert len(stored()) == 3
    assert cluster.census("node-kayles", GRAPHS, nimber=True, shards=20, client=client) == counted


def test_tables_share_their_cells(client):
    small = cluster.table("node-kayles", "grid:2..3x1..3", nimber=True, client=client)
    assert small == lastmove.table("node-kayles", "grid:2..3x1..3", nimber=True)
    wider = cluster.table("node-kayles", "grid:3x1..5", nimber=True, client=client)
    assert (list(wider.values()), len(stored())) == ([2, 1, 1, 0, 3], 8)
    assert wider.results[-1].move in wider.results[-1].position.moves()
    starts = cluster.table("uir", "path:2..3", starts="all", client=client, store=None)
    assert starts == lastmove.table("uir", "path:2..3", starts="all")
    with pytest.raises(InputError, match="^cycle:2: "):
        cluster.table("node-kayles", "cycle:2..3", client=client)


@pytest.mark.parametrize(
    ("game", "source", "rules", "nimber"),
    [
        ("node-kayles", nx.grid_2d_graph(3, 4), {}, True),
        ("node-kayles", "cycle:9", {"chosen": [0], "after": [3], "misere": True}, False),
        ("arc-kayles", "grid:3x3", {}, True),
        ("gp-avoidance", "petersen:5,2", {}, False),
        ("node-kayles", "complete:3", {}, True),
        ("node-kayles", "path:1", {"after": [0]}, True),
        ("dif", nx.petersen_graph(), {"tokens": [0]}, True),
        ("upr", "grid:3x3", {"tokens": [0, 8], "mover": 1}, False),
        ("durak", "6S 9H KH / 7S AH 10D", {"trump": "S"}, False),
        ("durak", "6S / 7S", {"trump": None}, False),
        ("qbf", lastmove.qbf([("e", 1), ("e", 2), ("a", 3)], [[-1], [2, 3], [2, -3]]), {}, False),
    ],
)
def test_a_split_position_has_its_value(client, game, source, rules, nimber):
    position = lastmove.Position(game, source, **rules)
    whole = lastmove.solve(position, nimber=nimber, moves=True)
    good = [move for move, winner, _ in whole.moves if winner == whole.winner]
    for depth, in_full in [(1, True), (2, False)]:
        split = cluster.solve(
            position, depth=depth, nimber=nimber and in_full, moves=in_full, client=client
        )
        assert (split.winner, split.to_move, split.limit) == (whole.winner, whole.to_move, None)
        assert split.move is None if whole.move is None else split.move in good
        if in_full:
            assert (split.nimber, split.moves) == (whole.nimber, whole.moves)


def test_symmetric_moves_are_one_shard(client):
    cluster.solve("node-kayles", "queens:6", moves=True, client=client)
    assert len(stored()) == 6


def test_a_win_stops_the_other_shards(client):
    # Taking "clear" leaves two lone nodes, and wins. Any other move leaves an endless search.
    graph = nx.empty_graph(["clear", "spare", "left"])
    board = lastmove.Position("queens:20").to_networkx()
    graph.update(board)
    graph.add_edges_from(("clear", node) for node in board)
    result = cluster.solve("node-kayles", graph, memory="64M", client=client)
    assert (result.winner, result.move) == ("first", "clear")
    wait_until(lambda: busy_workers(client) == 0)


def test_unknown_shards_are_not_stored(client):
    result = cluster.solve("node-kayles", "union(queens:20,path:1)", time="5ms", client=client)
    assert (result.winner, result.limit, result.move, stored()) == ("unknown", "time", None, [])


def test_mistakes_show_before_any_cluster_starts(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(InputError, match="no nimber"):
        cluster.census("upr", GRAPHS, nimber=True)
    with pytest.raises(InputError, match="geng"):
        cluster.census("node-kayles", ["Ch"])
    with pytest.raises(InputError, match="no part"):
        cluster.census("node-kayles", lastmove.Geng((8,), "", (0, 2)))
    with pytest.raises(lastmove.RunError, match=r"lastmove\[cluster\]"):
        cluster.census("node-kayles", GRAPHS)


def test_written_games_for_a_score(client):
    game = lastmove.Game(
        "game grab\nparameter k = 2\nset S\nleft v in V - S do S += v; score += |N(v)|\n"
        "right v in V - S do S += v; score -= k * |N(v) - S|\nleft maximises\n"
    )
    rules = {"settings": {"k": 3}}
    for _ in ("solved", "stored"):
        counted = cluster.census(game, geng(5), shards=2, client=client, **rules)
        assert counted == lastmove.census(game, geng(5), **rules)
    ranged = {"settings": {"k": range(2), "S": {0}}}
    assert dict(cluster.table(game, "path:3..4", client=client, **ranged)) == dict(
        lastmove.table(game, "path:3..4", **ranged)
    )
    split = cluster.solve(game, "path:5", depth=3, moves=True, client=client, mover=1)
    whole = lastmove.solve(game, "path:5", moves=True, mover=1)
    assert (split.winner, split.score) == (None, whole.score)
    assert [each.score for each in split.moves] == [each.score for each in whole.moves]


def test_a_search_for_gadgets_is_split_and_stored(client):
    search = {"vertices": 5, "max_height": 3, "count": 4}
    alone = lastmove.find_gadgets("dir", "uir", **search)
    assert cluster.find_gadgets("dir", "uir", shards=2, client=client, **search) == alone
    assert len(stored()) == 10
    # With no time for any shard, all must come from the store.
    assert cluster.find_gadgets("dir", "uir", shards=2, client=client, time=1e-6, **search) == alone

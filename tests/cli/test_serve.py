"""The server behind the page: its answers, guards and limits. web/tests drives the page itself."""

import base64
import gzip
import http.client
import json
import re
import shutil
import signal
import socket
import subprocess
import time
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import pytest

HARD = {"game": "node-kayles", "text": "queens:18"}


class Server:
    def __init__(self, process):
        self.process = process
        self.port = int(re.search(r"http://127\.0\.0\.1:(\d+)/", process.stdout.readline())[1])

    @contextmanager
    def send(self, method, path, body=None, **headers):
        with closing(http.client.HTTPConnection("127.0.0.1", self.port, timeout=60)) as connection:
            named = {name.replace("_", "-"): value for name, value in headers.items()}
            connection.request(method, path, body, {"Content-Type": "application/json"} | named)
            with connection.getresponse() as response:
                yield response

    def status(self, *arguments, **headers):
        with self.send(*arguments, **headers) as response:
            return response.status

    def get(self, path):
        with self.send("GET", path) as response:
            assert response.status == 200
            return response.read()

    def begin(self, topic, **request):
        return self.send("POST", f"/api/v1/{topic}", json.dumps(request))

    def last_line(self, topic, **request):
        with self.begin(topic, **request) as response:
            return json.loads(response.read().splitlines()[-1])

    def ask(self, topic, **request):
        line = self.last_line(topic, **request)
        assert "result" in line, line
        return line["result"]

    def workers(self):
        found = []
        for status in Path("/proc").glob("[0-9]*/status"):
            try:
                if f"\nPPid:\t{self.process.pid}\n" in status.read_text():
                    found.append(status.parent)
            except OSError:
                continue
        return found


@contextmanager
def serving(program, *options, **how):
    command = [program, "serve", "--port", "0", "--threads", "1", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **how) as process:
        try:
            yield Server(process)
        finally:
            process.kill()


@pytest.fixture(scope="module")
def server(program):
    with serving(program, "--memory", "64M") as running:
        yield running


def eventually(condition):
    due = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < due
        time.sleep(0.02)


def test_a_copy_of_the_program_alone_serves_the_page(program, tmp_path):
    with serving(shutil.copy(program, tmp_path), cwd=tmp_path, env={"PATH": "/nowhere"}) as server:
        files = re.findall(r'(?:src|href)="(?!data:)([^"]+)"', server.get("/").decode())
        assert sorted(files) == ["licences.txt", "page.css", "page.js"]
        assert all(server.get("/" + name) for name in files)
        without_graphviz = server.ask("open", game="node-kayles", text="random:12,0.3,1")
        assert "drawn in a circle" in without_graphviz["notes"][0]


def test_the_program_loads_neither_the_http_library_nor_cliquer(program):
    libraries = subprocess.check_output(["ldd", program], text=True)
    assert "libc.so" in libraries
    assert not re.search("http|libssl|libcrypto|cliquer", libraries)


def test_every_game_is_played_to_the_end_that_solve_foretells(server):
    inputs = {
        "graph": "grid:2x3",
        "cards": "6S 9H / 7S AH trump=S",
        "formula": "p cnf 2 2\ne 1 0\na 2 0\n1 2 0\n1 -2 0\n",
    }
    games = json.loads(server.get("/api/v1/catalog"))["games"]
    assert len(games) > 15
    for game in games:
        position = server.ask("open", game=game["name"], text=inputs[game["board"]])["position"]
        assert json.loads(position)["game"] == game["name"]
        foretold = server.ask("solve", position=position)
        moves = []
        while (state := server.ask("play", position=position, moves=moves))["moves"]:
            solved = server.ask("solve", position=position, moves=moves, values=True)
            legal = [each["move"] for each in state["moves"]]
            assert [each["move"] for each in solved["moves"]] == legal
            moves.append(solved["move"] or legal[0])
        assert state["winner"] == (foretold["winner"] or "none"), game["name"]
        assert state.get("points") == foretold.get("score"), game["name"]


@pytest.mark.parametrize(("clauses", "holds"), [("1 2 0\n1 -2 0", True), ("1 2 0\n-1 2 0", False)])
def test_each_reduction_is_explained_to_the_formulas_winner(server, clauses, holds):
    text = f"p cnf 2 2\ne 1 0\na 2 0\n{clauses}\n"
    position = server.ask("open", game="qbf", text=text)["position"]
    reductions = json.loads(server.get("/api/v1/catalog"))["reductions"]
    chains = [each["name"] for each in reductions if each["name"].startswith("qbf-to-")]
    assert len(chains) > 8
    for chain in chains:
        reduced = server.ask("reduce", chain=chain, position=position)
        plan = server.ask("explain", chain=chain, position=position)
        assert plan["winner"] == ("first" if holds != reduced["flips"] else "second"), chain
        moves = [step["move"] for step in plan["steps"]]
        end = server.ask("play", position=reduced["position"], moves=moves)
        assert end["winner"] == plan["winner"], chain


def test_a_compressed_file_is_read_from_its_bytes(server):
    packed = base64.b64encode(gzip.compress("é b\nb c\n".encode())).decode()
    opened = server.ask("open", game="node-kayles", name="g.edges.gz", bytes=packed)
    assert [vertex["label"] for vertex in opened["board"]["vertices"]] == ["é", "b", "c"]


def test_it_listens_on_loopback_alone(server):
    tables = [Path("/proc/net", name) for name in ("tcp", "tcp6")]
    rows = [row.split() for table in tables if table.exists() for row in table.open()]
    listening = [
        row[1] for row in rows if row[1].endswith(f":{server.port:04X}") and row[3] == "0A"
    ]
    assert listening == [f"0100007F:{server.port:04X}"]


@pytest.mark.parametrize("route", [("GET", "/"), ("POST", "/api/v1/open", "{}")])
def test_host_and_origin_must_be_its_own(server, route):
    own = f"localhost:{server.port}"
    assert server.status(*route, Host=own, Origin=f"http://{own}") == 200
    for host in (f"site.invalid:{server.port}", f"{own}.site.invalid", "localhost", ""):
        assert server.status(*route, Host=host) == 403
    for origin in ("http://site.invalid", "null", "http://127.0.0.1:1"):
        assert server.status(*route, Origin=origin) == 403


def test_a_body_must_be_small_plain_json(server):
    route = ("POST", "/api/v1/open")
    assert server.status(*route, " " * (5 << 20)) == 413
    assert server.status(*route, iter([b"{}"])) == 411
    assert server.status(*route, "{}", Content_Type="text/plain") == 415
    assert server.status(*route, gzip.compress(b"{}"), Content_Encoding="gzip") == 415
    assert server.status("GET", route[1]) == 405
    for body in ("", "{", "[]", '{"game":1}', "[" * 100_000):
        with server.send(*route, body) as response:
            assert "malformed" in json.loads(response.read())["error"]


def test_endless_headers_are_cut_off(server):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"GET / HTTP/1.1\r\n" + (b"Filler: " + b"x" * 4000 + b"\r\n") * 1100)
        assert connection.recv(100).startswith(b"HTTP/1.1 4")
    assert server.get("/")


def exchange(server, *pieces):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for piece in pieces:
            connection.sendall(piece.encode())
            time.sleep(0.001)
        connection.shutdown(socket.SHUT_WR)
        return connection.makefile("rb").read().decode()


def test_a_request_may_come_in_pieces_but_must_be_whole(server):
    host = f"hOsT: localhost:{server.port}\r\n"
    head = exchange(server, *f"HEAD /?from=link HTTP/1.1\r\nEmpty:\r\n{host}\r\n")
    assert head.startswith("HTTP/1.1 200 OK\r\n")
    assert head.endswith("\r\n\r\n")
    assert f"Content-Length: {len(server.get('/'))}\r\n" in head
    assert exchange(server, f"GET / HTTP/1.1\r\n{host}{host}\r\n").startswith("HTTP/1.1 403")
    post = f"POST /api/v1/open HTTP/1.1\r\n{host}Content-Type: application/json\r\n"
    for request in ("nonsense\r\n\r\n", "GET / HTTP/1.1\r\n", post + "Content-Length: 9\r\n\r\n{}"):
        assert exchange(server, request).startswith("HTTP/1.1 400")


@pytest.mark.parametrize("count", [64, 300])
def test_half_sent_requests_hold_up_no_other(server, count):
    with ExitStack() as stack:
        stalled = []
        for _ in range(count):
            connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
            stalled.append(stack.enter_context(connection))
            connection.sendall(b"GET / HTTP/1.1\r\n")
        assert server.get("/")
        if count == 64:
            # The page came before the first of them had run out of time.
            stalled[0].sendall(f"Host: 127.0.0.1:{server.port}\r\n\r\n".encode())
            assert stalled[0].recv(100).startswith(b"HTTP/1.1 200")


def test_no_file_that_a_request_names_is_read(program, tmp_path):
    private = tmp_path / "private.edges"
    private.write_text("hidden words\n")
    entity = f'<!DOCTYPE graphml [<!ENTITY e SYSTEM "{private}">]>'
    requests = [
        {"text": str(private)},
        {"text": "private.edges", "format": "families"},
        {"text": "a b", "name": str(private)},
        {"text": entity + '<graphml><graph><node id="&e;"/></graph></graphml>'},
        {"text": "a b", "format": "$(touch ran)"},
        {"text": '"$(touch ran)" "`touch ran`"\n"`touch ran`" c\nc d\nc e\nd e'},
    ]
    with serving(program, cwd=tmp_path) as server:
        for request in requests:
            assert "hidden" not in str(server.last_line("open", game="node-kayles", **request))
        for path in ("/private.edges", str(private), "/../private.edges"):
            assert server.status("GET", path) == 404
    assert list(tmp_path.iterdir()) == [private]


def test_bad_input_is_explained(server):
    def error(topic, **request):
        return server.last_line(topic, **request)["error"]

    assert "g.col:2:" in error("open", game="uir", name="g.col", text="p edge 2 1\ne 1 9\n")
    assert "up to 2,000 vertices" in error("open", game="uir", text="grid:3000x3000")
    assert "node-kayles" in error("open", game="node-kayle", text="path:3")
    position = server.ask("open", game="node-kayles", text="path:3")["position"]
    assert "0" in error("play", position=position, moves=["0", "1"])


def test_a_search_ends_as_unknown_at_the_time_limit(program):
    with serving(program, "--time", "200ms") as server:
        result = server.ask("solve", position=server.ask("open", **HARD)["position"])
    assert (result["winner"], result["limit"]) == ("unknown", "time")


def test_twenty_searches_are_limited_leave_it_responsive_and_end_with_their_clients(server):
    position = server.ask("open", **HARD)["position"]
    with ExitStack() as searches:
        for _ in range(20):
            searches.enter_context(server.begin("solve", position=position))
        eventually(lambda: len(server.workers()) == 20)
        assert server.get("/page.js")
        assert server.ask("play", position=position, moves=["0"])["to_move"] == "second"
        easy = server.ask("open", game="node-kayles", text="path:4")["position"]
        assert server.ask("solve", position=easy)["winner"] == "second"
        assert len(server.workers()) >= 20
        limits = [(worker / "limits").read_text() for worker in server.workers()[:1]]
        assert int(re.search(r"Max address space\s+(\d+)", limits[0])[1]) < 1 << 30
    eventually(lambda: not server.workers())


def test_ctrl_c_stops_it_during_a_search(program):
    with serving(program) as server:
        position = server.ask("open", **HARD)["position"]
        with server.begin("solve", position=position) as response:
            assert json.loads(response.readline())["progress"]["seconds"] > 0
            (worker,) = server.workers()
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(30) == 0
        assert not worker.exists()


def test_a_port_in_use_is_reported(server, lastmove):
    assert "cannot listen on port" in lastmove("serve", "--port", server.port, status=2).err


def test_every_chain_that_is_offered_is_explained_to_the_formulas_winner(server):
    position = server.ask("open", game="qbf", text="p cnf 2 1\ne 1 0\na 2 0\n1 2 0\n")["position"]
    reductions = json.loads(server.get("/api/v1/catalog"))["reductions"]
    chains = [
        f"{name},{sequel}"
        for name in (each["name"] for each in reductions if each["name"].startswith("qbf-to-"))
        for sequel in server.ask("sequels", chain=name, position=position)[0]
    ]
    assert "qbf-to-dir,dir-to-uir4" in chains
    assert "qbf-to-dpf,unstack" not in chains
    for chain in chains:
        flips = server.ask("reduce", chain=chain, position=position)["flips"]
        winner = server.ask("explain", chain=chain, position=position)["winner"]
        assert winner == ("second" if flips else "first"), chain

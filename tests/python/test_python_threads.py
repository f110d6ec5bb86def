import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import lastmove

HARD = ("node-kayles", "queens:20")
DENSE = "regular:9000,4400,1"
SMALL = {"threads": 1, "memory": "64M"}


class Enough(Exception):
    pass


def test_a_limit_gives_unknown():
    result = lastmove.solve(*HARD, time="50ms", nimber=True, **SMALL)
    assert (result.winner, result.limit, result.nimber) == ("unknown", "time", None)


def test_two_searches_run_at_once():
    # Each waits, in mid-search, until the other is in mid-search too.
    both = threading.Barrier(2, timeout=60)

    def meet(progress):
        if progress.nodes > 0:
            both.wait()
            raise Enough

    with ThreadPoolExecutor(2) as pool:
        calls = [pool.submit(lastmove.solve, *HARD, progress=meet, **SMALL) for _ in range(2)]
        assert [type(call.exception()) for call in calls] == [Enough, Enough]


def test_threads_get_their_own_answers():
    def nimber(size):
        return lastmove.solve("node-kayles", f"queens:{size}", nimber=True, **SMALL).nimber

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(nimber, [*range(1, 9)] * 3)) == [1, 1, 2, 1, 3, 1, 2, 3] * 3


@pytest.mark.parametrize(
    "call",
    [
        lambda: lastmove.solve(*HARD, time=60, **SMALL),
        lambda: lastmove.solve(*HARD, time=60, proof="proof", **SMALL),
        lambda: lastmove.table("node-kayles", "queens:19..20", time=30, **SMALL),
        lambda: lastmove.census("node-kayles", lastmove.geng(11), **SMALL),
        lambda: lastmove.check(lambda _: lastmove.Position(*HARD), source="qbf", time=1, **SMALL),
    ],
    ids=["solve", "proof", "table", "census", "check"],
)
def test_ctrl_c_interrupts(call):
    # The search has one thread, so its processor time bounds the delay even on a busy machine.
    sent = []

    def press():
        sent.append(time.process_time())
        signal.raise_signal(signal.SIGINT)

    timer = threading.Timer(0.3, press)
    try:
        with pytest.raises(KeyboardInterrupt):
            timer.start()
            call()
    finally:
        timer.cancel()
    assert time.process_time() - sent[0] < 1
    assert lastmove.solve("node-kayles", "path:3").winner == "first"


def test_python_may_exit_during_a_search():
    script = f"""
import threading, lastmove
searching = threading.Event()
keywords = {SMALL} | dict(progress=lambda _: searching.set())
threading.Thread(target=lastmove.solve, args={HARD}, kwargs=keywords, daemon=True).start()
searching.wait()
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, timeout=60)
    assert (done.returncode, done.stderr) == (0, b"")


def test_a_signal_stops_a_call_that_is_no_search():
    def ring(*_):
        raise Enough

    before = signal.signal(signal.SIGVTALRM, ring)
    try:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.05)
        with pytest.raises(Enough) as raised:
            # Were the graph built to the end, this start would be refused.
            lastmove.Position("uir", DENSE, tokens=[9000])
        assert raised.value.__context__ is None
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, before)


def test_the_limits_hold_while_a_position_is_read():
    with pytest.raises(TimeoutError):
        lastmove.solve("uir", DENSE, tokens=[0], time="10ms")
    with pytest.raises(MemoryError):
        lastmove.solve("uir", DENSE, tokens=[0], memory="32M")
    assert lastmove.solve("trail-trap", "multipartite:300,300", memory="64M").limit == "memory"

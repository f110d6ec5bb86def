"""Durak with a stock: how the cost grows with it, beside an ending of 11 cards against 11."""

from collections.abc import Iterator
from statistics import median

from harness import PROGRAM, duration, require, run_once, search, table, times

LIMIT = 5
CASES = [
    ("11 v 11, no stock", "deal:11,11,{}"),
    *((f"6 v 6, stock of {stock}", f"deal:6,6,{{}},36,{stock}") for stock in (4, 6, 8, 10)),
    ("The whole pack of 24", "deal:6,6,{},24,12"),
]


def cpu_seconds(deal: str) -> float:
    """Of a process of its own. One that is ended at the limit counts as the limit."""
    flags = ("--json", "--no-theory", "--threads", "1")
    run = run_once(["prlimit", f"--cpu={LIMIT}", PROGRAM, "solve", deal, *flags])
    if run.status < 0 and run.cpu_seconds > LIMIT - 1:
        return LIMIT
    require(run.status == 0, f"{deal} is not solved: {run.errors}")
    return run.cpu_seconds


def deals() -> Iterator[list[object]]:
    ending = 0.0
    for name, deal in CASES:
        seconds = [cpu_seconds(deal.format(seed)) for seed in range(1, 51)]
        middle = median(seconds)
        ending = ending or middle
        yield [name, duration(middle), seconds.count(LIMIT), times(middle / ending)]


def unseen() -> Iterator[list[object]]:
    hand, others = "9H JH 10D KD QC AS", "QH KH 9D JD 9C KC 10S JS QS AH"
    for stock in (2, 3, 4, 5):
        deal = f"{hand} / ?????? / {'?' * (stock - 1)} 9S"
        among = " ".join(others.split()[: 5 + stock])
        found = search("durak", deal, "--moves", "--unseen", among)
        yield [stock, f"{found.result()['arrangements']:,}", duration(found.cpu_seconds)]


def run() -> None:
    title = "Durak with a stock: 50 random deals of each size, table rules"
    table(title, ["Cards", "Median", f"Past {LIMIT} s", "Over that of 11 v 11"], deals())
    title = "Durak with unseen cards: every lead of six cards against six unseen ones"
    table(title, ["Stock", "Arrangements", "CPU time"], unseen())

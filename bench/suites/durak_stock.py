"""Durak with a stock: how the cost grows with it, beside an ending of 11 cards against 11."""

from collections.abc import Iterator
from statistics import median

from harness import duration, search, table, times
from suites.durak_sizes import COLUMNS, LIMIT, spread

# The pack, and the cards in the stock.
STOCKS = [(36, 2), (36, 4), (36, 6), (36, 8), (36, 10), (36, 12), (24, 12)]


def deals() -> Iterator[list[object]]:
    cases = [("11 v 11, no stock", "deals:11,11,50,1")]
    for pack, stock in STOCKS:
        name = f"6 v 6, stock of {stock}" if pack == 36 else f"The whole pack of {pack}"
        cases.append((name, f"deals:6,6,50,1,{pack},{stock}"))
    ending = 0.0
    for name, family in cases:
        results = search("durak", family, "--time", f"{LIMIT}s", statuses=(0, 3)).results()
        middle = median(result["seconds"] for result in results)
        ending = ending or middle
        yield [name, *spread(results), times(ending / middle)]


def unseen() -> Iterator[list[object]]:
    hand, others = "9H JH 10D KD QC AS", "QH KH 9D JD 9C KC 10S JS QS AH"
    for stock in (1, 2, 3, 4, 5):
        deal = f"{hand} / ?????? / {'?' * (stock - 1)} 9S"
        among = " ".join(others.split()[: 5 + stock])
        found = search("durak", deal, "--moves", "--unseen", among).result()
        yield [stock, f"{found['arrangements']:,}", duration(found["seconds"])]


def run() -> None:
    title = "Durak with a stock: 50 random deals of each size, table rules"
    table(title, ["Cards", *COLUMNS, "Times as fast as 11 v 11"], deals())
    title = "Durak with unseen cards: every lead of six cards against six unseen ones"
    table(title, ["Stock", "Arrangements", "Time"], unseen())

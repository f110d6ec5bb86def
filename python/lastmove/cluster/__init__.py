"""Censuses, tables, hard positions and searches for gadgets on many machines, through Dask.

Each function cuts its work into shards, and stores those that finish, so that the same call made
again does only what is missing. All take the keywords of `Cluster`.
"""

from ._census import census
from ._gadgets import find_gadgets
from ._shards import Cluster
from ._split import solve
from ._table import table

__all__ = ["Cluster", "census", "find_gadgets", "solve", "table"]

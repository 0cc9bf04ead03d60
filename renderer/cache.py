"""A cache bounded in bytes, since its images differ in size a thousandfold."""

from collections.abc import Callable, Hashable
from threading import Lock
from typing import Generic, TypeVar, TypeVarTuple, cast

from cachetools import LRUCache, cached

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


class ByteCache(Generic[Value]):
    """A decorator. The functions that it decorates share one budget. Threads share the results, so none may change."""

    def __init__(self, budget: int, weigh: Callable[[Value], int]) -> None:
        self._values: LRUCache[Hashable, Value] = LRUCache(budget, weigh)
        self._lock = Lock()

    def __call__(self, make: Callable[[*Arguments], Value]) -> Callable[[*Arguments], Value]:
        keep = cached(self._values, key=lambda *arguments: (make, arguments), lock=self._lock)
        return cast("Callable[[*Arguments], Value]", keep(make))

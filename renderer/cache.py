"""A cache bounded in bytes, since its images differ in size a thousandfold."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Generic, TypeVar, TypeVarTuple

Value = TypeVar("Value")
Arguments = TypeVarTuple("Arguments")


class ByteCache(Generic[Value]):
    """A decorator. The functions that it decorates share one budget, and the oldest result goes first.

    Threads share the results, so nobody may change one.
    """

    def __init__(self, budget: int, weigh: Callable[[Value], int]) -> None:
        self._room = budget
        self._weigh = weigh
        self._values: OrderedDict[Hashable, Value] = OrderedDict()
        self._lock = Lock()

    def __call__(self, make: Callable[[*Arguments], Value]) -> Callable[[*Arguments], Value]:
        @wraps(make)
        def cached(*arguments: *Arguments) -> Value:
            key = (make, arguments)
            with self._lock:
                if (value := self._values.get(key)) is not None:
                    self._values.move_to_end(key)
                    return value
            return self._keep(key, make(*arguments))

        return cached

    def _keep(self, key: Hashable, value: Value) -> Value:
        with self._lock:
            if key in self._values:  # Another thread made it meanwhile.
                return self._values[key]
            self._values[key] = value
            self._room -= self._weigh(value)
            while self._room < 0:
                self._room += self._weigh(self._values.popitem(last=False)[1])
            return value

"""An event loop whose clock runs ahead whenever there is nothing to do, so that minutes pass in moments."""

import asyncio
import selectors
import threading

LONGEST_LEAP = 0.25


class _Selector(selectors.DefaultSelector):
    now = 0.0

    def __init__(self):
        super().__init__()
        self._bystanders = set(threading.enumerate())

    def select(self, timeout=None):
        if timeout is not None and timeout <= 0:
            return super().select(0)
        # Work in a thread takes no simulated time, unless it is stuck waiting for that clock.
        for _ in range(200):
            is_working = set(threading.enumerate()) - self._bystanders
            if events := super().select(0.001):
                return events
            if not is_working:
                break
        self.now += min(timeout or LONGEST_LEAP, LONGEST_LEAP)
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _Selector()
        super().__init__(self._clock)

    def time(self):
        return self._clock.now

"""An event loop whose clock runs ahead whenever there is nothing to do, so that minutes pass in moments."""

import asyncio
import selectors

LONGEST_LEAP = 0.5


class _Selector(selectors.DefaultSelector):
    now = 0.0
    jobs = 0

    def select(self, timeout=None):
        self.now += 1e-7  # As on a real clock, a deadline that is a rounding error away does arrive.
        if timeout is not None and timeout <= 0:
            return super().select(0)
        # Work in a thread takes no simulated time, unless it is stuck waiting for that clock.
        for _ in range(200):
            if events := super().select(0.001):
                return events
            if not self.jobs:
                break
        self.now += min(timeout or LONGEST_LEAP, LONGEST_LEAP)
        return []


class SimulatedLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self._clock = _Selector()
        super().__init__(self._clock)

    async def waiting_for(self, job):
        """Holds the clock while a thread works on the job."""
        self._clock.jobs += 1
        try:
            return await job
        finally:
            self._clock.jobs -= 1

    def time(self):
        return self._clock.now

"""Telegram's time, which is this computer's plus an offset that is learned from the Date header of its replies.

A school laptop's clock may be hours off, and may be set anew at any moment. With a server that sends no Date,
that clock is all there is.
"""

import logging
import time
from collections.abc import Callable
from typing import NamedTuple

from bot.wording import Words

log = logging.getLogger(__name__)

FAR_OFF = 60
"""Seconds. A clock that is further from Telegram's is named to the host."""
JUMP = 2
"""Seconds. If the computer's clock gains or loses so much on its uptime, it has slept or has been set."""


class Reading(NamedTuple):
    """The computer's two clocks at one moment."""

    wall: float
    uptime: float

    def is_in_step_with(self, earlier: "Reading") -> bool:
        return abs((self.wall - earlier.wall) - (self.uptime - earlier.uptime)) < JUMP


class Clock:
    def __init__(self, wall: Callable[[], float] = time.time, uptime: Callable[[], float] = time.monotonic) -> None:
        self._wall, self._uptime = wall, uptime
        self.offset = 0.0
        """Seconds by which the computer's clock is behind Telegram's."""
        self._learned_at: Reading | None = None
        self._ignores_jumps = False
        self._logged_offset = 0.0
        self.has_header = False
        """Whether Telegram's last reply had a Date header."""

    def read(self) -> Reading:
        return Reading(self._wall(), self._uptime())

    def now(self) -> int:
        """Telegram's time, in Unix seconds. Unless `is_sure`, it is a guess that takes any jump for a sleep."""
        if self._ignores_jumps and (then := self._learned_at):
            return int(then.wall + self._uptime() - then.uptime + self.offset)
        return int(self._wall() + self.offset)

    @property
    def is_sure(self) -> bool:
        """Whether Telegram has replied, and the computer has neither slept nor had its clock set since."""
        return self._learned_at is not None and self.read().is_in_step_with(self._learned_at)

    def learn(self, date: float | None, asked_at: Reading) -> None:
        """Takes the date, in whole seconds, if Telegram gave one in reply to a call that began at `asked_at`."""
        here = self.read()
        if not here.is_in_step_with(asked_at):
            return  # The reply may be from before the sleep.
        self.has_header = date is not None
        if date is not None and not date <= here.wall + self.offset <= date + 1 + (here.uptime - asked_at.uptime):
            self.offset = date - here.wall  # The earliest that it can be, so nothing falls due too soon.
        self._learned_at = here
        if abs(self.offset - self._logged_offset) > FAR_OFF:
            trouble = clock_trouble(Words("en"), self.offset)
            self._logged_offset = self.offset if trouble else 0
            log.warning("%s", trouble or "This computer's clock agrees with Telegram's again.")

    def if_sure(self, job: Callable[[], None]) -> None:
        """Does a job only if the time is sure. A jump that comes in the middle of it does not move `now`."""
        self._ignores_jumps = True
        try:
            if self.is_sure:
                job()
        finally:
            self._ignores_jumps = False


def clock_trouble(words: Words, offset: float) -> str:
    """Says that a clock which is so many seconds behind Telegram's is far off. Empty if it is not."""
    if abs(offset) <= FAR_OFF:
        return ""
    return words("doctor.clock-slow" if offset > 0 else "doctor.clock-fast", period=words.period(abs(offset)))

"""What a message of typed moves did, in case it is edited or handled again.

If nothing has been played since, it is played afresh from where it began. Otherwise it moves the knight no more.
"""

from typing import NamedTuple

from bot.features.request import Request
from bot.storage.focus import Activity
from solver import Route


class Played(NamedTuple):
    activity: Activity
    before: Route
    after: Route


def note(request: Request, played: Played) -> None:
    request.store.memos.put(f"played/{request.origin}", request.sender.id, played)


def recall(request: Request) -> Played | None:
    memo = request.store.memos.get(f"played/{request.origin}")
    return Played(Activity(*memo[0]), tuple(memo[1]), tuple(memo[2])) if memo else None

"""What the digest's buttons do. Each tap checks that the sender is still an admin of the set's group."""

from dataclasses import dataclass

from bot.core.handlers import Tap
from bot.core.payloads import ForGroup, Payload
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue import spoilers
from bot.features.sets import digest, new_deadline, posts, reminders, roster, sheets
from bot.features.sets.digest import Manage, managed
from bot.storage import limits
from bot.storage.puzzles import Puzzle


@dataclass(frozen=True)
class Close(ForGroup, verb="close-set"):
    key: str


@dataclass(frozen=True)
class Withdraw(Payload, verb="withdraw"):
    key: str


@Tap(Manage)
def _press(request: Request, payload: Manage) -> Replies:
    puzzle = managed(request, payload.key)
    match payload.step:
        case "print":
            return sheets.print_set(request, puzzle)
        case "pupils":
            return roster.show(request, puzzle)
        case "withdraw" if not puzzle.is_withdrawn:
            return _confirm(request, puzzle, "withdraw", Withdraw(puzzle.key))
        case "restore":
            return _restore(request, puzzle)
        case "digest" | "more" | "withdraw":
            return digest.redraw(request, puzzle, more=payload.step == "more")
        case _ if puzzle.is_revealed:
            return digest.redraw(request, puzzle, request.words("manage.already-closed"))
        case "deadline":
            return new_deadline.offer(request, puzzle)
        case "remind":
            return reminders.remind(request, puzzle)
        case _:
            return _confirm(request, puzzle, "close", Close(str(puzzle.chat.id), puzzle.key))


def _confirm(request: Request, puzzle: Puzzle, deed: str, payload: Payload) -> Replies:
    """Asks before what the group will see. Back is on the left, where the second half of a double tap would land."""
    buttons = [digest.back(request, puzzle), request.button(f"manage.{deed}-yes", payload)]
    return digest.ask(request, puzzle, request.words(f"manage.{deed}-question"), buttons)


@Tap(Close, is_closing=True)
def _close(request: Request, payload: Close) -> Replies:
    puzzle = managed(request, payload.key)
    if puzzle.is_revealed:
        return digest.redraw(request, puzzle)
    if payload.group != str(puzzle.chat.id):  # It has become a supergroup, whose answers this tap did not wait for.
        return _press(request, Manage(puzzle.key, "close"))
    spoilers.guard_tasks(request, [each.task for each in request.store.puzzles.in_set(puzzle.first)], puzzle.chat)
    return posts.close_in_group(request, puzzle) + digest.redraw(request, puzzle)


@Tap(Withdraw, redraws=True)
def _withdraw(request: Request, payload: Withdraw) -> Replies:
    puzzle = managed(request, payload.key)
    request.store.puzzles.withdraw(puzzle.first)
    return posts.refresh(request, puzzle.id) + digest.redraw(request, puzzle)


def _restore(request: Request, puzzle: Puzzle) -> Replies:
    """Puts a withdrawn set back. If its deadline has passed meanwhile, it then closes as any other does."""
    puzzles = request.store.puzzles
    puzzles.restore(puzzle.first)
    if puzzles.count_open_sets(puzzle.chat.id) > limits.OPEN_SETS:
        raise request.refusal("set.too-many-open", most=limits.OPEN_SETS)
    closing = posts.close_on_time(request, posts.TimeUp(puzzle.chat, puzzle.first))
    return (closing or posts.refresh(request, puzzle.id)) + digest.redraw(request, puzzle)

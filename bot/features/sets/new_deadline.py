"""Moves an open set's deadline: by the digest's buttons, or by a reply to its post."""

from dataclasses import dataclass

from bot.core.buttons import keyboard
from bot.core.replies import Replies
from bot.core.request import Request
from bot.dialogue.zones import OnZone
from bot.features.sets import digest, posts
from bot.features.sets.deadlines import ChooseHour, Editor, OpensEditor, Rows, Timing
from bot.features.sets.posts import DigestLink
from bot.storage.puzzles import PuzzleSet
from bot.wording import lines


@dataclass(frozen=True)
class _SetEditor(Editor):
    subject = "set"
    puzzle_set: PuzzleSet

    def show(self, question: str, rows: Rows, *, is_first: bool) -> Replies:
        request, puzzle_set = self.request, self.puzzle_set
        last_row = [digest.back(request, puzzle_set, "digest" if is_first else "deadline")]
        if is_first and self.zone and puzzle_set.deadline and not puzzle_set.is_contest:
            last_row.append(request.button("deadline.none", ChooseHour(self.subject, self.key, None)))
        return digest.ask(request, puzzle_set, question, *rows, last_row)

    def save(self, timing: Timing) -> Replies:
        request = self.request
        edits = _move(request, self.puzzle_set, timing.closes(request.store.now()))
        return edits + digest.redraw(request, self.puzzle_set, request.words("deadline.moved"))


@OpensEditor(_SetEditor)
def _editor(request: Request, key: str) -> _SetEditor:
    puzzle_set = digest.managed(request, key)
    require_open(request, puzzle_set)
    return _SetEditor(request, key, puzzle_set.chat.id, puzzle_set)


def offer(request: Request, puzzle_set: PuzzleSet) -> Replies:
    """Asks for a contest's minutes, or else for a day."""
    editor = _editor(request, puzzle_set.key)
    return editor.ask_minutes("deadline.which-minutes") if puzzle_set.is_contest else editor.ask_day()


@OnZone("set")
def _take_zone(request: Request, key: str, zone: str) -> Replies:
    editor = _editor(request, key)
    edits = editor.take_zone(zone)
    return offer(request, editor.puzzle_set) + edits


def by_reply(request: Request, puzzle_set: PuzzleSet, timing: Timing) -> Replies:
    """Moves the deadline as was typed in the group, and says so there. Minutes count from that message."""
    words, edits = request.words, _move(request, puzzle_set, timing.closes(request.event.date))
    news = lines(words("deadline.moved"), posts.state(request, words, posts.linked(request, puzzle_set.key)))
    return request.say(news, keyboard([request.link(words("button.digest"), DigestLink(puzzle_set.key))])) + edits


def _move(request: Request, puzzle_set: PuzzleSet, deadline: int | None) -> Replies:
    """Stores the deadline, and returns the edit of the post."""
    if deadline is not None and deadline <= request.store.now():
        raise request.refusal("deadline.past")
    request.store.sets.set_deadline(puzzle_set.id, deadline)
    return posts.refresh(request, puzzle_set.id)


def require_open(request: Request, puzzle_set: PuzzleSet) -> None:
    if not puzzle_set.is_open:
        raise request.refusal("deadline.closed")

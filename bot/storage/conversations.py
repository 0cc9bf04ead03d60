"""What the bot has asked of each person, and what their recent messages answered."""

import json
from dataclasses import astuple, dataclass, replace
from typing import Literal, NamedTuple

from bot.domain.codes import decode, encode
from bot.domain.questions import Question
from bot.storage import limits
from bot.storage.database import Table, incidental
from solver import Route


class GameId(NamedTuple):
    """Which lesson, puzzle, tour, duel or race a person makes moves in."""

    source: str
    number: int


State = Literal["open", "left", "ended"]
"""A game has ended once the person knows that it is over."""


class Opened(NamedTuple):
    """A game that a person has opened, and since when it has been in this state."""

    game: GameId
    state: State
    since: int
    is_covered: bool
    """The bot has answered something else since it showed this board."""


@dataclass(frozen=True)
class Prompt:
    """What the bot waits for. Text that is typed next counts as a reply to a message with this button."""

    awaits: Literal["squares", "puzzles", "time", "detail", "follow-up"]
    """A detail is the zone, hour or reading that a group's command left open. Any admin there may give it."""
    button: str
    """The data of a payload, which holds the words that were said so far."""
    message: int | None = None
    """The picker on which a first tap was made, or the command that lacks a detail."""


@dataclass(frozen=True)
class Effect:
    """What one message did, so that an edit of it can take its place."""

    game: GameId | None = None
    before: Route = ()
    after: Route = ()
    was_attempt: bool = False
    prompt: Prompt | None = None
    """The prompt that it answered."""
    added: tuple[str, ...] = ()
    """The hashes of the puzzles that it added to a draft."""


class Conversations(Table):
    def games(self, person: int) -> list[Opened]:
        """The games of the person's private chat, the latest first. The table that holds them is called `boards`."""
        rows = self.database.run(
            "SELECT kind, id, state, since, is_covered FROM boards WHERE person = ? ORDER BY turn DESC LIMIT 100",
            person,
        )
        return [Opened(GameId(kind, number), *rest) for kind, number, *rest in rows]

    def activate(self, person: int, game: GameId) -> None:
        """Makes this the latest game. Any prompt that was waiting is withdrawn."""
        self.database.run("REPLACE INTO boards VALUES (NULL, ?, ?, ?, 'open', ?, 0)", person, *game, self.now())
        self.withdraw_prompt(person, person)
        self.withdraw_key(person, _LAST_ANSWER)

    @incidental
    def cover(self, person: int) -> None:
        """Notes that the bot has sent something after the person's latest board."""
        uncovered = "person = ? AND state = 'open' AND NOT is_covered"
        if self.database.row(f"SELECT 1 FROM boards WHERE {uncovered}", person):  # Looking needs no lock.
            self.database.run(f"UPDATE boards SET is_covered = 1 WHERE {uncovered}", person)

    def add_unseen(self, person: int, game: GameId) -> None:
        """Counts a game as opened, though it has not been shown yet."""
        self.database.run("INSERT OR IGNORE INTO boards VALUES (NULL, ?, ?, ?, 'left', 0, 0)", person, *game)

    def set_state(self, person: int, game: GameId, state: State) -> None:
        self.database.run(
            "UPDATE boards SET state = ?1, since = ?2 WHERE person = ?3 AND kind = ?4 AND id = ?5 AND state != 'ended'",
            *(state, self.now(), person, *game),
        )

    def prompt(self, chat: int, person: int) -> Prompt | None:
        """What this person was last asked for here."""
        row = self.database.row(f"{_PROMPT} AND person = ? AND key = ''", chat, person)
        return row and Prompt(*row)

    def prompt_with_key(self, chat: int, key: str) -> Prompt | None:
        row = self.database.row(f"{_PROMPT} AND key = ? AND key != ''", chat, key)
        return row and Prompt(*row)

    def set_prompt(self, chat: int, person: int, prompt: Prompt, key: str = "") -> None:
        """Stores the person's prompt. One with a key waits beside it, for the buttons that carry that key."""
        self.database.run(
            "REPLACE INTO prompts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", chat, person, key, *astuple(prompt), self.now()
        )
        self._keep_latest("prompts", person, limits.PROMPTS)

    def withdraw_prompt(self, chat: int, person: int, *, only: str = "") -> None:
        """Withdraws the person's prompt, or with `only` one that awaits just that."""
        prompt = self.prompt(chat, person)  # Most often there is none, and looking needs no lock.
        if prompt and only in ("", prompt.awaits):
            self.database.run("DELETE FROM prompts WHERE chat = ? AND person = ? AND key = ''", chat, person)

    @incidental
    def note_question(self, chat: int, person: int, prompt: Prompt | None) -> None:
        """Notes what the person's latest question lacks, if anything, in place of any earlier prompt."""
        if prompt:
            self.set_prompt(chat, person, prompt)
        else:
            self.withdraw_prompt(chat, person)

    def last_answer(self, person: int) -> Prompt | None:
        """The last answer in the person's private chat, unless a board has been shown since."""
        return self.prompt_with_key(person, _LAST_ANSWER)

    def note_last_answer(self, person: int, button: str) -> None:
        prompt = Prompt("follow-up", button)
        self.database.postponed[person] = lambda: self.set_prompt(person, person, prompt, _LAST_ANSWER)

    def withdraw_key(self, chat: int, key: str) -> None:
        self.database.run("DELETE FROM prompts WHERE chat = ? AND key = ?", chat, key)

    def effect(self, chat: int, message: int | None) -> Effect | None:
        row = self.database.row(
            "SELECT kind, id, before, after, was_attempt, awaits, button, added "
            "FROM effects WHERE chat = ? AND message = ?",
            *(chat, message),
        )
        if row is None:
            return None
        kind, number, before, after, was_attempt, awaits, button, added = row
        moves = tuple(json.loads(before)), tuple(json.loads(after)), bool(was_attempt)
        return Effect(kind and GameId(kind, number), *moves, awaits and Prompt(awaits, button), tuple(added.split()))

    @incidental
    def set_effect(self, chat: int, message: int, person: int, effect: Effect) -> None:
        prompt = (effect.prompt.awaits, effect.prompt.button) if effect.prompt else (None, None)
        self.database.run(
            "REPLACE INTO effects VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            *(chat, message, person, self.now(), *(effect.game or (None, None))),
            *(json.dumps(effect.before), json.dumps(effect.after), effect.was_attempt, *prompt, " ".join(effect.added)),
        )
        self._keep_latest("effects", person, limits.EFFECTS)

    @incidental
    def note_answer(self, chat: int, message: int, person: int, prompt: Prompt) -> None:
        """Adds to a message's effect that it answered this prompt."""
        self.set_effect(chat, message, person, replace(self.effect(chat, message) or Effect(), prompt=prompt))

    def last_task(self, chat: int, person: int) -> Question | None:
        """The task in the CHESS.DAT that the person sent last."""
        row = self.database.row("SELECT question FROM sent_tasks WHERE chat = ? AND person = ?", chat, person)
        return row and decode(row[0])[0]

    @incidental
    def set_last_task(self, chat: int, person: int, task: Question) -> None:
        self.database.run("REPLACE INTO sent_tasks VALUES (NULL, ?, ?, ?, ?)", chat, person, encode(task), self.now())
        self._keep_latest("sent_tasks", person, limits.PROMPTS)


_LAST_ANSWER = "last answer"
_PROMPT = "SELECT awaits, button, message FROM prompts WHERE chat = ?"

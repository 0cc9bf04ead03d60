"""Event in, replies out: finds the feature, and turns whatever goes wrong into a reply."""

from dataclasses import dataclass
from functools import lru_cache

from bot.core.buttons import StaleButtonError, Verb, unpack
from bot.core.events import Action, Due, Event, Migrated, Pressed, Removed, Typed, Uploaded
from bot.core.replies import Replies, Toast
from bot.features import bare_text, check, olympiad, prompts, schedule
from bot.features.commands import BY_ANY_NAME, COMMANDS, PRESSES
from bot.features.posts import Posts, puzzle_key
from bot.features.questions import ask
from bot.features.request import Asks, Command, Lookups, RefusalError, Request
from bot.reading import Mistake, read_question, split_command
from bot.storage import StorageError, Store
from bot.storage.chats import Choices
from bot.wording import Words, lines, plain
from bot.wording.problems import mistake_text
from solver import NoRoute

_read = lru_cache(maxsize=256)(read_question)


@dataclass(frozen=True)
class Answers:
    store: Store
    telegram: Lookups

    def to(self, event: Event) -> Replies:
        """Blocks while it solves, so call it off the event loop."""
        match event:
            case Due():
                return schedule.post_due(Posts(self.store, self.telegram), event)
            case Migrated():
                self.store.move_group(event.old_id, event.chat.id)
            case Removed():
                self.store.leave_group(event.chat.id)
            case _:
                return _answer(self._request(event))
        return []

    def notice(self, event: Event, key: str) -> Replies:
        """One sentence in the sender's language, if there is a sender."""
        if not isinstance(event, Action):
            return []
        request = self._request(event)
        return _tell(request, request.words(key))

    def _request(self, event: Action) -> Request:
        try:
            chosen = self.store.chats.choices(event.chat.id)
        except StorageError:
            chosen = Choices()
        words = Words(chosen.language or event.sender.language)
        return Request(event, words, chosen.theme, self.store, self.telegram, COMMANDS)


def _answer(request: Request) -> Replies:
    try:
        match request.event:
            case Typed(text=text, about=about):
                return _typed(request, text, about)
            case Uploaded() as upload:
                return olympiad.upload(request, upload)
            case Pressed(data=data):
                return _pressed(request, data)
    except RefusalError as refusal:
        return _tell(request, str(refusal))
    except (StaleButtonError, NoRoute):  # Only a forged button carries a question that has no route.
        return _tell(request, request.words("problem.stale-button"))


def _typed(request: Request, text: str, about: str) -> Replies:
    if typed := split_command(text):
        if command := BY_ANY_NAME.get(typed.name):
            return _run(request, command, typed.words)
        return request.say(request.words("problem.unknown-command"))
    if not request.chat.is_group and (replies := bare_text.as_moves(request, text)):
        return replies
    if schedule.is_zone_question(about):
        return schedule.type_zone(request, text)
    if puzzle := request.store.puzzles.with_key(puzzle_key(about)):
        return [] if puzzle.is_revealed else check.not_here(request, puzzle)
    try:
        if completed := prompts.typed_squares(request, text):
            return ask(request, *completed)
    except Mistake as mistake:
        return request.say(mistake_text(request.words, mistake))
    if name := bare_text.implied_command(text):
        return _run(request, COMMANDS[name], text)
    return request.say(request.words("problem.chatter"))


def _pressed(request: Request, data: str) -> Replies:
    if (press := unpack(data)) is None:
        raise StaleButtonError
    if press.verb is not Verb.RUN:
        return PRESSES[press.verb](request, press)
    if press.text(0) not in ("path", "puzzle", "play"):
        raise StaleButtonError
    return _run(request, COMMANDS[press.text(0)], press.text(1))


def _run(request: Request, command: Command, text: str) -> Replies:
    words = request.words
    if command.for_groups_only and not request.chat.is_group:
        raise request.refusal("problem.groups-only")
    try:
        if isinstance(command.answer, Asks):
            return ask(request, command.name, _read(text, command.answer.form))
        return command.answer(request, text)
    except Mistake as mistake:
        if mistake.suggestion:
            advice = words("problem.suggestion", example=f"/{command.name} {mistake.suggestion}")
        else:
            advice = request.example(command.name)
        return request.say(lines(mistake_text(words, mistake), advice))


def _tell(request: Request, text: str) -> Replies:
    """A press is answered with a toast, which disturbs nobody else."""
    return [Toast(plain(text))] if isinstance(request.event, Pressed) else request.say(text)

"""Event in, replies out: finds what was declared for it, runs that once, and turns what goes wrong into a reply.

An event's effect and its replies are stored in one transaction. After a crash the replies are sent again, and the
feature is not run again. If the database fails, an action is answered only if it needs nothing saved.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from cachetools import TTLCache

from bot.core import replies
from bot.core.buttons import keyboard
from bot.core.events import Action, Event, Joined, Migrated, Pressed, Removed, Typed, Uploaded
from bot.core.handlers import FallbackButton, MessageHandler, announce, label_of, press
from bot.core.needs import Admins, Need, NeedError, Pause
from bot.core.payloads import StaleButtonError, direction
from bot.core.replies import Edit, Later, Replies, Send, Toast
from bot.core.request import Context, RefusalError, Request
from bot.reading import split_command
from bot.storage import BusyError, LostError, StorageError
from bot.storage.chats import Choices
from bot.wording import Words, plain
from bot.wording.words import language_of_command
from solver import NoRoute

log = logging.getLogger(__name__)

PATIENCE = 30
"""Seconds for which a person's action waits while another program locks the database. Other events have no limit."""
_CANNOT_STORE: dict[type[StorageError], str] = {
    BusyError: "problem.cannot-store-busy",
    LostError: "problem.cannot-store-lost",
}


@dataclass(frozen=True)
class Responder(Context):
    """Runs features. Where one needs something slow, it returns that need, and is to be called again with it known."""

    _steps: TTLCache[tuple[int, int], dict[object, str]] = field(default_factory=lambda: TTLCache(1000, 300))
    """The newest data of the ◀ and ▶ buttons, by chat and message.

    A quick second tap comes before the message is edited and carries the old data, so this is used in its place.
    """

    def answer(self, event: Event, event_id: str | None, known: dict[Need, Any]) -> Replies | Need:
        """Answers an event, in one transaction."""
        if event.chat.is_group and isinstance(event, Action | Joined | Migrated):
            with suppress(StorageError):
                self.store.groups.add(event.chat.id)
        if not isinstance(event, Action):
            return self._safely(
                event, known, partial(self._once, event_id, partial(self._tell_listeners, event, known))
            )

        if isinstance(event, Pressed) and (way := direction(event.data)):
            event = replace(event, data=self._steps.get((event.chat.id, event.message_id), {}).get(way, event.data))

        def answer() -> Replies:
            act = partial(_act, self._request(event, known))
            try:
                return self._once(event_id, act)
            except StorageError as failure:
                with self.store.database.without_saving(failure):
                    return self._once(event_id, act)

        self.store.database.save_postponed(event.sender.id)
        self._note_coach(event, known)
        return self._with_fallback_button(event, self._safely(event, known, answer))

    def finish(self, event: Event, later: Later, known: dict[Need, Any]) -> Replies | Need:
        """Does the heavy part of an answer, outside any transaction."""
        return self._with_fallback_button(event, self._safely(event, known, later.answer))

    def notice(self, event: Event, key: str) -> Replies:
        """Tells the sender one sentence, if the event has a sender."""
        if not isinstance(event, Action):
            return []
        request = self._request(event, {})
        return _refuse(request, request.refusal(key))

    def _note_coach(self, event: Action, known: dict[Need, Any]) -> None:
        """Remembers each group whose admin the sender has proved to be, even if their command is then refused."""
        for need, admins in known.items():
            if isinstance(need, Admins) and isinstance(admins, set) and event.sender.id in admins:
                with suppress(StorageError):
                    self.store.coaches.note(event.sender.id, need.group)

    def _once(self, event_id: str | None, answer: Callable[[], Replies]) -> Replies:
        """Runs the answer in a transaction. If that changes anything, its replies are stored in the same one."""
        database = self.store.database
        with database.transaction():
            changes, made = database.changes, answer()
            # A rerun would not send, and so not count, what a summary has been waiting for.
            has_effect = database.changes != changes or any(isinstance(each, Send) and each.is_summary for each in made)
            if event_id and has_effect and not any(isinstance(reply, Later) for reply in made):
                self.store.inbox.keep_replies(event_id, replies.to_json(made))
        return made

    def _safely(self, event: Event, known: dict[Need, Any], answer: Callable[[], Replies]) -> Replies | Need:
        """Runs the answer, and turns whatever it raises into a need or a reply."""
        try:
            return self._noting_steps(event, answer())
        except NeedError as error:
            return error.need
        except RefusalError as refusal:
            return _refuse(self._request(event, {}), refusal) if isinstance(event, Action) else []
        except (StaleButtonError, NoRoute):  # Only a forged button carries a question that has no route.
            return self.notice(event, "problem.stale-button")
        except StorageError as error:
            # Each Pause lasts a second and adds an entry to `known`, so its length counts the seconds waited.
            if isinstance(error, BusyError) and (len(known) < PATIENCE or not isinstance(event, Action)):
                return Pause(len(known))
            return self.notice(event, _CANNOT_STORE.get(type(error), "problem.cannot-store"))
        except Exception:
            log.exception("Failed to answer %s.", label_of(self.features, event))
            return self.notice(event, "problem.apology")

    def _with_fallback_button(self, event: Event, made: Replies | Need) -> Replies | Need:
        """Adds a button if the whole answer to a private message is words alone, so that none is a dead end."""
        match made:
            case [Send(content=content) as send] if isinstance(event, Typed | Uploaded) and not event.chat.is_group:
                if not (content.keyboard or content.scene or content.file):
                    buttons = [each.answer(self._request(event, {})) for each in self.features.all(FallbackButton)]
                    return [replace(send, content=replace(content, keyboard=keyboard(buttons)))]
        return made

    def _noting_steps(self, event: Event, made: Replies) -> Replies:
        """Notes the new ◀ and ▶ of each edited message. A tapped one whose step is sent anew goes on from that."""
        for reply in made:
            if isinstance(reply, Edit):
                self._steps[reply.chat.id, reply.message_id] = _steps_of(reply)
            elif isinstance(reply, Send) and isinstance(event, Pressed) and (way := direction(event.data)):
                noted = self._steps.setdefault((event.chat.id, event.message_id), {})
                noted[way] = _steps_of(reply).get(way) or noted.get(way, event.data)
        return made

    def _tell_listeners(self, event: Event, known: dict[Need, Any]) -> Replies:
        if isinstance(event, Migrated):
            self.store.move_group(event.old_id, event.chat.id)
        elif isinstance(event, Removed):
            self.store.leave_group(event.chat.id)
        return announce(replace(self, known=known), event)

    def _request(self, event: Action, known: dict[Need, Any]) -> Request:
        try:
            chosen = self.store.chats.choices(event.chat.id)
        except StorageError:
            chosen = Choices()
        language = chosen.language or _typed_language(event) or event.sender.language
        words = Words(language, in_private=not event.chat.is_group)
        return Request(self.store, self.features, self.username, event, words, chosen.theme, known=known)


def _typed_language(event: Action) -> str | None:
    """The language that the command's name was typed in. A Latin name tells nothing, since every menu lists those."""
    typed = split_command(event.text if isinstance(event, Typed) else getattr(event, "caption", ""))
    return language_of_command(typed.name) if typed and not typed.name.isascii() else None


def _steps_of(reply: Send | Edit) -> dict[object, str]:
    buttons = (button.data or "" for row in reply.content.keyboard for button in row)
    return {direction(data): data for data in buttons}


def _act(request: Request) -> Replies:
    """Hands a person's action to whoever answers it."""
    if isinstance(request.event, Pressed):
        return press(request, request.event.data)
    handler = request.features.find(MessageHandler, type(request.event))
    return handler.answer(request, request.event) if handler else []


def _refuse(request: Request, refusal: RefusalError) -> Replies:
    """Says why something was refused. A press gets a toast, which disturbs nobody else."""
    if isinstance(request.event, Pressed):
        return [Toast(plain(refusal.text))]
    return request.say(refusal.text, refusal.keyboard)

"""Telegram's ids for the pictures that it already has. Those of pictures that are about nobody outlive a restart."""

import asyncio
from functools import cache
from pathlib import Path

import PIL
from cachetools import LRUCache

import renderer
import solver
from bot.core.replies import Content
from bot.storage import Store, limits
from bot.storage.database import hashed
from bot.transport.threads import Threads
from renderer import Animation, Gallery, Sheet
from renderer.scenes import BoardPicture

IMPERSONAL = BoardPicture | Gallery | Animation | Sheet
"""The scenes that hold no name and nobody's results. Only their ids are stored."""
SAVE_AFTER = 1
"""Seconds for which ids are gathered, so that many share one write."""


class FileIds:
    def __init__(self, store: Store, thread: Threads, token: str) -> None:
        """Loads the stored ids, unless other code drew their pictures or another token sent them."""
        self._rows, self._thread = store.pictures, thread
        self._edition = hashed(drawing_code() + token)
        self._known: LRUCache[str, str] = LRUCache(limits.PICTURES)
        self._unsaved: dict[str, str] = {}
        self._has_unsaved = asyncio.Event()
        self._known.update(self._rows.load(self._edition))

    def get(self, content: Content) -> str | None:
        return self._known.get(picture_key(content)) if content.scene else None

    def remember(self, content: Content, file_id: str) -> None:
        key = picture_key(content)
        self._known[key] = file_id
        if isinstance(content.scene, IMPERSONAL):
            self._unsaved[key] = file_id
            self._has_unsaved.set()

    def forget(self, content: Content, refused: str) -> None:
        """Drops an id that Telegram has refused, unless a new upload has already replaced it."""
        if self.get(content) == refused:
            del self._known[picture_key(content)]

    async def keep_saving(self) -> None:
        while await self._has_unsaved.wait():
            await asyncio.sleep(SAVE_AFTER)
            self._has_unsaved.clear()
            await self._thread.run(self._store, self._take_unsaved())

    def save(self) -> None:
        """Stores at once the ids that still wait to be, as the bot stops."""
        self._store(self._take_unsaved())

    def _take_unsaved(self) -> dict[str, str]:
        batch, self._unsaved = self._unsaved, {}
        return batch

    def _store(self, batch: dict[str, str]) -> None:
        """Writes these ids to the database. If that fails, a restart costs their uploads again and no more."""
        if batch:
            self._rows.save(self._edition, batch)


def picture_key(content: Content) -> str:
    return hashed(repr((content.scene, content.theme)))


@cache
def drawing_code() -> str:
    """A hash of all that decides how a scene looks. The solver is part of it, since it says what is attacked."""
    files = (file for package in (renderer, solver) for file in sorted(Path(package.__path__[0]).rglob("[!.]*.py")))
    return hashed(PIL.__version__ + "".join(file.read_text("utf-8", "replace") for file in files if file.is_file()))

"""Who speaks, and where."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Chat:
    id: int
    topic: int | None = None

    @property
    def is_group(self) -> bool:
        return self.id < 0


@dataclass(frozen=True)
class Person:
    id: int
    """Negative for someone who writes in the name of a group or channel."""
    name: str = ""
    language: str = ""
    is_language_guessed: bool = False
    """Their Telegram is in none of our languages."""

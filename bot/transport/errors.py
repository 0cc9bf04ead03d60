"""What Telegram's errors mean. It gives no codes for them, so they are told apart by their text, here alone."""

from enum import Enum

from telegram.error import TelegramError


class Fault(Enum):
    """A cause of errors, with the signs of it in their text."""

    REVOKED_TOKEN = ("unauthorized",)
    REMOVED = ("bot was kicked", "bot is not a member", "chat was deleted")
    """The code 403 alone does not show it: that also comes when the bot is muted, or a proxy forbids the call."""
    DEACTIVATED = ("chat is deactivated",)
    NO_RIGHTS = ("rights", "_forbidden", "chat_restricted")
    NO_TOPIC = ("topic", "thread")
    NOT_MODIFIED = ("not modified",)
    NO_TEXT = ("no text in the message",)
    BAD_FILE_ID = ("file identifier", "file_id", "file reference", "file_reference", "media_empty")
    FILE_TOO_BIG = ("too big",)
    FILE_UNAVAILABLE = ("temporarily unavailable",)
    UNRESOLVED_HOST = ("resolve",)

    def explains(self, error: TelegramError) -> bool:
        text = f"{error} {error.__cause__}".lower()  # The library changes the case, and wraps some errors.
        return any(sign in text for sign in self.value)

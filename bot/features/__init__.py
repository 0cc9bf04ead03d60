"""The features. Every declaration in these packages is found, so a new module needs no line here."""

from bot.core.feature import Features, declared_under
from bot.wording.tasks import check_sentences

check_sentences()
_IN_THE_ORDER_OF_THEIR_BUTTONS = ("routes", "course", "sets", "games", "chat")
FEATURES = Features(*declared_under(*(f"{__name__}.{name}" for name in _IN_THE_ORDER_OF_THEIR_BUTTONS), "bot.dialogue"))

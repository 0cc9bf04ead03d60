"""Notices what the bot survives but a test must not: a logged error, an apology, or words that a phone cuts."""

import logging

from bot.wording import LANGUAGES, Words
from tests.support.phone import cuts

APOLOGIES = [Words(language)("problem.apology") for language in LANGUAGES]
APOLOGY = "The bot apologised"
"""How the record of an apology begins."""
LOCKED = "has locked the database"


class Failures(logging.Handler):
    def __init__(self):
        super().__init__(logging.WARNING)
        self.seen = []
        self.expected = []

    def emit(self, record):
        if record.levelno >= logging.ERROR or record.exc_info:
            self.seen.append(self.format(record))

    def hear(self, method, params):
        """Looks for an apology, and for what a phone would cut, in one call of the Bot API."""
        self.seen += cuts(method, params)
        said = params.get("text") or params.get("caption") or params.get("media", {}).get("caption", "")
        if any(apology in said for apology in APOLOGIES):
            self.seen.append(f"{APOLOGY} in {method}.")

    def check_none_unexpected(self):
        """Each is reported once."""
        unexpected = [failure for failure in self.seen if not any(sign in failure for sign in self.expected)]
        self.seen = [failure for failure in self.seen if failure not in unexpected]
        assert not unexpected, "Unexpected, so mend it or call club.expect:\n" + "\n".join(unexpected)

    def check_none_missing(self):
        missing = [sign for sign in self.expected if not any(sign in failure for failure in self.seen)]
        assert not missing, f"Expected, but never happened: {missing}"

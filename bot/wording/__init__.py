"""Every sentence that the bot says, in each of its languages."""

from bot.catalogue import LANGUAGES
from bot.wording.words import Words, escape, inert, length, lines, paragraphs, plain, table

__all__ = ["LANGUAGES", "Words", "escape", "inert", "length", "lines", "paragraphs", "plain", "table"]

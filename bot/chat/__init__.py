"""The only part that speaks to Telegram.

polling or webhook → updates → desk (disk, doorman, one queue per chat) → answers → outbox (pacing) → courier
"""

from bot.chat.link import FatalError
from bot.chat.service import serve

__all__ = ["FatalError", "serve"]

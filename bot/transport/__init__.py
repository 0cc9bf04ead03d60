"""The only part that speaks to Telegram.

polling or webhook → updates → dispatcher (disk, doorman, one queue per chat) → answers → outbox (pacing) → sender
"""

from bot.transport.connection import FatalError
from bot.transport.service import serve

__all__ = ["FatalError", "serve"]

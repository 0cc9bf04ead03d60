"""The only part that speaks to Telegram.

polling or webhook → updates → inbox → dispatcher (flood guard, order) → the core → outbox (pacing) → sender
"""

from bot.transport.connection import FatalError
from bot.transport.service import serve

__all__ = ["FatalError", "serve"]

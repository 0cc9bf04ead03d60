"""The only part that speaks to Telegram and lichess.

polling or webhook → updates → inbox → dispatcher (flood guard, order) → the core → outbox (pacing) → sender
"""

"""The only part that speaks to Telegram.

polling or webhook → updates → inbox → dispatcher (flood guard, order) → the core → outbox (pacing) → sender
"""

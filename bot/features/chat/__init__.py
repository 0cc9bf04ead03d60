"""The bot itself: help, settings, privacy, and what its host can ask."""

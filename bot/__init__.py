"""The Telegram bot, its command line and its playground. Internal: only the commands and settings are public."""

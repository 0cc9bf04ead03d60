"""The `knightbot` command. Exit 0: answered. 1: no route, undecided, or a wrong answer. 2: bad input or settings."""

from bot.cli.arguments import main

__all__ = ["main"]

"""The `knightbot` command. Exit 0: answered. 1: no route, undecided, or a wrong answer. 2: it cannot be done."""

from bot.cli.arguments import main

__all__ = ["main"]

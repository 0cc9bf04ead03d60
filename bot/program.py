"""The program's version, and how its commands are given on this computer."""

import os
import re
import shlex
import sys
from pathlib import Path

VERSION = "2.0.0"
COMMAND_NAME = "KNIGHTBOT_COMMAND"
"""Whatever starts the program far from a prompt (Docker, systemd, the double click) says here how to reach it."""
MENU = "Knightbot.bat →"
"""What the double click says there: its commands are chosen from a menu."""


def spell(words: str) -> str:
    """A command, such as "doctor --live", written so that it works for whoever reads the message."""
    return f"{os.environ.get(COMMAND_NAME) or _program()} {words}"


def is_double_clicked() -> bool:
    return os.environ.get(COMMAND_NAME) == MENU


def _program() -> str:
    """The script that this process was started by, or else its Python with the package."""
    path, rest = (sys.argv[0], "") if Path(sys.argv[0]).stem == "knightbot" else (sys.executable, " -m bot")
    return (windows_command(path) if os.name == "nt" else shlex.quote(path)) + rest


def windows_command(path: str) -> str:
    """A program's path in a form that both cmd and PowerShell run. PowerShell takes a bare "path" for a text."""
    path = path.removesuffix(".exe")
    return path if re.fullmatch(r"[\w\\:.-]+", path) else f'cmd /c call "{path}"'

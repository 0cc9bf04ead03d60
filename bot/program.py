"""The program's version, and how its commands are given on this computer."""

import getpass
import os
import re
import shlex
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

VERSION = "1.1.0"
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
    script = Path(sysconfig.get_path("scripts"), "knightbot.exe" if os.name == "nt" else "knightbot")
    if not script.is_file():
        return f"{_typed(Path(sys.executable))} -m bot"
    if sudo := re.match(rf"(\S*env -C \S+ |){re.escape(str(script))} ", os.environ.get("SUDO_COMMAND", "")):
        return f"sudo -u {getpass.getuser()} {sudo[1]}{shlex.quote(str(script))}"
    on_path = shutil.which("knightbot")
    if on_path and Path(on_path).samefile(script):
        return "knightbot"
    return _typed(script)


def _typed(program: Path) -> str:
    """The path as a shell takes it: from the working folder, if it lies below."""
    with suppress(FileNotFoundError):  # The working folder may have been deleted.
        if Path.cwd() in program.parent.parents:
            program = program.relative_to(Path.cwd())
    if os.name != "nt":
        return shlex.quote(str(program))
    return windows_command(str(program))


def windows_command(path: str) -> str:
    """A program's path in a form that both cmd and PowerShell run. PowerShell takes a bare "path" for a text."""
    path = path.removesuffix(".exe")
    return path if re.fullmatch(r"[\w\\:.-]+", path) else f'cmd /c call "{path}"'

"""What Knightbot.bat runs: installs into `.venv` when needed, then opens the menu or runs the command given.

Nothing is installed yet, so it uses the standard library alone and has its own sentences.
"""

import io
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path

from bot.program import COMMAND_NAME, MENU

VENV = Path(".venv")
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
RECEIPT = VENV / "installed-from"
"""Written last, so that an installation that was cut short has none."""

INSTALLING = """Installing into .venv. It takes a few minutes, and needs the internet.
Триває встановлення в теку .venv. Це забере кілька хвилин; потрібен інтернет."""
NOT_INSTALLED = """
The installation did not finish. The lines above say why. Once that is mended, double-click Knightbot.bat again.
Встановлення не завершено. Причину вказано вище. Коли її буде усунуто, знову двічі клацніть Knightbot.bat."""
ALREADY_OPEN = """Knightbot is already open in another window. If the bot is running there, Ctrl+C shows the menu.
Knightbot уже відкрито в іншому вікні. Якщо там працює бот, Ctrl+C покаже меню."""
READ_ONLY = r"""Nothing can be saved in this folder. Move it elsewhere, such as to C:\Knightbot.
У цій теці нічого не вдається зберегти. Перенесіть її в інше місце, наприклад у C:\Knightbot."""


def launch(words: list[str]) -> int:
    """Returns the exit status. Raises SystemExit with the reason if it cannot start."""
    if words and _is_installed():  # A command such as `doctor` may run beside the bot.
        return _run("bot", *words)
    with closing(_only_window()):
        if not _is_installed():
            _install()
        if words:
            return _run("bot", *words)
        os.environ[COMMAND_NAME] = MENU
        return _run("bot.cli.menu")


def _only_window() -> sqlite3.Connection:
    """A lock that goes with this process, however it ends."""
    try:
        lock = sqlite3.connect(".venv-lock", timeout=0)
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        raise SystemExit(ALREADY_OPEN if error.sqlite_errorcode == sqlite3.SQLITE_BUSY else READ_ONLY) from None
    return lock


def _receipt() -> bytes:
    """All that an installation depends on: this folder, this Python, and the lists of libraries."""
    place = ascii([str(Path.cwd()), sys.base_prefix, sys.version_info[:2]])
    return b"\n".join([place.encode(), Path("pyproject.toml").read_bytes(), Path("constraints.txt").read_bytes()])


def _is_installed() -> bool:
    return PYTHON.is_file() and RECEIPT.is_file() and RECEIPT.read_bytes() == _receipt()


def _install() -> None:
    print(INSTALLING, flush=True)
    RECEIPT.unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    try:
        if Path(sys.prefix) != VENV.absolute():  # A Python cannot remake the folder that it runs from.
            subprocess.check_call([sys.executable, "-m", "venv", "--clear", str(VENV)])
        subprocess.check_call([*pip, "--constraint", "constraints.txt", "--editable", "."])
    except (subprocess.CalledProcessError, KeyboardInterrupt):
        raise SystemExit(NOT_INSTALLED) from None
    RECEIPT.write_bytes(_receipt())


def _run(module: str, *words: str) -> int:
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl+C is for the bot, which takes a moment to stop.
    return subprocess.call([str(PYTHON), "-m", module, *words])


if __name__ == "__main__":
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8")
    sys.exit(launch(sys.argv[1:]))

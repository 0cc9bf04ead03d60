"""The subcommands and their arguments."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from pkgutil import resolve_name
from typing import NoReturn

from bot.cli import routes
from bot.cli.console import ANSWERED, BAD_INPUT, InputError, complain, prepare_console, without_token
from bot.dialogue.commands import QuestionCommand
from bot.features import FEATURES
from bot.program import VERSION
from bot.settings import SettingsError
from bot.storage import StorageError
from bot.wording import Words

PLAYGROUND_PORT = 8080
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        super().error(without_token(message))


def main(argv: Sequence[str] | None = None) -> int:
    prepare_console()
    parser = _parser()
    arguments, rest = parser.parse_known_args(sys.argv[1:] if argv is None else argv)
    if rest and ("words" not in arguments or any(word.startswith("--") for word in rest)):
        parser.error(f"unrecognized arguments: {' '.join(rest)}")
    if rest:
        arguments.words += rest  # Words may come after an option too.
    try:
        # Loaded by name, so that `knightbot path` does not wait for the Telegram libraries.
        return int(resolve_name(f"bot.cli.{arguments.action}")(arguments))
    except (InputError, SettingsError, StorageError) as error:
        complain(str(error))
        return BAD_INPUT
    except BrokenPipeError:  # The reader has had enough, as `head` does. Python must not flush to it at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return ANSWERED
    except KeyboardInterrupt:
        return INTERRUPTED
    except MemoryError:
        pass  # What filled the memory is let go only after this block.
    complain("This computer ran out of memory. Close other programs, or choose a smaller board.")
    return BAD_INPUT


def _parser() -> argparse.ArgumentParser:
    about = "Knight's routes, tours and puzzles. With no command: the bot if a token is set, or else the playground."
    parser = _Parser(prog="knightbot", description=about)
    parser.set_defaults(action="running:bot_or_playground", port=PLAYGROUND_PORT)
    parser.add_argument("--version", action="version", version=f"%(prog)s {VERSION}")
    commands = parser.add_subparsers(metavar="COMMAND")

    def add(name: str, action: str, purpose: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.set_defaults(action=action)
        return command

    add("run", "running:bot", "run the Telegram bot")
    playground = add("playground", "running:playground", "try the bot in a browser, with no token")
    playground.add_argument("--port", type=_port, default=PLAYGROUND_PORT)

    for name in routes.SOLVERS:
        route = add(name, "routes:answer", Words("en")(f"command.{name}"))
        chat_command = _chat_command(name)
        route.set_defaults(command=chat_command)
        route.add_argument("words", nargs="*", help=f"as in the chat, such as {chat_command.example} 10x10 avoid D4")
        route.add_argument("-o", "--output", type=Path, metavar="FILE", help="write a .png picture or .gif animation")
        route.add_argument("--json", action="store_true", help="print the answer as JSON")

    check = add("check", "routes:check", "mark a route or a tour")
    check.set_defaults(command=_chat_command("check"))
    check.add_argument("words", nargs="*", help="as in the chat, such as A5 B3 D4; with none, standard input is read")
    check.add_argument("--json", action="store_true", help="print the verdict as JSON")

    sheet = add("sheet", "sheet:answer", "make an A4 PDF of puzzles, with the key on its last page")
    sheet.add_argument(
        "words",
        nargs="*",
        help="up to 24, first, easy, medium, hard or mixed: 6 easy; or 'A1 H1; B1 G7'",
    )
    sheet.add_argument("-o", "--output", type=Path, metavar="FILE", help="in place of sheet.pdf")
    sheet.add_argument("--json", action="store_true", help="print the puzzles and their routes as JSON")

    files = add("olympiad", "olympiad:answer", "solve CHESS.DAT into CHESS.SOL")
    files.add_argument("--check", action="store_true", help="mark an existing CHESS.SOL instead")
    files.add_argument("task", nargs="?", type=Path, metavar="CHESS.DAT")
    files.add_argument("solution", nargs="?", type=Path, metavar="CHESS.SOL")

    judge = add("judge", "judge:answer", "run a program written for the olympiad task, and mark it")
    judge.usage = "%(prog)s [OPTIONS] -- COMMAND...\n       %(prog)s [OPTIONS] --each FILE|FOLDER..."
    judge.add_argument("--all", action="store_true", help="try all 4,096 pairs of squares")
    judge.add_argument("--each", action="store_true", help="mark every program in these files and folders")
    judge.add_argument("--trust", action="store_true", help="do not confine the programs: run them with your rights")
    judge.add_argument("--json", action="store_true", help="print the scores as JSON")
    judge.add_argument("program", nargs="+", metavar="COMMAND", help="such as: python knight.py")

    add("setup", "setup:setup", "ask for the token, check it and write .env")
    doctor = add("doctor", "doctor:doctor", "check the installation and say what to fix")
    doctor.add_argument("--live", action="store_true", help="also try each kind of message in your own chat")
    add("backup", "doctor:backup", "copy the database, even while the bot runs").add_argument("file", type=Path)
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65536):
        raise argparse.ArgumentTypeError("a port is a number from 0 to 65535")
    return int(text)


def _chat_command(name: str) -> QuestionCommand:
    """The chat's command of this name, whose words the subcommand reads in the same way."""
    command = FEATURES.find(QuestionCommand, name)
    assert command
    return command

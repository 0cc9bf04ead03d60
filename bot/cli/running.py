"""`knightbot`, `knightbot run` and `knightbot playground`."""

import asyncio
import logging
import os
import signal
import sys
import threading
import webbrowser
from argparse import Namespace
from collections.abc import Awaitable, Callable
from functools import partial

from bot.cli.console import ANSWERED, NO_ANSWER, NO_TOKEN, InputError, start_logging
from bot.playground import run_playground
from bot.program import is_double_clicked, spell
from bot.settings import load_lichess_url, load_settings
from bot.storage import StorageError
from bot.transport.connection import FatalError
from bot.transport.service import serve

log = logging.getLogger(__name__)


def bot_or_playground(arguments: Namespace) -> int:
    if load_settings().token:
        return bot(arguments)
    print(f"No bot token is set, so this is the playground. `{spell('setup')}` connects the bot to Telegram.")
    return playground(arguments)


def bot(_: Namespace) -> int:
    settings = load_settings()
    if not settings.token:
        raise InputError(NO_TOKEN)
    start_logging(settings.token)
    try:
        _run_until_stopped(partial(serve, settings))
    except (FatalError, StorageError) as error:
        raise InputError(str(error)) from None
    except Exception as error:
        if ExceptionGroup("", [error]).subgroup(MemoryError):
            raise MemoryError from None
        log.exception("The bot has stopped.")  # Through the log, which hides the token.
        return NO_ANSWER
    return ANSWERED


def playground(arguments: Namespace) -> int:
    def announce(url: str) -> None:
        print(f"The playground is at {url} (Ctrl+C stops it).")
        has_screen = sys.platform != "linux" or "DISPLAY" in os.environ
        if is_double_clicked() or (has_screen and sys.stdout.isatty()):
            threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()

    start_logging()
    try:
        _run_until_stopped(partial(run_playground, arguments.port, ready=announce, lichess_url=load_lichess_url()))
    except OSError as error:
        advice = f"Choose another: {spell('playground --port 8081')}"
        raise InputError(f"Cannot use port {arguments.port} ({error.strerror}). {advice}") from None
    return ANSWERED


def _run_until_stopped(service: Callable[[asyncio.Event], Awaitable[None]]) -> None:
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    async def run() -> None:
        stop, loop = asyncio.Event(), asyncio.get_running_loop()
        # On Windows a signal wakes the loop through a socket. If that is busy, the loop wakes anyway: no traceback.
        signal.set_wakeup_fd(signal.set_wakeup_fd(-1), warn_on_full_buffer=False)
        for number in handlers:
            signal.signal(number, lambda *_: loop.is_closed() or loop.call_soon_threadsafe(stop.set))
        await service(stop)

    try:
        asyncio.run(run())
    finally:
        for number, before in handlers.items():  # The menu goes on afterwards.
            signal.signal(number, before)
        for handler in logging.root.handlers:  # So that the reason for stopping is printed last.
            handler.flush()

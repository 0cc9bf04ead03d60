"""`knightbot setup`."""

import asyncio
import ctypes
import re
import sys
import time
from argparse import Namespace
from dataclasses import replace
from getpass import getpass

from bot.cli.console import ANSWERED, InputError, answer_to, sentence, write_whole
from bot.cli.doctor import print_finding, print_host_link, try_live
from bot.cli.login import offer_start_at_login
from bot.core.needs import Finding
from bot.program import is_double_clicked, spell
from bot.settings import ENV_FILE, TOKEN_NAME, SettingsError, clean_token, load_api_url, load_settings, read_env_file
from bot.storage import StorageError
from bot.transport.checkup import Profile, fetch_profile
from bot.transport.connection import FatalError

_STD_INPUT_HANDLE, _ENABLE_ECHO_INPUT = -10, 4
_PASTE_SECONDS = 0.3
_PASTED_TOKEN = re.compile(r"(?<![\w-])([0-9]+:[\w-]{20,}?)\1*(?![\w:-])", re.ASCII)
"""A token among other words. It may be repeated, since whoever sees nothing appear pastes again."""


def setup(_: Namespace) -> int:
    print(sentence("setup.begin"))
    if present := _present_token():
        print(sentence("setup.keep"))
    try:
        token = _token_in(_ask_for_token().strip() or present)
        profile = asyncio.run(fetch_profile(token, load_api_url()))
    except EOFError:
        raise InputError(f"No token was given. Run `{spell('setup')}` again and paste it.") from None
    except FatalError as error:
        raise InputError(str(error)) from None
    is_token_line = re.compile(rf"\s*(export\s+)?{TOKEN_NAME}\s*=", re.IGNORECASE).match
    kept = [line for line in read_env_file().splitlines() if not is_token_line(line)]
    write_whole(ENV_FILE, "\n".join([f"{TOKEN_NAME}={token}", *kept, ""]).encode(), mode=0o600)
    print(f"\n{sentence('setup.saved', bot=profile.me.username)}")
    offer_start_at_login()
    _find_host(token, profile)
    print(f"\n{sentence('setup.live', live=spell('doctor --live'))}")
    print(sentence("setup.starting") if is_double_clicked() else sentence("setup.start", run=spell("run")))
    print(f"  {sentence('setup.open', between=' / ')}:  https://t.me/{profile.me.username}")
    print(f"  {sentence('setup.add', between=' / ')}:  https://t.me/{profile.me.username}?startgroup=club")
    return ANSWERED


def _find_host(token: str, profile: Profile) -> None:
    """Offers the live check, or else prints the host's link. The token is saved, so nothing here fails `setup`."""
    try:
        settings = replace(load_settings(), token=token)
        findings = try_live(settings) if answer_to("setup.try") else []
        if not any(finding.is_fine for finding in findings):  # A trial begins by finding the host.
            print_host_link(settings, profile)
    except (SettingsError, StorageError) as error:
        print_finding(Finding(False, f"The host's link could not be made. {error}"))


def _present_token() -> str:
    try:
        return load_settings().token
    except SettingsError:  # Which may be why setup is run.
        return ""


def _token_in(pasted: str) -> str:
    found = set(_PASTED_TOKEN.findall(pasted))
    try:
        return clean_token(found.pop() if len(found) == 1 else pasted)
    except SettingsError:
        raise InputError(sentence("setup.not-a-token", setup=spell("setup"))) from None


def _ask_for_token() -> str:
    prompt = f"{sentence('setup.paste')} "
    if sys.platform == "win32" and sys.stdin.isatty():
        # The classic console pastes at Ctrl+V only while it reads a whole line, which getpass does not ask of it.
        console, mode = ctypes.windll.kernel32, ctypes.c_ulong()
        keyboard = console.GetStdHandle(_STD_INPUT_HANDLE)
        console.GetConsoleMode(keyboard, ctypes.byref(mode))
        console.SetConsoleMode(keyboard, mode.value & ~_ENABLE_ECHO_INPUT)
        try:
            return f"{input(prompt)}\n{_rest_of_paste()}"
        finally:
            console.SetConsoleMode(keyboard, mode.value)
            print()
    return getpass(prompt) if sys.stdin.isatty() else input(prompt)


def _rest_of_paste() -> str:
    """What follows the first line. Left waiting, it would answer the next questions and show the token."""
    rest = ""
    if sys.platform == "win32":
        import msvcrt

        time.sleep(_PASTE_SECONDS)
        while msvcrt.kbhit():
            rest += msvcrt.getwch()
    return rest

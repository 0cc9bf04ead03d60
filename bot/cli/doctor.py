"""`knightbot doctor` and `backup`."""

import asyncio
from argparse import Namespace
from contextlib import closing

from bot.cli.console import ANSWERED, BAD_INPUT, NO_TOKEN, refuse_settings_file, sentence, without_token
from bot.core.needs import Finding
from bot.settings import Settings, load_settings
from bot.storage import StorageError, Store
from bot.storage.database import back_up
from bot.transport.checkup import Profile, check_database, check_profile, check_settings, fetch_profile
from bot.transport.connection import FatalError
from bot.transport.live import check_live, host_link
from bot.wording import Words

ENGLISH = Words("en")


def backup(arguments: Namespace) -> int:
    refuse_settings_file(arguments.file)
    back_up(load_settings().database, arguments.file)
    print(f"The database is copied to {arguments.file}.")
    return ANSWERED


def doctor(arguments: Namespace) -> int:
    settings = load_settings()
    findings = [check_settings(ENGLISH), *_check_telegram(settings), check_database(ENGLISH, settings)]
    for finding in findings:
        print_finding(finding)
    if arguments.live and settings.token:
        findings += try_live(settings)
    return ANSWERED if all(finding.is_fine for finding in findings) else BAD_INPUT


def print_finding(finding: Finding) -> None:
    print("ok  " if finding.is_fine else "FIX ", without_token(finding.text))


def try_live(settings: Settings) -> list[Finding]:
    findings = []

    def note(finding: Finding) -> None:
        findings.append(finding)
        print_finding(finding)

    def invite(link: str) -> None:
        print(f"\n{sentence('doctor.invite')}\n\n    {link}\n")

    try:
        asyncio.run(check_live(settings, invite, note))
    except (FatalError, StorageError) as error:
        note(Finding(False, f"The live check was not completed. {error}"))
    return findings


def print_host_link(settings: Settings, profile: Profile) -> None:
    """Prints a new link for the host. Its day is counted by Telegram's clock. The bot may be running."""
    with closing(Store(settings.database, profile.clock.now)) as store:
        link = host_link(profile.me.username or "", store.host.invite())
    print(f"\n{sentence('doctor.host-link')}\n\n    {link}")


def _check_telegram(settings: Settings) -> list[Finding]:
    if not settings.token:
        return [Finding(False, NO_TOKEN)]
    try:
        profile = asyncio.run(fetch_profile(settings.token, settings.api_url))
    except FatalError as error:
        return [Finding(False, str(error))]
    return list(check_profile(ENGLISH, settings, profile))

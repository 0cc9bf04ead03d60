"""What a coach and a teacher do on Windows, in the order they do it.

check-windows prepares the folder that it is given. Beside it lie two Pythons, and wheels to install from.
"""

import asyncio
import os
import re
import shutil
import sys
import time
from pathlib import Path

import httpx
from wine import PYTHON, SCRATCH, Window, environment, piped, running, until, windows_path

from bot.playground import StandIn, serving
from bot.program import VERSION
from tests.support.checker import check_path

FOLDER = Path(sys.argv[1])
LAUNCHER = windows_path(FOLDER / "Knightbot.bat")
DOUBLE_CLICK = f'cmd /c ""{LAUNCHER}" "'
"""The command line that Explorer makes of it."""
KNIGHTBOT = windows_path(FOLDER / ".venv/Scripts/knightbot.exe")
MENU = "Type a number"
END_OF_INPUT = "\x1a"
"""Ctrl+Z. Under Wine, Ctrl+C does not interrupt a wait for a line."""
LOGIN_KEY = r"Software\Microsoft\Windows\CurrentVersion\Run"

PUPIL = """
import subprocess, sys
start, end = open("CHESS.DAT").read().split()
{before}
routes = {{start: [start]}}
while end not in routes:
    for at, route in list(routes.items()):
        for to in (file + rank for file in "ABCDEFGH" for rank in "12345678"):
            if abs((ord(to[0]) - ord(at[0])) * (ord(to[1]) - ord(at[1]))) == 2:
                routes.setdefault(to, [*route, to])
with open("CHESS.SOL", "w") as file:
    print(len(routes[end]) - 1, *routes[end][1:], sep="\\n", file=file)
{after}
"""
HANG = 'subprocess.call([sys.executable, "-c", "while True: pass"])'

telegram = StandIn("4242:a_made_up_token_0123456789")


async def with_no_python_or_an_old_one_it_says_where_to_get_it() -> None:
    assert "3.10" in await piped("python", "--version", WINEPATH=windows_path(SCRATCH / "3.10"))
    for python in ("none", "3.10"):
        async with Window(DOUBLE_CLICK, status=2, WINEPATH=windows_path(SCRATCH / python)) as window:
            await window.shows(r"(?s)Python 3\.11.*потрібен Python.*python\.org/downloads")
            await window.answer("Press any key", "")
    assert not (FOLDER / ".venv").exists()


async def the_first_double_click_installs_and_opens_the_playground() -> None:
    browser, opened = SCRATCH / "browser.bat", SCRATCH / "opened.txt"
    browser.write_text(f"@echo %~1 >{windows_path(opened)}\r\n")
    await piped("reg", "add", r"HKCR\http\shell\open\command", "/f", "/ve", "/d", f"{windows_path(browser)} %1")
    async with Window(DOUBLE_CLICK) as window:
        await window.shows("Installing")
        await window.shows(r"(?s)1 +setup.*2 +playground")
        await window.answer(MENU, "2")
        url = await window.shows(r"http://127\.0\.0\.1:\d+(?= )")
        await until(lambda: opened.exists() and url in opened.read_text(), "the browser")
        async with httpx.AsyncClient(trust_env=False) as client:
            assert "<script" in (await client.get(url)).text
        await window.shows("is running")
        await _stop_and_leave(window)


async def setup_takes_the_token_and_the_bot_answers() -> None:
    async with Window(DOUBLE_CLICK) as window:
        await window.answer(MENU, "1")
        await window.answer("Paste the token", telegram.token)
        await window.answer("log in to Windows", "так")
        await window.shows("To undo that")
        await window.answer("Try the bot", "n")
        await window.shows("is running")
        answer = await _ask("/path A5 C7")
        check_path(_route(answer), "A5", "C7")
        await _stop_and_leave(window)
    assert telegram.token in (FOLDER / ".env").read_text()
    assert telegram.token not in window.text
    assert "Installing" not in window.text


async def the_bot_starts_at_login_and_ctrl_c_ends_its_worker() -> None:
    async with Window(await _login_command()) as window:
        await window.shows("is running")
        await _ask("/tour A1 20x20 avoid B5 C5")
        assert _workers(), running()
        await _stop_and_leave(window)


async def setup_undoes_the_start_at_login() -> None:
    assert await _login_command()
    async with Window(f'"{LAUNCHER}" setup') as window:
        await window.answer("Paste the token", "")
        await window.answer("log in to Windows", "n")
        await window.answer("Try the bot", "n")
    await _login_command(status=1)


async def the_window_stays_open_on_an_error() -> None:
    async with Window(DOUBLE_CLICK, status=2, TELEGRAM_BOT_TOKEN="4242:a_revoked_token_0123456789") as window:
        await window.shows("rejects the bot token")
        await window.answer(MENU, END_OF_INPUT)
        await window.answer("Press any key", "")


async def it_prints_its_version() -> None:
    assert (await piped(LAUNCHER, "--version")).split() == ["knightbot", VERSION]


async def ukrainian_survives_a_pipe_under_an_english_code_page() -> None:
    assert "cp1252" in await piped("python", "-c", "import sys; print(sys.stdout.encoding)")
    answer = await piped(KNIGHTBOT, "path", "а5", "с7", KNIGHTBOT_LANGUAGE="uk")  # The letters are Cyrillic.
    assert "4 ходи" in answer, answer
    check_path(_route(answer), "A5", "C7")


async def judge_runs_nothing_without_trust() -> None:
    trace = SCRATCH / "trace"
    program = _pupil("Ганна", before=f"open({windows_path(trace)!r}, 'w')")
    async with Window(f'"{KNIGHTBOT}" judge --each "{program}"', status=2) as window:
        await window.shows("(?s)Nothing was run.*--trust")
    assert not trace.exists()


async def judge_scores_a_program() -> None:
    program = _pupil("Іван", before="assert start != end")
    report = await piped(KNIGHTBOT, "judge", "--trust", "--", "python", program, status=1)
    assert re.search("(?s)19 of 21.*AssertionError.*A1 A1", report), report


async def judge_marks_a_class() -> None:
    # A wait for any key cannot be tried: Wine 8 gives the asker's processor time for every process, so none looks idle.
    _pupil("9-Б клас/Оля", after="input()")
    _pupil("9-Б клас/Петро", before=f'if start == "A5": {HANG}')
    folder = SCRATCH / "9-Б клас"
    (folder / "Тарас.pas").write_text("begin end.")
    shutil.copy(Path(environment["WINEPREFIX"], "drive_c/windows/system32/hostname.exe"), folder / "Яна.exe")
    report = await piped(KNIGHTBOT, "judge", "--trust", "--each", windows_path(folder), status=1)
    rows = (
        "Оля.py +21 of 21 .*waits for a key",
        "Петро.py +20 of 21 +A5 C7: Too slow",
        "Тарас.pas +0 of 21 .*fpc is not on the PATH",
        "Яна.exe +0 of 21 .*no CHESS.SOL",
    )
    assert re.search(".*\n".join(rows), report), report
    assert len(list(folder.iterdir())) == len(rows)
    await until(lambda: not running(), "the pupils' programs to end")


async def ctrl_c_ends_judge_and_the_program() -> None:
    program = _pupil("Сашко", before=HANG)
    async with Window(f'"{KNIGHTBOT}" judge --trust --each "{program}"', status=130) as window:
        await until(lambda: "while True" in str(running()), "the program to hang")
        window.press_ctrl_c()


CHECKS = (
    with_no_python_or_an_old_one_it_says_where_to_get_it,
    the_first_double_click_installs_and_opens_the_playground,
    setup_takes_the_token_and_the_bot_answers,
    the_bot_starts_at_login_and_ctrl_c_ends_its_worker,
    setup_undoes_the_start_at_login,
    the_window_stays_open_on_an_error,
    it_prints_its_version,
    ukrainian_survives_a_pipe_under_an_english_code_page,
    judge_runs_nothing_without_trust,
    judge_scores_a_program,
    judge_marks_a_class,
    ctrl_c_ends_judge_and_the_program,
)


async def _stop_and_leave(window: Window) -> None:
    window.press_ctrl_c()
    await window.shows("1 +setup")
    await until(lambda: not _workers(), "the workers to end")
    await window.answer(MENU, END_OF_INPUT)


async def _login_command(status: int = 0) -> str:
    """What Windows would run for Knightbot at log-in. The status is 1 if there is nothing."""
    value = f"winreg.QueryValueEx(winreg.OpenKey(winreg.HKEY_CURRENT_USER, {LOGIN_KEY!r}), 'Knightbot')[0]"
    return (await piped("python", "-X", "utf8", "-c", f"import winreg; print({value})", status=status)).strip()


async def _ask(command: str) -> str:
    """Has a new pupil send a command, and returns the caption of the picture that answers it."""
    pupil = telegram.add_user("Оля")
    chat = telegram.private_chat(pupil)
    telegram.say(pupil, chat, command)
    await until(lambda: len(chat.messages) > 1, f"an answer to {command}")
    assert "photo" in chat.messages[1], chat.messages[1]
    return str(chat.messages[1]["caption"])


def _route(text: str) -> list[str]:
    return re.findall(r"[A-Z]\d+", max(text.splitlines(), key=lambda line: line.count("→")))


def _workers() -> list[str]:
    return [command for command in running() if "multiprocessing" in command]


def _pupil(name: str, before: str = "", after: str = "") -> str:
    """Saves a right program, with a line of the pupil's own before or after it. Returns its path."""
    path = SCRATCH / f"{name}.py"
    path.parent.mkdir(exist_ok=True)
    path.write_text(PUPIL.format(before=before, after=after))
    return windows_path(path)


async def main() -> None:
    async with serving(telegram) as url:
        environment.update(
            TELEGRAM_API_URL=url,
            WINEPATH=windows_path(PYTHON.parent),
            PIP_NO_INDEX="1",
            PIP_FIND_LINKS=windows_path(SCRATCH / "wheels"),
        )
        for check in CHECKS:
            started = time.monotonic()
            await check()
            print(f"ok {time.monotonic() - started:3.0f} s  {check.__name__.replace('_', ' ')}", flush=True)


if __name__ == "__main__":
    os.chdir(SCRATCH)  # Nothing may depend on being started in the right folder.
    asyncio.run(main())

"""The real program in a process of its own, in real time."""

import asyncio
import os
import socket
import sys
from asyncio.subprocess import PIPE, STDOUT
from contextlib import asynccontextmanager, closing, suppress
from io import StringIO
from pathlib import Path
from unittest.mock import Mock

import httpx
import psutil
import pytest

from bot.cli import main, setup
from bot.playground import serving
from bot.transport.checkup import Profile
from bot.transport.clock import Clock
from tests.support.club import route, text
from tests.support.faults import MESSAGES, TOKEN, FaultyStandIn

needs_signals = pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM")


@pytest.fixture
async def telegram(monkeypatch):
    standin = FaultyStandIn()
    async with serving(standin) as url:
        monkeypatch.setenv("TELEGRAM_API_URL", url)
        monkeypatch.setenv("TELEGRAM_BOT_TOKEN", TOKEN)
        yield standin
    assert not standin.malformed


@asynccontextmanager
async def started(*words, program=("-m", "bot")):
    process = await asyncio.create_subprocess_exec(
        sys.executable, *program, *words, stdin=PIPE, stdout=PIPE, stderr=STDOUT
    )
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
        await process.communicate()


async def outcome(process, typed=b""):
    output, _ = await asyncio.wait_for(process.communicate(typed), 60)
    assert TOKEN.encode() not in output
    assert b"Traceback" not in output
    return process.returncode, output.decode()


async def knightbot(*words, typed=b""):
    async with started(*words) as process:
        return await outcome(process, typed)


@pytest.fixture
def knightbot_here(capsys, caplog, monkeypatch):
    """Runs a short command in a thread, which spares it the imports. Each is also run once as a process."""

    async def run(*words, typed=b""):
        monkeypatch.setattr("sys.stdin", StringIO(typed.decode()))
        status = await asyncio.to_thread(main, words)
        output = "".join(capsys.readouterr())
        assert TOKEN not in output + caplog.text
        assert "Traceback" not in output + caplog.text
        return status, output

    return run


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.02)


def free_address():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return f"127.0.0.1:{listener.getsockname()[1]}"


async def status_line(address, headers):
    """The answer to a request whose body never comes."""
    reader, writer = await asyncio.open_connection(*address.split(":"))
    writer.write("\r\n".join(["POST / HTTP/1.1", *map(": ".join, headers.items()), "", ""]).encode())
    with closing(writer):
        return await reader.readline()


def answers(chat):
    return [message for message in chat.messages if message["from"]["is_bot"]]


@pytest.mark.parametrize(
    ("token", "advice"), [("", "@BotFather"), ("4242:revoked_0123456789", "rejects the bot token")]
)
async def test_a_missing_or_rejected_token_gives_one_line(telegram, monkeypatch, token, advice):
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", token)
    status, output = await knightbot("run")
    assert (status, len(output.splitlines())) == (2, 1)
    assert advice in output


async def test_setup_checks_the_token_and_keeps_the_other_settings(telegram, monkeypatch, knightbot_here):
    monkeypatch.delenv("TELEGRAM_BOT_TOKEN")
    env = Path(".env")
    await asyncio.to_thread(env.write_text, "KNIGHTBOT_LANGUAGE=uk\nTELEGRAM_BOT_TOKEN=old\n", encoding="utf-8-sig")
    assert (await knightbot_here("setup", typed=b"4242:wrong\n"))[0] == 2
    status, output = await knightbot("setup", typed=f" {TOKEN} \n".encode())
    link = f"https://t.me/{telegram.username}"
    assert (status, "doctor --live" in output) == (0, True)
    assert [line.split()[-1] for line in output.splitlines()[-2:]] == [link, f"{link}?startgroup=club"]
    assert await asyncio.to_thread(env.read_text) == f"TELEGRAM_BOT_TOKEN={TOKEN}\nKNIGHTBOT_LANGUAGE=uk\n"


async def test_enter_alone_keeps_the_token_and_setup_speaks_the_set_language(telegram, monkeypatch, knightbot_here):
    monkeypatch.setenv("KNIGHTBOT_LANGUAGE", "uk")
    status, output = await knightbot_here("setup", typed=b"\n")
    assert (status, f"Токен бота @{telegram.username}" in output) == (0, True)


@pytest.mark.parametrize(
    ("name", "value"), [("WEBHOOK_URL", "https://127.0.0.1/"), ("LANGUAGE", "ua"), ("DATABASE", ".env/club.db")]
)
async def test_setup_saves_the_token_and_exits_0_whatever_else_is_wrong(
    telegram, monkeypatch, knightbot_here, name, value
):
    monkeypatch.setenv(f"KNIGHTBOT_{name}", value)
    status, output = await knightbot_here("setup", typed=TOKEN.encode())
    assert (status, "FIX  The host's link" in output, "?start=" in output) == (0, True, False)
    assert TOKEN in await asyncio.to_thread(Path(".env").read_text)


async def test_the_link_from_setup_can_be_followed_later_and_made_while_the_bot_runs(telegram, knightbot_here):
    async def link():
        return (await knightbot_here("setup", typed=TOKEN.encode()))[1].partition("?start=")[2].split()[0]

    async def follow(payload):
        chat = telegram.private_chat(user := telegram.add_user("Coach"))
        for command in (f"/start {payload}", "/status"):
            telegram.say(user, chat, command)
        await until(lambda: len(answers(chat)) == 2)
        return text(answers(chat)[-1])

    first = await link()
    async with started("run"):
        assert "is sound" in await follow(first)
        assert "nothing to fix" in await follow(await link())


async def test_doctor_says_what_to_fix(telegram, knightbot_here):
    status, output = await knightbot_here("doctor")
    assert status == 0
    assert "Privacy mode is on" in output
    telegram.webhook = {"url": "https://127.0.0.1/elsewhere"}
    await asyncio.to_thread(Path("knightbot.db").write_text, "junk " * 100)
    status, output = await knightbot("doctor")
    assert status == 2
    assert [line.split()[2] for line in output.splitlines() if line.startswith("FIX")] == ["webhook", "database"]


async def test_the_live_check_prints_a_link_and_then_what_was_refused(telegram):
    host = telegram.add_user("Coach")
    telegram.private_chat(host).forbidden.add("documents")
    with_no_pauses = (
        "import sys, bot.cli, bot.transport.live as live; live.PAUSE = live.PRESS_SECONDS = 0; sys.exit(bot.cli.main())"
    )
    async with started("doctor", "--live", program=("-c", with_no_pauses)) as doctor:
        await asyncio.wait_for(doctor.stdout.readuntil(b"?start="), 60)
        telegram.say(host, telegram.private_chat(host), f"/start {(await doctor.stdout.readline()).decode()}")
        status, output = await outcome(doctor)
    assert status == 2
    assert "FIX  A document: Not enough rights" in output


@pytest.mark.parametrize(("platform", "hidden"), [("win32", False), ("linux", True)])
def test_setup_at_a_terminal_takes_a_pasted_token_and_offers_the_live_check(monkeypatch, platform, hidden):
    async def profile(*_):
        return Profile(Mock(username="ClubBot"), Mock(), Clock())

    typed, tried = ["y"] if hidden else ["Done!", "y"], []
    waiting = list(f"\rUse this token:\r{TOKEN}\rKeep it secure.")
    monkeypatch.setitem(sys.modules, "msvcrt", Mock(kbhit=lambda: bool(waiting), getwch=lambda: waiting.pop(0)))
    monkeypatch.setattr(setup, "_PASTE_SECONDS", 0)
    monkeypatch.setattr("sys.stdin", Mock(isatty=lambda: True))
    monkeypatch.setattr(setup, "sys", Mock(platform=platform))
    console = Mock()
    monkeypatch.setattr(setup, "ctypes", Mock(windll=Mock(kernel32=console), c_ulong=lambda: Mock(value=7)))
    monkeypatch.setattr(setup, "getpass", lambda _: TOKEN if hidden else "\x16")
    monkeypatch.setattr("builtins.input", lambda _: typed.pop(0))
    monkeypatch.setattr(setup, "fetch_profile", profile)
    monkeypatch.setattr(setup, "try_live", lambda settings: tried.append(settings) or [])
    assert main(["setup"]) == 0
    assert [settings.token for settings in tried] == [TOKEN]
    assert [call.args[1] for call in console.SetConsoleMode.mock_calls] == ([] if hidden else [3, 7])


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
async def test_running_out_of_memory_is_one_line_and_status_2():
    program = (
        "import psutil, resource, sys; from bot.cli import main;"
        "resource.setrlimit(resource.RLIMIT_AS, (psutil.Process().memory_info().vms + 20_000_000,) * 2);"
        "sys.exit(main(['tour', 'A1', '1000x1000']))"
    )
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, stdin=PIPE, stdout=PIPE, stderr=STDOUT
    )
    status, output = await outcome(process)
    assert (status, len(output.splitlines())) == (2, 1)
    assert "out of memory" in output


async def test_ctrl_c_stops_quietly_when_the_loop_is_already_being_woken():
    # Only Windows gives the loop such a socket. A full one refuses the signal, as a busy one does under Wine.
    program = """
import contextlib, signal, socket, sys
from bot.cli import main, running

async def interrupted(_port, stop, **_):
    signal.raise_signal(signal.SIGINT)
    await stop.wait()

writer, reader = socket.socketpair()
writer.setblocking(False)
with contextlib.suppress(BlockingIOError):
    while True:
        writer.send(b"0")
signal.set_wakeup_fd(writer.fileno())
running.run_playground = interrupted
sys.exit(main())
"""
    async with started("playground", program=("-c", program)) as process:
        assert await outcome(process) == (0, "")


@needs_signals
async def test_kill_9_loses_nothing_and_sigterm_exits_0(telegram):
    chats = [telegram.private_chat(telegram.add_user("Pupil")) for _ in range(10)]
    telegram.fail(MESSAGES, 502, "Bad Gateway")
    for chat in chats:
        for end in ("C7", "H8"):
            telegram.say(chat.members[0], chat, f"/path A5 {end}")
    async with started():
        await until(lambda: not telegram.updates.pending)
    telegram.faults.clear()
    async with started("run") as bot:
        await until(lambda: len(telegram.calls_of(*MESSAGES)) >= 20)
        bot.terminate()
        assert (await outcome(bot))[0] == 0
    assert [[route(answer)[-1] for answer in answers(chat)] for chat in chats] == [["C7", "H8"]] * 10


async def test_a_backup_made_while_running_can_be_restored(telegram, knightbot_here):
    user = telegram.add_user("Pupil")
    chat = telegram.private_chat(user)
    telegram.say(user, chat, "/play 5x5")
    async with started("run"):
        await until(lambda: answers(chat))
        assert (await knightbot("backup", "copy.db"))[0] == 0
        assert (await knightbot_here("backup", "knightbot.db"))[0] == 2
        assert "Another copy" in (await knightbot("run"))[1]
        assert "The bot is running" in (await knightbot_here("doctor", "--live"))[1]
    await asyncio.to_thread(Path("copy.db").replace, "knightbot.db")
    telegram.say(user, chat, "B3")
    async with started("run"):
        await until(lambda: len(answers(chat)) == 2)
    assert "2 of 25" in text(answers(chat)[-1])


async def test_the_webhook_checks_each_request_and_health_is_served(telegram, monkeypatch):
    hook, status = free_address(), free_address()
    monkeypatch.setenv("KNIGHTBOT_WEBHOOK_URL", f"https://{hook}/knight")
    monkeypatch.setenv("KNIGHTBOT_WEBHOOK_LISTEN", hook)
    monkeypatch.setenv("KNIGHTBOT_STATUS_LISTEN", status)
    user = telegram.add_user("Pupil")
    chat = telegram.private_chat(user)
    update = {"update_id": 1, "message": dict(telegram.say(user, chat, "/path A5 C7"))}
    async with started("run"), httpx.AsyncClient() as client:
        await until(lambda: telegram.webhook)
        secret = {"X-Telegram-Bot-Api-Secret-Token": telegram.webhook["secret_token"]}
        as_json = secret | {"Content-Type": "application/json"}

        async def post(headers, **body):
            return (await client.post(f"http://{hook}/knight", headers=headers, **body)).status_code

        assert await post({}, json=update) == 403
        assert await post({"X-Telegram-Bot-Api-Secret-Token": "guess"}, json=update) == 403
        assert await post(secret, data={"a": "form"}) == 415
        assert await post(as_json, content=b"{not json") == 400
        assert b" 413 " in await status_line(hook, as_json | {"Host": hook, "Content-Length": "1100000"})
        assert [await post(secret, json=update) for _ in range(2)] == [200, 200]
        await post(secret, json={"update_id": 2, "message": dict(telegram.say(user, chat, "/help"))})
        await until(lambda: len(answers(chat)) == 2)
        assert (await client.get(f"http://{status}/healthz")).status_code == 200
    assert ["photo" in answer for answer in answers(chat)] == [True, False]


async def test_with_no_token_it_opens_the_playground_and_touches_no_database():
    async with started("playground", "--port", "0") as playground, httpx.AsyncClient() as client:
        url = next(word for word in (await playground.stdout.readline()).decode().split() if word.startswith("http"))
        assert "<html" in (await client.get(url)).text
        status, output = await knightbot("playground", "--port", url.rpartition(":")[2])
        assert status == 2
        assert "--port" in output
    assert not await asyncio.to_thread(os.listdir)


@pytest.mark.parametrize(("ending", "under_way"), [("kill", "/search D4"), ("terminate", "/search A1 5x5")])
async def test_no_worker_outlives_the_bot(telegram, ending, under_way):
    """A bot that is asked to stop first finishes its search, so it is given a short one."""
    user = telegram.add_user("Pupil")
    for command in ("/search A1 3x4", under_way):
        telegram.say(user, telegram.private_chat(user), command)
    async with started("run") as bot:
        await until(lambda: telegram.calls_of("sendAnimation"))
        workers = psutil.Process(bot.pid).children(recursive=True)
        getattr(bot, ending)()
        await until(lambda: not any(map(is_alive, workers)))
    assert len(workers) >= 2


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() != psutil.STATUS_ZOMBIE

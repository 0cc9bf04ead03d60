"""The double click, as far as it can be tried without Windows. `.ci/check-windows` tries the rest."""

import ast
import shutil
import sys
from contextlib import closing
from io import StringIO
from pathlib import Path
from subprocess import CalledProcessError
from unittest.mock import MagicMock, Mock

import pytest

from bot import launch
from bot.cli import login, menu, setup
from bot.cli.console import InputError
from bot.program import COMMAND_NAME, MENU

PROJECT = Path(launch.__file__).parents[1]


def test_the_batch_file_is_ascii_with_crlf_and_old_pythons_can_parse_the_launcher():
    batch = (PROJECT / "Knightbot.bat").read_bytes()
    assert batch.isascii()
    assert batch.count(b"\n") == batch.count(b"\r\n")
    ast.parse(Path(launch.__file__).read_bytes(), feature_version=(3, 7))


@pytest.fixture
def computer(monkeypatch):
    """Counts the installations in a project's folder, and notes what is started."""

    def install(command):
        if "venv" in command:
            launch.PYTHON.parent.mkdir(parents=True, exist_ok=True)
            launch.PYTHON.touch()
        else:
            computer.pip()

    computer = Mock()
    Path("club").mkdir()
    monkeypatch.chdir("club")
    for name in ("pyproject.toml", "constraints.txt"):
        Path(name).write_text(name)
    monkeypatch.setenv(COMMAND_NAME, "")
    monkeypatch.setattr(launch.subprocess, "check_call", install)
    monkeypatch.setattr(launch, "_run", computer.run)
    return computer


CHANGES = {
    "dependencies": lambda _: Path("pyproject.toml").write_text("more"),
    "versions": lambda _: Path("constraints.txt").write_text("newer"),
    "copied": lambda patch: patch.chdir(shutil.copytree(".", "../Шахи & (клуб)")),
    "python": lambda patch: patch.setattr(sys, "base_prefix", "another"),
    "deleted": lambda _: launch.PYTHON.unlink(),
}


@pytest.mark.parametrize("change", CHANGES)
def test_it_installs_once_and_again_after_a_change(computer, monkeypatch, change):
    for installations in (1, 2):
        launch.launch([])
        launch.launch([])
        assert computer.pip.call_count == installations
        if installations == 1:
            CHANGES[change](monkeypatch)


@pytest.mark.parametrize("trouble", [CalledProcessError(1, "pip"), KeyboardInterrupt()])
def test_an_installation_that_was_cut_short_starts_nothing_and_is_repeated(computer, trouble):
    computer.pip.side_effect = [trouble, None]
    with pytest.raises(SystemExit, match="lines above say why"):
        launch.launch([])
    assert not computer.run.called
    launch.launch([])
    assert (computer.pip.call_count, computer.run.call_count) == (2, 1)


def test_a_second_window_is_refused_but_a_command_runs_beside_the_first(computer):
    launch.launch([])
    with closing(launch._only_window()):
        with pytest.raises(SystemExit, match="another window"):
            launch.launch([])
        launch.launch(["doctor"])
    computer.run.assert_called_with("bot", "doctor")


@pytest.mark.parametrize(
    ("token", "typed", "failing", "ran"),
    [
        ("", "", "", []),
        ("", "1.\n", "", ["setup", "run"]),
        ("", "1\n9\n\n2\n", "setup", ["setup", "playground --port 0"]),
        ("1:a", " Doctor  --live\n4\n", "", ["run", "doctor --live", "doctor"]),
        ("half a token", "setup\n", "run", ["run", "setup", "run"]),
    ],
)
def test_the_menu_reaches_each_command_and_outlives_a_failure(monkeypatch, capsys, token, typed, failing, ran):
    main = Mock(side_effect=lambda words: 2 if words == [failing] else 0)
    monkeypatch.setattr(menu, "main", main)
    monkeypatch.setenv(COMMAND_NAME, MENU)
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", token)
    monkeypatch.setattr("sys.stdin", StringIO(typed))
    menu.menu()
    assert [" ".join(call.args[0]) for call in main.mock_calls] == ran
    shown = capsys.readouterr().out
    assert "Start the bot / Запустити бота" in shown
    assert ("Щось не так" in shown) == bool(failing)


@pytest.fixture
def registry(monkeypatch):
    registry = MagicMock()
    monkeypatch.setitem(sys.modules, "winreg", registry)
    monkeypatch.setattr(login, "sys", Mock(platform="win32"))
    return registry


@pytest.mark.parametrize(
    ("typed", "changes"), [(" Так. \n", (1, 0)), ("maybe\nт\nн\nn\n", (0, 1)), ("\n", (0, 0)), ("", (0, 0))]
)
def test_the_start_at_login_is_set_undone_or_left_alone(monkeypatch, capsys, registry, typed, changes):
    monkeypatch.setattr("sys.stdin", StringIO(typed))
    sys.stdin.isatty = lambda: True
    Path("Knightbot.bat").touch()
    login.offer_start_at_login()
    assert (registry.SetValueEx.call_count, registry.DeleteValue.call_count) == changes
    if registry.SetValueEx.called:
        assert registry.SetValueEx.call_args.args[-1] == f'"{Path("Knightbot.bat").absolute()}"'
        assert "To undo" in capsys.readouterr().out


def test_a_script_is_not_asked_about_the_start_at_login(monkeypatch, registry):
    monkeypatch.setattr("sys.stdin", StringIO("y\n"))
    login.offer_start_at_login()
    assert (registry.mock_calls, sys.stdin.read()) == ([], "y\n")


@pytest.mark.parametrize(
    ("stored", "follows"),
    [('"moved/Knightbot.bat"', True), ('"other/Knightbot.bat"', False), ("cmd /k python -m bot", False), (None, False)],
)
def test_the_start_at_login_follows_only_a_folder_that_has_gone(monkeypatch, registry, stored, follows):
    Path("other").mkdir()
    for launcher in ("Knightbot.bat", "other/Knightbot.bat"):
        Path(launcher).touch()
    registry.QueryValueEx.side_effect = [(stored, 1) if stored else FileNotFoundError()]
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "1:a")
    monkeypatch.setattr(menu, "main", lambda _: 0)
    monkeypatch.setattr("sys.stdin", StringIO())
    menu.menu()
    here = f'"{Path("Knightbot.bat").absolute()}"'
    assert [call.args[-1] for call in registry.SetValueEx.mock_calls] == ([here] if follows else [])


TOKEN = "4242:a-made_up_token_0123456789"


@pytest.mark.parametrize("before", ["", " «", "TELEGRAM_BOT_TOKEN=", "[01.09.2026 14:10] BotFather:\nthe HTTP API:"])
@pytest.mark.parametrize("after", ["", "».", TOKEN, TOKEN * 2, f" {TOKEN}", "\rKeep it secure: https://t.me/ClubBot"])
def test_the_token_is_found_in_whatever_is_pasted_with_it(before, after):
    assert setup._token_in(before + TOKEN + after) == TOKEN


@pytest.mark.parametrize("pasted", ["", "Done! 14:10", f"{TOKEN} 7{TOKEN}", f"{TOKEN}x7{TOKEN}"])
def test_a_paste_with_no_token_or_two_is_refused_in_both_languages_and_not_shown(monkeypatch, pasted):
    monkeypatch.setenv(COMMAND_NAME, MENU)
    with pytest.raises(InputError, match=r"not a bot token.*\nЦе не токен") as refusal:
        setup._token_in(pasted)
    assert TOKEN not in str(refusal.value)

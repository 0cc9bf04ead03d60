import ast
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import bot
from bot.cli import main
from bot.program import VERSION, spell, windows_command

SOURCE = Path(bot.__file__).parent
BY_HAND = re.compile(r"\b(knightbot(\.exe)?|-m bot) +[a-z{-]|`knightbot`|\bmake (run|setup)\b")


def texts(file):
    """What a file may say to a user: all but its docstrings and comments."""
    source = file.read_text(encoding="utf-8")
    if file.suffix != ".py":
        return source.splitlines()
    if not re.search("knightbot|make |-m bot", source):
        return []
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    return [
        ast.unparse(node) for node in nodes if isinstance(node, ast.Constant | ast.JoinedStr) and node not in docstrings
    ]


def test_no_message_names_a_command_by_hand():
    files = [file for file in SOURCE.rglob("[!.]*") if file.suffix in (".py", ".toml", ".js", ".html")]
    files.remove(SOURCE / "program.py")
    assert len(files) > 100
    assert [(file.name, text) for file in files for text in texts(file) if BY_HAND.search(text)] == []


def test_the_version_is_printed(capsys):
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"knightbot {VERSION}\n"


@pytest.fixture
def install(monkeypatch):
    def install(folder):
        script = Path(folder, "knightbot").absolute()
        script.parent.mkdir(parents=True, exist_ok=True)
        script.write_text('#!/bin/sh\necho "$0" "$@"\n')
        script.chmod(0o755)
        return script

    monkeypatch.setenv("PATH", "")
    return install


@pytest.mark.skipif(os.name == "nt", reason="the script is a shell's")
@pytest.mark.parametrize("folder", [".venv/bin", "Шахи & (клуб)/it's/bin", ".", "../{here} beside/bin"])
@pytest.mark.parametrize("on_path", ["none", "this", "another"])
def test_a_spelt_command_runs_this_installation(monkeypatch, install, folder, on_path):
    script = install(Path(folder.format(here=Path.cwd().name)).resolve())
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(script.parent))
    monkeypatch.setenv(
        "PATH", {"none": "/nowhere", "this": str(script.parent), "another": str(install("old").parent)}[on_path]
    )
    command = spell("doctor --live")
    ran = subprocess.run(command, shell=True, capture_output=True, text=True, check=True).stdout
    assert Path(ran.removesuffix(" doctor --live\n")).samefile(script)
    assert command.startswith("knightbot ") == (on_path == "this")


@pytest.mark.skipif(os.name == "nt", reason="there is no sudo")
def test_a_command_is_given_the_way_that_this_one_was(monkeypatch, install):
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(Path("bin").absolute()))
    assert spell("run") == f"{sys.executable} -m bot run"
    script = install("bin")
    assert spell("run") == "bin/knightbot run"
    monkeypatch.setenv("SUDO_COMMAND", f"{script} setup")
    monkeypatch.setenv("LOGNAME", "club")
    assert spell("run") == f"sudo -u club {script} run"
    monkeypatch.setenv("KNIGHTBOT_COMMAND", "docker run club")
    assert spell("run") == "docker run club run"


def test_a_windows_path_is_quoted_whole_or_not_at_all():
    assert windows_command(r".venv\Scripts\knightbot.exe") == r".venv\Scripts\knightbot"
    assert windows_command(r"C:\Шахи & ми\knightbot.exe") == r'cmd /c call "C:\Шахи & ми\knightbot"'


@pytest.mark.skipif(os.name == "nt", reason="there is no sudo")
def test_the_services_folder_is_entered_only_after_sudo(monkeypatch, install):
    """Nobody else may enter it."""
    script = install("bin")
    monkeypatch.setattr("sysconfig.get_path", lambda _: str(script.parent))
    monkeypatch.setenv("SUDO_COMMAND", f"env -C /var/lib/knightbot {script} setup")
    monkeypatch.setenv("LOGNAME", "knightbot")
    unit = (Path(__file__).parents[2] / "deploy/knightbot.service").read_text()
    suggested = unit.split("KNIGHTBOT_COMMAND=")[1].split('"')[0]
    assert spell("run") == suggested.replace("/opt/knightbot/.venv/bin/knightbot", f"{script} run")

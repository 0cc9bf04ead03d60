import ast
import os
import re
import subprocess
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
def test_a_spelt_command_runs_this_installation(monkeypatch, install, folder):
    script = install(Path(folder.format(here=Path.cwd().name)).resolve())
    monkeypatch.setattr("sys.argv", [str(script), "setup"])
    monkeypatch.setenv("PATH", str(install("old").parent))
    ran = subprocess.run(spell("doctor --live"), shell=True, capture_output=True, text=True, check=True).stdout
    assert Path(ran.removesuffix(" doctor --live\n")).samefile(script)


def test_a_command_is_given_the_way_that_this_one_was(monkeypatch):
    monkeypatch.setattr("sys.argv", ["bot/__main__.py"])
    assert subprocess.check_output(spell("--version"), shell=True, text=True) == f"knightbot {VERSION}\n"
    monkeypatch.setenv("KNIGHTBOT_COMMAND", "docker run club")
    assert spell("run") == "docker run club run"


def test_a_windows_path_is_quoted_whole_or_not_at_all():
    assert windows_command(r".venv\Scripts\knightbot.exe") == r".venv\Scripts\knightbot"
    assert windows_command(r"C:\Шахи & ми\knightbot.exe") == r'cmd /c call "C:\Шахи & ми\knightbot"'

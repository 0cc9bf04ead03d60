"""No command destroys a file of the club's by being given its name."""

from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import main
from bot.storage.database import Database

OWN_FILES = [".env", "other/.env", "knightbot.db", "knightbot.db-copy", "knightbot.db-journal", "knightbot.db-lock"]


@pytest.fixture(autouse=True)
def folder():
    Database(Path("knightbot.db")).close()
    Path("other").mkdir()
    for name, text in {
        ".env": "# token",
        "notes.docx": "notes",
        "CHESS.DAT": "A5 C7",
        "other/club.pdf-lock": "",
    }.items():
        Path(name).write_text(text)
    for name in ("knightbot.db-copy", "other/club.pdf", "club.png"):
        Path(name).write_bytes(Path("knightbot.db").read_bytes())


def contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    "command",
    [
        *(f"backup {name}" for name in [*OWN_FILES, "notes.docx", "other", "other/club.pdf"]),
        *(f"olympiad CHESS.DAT {name}" for name in OWN_FILES),
        "path A5 C7 -o club.png",
        "sheet 1 easy -o other/club.pdf",
    ],
)
def test_it_is_refused_and_nothing_changes(capsys, command):
    before = contents()
    assert main(command.split()) == 2
    assert "another name" in capsys.readouterr().err
    assert contents() == before


def test_a_backup_replaces_an_earlier_one():
    assert main(["backup", "old.db"]) == 0
    with closing(Database(Path("knightbot.db"))) as database:
        database.run("CREATE TABLE later (x)")
    assert main(["backup", "old.db"]) == 0
    assert b"TABLE later" in Path("old.db").read_bytes()


def test_a_commit_waits_until_the_journal_is_gone_from_the_disk():
    with closing(Database(Path("knightbot.db"))) as database:
        assert database.row("PRAGMA synchronous") == (3,)

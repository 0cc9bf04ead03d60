import runpy
import shutil
from importlib.resources import files

from bot.catalogue import catalogue
from bot.storage import database


def test_stray_files_among_the_migrations_and_sentences_are_ignored(tmp_path, monkeypatch):
    sentences = catalogue("en")
    for package, folder in (("bot.storage", "migrations"), ("bot", "wording/locales/en")):
        shutil.copytree(files(package) / folder, tmp_path / folder)
        for name in (".DS_Store", "Thumbs.db", "._1.sql", "1 copy.sql", "1.sql~", "._chat.toml", "chat 2.toml"):
            (tmp_path / folder / name).write_bytes(b"\0\xff")
    for place in ("importlib.resources.files", "bot.catalogue.files"):
        monkeypatch.setattr(place, lambda _: tmp_path)
    assert runpy.run_path(database.__file__)["MIGRATIONS"] == database.MIGRATIONS
    assert catalogue.__wrapped__("en") == sentences

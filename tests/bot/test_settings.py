from pathlib import Path

import pytest

from bot.settings import Settings, SettingsError, load_settings
from tests.support.faults import TOKEN

ENV = Path(".env")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1251"])
@pytest.mark.parametrize(
    "line",
    [
        "TELEGRAM_BOT_TOKEN={}",
        ' TELEGRAM_BOT_TOKEN = " {} " ',
        "telegram_bot_token='{}'",
        "TELEGRAM_BOT_TOKEN=«{}»",
        'TELEGRAM_BOT_TOKEN="{}',
        "export TELEGRAM_BOT_TOKEN={} # ours",
    ],
)
def test_the_file_works_as_notepad_saves_it(encoding, line):
    ENV.write_bytes(
        f"{line.format(TOKEN)}\r\n# мова\r\nKNIGHTBOT_LANGUAGE=UK \r\nTELEGRAM_API_URL=\r\n".encode(encoding)
    )
    assert load_settings() == Settings(TOKEN, language="uk")


@pytest.mark.parametrize("quote", ["", '"', "'"])
def test_a_windows_path_keeps_its_backslashes(quote):
    ENV.write_text(rf"KNIGHTBOT_DATABASE={quote}\\server\new\bot.db{quote}")
    assert str(load_settings().database) == r"\\server\new\bot.db"


@pytest.mark.parametrize("name", ["Оля", "Іван", "Юра", "шахи", "ШАХИ", "гурток", "клуб", "бот", "Саша", "7б", "7-А"])
def test_a_cyrillic_path_in_windows_1251_is_kept(name):
    ENV.write_bytes(f"KNIGHTBOT_DATABASE=D:\\{name}\\bot.db\r\n".encode("cp1251"))
    assert str(load_settings().database) == f"D:\\{name}\\bot.db"


@pytest.mark.parametrize("comments", ["", "# мова\n", "# a long file\n" * 500], ids=["none", "cyrillic", "long"])
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16"])
def test_a_line_that_powershell_appended_gets_advice(comments, encoding):
    ENV.write_bytes(f"{comments}TELEGRAM_BOT_TOKEN={TOKEN}\n".encode() + "KNIGHTBOT_LANGUAGE=uk\r\n".encode(encoding))
    with pytest.raises(SettingsError, match="Save it as UTF-8"):
        load_settings()


def test_the_environment_wins_unless_it_is_blank(monkeypatch):
    ENV.write_text(f"TELEGRAM_BOT_TOKEN={TOKEN}\nKNIGHTBOT_LANGUAGE=uk")
    monkeypatch.setenv("TELEGRAM_BOT_TOKEN", "")
    monkeypatch.setenv("KNIGHTBOT_LANGUAGE", "en")
    assert load_settings() == Settings(TOKEN)


def test_the_example_file_gives_the_defaults():
    ENV.write_bytes((Path(__file__).parents[2] / ".env.example").read_bytes())
    assert load_settings() == Settings()


@pytest.mark.parametrize(
    ("name", "content", "advice"),
    [
        (".env.txt", "TELEGRAM_BOT_TOKEN={}", "Rename it"),
        (".env", "TELEGRAM_TOKEN={}", "must start with TELEGRAM_BOT_TOKEN="),
        (".env", "{}", "must start with TELEGRAM_BOT_TOKEN="),
        (".env", "TELEGRAM_BOT_TOKEN=my token is {}", "not a bot token"),
        (".env", "KNIGHTBOT_LANGUAGE={}", "en or uk"),
        (".env", "TELEGRAM_API_URL={}", "web address"),
        (".env", "KNIGHTBOT_STATUS_LISTEN={}", "host and a port"),
        (".env", "KNIGHTBOT_WEBHOOK_URL=https://127.0.0.1/{}", "Set both"),
    ],
)
def test_an_error_says_what_to_do_and_never_shows_the_token(name, content, advice):
    Path(name).write_text(content.format(TOKEN))
    with pytest.raises(SettingsError, match=advice) as error:
        load_settings()
    assert TOKEN not in str(error.value)
    assert TOKEN not in repr(Settings(TOKEN))

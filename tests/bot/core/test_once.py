import pytest

from bot.core.buttons import Button
from tests.support.club import text
from tests.support.failures import APOLOGY
from tests.support.faults import EDITS, MESSAGES
from tests.support.sketches import painted


@pytest.mark.parametrize(("command", "table"), [("/puzzle", "puzzles"), ("/play", "tours")])
def test_after_a_crash_the_answer_is_sent_and_the_effect_is_not_repeated(club, command, table):
    club.telegram.fail((*MESSAGES, *EDITS), 502, "Bad Gateway")
    club.telegram.say(club.pupil, club.private(), command)
    club.wait(2)
    club.kill()
    club.telegram.faults.clear()
    club.start()
    club.settle()
    first, *_, last = (call for call in club.telegram.calls if call.method == "sendPhoto")
    assert first.params == last.params
    assert [painted(file.data) for file in first.files.values()] == [club.image(club.last())]
    assert len(club.store.database.run(f"SELECT * FROM {table}")) == 1


def test_a_feature_that_fails_half_way_changes_nothing(club, monkeypatch, caplog):
    monkeypatch.setattr("bot.storage.results.Results.begin", lambda self, *_, **__: self.database.run("SELECT missing"))
    club.expect("no such column: missing", APOLOGY)
    assert "Sorry" in text(club.ask("/puzzle"))
    assert "Traceback" in caplog.text
    assert not club.store.database.run("SELECT * FROM puzzles")


def test_no_button_holds_more_than_telegram_takes(club):
    with pytest.raises(ValueError, match="64 bytes"):
        Button("…", "я" * 33)
    answer = club.ask("/path A1 Z26 26x26 avoid C10 D10 E10 F10 G10 H10 J10")
    assert club.press_data(answer, "1|path|123456789||26x26;0,675;;;236,237,238,239,240,241,243;") == ""
    assert club.press(answer, "Animate") == ""

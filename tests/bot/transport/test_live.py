import pytest

from bot.playground.standin import METHODS
from bot.settings import Settings
from bot.storage import StorageError
from bot.storage.database import claimed
from bot.storage.inbox import Inbox
from bot.transport.connection import FatalError, webhook_secret
from bot.transport.live import check_live
from tests.support.club import button, sentence, text
from tests.support.faults import TOKEN

HOOK = "https://127.0.0.1/knight"


def check(club, *, taps=True, presses=True, **settings):
    def invite(link):
        if taps:
            club.telegram.say(club.coach, club.private(club.coach), f"/start {link.partition('?start=')[2]}")

    def note(finding):
        findings.append(finding)
        if presses and finding.text == "Buttons.":
            message = club.last(chat := club.private(club.coach))
            club.telegram.press(club.coach, chat, message, button(message, "♞")["callback_data"])

    findings = []
    club.run(check_live(Settings(TOKEN, club.url, club.database, **settings), invite, note))
    return findings


def crowd(club, size):
    chats = [club.private(club.telegram.add_user("Pupil")) for _ in range(size)]
    for chat in chats:
        club.telegram.say(chat.members[0], chat, "/privacy")
    return chats


def test_everything_is_tried_and_the_tap_is_not_left_for_the_bot(club):
    club.stop()
    assert [finding.is_fine for finding in check(club)] == [True] * 13
    assert [toast["text"] for toast in club.telegram.toasts.values()] == [sentence("doctor.toast")]
    (keys,) = [call.params["reply_markup"]["inline_keyboard"] for call in club.telegram.calls_of("editMessageCaption")]
    assert [len(row) for row in keys] == [8] * 8
    assert {key.get("style") for row in keys for key in row} == {None, "primary", "success", "danger"}
    assert {len(sentence("doctor.toast", language)) for language in ("en", "uk")} == {45}
    assert list(club.private(club.coach).reactions.values()) == ["👀"]
    assert [bool(call.files) for call in club.telegram.calls_of("editMessageMedia")] == [True, False]
    assert not club.telegram.updates.pending
    club.start()
    assert "Running for" in text(club.ask("/status", club.coach))


def test_a_host_whom_the_check_replaces_is_told(club):
    club.ask(f"/start host_{club.store.host.invite()}")
    club.stop()
    check(club)
    assert text(club.last()) == sentence("host.replaced", name="Coach")


def test_tapping_only_start_passes_and_says_what_was_skipped(club):
    club.stop()
    findings = check(club, presses=False)
    assert all(finding.is_fine for finding in findings)
    assert [finding.text.split(",")[0] for finding in findings if "skipped" in finding.text] == ["A press of a button"]


def test_a_refused_toast_a_refused_reaction_and_a_changed_menu_are_each_named(club, monkeypatch):
    club.stop()
    club.telegram.fail(("answerCallbackQuery", "setMessageReaction"), 400, "Bad Request: no")
    monkeypatch.setitem(METHODS, "getMyCommands", lambda *_: [])
    faults = [finding.text.partition(":")[0] for finding in check(club) if not finding.is_fine]
    assert faults == ["A press of a button, and its toast", "A reaction", "The menus"]


def test_a_refusal_is_quoted_and_the_rest_is_still_tried(club):
    club.stop()
    club.private(club.coach).forbidden.add("animations")
    findings = check(club)
    refused, *untried = [finding.text for finding in findings if not finding.is_fine]
    assert "rights to send animations" in refused
    assert ["not tried" in line for line in untried] == [True, True]
    assert findings[-1].is_fine


@pytest.mark.parametrize("waiting", [3, 99, 230])
def test_every_waiting_update_is_answered_once_afterwards(club, waiting):
    club.stop()
    chats = crowd(club, waiting)
    assert all(finding.is_fine for finding in check(club))
    club.start()
    club.settle()
    assert [len(club.answers(chat)) for chat in chats] == [1] * waiting
    assert club.store.host.person().id == club.coach.id


def test_updates_that_cannot_be_stored_stay_with_telegram(club, monkeypatch):
    def fail(*_):
        raise StorageError("The disk is full.")

    club.stop()
    crowd(club, 120)
    monkeypatch.setattr(Inbox, "add", fail)
    with pytest.raises(StorageError):
        check(club)
    assert len(club.telegram.updates.pending) == 121


def test_a_bot_that_runs_here_or_elsewhere_is_named(club):
    with claimed(club.database), pytest.raises(FatalError, match="The bot is running"):
        check(club)
    with pytest.raises(FatalError, match="Another copy"):
        check(club, taps=False)


def test_only_our_own_webhook_is_taken_off_and_it_is_always_put_back(club):
    club.stop()
    club.telegram.webhook = {"url": HOOK}
    with pytest.raises(FatalError, match="with a webhook"):
        check(club)
    assert club.telegram.webhook == {"url": HOOK}
    with pytest.raises(FatalError, match="Nobody opened"):
        check(club, taps=False, webhook_url=HOOK)
    assert club.telegram.webhook["secret_token"] == webhook_secret(TOKEN)
    assert all(finding.is_fine for finding in check(club, webhook_url=HOOK))
    assert club.telegram.webhook["url"] == HOOK

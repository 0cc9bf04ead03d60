from tests.support.club import route


def upload(club, data, chat=None, **how):
    chat = chat or club.private()
    before = len(club.answers(chat))
    club.telegram.upload(club.pupil, chat, "chess.dat", data, **how)
    club.settle()
    return club.answers(chat)[before:]


def test_a_task_file_is_answered_with_the_picture_and_the_solution(club):
    picture, file = upload(club, "а5\r\nс7\r\n".encode("cp1251"))
    assert route(picture) == ["A5", "B3", "D4", "B5", "C7"]
    assert file["document"]["file_name"] == "CHESS.SOL"
    assert club.telegram.file(file["document"]["file_id"]) == b"4\nB3\nD4\nB5\nC7\n"


def test_a_bad_file_is_refused_with_its_line(club):
    (answer,) = upload(club, b"A5\nC9\n")
    assert "Line 2: C9 is off the board" in answer["text"]


def test_a_large_file_is_refused_unread(club):
    (answer,) = upload(club, b"A5 C7" + b" " * 70_000)
    assert "64 kB" in answer["text"]
    assert not club.telegram.calls_of("getFile")


def test_in_a_group_only_a_file_sent_as_a_reply_is_read(club):
    club.telegram.privacy_mode = False
    assert not upload(club, b"A5 C7", club.group)
    assert len(upload(club, b"A5 C7", club.group, reply_to=club.ask("/help", chat=club.group))) == 2

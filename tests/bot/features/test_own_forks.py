from random import Random

import pytest

from bot.features.sets.own import check_own, split_own
from bot.wording import Words
from tests.bot.features.test_homework import begin, tap
from tests.support.club import sentence, text

ROYAL = "r3k3/8/8/3N4/8/8/8/4K3 w - - 0 1"
BLACK = "1B4k1/pp6/5p2/4n3/4P2p/P3K2N/1P1R2r1/8 b - - 0 31"
TWO_KNIGHTS = "r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w KQkq - 0 5"
NO_FORK = "4k3/8/8/8/8/8/8/1N2K3 w - - 0 1"
MOVES = {ROYAL: "D5 C7", BLACK: "E5 C4", TWO_KNIGHTS: "G5 F7"}
TITLE = "Easy e4 until fri 18 Вилка"


def chapter(name, fen):
    position = f'[FEN "{fen}"]\n[SetUp "1"]\n' if fen else ""
    return (
        f'[Event "Forks: {name}"]\n[Site "https://lichess.org/study/AbCd1234/EfGh5678"]\n[Result "*"]\n'
        f'[Variant "Standard"]\n[StudyName "Forks"]\n[ChapterName "{name}"]\n{position}\n'
        f"{{ {'Find the move; it is hard. ' * 40} [%csl Gc7] }}\n1. Nc7+ (1. Nb6) 1... Kd7 *\n\n\n"
    )


STUDY = chapter("Royal", ROYAL) + chapter(TITLE, NO_FORK) + chapter("Black", BLACK) + chapter("Opening", "")


def moves(tasks):
    return [" ".join(map(task.board.name, task.solution)) for task in tasks]


def read(typed):
    own = check_own(Words("en"), split_own(typed, 12, is_list=True))
    return moves(own.tasks), [line.number for line in own.wrong]


def upload(club, chat, caption, content=STUDY):
    if chat is club.group:  # In privacy mode a bot is sent no captions, so the command is a reply to the file.
        file = club.telegram.upload(club.coach, chat, "study.pgn", content.encode())
        return club.say(caption, club.coach, chat, reply_to=file)
    before = len(club.answers(chat))
    club.telegram.upload(club.coach, chat, "study.pgn", content.encode(), caption=caption)
    club.settle()
    return club.answers(chat)[before:]


def names_the_others(message):
    named = {2: TITLE, 4: "Opening"}
    return all(sentence("own.line", number=number, text=name) in text(message) for number, name in named.items())


@pytest.mark.parametrize(
    "typed",
    [
        f"fork {ROYAL}",
        f"{ROYAL}\nвилка",
        "fork White: Ke1, Nd5\nBlack: Ke8, Ra8",
        "вилка Білі: Крe1, Кd5 Чорні: Крe8, Тa8",
        f"fork https://lichess.org/editor/{ROYAL.replace(' ', '_')}",
        chapter("Royal", ROYAL),
    ],
    ids=range(6),
)
def test_a_fork_may_be_given_in_any_way_that_a_position_may(typed):
    assert read(typed) == (["D5 C7"], [])


@pytest.mark.parametrize("seed", range(4))
def test_each_position_is_kept_or_named_however_they_are_listed(seed):
    fens = Random(seed).sample([*MOVES, NO_FORK], 4)
    expected = [MOVES[fen] for fen in fens if fen in MOVES], [fens.index(NO_FORK) + 1]
    assert read("; ".join(f"fork {fen}" for fen in fens)) == expected
    assert read("\n".join(["fork", *fens])) == expected
    assert read("".join(chapter("?", fen) for fen in fens)) == expected


def test_either_of_two_forks_solves_it(club):
    for square in ("C7", "F6"):
        club.ask("/puzzle fork r3k3/8/8/3N3r/8/8/PP6/K7 w")
        assert text(club.say(square)[0]).startswith("🎉")


def test_forks_stand_among_routes():
    typed = f"A1 B3\nfork {ROYAL}\nB1 C3\n{NO_FORK}\nB1 D2\nfork {BLACK}"
    assert read(typed) == (["A1 B3", "D5 C7", "B1 C3", "B1 D2", "E5 C4"], [])


@pytest.mark.parametrize("caption", ["/puzzle fork", "/puzzle вилки until fri 18:00 Kyiv", "/puzzle for 15 min"])
def test_a_study_is_posted_without_its_solutions(club, caption):
    left_out, post = upload(club, club.group, caption)
    assert names_the_others(left_out)
    assert not any(square in (text(left_out) + text(post)).upper() for square in ("C7", "C4"))
    (posted,) = club.store.sets.latest(club.group.id, 5)
    assert moves(posted.tasks) == ["D5 C7", "E5 C4"]
    assert bool(posted.deadline) == (caption != "/puzzle fork")


def test_a_file_of_positions_is_a_list(club):
    upload(club, club.group, "/puzzle fork", f"{ROYAL}\n{BLACK}\n")
    assert moves(club.store.sets.latest(club.group.id, 1)[0].tasks) == ["D5 C7", "E5 C4"]


def test_a_study_that_is_too_long_is_refused_by_its_count(club):
    (answer,) = upload(club, club.group, "/puzzle fork", chapter("Royal", ROYAL) * 40)
    assert sentence("mistake.count-limits", text=40, limit=12) in text(answer)


@pytest.mark.parametrize("caption", ["/homework", None])
def test_a_study_fills_a_draft_and_a_swapped_fork_is_put_back(club, caption):
    draft, private = begin(club), club.private(club.coach)
    if not caption:
        tap(club, draft, "My own")
    left_out, draft = upload(club, private, caption)
    assert names_the_others(left_out)
    tasks = club.store.drafts.latest(club.coach.id).tasks
    assert moves(tasks) == ["D5 C7", "E5 C4"]
    tap(club, draft, "Swap", "2")
    tap(club, club.last(private), "Put it back")
    assert club.store.drafts.latest(club.coach.id).tasks == tasks


def test_an_own_fork_is_printed(club):
    left_out, sheet = club.say(f"/sheet fork {ROYAL}; fork {NO_FORK}")
    assert sentence("own.left-out") in text(left_out)
    assert "document" in sheet
    left_out, sheet = upload(club, club.private(club.coach), "/sheet fork")
    assert names_the_others(left_out)
    assert "document" in sheet


def test_the_knight_that_is_named_moves(club):
    club.ask("/puzzle fork 3q2rk/8/8/4N1N1/8/8/8/6K1 w")
    assert [text(club.ask(move))[0] for move in ("Ngf7", "N5f3", "Nbf7", "Qc7", "Nef7")] == ["❌", "❌", "T", "T", "🎉"]


def test_a_win_is_claimed_only_if_no_reply_saves_both_pieces(club):
    club.ask(f"/puzzle fork {ROYAL}")
    assert "and wins a rook" in text(club.ask("Nc7"))
    club.ask("/puzzle fork 6k1/2r1r3/8/8/8/2N5/8/7K w")
    assert "rook on E7." in text(club.ask("Nd5"))


def test_a_fork_that_allows_mate_is_refused_with_the_mate(club):
    assert "allows mate" in text(club.ask("/puzzle fork 6k1/2r1r3/8/8/8/2N5/5PPP/6K1 w"))

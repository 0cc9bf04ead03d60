"""A game's picture: only the attacks that explain the answer, and the rest behind a button."""

import json
from dataclasses import replace
from io import BytesIO
from itertools import islice
from random import Random

import chess
import pytest
from PIL import Image

from bot.core.replies import Content, Edit, from_json, to_json
from bot.domain.notes import MOST_OBSTACLES, noted_route, with_every_attack
from bot.domain.people import Chat
from renderer import MovesPicture, Notes, PositionPicture, RouteAnimation, RoutePicture, Theme, WavePicture, draw
from renderer.layout import Layout
from renderer.themes import COLOURS, GOLD, GREEN, RED, WHITE
from solver import Board, game
from tests.renderer.looking import LIGHT, View, frames, same, squares
from tests.support.club import labels, sentence, text
from tests.support.games import lifted, played

BOARD = Board()
RUY_LOPEZ = "r1bq1rk1/2p1bppp/p1np1n2/1p2p3/3PP3/1BP2N1P/PP3PP1/RNBQR1K1 w"
FRIED_LIVER = "r1bqkb1r/pppp1ppp/2n2n2/4p1N1/2B1P3/8/PPPP1PPP/RNBQK2R w"
QUEEN_BEHIND = "rnbqkb1r/ppp2ppp/4pn2/3p2B1/2PP4/2N5/PP2PPPP/R2QKBNR b"
TRAPPED = "4k3/8/8/4b2N/8/8/8/4K3 w"
SHOW, HIDE = sentence("button.show-attacks"), sentence("button.hide-attacks")


def picture_of(fen, names, **more):
    route = squares(BOARD, names)
    return noted_route(RoutePicture(lifted(chess.Board(fen), route[0]), route, **more))


def view_of(club, message):
    return View(Image.open(BytesIO(club.image(message))), Layout.of_picture(BOARD))


def having(view, colour, share=0.9):
    return {BOARD.name(square) for square in range(64) if colour in view.colours(square, share)}


def tinted(view):
    plain = LIGHT.light_square, LIGHT.dark_square
    probes = (-0.47, 0.47), (0.47, 0.47), (0.47, -0.47)  # A passing line touches no more than two.
    return [at for at in range(64) if all(view.colours(at, 0.02, *probe)[0] not in plain for probe in probes)]


def test_the_ruy_lopez_shows_one_attack_and_a_shorter_way_shows_what_stops_it():
    assert picture_of(RUY_LOPEZ, "B1 D2 F1 E3 F5").notes == Notes((squares(BOARD, "C8 F5"),))
    assert picture_of("4k3/8/8/8/p7/8/2P5/N3K3 w", "A1 B3").notes == Notes((squares(BOARD, "A4 B3"),))
    assert picture_of("4k3/8/8/p7/8/8/N7/4K3 w", "A2 C3 B5 D4 C6").notes.attacks == (squares(BOARD, "A5 B4"),)


@pytest.mark.parametrize(
    "asked", ["/path B1 F5", "/map B1", "/moves B1", "/check B1 D2 C4", "/collect B1 F1 G3", "/path B1 H5"]
)
def test_one_button_shows_the_other_attacks_and_hides_them_again(club, asked):
    answer = club.ask(f"{asked} {RUY_LOPEZ}", club.pupil, club.group)
    before, caption = view_of(club, answer), text(answer)
    club.press(answer, SHOW, club.pupil)
    (shown,) = club.answers(club.group)
    assert len(tinted(before)) <= 1
    assert len(tinted(view_of(club, shown))) > 10
    assert text(shown) == f"{caption}\n{sentence('chess.legend')}"
    club.press(shown, HIDE, club.pupil)
    assert same(view_of(club, club.last(club.group)).image, before.image)
    assert text(club.last(club.group)) == caption


@pytest.mark.parametrize("asked", ["/path A1 B4 avoid Qd5", "/moves D4 8/8/8/7r/3N4/8/8/8 w", f"/tour B1 {RUY_LOPEZ}"])
def test_a_maze_and_a_tour_keep_their_red_squares(club, asked):
    answer = club.ask(asked)
    assert SHOW not in labels(answer)
    assert len(tinted(view_of(club, answer))) > 10


@pytest.mark.parametrize("asked", ["/moves H5", "/map H5", "/path H5 A2", "/path H5 A1"])
def test_a_trapped_knight_shows_who_covers_each_square(club, asked):
    view = view_of(club, club.ask(f"{asked} {TRAPPED}"))
    assert having(view, RED, 0.1) - {"A1", "B2", "C3", "D4"} == {"G7", "F6", "F4", "G3"}
    assert "E5" in having(view, LIGHT.threat)


def test_the_question_where_to_shows_a_game_without_red_squares(club):
    assert tinted(view_of(club, club.ask(f"/collect B1 {RUY_LOPEZ}"))) == []


def test_the_reply_and_the_fork_are_shown_with_their_own_move():
    assert picture_of(QUEEN_BEHIND, "F6 H5").notes.reply == squares(BOARD, "G5 D8")
    assert picture_of(QUEEN_BEHIND, "F6 H5", step=0).notes == Notes()
    steps = [having(View.of(picture_of(FRIED_LIVER, "G5 F7 H8", step=step)), GOLD) for step in range(3)]
    assert steps == [set(), {"D8", "H8"}, set()]


def test_a_piece_taken_on_the_way_stands_until_the_knight_comes_and_then_has_a_plate():
    picture, f7 = picture_of(FRIED_LIVER, "G5 F7 H8"), BOARD.square("F7")
    first, *_, last = (view for view, _ in frames(draw(RouteAnimation(picture)), picture.board))
    start = View.of(replace(picture, step=0, notes=Notes()))
    for view, is_taken in ((start, False), (first, False), (View.of(picture), True), (last, True)):
        assert (view.colours(f7, 0.04, right=0.28, down=-0.1) == [WHITE]) == is_taken
    assert (having(first, GOLD), having(last, GOLD)) == (set(), {"D8"})


def test_a_piece_stays_in_sight_while_the_knight_flies_to_take_it():
    picture, f7 = picture_of(FRIED_LIVER, "G5 F7"), BOARD.square("F7")
    (opening, _), (take_off, _), *_ = frames(draw(RouteAnimation(picture)), picture.board)
    assert same(take_off.part(f7, 0.1), opening.part(f7, 0.1))
    assert GREEN in take_off.colours(f7, 0.7)


def test_in_played_positions_the_notes_are_few_and_true_and_hide_no_piece():
    dice = Random(7)
    for position, start in islice(played(dice), 30):
        board = lifted(position, start)
        route = dice.choice(list(game.reach(board, start).values()))
        picture = noted_route(RoutePicture(board, route))
        assert len(picture.notes.attacks) <= MOST_OBSTACLES + 1
        for attacker, square in picture.notes.attacks:
            alone = chess.Board(None)
            alone.set_piece_at(attacker, position.piece_at(attacker))
            assert position.color_at(attacker) != position.turn
            assert square in alone.attacks(attacker)
        assert not with_every_attack(picture).notes.lost & set(route)
        changed = View.of(picture).changed(View.of(PositionPicture(board)), share=0.08)
        seen = {63 - square for square in changed} if board.knight_is_black else changed
        assert not seen & board.occupied - set(route)


@pytest.mark.parametrize("theme", Theme)
def test_the_last_move_is_tinted_and_its_squares_keep_their_colours_apart(theme):
    move = squares(BOARD, "G1 F3")
    view = View.of(PositionPicture(BOARD, move), theme)
    assert view.changed(View.of(PositionPicture(BOARD), theme)) == set(move)
    assert [view.colours(square)[0] for square in reversed(move)] == list(COLOURS[theme].moved)


@pytest.mark.parametrize(("scene", "flag"), [(MovesPicture, "shows_forks"), (WavePicture, "shows_tactics")])
def test_a_stored_scene_from_before_notes_still_opens(scene, flag):
    reply = Edit(Chat(1), 2, Content("", scene=scene(lifted(chess.Board(RUY_LOPEZ), 1), 1)))
    (stored,) = json.loads(to_json([reply]))
    old = stored["content"]["scene"]
    stored["content"]["scene"] = {name: old[name] for name in old.keys() - {"notes", "squares", "reached"}} | {
        flag: True
    }
    assert from_json(json.dumps([stored])) == [reply]
    assert tinted(View.of(reply.content.scene))


def test_notes_are_stored_with_their_scene():
    replies = [Edit(Chat(1), 2, Content("", scene=with_every_attack(picture_of(QUEEN_BEHIND, "F6 H5"))))]
    assert from_json(to_json(replies)) == replies

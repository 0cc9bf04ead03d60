from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.core.replies import Content, Send, from_json, to_json
from bot.domain.people import Chat
from renderer import ProgressCard, Theme, draw
from renderer.lettering import writing
from renderer.themes import COLOURS, GOLD
from tests.renderer.looking import same

CHAPTERS = tuple((f"Розділ {number}", (3, 2, 1, 0, 0)[: 3 + number % 3]) for number in range(8))
CARD = ProgressCard("Учень", CHAPTERS, ("Зірки: 48 з 93", "Задачі: 5"), ((5, "Задачі"),), ((2, 3),))


def seen(card, theme=Theme.LIGHT):
    return Image.open(BytesIO(draw(card, theme))).convert("RGB")


def differences(image, other):
    """A mask of the pixels that visibly differ. Each card has its own palette, which may shift a colour slightly."""
    return ImageChops.difference(image, other).convert("L").point(lambda difference: 255 * (difference > 16))


def unlike(image, colour):
    return differences(image, Image.new("RGB", image.size, colour))


def written(text, room=600):
    return writing(text, 40, room).parts[0][0]


@pytest.mark.parametrize("theme", Theme)
def test_each_star_adds_gold(theme):
    cards = [ProgressCard("", (("", (stars, 0)),), ()) for stars in range(4)]
    gold = [unlike(seen(card, theme), GOLD).histogram()[0] for card in cards]
    assert gold == sorted(set(gold))


def test_each_finished_homework_adds_gold():
    cards = [ProgressCard("", (), (), (), ((5, 5),) * done + ((4, 5),) * (8 - done)) for done in range(9)]
    gold = [unlike(seen(card), GOLD).histogram()[0] for card in cards]
    assert gold == sorted(set(gold))


def test_each_lesson_has_a_square_of_its_own_in_reading_order():
    def card(*stars):
        return seen(ProgressCard("", (("", stars[:3]), ("", stars[3:])), ()))

    empty = card(*[0] * 6)
    boxes = [differences(empty, card(*(3 * (n == at) for n in range(6)))).getbbox() for at in range(6)]
    assert all(boxes[n][2] <= boxes[n + 1][0] for n in (0, 1, 3, 4))
    assert all(boxes[n][3] <= boxes[n + 3][1] for n in range(3))


@pytest.mark.parametrize("theme", Theme)
@pytest.mark.parametrize(("chapters", "lessons"), [(0, 0), (1, 1), (8, 5), (12, 9)])
def test_a_card_fits_a_photo_and_long_words_keep_off_its_edges(theme, chapters, lessons):
    long = "Щ" * 300
    earned = ((10**9, long),) * 3, ((11, 12), (5, 5)) * 20
    image = seen(ProgressCard(long, ((long, (3,) * lessons),) * chapters, (long, long), *earned), theme)
    left, top, right, bottom = unlike(image, COLOURS[theme].frame).getbbox()
    assert max(image.size) <= 1280
    assert min(left, top, image.width - right, image.height - bottom) >= 20


def test_a_lesson_cannot_have_four_stars():
    with pytest.raises(ValueError, match="0 to 3 stars"):
        draw(ProgressCard("", (("", (4,)),), ()))


def test_every_ukrainian_letter_has_a_shape_of_its_own():
    letters = "абвгґдеєжзиіїйклмнопрстуфхцчшщьюя"
    shapes = {written(letter).tobytes() for letter in f"{letters}{letters.upper()}’× "}
    assert len(shapes) == 2 * len(letters) + 3


@pytest.mark.parametrize("text", ["🐴 Мій кінь ❤️", "Мій 👨‍👩‍👧 кінь", "Мій\nкінь馬\0", "Міи\u0306 кінь"])
def test_what_the_font_lacks_leaves_no_trace(text):
    assert same(written(text), written("Мій кінь"))


def test_a_long_line_ends_in_an_ellipsis():
    line = written("Ш" * 50, room=300)
    right = line.getbbox()[2]
    assert 250 < right <= 300
    assert line.crop((right - 15, 0, right, line.height)).getbbox()[1] > line.height / 2


def test_threads_draw_the_same_cards():
    cards = [replace(CARD, title=f"Учень {number}") for number in range(4)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw, cards))
    assert together == list(map(draw, cards))
    assert len(set(together)) == len(cards)


def test_a_card_can_wait_in_the_database():
    replies = [Send(Chat(1), Content("", scene=CARD))]
    assert from_json(to_json(replies)) == replies


def test_a_card_that_was_stored_without_totals_is_drawn():
    (card,) = from_json('[{"kind": "card", "title": "A", "chapters": [["B", [3, 0]]], "footer": ["C", "D", "E"]}]')
    assert unlike(seen(card), GOLD).histogram()[0]

"""The words and letters that the reader knows, in English, Ukrainian and Russian. All are in lower case."""

import re
from enum import Enum, auto
from typing import TypeVar

from solver import Piece

Meaning = TypeVar("Meaning")


def by_word(spellings: dict[Meaning, str]) -> dict[str, Meaning]:
    """A table from each of the space-separated spellings to its meaning."""
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


class Keyword(Enum):
    FROM = auto()
    TO = auto()
    ONTO = auto()
    """Either "to" (а5 на с7) or "on" (ферзь на d5)."""
    VIA = auto()
    BACK = auto()
    """The path's start and end change places."""
    CLOSED = auto()
    OPEN = auto()
    TOUR = auto()
    SYMMETRIC = auto()
    MAGIC = auto()
    ANOTHER = auto()
    TAKE = auto()
    IGNORE = auto()
    """The knight may land on squares that the pieces attack."""
    EXCHANGES = auto()
    """The knight may land on an attacked square if it is not lost there."""
    STRICT = auto()
    """It may land on no attacked square."""
    AVOID = auto()
    BLACK = auto()
    """Said of a piece to avoid, or of the knight in a real position."""
    WHITE = auto()
    WARNSDORFF = auto()
    NEXT_MESSAGE = auto()
    """Stands between the messages of a question that was given in parts. No word spells it."""
    FILLER = auto()


def _adjectives(stems: str) -> str:
    endings = ("ий", "а", "е", "о", "і", "у", "им", "ый", "ая", "ое", "ым")
    return " ".join(stem + ending for stem in stems.split() for ending in endings)


KEYWORDS = by_word(
    {
        Keyword.FROM: "from start starting з із зі від старт початок с со из от начало",
        Keyword.TO: "to end ending finish до фініш кінець финиш конец",
        Keyword.ONTO: "on at in на в у",
        Keyword.VIA: "via through thru через",
        Keyword.BACK: "back backwards назад навпаки обратно",
        Keyword.CLOSED: "closed close " + _adjectives("замкнен замкнут закрит закрыт"),
        Keyword.OPEN: "open " + _adjectives("відкрит открыт незамкнен незамкнут"),
        Keyword.AVOID: (
            "avoid avoiding without except wall walls piece pieces без крім окрім оминути оминаючи уникати уникаючи "
            "стіна стіни фігура фігури кроме минуя стена стены фигура фигуры"
        ),
        Keyword.TAKE: "take takes taking capture взяти візьми збити побити забрати взять",
        Keyword.IGNORE: "ignore ignoring ігнорувати ігноруй игнорировать",
        Keyword.EXCHANGES: "exchanges exchange розміни розмін розмінами розміном размены размен разменами",
        Keyword.STRICT: "strict strictly " + _adjectives("сувор строг"),
        Keyword.TOUR: "tour обхід обход",
        Keyword.SYMMETRIC: "symmetric symmetrical symmetry симетрія " + _adjectives("симетричн симметричн"),
        Keyword.MAGIC: "magic magical магія магический " + _adjectives("магічн"),
        Keyword.ANOTHER: "another ще другой " + _adjectives("інш"),
        Keyword.BLACK: "black чорний чорна чорні чорним чорного чорними черный черным",
        Keyword.WHITE: "white білий білі білим білого білими белый белым",
        Keyword.WARNSDORFF: "warnsdorff warnsdorf warnsdorffs warnsdorff's "
        + " ".join(f"варнсдор{f}{ending}" for f in ("ф", "фф") for ending in ("", "а", "у", "ом")),
        Keyword.FILLER: (
            "by rule правило правилом правилу за "
            "attacks атаки удари please pls plz thanks the and then x board size square squares path route "
            "будь ласка дякую і й та потім х дошка дошці шахівниця шахівниці розмір поле поля "
            "shortest найкоротший кратчайший шлях пожалуйста спасибо и потом доска доске размер путь маршрут"
        ),
    }
)

TIMES = frozenset({"x", "х", "ч", "×", "*", "✕", "✖", "⨯", "by", "на"})
"""What stands between the sides of a size. The `x` key types ч."""

PIECE_NAMES = by_word(
    {
        Piece.KING: "♔ ♚ king король короля",
        Piece.QUEEN: "♕ ♛ queen ферзь ферзя королева королеви королевы",
        Piece.ROOK: "♖ ♜ rook тура тури туру ладья ладьи ладью",
        Piece.BISHOP: "♗ ♝ bishop слон слона",
        Piece.KNIGHT: "♘ ♞ knight horse кінь коня конем конь конём",
        Piece.PAWN: "♙ ♟ pawn пішак пішака пешка пешки пешку",
    }
)

PIECE_MARKS = by_word(
    {
        Piece.KING: "кр kp кp kр k",
        Piece.QUEEN: "q ф",
        Piece.ROOK: "r т л",
        Piece.BISHOP: "b с",
        Piece.KNIGHT: "n к",
        Piece.PAWN: "p п",
    }
)
"""Кр is here in every mix of the two alphabets."""

FOREIGN_MARKS = by_word({"N": "s c j", "Q": "d h", "R": "t w v", "B": "l g f a"})
"""Our letter for a piece's in German, Polish, French, Spanish or Czech. They disagree, so it is only suggested."""

CYRILLIC_FILES = by_word(
    {"a": "а", "b": "в б бе", "c": "с ц це", "d": "д де", "e": "е є э", "f": "ф еф эф", "g": "г ґ ж же", "h": "н аш"}
)
"""By look or by sound. These are taken as they stand."""

LOOK_ALIKES = dict(zip("іјкмортух", "ijkmoptyx", strict=True))
"""Cyrillic letters that look like the columns of wider boards.

One is accepted only if the Latin letter on the same keyboard key is not also a column of the board.
"""

LATIN_KEYS = str.maketrans("йцукенгшщзфіывапролдячсмить", "qwertyuiopassdfghjklzxcvbnm")
"""From the Ukrainian and Russian keyboard layouts to the letters on the same keys."""


RULES = (Keyword.EXCHANGES, Keyword.STRICT)
"""The two rules for which squares are safe."""
PATTERNS = (Keyword.SYMMETRIC, Keyword.MAGIC, Keyword.ANOTHER)
"""They choose among a question's tours."""


def is_known(word: str) -> bool:
    return word in KEYWORDS or word in PIECE_NAMES


_OPENER = re.compile(
    r"""\b(?:how\ (?:many|far|long|about|to|(?:do|does|can|would|should)\b)|what(?:'?s|\ is|\ are)\ the
    |what\ (?:about|if)|(?:can|could)\ (?:i|we|you|a|the|my)|is\ there|now|instead
    |скільки|сколько|як|как|який|какой|чи\ (?:мож\w+|зможе|є)|якщо|если|тепер|теперь|щодо)\b""",
    re.IGNORECASE | re.VERBOSE,
)
_QUESTION_WORDS = re.compile(
    r"""\b(?:(?:it|knight)\ takes?(?=\ (?:to|from|for|a|the)\b)|to(?=\ (?:get|go|move|jump|reach)\b)|an?(?=\ [a-z]{3})
    |how|many|far|long|about|what'?s?|if|is|are|there|it|do|does|can|could|would|will|should|i|we|you|my|me|for|now
    |instead|moves?|jumps?|steps?|needs?|needed|get|go|way|fastest|quickest|fewest|minimum|between|find|show
    |скільки|сколько|як|как|який|какой|чи|мож[ен]\w*|зможе|є|якщо|если|тепер|теперь|щодо|ход(?:ів|и|ов)|стрибків|кроків
    |треба|потрібно|нужно|надо|щоб|аби|чтобы|коню|коневі|мені|між|найшвидше|дійти|дістатис[ья]|потрапити|пройти|дойти
    |добраться|попасть)\b(?!\ ?[0-9]+\b(?!\ ?[xх×]))""",
    re.IGNORECASE | re.VERBOSE,
)
_AND = re.compile(r"^\W*а\b(?=\W+(?:[^\W0-9]|[0-9]+[xх×]))", re.IGNORECASE)
"""The Ukrainian word that opens a question. Before a rank, it is a file."""
_ANOTHER_ONE = re.compile(r"\b(another|ще) (?:one|один)\b", re.IGNORECASE)


def without_question_words(text: str) -> str:
    """A plain question in the reader's own words: "how many moves from g1 to d5?" gives "from g1 to d5?"."""
    text = _ANOTHER_ONE.sub(r"\1", _AND.sub(" ", text))
    if not _OPENER.search(text):
        return text
    return re.sub(r"\breach\b", "to", _QUESTION_WORDS.sub(" ", text), flags=re.IGNORECASE)

"""Reads what a child types in place of tapping a button, or just to be polite."""

import re
from contextlib import suppress
from enum import StrEnum

from bot.reading.folding import fold
from bot.reading.grammar import read_moves
from bot.reading.mistakes import Mistake
from bot.reading.vocabulary import KEYWORDS, Keyword
from solver import Board, Route

_LONGEST = 60


class Intent(StrEnum):
    """A button's word, a greeting, thanks, or the question of how a knight moves.

    The value is stored in place of the person's own words, so `read_intent` must read it back as the same intent.
    """

    HINT = "hint"
    UNDO = "undo"
    RESTART = "restart"
    LEAVE = "leave"
    GIVE_UP = "give up"
    ANSWER = "show the answer"
    NEXT = "next"
    CONTINUE = "continue"
    ANOTHER = "another puzzle"
    CHAPTERS = "chapters"
    KNIGHT = "how does the knight move"
    HELLO = "hello"
    THANKS = "thanks"


GOING_ON = (Intent.NEXT, Intent.CONTINUE)

_BACK = (
    "(?:undo|(?:go |take (?:it |that )?)?back|(?:(?:по)?верн\\w+ )?назад|поверн(?:и|іть|ути)"
    "|скасу(?:вати|й|йте)|відмін(?:а|и|ити)|отмена)"
)
_MOVES = r"(?:moves?|steps?|хід|ход\w*|крок\w*)"
_BACK_BY = re.compile(
    f"{_BACK} (?:на )?([1-9][0-9]{{0,2}})(?: {_MOVES})?(?: back| назад)?|(?:на )?([1-9][0-9]{{0,2}}) {_MOVES} {_BACK}"
)
_SPELLINGS = {
    Intent.HINT: (
        r"(?!.*(?:\b(?:no|without|без|(?:not|t|dont) (?:want|need|give)|не (?:треба|хочу|потріб|дава|підказ|надо)\w*)\b"
        r"|thank|дяку|спасиб))"
        r".*\b(?:hints?|clue|підка[зж]\w*|подска[зж]\w*|help me|(?:допо|по)мо[жг]\w*[иь]|помогите)\b.*"
        "|(?:i (?:am |m )?|im )?stuck|i need help|can you help"
    ),
    Intent.UNDO: (
        f"{_BACK}(?: (?:(?:my|the|last|a|one|останній|один) )*(?:{_MOVES}|it|that))?|(?:one )?{_MOVES} {_BACK}"
    ),
    Intent.RESTART: (
        "restart|reset|again|rematch|(?:start|play) (?:over|again)|заново|наново|спочатку|знову|ще раз|реванш|сначала"
    ),
    Intent.LEAVE: "leave|stop|quit|exit|cancel|стоп|вийти|вихід|досить|выйти|хватит",
    Intent.GIVE_UP: "(?:i )?(?:give up|resign)|(?:все )?(?:я )?[зс]даюс[ья]|здатис[ья]",
    Intent.ANSWER: "(?:show (?:me )?)?(?:the )?(?:answer|solution)|(?:пока[жз]\\w+ )?(?:відповідь|розв ?язок)",
    Intent.NEXT: "next|skip|далі|наступн[аий]+|пропустити|дальше|далее",
    Intent.CONTINUE: (
        "continue|back to the board|продовжити|до шахівниці"
        "|(?:and |so )?what (?:now|(?:do|should|must) i do|to do|(?:is|s) the task)(?: now| here| next)?"
        "|(?:[аіи] )?(?:що|шо|что) (?:\\w+ ){0,2}(?:з?робити|делать)(?: \\w+)?"
        "|яке завдання|як грати|how (?:do i|to) (?:play|move)|(?:what are )?(?:the )?rules|(?:які )?правила"
        "|(?:i )?(?:don ?t|do not) (?:know|understand|get it)(?: what to do)?"
        "|(?:я )?не (?:знаю|розумію|зрозумі\\w+|понимаю)(?: що робити)?"
    ),
    Intent.ANOTHER: "(?:another|new) puzzle|(?:ще|нова|інша) задача",
    Intent.CHAPTERS: "chapters|розділи",
    Intent.KNIGHT: (
        "how (?:does|do|can) (?:the |a |my )?(?:knight|horse)s? (?:move|jump|go)"
        "|(?:а )?(?:як|как) (?:(?:ходит[ьи]|стриба\\w+)(?: к[іо]н\\w+)?|к[іо]н\\w+ (?:ходит[ьи]|стриба\\w+))"
    ),
    Intent.HELLO: (
        "(?:hi|hello|hey|good (?:morning|evening)|прив[іе]т|вітаю|добр[^ ]* (?:день|дня|ран|веч)[^ ]*)(?: .*)?"
    ),
    Intent.THANKS: "(?:thanks|thank you|thx|дякую|спасибі|спасибо)(?: .*)?",
}
_CHANGES_MEANING = re.compile(
    "not|no|t|dont|cant|or|why|undo|back|instead|не|ні|чи|або|чому|назад|скасу.*|замість|почему|нет|или|вместо"
)
_ASIDE = re.compile(
    r"\b[0-9]+\s*(?::|(?:moves?|jumps?|хід|ход\w*|стриб\w*)\b)"
    r"|^\W*(?:(?:oh|oops|ой|а)\W+)?(?:(?:no|ні|нет)\b\W*)+|\b(?:or not|чи ні|или нет|не знаю|don'?t know)\b"
)
"""Remarks that can be dropped from around moves: a count of moves, an opening "no", and words of doubt."""
_MUSING = re.compile(
    r"(?<!\S)(?:i (?:think|guess|believe)(?: it['’]?s| it is)?|maybe|perhaps|probably|(?:how|what) about|is it"
    r"|my answer(?: is)?|h?m{2,}|hm|(?:я )?(?:думаю|гадаю|вважаю)(?:,? що)?|(?:мені )?здається"
    r"|мабуть|може|можливо|напевно|моя відповідь|по-моєму|наверное|может)[,:.?!]*(?!\S)",
    re.IGNORECASE,
)
_POLITE = re.compile(r"\b(?:please|pls|будь ласка|пожалуйста)\b")


def read_intent(text: str) -> Intent | None:
    """The intent, if the whole text is one, with no squares in it."""
    if len(text) > _LONGEST or any(map(str.isdigit, text)):
        return None
    words = _bare_words(text)
    return next((intent for intent, spelling in _SPELLINGS.items() if re.fullmatch(spelling, words)), None)


def read_take_back(text: str) -> int | None:
    """How many moves to take back, if the whole text asks for a number of them: "undo 3"."""
    found = _BACK_BY.fullmatch(_bare_words(text)) if len(text) <= _LONGEST else None
    return int(found[1] or found[2]) if found else None


def _bare_words(text: str) -> str:
    return " ".join(_POLITE.sub("", " ".join(re.findall(r"[^\W_]+", fold(text).lower()))).split())


def without_musing(text: str) -> str:
    """The text without phrases that only say that it is a guess: "I think b3 d4" gives "b3 d4"."""
    rest, count = _MUSING.subn("", text)
    return rest.strip(" ,") if count else text


def read_moves_among_words(text: str, board: Board) -> Route:
    """The squares of a text that holds moves, alone or in a sentence. Raises the Mistake in the text as it stands."""
    try:
        return read_moves(text, board)
    except Mistake:
        with suppress(Mistake):
            if squares := read_moves(squares_among_words(text), board):
                return squares
        raise


def squares_among_words(text: str) -> str:
    """Picks the squares out of a sentence: "I think b3 d4" gives "b3 d4".

    The result is empty if a word could change what they mean, as "not" or "avoid" would.
    """
    words = re.findall(r"[^\W_]+", _ASIDE.sub(" ", fold(text).lower()))
    if any(_CHANGES_MEANING.fullmatch(word) or KEYWORDS.get(word) is Keyword.AVOID for word in words):
        return ""
    squares = [word for word in words if any(map(str.isdigit, word))]
    return " ".join(squares) if all(re.fullmatch(r"[^\W\d]{1,2}[0-9]{1,2}", square) for square in squares) else ""

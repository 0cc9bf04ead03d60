"""Turns typed words into a question: its board, its squares in order, its options and its obstacles."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import groupby

from bot.domain.positions import all_knights, backwards, fen, knights, placed, with_start_implied
from bot.domain.questions import MAX_ROUTE, MAX_SIDE, MAX_STARS, Form, Fragment, Phrase, Question
from bot.reading.atoms import Shape, split_atoms
from bot.reading.clauses import Clauses, Role, read_clauses
from bot.reading.fen import game_notes, has_position, played_in, split_position
from bot.reading.folding import fold_message
from bot.reading.mistakes import Cause, Mistake
from bot.reading.numerals import coordinate_base, find_grid, spell_grid, spell_pairs
from bot.reading.pgn import find_line
from bot.reading.printouts import read_printout
from bot.reading.ranges import walls_in_ranges
from bot.reading.tokens import Place, Size, Token, read_tokens, retype, strip_pasted_caption, without_heading_question
from bot.reading.vocabulary import PATTERNS, RULES, Keyword, without_question_words
from solver import Board, Piece, Square
from solver.tactics import turned

_BOARD_OPTIONS = {Keyword.AVOID, Keyword.IGNORE, *RULES}
_PATH_OPTIONS = {Keyword.TO, Keyword.TAKE, Keyword.VIA, Keyword.BACK}
_OPTIONS = {Keyword.CLOSED, Keyword.OPEN, Keyword.TOUR, Keyword.WARNSDORFF, *_PATH_OPTIONS, *_BOARD_OPTIONS}
_OPTIONS_OF_FORM = {
    Form.PAIR: _PATH_OPTIONS | _BOARD_OPTIONS,
    Form.TOUR: _OPTIONS - _PATH_OPTIONS | {Keyword.TO},
    Form.SQUARE: {Keyword.TOUR, *_BOARD_OPTIONS},
    Form.ROUTE: _OPTIONS - {Keyword.WARNSDORFF, Keyword.BACK},
    Form.STARS: _BOARD_OPTIONS,
}
PASSED_OVER = "[passed over]"
"""A line of a fragment's words. It stands for those that were not kept."""
_BUTTON_SIGNS = re.compile(r"[;|#]|^[\s;|#<>]+")
"""Signs that mean nothing in a question, but would in the data of a button that carries its words."""
_SMALLEST_TOUR = 8
_FIRST_MOVE_NUMBER = re.compile(r"(?:\D|\b[0-9]+[xх×*][0-9]+\b)*\b[0-9]+\s*[.):](?!\D+[0-9]+[-–x:]\w)")
"""The "1." that opens a list of moves. It does not match the long notation, "1. Na1-b3", which names the start."""


def read_question(
    text: str,
    form: Form,
    earlier: str = "",
    *,
    max_side: int = MAX_SIDE,
    prefers_exchanges: bool = False,
    takes_via: bool = False,
    takes_patterns: bool = False,
) -> Question:
    """The question that a command's words ask. Raises Mistake.

    `earlier` holds the words of a fragment. Both are read as one question.
    With `prefers_exchanges`, a position with both kings counts exchanges unless the words say otherwise.
    """
    text = fold_message(text)
    notes = game_notes(text)
    played = played_in(text if has_position(text) else earlier)
    position, text = split_position(text)
    parts = [split_position(line) for line in earlier.splitlines() if line != PASSED_OVER]
    position = position or next((board for board, _ in parts if board), None)
    notes += (Phrase("note.abridged"),) if PASSED_OVER in earlier else ()
    line: tuple[Board, ...] = ()
    if form is Form.ROUTE:
        if position and position.is_game:
            position, line, text = _with_line_played(position, text)
        text, left_out = read_printout(without_heading_question(text))
        text, faults = spell_grid(grid, max_side) if (grid := find_grid(text)) else (text, ())
        notes += faults + left_out
    else:
        text = without_question_words(text)
    read = partial(
        _read_words,
        form=form,
        earlier=[words for _, words in parts if words.strip()],
        is_abridged=bool(notes),
        position=position,
        played=played,
        max_side=max_side,
        prefers_exchanges=prefers_exchanges,
        options=(_OPTIONS_OF_FORM[form] - (set() if takes_via else {Keyword.VIA})).union(PATTERNS * takes_patterns),
    )
    if (first := coordinate_base(text)) is None:
        return _with_journey(_with_added_knight(replace(read(text), notes=notes, line=line)), form, played)
    question = replace(read(spell_pairs(text, first)), pairs_from=first, notes=notes)
    if first == 1:
        with suppress(Mistake):
            return replace(question, other_reading=read(spell_pairs(text, 0)))
    return replace(question, other_reading=None)


def _with_line_played(position: Board, text: str) -> tuple[Board, tuple[Board, ...], str]:
    """Plays a line in which both sides move, if the text has one. Raises Mistake.

    Returns the position in which the knight sets out, that before each of its moves, and the text with its squares.
    """
    from solver.game.notation import IllegalMoveError, play_line  # Only now: python-chess is slow to load.

    moves, rest = find_line(text)
    if not moves:
        return position, (), text
    try:
        route, boards = play_line(fen(position), moves)
    except IllegalMoveError as error:
        if error.args[0] == moves[0]:  # It is no line, or the knight's first move is wrong: marking will say so.
            return position, (), text if not moves[0].startswith("N") else f"1. {moves[0]} {rest}"
        raise Mistake(Cause.ILLEGAL_MOVE, text=error.args[0]) from None
    if not route:
        raise Mistake(Cause.ONLY_KNIGHT, text=moves[0])
    return boards[0], boards, f"{names(route, position)} {rest}"


def _with_added_knight(question: Question) -> Question:
    """The question with a note, if its start is an empty square of a game."""
    board, fragment = question.board, question.fragment
    start = None if question.lacks_start or question.line else next(iter(question.squares), None)
    if start is None or not (board.is_game and fragment) or len(board.occupied) < len(fragment.board.occupied):
        return question
    note = Phrase("note.black-knight" if board.knight_is_black else "note.white-knight", {"square": board.name(start)})
    return replace(question, notes=(*question.notes, note))


def _with_journey(question: Question, form: Form, played: str) -> Question:
    """The question with a note of how many moves its knight took to the target in the game, if it got there."""
    if form is not Form.PAIR or len(question.squares) != 2 or question.via is not None:
        return question
    start, end = map(question.board.name, question.squares)
    for first, *later in (journey.split("-") for journey in played.strip("[]").split()):
        if first == start != end and end in later:
            note = Phrase("played.reached", {"square": end, "moves": Phrase.moves(later.index(end) + 1)})
            return replace(question, notes=(*question.notes, note))
    return question


def _read_words(
    text: str,
    form: Form,
    earlier: list[str],
    is_abridged: bool,
    position: Board | None,
    played: str,
    max_side: int,
    prefers_exchanges: bool,
    options: set[Keyword],
) -> Question:
    """Reads the question once its FEN is taken out, and any grid or pairs of numbers are spelled as squares."""
    usual, all_words = position or Board(), " ; ".join([*earlier, text])
    if usual == Board() and form is Form.ROUTE:
        usual = _toured_board(all_words, max_side) or usual
    board = read_board(all_words, max_side, usual)
    if position and (board.files, board.ranks) != (position.files, position.ranks):
        raise Mistake(Cause.CONFLICT, first="FEN", second=f"{board.files}x{board.ranks}")
    board = position or board
    if form is Form.ROUTE:
        text = strip_pasted_caption(text, board)
    tokens, before, opening = read_tokens(text, board), [], ""
    for message in earlier:
        before += [*read_tokens(message, board), Token(Keyword.NEXT_MESSAGE, "", 0)]
        opening = opening or (message if read_clauses(before, board).squares else "")

    def question_of(last: str) -> Question:
        said = [*earlier, " ".join(_BUTTON_SIGNS.sub(" ", last).split()), fen(position) if position else "", played]
        _refuse_options(whole := before + read_tokens(last, board), options, is_from_fen=bool(position))
        return _question(
            whole,
            form,
            board,
            "\n".join(filter(None, [*said, PASSED_OVER if is_abridged else ""])),
            is_from_fen=bool(position),
            is_numbered=bool(_FIRST_MOVE_NUMBER.match(opening or text)),
            prefers_exchanges=prefers_exchanges,
        )

    def retyped_question() -> Question | None:
        with suppress(Mistake):
            return question_of(retype(text, tokens))
        return None

    try:
        question = question_of(text)
    except Mistake as mistake:
        if mistake.cause in (Cause.WRONG_LAYOUT, Cause.PIECE_LETTER) and retyped_question():
            mistake.suggestion = f"{retype(text, tokens)} {fen(position) if position else ''}".strip()
        raise
    if any(isinstance(token.meaning, Place) and token.meaning.file == "ф" for token in tokens):
        return replace(question, other_reading=retyped_question())
    return question


def read_lone_square(text: str, board: Board) -> Square | None:
    """The square, if the text names one and says nothing else: no "to", capture, move number or option."""
    with suppress(Mistake):
        tokens = read_tokens(text := fold_message(text), board)
        clauses = read_clauses(tokens, board)
        said = [token for token in tokens if token.meaning not in (Keyword.FILLER, Piece.KNIGHT)]
        if len(said) == len(clauses.squares) == 1 and not clauses.begins_with_a_capture:
            return None if _FIRST_MOVE_NUMBER.match(text) else clauses.squares[0][1]
    return None


def _toured_board(text: str, max_side: int) -> Board | None:
    """The board of a tour that is written down without its size. None unless the squares cover 4/5 of one."""
    widest = Board(max_side, max_side)
    meanings = (token.meaning for token in read_tokens(text, widest))
    squares = {place.square for place in meanings if isinstance(place, Place) and isinstance(place.square, int)}
    if len(squares) < _SMALLEST_TOUR:
        return None
    files, ranks = (max(line) + 1 for line in zip(*map(widest.coordinates, squares), strict=True))
    return Board(files, ranks) if len(squares) >= 0.8 * files * ranks else None


def read_no_words(text: str) -> None:
    """Checks the text after a command that takes no words. Raises Mistake for any but a filler, such as "please"."""
    for token in read_tokens(fold_message(text), Board()):
        if token.meaning is not Keyword.FILLER and token.text.lower() not in ("me", "мене", "меня"):
            raise Mistake(Cause.OPTION_NOT_TAKEN, text=token.text)


def read_moves(text: str, board: Board) -> tuple[Square, ...]:
    """The squares of a text that holds only moves, on a board that is already known. Raises Mistake."""
    return _route(read_bare_squares(strip_pasted_caption(fold_message(text), board), board))


def read_bare_squares(text: str, board: Board) -> list[Square]:
    """The squares of a folded text, in order. Raises Mistake, also for a size or an option such as `avoid`."""
    tokens = read_tokens(text, board)
    for token in tokens:
        if isinstance(token.meaning, Size):
            raise Mistake(Cause.OPTION_NOT_TAKEN, text=token.text)
    _refuse_options(tokens, allowed={Keyword.TO, Keyword.TAKE, Keyword.TOUR})
    try:
        return [square for _, square in read_clauses(tokens, board).squares]
    except Mistake as mistake:
        if mistake.cause is Cause.WRONG_LAYOUT:
            with suppress(Mistake):
                read_clauses(read_tokens(retype(text, tokens), board), board)
                mistake.suggestion = retype(text, tokens)
        raise


def read_board(text: str, max_side: int = MAX_SIDE, usual: Board | None = None) -> Board:
    """The empty board of the size that a folded text gives, or else the usual one. Raises Mistake."""
    sizes = [atom for atom in split_atoms(text) if atom.shape is Shape.SIZE]
    for size in sizes:
        if not all(1 <= side <= max_side for side in size.sides):
            raise Mistake(Cause.SIZE_LIMITS, text=size.text, limit=max_side)
        if size.sides != sizes[0].sides:
            raise Mistake(Cause.CONFLICT, first=sizes[0].text, second=size.text)
    return Board(*sizes[0].sides) if sizes else usual or Board()


def _question(
    tokens: list[Token],
    form: Form,
    board: Board,
    words: str,
    *,
    is_from_fen: bool,
    is_numbered: bool,
    prefers_exchanges: bool,
) -> Question:
    """Builds the question and its fragment. `is_numbered` says that the text opens with a move number."""
    walls, clauses = walls_in_ranges(tokens, board), read_clauses(tokens, board)
    walls.update(square for square, piece in clauses.obstacles.items() if piece is None)
    pieces = {square: piece for square, piece in clauses.obstacles.items() if piece}
    if taken := walls.intersection(pieces) or board.occupied & walls.union(pieces):
        raise Mistake(Cause.TWO_OBSTACLES, square=board.name(min(taken)))
    board = board.with_pieces(pieces).without(walls)
    board = _with_rule(clauses, board, prefers_exchanges)
    roles = [role for role, _ in clauses.squares]
    captures_first = clauses.begins_with_a_capture and roles[0] is not Role.START
    if form is Form.PAIR and captures_first and (is_from_fen or len(roles) == 1):
        roles[0], clauses.takes = Role.END, True
        clauses.squares[0] = (Role.END, clauses.squares[0][1])
    as_pasted = board
    if is_from_fen:
        board = _with_side(clauses, board)
    elif clauses.side and len(roles) < (1 if form in (Form.TOUR, Form.SQUARE) else 2):
        # Without a position the knight has no side.
        raise Mistake(Cause.OPTION_NOT_TAKEN, text=clauses.side.text)
    if clauses.takes:
        board = _with_capture(clauses, board)
    if form is Form.PAIR and clauses.unfinished_to and not roles:
        raise Mistake(Cause.SQUARE_MISSING, text=clauses.unfinished_to.text)
    if form is Form.TOUR:
        question = _tour(clauses, board)
    elif form is Form.PAIR and roles == [Role.END]:
        question = Question(board, (), end=clauses.squares[0][1])
    else:
        question = Question(board, _squares(clauses, form, board))
    opens_with_a_move = (is_numbered and clauses.begins_with_a_move) or captures_first
    question = replace(
        question,
        closed=question.closed or clauses.closed,
        is_tour=form is Form.ROUTE and clauses.is_tour and not clauses.closed,
        symmetric=clauses.pattern is Keyword.SYMMETRIC,
        magic=clauses.pattern is Keyword.MAGIC,
        index=sum(token.meaning is Keyword.ANOTHER for token in tokens),
        via=clauses.via,
        is_from_fen=is_from_fen,
        lacks_start=form is Form.ROUTE and opens_with_a_move and not (clauses.is_tour or _ends_with_start(clauses)),
        warnsdorff=any(token.meaning is Keyword.WARNSDORFF for token in tokens),
    )
    whole = placed(with_start_implied(question, form, says_from=Role.START in roles), form)
    if clauses.is_back and len(whole.squares) == 2:
        whole = backwards(whole)
    movers = (knights(board) if clauses.side else all_knights(as_pasted)) if is_from_fen else []
    starts = _starts(whole, form, as_pasted, movers, names_squares=bool(question.squares))
    return replace(whole, fragment=Fragment(words, as_pasted, tuple(starts), clauses.rule is Keyword.STRICT))


def _starts(question: Question, form: Form, board: Board, movers: list[Square], *, names_squares: bool) -> list[Square]:
    """The squares to offer for the start, given the knights that may move. Raises Mistake if it is occupied."""
    if question.squares and not question.lacks_start:
        if question.squares[0] in question.board.occupied:
            raise Mistake(Cause.START_BLOCKED, square=board.name(question.squares[0]))
        return [] if names_squares or len(movers) == 1 else movers
    if question.squares and form is Form.ROUTE:
        origins = (*board.jumps(question.squares[0]), question.squares[0])
        return [at for at in origins if at in movers] or [at for at in origins if at not in board.occupied]
    return movers


def _with_rule(clauses: Clauses, board: Board, prefers_exchanges: bool) -> Board:
    """The board with its rule for attacked squares. A tour is strict unless asked otherwise, also when it is marked."""
    if clauses.ignores_attacks:
        return replace(board, ignores_attacks=True)
    is_usual = prefers_exchanges and clauses.rule is None and board.is_game and not clauses.is_tour
    return replace(board, counts_exchanges=True) if is_usual or clauses.rule is Keyword.EXCHANGES else board


def _with_side(clauses: Clauses, board: Board) -> Board:
    """The position with the side to move that the words give: by its colour, or by the piece that it is to take.

    Raises Mistake if the knight that they start from is of the other colour.
    """
    if clauses.side is None:
        takes_own = clauses.takes and any(
            at in dict(board.own_pieces) for role, at in clauses.squares if role is Role.END
        )
        return turned(board) if takes_own else board
    if (clauses.side.meaning is Keyword.BLACK) != board.knight_is_black:
        board = turned(board)
    for start in _start_first([(role, at) for role, at in clauses.squares if role is not Role.END])[:1]:
        if start in all_knights(board) and start not in knights(board):
            raise Mistake(Cause.CONFLICT, first=clauses.side.text, second=board.name(start))
    return board


def _with_capture(clauses: Clauses, board: Board) -> Board:
    """The board on which the piece that follows `take` may be captured. Raises Mistake if there is none."""
    target = next((square for role, square in reversed(clauses.squares) if role is Role.END), None)
    if target is None:
        raise Mistake(Cause.SQUARE_MISSING, text=clauses.unfinished_to.text if clauses.unfinished_to else "")
    if board.piece_at(target) is None:
        raise Mistake(Cause.NOTHING_TO_TAKE, square=board.name(target))
    return board.capturing(target)


def _refuse_options(tokens: list[Token], allowed: set[Keyword], *, is_from_fen: bool = False) -> None:
    """Raises Mistake for an option that is not allowed here, or a colour that describes no piece."""
    for place, token in enumerate(tokens):
        neighbours = tokens[max(place - 1, 0) : place + 2]
        is_of_obstacle = token.meaning is Keyword.BLACK and any(map(_is_obstacle, neighbours))
        is_stray_colour = token.meaning in (Keyword.BLACK, Keyword.WHITE) and not (is_from_fen or is_of_obstacle)
        if token.meaning in _OPTIONS.union(PATTERNS) - allowed or is_stray_colour:
            raise Mistake(Cause.OPTION_NOT_TAKEN, text=token.text)


def _is_obstacle(token: Token) -> bool:
    meaning = token.meaning
    return meaning is Keyword.AVOID or isinstance(meaning, Piece) or (isinstance(meaning, Place) and bool(meaning.mark))


def _squares(clauses: Clauses, form: Form, board: Board) -> tuple[Square, ...]:
    """The knight's squares, start first. Raises Mistake if there are too many for the form."""
    if form is Form.ROUTE:
        typed = [square for _, square in clauses.squares]
        return _route([typed[-1], *typed[:-1]] if _ends_with_start(clauses) else typed)
    squares = _start_first(clauses.squares)
    if form is Form.SQUARE and len(squares) > 1:
        raise Mistake(Cause.ONE_SQUARE_EXPECTED, squares=names(squares, board))
    if form is Form.PAIR and len(squares) > 2:
        if clauses.via is not None:
            raise Mistake(Cause.ONE_VIA)
        raise Mistake(Cause.TWO_SQUARES_EXPECTED, squares=names(squares, board))
    if (
        form is Form.PAIR
        and len(set(squares)) == 2
        and clauses.squares[0][0] is clauses.squares[1][0] is not Role.PLAIN
    ):
        raise Mistake(Cause.CONFLICT, first=board.name(squares[0]), second=board.name(squares[1]))
    if form is Form.STARS:
        squares = _each_star_once(squares)
    if len(squares) > 1 + MAX_STARS:
        raise Mistake(Cause.TOO_MANY_SQUARES, found=len(squares), limit=1 + MAX_STARS)
    return squares


def _ends_with_start(clauses: Clauses) -> bool:
    """Whether the start is named last, as in "1. Nb3 2. Nd4 from A1"."""
    starts = [place for place, (role, _) in enumerate(clauses.squares) if role is Role.START]
    return starts == [len(clauses.squares) - 1]


def _each_star_once(squares: tuple[Square, ...]) -> tuple[Square, ...]:
    return (*squares[:1], *dict.fromkeys(squares[1:]))


def _tour(clauses: Clauses, board: Board) -> Question:
    """The question of a tour. One that is to end on its start is a closed tour."""
    if clauses.unfinished_to:
        raise Mistake(Cause.SQUARE_MISSING, text=clauses.unfinished_to.text)
    squares = _start_first([(role, square) for role, square in clauses.squares if role is not Role.END])
    if len(squares) > 2:
        raise Mistake(Cause.TWO_SQUARES_EXPECTED, squares=names(squares, board))
    ends = list(dict.fromkeys([*squares[1:], *(square for role, square in clauses.squares if role is Role.END)]))
    if len(ends) > 1:
        raise Mistake(Cause.CONFLICT, first=board.name(ends[0]), second=board.name(ends[1]))
    if ends and squares and ends[0] == squares[0]:
        return Question(board, squares[:1], closed=True)
    return Question(board, squares[:1], end=ends[0] if ends else None)


def _start_first(squares: list[tuple[Role, Square]]) -> tuple[Square, ...]:
    """The squares with the "from" square first and the "to" square last, so "to c7 from a5" is A5 C7."""
    return tuple(square for _, square in sorted(squares, key=lambda pair: pair[0]))


def _route(squares: list[Square]) -> tuple[Square, ...]:
    """The squares as a route. A square that is typed twice running counts once. Raises Mistake if it is too long."""
    route = tuple(square for square, _ in groupby(squares))
    if len(route) > MAX_ROUTE:
        raise Mistake(Cause.TOO_MANY_SQUARES, found=len(route), limit=MAX_ROUTE)
    return route


def names(squares: Sequence[Square], board: Board) -> str:
    return " ".join(map(board.name, squares))

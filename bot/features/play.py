"""/play: a person walks a tour, with the solver to hand for hints."""

from contextlib import suppress
from dataclasses import replace

from bot.core.buttons import Press, StaleButtonError, Verb, pack
from bot.core.replies import Button, Content, Keyboard, Replies, in_rows, keyboard
from bot.domain.attempts import extend
from bot.domain.codes import encode
from bot.domain.marking import first_wrong_move
from bot.features import played
from bot.features.request import Request
from bot.reading import Question, read_moves
from bot.storage.focus import Activity
from bot.storage.games import Game
from bot.wording import lines, paragraphs
from bot.wording.problems import wrong_move_text
from bot.wording.routes import position, recent_moves
from renderer import RoutePicture
from solver import Route, Square, Undecided, find_tour
from solver.ends import tour_length
from solver.hints import Hint, onward_counts, tour_hint


def play(request: Request, question: Question) -> Replies:
    store, board, person = request.store, question.board, request.sender.id
    if request.chat.is_group:
        link = request.link("button.play", f"g_{store.questions.put(encode(question))}")
        return request.say(request.words("play.in-private"), keyboard([link]))
    start = question.squares[0] if question.squares else min(set(range(board.area)) - board.forbidden, default=None)
    if start is None:
        raise request.refusal("play.no-room")
    with suppress(Undecided):
        find_tour(board, start)  # Raises NoRoute, so that nobody is set a game that cannot be won.
    key = f"game/{request.origin}/{encode(question)}"
    with store.transaction():
        game = store.games.get(person, store.memos.get(key)) or store.games.add(person, board, (start,))
        store.memos.put(key, person, game.id)
        _save(request, game)
    return request.send(_view(request, game))


def type_moves(request: Request, game_id: int, text: str) -> Replies:
    game = _game(request, game_id)
    if not (typed := read_moves(text, game.board)):
        raise request.refusal("puzzle.type-moves")
    earlier = played.recall(request)
    if earlier and earlier.after != game.route:
        return request.send(_view(request, game))
    so_far = earlier.before if earlier else game.route
    route = typed if typed[: len(so_far)] == so_far else extend(so_far, typed)
    wrong = first_wrong_move(game.board, route, once_each=True)
    game = replace(game, route=wrong.before if wrong else route)
    with request.store.transaction():
        played.note(request, played.Played(Activity("game", game.id), so_far, game.route))
        _save(request, game)
    return request.send(_view(request, game, wrong_move_text(request.words, game.board, wrong) if wrong else ""))


def press_move(request: Request, press: Press) -> Replies:
    """A move that is not legal now, such as the second half of a double tap, only redraws."""
    game, square = _game(request, press.number(0)), press.number(1)
    is_legal = square in dict(onward_counts(game.board, game.route))
    return _pressed(request, game, (*game.route, square) if is_legal else game.route)


def press_undo(request: Request, press: Press) -> Replies:
    game = _game(request, press.number(0))
    is_current = press.number(1) == len(game.route)
    return _pressed(request, game, game.route[: max(press.number(2), 1)] if is_current else game.route)


def press_hint(request: Request, press: Press) -> Replies:
    game, words = _game(request, press.number(0)), request.words
    if _is_won(game):
        return request.redraw(_view(request, game))
    try:
        hint = tour_hint(game.board, game.route)
    except Undecided:
        return request.redraw(_view(request, game, words("play.hint-unknown")))
    key = "play.hint-move" if not hint.take_back else "play.hint-back" if hint.exact else "play.hint-back-at-most"
    advice = words(key, square=game.board.name(hint.move), moves=words.moves(hint.take_back))
    return request.redraw(_view(request, game, lines(advice, words("play.counts")), hint))


def _pressed(request: Request, game: Game, route: Route) -> Replies:
    """Changes the game once, even if this press is handled again after later ones."""
    store = request.store
    with store.transaction():
        if not store.memos.get(request.origin):
            store.memos.put(request.origin, request.sender.id, True)
            game = replace(game, route=route)
            _save(request, game)
    return request.redraw(_view(request, game))


def _save(request: Request, game: Game) -> None:
    store = request.store
    store.games.save(game)
    (store.focus.leave if _is_won(game) else store.focus.enter)(request.sender.id, Activity("game", game.id))


def _view(request: Request, game: Game, note: str = "", hint: Hint | None = None) -> Content:
    words, board, route = request.words, game.board, game.route
    total, counts = tour_length(board, route[0]), onward_counts(board, route)
    if _is_won(game):
        side = min(max(board.files, board.ranks, 4) + 1, 8)
        again = request.button("button.play-size", Verb.RUN, "play", f"{side}x{side}", size=f"{side}×{side}")
        text = words("play.won", squares=words.squares(total))
        return request.content(text, keyboard([again]), RoutePicture(board, route, tour=True))
    rules = lines(words("play.rule"), position(words, board))
    text = paragraphs(
        lines(words("play.title", visited=len(route), total=total), rules if len(route) == 1 else ""),
        note,
        lines(recent_moves(board, route), words("play.your-move" if counts else "play.stuck")),
    )
    scene = RoutePicture(board, route, tour=True, step=len(route) - 1, counts=counts if hint else ())
    return request.content(text, _buttons(request, game, counts, hint), scene)


def _buttons(request: Request, game: Game, counts: tuple[tuple[Square, int], ...], hint: Hint | None) -> Keyboard:
    board, so_far = game.board, len(game.route)
    moves = [
        Button(board.name(square) + (f" · {count}" if hint else ""), pack(Verb.GAME_MOVE, game.id, square))
        for square, count in sorted(counts, key=lambda move: board.coordinates(move[0]))
    ]
    tools = [request.button("button.undo", Verb.GAME_UNDO, game.id, so_far, so_far - 1)] if so_far > 1 else []
    tools += [
        request.button("button.hint", Verb.GAME_HINT, game.id),
        request.button("button.leave", Verb.LEAVE, "game", game.id),
    ]
    rewind = []
    if hint and hint.take_back > 1:
        keep, moves_back = so_far - hint.take_back, request.words.moves(hint.take_back)
        rewind = [request.button("button.take-back", Verb.GAME_UNDO, game.id, so_far, keep, moves=moves_back)]
    return keyboard(*in_rows(moves, 4), rewind, tools)


def _is_won(game: Game) -> bool:
    return len(game.route) == tour_length(game.board, game.route[0])


def _game(request: Request, game_id: int) -> Game:
    game = request.store.games.get(request.sender.id, game_id)
    if game is None or request.chat.is_group:
        raise StaleButtonError
    return game

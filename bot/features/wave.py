"""/moves and /map: where the knight can go in one move, and in any number."""

from bot.core.buttons import Press, Verb, pack
from bot.core.replies import Content, Replies, keyboard
from bot.features.guard import refuse_spoiler
from bot.features.layout import step_buttons
from bot.features.request import Request
from bot.reading import Question
from bot.wording import lines, paragraphs
from bot.wording.routes import names, position
from renderer import MovesPicture, WavePicture
from solver.ends import tour_length
from solver.wave import spread_wave


def moves(request: Request, question: Question) -> Replies:
    words, board, start = request.words, question.board, question.squares[0]
    squares = board.moves(start)
    text = words(
        "wave.moves" if squares else "wave.no-moves",
        start=board.name(start),
        count=words.squares(len(squares)),
        squares=names(words, board, squares),
    )
    return request.say(paragraphs(text, position(words, board)), scene=MovesPicture(board, start))


def distances(request: Request, question: Question) -> Replies:
    return request.send(_map(request, question, None, parents=False))


def press_map(request: Request, press: Press) -> Replies:
    question, _ = request.unload(press, squares=range(1, 2))
    ring = press.number(0) if press.text(0) else None
    return request.redraw(_map(request, question, ring, parents=bool(press.number(1, below=2))))


def _map(request: Request, question: Question, ring: int | None, *, parents: bool) -> Content:
    """The wave as far as this ring, or the whole of it."""
    words, board, start = request.words, question.board, question.squares[0]
    refuse_spoiler(request, board, [start], shows_all_routes=True)
    wave = spread_wave(board, start)
    last = len(wave.rings) - 1
    ring = None if ring is None or ring >= last else ring
    newest = names(words, board, sorted(wave.rings[last if ring is None else ring]))
    if ring is None:
        cut_off = tour_length(board, start) - len(wave.distance)
        progress = lines(
            words("wave.farthest", moves=words.moves(last), squares=newest) if last else "",
            words("wave.unreachable", squares=words.squares(cut_off)) if cut_off else "",
        )
    else:
        progress = words("wave.ring" if ring else "wave.source", number=ring, squares=newest)
    text = lines(words("wave.map", start=board.name(start)), progress, words("wave.parents") if parents else "")

    carried = request.carried(question)
    steps = step_buttons(ring, last, lambda target: pack(Verb.MAP, target, int(parents), carried))
    label = "button.hide-parents" if parents else "button.show-parents"
    toggle = request.button(label, Verb.MAP, "" if ring is None else ring, int(not parents), carried)
    buttons = keyboard(steps, [toggle]) if last else ()
    return request.content(paragraphs(text, position(words, board)), buttons, WavePicture(board, start, ring, parents))

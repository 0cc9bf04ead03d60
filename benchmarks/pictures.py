"""Pictures against python-chess with cairosvg, and the animation against Pillow's `save_all`.

Both sides draw the same route at the same size. Ours runs as in a bot that is up: the empty board and the sprites are
cached, and no finished picture is.
"""

from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from zlib import crc32

import cairosvg
import chess
import chess.svg
from PIL import Image, ImageSequence

from benchmarks.measure import Row, compare, print_table
from renderer import RouteAnimation, RoutePicture, Theme, draw
from renderer.canvas import Canvas
from renderer.drawing import layout_of
from renderer.encoding import DELAY, changed_box
from renderer.films import route_frames
from renderer.pen import Pen
from renderer.stamps import Stamp
from renderer.themes import COLOURS
from solver import Board, find_tour, shortest_path

SIDE = 800
# The peer's own units.
PEER_SQUARE = 45
PEER_MARGIN = 15


def rows() -> Iterator[Row]:
    board = Board()
    path = RoutePicture(board, shortest_path(board, board.square("A5"), board.square("C7")))
    tour = RoutePicture(board, find_tour(board, board.square("E4")), tour=True)
    yield picture_row("8×8 path picture", path)
    yield picture_row("8×8 tour picture", tour)
    yield from animation_rows(tour)


def picture_row(name: str, picture: RoutePicture) -> Row:
    ours, peers = draw(picture), peer_picture(picture)
    sizes = {Image.open(BytesIO(png)).size for png in (ours, peers)}
    if sizes != {(SIDE, SIDE)}:
        raise RuntimeError(f"the two sides draw different sizes: {sizes}")
    speed = compare(lambda: draw(picture), lambda: peer_picture(picture), rounds=21)
    return Row(f"{name}, against python-chess + cairosvg", f"{speed}; {kilobytes(ours)} against {kilobytes(peers)}")


def peer_picture(picture: RoutePicture) -> bytes:
    """The board, the knight and the arrows come from python-chess. It has no numbers, so they are added to its SVG."""
    position = chess.BaseBoard.empty()
    position.set_piece_at(picture.route[0], chess.Piece(chess.KNIGHT, chess.WHITE))
    svg = chess.svg.board(position, arrows=list(pairwise(picture.route)), size=SIDE)
    discs = "".join(
        peer_disc(square, number) for number, square in enumerate(picture.route[1:], start=2 if picture.tour else 1)
    )
    png: bytes = cairosvg.svg2png(bytestring=f"{svg.removesuffix('</svg>')}{discs}</svg>".encode())
    return png


def peer_disc(square: int, number: int) -> str:
    x = PEER_MARGIN + (chess.square_file(square) + 0.5) * PEER_SQUARE
    y = PEER_MARGIN + (7.5 - chess.square_rank(square)) * PEER_SQUARE
    return (
        f'<circle cx="{x}" cy="{y}" r="14" fill="navy" stroke="white"/>'
        f'<text x="{x}" y="{y + 6}" font-size="17" text-anchor="middle" fill="white">{number}</text>'
    )


def peer_animation(picture: RoutePicture) -> bytes:
    """Draws the frames as we do, repainting only what changed, and has Pillow's `save_all` encode them.

    They share one palette, a pause is one long frame, and `optimize` is off, which is Pillow at its quickest.
    """
    layout = layout_of(RouteAnimation(picture))
    canvas = Canvas(layout, Theme.LIGHT)

    def images() -> Iterator[Image.Image]:
        shown: Sequence[Stamp] = ()
        for stamps, milliseconds in route_frames(Pen(layout, COLOURS[Theme.LIGHT]), picture):
            canvas.repaint(changed_box(shown, stamps), stamps)
            canvas.image.info["duration"], shown = milliseconds, stamps
            yield canvas.image  # Pillow copies each frame.

    file, frames = BytesIO(), images()
    next(frames).copy().save(file, "GIF", save_all=True, append_images=frames, loop=0, optimize=False)
    return file.getvalue()


def played(gif: bytes) -> list[int]:
    """A checksum of what is on the screen at each tick."""
    ticks = []
    for frame in ImageSequence.Iterator(Image.open(BytesIO(gif))):
        ticks += [crc32(frame.convert("RGB").tobytes())] * (frame.info["duration"] // DELAY)
    return ticks


def animation_rows(picture: RoutePicture) -> Iterator[Row]:
    animation = RouteAnimation(picture)
    ours, peers = draw(animation), peer_animation(picture)
    if played(ours) != played(peers):
        raise RuntimeError("the two sides make different animations")
    speed = compare(lambda: draw(animation), lambda: peer_animation(picture), rounds=11)
    yield Row("8×8 tour animation, against the same drawing and Pillow's `save_all`", str(speed))
    yield Row("8×8 tour animation, size", f"{kilobytes(ours)}; the peer's is {kilobytes(peers)}")


def kilobytes(data: bytes) -> str:
    return f"{len(data) / 1000:.0f} kB"


if __name__ == "__main__":
    print_table(rows())

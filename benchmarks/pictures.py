"""Pictures against python-chess with cairosvg, and the animation against Pillow's `save_all`.

Both sides draw the same route at the same size. Ours runs as in a bot that is up: the empty board and the sprites are
cached, and no finished picture is.
"""

from collections.abc import Iterator
from io import BytesIO
from itertools import groupby, pairwise
from unittest.mock import patch

import cairosvg
import chess
import chess.svg
from PIL import GifImagePlugin, Image, ImageSequence

from benchmarks.measure import Row, compare, print_table
from renderer import RouteAnimation, RoutePicture, draw
from solver import Board, find_tour, shortest_path

SIDE = 1024
# The peer's own units.
PEER_SQUARE = 45
PEER_MARGIN = 15


def rows() -> Iterator[Row]:
    board = Board()
    path = RoutePicture(board, shortest_path(board, board.square("A5"), board.square("C7")))
    tour = RoutePicture(board, find_tour(board, board.square("E4")), tour=True)
    yield picture_row("8×8 path picture", path)
    yield picture_row("8×8 tour picture", tour)
    yield from animation_rows(RouteAnimation(tour))


def picture_row(name: str, picture: RoutePicture) -> Row:
    sizes = {Image.open(BytesIO(png)).size for png in (draw(picture), peer_picture(picture))}
    if sizes != {(SIDE, SIDE)}:
        raise RuntimeError(f"the two sides draw different sizes: {sizes}")
    speed = compare(lambda: draw(picture), lambda: peer_picture(picture), rounds=21)
    return Row(f"{name}, against python-chess + cairosvg", str(speed))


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


def paletted_frames(gif: bytes) -> list[Image.Image]:
    """Whole frames that share one palette, so that the peer has no colours to choose or convert."""
    with patch.object(
        GifImagePlugin, "LOADING_STRATEGY", GifImagePlugin.LoadingStrategy.RGB_AFTER_DIFFERENT_PALETTE_ONLY
    ):
        frames = ImageSequence.all_frames(Image.open(BytesIO(gif)))
    if {frame.mode for frame in frames} != {"P"}:
        raise RuntimeError("the frames do not share a palette")
    return [next(repeats) for _, repeats in groupby(frames, Image.Image.tobytes)]


def animation_rows(animation: RouteAnimation) -> Iterator[Row]:
    gif = draw(animation)
    frames = paletted_frames(gif)

    def save_all() -> bytes:
        """The peer is handed our frames ready drawn, and only encodes them. Optimizing would slow it down."""
        file = BytesIO()
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=60, loop=0, optimize=False)
        return file.getvalue()

    speed = compare(lambda: draw(animation), save_all)
    yield Row("8×8 tour animation, against paletted frames into Pillow's `save_all`", str(speed))
    size = f"{len(gif) / 1000:.0f} kB ({len(frames)} different frames of {frames[0].width} px)"
    size += f"; the peer's is {len(save_all()) / 1000:.0f} kB"
    yield Row("8×8 tour animation, size", size)


if __name__ == "__main__":
    print_table(rows())

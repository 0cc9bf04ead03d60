"""Draws any scene, by handing it to the module for its kind, and says how long that will take."""

from renderer import marks
from renderer.canvas import Canvas
from renderer.card import card_image
from renderer.duels import duel_stamps, pairing_stamps
from renderer.encoding import gif, image_png, png
from renderer.films import route_frames, search_frames
from renderer.layout import Layout
from renderer.pen import Pen
from renderer.proofs import proof_stamps
from renderer.report import term_image
from renderer.routes import route_stamps
from renderer.scenes import (
    Animation,
    BoardPicture,
    DuelPicture,
    Gallery,
    MovesPicture,
    PairingPicture,
    PositionPicture,
    ProgressCard,
    ProofPicture,
    RouteAnimation,
    RoutePicture,
    Scene,
    SearchAnimation,
    Sheet,
    Standings,
    TermTable,
    Theme,
    WavePicture,
)
from renderer.sets import gallery_image, standings_image
from renderer.themes import COLOURS
from renderer.waves import moves_stamps, wave_stamps


def draw(scene: Scene, theme: Theme = Theme.LIGHT) -> bytes:
    """A PNG of a picture, a GIF of an animation or a PDF of a sheet. Safe to call from many threads.

    Raises ValueError for a board over 26x26, a square off the board, an empty route or a step outside the route,
    and for a lesson with more stars than three.
    """
    match scene:
        case ProgressCard():
            return image_png(card_image(scene, COLOURS[theme]))
        case Gallery():
            return image_png(gallery_image(scene, theme))
        case Standings():
            return image_png(standings_image(scene, theme))
        case TermTable():
            return image_png(term_image(scene, COLOURS[theme]))
        case Sheet():
            from renderer.sheets import sheet_pdf  # Few processes print, so the others are spared reportlab's memory.

            return sheet_pdf(scene)
        case _:
            return _draw_on_a_board(scene, theme)


def _draw_on_a_board(scene: BoardPicture | Animation, theme: Theme) -> bytes:
    layout = layout_of(scene)
    pen = Pen(layout, COLOURS[theme])
    canvas = Canvas(layout, theme)
    match scene:
        case RoutePicture():
            return png(canvas, route_stamps(pen, scene))
        case PositionPicture():
            return png(canvas, marks.last_move(pen, scene.board, scene.last_move) + marks.pieces(pen, scene.board))
        case ProofPicture():
            return png(canvas, proof_stamps(pen, scene))
        case MovesPicture():
            return png(canvas, moves_stamps(pen, scene))
        case WavePicture():
            return png(canvas, wave_stamps(pen, scene))
        case DuelPicture():
            return png(canvas, duel_stamps(pen, scene))
        case PairingPicture():
            return png(canvas, pairing_stamps(pen, scene))
        case RouteAnimation():
            return gif(canvas, route_frames(pen, scene.picture))
        case SearchAnimation():
            return gif(canvas, search_frames(pen, scene))


def layout_of(scene: BoardPicture | Animation) -> Layout:
    picture = scene.picture if isinstance(scene, RouteAnimation) else scene
    match scene:
        case RouteAnimation() | SearchAnimation():
            layout = Layout.of_animation(picture.board)
        case RoutePicture(is_task=True) | DuelPicture() | PairingPicture():
            layout = Layout.of_task(picture.board)
        case _:
            layout = Layout.of_picture(picture.board)
    if isinstance(picture, RoutePicture) and picture.tour:
        return layout.for_tour(picture.shows_sums, picture.hides_numbers)
    return layout.for_tour() if isinstance(scene, SearchAnimation) else layout


def drawing_seconds(scene: Scene) -> float:
    """A rough guess at how long `draw` takes."""
    match scene:
        case RouteAnimation():
            return 0.05 + 0.003 * len(scene.picture.route)
        case SearchAnimation():
            return 0.1 + 0.004 * scene.board.area
        case Sheet():
            return 0.2 + 0.01 * len(scene.exercises)
        case Gallery():
            return 0.025 * len(scene.pictures)
        case ProgressCard() | Standings() | TermTable():
            return 0.08
        case _:
            return 0.0001 * scene.board.area

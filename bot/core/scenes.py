"""Tasks as pictures."""

from dataclasses import replace

from bot.domain import hints
from bot.domain.tasks import Aim, Progress, Task, choices
from renderer import RoutePicture
from solver import Route


def task_picture(task: Task, route: Route) -> RoutePicture:
    """A whole route, with all that is attacked. Of goals that come in turn, only the last leg."""
    if task.aim is Aim.IN_TURN:
        route = route[[0, *task.arrivals(route[:-1])][-1] :]
    stars = frozenset(task.goals if task.aim is Aim.STARS else ())
    goal = task.goals[0] if task.aim is Aim.TARGET else None
    return RoutePicture(task.board, route, tour=task.aim is Aim.TOUR, stars=stars, goal=goal)


def unsolved_picture(task: Task) -> RoutePicture:
    return replace(task_picture(task, (task.start,)), step=0, hides_attacks=task.hides_attacks, is_task=True)


def board_picture(progress: Progress) -> RoutePicture:
    """The knight where it stands, with its moves named."""
    task, route, mistake = progress.task, progress.route, progress.mistake
    scene = unsolved_picture(task)
    if task.aim is Aim.IN_TURN:
        scene, route = replace(scene, goal=task.goals_left(route)[0]), route[[0, *task.arrivals(route)][-1] :]
    return replace(
        scene,
        route=route,
        step=len(route) - 1,
        mistake=mistake,
        hides_attacks=task.hides_attacks and hints.DANGER not in progress.hints and mistake is None,
        choices=tuple(choices(progress)),
        arrows=hints.advice(progress).way_on if task.is_guided else (),
    )

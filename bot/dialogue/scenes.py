"""Tasks as pictures."""

from dataclasses import replace

from bot.domain import hints
from bot.domain.tasks import Progress, Task, choices
from renderer import RoutePicture


def unsolved_picture(task: Task) -> RoutePicture:
    """The task as it is set, with no move made."""
    return replace(task.picture((task.start,)), step=0, hides_attacks=task.hides_attacks, is_task=True)


def exercise_picture(progress: Progress) -> RoutePicture:
    """The picture to play on: the knight where it stands, with its moves named."""
    task, mistake = progress.task, progress.mistake
    if task.is_one_move:
        return unsolved_picture(task)
    scene = task.picture_under_way(progress.route)
    return replace(
        scene,
        step=len(scene.route) - 1,
        is_task=True,
        mistake=mistake,
        hides_attacks=task.hides_attacks and hints.DANGER not in progress.hints and mistake is None,
        choices=tuple(choices(progress)),
        arrows=hints.advice(task, progress.route).continuation if task.is_guided else (),
        is_bent=task.is_guided,
    )


def hinted_picture(progress: Progress, hint: hints.Hint) -> RoutePicture:
    scene = exercise_picture(progress)
    return replace(scene, marked=hint.marked or scene.marked, arrows=hint.arrows or scene.arrows, counts=hint.counts)


def winning_picture(progress: Progress) -> RoutePicture:
    """The route that solved the task, with the knight on its last square."""
    scene = progress.task.picture(progress.route)
    return replace(scene, step=len(scene.route) - 1, goal=scene.route[-1], is_bent=progress.task.is_guided)

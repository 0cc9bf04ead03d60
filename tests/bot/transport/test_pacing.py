import asyncio

from bot.transport.pacing import PER_SECOND, Gate
from tests.support.clock import SimulatedLoop


def test_new_answers_pass_the_gate_before_redraws_that_came_first():
    gate, order = Gate(), []

    async def go(redraw):
        async with gate.passage(redraw=redraw):
            order.append(redraw)

    async def crowd():
        await asyncio.gather(*(go(redraw) for redraw in [True] * (PER_SECOND + 5) + [False] * 5))

    with asyncio.Runner(loop_factory=SimulatedLoop) as runner:
        runner.run(crowd())
    assert order[PER_SECOND:] == [False] * 5 + [True] * 5

"""The entry point that solves or searches an ending."""

from typing import Annotated, TypeAlias

import numpy as np

from ..game.knowledge import know_all
from ..layout import Array, Board, Effort, Ending, Ints, Link, NetCodes, Outlook, RuleCodes, Solving, Verdict, Workspace
from ..solver.judging import judge_ending

Numbers: TypeAlias = Annotated[Array, np.int32, 1]


def judge(
    work: Workspace,
    board: Board,
    rules: RuleCodes,
    net: NetCodes,
    effort: Effort,
    moves: Ints,
    verdicts: list[Verdict],
    solving: Solving,
    endings: list[Ending],
    links: list[Link],
    slots: Numbers,
    unclosed: Numbers,
    outlooks: list[Outlook],
    guesses: list[Outlook],
) -> int:
    """As `judge_ending` does, for the actor. The arrays stand to the effort as those of a `Study` do."""
    know_all(board.game, rules, board.game.seat, work.knowledge)
    return judge_ending(
        work, rules, net, effort, moves, verdicts, solving, endings, links, slots, unclosed, outlooks, guesses
    )

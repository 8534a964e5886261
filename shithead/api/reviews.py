"""Judging games that were played: the spec and the result of `review`."""

import logging
from typing import TYPE_CHECKING, Annotated, Any, Unpack

from ..errors import InputError
from . import arguments as shared
from .arguments import Amount, Flag, Options, PathLike
from .result import Frame, Result
from .spec import Call, experiment

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..play.game import Game

__all__ = ["review"]


class ReviewResult(Result, kinds=["review"]):
    moves: Frame
    seats: Frame
    players: Frame
    levels: Frame
    measure: str
    depth: str | None
    worst: list[dict[str, Any]]


@experiment(
    "review games.jsonl",
    "review games.jsonl --game 3 --seat 0 --report game.pdf",
    help="Name files of records, or the folder in which `sim play` keeps them. A card never seen may be a ?.",
    without=("jobs", "device", "cluster"),
)
def review(
    call: Call,
    *sources: Annotated[
        "PathLike | Game | dict[str, Any] | Iterable[PathLike | Game | dict[str, Any]]", Flag("RECORDS", required=True)
    ],
    game: Annotated[Amount, Flag("N", "Only this game, counting from 1, or as the table numbered it.", "-g")] = None,
    seat: Annotated[Amount, Flag("N", "Only the player in this seat, counting from 0.")] = None,
    depth: shared.Depth = "normal",
    rules: Annotated[shared.RulesGiven, Flag("PRESET|FILE", "The rules, in the place of each record's own.")] = None,
    with_: shared.With = None,
    **options: Unpack[Options],
) -> ReviewResult:
    """Where was the game lost: by the cards, or by the play?

    Each source is a file of records, a folder of such files, a `Game` or a record as a dict. Every decision is judged
    by what its player knew. It takes no `jobs`, `device` or `cluster`.
    """
    from .reviewed_games import settle_records

    remarks = call.inputs["remarks"] = []
    call.inputs["judge"] = "champion"
    try:
        settle_records(call, remarks.append)
        return call.play(ReviewResult)
    except InputError:
        for remark in dict.fromkeys(remarks):  # no result will carry them, and one may be the cause
            logging.getLogger("shithead").warning(remark)
        raise

"""The arguments that several commands share, each with its type and its flag."""

import os
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, TypeAlias, TypedDict

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..play.lineup import Count, Strategies
    from ..sim.cards import CardsLike
    from ..sim.rules.loader import HouseRules, RulesLike
    from ..strategies.lookup import StrategyLike

PathLike = str | os.PathLike[str]
# Quoted, so that `sim --help` imports none of them.
Amount: TypeAlias = "Count | None"
Cards: TypeAlias = "CardsLike | None"
OneStrategy: TypeAlias = "StrategyLike | None"
RulesGiven: TypeAlias = "RulesLike | None"


@dataclass(frozen=True)
class Flag:
    """How the command line takes an argument. Values stay text; the library reads them, as it does for Python.

    The flag is named after its argument. One without `help` stands for the operands instead.
    """

    metavar: str  # none for a switch
    help: str = ""
    also: str = ""  # other spellings
    repeatable: bool = False
    required: bool = False
    usual_file: str = ""  # what the command, but not the function, writes if this is left out


_STRATEGY = "NAME, FILE or FILE.py:NAME, with any ,axis=choice. Repeatable; the last fills the remaining seats."

Games = Annotated[Amount, Flag("N", "Games to play, in each arm: 1e6, 500k, 1,000,000.", "-n")]
Precision = Annotated[Amount, Flag("POINTS", "Instead of --games: play until intervals are this tight.")]
Players = Annotated[Amount, Flag("N", "Players at the table, 2 to 10; 4 if left out.", "-p")]
Sizes = Annotated["Count | Iterable[Count] | None", Flag("N,N...", "One or more table sizes; 4 if left out.", "-p")]
RuleSet = Annotated["RulesLike | None", Flag("PRESET|FILE", "The rules; see `sim rules`. Classic if left out.")]
With = Annotated["HouseRules | None", Flag("HOUSE_RULE", "Add a named house rule. Repeatable.", repeatable=True)]
Lineup = Annotated["Strategies | None", Flag("STRATEGY", _STRATEGY, "-s", repeatable=True)]
Against = Annotated[OneStrategy, Flag("STRATEGY", "What the other seats play; lowest if left out.")]
GameNumber = Annotated[Amount, Flag("N", "Which game, counting from 1.", "-g")]
Overwrite = Annotated[bool, Flag("", "Replace what is already there.")]
Title = Annotated[str | None, Flag("TEXT", "The report's title, such as Palace.")]


Depth = Annotated[str, Flag("WORD", "How hard the judge thinks: quick, normal or deep; normal if left out.")]


class Options(TypedDict, total=False):
    """How any experiment is played and kept. None of these changes its figures but the seed."""

    seed: Annotated[Amount, Flag("N", "Fixes every deal. Picked and shown if left out.")]
    jobs: Annotated[int | str | None, Flag("N", "Threads; all cores if left out.", "-j")]
    device: Annotated[str, Flag("cpu|cuda", "Play on the processor or on an NVIDIA GPU.")]
    cluster: Annotated[str | None, Flag("ADDRESS", "Play on the workers of this Dask scheduler.")]
    out: Annotated[
        PathLike | None, Flag("DIR", "Store the result here as it goes; the same command carries on from there.")
    ]
    overwrite: Overwrite
    report: Annotated[PathLike | None, Flag("FILE", "Also write an HTML or PDF report.")]
    title: Title
    progress: bool  # a bar, where standard error is a terminal


USUAL_OPTIONS: Options = {"device": "cpu", "overwrite": False, "progress": True}

"""The experiments that measure given strategies and rules: the spec and the result of each."""

from typing import TYPE_CHECKING, Annotated, Unpack

from . import arguments as shared
from .arguments import Flag, OneStrategy, Options, PathLike
from .result import BIG_TABLES, ArmsResult, Frame, Result
from .spec import Call, experiment

if TYPE_CHECKING:
    from collections.abc import Iterable

    from ..play.lineup import Strategies
    from ..sim.rules.loader import RulesLike

__all__ = ["compare", "impact", "run", "tournament"]


class RunResult(Result, kinds=["run"]):
    strategies: Frame
    seats: Frame
    from_lead: Frame
    lengths: Frame
    clauses: Frame
    per_game: Frame  # this and per_move exist only if they were stored
    per_move: Frame
    players: int
    unfinished: int
    unfinished_rate: float
    unfinished_low: float
    unfinished_high: float
    mean_turns: float | None
    mean_turns_low: float | None
    mean_turns_high: float | None
    mean_pickups: float | None
    mean_pickups_low: float | None
    mean_pickups_high: float | None
    mean_burns: float | None
    mean_burns_low: float | None
    mean_burns_high: float | None
    median_turns: int | None
    p99_turns: int | None


@experiment("run --games 1e6", "run -p 3 -s sharp -s lowest --rules online --with sequences")
def run(
    call: Call,
    *,
    games: shared.Games = None,
    precision: shared.Precision = None,
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    strategies: shared.Lineup = None,
    per_game: Annotated[bool, Flag("", "With --out, also store one row a game.")] = False,
    per_move: Annotated[bool, Flag("", "With --out, also store one row a decision.")] = False,
    records: Annotated[PathLike | None, Flag("FILE", "Write every game as a record.")] = None,
    **options: Unpack[Options],
) -> RunResult:
    """Who loses at this table?

    By default a million games between four different strategies. The last of `strategies` fills the remaining seats.
    """
    for table in BIG_TABLES:  # they need `out`, which the printed command leaves out
        call.given.pop(table, None)
    return call.play(RunResult, output=records)


class CompareResult(ArmsResult, kinds=["compare", "grid"]):
    candidates: Frame
    clauses: Frame
    baseline: str
    against: str
    # Only of a grid:
    cells: Frame
    best: str
    swept: list[str]
    fresh_games: int


@experiment(
    "compare swap --players 2,3,4,5",
    "compare lowest miser mine.toml",
    "compare --grid tens=2..12",
    help="Name an axis (such as swap, tens or jump) to try each of its choices, or strategies with the baseline first.",
)
def compare(
    call: Call,
    *candidates: Annotated["Strategies", Flag("AXIS | STRATEGY")],
    strategy: Annotated[OneStrategy, Flag("STRATEGY", "The strategy to vary; lowest if left out.", "-s")] = None,
    against: shared.Against = "lowest",
    grid: Annotated[
        "str | Iterable[str] | None",
        Flag("AXIS=VALUES", "Sweep a number, as in tens=2..12. Give it once or twice.", repeatable=True),
    ] = None,
    games: shared.Games = None,
    precision: shared.Precision = None,
    players: shared.Sizes = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> CompareResult:
    """Which choice loses least against this field?

    Give an axis of `strategy`, or strategies with the baseline first. With `grid`, such as "tens=2..12", it sweeps
    numbers in one strategy.
    """
    if grid is None:
        del call.inputs["grid"]
    return call.play(CompareResult, "compare" if grid is None else "grid")


class ImpactResult(ArmsResult, kinds=["impact"]):
    effects: Frame
    changes: Frame
    interactions: Frame
    verdicts: Frame
    combinations: Frame
    players: int
    strongest: str
    weakest: str
    stall_rate: float | None
    stall_low: float | None
    stall_high: float | None
    combinations_tried: int


@experiment(
    "impact",
    "impact jokers-reverse --rules ours.toml",
    "impact seven-lower eight-skips --combine",
    "impact --search",
    help="Each one named, or else every house rule, is set against the rules given by --rules and --with.",
)
def impact(
    call: Call,
    *changes: Annotated["RulesLike | Iterable[RulesLike]", Flag("HOUSE_RULE | PRESET | FILE")],
    combine: Annotated[bool, Flag("", "Also play the house rules together, against the sum of their effects.")] = False,
    search: Annotated[
        bool, Flag("", "Also find the house rules that together give most skill for the length.")
    ] = False,
    games: shared.Games = None,
    precision: shared.Precision = None,
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    strategies: shared.Lineup = None,
    **options: Unpack[Options],
) -> ImpactResult:
    """What does this house rule change?

    Each house rule, preset or rule file, or else every house rule, is set against `rules`, by default with one
    `champion` among `lowest`. `combine` also plays them together, and `search` looks for their best combinations.
    """
    return call.play(ImpactResult)


class TournamentResult(ArmsResult, kinds=["tournament"]):
    loss_ranking: Frame
    win_ranking: Frame
    matrix: Frame
    mixed: Frame
    players: int
    cycles: list[list[str]]


_ENTRANT = Flag("STRATEGY", "Another way to name an entrant.", "-s", repeatable=True)


@experiment("tournament", "tournament sharp lowest mine.py --players 2")
def tournament(
    call: Call,
    *strategies: Annotated["Strategies", Flag("STRATEGY"), _ENTRANT],
    games: shared.Games = None,
    precision: shared.Precision = None,
    players: shared.Players = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> TournamentResult:
    """Who beats whom?

    By default, every built-in strategy but `playout`.
    """
    return call.play(TournamentResult)

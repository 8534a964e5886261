"""The experiments that measure given strategies and rules."""

from collections.abc import Iterable
from typing import Unpack

from ..analysis.experiments.compare import Compare
from ..analysis.experiments.grid import Grid
from ..analysis.experiments.impact.impact import Impact
from ..analysis.experiments.run import Run
from ..analysis.experiments.tournament import Tournament
from ..play.lineup import Count, Strategies, as_items
from ..sim.files import user_path
from ..sim.rules.loader import HouseRules, RulesLike
from ..strategies.lookup import StrategyLike
from .command_line import Command, given
from .exports import RecordsExport
from .options import Options, PathLike, launch
from .result import Result


def run(
    *,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    strategies: Strategies | None = None,
    per_game: bool = False,
    records: PathLike | None = None,
    **options: Unpack[Options],
) -> Result:
    """Who loses at this table? By default a million classic games between four different strategies.

    The last of `strategies` fills the remaining seats. Tables: `strategies`, `seats`, `from_lead`, `lengths`,
    `clauses`. `options` are `seed`, `jobs`, `device`, `cluster`, `out`, `overwrite`, `report`, `title`, `progress`.
    """
    arguments = given(
        games=games, precision=precision, players=players, rules=rules, with_=with_, strategies=strategies
    )
    experiment = Run(per_game=per_game, **arguments)
    export = None if records is None else RecordsExport(user_path(records), experiment.arm)
    return launch(experiment, Command("run", None, arguments), options, export)


def compare(
    *candidates: Strategies,
    strategy: StrategyLike | None = None,
    against: StrategyLike | None = None,
    grid: str | Iterable[str] | None = None,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | Iterable[Count] | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """Which choice loses least against this field? Give an axis of `strategy`, or strategies with the baseline first.

    With `grid`, such as "tens=2..12", it sweeps numbers in one strategy. Tables: `candidates`, `clauses`, and for a
    grid `cells`. `options` are as for `run`.
    """
    arguments = given(
        strategy=strategy,
        against=against,
        grid=grid,
        games=games,
        precision=precision,
        players=players,
        rules=rules,
        with_=with_,
    )
    experiment = Grid(candidates, **arguments) if grid is not None else Compare(candidates, **arguments)
    return launch(experiment, Command("compare", candidates, arguments), options)


def impact(
    *changes: RulesLike | Iterable[RulesLike],
    combine: bool = False,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    strategies: Strategies | None = None,
    **options: Unpack[Options],
) -> Result:
    """What does each house rule, preset or rule file change against `rules`? By default, every named house rule.

    `combine` also plays them together. Tables: `effects`, `changes`, `interactions`. `options` are as for `run`.
    """
    arguments = given(
        combine=combine,
        games=games,
        precision=precision,
        players=players,
        rules=rules,
        with_=with_,
        strategies=strategies,
    )
    return launch(Impact(as_items(changes), **arguments), Command("impact", changes, arguments), options)


def tournament(
    *strategies: Strategies,
    games: Count | None = None,
    precision: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    **options: Unpack[Options],
) -> Result:
    """Who beats whom? By default, every built-in strategy but `playout`.

    Tables: `loss_ranking`, `win_ranking`, `matrix`, `mixed`. `options` are as for `run`.
    """
    arguments = given(games=games, precision=precision, players=players, rules=rules, with_=with_)
    return launch(Tournament(as_items(strategies), **arguments), Command("tournament", strategies, arguments), options)

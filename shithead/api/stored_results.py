"""Going back to what was played: stored results and records."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TextIO, Unpack, cast

from ..analysis.experiments.kinds import experiment_of
from ..analysis.study import Study
from ..errors import InputError, flag, located
from ..play.lineup import Count, Strategies, as_items
from ..reports.document import report_of
from ..reports.render.report_file import check_report_path, write_report
from ..sim.files import user_path
from ..sim.rules.loader import HouseRules, RulesLike
from .arguments import Options, PathLike
from .execution import execute, read_report_title
from .result import Result, result_of

if TYPE_CHECKING:

    class StoredResult(Result):
        """Its kind, and so its attributes, are known only once it is read."""

        def __getattr__(self, name: str) -> Any: ...


def load(result: PathLike) -> "StoredResult":
    """A result that was stored with `out`."""
    from ..analysis.store.result_format import read_study

    study = read_study(user_path(result))
    with located(result):
        try:
            return cast("StoredResult", result_of(study))
        except (KeyError, TypeError, IndexError) as error:
            raise InputError(f"manifest.json is damaged: it lacks or misstates {error}") from None


def rerun(result: PathLike, **options: Unpack[Options]) -> "StoredResult":
    """Play a stored result again from its manifest alone. The new result's `reproduced` says whether all agreed."""
    stored = load(result)._study
    if options.get("seed") is not None:
        raise InputError(f"a rerun uses the stored seed; leave out {flag('seed')}")
    changes = {"per_game": False} if stored.arguments.get("per_game") and not options.get("out") else {}
    with located(result):
        experiment = experiment_of(stored, **changes)
    again = execute(experiment, lambda settled: stored.command, options | {"seed": stored.seed}, repeats=stored)
    return cast("StoredResult", again)


def report(
    *results: Result | PathLike | Iterable[Result | PathLike], output: PathLike, title: str | None = None
) -> Path:
    """One HTML or PDF report, by the ending of `output`, from results or their folders. It plays no game."""
    path, items = user_path(output), as_items(results)
    check_report_path(path)
    if not items:
        raise InputError(f"name at least one result: a folder written by {flag('out')}")
    studies: list[Study] = [(item if isinstance(item, Result) else load(item))._study for item in items]
    write_report(report_of(studies, read_report_title(title)), path)
    return path


def replay(
    source: PathLike | None = None,
    *,
    game: Count | None = None,
    check: bool = False,
    seed: Count | None = None,
    players: Count | None = None,
    rules: RulesLike | None = None,
    with_: HouseRules | None = None,
    strategies: Strategies | None = None,
    file: TextIO | None = None,
) -> None:
    """Narrate a game to `file` (standard output): one of a run, from its `seed` or stored result, or recorded ones.

    With `check`, only judge the records. An illegal one raises IllegalMoveError.
    """
    from .replays import replay_records, replay_run

    named = {"seed": seed, "players": players, "rules": rules, "with_": with_, "strategies": strategies}
    table = {name: value for name, value in named.items() if value is not None}
    path = None if source is None else user_path(source)
    if path and not path.is_dir():
        replay_records(path, table, game, check, file or sys.stdout)
    else:
        replay_run(load(path)._study if path else None, table, game, check, file or sys.stdout)

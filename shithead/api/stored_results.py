"""Going back to what was played: stored results and records."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, TextIO, Unpack, cast

from ..errors import InputError, flag, located
from ..reports.render.report_file import check_report_path, write_report
from ..reports.text import printable
from ..sim.files import user_path
from . import arguments as shared
from .arguments import Amount, Flag, Options, PathLike
from .result import BIG_TABLES, Result, result_of
from .spec import command

if TYPE_CHECKING:
    from ..play.lineup import Strategies

    class StoredResult(Result):
        """Its kind, and so its attributes, are known only once it is read."""

        def __getattr__(self, name: str) -> Any: ...

else:
    StoredResult = Result


_FUNCTIONS = Flag("FILE.py:function", "A Python function that the result names. Repeatable.", "-s", repeatable=True)


@contextmanager
def _reading_manifest(folder: PathLike) -> Iterator[None]:
    from ..strategies.lookup import running_no_code

    with located(folder), running_no_code():
        try:
            yield
        except (KeyError, TypeError, IndexError) as error:
            raise InputError(f"manifest.json is damaged: it lacks or misstates {error}") from None


def load(result: PathLike) -> StoredResult:
    """A result that was stored with `out`."""
    from ..analysis.store.result_format import read_study

    study = read_study(user_path(result))
    with _reading_manifest(result):
        return cast(StoredResult, result_of(study))


@command("rerun results/swap", without=("seed",))
def rerun(
    result: Annotated[PathLike, Flag("RESULT", required=True)],
    *,
    strategies: Annotated["Strategies | None", _FUNCTIONS] = None,
    **options: Unpack[Options],
) -> StoredResult:
    """Does this stored result reproduce? Exits with 1 if not.

    It is played again from its manifest alone, and any Python functions, which are given again as `strategies`. In
    Python, the new result's `reproduced` says whether all agreed.
    """
    from ..analysis.experiments import experiment_class
    from .execution import execute
    from .stored_functions import with_functions

    stored = load(result)._study
    if options.get("seed") is not None:
        raise InputError(f"a rerun uses the stored seed; leave out {flag('seed')}")
    changes = {table: False for table in BIG_TABLES if stored.arguments.get(table) and not options.get("out")}
    with located(result):
        arguments = with_functions(stored.arguments, strategies)
    with _reading_manifest(result):
        experiment = experiment_class(stored.kind)(**arguments | stored.settled | changes)
        experiment.follow(stored)
    again = execute(experiment, lambda settled: stored.command, options | {"seed": stored.seed}, repeats=stored)
    return cast(StoredResult, again)


@command("report results/run results/swap -o night.pdf --title Palace")
def report(
    *results: Annotated[Result | PathLike | Iterable[Result | PathLike], Flag("RESULT", required=True)],
    output: Annotated[PathLike, Flag("FILE", "An .html or .pdf file.", "-o", required=True)],
    title: shared.Title = None,
) -> Path:
    """Turn stored results into one HTML or PDF report."""
    from ..play.lineup import as_items
    from ..reports.document import report_of
    from .execution import read_report_title

    path, items = user_path(output), as_items(results)
    check_report_path(path)
    if not items:
        raise InputError(f"name at least one result: a folder written by {flag('out')}")
    studies = [(item if isinstance(item, Result) else load(item))._study for item in items]
    write_report(report_of(studies, read_report_title(title)), path)
    return path


@command(
    "replay --seed 7 --game 12",
    "replay results/run --game 12",
    "replay games.jsonl --check",
    help="For a game of a run, give the run's seed, rules and strategies, or its stored result.",
    without=("file",),
)
def replay(
    source: Annotated[PathLike | None, Flag("RECORDS | RESULT")] = None,
    *,
    game: shared.GameNumber = None,
    check: Annotated[bool, Flag("", "Only judge the records. Exits with 1 at an illegal one.")] = False,
    seed: Annotated[Amount, Flag("N", "The seed of the run.")] = None,
    players: shared.Players = None,
    rules: shared.RuleSet = None,
    with_: shared.With = None,
    strategies: shared.Lineup = None,
    file: TextIO | None = None,
) -> None:
    """One game, move by move. Is this record legal?

    It narrates to `file` (standard output) a game of a run, from its `seed` or stored result, or recorded games. With
    `check` it only judges the records. An illegal one raises IllegalMoveError.
    """
    from .replays import replay_records, replay_run

    def say(line: str) -> None:
        print(printable(line), file=file)

    named = {"seed": seed, "players": players, "rules": rules, "with_": with_, "strategies": strategies}
    table = {name: value for name, value in named.items() if value is not None}
    path = None if source is None else user_path(source)
    if path and not path.is_dir():
        replay_records(path, table, game, check, say)
    else:
        replay_run(load(path)._study if path else None, table, game, check, say)

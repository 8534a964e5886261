"""From the options that every experiment takes to its result."""

import os
import shlex
from collections.abc import Mapping
from typing import TypedDict

from .analysis.conducting import conduct, read_seed
from .analysis.inputs import Count, as_items
from .analysis.study import Experiment, Study
from .errors import InputError, located
from .reports.composing import report_of
from .reports.files import check_report_path, write_report
from .reports.progress import progress_bar
from .results import Interrupted, Result
from .sim.engines import open_engine
from .sim.files import user_path
from .sim.words import read_keys, read_title

PathLike = str | os.PathLike[str]


class Options(TypedDict, total=False):
    """How an experiment is played and kept. None of these changes its figures but the seed."""

    seed: Count | None  # picked, and reported, if left out
    jobs: int | str | None  # threads; all cores if left out
    device: str  # "cpu" or "cuda"
    cluster: str | None  # the address of a Dask scheduler
    out: PathLike | None  # a folder in which to store the result, and to resume from
    overwrite: bool
    report: PathLike | None  # an HTML or PDF file
    title: str | None  # of the report
    progress: bool  # a bar, where standard error is a terminal


def _as_typed(value: object) -> str:
    """An object that has no spelling on the command line is shown as the file that it could be written to."""
    if isinstance(value, str | int | float | os.PathLike):
        return str(value)
    name = (
        value.get("name", "custom")
        if isinstance(value, Mapping)
        else getattr(value, "name", getattr(value, "__name__", ""))
    )
    return f"{name}.toml"


def command_line(command: str, positional: object, arguments: Mapping[str, object]) -> str:
    words = ["sim", command, *map(_as_typed, as_items(positional))]
    for name, value in arguments.items():
        flag = "--" + {"strategies": "strategy"}.get(name, name).rstrip("_").replace("_", "-")
        if isinstance(value, bool):
            words += [flag] * value
        elif name == "players":
            words += [flag, ",".join(map(str, as_items(value)))]
        else:
            words += [word for item in as_items(value) for word in (flag, _as_typed(item))]
    return shlex.join(words)


def read_report_title(title: str | None) -> str | None:
    with located("--title"):
        return None if title is None else read_title(title)


def study_of(experiment: Experiment, command: str, options: Options, stop_at: tuple[int, int] | None = None) -> Study:
    """Everything that can be refused is refused before a game is played."""
    given = read_keys(options, Options.__annotations__, "argument")
    out, report = (user_path(given[key]) if given.get(key) is not None else None for key in ("out", "report"))
    title, seed = read_report_title(given.get("title")), read_seed(given.get("seed"))
    if report:
        check_report_path(report, folder_to_come=out)
    elif title:
        raise InputError("--title names a report; add --report FILE")
    engine = open_engine(given.get("jobs"), given.get("device", "cpu"), given.get("cluster"))
    with progress_bar(given.get("progress", True)) as progress:
        overwrite = given.get("overwrite", False)
        study = conduct(
            experiment, engine, command, seed=seed, out=out, overwrite=overwrite, progress=progress, stop_at=stop_at
        )
    if report:
        write_report(report_of([study], title), report)
    return study


def result_of(study: Study) -> Result:
    if study.partial:
        raise Interrupted(Result(study))
    return Result(study)


def launch(experiment: Experiment, command: str, options: Options) -> Result:
    return result_of(study_of(experiment, command, options))

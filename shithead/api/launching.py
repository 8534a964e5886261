"""From the options that every experiment takes to its result."""

import os
import shlex
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from ..analysis.conducting import Typed, conduct, read_seed
from ..analysis.inputs import Count, as_items
from ..analysis.study import Experiment, Row, Study
from ..errors import InputError, located
from ..reports.composing import report_of
from ..reports.exports import Writers
from ..reports.files import check_report_path, write_report
from ..reports.progress import progress_bar
from ..sim.engines import open_engine
from ..sim.files import check_new, read_text, user_path, write_text
from ..sim.words import read_keys, read_title
from .results import Interrupted, Result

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


def given(**arguments: Any) -> dict[str, Any]:
    return {name: value for name, value in arguments.items() if value is not None}


@dataclass(frozen=True)
class Command:
    name: str
    positional: object
    arguments: Mapping[str, object]

    def __call__(self, settled: Row) -> str:
        """What would be typed for it, with any arguments that the experiment settled in the place of those given."""
        words = ["sim", self.name, *map(_as_typed, as_items(self.positional))]
        for name, value in {**self.arguments, **settled}.items():
            flag = "--" + {"strategies": "strategy"}.get(name, name).rstrip("_").replace("_", "-")
            if isinstance(value, bool):
                words += [flag] * value
            elif name == "players":
                words += [flag, ",".join(map(str, as_items(value)))]
            else:
                words += [word for item in as_items(value) for word in (flag, _as_typed(item))]
        return shlex.join(words)


@dataclass(frozen=True)
class Export:
    """A file that an experiment leaves for the user to keep and edit, such as a strategy."""

    path: Path
    writers: Writers

    def text(self, study: Study) -> str:
        return self.writers[self.path.suffix.lower()](study, self.path.stem)

    def check(self, experiment: Experiment, out: Path | None, overwrite: bool) -> None:
        """A run that is carried on may replace the file that it wrote when it stopped, unless that was edited."""
        if out and self.path.is_file() and self.path.suffix.lower() in self.writers:
            from ..analysis.store import read_study

            with suppress(InputError), located(self.path):
                stopped = read_study(out)
                is_same = stopped.partial and stopped.kind == experiment.kind
                overwrite = overwrite or (is_same and read_text(self.path) == self.text(stopped))
        check_new(self.path, self.writers, overwrite=overwrite, folder_to_come=out)


def read_report_title(title: str | None) -> str | None:
    with located("--title"):
        return None if title is None else read_title(title)


def study_of(
    experiment: Experiment,
    command: Typed,
    options: Options,
    export: Export | None = None,
    stop_at: tuple[int, int] | None = None,
) -> Study:
    """Everything that can be refused is refused before a game is played."""
    chosen = read_keys(options, Options.__annotations__, "argument")
    out, report = (user_path(chosen[key]) if chosen.get(key) is not None else None for key in ("out", "report"))
    title, seed = read_report_title(chosen.get("title")), read_seed(chosen.get("seed"))
    overwrite = chosen.get("overwrite", False)
    if report:
        check_report_path(report, folder_to_come=out)
    elif title:
        raise InputError("--title names a report; add --report FILE")
    if export:
        export.check(experiment, out, overwrite)
    elif overwrite and not out:
        raise InputError("--overwrite goes with --out")
    engine = open_engine(chosen.get("jobs"), chosen.get("device", "cpu"), chosen.get("cluster"))
    with progress_bar(chosen.get("progress", True)) as progress:
        study = conduct(
            experiment, engine, command, seed=seed, out=out, overwrite=overwrite, progress=progress, stop_at=stop_at
        )
    if export:
        write_text(export.path, export.text(study))
    if report:
        write_report(report_of([study], title), report)
    return study


def result_of(study: Study) -> Result:
    if study.partial:
        raise Interrupted(Result(study))
    return Result(study)


def launch(experiment: Experiment, command: Command, options: Options, export: Export | None = None) -> Result:
    return result_of(study_of(experiment, command, options, export))

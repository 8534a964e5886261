"""From the options that every experiment takes to its result."""

import os
from functools import partial
from pathlib import Path
from typing import Any, TypedDict

from ..analysis.runner import Typed, conduct
from ..analysis.study import Experiment, Study
from ..errors import InputError, located
from ..play.lineup import Count, read_seed
from ..reports.document import report_of
from ..reports.progress import progress_bar
from ..reports.render.report_file import check_report_path, write_report
from ..sim.engines.selection import open_engine
from ..sim.files import user_path
from ..sim.words import read_title
from .command_line import Command
from .exports import Export
from .result import Interrupted, Result, UnsavedError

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


def read_report_title(title: str | None) -> str | None:
    with located("--title"):
        return None if title is None else read_title(title)


def study_of(
    experiment: Experiment,
    command: Typed,
    options: Options,
    export: Export | None = None,
    repeats: Study | None = None,
) -> Study:
    """Everything that can be refused is refused before a game is played."""
    if unknown := [name for name in options if name not in Options.__annotations__]:
        raise InputError(f"unknown argument {unknown[0]!r}; `help()` on this function lists its arguments")
    chosen: dict[str, Any] = dict(options)
    out, report = (user_path(chosen[key]) if chosen.get(key) is not None else None for key in ("out", "report"))
    title, seed = read_report_title(chosen.get("title")), read_seed(chosen.get("seed"))
    overwrite = chosen.get("overwrite", False)
    if report:
        check_report_path(report, folder_to_come=out)
    elif title:
        raise InputError("--title names a report; add --report FILE")
    may_replace = export.check(experiment, out, overwrite) if export else False
    if overwrite and not (out or export):
        raise InputError("--overwrite goes with --out")
    engine = open_engine(chosen.get("jobs"), chosen.get("device", "cpu"), chosen.get("cluster"))
    with progress_bar(chosen.get("progress", True)) as progress:
        write = partial(export.write, progress=progress, overwrite=may_replace) if export else None
        study = conduct(
            experiment,
            engine,
            command,
            seed=seed,
            out=out,
            overwrite=overwrite,
            progress=progress,
            repeats=repeats,
            export=write,
        )
    if report:
        with study.saving():
            _report(study, title, report)
    return study


def _report(study: Study, title: str | None, path: Path) -> None:
    try:
        write_report(report_of([study], title), path)
    except InputError as error:
        remedy = ". `sim report` can make it from the stored result" * bool(study.folder)
        raise InputError(f"{error}{remedy}") from None
    study.written.append(path)


def result_of(study: Study) -> Result:
    if study.failures:
        raise UnsavedError("; ".join(study.failures), Result(study))
    if study.saving_interrupted or (study.partial and "reproduced" not in study.summary):
        raise Interrupted(Result(study))
    return Result(study)


def launch(experiment: Experiment, command: Command, options: Options, export: Export | None = None) -> Result:
    return result_of(study_of(experiment, command, options, export))

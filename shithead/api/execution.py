"""From an experiment and its options to a result."""

from functools import partial
from pathlib import Path

from ..analysis.runner import CommandLine, run_experiment
from ..analysis.study import Experiment, Row, Study
from ..errors import InputError, flag, located
from ..play.lineup import read_seed
from ..reports.document import report_of
from ..reports.progress import progress_bar
from ..reports.render.report_file import check_report_path, write_report
from ..sim.engines.selection import open_engine
from ..sim.files import user_path
from ..sim.words import read_title
from .arguments import USUAL_OPTIONS, Options
from .exports import Export
from .result import Interrupted, Result, UnsavedError, result_of


def read_report_title(title: str | None) -> str | None:
    with located(flag("title")):
        return None if title is None else read_title(title)


def _write_report(study: Study, title: str | None, path: Path) -> None:
    try:
        write_report(report_of([study], title), path)
    except InputError as error:
        remedy = ". `sim report` can make it from the stored result" if study.folder else ""
        raise InputError(f"{error}{remedy}") from None
    study.written.append(path)


def execute(
    experiment: Experiment,
    command: CommandLine,
    options: Options,
    export: Export | None = None,
    repeats: Study | None = None,
) -> Result:
    """Everything that can be refused is refused before a game is played."""
    if unknown := [name for name in options if name not in Options.__annotations__]:
        raise InputError(f"unknown argument {unknown[0]!r}; `help()` on this function lists its arguments")
    chosen: Row = {**USUAL_OPTIONS, **{name: value for name, value in options.items() if value is not None}}
    out, report = (user_path(chosen[key]) if key in chosen else None for key in ("out", "report"))
    title, seed, overwrite = read_report_title(chosen.get("title")), read_seed(chosen.get("seed")), chosen["overwrite"]
    if report:
        check_report_path(report, folder_to_come=out)
    elif title:
        raise InputError(f"{flag('title')} names a report; add {flag('report', 'FILE')}")
    may_replace = export.check(experiment, out, overwrite) if export else False
    if overwrite and not (out or export):
        raise InputError(f"{flag('overwrite', True)} goes with {flag('out')}")
    engine = open_engine(chosen.get("jobs"), chosen["device"], chosen.get("cluster"))
    with progress_bar(chosen["progress"]) as progress:
        write = partial(export.write, experiment, progress=progress, overwrite=may_replace) if export else None
        study = run_experiment(experiment, engine, command, seed, out, overwrite, progress, repeats, write)
    if report:
        with study.saving():
            _write_report(study, title, report)
    if study.failures:
        raise UnsavedError("; ".join(study.failures), result_of(study))
    if study.saving_interrupted or (study.partial and "reproduced" not in study.summary):
        raise Interrupted(result_of(study))
    return result_of(study)

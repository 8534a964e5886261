"""From an experiment and its options to a result."""

from contextlib import ExitStack, closing

from ..analysis.runner import CommandLine, check_functions, study_of
from ..analysis.session import Session
from ..analysis.store.rerun import check_rerun
from ..analysis.study import Experiment, Row, Study
from ..errors import InputError, flag, located
from ..play.lineup import read_seed, some_seed
from ..reports.document import report_of
from ..reports.progress import progress_bar
from ..reports.render.report_file import check_report_path, write_report
from ..sim.engines.selection import open_engine
from ..sim.files import user_path
from ..sim.words import read_title
from .arguments import USUAL_OPTIONS, Options, PathLike
from .exports import Export, safe_path
from .result import Interrupted, Result, UnsavedError, result_of


def read_report_title(title: str | None) -> str | None:
    with located(flag("title")):
        return None if title is None else read_title(title)


def execute(
    experiment: Experiment,
    command: CommandLine,
    options: Options,
    output: PathLike | None = None,
    repeats: Study | None = None,
) -> Result:
    """Whatever can be refused is refused before any play. A study that it `repeats` is compared with the new one."""
    if unknown := [name for name in options if name not in Options.__annotations__]:
        raise InputError(f"unknown argument {unknown[0]!r}; `help()` on this function lists its arguments")
    chosen: Row = {**USUAL_OPTIONS, **{name: value for name, value in options.items() if value is not None}}
    out, report = (user_path(chosen[key]) if key in chosen else None for key in ("out", "report"))
    title, seed, overwrite = read_report_title(chosen.get("title")), read_seed(chosen.get("seed")), chosen["overwrite"]
    if report:
        check_report_path(report, folder_to_come=out)
    elif title:
        raise InputError(f"{flag('title')} names a report; add {flag('report', 'FILE')}")
    had_report = bool(report and report.exists())
    if overwrite and not out and output is None:
        raise InputError(f"{flag('overwrite', True)} goes with {flag('out')}")
    check_functions(experiment.named_strategies(), chosen["device"], chosen.get("cluster"))
    with ExitStack() as stack:
        export = None if output is None else Export(output, experiment, out, seed, overwrite, stack)
        engine = stack.enter_context(closing(open_engine(chosen.get("jobs"), chosen["device"], chosen.get("cluster"))))
        progress = stack.enter_context(progress_bar(chosen["progress"]))
        folder = None
        if work := export.checkpoint_folder if export else out:
            from ..analysis.store.out_folder import OutFolder  # polars and pydantic load only when something is stored

            folder = OutFolder(work, experiment, seed, overwrite=overwrite, is_named=bool(out))
            seed = folder.seed
        seed = some_seed(seed)
        checkpoints = stack.enter_context(folder.opened(seed, command({"seed": seed}))) if folder else None
        session = Session(seed, engine, progress, checkpoints, repeats.stopped_at if repeats else None)
        study = study_of(experiment, session, command)
        if repeats:
            check_rerun(repeats, study)
        with study.saving(), stack.pop_all():
            if folder and checkpoints and out:
                folder.publish(study, checkpoints)
            elif checkpoints:
                checkpoints.save()
            if export:
                export.write(study, session)
            if folder and not study.partial:
                folder.drop_checkpoint()  # last, so that the same command carries on if an export fails
    was_stopped = study.partial and "reproduced" not in study.summary
    if report:
        with study.saving(), safe_path(report, study, had_report and not was_stopped) as path:
            try:
                write_report(report_of([study], title), path)
            except InputError as error:
                remedy = ". `sim report` can make it from the stored result" if study.folder else ""
                raise InputError(f"{error}{remedy}") from None
    if study.failures:
        raise UnsavedError("; ".join(study.failures), result_of(study))
    if study.saving_interrupted or was_stopped:
        raise Interrupted(result_of(study))
    return result_of(study)

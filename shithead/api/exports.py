"""Files that an experiment leaves for the user to keep: a strategy, weights, a chart, or its games."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..analysis.experiments.run import Run
from ..analysis.session import Progress
from ..analysis.study import Experiment, Study
from ..errors import InputError, located
from ..reports.strategy_files import WRITERS
from ..sim.files import check_ending, check_new, read_text, unused_name, user_path, write_text
from ..strategies.learned.weights import ENDING, read_weights, weights_from_data, write_weights
from .arguments import PathLike

Export = Callable[[Study, Progress | None], None]


def _text_export(path: Path, kind: str, out: Path | None, overwrite: bool) -> Export:
    """A resumed run may replace what it wrote as it stopped, if that is unedited."""
    check_ending(path, WRITERS[kind])
    text_of = WRITERS[kind][path.suffix.lower()]
    if out and path.is_file():
        from ..analysis.store.result_format import read_study

        with suppress(InputError), located(path):
            stopped = read_study(out)
            is_same = stopped.partial and stopped.kind == kind
            overwrite = overwrite or (is_same and read_text(path) == text_of(stopped, path.stem))
    check_new(path, overwrite=overwrite, folder_to_come=out)

    def write(study: Study, progress: Progress | None) -> None:
        if text := text_of(study, path.stem):
            write_text(path, text, overwrite=overwrite)
            study.written.append(path)

    return write


def _records_export(path: Path, run: Run, out: Path | None, overwrite: bool) -> Export:
    from ..analysis.store.record_stream import write_records

    if out and path.resolve().parent == out.resolve() and path.suffix.lower() in (".json", ".parquet"):
        raise InputError(f"{path} could be mistaken for part of the stored result; end its name in .jsonl")
    check_new(path, overwrite=overwrite, folder_to_come=out)
    run.expect_replay()

    def write(study: Study, progress: Progress | None) -> None:
        if study.partial:
            study.warnings.append(f"Because of the interruption, no records were written to {path}.")
        else:
            write_records(path, run.played, progress, overwrite=overwrite)
            study.written.append(path)

    return write


def _weights_export(path: Path, work: Path | None, overwrite: bool) -> Export:
    """A resumed run may replace the weights that it wrote as it stopped."""
    from ..analysis.store.out_folder import kept_in

    check_ending(path, [ENDING])
    if work and path.is_file():
        with suppress(InputError), located(path):
            overwrite = overwrite or read_weights(path).digest in kept_in(work).get("written", ())
    check_new(path, overwrite=overwrite, folder_to_come=work)

    def write(study: Study, progress: Progress | None) -> None:
        write_weights(weights_from_data(study.made["weights"]), path, overwrite=overwrite)
        study.written.append(path)

    return write


def beside_report(report: PathLike, ending: str) -> Path:
    """A name for a file that goes with a report. It is a new one, since the user may have edited the last."""
    path = user_path(report).parent / (user_path(report).stem + ending)
    return Path(unused_name(str(path)))


def checked_export(path: Path, experiment: Experiment, out: Path | None, overwrite: bool) -> Export:
    """What will write the file once the games are played. A file that it could not write is refused now."""
    if isinstance(experiment, Run):
        return _records_export(path, experiment, out, overwrite)
    if experiment.kind == "learn":
        return _weights_export(path, out, overwrite)
    return _text_export(path, experiment.kind, out, overwrite)

"""Files that an experiment leaves for the user to keep: a strategy, weights, a chart, or its games."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from ..analysis.experiments.run import Run
from ..analysis.session import Session
from ..analysis.study import Experiment, Study
from ..errors import InputError
from ..reports.strategy_files import WRITERS
from ..sim.files import UsualName, check_ending, check_new, claimed, digest_of, is_unused, write_text
from ..strategies.learned.weights import ENDING, weights_from_data, write_weights
from .arguments import PathLike


@contextmanager
def safe_path(path: Path, study: Study, replaces: bool, is_free: Callable[[Path], bool] = is_unused) -> Iterator[Path]:
    """Where to write a study's file: under another name, if `path` holds something that it must not replace."""
    with claimed(path if replaces or is_free(path) else UsualName(path), is_free) as free:
        yield free
    study.written.append(free)
    if free != path:
        why = "this run did not finish" if study.partial else "something else wrote it meanwhile"
        study.warnings.append(f"{path} is left as it was, because {why}. See {free} instead.")


class Export:
    """The file to write once the games are played. One that could not be written is refused now."""

    def __init__(
        self,
        name: PathLike,
        experiment: Experiment,
        out: Path | None,
        seed: int | None,
        overwrite: bool,
        stack: ExitStack,
    ) -> None:
        self._experiment, self._out, self._seed, self._overwrite = experiment, out, seed, overwrite
        self._path = path = stack.enter_context(claimed(name, self._is_free))
        self.checkpoint_folder = self._checkpoint_folder(path)
        if isinstance(experiment, Run):
            if out and path.resolve().parent == out.resolve() and path.suffix.lower() in (".json", ".parquet"):
                raise InputError(f"{path} could be mistaken for part of the stored result; end its name in .jsonl")
            experiment.expect_replay()
        else:
            check_ending(path, WRITERS.get(experiment.kind, [ENDING]))
        check_new(path, overwrite=overwrite or self._is_draft(path, self.checkpoint_folder), folder_to_come=out)

    def _checkpoint_folder(self, path: Path) -> Path | None:
        """The folder for the checkpoints of a run that writes `path`."""
        return self._out or (Path(f"{path}.unfinished") if self._experiment.always_resumes else None)

    def _is_draft(self, path: Path, work: Path | None) -> bool:
        """Whether an unfinished run in `work` wrote the file as it stopped, and nobody has edited it since."""
        if not (work and path.is_file()):
            return False
        from ..analysis.store.out_folder import saved_run

        drafts = saved_run(work).get("kept", {}).get("drafts")
        return bool(drafts) and digest_of(path) in drafts

    def _is_free(self, path: Path) -> bool:
        """A name that this command left unfinished is free, so that it carries on; one that another left is not."""
        if (work := self._checkpoint_folder(path)) and work.exists():
            from ..analysis.store.out_folder import differences, saved_run

            if differences(saved_run(work), self._experiment, self._seed):
                return bool(self._out) and is_unused(path)
        return is_unused(path) or self._is_draft(path, work)

    def write(self, study: Study, session: Session) -> None:
        if not isinstance(self._experiment, Run):
            self._write_strategy(study, session)
        elif study.partial:
            study.warnings.append(f"Because of the interruption, no records were written to {self._path}.")
        else:
            from ..analysis.store.record_stream import write_records

            write_records(self._path, self._experiment.played, session.progress, overwrite=self._overwrite)
            study.written.append(self._path)

    def _write_strategy(self, study: Study, session: Session) -> None:
        def is_free(path: Path) -> bool:
            return is_unused(path) or self._is_draft(path, self.checkpoint_folder)

        text_of = WRITERS.get(study.kind, {}).get(self._path.suffix.lower())
        if text_of and not text_of(study, self._path.stem):
            return
        with safe_path(self._path, study, not study.partial, is_free) as path:
            overwrite = self._overwrite or self._is_draft(path, self.checkpoint_folder)
            if text_of:
                write_text(path, text_of(study, path.stem), overwrite=overwrite)
            else:
                write_weights(weights_from_data(study.made["weights"]), path, overwrite=overwrite)
        if study.partial and session.checkpoints:
            session.kept.setdefault("drafts", []).append(digest_of(path))
            session.checkpoints.save()

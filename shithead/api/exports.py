"""Files that an experiment leaves for the user to keep: a strategy, a chart, or its games."""

from contextlib import suppress
from pathlib import Path
from typing import cast

from ..analysis.experiments.run import Run
from ..analysis.session import Progress
from ..analysis.study import Experiment, Study
from ..errors import InputError, located
from ..reports.strategy_files import Writers
from ..sim.files import check_ending, check_new, read_text, user_path, write_text
from .arguments import PathLike


class TextExport:
    def __init__(self, path: PathLike, writers: Writers) -> None:
        self.path, self.writers = user_path(path), writers

    def _text(self, study: Study) -> str:
        return self.writers[self.path.suffix.lower()](study, self.path.stem)

    def check(self, experiment: Experiment, out: Path | None, overwrite: bool) -> bool:
        """Say if it may replace a file. A resumed run may replace what it wrote as it stopped, if that is unedited."""
        check_ending(self.path, self.writers)
        if out and self.path.is_file():
            from ..analysis.store.result_format import read_study

            with suppress(InputError), located(self.path):
                stopped = read_study(out)
                is_same = stopped.partial and stopped.kind == experiment.kind
                overwrite = overwrite or (is_same and read_text(self.path) == self._text(stopped))
        check_new(self.path, overwrite=overwrite, folder_to_come=out)
        return overwrite

    def write(self, experiment: Experiment, study: Study, progress: Progress | None, overwrite: bool) -> None:
        write_text(self.path, self._text(study), overwrite=overwrite)
        study.written.append(self.path)


class RecordsExport:
    def __init__(self, path: PathLike) -> None:
        self.path = user_path(path)

    def check(self, experiment: Experiment, out: Path | None, overwrite: bool) -> bool:
        if out and self.path.resolve().parent == out.resolve() and self.path.suffix.lower() in (".json", ".parquet"):
            raise InputError(f"{self.path} could be mistaken for part of the stored result; end its name in .jsonl")
        check_new(self.path, overwrite=overwrite, folder_to_come=out)
        return overwrite

    def write(self, experiment: Experiment, study: Study, progress: Progress | None, overwrite: bool) -> None:
        from ..analysis.store.record_stream import write_records

        if study.partial:
            study.warnings.append(f"Because of the interruption, no records were written to {self.path}.")
        else:
            arm = cast(Run, experiment).arm
            write_records(self.path, arm, study.seed, study.summary["games"], progress, overwrite=overwrite)
            study.written.append(self.path)


Export = TextExport | RecordsExport

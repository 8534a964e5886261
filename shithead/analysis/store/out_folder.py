"""The folder named by `--out`: who may write there, carrying on from a checkpoint, and publishing atomically."""

import contextlib
import hashlib
import json
import logging
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import filelock

from ...errors import InputError, flag, located
from ...sim.codes import ENGINE_VERSION
from ..study import Experiment, Study
from . import result_format
from .checkpoints import Checkpoints, read_header
from .result_format import FORMAT_VERSION, MANIFEST, READY, WORK, Manifest

_CHECKPOINT = Path(WORK, "checkpoint.npz")
_STAGING = Path(WORK, "staging")
_SUPERSEDED = "superseded.json"


def _identity(experiment: Experiment) -> str:
    question = [FORMAT_VERSION, ENGINE_VERSION, experiment.kind, experiment.arguments()]
    return hashlib.sha256(json.dumps(question, sort_keys=True).encode()).hexdigest()


def _move_into_place(folder: Path) -> None:
    """Finish a publication. It can be cut off and repeated at any point, and readers see the new result throughout."""
    ready = folder / READY
    if (ready / _SUPERSEDED).exists():
        for name in json.loads((ready / _SUPERSEDED).read_text(encoding="utf-8")):
            (folder / f"{Path(name).name}.parquet").unlink(missing_ok=True)
        for path in [*ready.glob("*.parquet"), *ready.glob(MANIFEST)]:
            path.replace(folder / path.name)
    shutil.rmtree(ready, ignore_errors=True)


def kept_in(folder: Path) -> dict[str, Any]:
    """What an unfinished experiment there recalls."""
    return dict(read_header(folder / _CHECKPOINT).get("kept", {})) if (folder / _CHECKPOINT).exists() else {}


class OutFolder:
    """A claim on a folder. Making one changes nothing there; `opened` starts the work."""

    def __init__(self, path: Path, experiment: Experiment, seed: int | None, *, overwrite: bool) -> None:
        result_format.check_not_forked()
        self.path, self._identity = path, _identity(experiment)
        with located(flag("out", str(path))):
            if re.search(r"[\ud800-\udfff]", str(path)):  # polars cannot open such a path
                raise InputError("its name is not UTF-8; choose another")
            self._held = self._result_held()
            saved = read_header(path / _CHECKPOINT) if (path / _CHECKPOINT).exists() else None
            same = saved and saved["identity"] == self._identity and seed in (None, saved["seed"])
            self._saved = saved if same else None
            if saved and not same and not overwrite:
                has_function = any(each.function for each in experiment.named_strategies())
                other = "another command, or of a function before it was edited" if has_function else "another command"
                raise InputError(
                    f"it holds an unfinished run of {other}, `{saved['command']}`. Carry that on, "
                    f"choose another folder, or add {flag('overwrite', True)}"
                )
            if self._held and not same and not overwrite:
                raise InputError(f"it already holds a result; choose another folder, or add {flag('overwrite', True)}")
        self.seed: int | None = self._saved["seed"] if self._saved else seed
        if self._saved:
            logging.getLogger("shithead").info("Carrying on from the checkpoint in %s, with seed %d.", path, self.seed)

    def _result_held(self) -> Manifest | None:
        if result_format.stored_path(self.path, MANIFEST).exists() or self.path.is_file():
            return result_format.read_manifest(self.path)
        if not (self.path / WORK).exists() and any(self.path.glob("[!.]*")):
            raise InputError("it holds files that are not a stored result; choose a new or empty folder")
        return None

    @contextlib.contextmanager
    def opened(self, seed: int, command: str) -> Iterator[Checkpoints]:
        work, existed = self.path / WORK, self.path.exists()
        with located(flag("out", str(self.path))):
            work.mkdir(parents=True, exist_ok=True)
            try:
                lock = filelock.FileLock(work / "lock").acquire(blocking=False)
            except filelock.Timeout:
                raise InputError("another run is writing there now") from None
        try:
            with lock:
                _move_into_place(self.path)
                if not self._saved:
                    (self.path / _CHECKPOINT).unlink(missing_ok=True)
                header = self._saved or {"identity": self._identity, "seed": seed, "command": command}
                yield Checkpoints(self.path / _CHECKPOINT, header)
        except InputError as error:
            shutil.rmtree(self.path / _STAGING, ignore_errors=True)  # it may be what filled the disk
            if (self.path / _CHECKPOINT).exists():
                remedy = "The last checkpoint is kept, and the same command carries on"
                raise type(error)(f"{error}. {remedy}") from error.__cause__
            raise
        finally:
            if not (self.path / _CHECKPOINT).exists() and not (self.path / READY).exists():
                shutil.rmtree(work, ignore_errors=True)
                if not existed and not any(self.path.iterdir()):
                    self.path.rmdir()

    def publish(self, study: Study, checkpoints: Checkpoints) -> None:
        if study.partial:
            checkpoints.save()
            if self._held and not self._held.stopped_at:
                study.warnings.append(f"{self.path} keeps its earlier result until the same command finishes this one.")
                return
        else:
            checkpoints.try_to_save()  # so that no game is played again if a file is not written
        staging = self.path / _STAGING
        with located(flag("out", str(self.path))):
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            result_format.write_study(study, staging, checkpoints.big_tables)
            stale = set(self._held.tables if self._held else ()) - {path.stem for path in staging.iterdir()}
            (staging / _SUPERSEDED).write_text(json.dumps(sorted(stale)), encoding="utf-8")
            staging.rename(self.path / READY)
            _move_into_place(self.path)
        study.folder = self.path
        study.written.append(self.path)

    def drop_checkpoint(self) -> None:
        with located(flag("out", str(self.path))):
            (self.path / _CHECKPOINT).unlink(missing_ok=True)

"""The folder named by `--out`: who may write there, carrying on from a checkpoint, and publishing atomically."""

import contextlib
import hashlib
import json
import logging
import re
import shutil
from collections.abc import Iterator
from pathlib import Path

import filelock

from ...errors import InputError, flag, located
from ...sim.codes import ENGINE_VERSION
from ...sim.words import listed
from ..checkpoints import Checkpoints, read_header
from ..study import Experiment, Row, Study
from . import result_format, shipped_weights
from .result_format import FORMAT_VERSION, MANIFEST, READY, WORK, Manifest

_CHECKPOINT = Path(WORK, "checkpoint.npz")
_STAGING = Path(WORK, "staging")
_SUPERSEDED = "superseded.json"


def _question(experiment: Experiment) -> dict[str, str]:
    """A digest of each thing that a run must share with a checkpoint to carry it on."""
    parts = {"version": [FORMAT_VERSION, ENGINE_VERSION], "kind": experiment.kind} | experiment.identity()
    if champion := shipped_weights.champion_in(parts):
        parts["version"] = [FORMAT_VERSION, ENGINE_VERSION, champion]
    return {name: hashlib.sha256(json.dumps(parts[name], sort_keys=True).encode()).hexdigest() for name in parts}


def saved_run(folder: Path) -> Row:
    """The header of a folder's checkpoint, which is empty if it has none."""
    with located(folder):
        return read_header(folder / _CHECKPOINT) if (folder / _CHECKPOINT).exists() else {}


def differences(saved: Row, experiment: Experiment, seed: int | None) -> list[str]:
    """The names of the arguments that differ, and so prevent an experiment from resuming a saved run."""
    names = [name for name, digest in _question(experiment).items() if saved.get("question", {}).get(name) != digest]
    if names and names[0] in ("version", "kind"):
        return names[:1] if saved else []
    return [name.replace("_", " ") for name in names] + ([] if seed in (None, saved["seed"]) else ["seed"])


def _move_into_place(folder: Path) -> None:
    """Finish a publication. It can be cut off and repeated at any point, and readers see the new result throughout."""
    ready = folder / READY
    if (ready / _SUPERSEDED).exists():
        for name in json.loads((ready / _SUPERSEDED).read_text(encoding="utf-8")):
            (folder / (name if name == shipped_weights.FILE else f"{Path(name).name}.parquet")).unlink(missing_ok=True)
        for path in [*ready.glob("*.parquet"), *ready.glob(shipped_weights.FILE), *ready.glob(MANIFEST)]:
            path.replace(folder / path.name)
    shutil.rmtree(ready, ignore_errors=True)


class OutFolder:
    """A claim on a folder. Making one changes nothing there; `opened` starts the work."""

    def __init__(
        self, path: Path, experiment: Experiment, seed: int | None, *, overwrite: bool, is_named: bool
    ) -> None:
        """`is_named` is false for a folder that the user did not name, which is kept beside the output file."""
        result_format.check_not_forked()
        self.path, self._question, self._is_named = path, _question(experiment), is_named
        self._where, saved = flag("out", str(path)) if is_named else path, saved_run(path)
        differing, other = differences(saved, experiment, seed), "folder" if is_named else f"file with {flag('output')}"
        self._saved = {} if differing else saved
        with located(self._where):
            if re.search(r"[\ud800-\udfff]", str(path)):  # polars cannot open such a path
                raise InputError("its name is not UTF-8; choose another")
            self._held = self._result_held()
            if differing and not overwrite:
                raise InputError(
                    f"it holds an unfinished run of another command, `{saved['command']}`, which differs from this in "
                    f"its {listed(differing)}. To keep that, choose another {other}; to drop it, add "
                    f"{flag('overwrite', True)}"
                )
            if self._held and not self._saved and not overwrite:
                raise InputError(f"it already holds a result; choose another {other}, or add {flag('overwrite', True)}")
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
        work, existed = self.path / WORK, self._is_named and self.path.exists()
        with located(self._where):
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
                header = {"seed": seed, "command": command} | self._saved | {"question": self._question}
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
        with located(self._where):
            shutil.rmtree(staging, ignore_errors=True)
            staging.mkdir()
            result_format.write_study(study, staging, checkpoints.big_tables)
            stale = set(self._held.tables if self._held else ()) - {path.stem for path in staging.iterdir()}
            if self._held and self._held.champion and not (staging / shipped_weights.FILE).exists():
                stale.add(shipped_weights.FILE)
            (staging / _SUPERSEDED).write_text(json.dumps(sorted(stale)), encoding="utf-8")
            staging.rename(self.path / READY)
            _move_into_place(self.path)
        study.folder = self.path
        study.written.append(self.path)

    def drop_checkpoint(self) -> None:
        with located(self._where):
            (self.path / _CHECKPOINT).unlink(missing_ok=True)

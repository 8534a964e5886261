"""The result format: a folder of Parquet tables with a `manifest.json`."""

import json
import os
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any

import polars as pl
import pydantic

from ...errors import InputError, flag, located
from ...sim.files import digest_of, replacing, write_text
from ..study import Study
from . import shipped_weights
from .frames import frame_of

FORMAT = "shithead-result"
FORMAT_VERSION = 1
MANIFEST = "manifest.json"
BIG_TABLES = PER_GAME, PER_MOVE = "per_game", "per_move"  # read only when they are asked for
WORK = ".unfinished"
READY = Path(WORK, "ready")  # a whole result whose files are being moved into place
_MAX_MANIFEST_BYTES = 256 * 2**20
_first_process = cache(os.getpid)


class Manifest(pydantic.BaseModel):
    format: str
    format_version: int
    program_version: str
    engine_version: int
    kind: str
    command: str
    seed: int
    stopped_at: tuple[int, int] | None
    warnings: list[str]
    summary: dict[str, Any]
    tables: dict[Annotated[str, pydantic.Field(pattern=r"^\w+$")], str]  # each one's SHA-256
    settled: dict[str, Any]
    arguments: dict[str, Any]
    made: dict[str, Any] = {}
    champion: str | None = None  # the digest of its weights, if it played. They are stored beside the tables


_STUDY_FIELDS = Manifest.model_fields.keys() - {"format", "format_version", "tables", "champion"}


def check_not_forked() -> None:
    """A forked child inherits polars' pool without its threads, and would wait on it for ever."""
    if _first_process() != os.getpid():
        raise InputError(
            "a process that was forked after a result was stored or loaded cannot store or load one; "
            'start it with multiprocessing.get_context("spawn")'
        )


def stored_path(folder: Path, name: str) -> Path:
    """Where a file of the result is. An interrupted writer may have left it in `READY`."""
    return folder / READY / name if (folder / READY / name).exists() else folder / name


def write_table(path: Path, write: Callable[[Path], None]) -> None:
    with replacing(path) as temporary:
        try:
            write(temporary)
        except pl.exceptions.PolarsError as error:  # which is how polars reports a full disk
            raise InputError(str(error)) from None


def write_study(study: Study, folder: Path, big_tables: Mapping[str, Callable[[Path], None]]) -> None:
    writers = {name: frame_of(name, rows).write_parquet for name, rows in study.tables.items()} | dict(big_tables)
    for name, write in writers.items():
        write_table(folder / f"{name}.parquet", write)
    if champion := shipped_weights.champion_in([study.arguments, study.summary]):
        shipped_weights.keep_champion(folder)
    manifest = Manifest(
        champion=champion,
        format=FORMAT,
        format_version=FORMAT_VERSION,
        tables={name: digest_of(folder / f"{name}.parquet") for name in writers},
        **{name: getattr(study, name) for name in _STUDY_FIELDS},
    )
    write_text(folder / MANIFEST, json.dumps(manifest.model_dump(), indent=1, ensure_ascii=False) + "\n")


def read_manifest(folder: Path) -> Manifest:
    """The manifest of a whole, undamaged result in a format that this version knows."""
    path = stored_path(folder, MANIFEST)
    if not folder.is_dir():
        found = "a file" if folder.exists() else "not there"
        raise InputError(f"a result is a folder written by {flag('out')}, and this is {found}")
    if not path.is_file():
        unfinished = "its experiment has not finished; run the same command again to carry on"
        raise InputError(unfinished if (folder / WORK).exists() else f"not a stored result: it has no {MANIFEST}")
    try:
        with path.open(encoding="utf-8-sig") as file:
            data = json.loads(file.read(_MAX_MANIFEST_BYTES))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{MANIFEST} is damaged: {error}") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise InputError(f"not a stored result: its {MANIFEST} belongs to another program")
    if isinstance(version := data.get("format_version"), int) and version > FORMAT_VERSION:
        raise InputError(
            f"its format is version {version}, newer than this program's {FORMAT_VERSION}; upgrade shithead-sim"
        )
    try:
        manifest = Manifest.model_validate(data)
    except pydantic.ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{MANIFEST} is damaged: {'.'.join(map(str, first['loc']))}: {first['msg']}") from None
    for name, digest in manifest.tables.items():
        table = stored_path(folder, f"{name}.parquet")
        if not table.is_file() or digest_of(table) != digest:
            fault = "damaged: it has changed since it was written" if table.exists() else "missing"
            raise InputError(f"{table.name} is {fault}")
    return manifest


def read_study(folder: Path) -> Study:
    check_not_forked()
    with located(folder):
        manifest = read_manifest(folder)
        tables = {
            name: pl.read_parquet(stored_path(folder, f"{name}.parquet").read_bytes()).to_dicts()
            for name in manifest.tables
            if name not in BIG_TABLES
        }
        fields = {name: getattr(manifest, name) for name in _STUDY_FIELDS}
        if manifest.champion:
            weights = stored_path(folder, shipped_weights.FILE)
            fields |= shipped_weights.with_champion_as_stored(
                {name: fields[name] for name in ("arguments", "summary")}, manifest.champion, weights
            )
    return Study(tables=tables, folder=folder, **fields)


def read_big_table(folder: Path, name: str) -> pl.DataFrame:
    check_not_forked()
    with stored_path(folder, f"{name}.parquet").open("rb") as file:
        return pl.read_parquet(file)

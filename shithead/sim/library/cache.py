"""Code kept in the user's cache folder. Whatever goes wrong with it costs time, and nothing else."""

import gzip
import os
import tempfile
import zlib
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

import platformdirs

_MOST_FILES = 40
_LONGEST_WAIT = 180  # seconds


def unpacked_file(path: Path) -> bytes:
    """Empty if it is missing or damaged, which gzip's checksum shows."""
    try:
        return gzip.decompress(path.read_bytes())
    except (OSError, EOFError, zlib.error):
        return b""


def _folder() -> Path | None:
    """None unless it is the user's own: whoever else could write to it could choose the code that runs."""
    folder = platformdirs.user_cache_path("shithead-sim", appauthor=False)
    with suppress(OSError):
        if folder.is_absolute():
            folder.mkdir(0o700, parents=True, exist_ok=True)
            if os.name == "nt" or (folder.stat().st_uid == os.geteuid() and not folder.stat().st_mode & 0o022):
                return folder
    return None


def _keep(path: Path, contents: bytes) -> None:
    with suppress(OSError), tempfile.TemporaryDirectory(dir=path.parent) as scratch:
        (whole := Path(scratch, path.name)).write_bytes(gzip.compress(contents, 1))
        whole.replace(path)
        for old in sorted(path.parent.glob("*.gz"), key=os.path.getmtime)[:-_MOST_FILES]:
            old.unlink()


def cached(name: str, make: Callable[[], bytes]) -> bytes:
    """Of the processes that start together, one makes it while the others wait."""
    if not (folder := _folder()):
        return make()
    path = folder / f"{name}.gz"
    if contents := unpacked_file(path):
        return contents
    from filelock import FileLock

    with ExitStack() as held:
        with suppress(OSError, NotImplementedError):  # no locks here, or another process is stuck
            held.enter_context(FileLock(folder / f"{name.partition('-')[0]}{Path(name).suffix}.lock", _LONGEST_WAIT))
        if not (contents := unpacked_file(path)):
            _keep(path, contents := make())
    return contents

"""Reading the files that users write, and writing files whole or not at all."""

import itertools
import os
import secrets
import shutil
import tempfile
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

from ..errors import InputError, flag, located

MAX_FILE_BYTES = 8 * 2**20
DATA = Path(__file__).parent.parent / "data"


def read_text(path: Path) -> str:
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_FILE_BYTES + 1)
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB")
    return text


def names_a_file(spec: str | os.PathLike[str]) -> bool:
    """Whether a rule set or strategy is given by its path rather than its name."""
    return not isinstance(spec, str) or Path(spec.strip()).suffix != "" or Path(spec).name != spec


@contextmanager
def suggesting_files(name: object, *endings: str) -> Iterator[None]:
    """An unknown name may be a file's, without its ending."""
    try:
        yield
    except InputError as error:
        files = (f"{name}{ending}" for ending in endings)
        if found := next(filter(os.path.isfile, files), None):
            raise InputError(f"{error} For the file, give its whole name: {found}") from None
        raise


def user_path(path: str | os.PathLike[str]) -> Path:
    if "\0" in os.fspath(path):
        raise InputError(f"{os.fspath(path)[:60]!r} cannot be the name of a file")
    return Path(os.path.expanduser(path))  # noqa: PTH111 (pathlib's raises for an unknown user)


def unused_name(name: str) -> str:
    """`name`, or else the first of `name-2`, `name-3` that no file here has."""
    numbered = (str(Path(name).with_stem(f"{Path(name).stem}-{number}")) for number in itertools.count(2))
    return next(each for each in itertools.chain([name], numbered) if not Path(each).exists())


def _followed(path: Path) -> Path:
    return Path(os.path.realpath(path)) if path.is_symlink() else path


def check_writable(path: Path, folder_to_come: str | os.PathLike[str] | None = None) -> None:
    """Refuse a path that cannot be written, before any work is done for it. `--out` makes its own folder."""
    with located(f"cannot write {path}"):
        if path.exists() and not path.is_file():
            raise InputError("it is a folder" if path.is_dir() else "it is a device or a pipe; name an ordinary file")
        folder = _followed(path).parent
        if folder.is_dir():
            tempfile.TemporaryFile(dir=folder).close()
        elif not (folder_to_come and user_path(folder_to_come).resolve().is_relative_to(folder.resolve())):
            raise InputError(f"there is no folder {folder}")


def _claim(path: Path, *, was_there: bool) -> None:
    """Of several writers, only one can create a file. An empty one that was there already holds nothing to lose."""
    with suppress(FileExistsError):
        path.touch(exist_ok=was_there)
        if not path.stat().st_size:
            return
    raise InputError(f"something else has written it meanwhile; choose another name, or add {flag('overwrite', True)}")


@contextmanager
def replacing(path: Path, *, overwrite: bool = True) -> Iterator[Path]:
    """Yield a temporary path, which takes the place of the file, or a link's target, once it is whole and on disk."""
    with located(f"cannot write {path}"):
        target, was_there = _followed(path), path.exists()
        temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(8)}.part")
        try:
            yield temporary
            with temporary.open("rb+") as file:
                os.fsync(file.fileno())
            with suppress(OSError):  # there is no old file, or the disk keeps no permissions
                shutil.copymode(target, temporary)
            if not overwrite:
                _claim(target, was_there=was_there)
            temporary.replace(target)
        finally:
            temporary.unlink(missing_ok=True)


def write_text(path: Path, text: str, *, overwrite: bool = True) -> None:
    with replacing(path, overwrite=overwrite) as temporary:
        temporary.write_text(text, encoding="utf-8", errors="replace", newline="\n")  # a path in it may not be UTF-8


def check_ending(path: Path, endings: Collection[str]) -> None:
    if path.suffix.lower() not in endings:
        raise InputError(f"{path}: the name must end in {' or '.join(endings)}")


def check_new(path: Path, *, overwrite: bool, folder_to_come: Path | None = None) -> None:
    """Refuse to write over a file that the user may have edited."""
    check_writable(path, folder_to_come)
    if path.exists() and path.stat().st_size and not overwrite:
        raise InputError(f"{path} already exists; choose another name, or add {flag('overwrite', True)}")


def write_new(path: Path, texts: Mapping[str, Callable[[], str]], *, overwrite: bool) -> None:
    """Write the text that goes with the path's ending."""
    check_ending(path, texts)
    check_new(path, overwrite=overwrite)
    write_text(path, texts[path.suffix.lower()](), overwrite=overwrite)

"""Reading the files that users write, and writing files whole or not at all."""

import hashlib
import itertools
import os
import secrets
import shutil
import signal
import sys
import tempfile
import threading
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from ..errors import InputError, flag, located

MAX_FILE_BYTES = 16 * 2**20
DATA = Path(__file__).parent.parent / "data"
_LOCK = ".shithead-lock"


def read_text(path: Path) -> str:
    with path.open(encoding="utf-8-sig") as file:
        text = file.read(MAX_FILE_BYTES + 1)
    if len(text) > MAX_FILE_BYTES:
        raise InputError(f"the file is over the limit of {MAX_FILE_BYTES // 2**20} MB")
    return text


def digest_of(path: Path) -> str:
    with located(path), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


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


class _Stopped(BaseException):
    """Not SystemExit, which counts as the fault of any strategy in Python that is running."""


@contextmanager
def unwinding_at_signals() -> Iterator[None]:
    """SIGTERM and SIGHUP would end the process on the spot, and leave its temporary files behind."""

    def stop(number: int, frame: object) -> None:
        raise _Stopped(number)

    with ExitStack() as stack:
        for number in signal.SIGTERM, getattr(signal, "SIGHUP", signal.SIGTERM):
            if threading.current_thread() is threading.main_thread() and signal.getsignal(number) == signal.SIG_DFL:
                stack.callback(signal.signal, number, signal.signal(number, stop))
        try:
            yield
        except _Stopped as stopped:
            sys.exit(128 + stopped.args[0])


@contextmanager
def _locked(lock: Path, seconds: float = 0) -> Iterator[None]:
    """Raises TimeoutError while another holds it. The system releases the locks of a process that is killed."""
    import filelock

    lock.parent.stat()  # filelock would make a folder that is missing
    with filelock.FileLock(lock, seconds):
        try:
            yield
        finally:
            with suppress(OSError):  # on Windows it goes as it is released
                lock.unlink()


class UsualName(str):
    """A file's name that the user did not choose. It gives way to `name-2`, `name-3` and so on."""


def is_unused(path: Path) -> bool:
    return not os.path.lexists(path) or (path.is_file() and not path.stat().st_size)


@contextmanager
def claimed(name: str | os.PathLike[str], is_free: Callable[[Path], bool] = is_unused) -> Iterator[Path]:
    """The path for a name. For a usual one, that is the first free path that no other command has claimed."""
    path = first = user_path(name)
    with ExitStack() as stack:
        for number in itertools.count(2) if isinstance(name, UsualName) else ():
            try:
                stack.enter_context(_locked(path.with_name(f".{path.name}{_LOCK}")))
                is_ours = True
            except OSError as error:  # a folder that cannot be written is refused elsewhere
                is_ours = not isinstance(error, TimeoutError)
            if is_ours and is_free(path):
                break
            stack.close()
            path = first.with_stem(f"{first.stem}-{number}")
        yield path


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
    with located(f"cannot write {path}"), unwinding_at_signals(), ExitStack() as stack:
        target, was_there = _followed(path), path.exists()
        temporary = target.with_name(f".{target.name[:40]}.{secrets.token_hex(8)}.part")
        for lock in target.parent.glob(f".*{_LOCK}"):
            with suppress(OSError), _locked(lock):  # so its writer was killed
                lock.with_suffix(".part").unlink(missing_ok=True)
        with suppress(OSError):  # a disk without locks can still be written
            stack.enter_context(_locked(temporary.with_suffix(_LOCK), seconds=1))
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

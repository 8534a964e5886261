"""Playing a contest on the workers of a Dask cluster."""

import functools
import hashlib
import inspect
import logging
import pickle
import sys
import time
import zlib
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, contextmanager, suppress
from typing import Any

import distributed
import joblib

from ...errors import InputError, flag, located
from ..files import DATA
from .contest import Contest, Tally, play_deals
from .dask_backend import WatchedBackend
from .threads import Chunk, TimedTallies, Workers, timed_chunk

SCHEDULER_PATIENCE_SECONDS = 5.0
WORKER_PATIENCE_SECONDS = 10.0  # long enough for Dask to restart a cluster's only worker
_POLL_SECONDS = 0.05


@functools.cache
def _build() -> str:
    """A digest of what a worker plays with: the engine, the strategies and the shipped weights."""
    sources = [path for layer in ("sim", "strategies") for path in (DATA.parent / layer).rglob("*.py")]
    contents = [path.read_text(encoding="utf-8").encode() for path in sources]  # as text, whatever ends its lines
    contents += [path.read_bytes() for path in DATA.glob("*.safetensors")]
    return hashlib.sha256(b"".join(sorted(contents))).hexdigest()[:16]


def installed_version() -> str:
    major, minor = sys.version_info[:2]
    return f"shithead-sim build {_build()} on Python {major}.{minor}"


def pack(contest: Contest) -> bytes:
    """Plans are mostly zeros. Packed, a contest is small enough to go with every chunk, so any worker can take any."""
    return zlib.compress(pickle.dumps(contest))


@functools.lru_cache(maxsize=4)
def _unpack(packed: bytes) -> Contest:
    contest: Contest = pickle.loads(zlib.decompress(packed))
    play_deals(contest, 0, 0, 0)  # a worker that joins late compiles here, outside the chunk's timing
    return contest


def play_packed(packed: bytes, seed: int, first: int, deals: int) -> tuple[Tally, float]:
    return timed_chunk(_unpack(packed), seed, first, deals)


def _play_if_same_build(wanted: str, packed: bytes, *numbers: int) -> object:
    """This runs on a worker from its source alone, so it may name nothing outside itself."""
    import distributed

    try:
        from shithead.sim.engines.dask import installed_version, play_packed

        found = installed_version()
    except ImportError as error:
        found = f"no usable shithead-sim ({error})"
    if found != wanted:
        raise ImportError(
            f"the worker at {distributed.get_worker().address} has {found}, but this is {wanted}; "
            "install the same versions there and restart it"
        )
    return play_packed(packed, *numbers)


_CHECK_SOURCE = inspect.getsource(_play_if_same_build)


def _worker_task(packed: bytes, seed: int, first: int, deals: int) -> Callable[[], Any]:
    """The check travels as text: a worker may lack this package, and bytecode crashes any other version of Python."""
    scope = {"source": _CHECK_SOURCE, "arguments": (installed_version(), packed, seed, first, deals)}
    return functools.partial(eval, "exec(source, globals()) or _play_if_same_build(*arguments)", scope)


class Cluster(Workers):
    """Dask gives a dead worker's chunks to another, and a chunk's tally is the same wherever it is played."""

    chunk_seconds = 0.2  # every chunk also costs a trip through the scheduler

    def __init__(self, address: str) -> None:
        self._flag = flag("cluster", address)
        self._prepared: set[str] = set()
        self._packed: tuple[Contest, bytes] | None = None
        try:
            if not 0 < distributed.comm.get_address_host_port(address)[1] < 2**16:
                raise ValueError("no such port")
            self._client = distributed.Client(address, timeout=SCHEDULER_PATIENCE_SECONDS, set_as_default=False)
        except (ValueError, TypeError, NotImplementedError):
            raise InputError(f"{self._flag}: give a scheduler's address, such as tcp://127.0.0.1:8786") from None
        except OSError:
            raise InputError(f"{self._flag}: no Dask scheduler answers there") from None
        self._while_open = ExitStack()
        for logger in map(logging.getLogger, ("distributed.client", "tornado.application")):
            logger.addFilter(self._has_no_traceback)
            self._while_open.callback(logger.removeFilter, self._has_no_traceback)

    def _has_no_traceback(self, record: logging.LogRecord) -> bool:
        """Dask's client logs one for each connection that it loses, which would bury our message."""
        return not record.exc_info

    def count_workers(self) -> int:
        with self._explaining_failure():
            return sum(self._threads_by_worker().values())

    def prepare(self, contest: Contest) -> None:
        """Have every worker that is new show its version and compile."""
        with self._explaining_failure():
            new = self._threads_by_worker().keys() - self._prepared
            submit = functools.partial(self._client.submit, _worker_task(self._pack(contest), 0, 0, 0), pure=False)
            for worker, future in [(worker, submit(workers=[worker])) for worker in new]:
                while not future.done() and worker in self._threads_by_worker():
                    time.sleep(_POLL_SECONDS)
                if future.done():
                    future.result(SCHEDULER_PATIENCE_SECONDS)
            self._prepared |= new

    def play_round(self, contest: Contest, seed: int, chunks: list[Chunk]) -> TimedTallies:
        backend = WatchedBackend(self._client, self._threads_by_worker)
        parallel = joblib.Parallel(self.count_workers(), backend=backend, return_as="generator", batch_size=1)
        packed = self._pack(contest)
        with self._explaining_failure():
            yield from parallel(joblib.delayed(_worker_task(packed, seed, *chunk))() for chunk in chunks)

    def close(self) -> None:
        with self._while_open, suppress(TimeoutError):  # a scheduler that has stopped does not say goodbye
            self._client.close(timeout=1)

    def _pack(self, contest: Contest) -> bytes:
        if not self._packed or self._packed[0] is not contest:
            self._packed = contest, pack(contest)
        return self._packed[1]

    def _threads_by_worker(self) -> dict[str, int]:
        """Raises unless the scheduler answers, and has a worker or soon gets one."""
        deadline = time.monotonic() + WORKER_PATIENCE_SECONDS
        while self._client.status == "running":
            threads: dict[str, int] = self._client.nthreads(callback_timeout=SCHEDULER_PATIENCE_SECONDS)
            if threads:
                return threads
            if time.monotonic() > deadline:
                raise InputError("it has no workers; start some with `dask worker`")
            time.sleep(_POLL_SECONDS)
        raise ConnectionError

    @contextmanager
    def _explaining_failure(self) -> Iterator[None]:
        with located(self._flag):
            try:
                yield
            except ImportError as refusal:
                raise InputError(str(refusal)) from None
            except distributed.KilledWorker:
                raise InputError("one worker after another died on the same chunk; see their logs") from None
            except (OSError, CancelledError, distributed.client.ClosedClientError):
                raise InputError("the scheduler has stopped answering") from None

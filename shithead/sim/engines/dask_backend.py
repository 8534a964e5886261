"""joblib's Dask backend, made to fail where it would wait for ever."""

import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from typing import Any

from joblib._dask import DaskDistributedBackend

CHECK_EVERY_SECONDS = 0.5


class WatchedBackend(DaskDistributedBackend):  # type: ignore[misc]
    """Calls `check` while tasks are out. Whatever it raises, the caller of `joblib.Parallel` gets."""

    def __init__(self, client: Any, check: Callable[[], object]) -> None:
        super().__init__(client=client)
        self._check = check
        self._unanswered: dict[Future[Any], Callable[[object], None]] = {}

    def effective_n_jobs(self, n_jobs: int) -> int:
        return max(n_jobs, 2)  # given one, joblib would do the work in this process

    def submit(self, func: Any, callback: Callable[[object], None]) -> Future[Any]:
        job: Future[Any] = super().submit(func, callback)
        self._unanswered[job] = callback
        job.add_done_callback(self._answered)
        return job

    def _answered(self, job: Future[Any]) -> None:
        callback = self._unanswered.pop(job)
        if error := job.exception():  # joblib drops Dask's own errors, such as a task that no worker survives
            callback(error)

    @contextmanager
    def retrieval_context(self) -> Iterator[None]:
        done = threading.Event()
        threading.Thread(target=self._watch, args=[done], daemon=True).start()
        try:
            yield
        finally:
            done.set()

    def _watch(self, done: threading.Event) -> None:
        try:
            while not done.wait(CHECK_EVERY_SECONDS):
                self._check()
        except Exception as error:
            for callback in list(self._unanswered.values()):
                callback(error)

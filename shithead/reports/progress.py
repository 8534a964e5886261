"""A progress bar on standard error, shown only on a terminal and only once a run has proved long."""

import time
from collections.abc import Iterator
from contextlib import contextmanager

from rich.console import Console

from ..analysis import session

QUIET_SECONDS = 0.5
BAR_WIDTH = 20  # short of a full line, which the echo of Ctrl-C would wrap, leaving the bar on the screen


@contextmanager
def progress_bar(wanted: bool) -> Iterator[session.Progress | None]:
    console = Console(stderr=True)
    if not (wanted and console.is_terminal):
        yield None
        return
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

    label, count = TextColumn("{task.description}", markup=False), TextColumn("{task.completed:,} games")
    columns = label, BarColumn(BAR_WIDTH), TaskProgressColumn(), count, TimeRemainingColumn()
    bar = Progress(*columns, console=console, transient=True, redirect_stdout=False, refresh_per_second=4)
    task, started = bar.add_task(""), time.perf_counter()

    def show(description: str, done: int, total: int) -> None:
        before = bar.tasks[0]
        # While the count leaps, the engine's chunks are still growing, so its speed so far would mislead.
        if description != before.description or not before.completed <= done <= 2 * before.completed:
            bar.reset(task, description=description, completed=done, total=total)
        bar.update(task, completed=done, total=total)
        if not bar.live.is_started and time.perf_counter() - started > QUIET_SECONDS:
            bar.start()

    try:
        yield show
    finally:
        if bar.live.is_started:
            bar.stop()

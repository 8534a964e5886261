"""Choosing what plays the games, from `--jobs`, `--device` and `--cluster`."""

import importlib.util

from ...errors import InputError, flag, located
from ..words import read_count, read_name
from .threads import Engine, Threads

MAX_JOBS = 1024


def require_extra(module: str, extra: str, asker: str) -> None:
    if not importlib.util.find_spec(module):
        raise InputError(f'{asker} needs the {extra} extra; in the project\'s folder, run: pip install ".[{extra}]"')


def open_engine(jobs: int | str | None, device: str, cluster: str | None) -> Engine:
    with located(flag("jobs")):
        workers = None if jobs is None or str(jobs).strip() == "-1" else read_count(jobs, 1, MAX_JOBS)
    on_gpu = read_name(device, ("cpu", "cuda"), "device") == "cuda"
    if on_gpu + (cluster is not None) + (workers is not None) > 1:
        raise InputError(
            f"{flag('jobs')}, {flag('device', 'cuda')} and {flag('cluster')} each say where to play; give one of them"
        )
    if on_gpu:
        require_extra(
            "numba_cuda", "cuda", flag("device", "cuda")
        )  # not `numba.cuda`: numba has an older one of its own
        from .cuda import Gpu

        return Gpu()
    if cluster is not None:
        require_extra("distributed", "dask", flag("cluster"))
        from .dask import Cluster

        return Cluster(cluster)
    return Threads(workers)

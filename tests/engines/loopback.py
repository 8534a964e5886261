"""A real Dask scheduler and workers, as processes that listen on 127.0.0.1 alone."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path

import distributed

ROOT = Path(__file__).parents[2]
ON_LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
LONGEST_START_SECONDS = 120


def wait_until(condition):
    deadline = time.monotonic() + LONGEST_START_SECONDS
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Loopback:
    def __init__(self, folder):
        self._folder, self._processes = folder, []

    def __enter__(self):
        return self

    def __exit__(self, *error):
        for process in self._processes:
            process.kill()
            process.wait()

    def start_scheduler(self):
        file = self._folder / "scheduler.json"
        self.scheduler = self._start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, *options, package_in=ROOT):
        name = f"worker-{len(self._processes)}"
        options = "--name", name, "--nthreads", 1, "--no-nanny", "--local-directory", self._folder, *options
        worker = self._start("worker", self.address, *options, package_in=package_in)
        worker.name = name
        self._wait_for_names(lambda names: name in names)
        return worker

    def kill_worker(self, worker):
        worker.kill()
        self._wait_for_names(lambda names: worker.name not in names)

    def _wait_for_names(self, condition):
        with distributed.Client(self.address, set_as_default=False) as client:
            wait_until(lambda: condition([each["name"] for each in client.scheduler_info(-1)["workers"].values()]))

    def _start(self, *arguments, package_in=ROOT):
        command = [sys.executable, "-m", "dask", *map(str, arguments), *ON_LOOPBACK]
        self._processes.append(
            subprocess.Popen(command, cwd=self._folder, env=os.environ | {"PYTHONPATH": str(package_in)})
        )
        return self._processes[-1]

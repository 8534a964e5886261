"""Manners in a terminal and in a pipe."""

import errno
import io
import os
import subprocess
import sys

import pytest

from shithead.cli import main
from shithead.reports import progress
from tests.experiments.kinds import COMMANDS, SIM


@pytest.mark.parametrize("command", [*COMMANDS.values(), ["impact"], ["tournament"], ["compare", "tens"]], ids=" ".join)
def test_output_fits_80_columns(sim, command):
    finished = sim(*command, "-n", 40, "--seed", 1)
    assert finished.code == 0
    assert max(map(len, finished.out.splitlines())) <= 80
    assert "\x1b" not in finished.out + finished.err


def test_a_run_fits_about_a_screen(sim):
    assert len(sim("run", "-n", 5000, "--seed", 1).out.splitlines()) <= 26


def test_no_color_is_obeyed(sim, monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[36m" in sim("run", "-n", 10).out
    monkeypatch.setenv("NO_COLOR", "1")
    assert "\x1b[36m" not in sim("run", "-n", 10).out


@pytest.mark.parametrize("format", ["table", "json"])
def test_a_reader_that_has_gone_is_no_error(format):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*SIM, "run", "-s", "lowest", "-n", "10", "--seed", "1", "--format", format]
    finished = subprocess.run(command, stdout=writing, stderr=subprocess.PIPE, text=True, check=False)
    os.close(writing)
    assert (finished.returncode, finished.stderr) == (0, "")


@pytest.mark.parametrize("buffered", [False, True])
@pytest.mark.parametrize(("number", "code"), [(errno.EPIPE, 0), (errno.EINVAL, 0), (errno.ENOSPC, 2)])
@pytest.mark.parametrize("command", ["--help", "rules", "run -n 3 --seed 1 --format csv", "replay games.jsonl"])
def test_output_that_fails_is_a_closed_pipe_or_gets_a_message(sim, monkeypatch, command, number, code, buffered):
    class Failing(io.FileIO):
        def write(self, data):
            if os.path.sameopenfile(self.fileno(), original.fileno()):
                raise OSError(number, os.strerror(number))
            return len(data)

    sim("run", "-n", 3, "--seed", 1, "--records", "games.jsonl")
    sim(*command.split())  # so that there is nothing left to compile, and to announce
    with Failing("out", "w") as raw, io.FileIO("out") as original, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", io.TextIOWrapper(io.BufferedWriter(raw) if buffered else raw, write_through=True))
        patch.setattr(sys, "stderr", said := io.StringIO())
        with pytest.raises(SystemExit) as stop:
            main(command.split())
    assert stop.value.code == code
    assert said.getvalue() == f"Error: cannot write to standard output: {os.strerror(number)}\n" * bool(code)


def test_help_loads_nothing_slow():
    script = """
import sys
from shithead.cli import main
try:
    main(["--help"])
finally:
    print({"numpy", "numba", "polars", "matplotlib", "scipy"} & sys.modules.keys())
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True).endswith("set()\n")


def test_progress_shows_only_on_a_terminal(monkeypatch):
    monkeypatch.setattr(progress, "QUIET_SECONDS", -1)
    monkeypatch.setattr(sys, "stderr", io.StringIO())
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    with progress.progress_bar(True) as show:
        assert show is None
    monkeypatch.setenv("FORCE_COLOR", "1")
    with progress.progress_bar(True) as show:
        show("Comparing [swap]", 1500, 3000)
    assert all(part in sys.stderr.getvalue() for part in ("Comparing [swap]", "50%", "1,500 games"))

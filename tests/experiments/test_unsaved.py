"""The figures outlive a file that fails or is cut off, and the same command then writes it."""

import json
import pickle
import signal
import subprocess
import sys

import pytest

import shithead
from tests.experiments.kinds import figures_of
from tests.experiments.test_resuming import posix_only, refuse_files

RUN = ["run", "-n", "50", "--seed", "1", "--format", "json"]
TUNE = ["tune", "-n", "2000", "--seed", "1", "--format", "json"]
SIGNALLED = """
import contextlib, signal, sys
from shithead.api import execution
from shithead.cli import main

def send(label, done, total):
    if label == "Writing records" and done < total:
        signal.raise_signal(int(sys.argv[1]))

signal.signal(signal.SIGINT, signal.default_int_handler)
execution.progress_bar = lambda wanted: contextlib.nullcontext(send)
main(sys.argv[2:])
"""


@posix_only
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_records_that_were_cut_off_are_written_by_the_same_command(sim, tmp_path, number):
    command = [*RUN, "--records", "i.jsonl", "--out", "i", "--per-game"]
    script = [sys.executable, "-c", SIGNALLED, str(number.value)]
    stopped = subprocess.run([*script, *command], capture_output=True, text=True, check=False)
    assert stopped.returncode == 128 + number and "Traceback" not in stopped.stderr
    assert number != signal.SIGINT or json.loads(stopped.stdout)["games"] == 50
    assert [path.name for path in tmp_path.iterdir()] == ["i"]

    carried_on, undisturbed = sim(*command), sim(*RUN, "--records", "whole.jsonl")
    assert carried_on.code == 0 and "Carrying on" in carried_on.err
    assert figures_of(json.loads(carried_on.out)) == figures_of(json.loads(undisturbed.out))
    assert (tmp_path / "i.jsonl").read_bytes() == (tmp_path / "whole.jsonl").read_bytes()
    assert shithead.load("i").per_game.height == 50 and not (tmp_path / "i/.unfinished").exists()


@pytest.mark.parametrize(
    ("command", "name"),
    [([*RUN, "--records", "i.jsonl"], "i.jsonl"), ([*TUNE, "-o", "i.toml"], "i.toml"), (RUN, "manifest.json")],
    ids=["records", "strategy", "result"],
)
def test_a_file_that_fails_leaves_the_figures_and_the_same_command_carries_on(sim, monkeypatch, command, name):
    refuse_files(monkeypatch, name, 1)
    failed, carried_on = sim(*command, "--out", "i"), sim(*command, "--out", "i")
    assert failed.code == 2 and f"{name}: Access is denied" in failed.err and "same command carries on" in failed.err
    assert carried_on.code == 0 and "Carrying on" in carried_on.err
    assert figures_of(json.loads(failed.out)) == figures_of(json.loads(carried_on.out))


def test_a_report_that_fails_leaves_the_figures_and_the_other_files(sim, monkeypatch):
    refuse_files(monkeypatch, ".html", 2)
    failed = sim(*RUN, "--report", "i.html", "--records", "i.jsonl", "--out", "i")
    assert failed.code == 2 and "Wrote i and i.jsonl\n" in failed.err and "`sim report`" in failed.err
    with pytest.raises(shithead.InputError, match=r"cannot write i\.html") as error:
        shithead.run(games=50, seed=1, report="i.html")
    assert figures_of(pickle.loads(pickle.dumps(error.value)).result) == figures_of(json.loads(failed.out))

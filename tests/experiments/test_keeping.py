"""Finished files outlive a run that is stopped, and another that runs beside it."""

import contextlib
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import shithead
from shithead.api import execution
from shithead.sim.files import replacing, write_text
from tests.experiments.kinds import figures_of, play
from tests.experiments.test_resuming import interrupted, posix_only
from tests.marks import slow

LEARN = ["learn", "-n", 300, "--seed", 1]
TUNE = ["tune", "-n", 100, "--seed", 1, "--against", "lowest"]
WRITING = """
import pathlib, signal, sys
from shithead.sim.files import replacing

signal.signal(signal.SIGHUP, signal.SIG_DFL)
with replacing(pathlib.Path("big.jsonl")) as temporary:
    temporary.write_text("half")
    signal.raise_signal(getattr(signal, sys.argv[1]))
"""


@contextlib.contextmanager
def in_play(monkeypatch, action):
    """Do something once, as the next command begins to play."""
    actions = [action]
    with monkeypatch.context() as patch:
        bar = contextlib.nullcontext(lambda *progress: actions and actions.pop()())
        patch.setattr(execution, "progress_bar", lambda wanted: bar)
        yield


def ctrl_c():
    signal.raise_signal(signal.SIGINT)


def names_here():
    return {path.name for path in Path().iterdir()}


@pytest.mark.parametrize(
    ("kind", "argument", "ending"),
    [
        *slow(("learn", "output", "safetensors"), ("tune", "output", "toml")),
        ("chart", "output", "csv"),
        ("run", "report", "html"),
    ],
)
def test_a_stopped_run_leaves_a_finished_file_and_replaces_it_on_finishing(
    monkeypatch, tmp_path, kind, argument, ending
):
    (path := tmp_path / f"ours.{ending}").write_text("finished")
    options = {argument: path, "overwrite": True, "out": tmp_path / "result"}
    stopped = interrupted(monkeypatch, kind, **options)
    assert path.read_bytes() == b"finished"
    assert stopped.written[-1] == path.with_stem("ours-2") and stopped.written[-1].stat().st_size
    assert f"{path} is left as it was" in stopped.warnings[-1]
    assert play(kind, **options).written[-1] == path and path.read_bytes() != b"finished"


@pytest.mark.slow
def test_learning_carries_on_under_its_usual_name_and_another_command_takes_the_next(sim, monkeypatch):
    for _ in range(2):
        with in_play(monkeypatch, ctrl_c):
            assert sim(*LEARN).code == 130
    assert names_here() == {"learned.safetensors", "learned.safetensors.unfinished"}
    assert "Wrote learned-2.safetensors" in sim(*LEARN, "-p", 3).err
    assert "Carrying on" in sim(*LEARN).err
    assert names_here() == {"learned.safetensors", "learned-2.safetensors"}


@pytest.mark.parametrize(
    ("command", "names"),
    [
        pytest.param(
            ["guide", "-n", 2, "--good-games", 20],
            {"guide.pdf", "guide-tuned.toml", "guide-2.pdf", "guide-2-tuned.toml"},
            marks=pytest.mark.slow,
        ),
        (TUNE, {"tuned.toml", "tuned-2.toml"}),
        (LEARN, {"learned.safetensors", "learned-2.safetensors"}),
    ],
    ids=["guide", "tune", "learn"],
)
def test_two_commands_at_once_take_different_names(sim, monkeypatch, command, names):
    codes = []
    with in_play(monkeypatch, lambda: codes.append(sim(*command).code)):
        codes.append(sim(*command).code)
    assert (codes, names_here()) == ([0, 0], names)


def test_a_report_that_appears_during_play_is_left(sim, monkeypatch):
    with in_play(monkeypatch, lambda: Path("night.html").write_text("theirs")):
        assert "Wrote night-2.html" in sim("run", "-n", 3, "--report", "night.html").err
    assert Path("night.html").read_text() == "theirs"


def test_a_usual_name_makes_no_folder(sim):
    assert "there is no folder" in sim("guide", "-o", "nowhere/guide.pdf").err
    assert not names_here()


@posix_only
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_writer_that_is_stopped_leaves_nothing(tmp_path, name):
    stopped = subprocess.run([sys.executable, "-c", WRITING, name], cwd=tmp_path, capture_output=True)
    assert (stopped.returncode, stopped.stderr, list(tmp_path.iterdir())) == (128 + getattr(signal, name), b"", [])


@posix_only
def test_the_next_writer_clears_up_after_a_killed_one_but_not_after_a_living_one(tmp_path):
    with replacing(tmp_path / "slow") as living:
        living.write_text("whole")
        subprocess.run([sys.executable, "-c", WRITING, "SIGKILL"], cwd=tmp_path)
        assert len(list(tmp_path.glob(".*.part"))) == 2
        write_text(tmp_path / "other", "whole")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"slow": "whole", "other": "whole"}


def test_a_refused_resume_names_the_folder_and_what_differs(sim, monkeypatch):
    command = [*LEARN, "--rules", "ours.toml", "-o", "ours.safetensors"]
    Path("ours.toml").write_text("hand = 3")
    with in_play(monkeypatch, ctrl_c):
        sim(*command)
    assert "differs from this in its seed. " in sim(*command, "--seed", 2).err
    Path("ours.toml").write_text("hand = 4")
    refused = sim(*command)
    assert refused.code == 2 and refused.err.startswith("Error: ours.safetensors.unfinished: ")
    assert "in its rules. " in refused.err and "--out " not in refused.err and "another folder" not in refused.err


@pytest.mark.slow
def test_learning_starts_again_from_a_damaged_checkpoint(sim, monkeypatch):
    command = [*LEARN, "--format", "json", "-o", "ours.safetensors"]
    with in_play(monkeypatch, ctrl_c):
        sim(*command)
    Path("ours.safetensors.unfinished/.unfinished/learning.npz").write_text("damaged")
    again = sim(*command)
    assert again.code == 0 and "learning starts again" in again.err
    assert figures_of(json.loads(again.out)) == figures_of(shithead.learn(games=300, seed=1))


def test_records_of_a_function_cannot_be_added_on_resuming_and_the_advice_works(sim, monkeypatch):
    Path("mine.py").write_text("def first(view, moves):\n    return moves[0]\n")
    command = ["run", "-n", 5, "--seed", 1, "-s", "mine.py", "-s", "lowest", "--out", "night"]
    with in_play(monkeypatch, ctrl_c):
        sim(*command)
    refused = sim(*command, "--records", "games.jsonl")
    assert (
        (refused.code, refused.out) == (2, "") and "in its records" in refused.err and "carries on" not in refused.err
    )
    with in_play(monkeypatch, ctrl_c):
        sim(*command, "--records", "games.jsonl", "--overwrite")
    assert "Carrying on" in sim(*command, "--records", "games.jsonl").err
    assert "5 records checked" in sim("replay", "games.jsonl", "--check").out

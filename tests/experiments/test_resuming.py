"""Ctrl-C, SIGKILL and a full disk, and carrying on afterwards."""

import contextlib
import errno
import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import shithead
from shithead.analysis import checkpoints
from shithead.analysis.store import per_game
from shithead.api import execution
from tests.experiments.kinds import COMMANDS, TABLE, contents_of, figures_of, play
from tests.marks import slow

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX signals and limits")
GAMES = 30_000
RUN = [*COMMANDS["run"], "-n", str(GAMES), "--out", "result", "--format", "json"]

# The real command, saving after every chunk. It halts at a known point, so that nothing here depends on speed.
HALTING = """
import os, sys
from shithead.analysis import checkpoints
from shithead.cli import main

advance, halts = checkpoints.Checkpoints.advance, [True]

def advance_and_halt(self, stage, tally, chunk):
    advance(self, stage, tally, chunk)
    if tally.deals > 1000 and halts:
        halts.clear()
        if self.rows:
            self.rows.flush()  # rows that the last checkpoint does not cover
        print("halted", file=sys.stderr, flush=True)
        os.read(0, 1)
    else:
        self.try_to_save()

checkpoints.Checkpoints.advance = advance_and_halt
main(sys.argv[1:])
"""


@contextlib.contextmanager
def halted(*arguments, prelude=""):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    # A test runner in the background hands down an ignored SIGINT.
    script = f"import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n{prelude}{HALTING}"
    with subprocess.Popen([sys.executable, "-c", script, *arguments], text=True, **pipes) as process:
        try:
            assert any(line == "halted\n" for line in process.stderr)
            yield process
        finally:
            process.kill()


@posix_only
def test_ctrl_c_prints_a_partial_result_and_the_same_command_carries_on(sim):
    with halted(*RUN) as process:
        process.send_signal(signal.SIGINT)
        out, err = process.communicate("\n")
    partial = json.loads(out)
    assert (process.returncode, partial["partial"]) == (130, True)
    assert "Partial result" in err and "Traceback" not in err
    assert partial["seats"] == play("run", games=partial["games"], seed=partial["seed"]).to_dict()["seats"]
    assert sim("rerun", "result").code == 0

    carried_on = sim(*RUN)
    assert "Carrying on" in carried_on.err
    assert figures_of(json.loads(carried_on.out)) == figures_of(play("run", games=GAMES, seed=partial["seed"]))


@posix_only
@pytest.mark.parametrize("flags", [[], ["--per-game"]], ids=str)
def test_a_killed_run_ends_with_the_figures_of_an_undisturbed_one(sim, tmp_path, flags):
    with halted(*RUN, *flags, "--seed", "7"):
        assert "another run is writing there" in sim(*RUN, *flags).err
    before = contents_of(tmp_path)
    assert "has not finished" in sim("rerun", "result").err
    for other in (["compare", "swap", "--out", "result"], [*RUN, *flags, "--seed", 8]):
        assert "unfinished run of another command" in sim(*other).err
    assert contents_of(tmp_path) == before

    assert "Carrying on" in sim(*RUN, *flags).err
    undisturbed = play("run", games=GAMES, seed=7, per_game=bool(flags), out="undisturbed")
    assert figures_of(shithead.load("result")) == figures_of(undisturbed)
    assert contents_of(tmp_path / "result").keys() == contents_of(tmp_path / "undisturbed").keys()
    assert not flags or shithead.load("result").per_game.equals(undisturbed.per_game)


@posix_only
@pytest.mark.parametrize(
    ("flags", "room"), [(["--per-game"], 1000), *slow(([], 1000), (["--per-game"], 400_000))], ids=str
)
def test_a_full_disk_gives_a_message_and_leaves_the_last_checkpoint(sim, flags, room):
    """400 kB holds any part of the rows, but not all of them joined."""
    fill = f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room}))"
    prelude = f"import os, resource; read = os.read; os.read = lambda *a: (read(*a), a[0] or {fill})[0]\n"
    with halted(*RUN, *flags, "--seed", "7", prelude=prelude) as process:
        _, err = process.communicate("\n")
    assert process.returncode == 2, err
    assert "cannot write" in err and "same command carries on" in err and "Traceback" not in err
    carried_on = sim(*RUN, *flags)
    assert "Carrying on" in carried_on.err
    assert figures_of(json.loads(carried_on.out)) == figures_of(play("run", games=GAMES, seed=7))
    assert not flags or shithead.load("result").per_game["game"].to_list() == list(range(1, GAMES + 1))


def refuse_files(monkeypatch, endings, times):
    """As Windows does while another program holds the file."""
    replace, refusals = Path.replace, list(range(times))

    def refusing(source, target):
        if target.name.endswith(endings) and refusals:
            refusals.pop()
            raise PermissionError(errno.EACCES, "Access is denied")
        return replace(source, target)

    monkeypatch.setattr(Path, "replace", refusing)


@pytest.mark.parametrize("ending", [".npz", "000.parquet"])
def test_a_passing_error_at_a_checkpoint_does_not_end_the_run(sim, monkeypatch, ending):
    monkeypatch.setattr(checkpoints, "SAVE_EVERY_SECONDS", 0)
    monkeypatch.setattr(per_game, "ROWS_A_PART", 1)
    refuse_files(monkeypatch, ending, 2)
    finished = sim(*RUN, "--per-game", "--seed", 7)
    assert finished.code == 0 and finished.err.count("A checkpoint was missed") == 1
    assert figures_of(json.loads(finished.out)) == figures_of(play("run", games=GAMES, seed=7))
    assert shithead.load("result").per_game["game"].to_list() == list(range(1, GAMES + 1))


def test_rows_that_cannot_be_written_do_not_fill_the_memory(sim, monkeypatch):
    monkeypatch.setattr(per_game, "ROWS_A_PART", 100)
    monkeypatch.setattr(per_game, "MOST_ROWS_WAITING", 1000)
    refuse_files(monkeypatch, ".parquet", GAMES)
    finished = sim(*RUN, "--per-game", "--seed", 7)
    assert (finished.code, finished.out) == (2, "") and "Access is denied" in finished.err


def interrupted(monkeypatch, kind, stage="", **options):
    """The partial result of pressing Ctrl-C after the first chunk of the stage with this label."""
    presses = [signal.SIGINT]

    def press(label, done, total):
        if presses and label.startswith(stage) and label != "Ranking the table":
            signal.raise_signal(presses.pop())

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(shithead.Interrupted) as stop:
        patch.setattr(execution, "progress_bar", lambda wanted: contextlib.nullcontext(press))
        play(kind, **options)
    assert signal.signal(signal.SIGINT, usual) is signal.default_int_handler
    return stop.value.result


@pytest.mark.parametrize(
    ("kind", "stage", "effort"),
    [*((kind, "", {}) for kind in COMMANDS), ("grid", "Confirming", {}), ("compare", "", {"precision": 3})],
    ids=str,
)
def test_every_kind_of_partial_result_reruns_and_carries_on(monkeypatch, tmp_path, kind, stage, effort):
    partial = interrupted(monkeypatch, kind, stage, out=tmp_path, **effort)
    assert partial.partial and "(partial result)" in repr(partial)
    assert shithead.rerun(tmp_path).reproduced
    assert figures_of(play(kind, out=tmp_path, seed=None, **effort)) == figures_of(play(kind, **effort))
    assert not (tmp_path / ".unfinished").exists()


def test_a_whole_result_is_not_given_up_for_part_of_one(monkeypatch, tmp_path):
    whole = play("run", TABLE[:2], out=tmp_path)
    interrupted(monkeypatch, "compare", out=tmp_path, overwrite=True)
    assert figures_of(shithead.load(tmp_path)) == figures_of(whole)
    assert play("compare", out=tmp_path).kind == shithead.load(tmp_path).kind == "compare"


def test_a_damaged_checkpoint_gets_a_message(monkeypatch, tmp_path):
    interrupted(monkeypatch, "run", out=tmp_path)
    checkpoint = tmp_path / ".unfinished/checkpoint.npz"
    checkpoint.write_bytes(checkpoint.read_bytes()[:-200])
    with pytest.raises(shithead.InputError, match="checkpoint is damaged"):
        play("run", out=tmp_path)

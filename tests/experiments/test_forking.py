"""Polars hangs in a child that was forked after its parent used it."""

import subprocess
import sys

import pytest

SCRIPT = """
import os, signal, shithead

def run(**options):
    return shithead.run(games=20, seed=1, jobs=1, **options)

stored = run(out="parent", per_game=True)
if not os.fork():
    signal.alarm(120)  # a hang must not outlive the test
    for call in (lambda: run(out="child"), lambda: shithead.load("parent"), lambda: stored.per_game):
        try:
            call()
        except shithead.InputError as error:
            print("spawn" in str(error))
    print(run().to_pandas().shape == stored.strategies.shape, flush=True)
    os._exit(0)
os.wait()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux forks safely")
def test_a_forked_child_plays_but_is_refused_stored_results(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, text=True).split() == ["True"] * 4
    assert not (tmp_path / "child").exists()

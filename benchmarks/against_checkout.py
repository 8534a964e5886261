"""This tree against another checkout, such as a release: `python benchmarks/against_checkout.py PATH`."""

import os
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from statistics import median

from measuring import print_table, ratio, side_by_side

ROUNDS = 3
FIRST_COMPILE = """
start = time.perf_counter()
shithead.run(games=1, progress=False)
print(time.perf_counter() - start)
"""
# Enough games to outlast one pause to collect the compiler's garbage.
STEPS_A_SECOND = """
shithead.Game.deal(seed=0).play()
games, steps, start = [shithead.Game.deal(seed=seed) for seed in range(500)], 0, time.perf_counter()
for game in games:
    while not game.over:
        game.play()
        steps += 1
print(steps / (time.perf_counter() - start))
"""


def measure(checkout, code):
    """In a process of its own, with nothing compiled."""
    with tempfile.TemporaryDirectory() as cache:
        environment = os.environ | {"PYTHONPATH": str(checkout), "NUMBA_CACHE_DIR": cache}
        command = [sys.executable, "-c", f"import time, shithead\n{code}"]
        return float(subprocess.run(command, cwd=checkout, env=environment, capture_output=True, check=True).stdout)


def main():
    checkouts, rows = {"here": Path(__file__).resolve().parents[1], "there": Path(sys.argv[1]).resolve()}, []
    for label, code in (("the first compile, in seconds", FIRST_COMPILE), ("`Game.play()` a second", STEPS_A_SECOND)):
        values = side_by_side({name: partial(measure, path, code) for name, path in checkouts.items()}, ROUNDS)
        here, there = (median(values[name]) for name in checkouts)
        rows.append((label, f"{here:,.1f} against {there:,.1f}: {ratio(values, 'here', 'there'):.2f} times", ""))
    print_table(rows)


if __name__ == "__main__":
    main()

"""This tree against another checkout, such as a release: `python benchmarks/against_checkout.py PATH`. Unix only."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from commands import command
from measuring import print_table, ratio, side_by_side

ROUNDS = 15
STEPS_A_SECOND = """
import time, shithead
shithead.Game.deal(seed=0).play()
games, steps, start = [shithead.Game.deal(seed=seed) for seed in range(500)], 0, time.perf_counter()
for game in games:
    while not game.over:
        game.play()
        steps += 1
print(steps / (time.perf_counter() - start))
"""


def run(checkout, games):
    return command("run", "--games", games, cwd=checkout)


def steps(checkout):
    return float(subprocess.run([sys.executable, "-c", STEPS_A_SECOND], cwd=checkout, capture_output=True).stdout)


def install(checkout):
    """The package alone, as pip builds and installs it, since the dependencies are the same."""
    with tempfile.TemporaryDirectory() as target:
        start = time.perf_counter()
        subprocess.run([sys.executable, "-m", "pip", "install", "-q", "--no-deps", "-t", target, checkout], check=True)
        return time.perf_counter() - start


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    checkouts = {"here": Path(__file__).resolve().parents[1], "there": Path(sys.argv[1]).resolve()}

    def both(measure, rounds, *arguments):
        return side_by_side({name: partial(measure, path, *arguments) for name, path in checkouts.items()}, rounds)

    def row(label, values, target=""):
        here, there = (median(values[name]) for name in checkouts)
        return label, f"{here:,.2f} against {there:,.2f}: {ratio(values, 'here', 'there'):.2f} times", target

    def part(runs, index):
        return {name: [each[index] for each in values] for name, values in runs.items()}

    both(run, 1, "1")
    one, million = both(run, ROUNDS, "1"), both(run, ROUNDS, "1e6")
    print_table(
        [
            row("`sim run --games 1`, in seconds", part(one, 0), "0.35"),
            row("`sim run --games 1e6`, in seconds", part(million, 0), "0.5"),
            row("the same, in megabytes", part(million, 1), "1"),
            row("installing, in seconds", both(install, 3), "15 s more"),
            row("`Game.play()` a second", both(steps, 3)),
        ]
    )


if __name__ == "__main__":
    main()

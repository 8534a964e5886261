"""Whole commands, as a user waits for them: `python benchmarks/commands.py`. It takes a few minutes, on Unix."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import harmonic_mean, median

from measuring import print_table, ratio, side_by_side

import shithead

ROUNDS = 3
POSITION = {"hand": "4 4 10", "up": "K A 2", "pile": "5 9 Q"}


def command(*arguments, cwd=None, **environment):
    """Its seconds and its peak megabytes."""
    start = time.perf_counter()
    line, quiet = [sys.executable, "-m", "shithead", *arguments], subprocess.DEVNULL
    process = subprocess.Popen(line, stdout=quiet, stderr=quiet, cwd=cwd, env=os.environ | environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"sim {' '.join(arguments)} failed")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def typical(*arguments, rounds=ROUNDS):
    return tuple(map(median, zip(*(command(*arguments) for _ in range(rounds)), strict=True)))


def first_use(folder):
    """The extra wait with an empty cache: of a plain run, and the longest of commands that use each build or both."""
    command("run", "--games", "2", "--records", f"{folder}/games.jsonl")
    waits = []
    for number, line in enumerate(
        [
            ("run", "--games", "1"),
            ("run", "--games", "1", "-s", "expert", "--with", "jump-in"),
            ("run", "--games", "1", "--per-move", "--out", f"{folder}/moves", "--overwrite"),
            ("replay", "--seed", "1"),
            ("review", f"{folder}/games.jsonl"),
            ("advise", "--hand", "4 4 10"),
        ]
    ):
        empty = dict.fromkeys(("HOME", "XDG_CACHE_HOME"), f"{folder}/cache{number}")
        cold, warm = (command(*line, **empty)[0] for _ in range(2))
        waits.append(cold - warm)
    return waits[0], max(waits)


def speed(experiment, *arguments, games=400_000, **options):
    return experiment(*arguments, games=games, seed=1, progress=False, **options).games_per_second


def runs(*tables):
    """The speed of `sim run` over these tables, playing as many games at each."""
    return harmonic_mean(speed(shithead.run, **table) for table in tables)


def experiment_rows():
    one, field = "lowest,swap=none", "lowest"
    lineups = [one, field], [field, one], [one, one, field]
    house_rules = ["seven-lower", "eight-skips", "starter-card"]
    speeds = side_by_side(
        {
            "compare": lambda: speed(shithead.compare, field, one),
            "run as compare": lambda: runs({"strategies": field}, {"strategies": [one, field]}),
            "impact": lambda: speed(shithead.impact, house_rules, strategies=field),
            "run as impact": lambda: runs(*({"strategies": field, "with_": rule} for rule in [(), *house_rules])),
            "tournament": lambda: speed(shithead.tournament, one, field),
            "run as tournament": lambda: runs(*({"strategies": lineup} for lineup in lineups)),
        },
        5,
    )
    return [
        (
            f"`{name}` against `run` at the same tables, in games a second",
            f"{ratio(speeds, name, f'run as {name}'):.2f}",
            "0.8",
        )
        for name in ("compare", "impact", "tournament")
    ]


def advice_seconds():
    start = time.perf_counter()
    shithead.advise(**POSITION, progress=False)
    return time.perf_counter() - start


def main():
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryDirectory() as folder:
        waits = first_use(folder)
        command("run", "--games", "1", "--out", f"{folder}/warm")
        command("impact", "--games", "20k", "--out", f"{folder}/impact")
        reports = [typical("report", f"{folder}/impact", "-o", f"{folder}/r.{ending}")[0] for ending in ("html", "pdf")]
    starting, lowest = (
        typical("run", "--games", "1", rounds=5),
        typical("run", "--games", "1e6", "-s", "lowest", rounds=5),
    )
    mixed = typical("run", "--games", "1e6", rounds=5)
    small, large = (typical("run", "--games", games, "-s", "lowest") for games in ("1e7", "1e8"))
    advice = [advice_seconds() for _ in range(ROUNDS + 1)][1:]
    print_table(
        [
            ("the extra wait at first use: `sim run`, any command", "{:.1f} s, {:.1f} s".format(*waits), "5 s"),
            ("start-up, `sim run --games 1`", f"{starting[0]:.2f} s", ""),
            ("`sim run --games 1e6 -s lowest`", f"{lowest[0]:.1f} s, {lowest[1]:.0f} MB", "3 s, 400 MB"),
            ("`sim run --games 1e6`", f"{mixed[0]:.1f} s, {mixed[1]:.0f} MB", "3 s, 400 MB"),
            (
                "1e8 games against 1e7: time, memory",
                f"{large[0] / small[0]:.1f}, {large[1] / small[1]:.2f}",
                "10.5, 1.1",
            ),
            *experiment_rows(),
            ("`sim compare swap`", f"{typical('compare', 'swap')[0]:.1f} s", "10 s"),
            ("`sim impact`", f"{typical('impact', rounds=1)[0]:.0f} s", "120 s"),
            ("`sim report` of all house rules: HTML, PDF", f"{reports[0]:.1f} s, {reports[1]:.1f} s", "5 s"),
            ("`advise`, start-up aside", f"{median(advice):.2f} s", "1 s"),
        ]
    )


if __name__ == "__main__":
    main()

"""`sim engine` through its pipes, one request at a time: `python benchmarks/engine.py [REQUESTS]`."""

import json
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from measuring import print_table

import shithead


def requests(folder):
    """Points in games of two and of four among champions, in no order."""
    lines, rng = [], random.Random(1)
    for players in (2, 4):
        shithead.run(strategies="champion", players=players, games=100, seed=1, records=folder / f"{players}.jsonl")
        for record in map(json.loads, (folder / f"{players}.jsonl").read_text().splitlines()):
            cuts = rng.choices(range(len(record["moves"])), k=25)
            lines += [json.dumps({"record": record | {"moves": record["moves"][:cut]}}) + "\n" for cut in cuts]
    return rng.sample(lines, len(lines))


def megabytes(process):
    return int(Path(f"/proc/{process.pid}/statm").read_text().split()[1]) * 4096 / 1e6


def main(count=100_000):
    with tempfile.TemporaryDirectory() as folder:
        lines = requests(Path(folder))
    started, pipes = time.perf_counter(), {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-m", "shithead", "engine"], text=True, bufsize=1, **pipes) as engine:
        for number in range(count):
            engine.stdin.write(lines[number % len(lines)])
            assert json.loads(engine.stdout.readline())["move"]
            if number == 0:
                ready = time.perf_counter()
            if number == count // 10:
                early = megabytes(engine)
        rate, late = (count - 1) / (time.perf_counter() - ready), megabytes(engine)
    print_table(
        [
            ("from its start to its first answer", f"{ready - started:.2f} s", "1 s"),
            ("answers a second, for `champion`", f"{rate:,.0f}", "1,000"),
            (f"memory after {count // 10:,} requests, and after {count:,}", f"{early:.0f} MB, {late:.0f} MB", "flat"),
        ]
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

"""The guide's sheet against `steady`, on fresh deals: `python benchmarks/sheet.py [FOLDER]` keeps the pages."""

import sys
import tempfile
import time
from pathlib import Path

import shithead

TABLES = {
    "`classic`, 4 players": {"rules": "classic"},
    "`online`, 4 players": {"rules": "online"},
    "`palace` with `joker-duel` and `eight-skips`, 3 players": {
        "rules": "palace",
        "with_": ["joker-duel", "eight-skips"],
        "players": 3,
    },
    "`idiot` with `seven-lower` and `joker-any`, 2 players": {
        "rules": "idiot",
        "with_": ["seven-lower", "joker-any"],
        "players": 2,
    },
}
GAMES = {"lowest": 400_000, "expert": 20_000}


def gain(sheet, field, table):
    rows = shithead.compare(
        "steady", sheet, against=field, games=GAMES[field], seed=2, progress=False, **table
    ).candidates
    row = rows.filter(name="sheet").row(0, named=True)
    return f"{-100 * row['diff']:+.2f} ±{50 * (row['diff_high'] - row['diff_low']):.2f}"


def main(folder):
    print("| Table | Among `lowest` | Among `expert` | Made in |\n| --- | --- | --- | --- |")
    for number, (name, table) in enumerate(TABLES.items()):
        started = time.perf_counter()
        made = shithead.guide(sheet=True, seed=1, output=Path(folder) / f"sheet-{number}.pdf", progress=False, **table)
        seconds, sheet = time.perf_counter() - started, made.parts["sheet"]["summary"]["strategy"]
        made.report(Path(folder) / f"sheet-{number}.html")
        print(f"| {name} | {' | '.join(gain(sheet, field, table) for field in GAMES)} | {seconds:.0f} s |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(sys.argv[1] if sys.argv[1:] else scratch)

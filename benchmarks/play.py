"""The table and the review, with the engine compiled: `python benchmarks/play.py [GAMES]`. It takes about a minute."""

import http.client
import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from measuring import print_table

import shithead

SIM = [sys.executable, "-m", "shithead"]
TABLE = ("random", "lowest", "medium", "champion")
GAMES_AT_TABLE = 5


@contextmanager
def open_table(folder):
    """Yields a function that asks as the page does, and the seconds that each kind of request took."""
    command = [*SIM, "play", "--no-browser", "--port", "0", "--seed", "1", "--save", folder]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        host, seconds = server.stdout.readline().split("/")[2], defaultdict(list)

        def ask(path, body=None):
            start, connection = time.perf_counter(), http.client.HTTPConnection(host)
            method, headers = "GET" if body is None else "POST", {"Content-Type": "application/json"}
            connection.request(method, f"/api/{path}", None if body is None else json.dumps(body), headers)
            reply = json.load(connection.getresponse())
            seconds[path.rpartition("/")[2]].append(time.perf_counter() - start)
            return reply

        try:
            yield ask, seconds
        finally:
            server.terminate()


def play_by_hints(ask):
    table = ask("games", {"rules": "classic", "opponents": ["expert"] * 3})
    path = f"games/{table['number']}"
    while table["choices"]:
        best = ask(f"{path}/hint", {"step": table["step"]})["options"][0]["move"]
        table = ask(f"{path}/move", {"step": table["step"], "move": best})
    ask(f"{path}/review")


def command_seconds(*arguments):
    start = time.perf_counter()
    subprocess.run([*SIM, *arguments], check=True, capture_output=True)
    return time.perf_counter() - start


def spread(seconds):
    return f"{median(seconds):.3f} s, at most {max(seconds):.3f} s"


def waiting_rows(folder):
    with open_table(folder) as (ask, seconds):
        play_by_hints(ask)
        seconds.clear()  # the engine was still loading
        for _ in range(GAMES_AT_TABLE):
            play_by_hints(ask)
    commands = [command_seconds("review", folder, "--game", str(game)) for game in range(2, GAMES_AT_TABLE + 2)]
    return [
        ("your move, with every reply of three `expert`s, saved", spread(seconds["move"]), "0.1 s a bot"),
        ("a hint", spread(seconds["hint"]), "0.3 s"),
        ("a game's review at the table", spread(seconds["review"]), "5 s"),
        ("`sim review` of one game, with start-up", spread(commands), "5 s"),
    ]


def judgement_rows(folder, games):
    shithead.run(strategies=TABLE, games=games, seed=1, records=(records := Path(folder, "run.jsonl")), progress=False)
    start = time.perf_counter()
    players = {
        row["name"]: row for row in shithead.review(records, depth="quick", seed=1, progress=False).players.to_dicts()
    }
    rows = [(f"a quick review of {games:,} games, with the levels", f"{time.perf_counter() - start:.0f} s", "")]
    for name in TABLE:
        cost, luck = (
            f"{100 * players[name][key]:.1f} ±{100 * (players[name][f'{key}_high'] - players[name][key]):.1f}"
            for key in ("cost", "luck")
        )
        rows.append((f"`{name}` in those: cost and luck in points a game", f"{cost}, {luck}", "in order, 0"))
    return rows


def main(games="200"):
    with tempfile.TemporaryDirectory() as table, tempfile.TemporaryDirectory() as run:
        print_table(waiting_rows(table) + judgement_rows(run, int(games)))


if __name__ == "__main__":
    main(*sys.argv[1:])

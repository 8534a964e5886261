"""Ten people at one shared table: `python benchmarks/shared_table.py [GAMES]`. Each moves as soon as it is asked."""

import http.client
import json
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median, quantiles
from urllib.parse import urlsplit

from measuring import print_table

PEOPLE, HISTORY = 10, 1000
FORM = {"rules": "classic", "house_rules": ["two-decks"], "opponents": ["lowest"], "name": "host"}


def ask(port, path, body=None, token=""):
    connection = http.client.HTTPConnection("127.0.0.1", port)
    headers = {"Content-Type": "application/json", "Authorization": f"Bearer {token}"}
    connection.request(
        "GET" if body is None else "POST", f"/api/{path}", None if body is None else json.dumps(body), headers
    )
    response = connection.getresponse()
    if response.status != 200:
        raise RuntimeError(f"{path}: {response.read().decode()}")
    return response


def choice_at(table):
    """The lowest lay, but now and then the next, so that no game goes round in circles."""
    moves = [move["move"] for move in table["choices"]["moves"]]
    row = table["scenes"][-1]["seats"][table["seat"]]["face_up"]
    lays = [move for move in moves if not move.startswith("pickup")] or moves
    lays = sorted(
        lays, key=lambda move: (move.split()[0] in ("2", "10"), move.split()[0] != lays[0].split()[0], -len(move))
    )
    return (
        lays[min(hash((table["step"], 1)) % 20 == 0, len(lays) - 1)]
        if moves
        else "up " + " ".join(card.split("-")[0] for card in row)
    )


def play(port, person, token, games):
    """By game: its seat, each move that it sent with the time, and when it heard of each move."""
    noted, path = {}, f"people/{person}"
    for line in ask(port, f"{path}/events", token=token):
        if not (line.startswith(b"data:") and (table := (json.loads(line[5:]) or {}).get("table"))):
            continue
        game = noted.setdefault(
            table["number"], {"seat": table["seat"], "sent": [], "heard": [], "step": 0, "asked": 0}
        )
        fresh = table["scenes"][game["step"] - table["step"] :] if table["step"] > game["step"] else []
        moves = [
            scene for scene in fresh if scene["said"] and not scene["is_glimpse"] and "face up." not in scene["said"]
        ]
        game["heard"] += [time.perf_counter()] * len(moves)
        game["step"] = table["step"]
        if table["choices"] and game["asked"] != table["step"]:
            game["asked"], move = table["step"], choice_at(table)
            game["sent"].append((move, time.perf_counter()))
            ask(port, f"{path}/move", {"game": table["number"], "step": table["step"], "move": move}, token).read()
        elif table["result"] and table["number"] == games:
            break
        elif table["result"] and not person and not game.get("is_over"):
            game["is_over"] = True
            time.sleep(0.2)
            ask(port, "party/again", {}).read()
    return noted


def check(folder, number, people):
    """The moves that were lost, and the seconds that each took to reach each other player."""
    moves = json.loads((folder / f"game-{number:05}.jsonl").read_text())["moves"]
    lost, sent_at = 0, {}
    for game in people:
        own, sent = [place for place, (seat, _) in enumerate(moves) if seat == game["seat"]], game["sent"][1:]
        lost += ([moves[place][1] for place in own] != [move for move, _ in sent]) + abs(
            len(game["heard"]) - len(moves)
        )
        sent_at |= {place: when for place, (_, when) in zip(own, sent, strict=False)}
    return lost, [
        when - sent_at[place]
        for game in people
        for place, when in enumerate(game["heard"])
        if moves[place][0] != game["seat"]
    ]


def seconds_to_list(port, folder):
    for number in range(len(list(folder.glob("game-*"))) + 1, HISTORY + 1):
        shutil.copy(folder / "game-00001.jsonl", folder / f"game-{number:05}.jsonl")
    start = time.perf_counter()
    ask(port, "history").read()
    return time.perf_counter() - start


def main(games=100):
    with tempfile.TemporaryDirectory() as name:
        folder, flags = Path(name), ["--share", "--no-browser", "--port", "0", "--seed", "1", "--save", name]
        with subprocess.Popen(
            [sys.executable, "-m", "shithead", "play", *flags], stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                host, link = (urlsplit(server.stdout.readline().strip()) for _ in range(2))
                seats = [(host.port, json.load(ask(host.port, "menu"))["party"])]
                for number in range(1, PEOPLE):
                    joining = {"invitation": link.fragment.rpartition("/")[2], "name": f"guest {number}"}
                    seats.append((link.port, json.load(ask(link.port, "join", joining))))
                with ThreadPoolExecutor(PEOPLE) as threads:
                    playing = [threads.submit(play, port, **seat, games=games) for port, seat in seats]
                    time.sleep(3)
                    ask(host.port, "party/deal", FORM).read()
                    noted = [each.result() for each in playing]
                checked = [check(folder, number, [each[number] for each in noted]) for number in range(1, games + 1)]
                listing = seconds_to_list(host.port, folder)
            finally:
                server.terminate()
    delays = [delay for _, some in checked for delay in some]
    spread = f"{median(delays):.3f} s, {quantiles(delays, n=1000)[-1]:.3f} s, {max(delays):.3f} s"
    print_table(
        [
            (
                f"moves lost, of {len(delays) // (PEOPLE - 1):,} in {games} games",
                str(sum(lost for lost, _ in checked)),
                "0",
            ),
            ("a move reaches another player: median, 999 in 1,000, longest", spread, "0.2 s"),
            (f"the first listing of {HISTORY:,} games", f"{listing:.2f} s", "1 s"),
        ]
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

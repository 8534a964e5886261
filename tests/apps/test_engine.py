"""`sim engine`."""

import io
import json
import os
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shithead
from shithead import Game
from shithead.api.engine_lines import MOST_BYTES, Engine
from tests.experiments.kinds import SIM
from tests.review.games import BUSY, with_places_hidden

ENGINE = Engine([], None)
TABLES = [
    ("classic", (), 2),
    ("classic", (), 4),
    ("online", ("drawn-match",), 3),
    ("classic", BUSY, 4),
    ("idiot", ("joker-any",), 2),
]


def ask(record, **request):
    reply = json.loads(ENGINE.reply(json.dumps({"record": record, **request}).encode()))
    assert "error" not in reply, reply
    return reply


def records(folder, strategy, games, rules="classic", with_=(), players=2):
    path = folder / f"{strategy}.jsonl"
    shithead.run(
        strategies=strategy,
        rules=rules,
        with_=with_,
        players=players,
        games=games,
        seed=7,
        records=path,
        overwrite=True,
    )
    return list(map(json.loads, path.read_text().splitlines()))


def next_turn(record, cut, **request):
    """As a record would write it: the passes are left out, and a drawn match joins its lay."""
    moves = record["moves"][:cut]
    while (reply := ask(record | {"moves": moves}, **request))["move"] == "pass":
        moves = [*moves, [reply["seat"], "pass"]]
    seat, turn = reply["seat"], reply["move"]
    while "drawn_match" in record["rules"]:
        reply = ask(record | {"moves": [*moves, [seat, f"{turn} +"]]}, **request)
        if not (reply["move"] or "").startswith("+"):
            break
        turn += f" {reply['move']}"
    return [seat, turn]


@pytest.mark.parametrize(("games", "asked"), [(3, 40), pytest.param(40, 10**6, marks=pytest.mark.slow)])
@pytest.mark.parametrize("table", TABLES, ids=str)
def test_it_makes_the_move_that_the_champion_made_in_the_run(tmp_path, table, games, asked):
    rng = random.Random(1)
    for record in records(tmp_path, "champion", games, *table):
        for cut in rng.sample(range(length := min(len(record["moves"]), 400)), min(asked, length)):
            assert next_turn(record, cut, seed=7) == record["moves"][cut], (record["game"], cut)


@pytest.mark.parametrize("strategy", ["random", "medium", "steady"])
def test_with_the_runs_seed_even_chance_falls_as_it_did(tmp_path, strategy):
    [record] = records(tmp_path, strategy, 1, players=3)
    for cut in range(0, min(len(record["moves"]), 150), 3):
        assert next_turn(record, cut, strategy=strategy, seed=7) == record["moves"][cut]


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_notes_give_the_same_reply_as_the_whole_record(tmp_path, table):
    [record], compared = records(tmp_path, "champion", 1, *table), 0
    for cut in range(0, min(len(record["moves"]), 200), 5):
        whole = ask(part := record | {"moves": record["moves"][:cut], "finish": None})
        if whole["phase"] == "turn":
            assert ask(with_places_hidden(part, whole["seat"])) == whole
            compared += 1
    assert compared > 5


def test_it_remembers_what_has_gone_before_and_so_never_stalls():
    for number in range(1, 7):
        game = Game.deal(seed=3, game=number, players=2, strategies="expert")
        while not game.over:
            game.apply(ask(game.record(), strategy="expert")["move"])
        assert not game.unfinished
        assert ask(game.record()) == {"id": None, "seat": None, "phase": "over", "legal": [], "move": None} | {
            "chances": None,
            "finish": game.finish,
            "warnings": [],
        }


def test_no_request_changes_the_answer_to_another(tmp_path):
    asked = [
        (record | {"moves": record["moves"][:cut]}, name)
        for record in records(tmp_path, "easy", 2)
        for cut in (5, 30)
        for name in ("easy", "champion", "random")
    ]
    forward, backward = ([ask(record, strategy=name) for record, name in order] for order in (asked, asked[::-1]))
    assert forward == backward[::-1]


def test_it_chooses_a_seats_face_up_cards():
    deal = [{"hand": "10 2 A", "up": "3 4 5", "down": "? ? ?"}, {"hand": "? ? ?", "up": "6 7 8", "down": "? ? ?"}]
    reply = ask({"deal": deal, "stock": "..."}, exchange=0)
    assert (reply["move"], reply["phase"], len(reply["legal"])) == ("up 2 10 A", "exchange", 20)


def serve(monkeypatch, sim, lines, *flags):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"\n".join(lines))))
    finished = sim("engine", *flags)
    assert finished.code == 0, finished.err
    return list(map(json.loads, finished.out.splitlines()))


def test_a_bad_line_gets_an_error_and_the_next_is_served(monkeypatch, sim):
    record = Game.deal(seed=1).record()
    changes = [
        {"moves": [[0, "K K K K"]]},
        {"moves": 5},
        {"moves": [[0]]},
        {"deal": [1, 2]},
        {"stock": None},
        {"lead": 9},
    ]
    changes += [{"rules": {"hand": 99}}, {"rules": {"powers": [[[]]]}}, {"moves": [[0, "+"]]}]
    requests = [{"record": record | change} for change in changes] + [
        {},
        {"record": 3},
        {"record": record, "strateg": 1},
    ]
    requests += [
        {"record": record, key: value} for key in ("id", "strategy", "seed", "exchange") for value in ([], 1.5)
    ]
    bad = [b"{", b"\xff", b"[1]", b"[" * 100_000, b" " * (3 * MOST_BYTES), b"1" * 9000, b'{"id": NaN}']
    bad += [b'{"record": {"rules": %s}}' % (b"[" * depth + b"]" * depth) for depth in (400, 900)]
    good = b"\xef\xbb\xbf" + json.dumps({"id": "é", "record": record}).encode() + b"\r\n"
    replies = serve(monkeypatch, sim, [*bad, *(json.dumps(each).encode() for each in requests), good])
    assert [set(reply) for reply in replies[:-1]] == [{"id", "error"}] * (len(bad) + len(requests))
    assert (replies[-1]["id"], replies[-1]["move"]) == ("é", Game.deal(seed=1).suggest("champion").move)


def test_it_loads_only_what_its_command_line_names(monkeypatch, sim):
    Path("mine.py").write_text("open('loaded', 'w')\ndef last(view, moves):\n    print('hello')\n    return moves[-1]")
    record = Game.deal(seed=1).record()
    names = ["mine.py", "lowest,swap=mine.py", {"function": "mine.py"}, "last"]
    lines = [json.dumps({"record": record, "strategy": name}).encode() for name in names]
    assert all("error" in reply for reply in serve(monkeypatch, sim, lines)) and not Path("loaded").exists()
    *_, reply = serve(monkeypatch, sim, lines, "-s", "mine.py")
    assert reply["move"] == reply["legal"][-1]


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
def test_the_javascript_example_plays_a_whole_game(tmp_path):
    (tmp_path / "sim").write_text(f'#!/bin/sh\nexec {" ".join(SIM)} "$@"')
    (tmp_path / "sim").chmod(0o755)
    (tmp_path / "seed.cjs").write_text(
        "let seed = 1; Math.random = () => (seed = (seed * 16807) % 2147483647) / 2147483647;"
    )
    command = ["node", "-r", tmp_path / "seed.cjs", Path(__file__).parents[2] / "examples/play_engine.mjs"]
    path = {"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    played = subprocess.run(command, env=os.environ | path, capture_output=True, text=True, check=True)
    assert played.stdout.splitlines()[-1] in ("We won.", "The engine won.")

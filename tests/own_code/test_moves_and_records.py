"""The rows of `--per-move`, the records that share their path, and the screen that passes legal ones."""

import json
import random
import signal
from contextlib import nullcontext
from pathlib import Path

import polars as pl
import pytest

import shithead
from shithead import Game, InputError
from shithead.analysis.store import move_log
from shithead.analysis.store.record_stream import played_records
from shithead.api import execution
from shithead.play.arm import Arm
from shithead.play.lineup import read_lineup
from shithead.sim.records.screening import Screen

from .tables import PUB, RULEBOOK, random_tables

NAME = 'a "100%s"\u2028name'
TABLE = ["random", {"name": NAME}]


def rows_of(game, number):
    rows = []
    while not game.over:
        view, turns = game.view(), game.turns
        mine, event = view.seats[view.seat], game.play()
        rows.append(
            {"game": number, "turn": turns, "seat": view.seat, "strategy": game.seated[view.seat].name}
            | {"hand": " ".join(view.hand), "face_up": " ".join(mine.face_up), "top": view.top}
            | {"pile_size": len(view.pile), "stock_size": view.stock_size, "hand_size": mine.hand_size}
            | {"face_up_size": len(mine.face_up), "face_down_size": mine.face_down_size}
            | {key: value for key, value in vars(event).items() if key not in ("drawn", "took_row")}
        )
    has_losers = game.rules.end == "last-loses"
    ending = {"finished": not game.unfinished, "loser": game.losers[0] if has_losers and not game.unfinished else None}
    return [
        row
        | ending
        | {"won": game.finish[:1] == [row["seat"]], "lost": row["seat"] in game.losers if has_losers else None}
        for row in rows
    ]


def test_rows_and_records_are_what_game_gives(tmp_path):
    kinds = set()
    for seed, (rules, players) in enumerate([(shithead.load_rules(), 4), (PUB, 4), *random_tables(16), (RULEBOOK, 4)]):
        table, path = {"seed": seed, "rules": rules, "players": players, "strategies": TABLE}, tmp_path / "games.jsonl"
        rows = shithead.run(
            games=2, per_move=True, out=tmp_path / "out", records=path, overwrite=True, **table
        ).per_move
        for number, line in enumerate(path.read_text(encoding="utf-8").split("\n")[:-1], 1):
            game = Game.deal(game=number, exchanging=range(players), **table)
            assert rows.filter(game=number).drop("kind").to_dicts() == rows_of(game, number)
            names = {"game": number, "strategies": [each.name for each in game.seated]}
            assert json.loads(line) == names | game.record()
            assert Screen(None).passes(json.loads(line)) == rules
        assert number == 2
        kinds |= {*rows.select("kind", "move").unique().rows()}
    words = {(kind, move.split()[0]) for kind, move in kinds if kind not in ("lay", "sequence", "add")}
    assert all(kind == word for kind, word in words) and len(words) >= 9


def test_the_rows_add_up_to_the_result_however_they_are_split(tmp_path, monkeypatch):
    result = shithead.run(games=300, seed=1, per_move=True, out=tmp_path / "one", jobs=1)
    rows = result.per_move
    lost = rows.unique(["game", "seat"]).group_by("strategy").agg(pl.col("lost").mean())
    assert dict(lost.rows()) == pytest.approx(dict(result.strategies.select("name", "loss_rate").rows()))
    assert (rows["taken"] > 0).sum() == round(300 * result.mean_pickups)
    assert rows["move"].dtype.categories.to_list() == list(shithead.Games(1).moves)
    assert result.to_pandas("per_move").shape == rows.shape and "per_move" not in result.to_dict()

    monkeypatch.setattr(move_log, "ROWS_A_CHUNK", 30)  # less than a game
    assert shithead.rerun(tmp_path / "one", out=tmp_path / "other", jobs=3).per_move.equals(rows)
    assert shithead.rerun(tmp_path / "one").reproduced


def test_it_needs_a_folder(sim):
    refused = sim("run", "--per-move")
    assert refused.code == 2 and "--per-move writes a table into the result; add --out" in refused.err


def test_after_ctrl_c_among_the_rows_the_same_command_writes_them(tmp_path, monkeypatch):
    presses = [signal.SIGINT]

    def press(label, done, total):
        if label == "Writing moves" and presses:
            signal.raise_signal(presses.pop())

    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    monkeypatch.setattr(execution, "progress_bar", lambda wanted: nullcontext(press))
    with pytest.raises(shithead.Interrupted) as stop:
        shithead.run(games=5000, seed=1, per_move=True, out=tmp_path)
    signal.signal(signal.SIGINT, usual)
    assert stop.value.result.games == 5000 and not list(tmp_path.glob("*.parquet"))
    assert shithead.run(games=5000, per_move=True, out=tmp_path).per_move["game"].n_unique() == 5000


def spoil(record, rng):
    moves, seat = record["moves"], rng.choice(record["deal"])
    at, junk = rng.randrange(len(moves)), rng.choice([None, True, -1, 1, 99, "1", "A", "", [], [0], {}, "5 + 5"])
    match rng.randrange(9):
        case 0:
            del moves[at], record["finish"]
        case 1:
            del moves[at:], record[rng.choice(["finish", "game"])]
        case 2:
            moves[at][rng.randrange(2)] = junk
        case 3:
            moves[at][1] = rng.choice(moves)[1]
        case 4:
            record[rng.choice(["lead", "stock", "finish", "Finish", "moves", "deal"])] = junk
        case 5:
            seat[rng.choice([*seat, "dealt_up", "Hand"])] = rng.choice([junk, seat["down"], seat["hand"]])
        case 6:
            record["finish"] = rng.choice([record["finish"][::-1], record["finish"] * 2])
        case 7:
            record |= {"lead": rng.randrange(len(record["deal"])), "moves": [], "finish": []}
        case 8:
            moves.insert(at, [moves[at][0], rng.choice(["pass", "stop", "up A A A"])])


def test_the_screen_passes_nothing_that_the_referee_refuses():
    rng, verdicts = random.Random(1), []
    for rules, players in [(shithead.load_rules("pagat"), 3), *random_tables(12), (RULEBOOK, 4)]:
        [record] = played_records(Arm.mixed(rules, read_lineup("random", players)), 1, 1)
        for _ in range(30):
            spoil(spoilt := json.loads(json.dumps(record)), rng)
            verdicts.append(Screen(rules).passes(json.loads(json.dumps(spoilt))) is not None)
            if verdicts[-1]:
                Game.from_record(spoilt)
    assert 40 < sum(verdicts) < len(verdicts) / 2


def test_a_record_that_the_screen_does_not_pass_is_still_judged(sim):
    sim("run", "-n", 3, "--seed", 1, "--records", "games.jsonl")
    lines = Path("games.jsonl").read_text().splitlines()
    lines[1] = lines[1].replace('"stock"', '"Stock"').replace(" K", " king")
    Path("games.jsonl").write_text("\n".join(lines))
    assert sim("replay", "games.jsonl", "--check").out.startswith("3 records checked")
    Path("games.jsonl").write_text("\n".join([*lines, lines[0].replace("flip", "pickup", 1)]))
    with pytest.raises(InputError, match=r"game 4: move \d+, seat \d plays 'pickup': the only move"):
        shithead.replay("games.jsonl", check=True)

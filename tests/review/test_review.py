"""What a review says of decisions, of luck and of levels."""

import csv
import io
import json
import shlex
import signal
from statistics import fmean

import pytest
from pypdf import PdfReader

import shithead
from shithead import Game
from shithead.analysis.estimates import Estimate
from shithead.analysis.experiments.review import game_review, review
from shithead.analysis.experiments.review.levels import Errors, decision_cost, level_of
from shithead.sim.records.record import parse_record
from tests.experiments.kinds import figures_of
from tests.review.games import BUSY, JUDGE, played, record_of

from ..engine.insides import position_of

TABLE = ["random", "lowest", "medium", "champion"]


def write(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")


@pytest.fixture(scope="module")
def many(tmp_path_factory):
    folder = tmp_path_factory.mktemp("many")
    records = [record_of(played(number, TABLE)) for number in range(1, 31)]
    return shithead.review(records, depth="quick", seed=1, out=folder / "result", report=folder / "many.html")


def test_every_decision_is_judged_as_the_game_judged_it_at_the_time():
    game, expected = Game.deal(seed=1, game=2, with_=BUSY, strategies="random", exchanging=range(4)), []
    while not game.over:
        seat, chances = game.seat, game.chances(depth="quick")
        move = game.play().move
        expected.append((seat, move, chances[move] - min(chances.values()), len(chances)))
    moves, record = shithead.review(game, depth="quick").moves, game.record()
    assert moves.select("seat", "played", "cost", "choices").rows() == expected
    assert {*moves["mark"]} == {None, "slip", "blunder"}
    assert {"up", "stack", "pass", "jump", "call", "pickup"} <= {move.split()[0] for _, move, _, _ in expected}
    for number, seat, move, best, cost, mark in moves.select("number", "seat", "played", "best", "cost", "mark").rows():
        assert (best == move) == (cost == 0)
        assert mark in (None, "blunder" if cost >= 0.05 else "slip" if cost >= 0.02 else None)
        if move.split()[0] not in ("up", "pass", "stop"):
            assert record["moves"][number - 1][0] == seat and move in record["moves"][number - 1][1]


def test_players_come_out_in_order_and_the_champion_gives_least_away(many):
    rows = {row["name"]: row for row in many.players.to_dicts()}
    assert rows["random"]["cost_low"] > max(rows[name]["cost"] for name in ("lowest", "medium"))
    assert min(rows[name]["cost"] for name in ("lowest", "medium")) > rows["champion"]["cost_high"]
    assert rows["champion"]["decision_cost"] < 0.0001 and rows["champion"]["level"] == "expert"
    assert "medium" in (rows["medium"][key] for key in ("level_low", "level", "level_high"))
    assert many.levels["decision_cost"].is_sorted(descending=True)
    assert many.seats["cost"].sum() == pytest.approx(many.moves["cost"].sum())


@pytest.mark.slow
def test_a_deal_that_was_never_played_is_no_game_of_anyones():
    whole, *others = (record_of(played(number, players=2)) | {"strategies": ["me", "you"]} for number in (1, 2, 3))
    (alone,) = shithead.review(whole, seat=0).seats.to_dicts()
    (row,) = shithead.review(
        [whole, *(each | {"moves": [], "finish": []} for each in others)], seat=0
    ).players.to_dicts()
    assert (row["games"], row["cost"], row["level"]) == (1, alone["cost"], None)


def test_one_players_luck_is_the_others(many):
    assert many.seats.select("game", "luck").group_by("game").sum()["luck"].abs().max() < 1e-12


def test_between_equals_the_luckier_player_mostly_wins():
    reviews = [
        game_review.GameReview(parse_record(played(number, players=2).record()), [], JUDGE, None)
        for number in range(1, 31)
    ]
    assert sum(each.luck[each.lost.index(True)] < 0 for each in reviews) >= 18


@pytest.mark.parametrize("layer", ["stock", "down"])
def test_luck_averages_0_over_the_cards_that_could_have_come(layer):
    """Each card that nobody has seen comes first in turn, as it would over very many games."""
    record = record_of(played(5, players=2))
    if layer == "down":
        last = next(number for number, (_, move) in enumerate(record["moves"], 1) if move == "flip")
    else:
        last = next(number for number, (_, move) in enumerate(record["moves"], 1) if " " not in move)
    record |= {"moves": record["moves"][:last], "finish": None}
    seat, before = record["moves"][-1][0], position_of(Game.from_record(record, moves=last - 1))
    drawn = len(record["stock"].split()) - len(before.stock)
    places = [("stock", place) for place in range(drawn, drawn + len(before.stock))]
    places += [(number, place) for number in range(2) for place in range(3)]
    first = ("stock", drawn) if layer == "stock" else (seat, 0)

    def luck_with(other, moves):
        rows = {"stock": record["stock"].split()} | {
            number: record["deal"][number]["down"].split() for number in (0, 1)
        }
        rows[first[0]][first[1]], rows[other[0]][other[1]] = rows[other[0]][other[1]], rows[first[0]][first[1]]
        deal = [dealt | {"down": rows[number]} for number, dealt in enumerate(record["deal"])]
        changed = record | {"stock": rows["stock"], "deal": deal, "moves": record["moves"][:moves]}
        return game_review.GameReview(parse_record(changed), [], JUDGE, None).luck[seat]

    lucks = [luck_with(place, last) - luck_with(place, last - 1) for place in places]
    assert fmean(lucks) == pytest.approx(0, abs=1e-12)
    assert min(lucks) < 0 < max(lucks)


def test_a_level_is_the_nearest_and_its_range_follows_the_intervals():
    levels = {name: Estimate(cost, 0.9 * cost, 1.1 * cost) for name, cost in zip("abcd", (8, 4, 2, 0), strict=True)}

    def placed(*costs):
        return list(level_of([Errors(10 * cost, 10) for cost in costs], levels).values())

    assert placed(4, 4, 4) == ["medium"] * 3
    assert placed(3, 4, 5) == ["medium", "easy", "hard"]
    assert placed(30, 31, 32) == ["below easy"] * 3
    assert placed(4, 4) == [None] * 3
    assert level_of([Errors(40, 10), Errors(), Errors()], levels)["level"] is None
    assert decision_cost([Errors(1, 10), Errors(9, 30)]).value == 0.25


def test_it_is_stored_and_reported_like_any_experiment(many):
    folder, report = many.written
    assert figures_of(shithead.load(folder)) == figures_of(many)
    assert repr(shithead.load(folder)) == repr(many)
    page = report.read_text(encoding="utf-8")
    assert "Line chart: How the chances ran in game" in page and "What each player gives away" in page
    assert page.count("<h3>A blunder at") == 5
    assert [move["cost"] for move in many.worst] == many.moves["cost"].sort(descending=True)[:5].to_list()


def test_the_command_picks_a_game_and_a_seat(sim, tmp_path):
    odd = "=[b]$x$ #y <i>"
    records = [record_of(played(number, "random", with_="first-wins")) for number in (1, 2)]
    write(tmp_path / "games.jsonl", [record | {"strategies": [odd] * 4} for record in records])
    command = ["review", "games.jsonl", "--game", 2, "--seat", 1, "--seed", 1]
    printed = json.loads(sim(*command, "--format", "json", "--out", "kept", "--report", "game.pdf").out)
    assert {(row["game"], row["seat"]) for row in printed["moves"] + printed["seats"]} == {(2, 1)}
    assert printed["moves"][0].keys() >= {"game", "number", "seat", "played", "best", "cost"}
    assert printed["seats"][0].keys() >= {"game", "seat", "cost", "luck"} and printed["measure"] == "win_rate"
    rows = list(csv.DictReader(io.StringIO(sim(*command, "--format", "csv").out)))
    assert [float(row["cost"]) for row in rows] == [row["cost"] for row in printed["moves"]]
    text = " ".join(page.extract_text() for page in PdfReader(tmp_path / "game.pdf").pages)
    assert odd in sim(*command).out and odd in text and "Chance of not winning" in text
    stored = json.loads((tmp_path / "kept/manifest.json").read_text(encoding="utf-8"))["command"]
    assert json.loads(sim(*shlex.split(stored)[1:], "--format", "json").out) == printed


def test_an_interrupted_review_gives_the_games_so_far(monkeypatch, tmp_path):
    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        return game_review.GameReview(*arguments)

    records = [played(number).record() for number in (1, 2, 3)]
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    with monkeypatch.context() as patch, pytest.raises(shithead.Interrupted) as stop:
        patch.setattr(review, "GameReview", interrupted)
        shithead.review(records, out=tmp_path)
    signal.signal(signal.SIGINT, usual)
    assert (stop.value.result.partial, stop.value.result.games) == (True, 1)
    assert shithead.rerun(tmp_path).reproduced


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        ("games.jsonl -g 3", 2, "there is no game 3: what was named holds 2 records"),
        ("games.jsonl --seat 4", 2, "there is no --seat 4: the seats are 0 to 3"),
        ("games.jsonl", 1, "game 2 (games.jsonl, line 2), judged under classic: move 1"),
        ("absent.jsonl", 2, "absent.jsonl: No such file"),
        ("empty", 2, "empty: this folder has no file of records"),
    ],
)
def test_mistakes_are_named(sim, tmp_path, words, code, message):
    record = played(1).record()
    write(tmp_path / "games.jsonl", [record, record | {"moves": [[record["lead"], "flip"]]}])
    (tmp_path / "empty").mkdir()
    refused = sim("review", *words.split())
    assert (refused.code, refused.out) == (code, "")
    assert message in refused.err

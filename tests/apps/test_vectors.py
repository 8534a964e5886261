"""`sim vectors`, tried on the slow reference as on someone else's implementation."""

import inspect
import json
import textwrap
from functools import cache
from pathlib import Path

import pytest

import shithead
from tests.reference import game as reference
from tests.reference.rules import PRESETS, patched
from tests.review.games import BUSY

TABLES = {
    "classic": ("classic",),
    "online": ("online", "drawn-match", "first-wins"),
    "busy": ("online", *BUSY),
    "jokers": ("classic", "joker-any", "chance-card", "no-wild-finish", "hand-with-face-up"),
}


@cache
def vectors(table):
    preset, *house_rules = TABLES[table]
    return shithead.vectors(rules=preset, with_=house_rules, games=25)


def loaded(table, position):
    rules = PRESETS[TABLES[table][0]]
    for name in TABLES[table][1:]:
        rules = patched(rules, name)
    layers = (position[key] for key in ("hands", "face_up", "face_down", "pile", "stock", "to_move", "opening"))
    game, pending = reference.Game.at(rules, *layers), position["pending"]
    game.gone, game.clockwise, game.last_layer = position["gone"].split(), position["clockwise"], position["last_layer"]
    game.finish = [seat for seat in range(game.players) if not game.holds_cards(seat)]
    game.call = "lower" if position["called_lower"] else None
    game.phase, game.attacker, game.to_move = position["phase"], pending.get("attacker"), pending.get("due")
    game.laid, game.turned = game.pile[len(game.pile) - pending.get("laid", 0) :], pending.get("turned")
    game.matchable, game.chanced = pending.get("matchable", 0), bool(pending.get("chanced"))
    if game.phase == "match" or game.turned:
        game.finish = [seat for seat in game.finish if seat != game.seat]
    if game.phase == "jump":
        asked = game.others_after(game.to_move)
        game.yet_to_ask = asked[asked.index(game.seat) + 1 :]
    return game


def differs(game, after):
    layers = zip((game.hands, game.ups, [game.gone]), (after["hands"], after["face_up"], [after["gone"]]), strict=True)
    if any([sorted(each) for each in ours] != [sorted(each.split()) for each in theirs] for ours, theirs in layers):
        return True
    if (game.call == "lower") != after["called_lower"]:
        return True
    ordered = [" ".join(cards) for cards in (game.pile, game.stock, *game.downs)]
    if ordered != [after["pile"], after["stock"], *after["face_down"]] or game.over != (after["phase"] == "over"):
        return True
    return not game.over and (game.phase, game.seat, game.clockwise) != (
        after["phase"],
        after["to_move"],
        after["clockwise"],
    )


def failures(table):
    """The reference takes the lead from a record, so it is not held to the setting up."""
    for vector in (each for each in vectors(table) if each["phase"] not in ("exchange", "stack")):
        if set(loaded(table, vector["position"]).legal_moves()) != set(vector["moves"]):
            yield vector["position"], list(vector["moves"])
            continue
        for move, after in vector["moves"].items():
            (game := loaded(table, vector["position"])).apply(move)
            if differs(game, after):
                yield vector["position"], move, after


@pytest.mark.parametrize("table", TABLES)
def test_a_right_implementation_passes(table):
    assert next(failures(table), None) is None


MISTAKES = [
    ("classic", "_give_turn_after_burn", " and self.holds_cards(self.seat)", ""),
    ("classic", "_pick_up", "self._lift_pile() + extra_cards", "self._lift_pile()"),
    ("classic", "_draw", "while self.stock and", "if self.stock and"),
    ("classic", "_turn_over", " and self.can_lay(card)", ""),
    ("online", "_fire_powers", "steps = 2", "steps = 1"),
    ("online", "_settle_player", 'self.rules["end"] == "first-wins" or ', ""),
    ("online", "_lay", "and not self.burns_pile(self.laid, self.pile)", ""),
    ("busy", "_lay", "any(self._covers_the_top(each) for each in cards)", "True"),
    ("busy", "_answer", "self._draw()", "pass"),
    ("busy", "_fire_powers", "self.others_after(self.to_move)", "self.others_after(self.to_move)[::-1]"),
    ("jokers", "_turn_over", " and not self.is_barred_finish([card])", ""),
    (
        "jokers",
        "_part_with",
        "self.ups[self.seat] = without(self.ups[self.seat], from_face_up)",
        "self.ups[self.seat] = without(self.ups[self.seat], [] if from_hand else from_face_up)",
    ),
]


@pytest.mark.parametrize(("table", "method", "right", "wrong"), MISTAKES, ids=lambda part: part[:24])
def test_a_mistake_of_one_line_is_caught(monkeypatch, table, method, right, wrong):
    source, scope = textwrap.dedent(inspect.getsource(getattr(reference.Game, method))), dict(vars(reference))
    assert source.count(right) == 1
    exec(source.replace(right, wrong), scope)
    monkeypatch.setattr(reference.Game, method, scope[method])
    assert next(failures(table))


def test_every_phase_is_met_and_each_position_can_be_loaded():
    phases = {vector["phase"] for table in TABLES for vector in vectors(table)}
    assert phases == {"exchange", "stack", "turn", "match", "call", "target", "answer", "jump"}
    for vector in vectors("busy")[::10]:
        assert shithead.Game.from_position(**vector["position"]).legal_moves() == list(vector["moves"])


def test_the_file_is_json_lines_and_is_never_written_over(sim):
    assert sim("vectors", "-n", 1, "-o", "a.jsonl").code == 0
    assert list(map(json.loads, Path("a.jsonl").read_text().splitlines())) == shithead.vectors(games=1)
    assert "already exists" in sim("vectors", "-n", 1, "-o", "a.jsonl").err

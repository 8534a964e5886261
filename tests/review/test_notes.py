"""A review of one player's notes is the review of the whole record."""

import json
import random

import pytest

import shithead
from shithead import IllegalMoveError, InputError
from shithead.analysis.experiments.review.game_review import GameReview
from shithead.sim.records.record import parse_record
from tests.marks import slow
from tests.own_code.tables import RULEBOOK
from tests.review.games import BUSY, JUDGE, played, record_of, with_places_hidden

TABLES = {
    "classic": {},
    "busy": {"with_": BUSY},
    "must lay": {"rules": "backpacker", "with_": ["stacking", "jump-in", "hand-with-face-up", "sequences"]},
    "chances": {"rules": "idiot", "with_": ["six-card-deal", "no-wild-finish"]},
    "bound opening": {"rules": {"lead_plays_lowest": True, "lead_plays_all": True, "starter_card": True}},
    "large hands": {"rules": {"hand": 9, "decks": 2, "chance": "any-time", "chance_to_hand": True}},
    "stand-ins": {"with_": ["joker-any", "chance-card", "drawn-match", "jump-in"]},
    "rulebook": {"rules": RULEBOOK},
    "covered starters": {"rules": {"stacking": True, "starter_card": True, "starter_not": "2 3 4 5 6 7 8 10"}},
    "no exchange": {"rules": {"deal": "fixed", "end": "first-wins", "powers": {"red 6": "skip"}}},
}
NOTES = {
    "deal": [{"hand": "4 5 5", "up": "K A 2", "down": "? ? ?"}, {"hand": "? ? ?", "up": "10 Q Q", "down": "? ? ?"}],
    "stock": "...",
    "lead": 1,
    "moves": [[1, "3"], [0, "5 5", "9 J"], [1, "8"], [0, "pickup"]],
}


def decisions(record, seat):
    review = GameReview(parse_record(record, notes=True), [seat], JUDGE, "quick")
    return review.decisions, review.lost


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("numbers", [[1], *slow([2, 3, 4, 5])], ids=["first", "rest"])
def test_hiding_what_a_player_never_saw_changes_no_judgement(table, numbers):
    for number in numbers:
        players = random.Random(number).randint(2, 4)
        record = record_of(played(number, ["random", "lowest"], players, **TABLES[table]))
        notes = with_places_hidden(record, seat := number % players)
        assert json.dumps(notes).count("?") >= 3 * (players - 1)
        assert decisions(notes, seat) == decisions(record, seat)


def test_the_result_differs_only_in_luck_and_reviews_only_the_writer():
    record = record_of(played(3, "random"))
    whole, noted = shithead.review(record, seat=2), shithead.review(with_places_hidden(record, 2))
    assert noted.moves.equals(whole.moves) and noted.worst == whole.worst
    assert noted.seats.drop("luck").equals(whole.seats.drop("luck"))
    assert noted.seats["cost"][0] > 0


def test_cards_may_be_noted_as_they_are_drawn():
    in_place = NOTES | {"stock": "? 9 J ...", "moves": [move[:2] for move in NOTES["moves"]]}
    moves = shithead.review(NOTES).moves
    assert moves.select("number", "played", "choices").rows() == [(0, "up 2 K A", 14), (2, "5 5", 4), (4, "pickup", 3)]
    assert moves.equals(shithead.review(in_place).moves)


def test_a_flip_may_be_noted_as_it_is_turned():
    notes = {"deal": [{"hand": "4", "up": "", "down": "?"}, {"hand": "?", "up": "", "down": "?"}], "stock": ""}
    moves = [[0, "4"], [1, "5"], [0, "flip", "A"]]
    (seat,) = shithead.review(notes | {"lead": 0, "moves": moves}).seats.to_dicts()
    (unlucky,) = shithead.review(notes | {"lead": 0, "moves": [*moves[:2], [0, "flip", "3"]]}).seats.to_dicts()
    assert (seat["lost"], unlucky["lost"]) == (False, None)
    assert seat["luck"] > 0 > unlucky["luck"]


def test_a_jump_with_a_card_from_the_row_names_no_hidden_one():
    deal = [{"hand": "4 9 K", "up": "", "down": ""}, {"hand": "? ?", "up": "8", "down": "?"}]
    moves = [[1, "8"], [1, "jump 8"], [0, "9"], [1, "Q"], [0, "K"]]
    rules = {"face_up_to_hand": 3, "out_of_turn": "matches"}
    result = shithead.review({"rules": rules, "deal": deal, "stock": "", "lead": 1, "moves": moves})
    assert result.moves["played"].to_list() == ["9", "K"]


def test_a_draw_that_was_not_noted_leaves_later_decisions_out():
    result = shithead.review(NOTES | {"moves": [move[:2] for move in NOTES["moves"]]})
    assert result.moves["number"].to_list() == [0, 2]
    assert result.warnings == [
        "Left out: 1 decision made with a card in hand that the notes do not name. "
        'Write the cards drawn after each move, as in [0, "5 5", "9 J"].'
    ]


@pytest.mark.parametrize(
    ("changes", "error", "message"),
    [
        ({"moves": [[1, "3"], [0, "5"], [1, "4"]]}, IllegalMoveError, "move 3.*a 4 does not go on a 5"),
        ({"moves": [[1, "5 5 5"]]}, IllegalMoveError, "move 1.*no [?] can be a 5"),
        ({"moves": [[1, "3 3 3 3"]]}, IllegalMoveError, "does not hold 3 3 3 3"),
        ({"moves": [[1, "3"], [0, "4", "9 J"]]}, IllegalMoveError, "move 2.*draw 1 card more"),
        ({"stock": "? 7 ..."}, IllegalMoveError, "move 2.*said to show 9, but the deal has 7"),
        ({"stock": "? " * 40}, IllegalMoveError, "it has 58 cards, but the pack has 52"),
        ({"rules": {"starter_card": True}}, InputError, "first in the stock"),
        ({"rules": {"chance": "any-time"}, "moves": [[1, "3"], [0, "chance"]]}, InputError, "after the move"),
        (
            {"deal": [NOTES["deal"][0], NOTES["deal"][1] | {"up": "? Q Q"}]},
            InputError,
            "seat 1: up: this card must be named",
        ),
        ({"moves": [[1, "?"]]}, InputError, "move 1.*must be named"),
        ({"moves": [[2, "3"]]}, IllegalMoveError, "no seat 2: the seats are 0 to 1"),
        ({"moves": [[1, "joker"]]}, IllegalMoveError, "a joker: the pack has none"),
        ({"deal": [NOTES["deal"][0] | {"hand": "? 5 5"}, NOTES["deal"][1]]}, InputError, "nothing to review"),
    ],
)
def test_notes_that_cannot_be_right_are_refused(changes, error, message):
    with pytest.raises(error, match=message):
        shithead.review(NOTES | changes)


TYPED = """{"deal": [
{"hand": "4 5 5", "up": "K A 2", "down": "???"},

    {"hand": "???", "up": "10 Q Q", "down": "???"}],
"stock": "...", "lead": 1,
"moves": [[1, "3"], [0, "5 5", "9 J"], [1, "8"], [0, "Picks up"]]
}
"""


def test_notes_may_be_typed_over_several_lines(tmp_path):
    clean = json.loads(TYPED.replace("???", "? ? ?").replace("Picks up", "pickup"))
    (tmp_path / "typed.jsonl").write_text(f"{TYPED}\n{json.dumps(clean, indent=2)}\n{json.dumps(clean)}")
    assert shithead.review(tmp_path / "typed.jsonl", seed=1).moves.equals(shithead.review([clean] * 3, seed=1).moves)


def test_a_fault_in_typed_notes_is_placed(tmp_path):
    (tmp_path / "typed.jsonl").write_text(TYPED + TYPED.replace('"...",', '"..."'))
    with pytest.raises(InputError, match=r"line 8: not valid JSON.*character 16 of the record's line 5"):
        shithead.review(tmp_path / "typed.jsonl")


@pytest.mark.parametrize("rules", ["online", "Online", {"base": "online"}])
def test_notes_may_name_a_preset(rules):
    assert (
        shithead.review(NOTES | {"rules": rules, "moves": NOTES["moves"][:2]}).rules.powers
        == shithead.load_rules("online").powers
    )


def test_a_record_opens_no_rule_file_and_says_so(sim, tmp_path):
    (tmp_path / "our-pub.toml").write_text("jokers = 2")
    (tmp_path / "notes.jsonl").write_text(json.dumps(NOTES | {"rules": "our-pub.toml"}))
    reviewed = sim("review", "notes.jsonl")
    assert reviewed.code == 0 and "judged under classic" in " ".join(reviewed.err.split())


def test_only_a_review_reads_notes(sim, tmp_path):
    (tmp_path / "notes.jsonl").write_text(json.dumps(NOTES))
    refusal = " ".join(sim("replay", "notes.jsonl").err.split())
    assert "a ? is only for the hands, face-down cards and stock in notes for `sim review`" in refusal
    assert "seat 1 was dealt a ?" in sim("review", "notes.jsonl", "--seat", 1).err
    assert sim("review", "notes.jsonl", "--out", "kept").code == 0
    (tmp_path / "notes.jsonl").unlink()
    assert shithead.rerun("kept").reproduced

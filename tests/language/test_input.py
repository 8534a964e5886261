"""Files and options as people write them, and what they are told when that will not do."""

import json
import sys
import time
from pathlib import Path

import pytest

from shithead import InputError, load_rules, load_strategy
from shithead.sim.cards import read_cards, written
from shithead.sim.rules.template import rules_as_toml
from shithead.sim.words import read_count
from shithead.strategies.language.parser import read_condition
from shithead.strategies.strategy import play_alike

PYTHON = "from shithead.strategies import *\nclass Mine(Strategy):\n    "
RECORD = {
    "deal": [{"down": "Q A 6", "up": "A 9 2", "hand": "3 5 6"}, {"down": "3 3 10", "up": "7 K J", "hand": "4 5 8"}],
    "stock": "10 9 K K",
    "lead": 0,
    "moves": [[0, "3"], [1, "4"], [0, "5"]],
    "finish": [],
}


def saved(path, text):
    """As Notepad saves it."""
    Path(path).write_bytes(("\ufeff" + text).replace("\n", "\r\n\r\n").encode())
    return path


def record(**changes):
    return json.dumps(RECORD | changes, ensure_ascii=False)


def assert_refused(done, *words, code=2):
    assert (done.code, done.out) == (code, "")
    assert [word for word in words if word not in done.err] == []
    assert len(done.err) < 450


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ('Four Of A Kind = "At Once"\nSTARTER-CARD = True', {"four_of_a_kind": "at-once", "starter_card": True}),
        ('hand = "4"\nchance = false\ndrawn_match = "yes"', {"hand": 4, "drawn_match": True}),
        ('[Powers]\nJack = "Reverse"\n"9" = "Strictly Lower"', {"powers": {"J": "reverse", "9": "strictly-lower"}}),
        ('[powers]\n8 = "wild transparent"\nT = []', {"powers": {"8": ["wild", "transparent"], "10": []}}),
        ('jokers = 2\n[powers]\njokers = "wild, burn"', {"jokers": 2, "powers": {"joker": ["wild", "burn"]}}),
        ('[not on]\nten = "j, Queen k"', {"not_on": {"10": ["J", "Q", "K"]}}),
        ("hand\xa0=\xa04", {"hand": 4}),
        ("not on.10 = [7]", {"not_on": {"10": ["7"]}}),
    ],
)
def test_rule_files(typed, meant, tmp_path):
    assert load_rules(saved(tmp_path / "chez Zoë.toml", typed)) == load_rules(meant)


@pytest.mark.parametrize(
    ("name", "typed", "meant"),
    [
        ("a.toml", 'BASE = "Hasty"\nSwap = "High Cards"', "hasty,swap=high-cards"),
        ("a.toml", 'swap = { keep pairs = "yes" }', "lowest,swap=pairs"),
        ("a.toml", '[[Tens]]\nWhen = "Pile.Size ≥ 8"', "lowest,tens=large-pile"),
        ("a.toml", '[play]\ndo = "Complete Four"', "lowest,play=complete-fours"),
        ("a.toml", 'play = "block, singly"', {"play": ["block", "singly"]}),
        ("a.toml", 'order = "ace, T, rest"\ndrawn match = "no"', {"order": "A 10 rest", "drawn_match": "never"}),
        ("a.toml", 'base = "playout"\nplayouts = false', "lowest"),
        ("chez Zoë.py", PYTHON + "swap = NoSwap", " Lowest , SWAP = None"),
    ],
)
def test_strategy_files(name, typed, meant, tmp_path):
    assert play_alike(load_strategy(str(saved(tmp_path / name, typed))), load_strategy(meant))


def test_conditions_cards_and_counts():
    assert str(read_condition("Next Player.Face-Up.count(Ace, t) = 0 && !STUCK || rank ≥ jack")) == (
        "(next_player.face_up.count(A 10) == 0 and not stuck) or rank >= J"
    )
    assert written(read_cards("10h, K♠ t ace  2c,Joker")) == "10 K 10 A 2 joker"
    assert {read_count(text, 1, 10**9) for text in ("1e6", "1,000,000", "1_000_000", "1M", "1000k", 1e6)} == {10**6}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("jokrs = 2", ["'jokrs'", "Did you mean 'jokers'"]),
        ('base = "onlin"', ["base", "Did you mean 'online'"]),
        ("\n", ["the file is empty"]),
        ("hand = 11", ["hand", "from 1 to 10"]),
        ("hand = 4\nHand = 5", ["the same key"]),
        ("deal = choose", ["line 1", 'key = "value"']),
        ("sequence = 2", ["sequence", "3 and up"]),
        ("players = 4", ["--players"]),
        ("jump_in = true", ['out_of_turn = "fours"']),
        ('[powers]\n7 = "lowr"', ["powers.7", "Did you mean 'lower'"]),
        ('[powers]\n1 = "skip"', ["ace or a ten"]),
        ('[powers]\n7h = "skip"', ["by suit"]),
        ('[powers]\nT = "skip"\n10 = "skip"', ["the same key"]),
        ('[powers]\n7 = ["skip", "again"]', ["powers.7", "keep one"]),
        ('[powers]\n7 = ["burn", "reverse"]', ["powers.7", "burn goes with no"]),
        ('[powers]\n7 = "lower"\njokers = 2', ["jokers is a setting", "move it above"]),
        ('jokers = 1\n[powers]\njoker = "wild"', ["powers.joker", "must be wild and have"]),
    ],
)
def test_a_bad_rule_file(sim, text, words):
    assert_refused(sim("rules", saved("ours.toml", text)), "ours.toml", *words)


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.toml", 'play = "highst"', ["play", "Did you mean 'highest'"]),
        ("a.toml", '[[play]]\nwhen = "pile.sise > 2"', ["play: clause 1: when", "Did you mean 'size'"]),
        ("a.toml", '[[play]]\nwhen = "rank in (J, Q)"', ["rank.among"]),
        ("a.toml", '[[play]]\nwhen = "rank > top"', ["matches_top"]),
        ("a.toml", '[[pickup]]\nwhen = "wild"', ["pickup: clause 1", "lays no card"]),
        ("a.toml", '[[play]]\ndo = "hold"\ncopies = 1', ["takes no number of copies"]),
        ("a.toml", 'order = "3 4"', ["order", "`rest`"]),
        ("a.toml", "order = 0", ["order", "unknown rank"]),
        ("a.toml", "[playouts]\n" + "policy.playouts." * 400 + "deals = 1", ["policy", "no playouts itself"]),
        ("a.py", "x =", ["line 1"]),
        ("a.py", "x = 1", ["no subclass of Strategy"]),
        ("a.py", "raise SystemExit(3)", ["line 1"]),
        ("a.py", PYTHON + "plya = 1", ["Did you mean 'play'"]),
        ("a.py", PYTHON + "def __init__(self): pass", ["no __init__"]),
        ("a.py", PYTHON + "def play(self, view): pass", ["expected a clause"]),
        ("a.py", PYTHON + "play = Lowest(wild and stuck)", ["&, | and ~"]),
        # Python would take each of these for a plain True or False.
        ("a.py", PYTHON + "play = Lowest(next_player.hand == 0)", ["next_player.hand.size"]),
        ("a.py", PYTHON + "play = Lowest(not stock.size)", ["compare each number"]),
        ("a.py", PYTHON + "play = Lowest(stock and wild)", ["stock.size"]),
        ("a.py", PYTHON + "play = Lowest(wild == False)", ["~wild"]),
    ],
)
def test_a_bad_strategy_file(sim, name, text, words):
    assert_refused(sim("strategies", saved(name, text)), name, *words)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run --games 0", ["--games", "from 1 to"]),
        ("run --games 1e13", ["--games", "1,000,000,000,000"]),
        ("run --games 1.000", ["leave out the point"]),
        ("run -p 6", ["two-decks"]),
        ("run --with seven-lowr", ["Did you mean 'seven-lower'"]),
        ("run -s lowest,swap=non", ["Did you mean 'none'"]),
        ("run -s lowest,swap=none,Swap=random", ["the same key"]),
        ("run -s missing.toml", ["missing.toml"]),
        ("replay", ["--seed"]),
    ],
)
def test_a_bad_option(sim, arguments, words):
    assert_refused(sim(*arguments.split()), *words)


def test_explaining_a_strategy_refuses_what_a_run_would(sim):
    assert_refused(sim("strategies", saved("a.toml", 'swap.chart = "A A A / 3 3"')), "puts up 3 of 5 cards")


def test_records_as_typed(sim):
    typed = record(stock="Th, 9♠, king, k", moves=[["0", 3], [1, "4♦"], [0, "Pick Up"]], note="ignored")
    done = sim("replay", saved("chez Zoë.jsonl", f"{record()}\n{typed.replace('lead', 'Lead')}\n"), "--check")
    assert (done.code, done.out) == (0, "2 records checked: all legal under classic.\n")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"moves": [[0, "5"], [1, "4"]]}, ["move 2", "a 4 does not go on a 5", "legal: 5, 8, pickup"]),
        ({"moves": [[1, "4"]]}, ["move 1", "seat 0's turn"]),
        ({"moves": [[0, "K"]]}, ["move 1", "does not hold K"]),
        ({"moves": [[0, "flip"]]}, ["move 1", "must be played first"]),
        ({"moves": [[0, "3 + 3"]]}, ["move 1", "no drawn match"]),
        ({"lead": 1}, ["the lead belongs to seat 0"]),
        ({"stock": "3 3"}, ["5 cards of rank 3"]),
        ({"finish": [0]}, ["finish"]),
    ],
)
def test_an_illegal_record(sim, changes, words):
    done = sim("replay", saved("games.jsonl", f"{record()}\n{record(**changes)}"), "--check")
    assert_refused(done, "games.jsonl", "game 2", *words, code=1)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (record()[:-9], ["line 1", "not valid JSON", "at character"]),
        (record(stock=None), ["line 1", "'stock' is missing"]),
        (record(stock="1"), ["stock", "ace or a ten"]),
        (record(moves=["3"]), ["move 1", '[0, "5 5"]']),
        (record(moves=[[0, "banana"]]), ["move 1", "banana"]),
        ("", ["0 records"]),
    ],
)
def test_a_broken_record(sim, text, words):
    assert_refused(sim("replay", saved("games.jsonl", text), "--check"), "games.jsonl", *words)


PAST_A_LIMIT = {
    "16 MB": ("rules", "a.toml", "# a comment\n" * 1_500_000),
    "10,000 characters": ("rules", "a.toml", "#" * 10_001),
    "nested too deeply": ("rules", "a.toml", "hand = " + "[" * 4000),
    "too long": ("rules", "a.toml", "hand = 0x" + "f" * 5000),
    "32 clauses": ("strategies", "a.toml", "[[play]]\n" * 33),
    "20 deep": ("strategies", "a.toml", f'chance = "{"(" * 500}stuck{")" * 500}"'),
    "2,000 characters": ("strategies", "a.toml", f'chance = "{"stuck or " * 300}stuck"'),
    "63 alternatives": ("strategies", "a.toml", f'play.when = "{"(copies > 1 or players > 2) and " * 30}wild"'),
    "4 MB": ("replay", "a.jsonl", "[" * 5_000_000),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_limits_refuse_quickly(sim, limit):
    command, name, text = PAST_A_LIMIT[limit]
    saved(name, text)
    start = time.process_time()
    assert_refused(sim(command, name), limit)
    assert time.process_time() - start < 5


@pytest.mark.parametrize(
    "text",
    [
        "chance = \"__import__('pathlib').Path('ran').touch()\"",
        'chance = "pile.__class__.__name__ == 1"',
        'base = "code.py"',
        'swap = "code.py"',
        'playouts.policy = "code.py"',
        'playouts.policy.base = "code.py:Mine"',
    ],
)
def test_a_toml_file_runs_no_code(sim, text):
    Path("code.py").write_text(PYTHON + "open('ran', 'w').close()")
    with pytest.raises(InputError):
        load_strategy(saved("a.toml", text))
    assert not Path("ran").exists()
    load_strategy("code.py")
    assert Path("ran").exists()


@pytest.mark.parametrize(
    ("command", "name", "text"),
    [
        ("rules", "a.toml", "max_turns = 1.000"),
        ("strategies", "a.toml", "playouts.deals = 1.000"),
        ("replay", "a.jsonl", record(lead="LEAD").replace('"LEAD"', "1.000")),
    ],
)
def test_a_point_that_may_mark_thousands_is_refused(sim, command, name, text):
    assert_refused(sim(command, saved(name, text)), "could be 1 or 1000")


def test_any_other_point_is_a_decimal_one(tmp_path):
    rules = load_rules(saved(tmp_path / "a.toml", "max_turns = 1.5e3\nhand = +4.0\nsequence = 0.000"))
    assert (rules.max_turns, rules.hand, rules.sequence) == (1500, 4, 0)


@pytest.mark.parametrize("word", ["glass", "Invisible", "see-through", "See Through"])
def test_a_players_word_for_transparent(word):
    def read(word):
        rules = load_rules({"powers": {"9": f"wild {word}"}, "four_of_a_kind": f"through {word}"}, f"eight {word}")
        return rules, load_strategy({"order": f"rest {word}"}).order, str(read_condition(f"hand.count({word}) > 0"))

    assert read(word) == read("transparent")


@pytest.mark.parametrize(("command", "text"), [("rules", 'powers.8 = "Mirror"'), ("strategies", 'take = "mirror"')])
def test_mirror_has_two_meanings(sim, command, text):
    assert_refused(sim(command, saved("a.toml", text)), "copies the card beneath", "write 'transparent'")


@pytest.mark.parametrize("command", ["rules", "strategies"])
@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.toml", "name = “Ours”", "curly quotes"),
        ("a.toml", "name = ‘Ours’\nbase = 'x'", "curly quotes"),
        ("a.toml", 'name = "Ours”\nbase = "x"', "curly quotes"),
        ("a.toml", "name = Zoë’s", "each key once"),
        ("a.toml", "name = Ours: the best", "each key once"),
        ("a.yaml", "# ours\nname: Ours", "YAML"),
        ("a.toml", "stacking=yes", "true or false"),
        ("a.yml", "---\nname: Ours", "YAML"),
        ("a.toml", "powers:\n  7: lower", "YAML"),
        ("a.json", json.dumps({"name": "Ours"}, indent=2), "JSON"),
        ("a.toml", json.dumps([{"name": "Ours"}] * 1000), "JSON"),
    ],
    ids=lambda value: value[:20],
)
def test_a_file_that_is_not_toml(sim, command, name, text, cause):
    assert_refused(sim(command, saved(name, text)), cause)


def test_curly_quotes_in_a_record(sim):
    assert_refused(sim("replay", saved("a.jsonl", record().replace('"lead"', "“lead”"))), "curly quotes")


@pytest.mark.parametrize("line", ['\\"""', '"' + '\\"' * 4900, " " * 9900 + "!"], ids=["triple", "single", "spaces"])
def test_a_large_broken_file_is_read_once(tmp_path, line):
    # Scanned again from every quote or space, these would take from minutes to days.
    with pytest.raises(InputError, match="not valid TOML"):
        load_rules(saved(tmp_path / "a.toml", f"{line}\n" * (2_000_000 // len(line))))


def test_a_long_strategy_name_is_read_once():
    with pytest.raises(InputError, match="unknown strategy"):
        load_strategy("lowest," + " " * 100_000 + "!")


@pytest.mark.parametrize("quote", ['"', "'"])
def test_text_in_quotes_is_left_alone(tmp_path, quote):
    rules = load_rules(
        saved(tmp_path / "a.toml", f"name = {quote * 3}a b = {quote}True{quote * 4}\nstarter card = True")
    )
    assert (rules.name, rules.starter_card) == (f"a b = {quote}True{quote}", True)


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
@pytest.mark.parametrize(("load", "text"), [(load_rules, "hand = 4"), (load_strategy, 'swap = "none"')])
def test_a_file_whose_name_is_not_utf8(tmp_path, load, text):
    assert load(saved(tmp_path / "caf\udce9.toml", text)).name == "caf\ufffd"


def test_writing_rules_to_a_name_that_is_not_utf8(tmp_path):
    assert load_rules(saved(tmp_path / "a.toml", rules_as_toml(load_rules(), "caf\udce9"))).name == "caf\ufffd"

"""Fixed games, move for move, so that nothing changes them by accident.

After a change that is meant to, run `python -m tests.engine.test_signature` to write signature.json again.
"""

import hashlib
import json
from pathlib import Path

from shithead import load_rules, load_strategy
from shithead.analysis.store.record_stream import played_records
from shithead.play.arm import Arm
from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.catalogue import CATALOGUE
from shithead.strategies.language.decisions import DECISIONS
from shithead.strategies.lookup import built_in
from shithead.strategies.strategy import looks_ahead

SIGNATURE = Path(__file__).with_name("signature.json")
MIXED = ["lowest", "random", "hasty"]
EVERY_OPTION = ["chance-card", "drawn-match", "sequences", "hand-with-face-up", "jokers-reverse"]
PUB = {"pickup_for_flip": True, "face_up_pickup": "optional", "powers": {"red 3": ["wild", "transparent"]}}
PUB_RULES = ["jump-in", "joker-duel", "stacking", "seven-calls"]


def digest(rules, names, games=10):
    arm = Arm.mixed(rules, [load_strategy(name) for name in names])
    records = [[record[key] for key in ("deal", "stock", "moves")] for record in played_records(arm, 2024, games)]
    return hashlib.sha256(json.dumps(records).encode()).hexdigest()[:12]


def signature():
    digests = {f"rules {name}": digest(load_rules(name), MIXED) for name in presets()}
    digests |= {f"with {name}": digest(load_rules(with_=name), MIXED, 30) for name in house_rules()}
    choices = [f"lowest,{axis}={choice}" for axis in CATALOGUE for choice in CATALOGUE[axis]]
    asked = [f"lowest,{axis}={choice}" for axis in CATALOGUE if axis in DECISIONS for choice in CATALOGUE[axis]]
    for name in [*built_in(), *(choice for choice in choices if choice not in asked)]:
        games = 1 if looks_ahead(load_strategy(name)) else 80
        digests[f"strategy {name}"] = " ".join(
            digest(rules, [name, "lowest", "lowest"], games)
            for rules in (load_rules(), load_rules("online", EVERY_OPTION))
        )
    for name in ["lowest", "random", *asked]:
        digests[f"pub {name}"] = digest(load_rules(PUB, PUB_RULES), [name, "lowest", "lowest"], 40)
    return digests


def test_fixed_games_are_played_as_they_were():
    assert signature() == json.loads(SIGNATURE.read_text(encoding="utf-8"))


if __name__ == "__main__":
    SIGNATURE.write_text(json.dumps(signature(), indent=2) + "\n", encoding="utf-8")

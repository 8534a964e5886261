"""The schemas that ship, and plain JSON in one call."""

import json
import re
import tomllib
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import shithead
from shithead.api import schemas
from shithead.sim.files import DATA
from shithead.sim.rules.loader import house_rules, presets
from shithead.strategies.lookup import built_in
from tests.apps.test_engine import ENGINE, TABLES, records
from tests.review.games import BUSY, with_places_hidden
from tests.test_manual import PAGES


def faults(name, value):
    return [error.message for error in Draft202012Validator(shithead.schema(name)).iter_errors(value)]


def test_those_that_ship_are_made_from_the_code():
    """After a change, run `python -m shithead.api.schemas`."""
    assert {path.name: path.read_text(encoding="utf-8") for path in schemas.SCHEMAS.iterdir()} == schemas.as_files()
    for schema in schemas.schemas().values():
        Draft202012Validator.check_schema(schema)


def test_every_rule_file_that_we_ship_or_write_passes(sim):
    for number, name in enumerate([*presets(), *house_rules()]):
        shithead.explain_rules(name, output=f"{number}.toml")
        assert not faults("rules", tomllib.loads(Path(f"{number}.toml").read_text(encoding="utf-8")))
    assert not [fault for preset in presets().values() for fault in faults("rules", preset)]


def test_every_strategy_file_that_we_ship_or_write_passes(sim):
    for name in built_in():
        shithead.explain_strategies(name, output=f"{name}.toml")
    for path in [*Path().glob("*.toml"), *(DATA / "strategies").glob("*.toml")]:
        assert not faults("strategy", tomllib.loads(path.read_text(encoding="utf-8"))), path


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_file_in_the_manual_passes(page):
    for code in re.findall(r"^```toml\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M):
        assert not faults("rules" if page.name == "rules.md" else "strategy", tomllib.loads(code))


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_records_notes_and_the_engines_lines_pass(tmp_path, table):
    [record] = records(tmp_path, "steady", 1, *table)
    assert not faults("record", record) + faults("notes", notes := with_places_hidden(record, 0))
    assert faults("record", notes)
    for request in (
        {"id": 1, "record": record},
        {"record": record | {"moves": []}},
        {"record": record, "strategy": "?"},
    ):
        assert not faults("request", request) + faults("reply", json.loads(ENGINE.reply(json.dumps(request).encode())))


def test_vectors_and_the_tables_games_pass():
    assert not [fault for vector in shithead.vectors(with_=BUSY, games=1)[:40] for fault in faults("vector", vector)]
    for path in (Path(__file__).parents[1] / "web/released").iterdir():
        assert not faults("record", json.loads(path.read_text()))


@pytest.mark.parametrize(
    ("name", "wrong"),
    [
        ("rules", {"hands": 3}),
        ("rules", {"hand": 99}),
        ("rules", {"powers": {"7": ["lowr"]}}),
        ("rules", {"attack": {"target": "anyone"}}),
        ("strategy", {"play": [{"do": "lowst"}]}),
        ("strategy", {"network": {"slips": -1}}),
        ("request", {"id": 1}),
    ],
)
def test_a_mistake_does_not(name, wrong):
    assert faults(name, wrong)


def test_the_command_prints_one(sim):
    assert json.loads(sim("schema", "rules").out) == shithead.schema("rules")
    assert "Did you mean 'rules'" in sim("schema", "rule").err


def test_a_view_advice_and_a_review_are_each_plain_json_in_one_call():
    game = shithead.Game.deal(seed=1, players=2)
    event = game.play()
    for each in (game.view(), event, shithead.advise(game, games=10), shithead.review(game, depth="quick")):
        assert json.loads(each.to_json()) == each.to_dict()
    assert game.view().to_dict()["seats"][0]["face_down_size"] == 3

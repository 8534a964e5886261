"""Files and folders of records as people keep them: read in full, or with a warning of what was not."""

import json

import pytest

import shithead
from shithead import Game, InputError
from shithead.sim.records import record as records
from tests.review.games import played, record_of
from tests.review.test_notes import NOTES

SEVENS = {"powers": {"7": "lower"}}
BASE = 'add "base": "classic"'


@pytest.fixture(scope="module")
def games():
    return [record_of(played(number, players=2)) | {"strategies": ["Al }", "Bo {{"]} for number in (1, 2)]


LAYOUTS = {
    "a brace in a name": lambda games: "\n".join(
        json.dumps({"strategies": ["Al }", "Bo"]} | game | {"strategies": ["Al }", "Bo"]}, indent=1) for game in games
    ),
    "a line that opens with base": lambda games: "\n".join(
        json.dumps(game | {"rules": {"base": "classic"}}).replace('{"base"', '\n{"base"') for game in games
    ),
    "an array": json.dumps,
    "an indented array": lambda games: json.dumps(games, indent=2),
    "files joined end to end": lambda games: "".join("\ufeff" + json.dumps(game) for game in games),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_command_finds_the_end_of_each_game(sim, tmp_path, games, layout):
    (tmp_path / "games.json").write_text(LAYOUTS[layout](games), encoding="utf-8")
    assert sim("replay", "games.json", "--check").out.startswith("2 records checked")
    reviewed = shithead.review("games.json")
    assert reviewed.moves.equals(shithead.review(games).moves) and not reviewed.warnings


def test_an_array_may_be_longer_than_the_limit_on_a_record(tmp_path, games, monkeypatch):
    monkeypatch.setattr(records, "MAX_RECORD_CHARACTERS", 3 * len(json.dumps(games)))
    (path := tmp_path / "games.json").write_text("[" + ",\n".join(map(json.dumps, games * 40)) + "]")
    assert list(records.record_lines(path)) == list(enumerate(games * 40, 1))
    path.write_text(json.dumps(games[0] | {"moves": games[0]["moves"] * 40}))
    with pytest.raises(InputError, match="line 1: a record is over the limit"):
        list(records.record_lines(path))


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"rules": SEVENS}, f"a 2 or a 10 is a plain card there, with no power. To keep the usual powers, {BASE}"),
        ({"Rules": {"Powers": {"two": "wild reset"}}}, "so a 10 is a plain card"),
        ({"rule": "online"}, "key 'rule' is unknown, so it is ignored. Did you mean 'rules'?"),
        ({"with": "seven-lower"}, "key 'with' is unknown, so it is ignored. Did you mean 'rules'?"),
        ({"jokers": 2}, "key 'jokers' is unknown, so it is ignored. Did you mean 'rules'?"),
        ({"deal": [seat | {"dealtup": "3"} for seat in NOTES["deal"]]}, "Did you mean 'dealt_up'?"),
        ({"weather": "wet"}, "key 'weather' is unknown, so it is ignored. The keys there are deal, stock"),
    ],
)
def test_a_review_warns_once_of_what_it_may_have_misread(changes, words):
    for _ in range(2):  # nothing that is cached may swallow it
        [warning] = shithead.review([NOTES | changes] * 2).warnings
        assert words in warning


def test_rules_that_say_what_they_mean_draw_no_warning():
    plain = played(1, rules={"powers": {"2": [], "10": []}})
    assert not shithead.review(plain).warnings
    assert not shithead.review(NOTES | {"rules": SEVENS | {"base": "classic"}}).warnings
    assert not shithead.review(NOTES | {"rules": SEVENS}, rules="classic").warnings


@pytest.mark.parametrize("command", ["review", "replay", "replay --check", "advise --game 2 --move 999"])
def test_every_command_warns_even_if_it_then_refuses(sim, tmp_path, games, command):
    (tmp_path / "a.jsonl").write_text(json.dumps([games[0] | {"rule": "x"}, games[1] | {"rules": SEVENS}]))
    done = sim(*command.split(), "a.jsonl")
    assert done.code and (done.err.count("Did you mean 'rules'?"), done.err.count(BASE)) == (1, 1)


def test_a_game_from_a_record_warns(games, caplog):
    Game.from_record(games[0] | {"rules": SEVENS, "finnish": []}, moves=0)
    assert BASE in caplog.text and "Did you mean 'finish'?" in caplog.text


def test_a_folder_is_reviewed_but_for_what_is_damaged(sim, tmp_path, games):
    first, second = map(json.dumps, games)
    illegal = json.dumps(games[0] | {"moves": [[games[0]["lead"], "flip"]]})
    files = {"a.jsonl": first[:-9], "b.JSONL": first, "c.json": illegal, "d.jsonl": f"{second}\n{{", "e.json": ""}
    (folder := tmp_path / "night").mkdir()
    for name, text in (files | {"notes.txt": "no record"}).items():
        (folder / name).write_text(text)
    (folder / "f.json").write_bytes(b"\xff\xfe")
    result = shithead.review("night", out="kept")
    assert result.moves.drop("game").equals(shithead.review(games).moves.drop("game")) and result.games == 2
    causes = ["a.jsonl: line 1", "d.jsonl: line 2", "e.json: it holds no", "f.json: this is not UTF-8", "(c.json, line"]
    assert all(cause in warning for cause, warning in zip(causes, result.warnings, strict=True))
    again = shithead.rerun("kept")
    assert again.reproduced and again.warnings == result.warnings
    assert [sim("review", *words).code for words in (["night/a.jsonl"], ["night", "--game", 2])] == [2, 1]
    for name in "b.JSONL", "d.jsonl":
        (folder / name).unlink()
    refused = sim("review", "night")
    assert refused.code == 1 and "a.jsonl" in refused.err and "c.json" in refused.err


def test_names_that_look_alike_are_one_player():
    notes = [NOTES | {"strategies": [name, "Al"]} for name in ("Zoë B", "Zoe\u0308\xa0B ")]
    assert shithead.review(notes).players.select("name", "games").rows() == [("Zoë B", 2)]


@pytest.mark.parametrize(("text", "shown"), [("```json\n{}", "'```json'"), ('{"lead": 1,}', """'{"lead": 1,}'""")])
def test_text_that_is_not_json_is_quoted(sim, tmp_path, text, shown):
    (tmp_path / "a.json").write_text(text)
    assert f"in {shown}); each record" in sim("review", "a.json").err

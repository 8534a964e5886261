"""Slips that people make: each gets its remedy, and loses nothing."""

from pathlib import Path

import pytest

import shithead
from tests.experiments.kinds import contents_of
from tests.interrupting import ctrl_c_at


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("run --rules ours", "give its whole name: ours.toml"),
        ("run -s mine", "give its whole name: mine.toml"),
        ("run --rules seven-lower", "add it with --with"),
        ("run -s ours.toml", "belongs in a rule file"),
        ("run --rules mine.toml", "belongs in a strategy"),
        ("run -n 2 --records ours.toml", "already exists"),
        ("run -n 2 --out new --records new/manifest.json", "end its name in .jsonl"),
        ("compare swap tens", "one axis"),
        ("compare swap --grid tens=2..4", "does not sweep swap"),
        ("advise --hand 4 4 10", "in quotes"),
        ("advise night --move 3", "is a folder"),
        ("replay night --game 11", "from 1 to 10"),
        ("rules --overwrite", "goes with --output"),
    ],
)
def test_it_is_refused_with_the_remedy(sim, tmp_path, command, message):
    Path("ours.toml").write_text("hand = 4", encoding="utf-8")
    Path("mine.toml").write_text('tens = "at-once"', encoding="utf-8")
    shithead.run(games=10, seed=1, out="night")
    before = contents_of(tmp_path)
    refused = sim(*command.split())
    assert (refused.code, refused.out, contents_of(tmp_path)) == (2, "", before)
    assert message in refused.err


def test_records_are_replaced_on_request(sim):
    Path("games.jsonl").write_text("old", encoding="utf-8")
    assert "Wrote games.jsonl" in sim("run", "-n", 3, "--records", "games.jsonl", "--overwrite").err
    assert "3 records checked" in sim("replay", "games.jsonl", "--check").out


def test_an_interrupted_run_claims_no_file_that_it_did_not_write(tmp_path, monkeypatch):
    shithead.run(games=10, seed=1, out=tmp_path / "night")
    with ctrl_c_at(monkeypatch, "Playing") as stop:
        shithead.run(games=10**6, out=tmp_path / "night", overwrite=True, records=tmp_path / "games.jsonl")
    assert stop.value.result.written == []
    assert "keeps its earlier result" in " ".join(stop.value.result.warnings)
    assert (shithead.load(tmp_path / "night").games, (tmp_path / "games.jsonl").exists()) == (10, False)


def test_unfinished_games_are_not_taken_for_a_bad_seat():
    result = shithead.run(strategies="lowest", rules={"max_turns": 100, "lead_ties": "first-seat"}, games=3000, seed=1)
    assert result.seats["loss_low"][3] > 0.25
    assert "the dealer loses" in result.findings[1]
    assert "(too close to call)" in result.findings[1].partition("the dealer")[2]


def test_the_dealer_is_judged_only_where_seats_differ():
    assert "treat all seats alike" in shithead.run(games=10, seed=1).findings[1]
    last_to_lay = shithead.run(strategies="lowest", rules={"lead": "left-of-dealer"}, games=200_000, seed=1)
    assert "(a disadvantage)" in last_to_lay.findings[1].partition("the dealer")[2]


def test_the_lead_is_not_called_an_advantage_where_the_better_swap_wins_it():
    finding = shithead.run(strategies=["hasty", "lowest"], players=2, games=20_000, seed=1).findings[1]
    assert "under its share, which also reflects who tends to lead" in finding


def test_editing_what_a_result_returns_leaves_it_alone():
    result = shithead.run(games=10, seed=1)
    result.to_dict()["seats"].clear()
    assert len(result.to_dict()["seats"]) == 4

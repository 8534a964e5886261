"""The guide, and the two experiments that only it runs."""

import itertools
import math
import re
from collections import Counter
from dataclasses import replace
from functools import reduce
from pathlib import Path
from types import SimpleNamespace

import pytest
from scipy.stats import multinomial

import shithead
from shithead.analysis.experiments.guide.luck import games_to_be_ahead
from shithead.analysis.experiments.guide.playbook import Playbook, lines_of
from shithead.sim.cards import RANK_NAMES
from shithead.sim.rules.loader import presets
from shithead.sim.rules.ranks import pack_of
from shithead.strategies.catalogue import CATALOGUE
from shithead.strategies.ending_tips import ending_tips
from shithead.strategies.plans import lower
from shithead.strategies.strategy import clauses_of, play_alike
from shithead.strategies.tips import card_tips, habits, option_tips, special_ranks
from tests.experiments.test_real_tables_everywhere import PUB
from tests.interrupting import ctrl_c_at
from tests.reports.reading import html_text, pdf_pages, squeezed

STEADY = Playbook.steady(shithead.load_rules(), 4)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("guide")
    shithead.guide(games=20_000, good_games=1500, seed=1, out=folder / "result", output=folder / "guide.pdf")
    return folder


def test_its_parts_are_the_experiments_that_users_can_run_alone(folder):
    guide = shithead.load(folder / "result")
    assert guide.swap_candidates.drop("name").equals(
        shithead.compare("swap", games=20_000, seed=1).candidates.drop("name")
    )
    assert guide.run_from_lead.equals(shithead.run(strategies="lowest", games=20_000, seed=1).from_lead)


def front_page(folder):
    return pdf_pages((folder / "guide.pdf").read_bytes())[0]


def test_page_one_has_every_line_and_no_jargon(folder):
    page, lines = front_page(folder), shithead.load(folder / "result").sheet_lines
    assert {"swap", "order", "card", "habit", "ending"} <= set(lines["kind"])
    assert lines.filter(kind="card")["cards"].to_list() == ["2", "10"]
    assert [note for note in lines["note"] if squeezed(note) not in squeezed(page)] == []
    assert [word for word in ("Warning", "points", "±", "usual way", "against lowest", "seed") if word in page] == []


def put_up(cards, row, bonus):
    """What a reader does who follows the printed words to the letter."""
    face_up = []
    while room := 3 - len(face_up):
        fitting = {rank: min(cards.count(rank), room) for rank in row if rank in cards and rank not in face_up}
        best = min(fitting, key=lambda rank: row.index(rank) - bonus * (fitting[rank] - 1))
        face_up += [best] * fitting[best]
    return face_up


def swap_printed_in(text):
    row = re.search(r"What to put face up Casual Good ((?:(?:10|[2-9JQKA]) ?){13})", text)[1]
    bonus = re.search(r"counts as (\d+) places? further left", text)
    row, chart = re.findall("10|[2-9JQKA]", row), []
    for cards in itertools.combinations_with_replacement(row, 6):
        if max(map(cards.count, cards)) <= 4:
            face_up = put_up(cards, row, int(bonus[1]) if bonus else 0)
            chart.append(f"{' '.join(face_up)} / {' '.join((Counter(cards) - Counter(face_up)).elements())}")
    return {"chart": chart}


def test_the_printed_swap_order_gets_the_printed_gain(folder):
    page, guide = front_page(folder), shithead.load(folder / "result")
    printed = sum(map(float, re.search(r"vs not swapping ([\d.]+)\W([\d.]+)", page).groups())) / 2
    sheet = guide.parts["sheet"]["summary"]["strategy"]
    reader = sheet | {"name": "reader", "swap": swap_printed_in(page)}
    again = shithead.compare(reader, sheet | {"name": "as dealt", "swap": "none"}, sheet, games=60_000, seed=2)
    rows = {row["name"]: row for row in again.candidates.to_dicts()}
    assert rows["sheet"]["diff"] == 0
    # Both figures are measured, on different deals: this is about three times the error of their difference.
    assert 100 * rows["as dealt"]["diff"] == pytest.approx(printed, abs=1.2)


def test_the_printed_rule_for_pairs_is_the_one_that_is_played():
    book = replace(Playbook.usual(shithead.load_rules()), pair_bonus=4)
    line = lines_of(book)[0]
    cards = pack_of(book.rules).written(line.cards)
    reader = {"name": "reader", "swap": swap_printed_in(f"{line.topic} Casual Good {cards} {line.words}")}
    rows = shithead.compare(reader, book.strategy(), "lowest", games=5000, seed=1).candidates
    assert rows.filter(name="sheet")["diff"][0] == 0 != rows.filter(name="lowest")["diff"][0]


def test_the_sheet_beats_casual_play_and_is_measured_against_both_fields(folder):
    guide = shithead.load(folder / "result")
    assert guide.sheet_players.filter(name="sheet", field="casual")["gain_low"][0] > 0.01
    assert guide.sheet_players.filter(field="good")["name"].to_list() == ["sheet", "lowest", "tuned"]
    assert guide.sheet_lines["good_gain"].null_count() == 0
    assert guide.retest_advice["advice"].equals(guide.maxims_advice["advice"])


def test_in_a_drawn_position_the_sheet_makes_the_marked_move_and_a_casual_player_the_other(folder):
    summary = shithead.load(folder / "result").parts["sheet"]["summary"]
    assert summary["examples"]
    for example in summary["examples"].values():
        game = game_showing(example["view"])
        assert game.suggest(summary["strategy"]).move == example["move"]
        assert game.suggest("lowest").move == example["obvious"] != example["move"]
        assert example["good"] < example["good_obvious"]
    assert pdf_pages((folder / "guide.pdf").read_bytes())[1].count("It is tempting") == len(summary["examples"])


def game_showing(view):
    seats = [seat | {"known": view["hand"]} if at == view["seat"] else seat for at, seat in enumerate(view["seats"])]
    seen = view["pile"] + view["gone"] + [card for seat in seats for card in seat["known"] + seat["face_up"]]
    unseen = (Counter(RANK_NAMES[:13] * 4) - Counter(seen)).elements()
    return shithead.Game.from_position(
        [[*seat["known"], *itertools.islice(unseen, seat["hand_size"] - len(seat["known"]))] for seat in seats],
        face_down=[list(itertools.islice(unseen, seat["face_down_size"])) for seat in seats],
        stock=list(unseen),
        to_move=view["seat"],
        **{key: [seat[key] for seat in seats] for key in ("face_up", "known")},
        **{key: view[key] for key in ("pile", "gone")},
    )


@pytest.mark.slow
def test_a_searched_sheet_reproduces(tmp_path):
    first = shithead.guide(games=4000, good_games=200, search_games=100, players=2, seed=1, out=tmp_path)
    assert "habit" in first.sheet_lines["kind"]
    assert shithead.rerun(tmp_path).reproduced


@pytest.mark.parametrize(
    "rules",
    [*presets(), {"powers": {"2": [], "10": []}}, {"singly": "always", "hand": 8, "face_up": 0}, PUB],
    ids=lambda rules: rules if isinstance(rules, str) else None,
)
def test_every_tip_can_be_played_and_said_under_any_rules(rules):
    rules = shithead.load_rules(rules)
    tips = habits(rules, 3) + ending_tips(rules, 3) + [tip for answers in option_tips(rules) for tip in answers]
    tips += [tip for card in special_ranks(rules) for tip in card_tips(rules, 3, card)]
    assert len({(tip.topic, tip.words) for tip in tips}) == len(tips)
    book = reduce(Playbook.following, tips, Playbook.usual(rules))
    assert lower(book.strategy(), rules).key != lower(Playbook.usual(rules).strategy(), rules).key
    assert all(line.words.endswith(".") and line.otherwise != book for line in lines_of(book))


@pytest.mark.slow
def test_a_pub_tables_sheet_has_its_own_cards_and_questions_on_one_page(tmp_path):
    guide = shithead.guide(rules=PUB, games=20, seed=1, output=tmp_path / "guide.pdf")
    assert guide.sheet_lines.filter(kind="card")["cards"].to_list() == ["3r", "7", "10", "2", "joker"]
    topics = ("Stacking:", "Calling:", "Aiming:", "Answering an attack:", "Jumping in:", "A dash is too close")
    assert [topic for topic in topics if topic not in front_page(tmp_path)] == []
    assert guide.parts["luck"]["summary"]["strong_ranks"] == "A 3r 2 10 joker"


def test_the_tuned_strategy_is_written_beside_the_guide_and_never_over_another_file(folder, sim, tmp_path):
    tuned = shithead.load(folder / "result").parts["tune"]["summary"]["tuned"]
    assert play_alike(shithead.load_strategy(folder / "guide-tuned.toml"), shithead.load_strategy(tuned))
    Path("ours-tuned.toml").write_text("edited")
    refused = sim("guide", "-n", 2, "-o", "ours.html", "--tuned", "ours-tuned.toml")
    assert (refused.code, "already exists" in refused.err) == (2, True)
    assert "ours-tuned-2.toml" in sim("guide", "-n", 2, "-o", "ours.html").err
    assert "ours-tuned-3.toml" in sim("guide", "-n", 2, "-o", "ours.html", "--out", "kept", "--overwrite").err
    assert Path("ours-tuned.toml").read_text() == "edited"


def test_only_common_unfinished_games_are_a_warning():
    rare, common = (shithead.guide(games=300, good_games=20, rules={"max_turns": n}, seed=1) for n in (250, 90))
    assert rare.unfinished and not rare.warnings
    assert "were unfinished" in common.warnings[0]


def test_ctrl_c_during_the_search_still_gives_a_sheet(monkeypatch):
    with ctrl_c_at(monkeypatch, "Trying tips") as stop:
        shithead.guide(games=2000, good_games=200, search_games=100, seed=1)
    assert stop.value.result.sheet_lines["kind"].to_list() == [line.kind for line in lines_of(STEADY)]


def test_each_verdict_on_the_common_advice_follows_its_interval(folder):
    rows = shithead.load(folder / "result").maxims_advice.to_dicts()
    assert len(rows) == 8
    for row in rows:
        unsettled = "too close to call" if row["came_up"] else "never came up"
        assert row["verdict"] == ("holds" if row["diff_high"] < 0 else "wrong" if row["diff_low"] > 0 else unsettled)
    assert rows[0]["diff"] == pytest.approx(-0.059, abs=0.012)  # the swap


def test_strong_cards_lower_the_loss_rate(folder):
    cards = shithead.load(folder / "result").luck_cards
    for layer in ("visible", "face_down"):
        rows = cards.filter(layer=layer)
        assert rows["games"].sum() == 20_000
        assert rows["loss_rate"][:3].is_sorted(descending=True)


@pytest.mark.parametrize(("better", "rival"), [(0.34, 0.66), (0.18, 0.27)])
def test_the_games_needed_to_be_ahead_against_the_exact_chance(better, rival):
    games = games_to_be_ahead(rival - better, rival + better)
    ahead = [
        (mine, theirs, games - mine - theirs) for mine in range(games) for theirs in range(mine + 1, games - mine + 1)
    ]
    chance = multinomial(games, [better, rival, max(0, 1 - better - rival)]).pmf(ahead).sum()
    assert chance == pytest.approx(0.95, abs=0.015)


@pytest.mark.parametrize("house_rule", ["first-wins", "no-swap", "no-voluntary-pickup"])
def test_a_tiny_guide_under_rules_that_remove_a_question(sim, tmp_path, house_rule):
    finished = sim("guide", "-n", 2, "-p", 2, "--with", house_rule, "--seed", 1, "-o", "guide.html")
    text = html_text((tmp_path / "guide.html").read_text(encoding="utf-8"))
    assert finished.code == 0
    assert ("What to put face up" in text) == (house_rule != "no-swap")
    assert not {"nan", "None", "inf"} & set(text.split())


@pytest.mark.slow
def test_a_guide_tuned_by_the_clock_has_its_minutes_and_reproduces(tmp_path, monkeypatch):
    ticks = itertools.count(step=10)
    monkeypatch.setattr(
        "shithead.analysis.experiments.tune.search.time", SimpleNamespace(perf_counter=lambda: next(ticks))
    )
    result = shithead.guide(games=200, minutes=0.5, players=2, seed=1, out=tmp_path)
    generations = 4  # the first is free, and three more pass the search's 21 seconds
    assert result.parts["tune"]["summary"]["search_games"] == math.ceil(
        2 * 32 * sum(range(1500, 1500 + 100 * generations, 100)) / 0.7  # each candidate also plays itself
    )
    assert shithead.rerun(tmp_path).reproduced


def test_a_stored_guide_outlives_the_choices_and_advice_that_it_tried(tmp_path, monkeypatch):
    stored = shithead.guide(games=50, seed=1, out=tmp_path)
    monkeypatch.setitem(CATALOGUE, "tens", dict(CATALOGUE["tens"]))  # a copy, so that the real one keeps its order
    del CATALOGUE["tens"]["at-once"]
    monkeypatch.setattr("shithead.analysis.experiments.guide.maxims.MAXIMS", ())
    assert shithead.load(tmp_path).findings == stored.findings
    assert shithead.rerun(tmp_path).reproduced


@pytest.mark.slow
def test_a_tuned_strategy_that_is_worse_is_called_so():
    result = shithead.guide(games=500, search_games=100, against="expert", players=2, seed=1)
    assert result.luck_skill["edge_high"][0] < 0
    assert any("falls behind expert" in finding for finding in result.findings)


def test_ctrl_c_gives_a_guide_to_what_was_played(tmp_path, monkeypatch):
    with ctrl_c_at(monkeypatch, "Comparing tens") as stop:
        shithead.guide(games=3000, seed=1, output=tmp_path / "guide.html")
    text = html_text((tmp_path / "guide.html").read_text(encoding="utf-8"))
    assert "interrupted after 1 game of the step “Comparing tens”" in text
    assert "lacks its parts on pickup, maxims, tune, luck, sheet, stages and retest" in text
    assert list(stop.value.result.parts) == ["run", "swap", "tens"]


def test_an_open_question_is_never_called_no_difference(tmp_path):
    stored = Path(__file__).parents[1] / "experiments/stored/guide"
    old, again = shithead.load(stored), shithead.rerun(stored)
    assert again.reproduced
    reworded = set(zip(old.maxims_advice["verdict"], again.maxims_advice["verdict"], strict=True))
    assert ("no difference", "too close to call") in reworded
    assert "no difference" not in old.report(tmp_path / "guide.html").read_text(encoding="utf-8").lower()


def test_habits_are_printed_in_the_order_in_which_they_are_asked():
    rules = shithead.load_rules()
    by_topic = {tip.topic: tip for tip in habits(rules, 4)}
    topics = ["Play high at the end", "Take a small pile", "Shed pairs in a race"]
    book = replace(Playbook.usual(rules), tips=tuple(by_topic[topic] for topic in topics))
    printed = [by_topic[line.topic].value for line in lines_of(book) if line.kind == "habit"]
    assert printed == [clause for _, clause in clauses_of(book.strategy())]


def test_the_guide_is_under_ten_pages_and_says_where_the_game_is_won(folder):
    pages, stages = pdf_pages((folder / "guide.pdf").read_bytes()), shithead.load(folder / "result").stages_gains
    assert len(pages) < 10
    assert "Where the game is won" in " ".join(pages)
    assert stages["stage"].to_list() == ["swap", "stock", "middle", "ending", "all", "pickups"]
    assert stages.filter(stage="ending")["casual_gain_low"][0] > 0.02
    assert "Bad advice" not in " ".join(pages)

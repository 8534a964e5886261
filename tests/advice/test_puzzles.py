"""`sim puzzles`."""

import json
import re
from pathlib import Path

import pytest

import shithead
from shithead import Game
from tests.interrupting import ctrl_c_at
from tests.reference import game as reference
from tests.reference.rules import PRESETS
from tests.reference.solver import bounds_by_move
from tests.reports.reading import html_text, pdf_pages, squeezed


def check_against_slow_solver(puzzle):
    position, rules = puzzle["position"], PRESETS[puzzle["rules"]["name"]]
    game = Game.from_position(**position, rules=puzzle["rules"])
    plain = reference.Game.at(rules, *(position[key] for key in ("hands", "face_up", "face_down", "pile")))
    truth = {move: most for move, (_, most) in bounds_by_move(plain).items()}
    assert {each["move"]: each["chance"] for each in puzzle["moves"]} == pytest.approx(truth, abs=1e-4)
    best, second = sorted(truth, key=truth.get)[:2]
    assert best == puzzle["answer"] != puzzle["tempting"] == game.suggest("steady").move
    assert truth[second] - truth[best] > 0.149


def lines_of(**arguments):
    shithead.puzzles(output="puzzles.jsonl", **arguments)
    return [json.loads(line) for line in Path("puzzles.jsonl").read_text(encoding="utf-8").splitlines()]


def test_an_easy_puzzles_answer_agrees_with_the_slow_solver(sim):
    [puzzle] = lines_of(count=1, seed=1)
    assert puzzle["grade"] == "easy"
    check_against_slow_solver(puzzle)


@pytest.mark.slow
@pytest.mark.parametrize("rules", ["classic", "online"])
def test_every_answer_agrees_with_the_slow_solver(sim, rules):
    puzzles = lines_of(count=3, seed=2, rules=rules)
    assert [puzzle["grade"] for puzzle in puzzles] == ["easy", "medium", "hard"]
    for puzzle in puzzles:
        check_against_slow_solver(puzzle)


def test_the_answers_and_reasons_are_on_a_later_page(sim):
    finished = sim("puzzles", "--count", 3, "--seed", 1, "--out", "kept")
    result, (first, answers, *_) = shithead.load("kept"), pdf_pages(Path("puzzles.pdf").read_bytes())
    assert all(f"Puzzle {number}" in first for number in (1, 2, 3))
    for why in map(squeezed, result.puzzles["why"]):
        assert why in squeezed(answers)
        assert why not in squeezed(first + finished.out)
    assert "The answers" in html_text(result.report("puzzles.html").read_text(encoding="utf-8"))
    assert shithead.rerun("kept").reproduced


def test_where_the_first_out_wins_the_puzzles_come_from_games_for_two():
    result = shithead.puzzles(count=1, with_="first-wins", seed=1)
    assert (result.players, len(result.puzzles)) == (2, 1)
    assert "games for two" in result.warnings[0]


def test_the_questions_page_has_the_house_rules_that_an_answer_may_rest_on(sim):
    shithead.puzzles(count=1, with_="no-wild-finish", seed=1, output="puzzles.pdf")
    assert re.search(
        "go out on.*You may take the pile", " ".join(pdf_pages(Path("puzzles.pdf").read_bytes())[0].split())
    )


def test_mistakes_are_named(sim):
    assert ".jsonl" in sim("puzzles", "-o", "puzzles.txt").err
    assert "--count" in sim("puzzles", "--count", 0).err
    with pytest.raises(shithead.InputError, match="no puzzle came up"):
        shithead.puzzles(count=1, rules={"max_turns": 5}, seed=1)


def test_ctrl_c_gives_the_puzzles_so_far(monkeypatch):
    with ctrl_c_at(monkeypatch, "Finding puzzles") as stop:
        shithead.puzzles(seed=1)
    assert stop.value.result.partial
    assert len(stop.value.result.puzzles) < 12

"""What the table keeps: its games, their history and reviews, positions and drills."""

import json
import shutil
from pathlib import Path

import pytest

import shithead
from shithead.web import history, server
from tests.web.client import PORT, Page

RELEASED = Path(__file__).with_name("released")
SHORT = {"name": "short", "hand": 2, "face_up": 1, "face_down": 1}


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path, SHORT)


def finished(page, **table):
    return page.finish(page.deal(rules="short", **table))


def test_a_second_tab_cannot_answer_a_question_from_before_an_undo(page):
    stale = page.play_best(page.deal())
    earlier = page.act(stale, "undo")
    moved_on = page.act(earlier, "move", move=page.options(earlier)[1])
    assert "another window" in page.act(stale, "move", 409, move=page.options(moved_on)[0])["error"]


def test_games_of_the_released_table_open_and_carry_on(tmp_path):
    page = Page(shutil.copytree(RELEASED, tmp_path / "games"))
    listed = page.ask("history")
    assert ([game["over"] for game in listed["games"]], listed["faults"]) == ([True, True, False], [])
    assert page.ask("games/2/review")["branch_of"] == 1
    assert page.finish(page.ask("games/3"))["result"]


DAMAGE = {
    "cut short": lambda game: json.dumps(game)[:200],
    "no object": lambda game: "[1]",
    "nested": lambda game: "[" * 100_000,
    "seat": lambda game: json.dumps(game | {"table": game["table"] | {"seat": 7}}),
    "nobody": lambda game: json.dumps(game | {"table": game["table"] | {"opponents": []}}),
    "seed": lambda game: json.dumps(game | {"table": game["table"] | {"seed": -1}}),
    "move": lambda game: json.dumps(game | {"table": game["table"] | {"decisions": [["K K K", []]]}}),
    "rules": lambda game: json.dumps(game | {"rules": 5}),
    "position": lambda game: json.dumps(game | {"table": game["table"] | {"position": {"x": 1}}}),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_save_is_named_and_the_others_still_work(page, tmp_path, damage):
    finished(page)
    (tmp_path / "game-00002.jsonl").write_text(DAMAGE[damage](page.saved()))
    for path in ("games/2", "games/2/review"):
        assert page.ask(path, status=400)["error"].startswith("game-00002.jsonl: ")
    assert page.ask("history")["games"][0]["number"] == 1
    assert page.ask("level") and page.ask("menu") and page.ask("games/1/review") and page.deal()["number"] == 3
    assert "no such page or game" in page.ask("games/NaN", status=404)["error"]


def test_the_history_judges_a_few_games_at_a_time_and_each_only_once(page, tmp_path, monkeypatch):
    finished(page)
    for number in range(2, 14):
        shutil.copy(tmp_path / "game-00001.jsonl", tmp_path / f"game-{number:05}.jsonl")
    first, second = page.ask("history"), page.ask("history")
    assert (len(first["games"]), first["unjudged"], second["unjudged"]) == (13, 3, 0)
    monkeypatch.setattr(history, "GameReview", None)
    assert Page(tmp_path).ask("history") == second


def test_a_game_in_play_cannot_be_branched(page):
    page.play_best(page.play_best(page.deal()))
    assert "would show its cards" in page.ask("games/1/play-on", {"decision": 1}, 400)["error"]


def test_a_folders_review_follows_the_table(page, tmp_path):
    for _ in range(2):
        finished(page, opponents=["lowest", "lowest"])
    page.finish(page.ask("games/2/play-on", {"decision": 4}))
    page.play_best(page.play_best(page.deal(rules="short")))
    page.ask("games/1/delete", {})
    whole, branch = (shithead.review(tmp_path, depth="quick", game=game) for game in (None, 3))
    assert set(whole.seats.filter(game=2)["label"]) == {"you", "lowest 1", "lowest 2"}
    assert whole.seats.filter(abandoned=True)["game"].unique().to_list() == [4]
    assert "Abandoned before the end: game 4" in whole.warnings[0]
    assert branch.moves["game"].unique().to_list() == [3] and "lowest 1" in repr(branch)
    # The same best moves were made again, so the branch has none of its own.
    assert whole.moves.filter(game=3).is_empty() and len(whole.moves.filter(game=2)) == len(branch.moves)


def test_a_deleted_games_number_is_not_used_again(page):
    page.deal()
    page.ask("games/1/delete", {})
    assert page.deal()["number"] == 2
    page.ask("games/1", status=404)


def test_an_opponent_named_you_is_not_taken_for_you(tmp_path):
    (tmp_path / "You.toml").write_text("swap = 'none'")
    page = Page(tmp_path, SHORT, [tmp_path / "You.toml"])
    assert sorted(finished(page, opponents=["You"])["names"]) == ["the bot “You”", "you"]
    assert len(shithead.review(tmp_path, depth="quick").players) == 2


def test_a_failing_function_does_not_show_its_hand(tmp_path, caplog):
    def broken(view, moves):
        raise ValueError(f"I hold {view.hand}")

    page = Page(tmp_path, strategies=[broken])
    error = page.ask("games", {"rules": "classic", "opponents": ["broken"]}, 400)["error"]
    assert (error, "I hold" in caplog.text) == ("broken could not make its move; the terminal says why", True)


def test_an_unfinished_game_opens_unless_the_flags_ask_for_another(tmp_path):
    Page(tmp_path).deal(opponents=["medium"] * 3)
    assert [Page(tmp_path, rules).ask("menu")["resumes"] for rules in (None, "classic", "online")] == [
        True,
        True,
        False,
    ]


def test_it_opens_from_a_link_and_through_a_forwarded_port(page, monkeypatch):
    monkeypatch.setattr("mimetypes.guess_type", lambda *_: ("text/plain", None))
    link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Mode": "navigate"}
    assert page.client.get("/", base_url=f"http://localhost:{PORT}", headers=link).status_code == 200
    page.ask("menu", status=403, headers=link)
    page.ask("rules", {"rules": "classic"}, headers={"Host": "localhost:9000", "Origin": "http://localhost:9000"})
    page.ask("rules", {"rules": "classic"}, headers={"Origin": "https://tunnel.test", "Sec-Fetch-Site": "same-origin"})
    types = [page.client.get(f"/page/{name}").mimetype for name in ("main.js", "page.css", "icon.svg")]
    assert types == ["text/javascript", "text/css", "image/svg+xml"]


@pytest.mark.parametrize(
    ("platform", "setting", "opens"),
    [
        ("linux", "SSH_CONNECTION", False),
        ("linux", "DISPLAY", True),
        ("darwin", "SSH_CONNECTION", False),
        ("win32", "OS", True),
    ],
)
def test_no_browser_is_started_without_a_screen(monkeypatch, platform, setting, opens):
    monkeypatch.setattr(server.sys, "platform", platform)
    monkeypatch.setattr(server.os, "environ", {setting: "1"})
    assert server.has_screen() == opens


def position(**changes):
    me, other = {"hand": ["4", "5", "10"], "up": []}, {"hand": ["3", "6"], "up": []}
    return {"rules": "classic", "me": me, "others": [other], "pile": ["7"], "gone": []} | changes


def test_a_typed_position_is_played_to_its_end_and_is_no_part_of_the_history(page, tmp_path):
    first = page.ask("position/play", position(opponent="expert"))
    table = page.ask("position/play", position(opponent="expert"))
    page.act(first, "move", 409, move="10")
    assert Page(tmp_path).ask("games/0")["choices"] == table["choices"]
    assert page.finish(table)["result"].startswith("You went out")
    assert page.ask("history")["games"] == []


def test_a_position_with_a_stock_and_unseen_cards_is_dealt_at_random(page):
    me, other = {"hand": ["4", "5", "10"], "up": [], "down": 3}, {"hand": [], "hidden": 3, "up": [], "down": 3}
    typed = position(me=me, others=[other], stock=20)
    scene = page.ask("position/play", typed)["scenes"][-1]
    assert (scene["stock_size"], len(scene["seats"][1]["face_up"]), scene["seats"][1]["hand"]) == (20, 3, [])
    assert "drawn anew" in " ".join(page.ask("position/advice", typed)["assumed"])


@pytest.mark.parametrize(
    "changes", [{"stock": 60}, {"pile": ["7"] * 5}, {"gone": ["Z"]}, {"others": []}, {"stock": -1}]
)
def test_a_position_that_cannot_be_is_refused_in_the_pages_words(page, changes):
    assert "--" not in page.ask("position/advice", position(**changes), 400)["error"]


def test_a_drill_comes_again_until_it_is_got_right(tmp_path):
    page = Page(tmp_path)
    table = page.deal(opponents=["lowest"])
    for _ in range(8):
        table = page.act(table, "move", move=list(page.chances(table))[-1])
    page.finish(table)
    review = page.ask("games/1/review")["steps"]
    worst = max((step for step in review if step["mark"]), key=lambda step: step["cost"])
    drill = page.ask("drill", {})
    assert (drill["drill"]["about"], drill["scenes"]) == ("From your game 1.", [worst["scene"]])
    assert page.ask("drill/move", {"step": drill["step"], "move": worst["played"]["move"]})["verdict"]["mark"]
    page.ask("drill/move", {"step": drill["step"], "move": worst["best"]["move"]}, 409)
    others = []
    while (drill := Page(tmp_path).ask("drill", {}))["scenes"] != [worst["scene"]]:
        others.append(drill["drill"]["about"])
        move = drill["choices"]["moves"][0]["move"] if drill["choices"]["moves"] else worst["best"]["move"]
        page.ask("drill/move", {"step": drill["step"], "move": move})
    assert (len(others), others[-1][:8], drill["drill"]["misses"]) == (2, "A puzzle", 1)
    assert not page.ask("drill/move", {"step": drill["step"], "move": worst["best"]["move"]})["verdict"]["mark"]
    assert page.ask("drill", {})["drill"]["mastered"] == drill["drill"]["mastered"] + 1

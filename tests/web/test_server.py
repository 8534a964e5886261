"""What the table's server answers, and what it refuses."""

import json
import random
import re
import socket
from collections import Counter

import pytest

import shithead
from shithead import Game, InputError
from shithead.analysis.experiments.review.game_review import BLUNDER
from shithead.analysis.experiments.review.levels import Errors
from shithead.analysis.store import saved_games
from shithead.analysis.store.saved_games import SavedGames
from shithead.reports.move_words import as_held
from shithead.web.history import trend_in
from shithead.web.suits import rank_in
from tests.review.games import BUSY
from tests.web.client import CHOICES, PORT, RARE, Page, real_game


@pytest.fixture
def page(tmp_path):
    return Page(tmp_path)


def own(table):
    return table["scenes"][-1]["seats"][table["seat"]]


def cards_in(scene):
    middle = scene["pile"] + scene["gone"] + scene["unnamed"]
    return middle + [card for seat in scene["seats"] for card in seat["hand"] + seat["face_up"]]


@pytest.mark.parametrize(
    ("rules", "house_rules"),
    [
        ({"name": "plain"}, ()),
        ({"name": "plain"}, BUSY),
        (RARE | {"max_turns": 100}, ("two-decks",)),
        (CHOICES | {"max_turns": 100}, ("any-run",)),
    ],
)
def test_the_page_gets_what_the_player_knows_and_no_more(tmp_path, rules, house_rules):
    page, chooser = Page(tmp_path, rules), random.Random(1)
    table = page.deal(*house_rules, rules=rules["name"])
    while table["choices"]:
        game = real_game(page.saved())
        view, scene = game.view(table["seat"]), table["scenes"][-1]
        assert (game.seat, game.phase) == (table["seat"], table["choices"]["phase"])
        known = [view.hand if seat == view.seat else each.known for seat, each in enumerate(view.seats)]
        assert [tuple(map(rank_in, seat["hand"])) for seat in scene["seats"]] == known
        seen = Counter(filter(None, [*as_held(view.pile), *view.gone, view.unnamed]))
        seen += Counter(rank for each in view.seats for rank in each.face_up)
        assert Counter(map(rank_in, cards_in(scene))) == seen + Counter(rank for hand in known for rank in hand)
        assert {*re.findall(r'"(\w+-[shcd]-\d)"', json.dumps(table | {"scenes": []}))} <= {*cards_in(scene)}
        moves = game.legal_moves()
        assert game.phase == "exchange" or [move["move"] for move in table["choices"]["moves"]] == moves
        before = scene
        table = page.act(table, "move", move=chooser.choice([page.options(table)[0]] * 3 + [chooser.choice(moves)]))
        for scene in table["scenes"]:
            assert len({*cards_in(scene)}) == len(cards_in(scene))
            assert {*cards_in(before)} <= {*cards_in(scene)}  # a card in sight keeps its suit
            assert scene["said"].startswith("You ") or not re.search("passed|added nothing|face up", scene["said"])
            before = scene if game.phase != "exchange" else before | {"seats": []}
    review = page.ask("games/1/review")
    assert '"seed"' not in json.dumps([table, review, page.ask("history"), page.ask("menu")])
    judged = shithead.review(tmp_path, seat=table["seat"])
    steps = [(step["played"]["move"], step["best"]["move"], step["cost"]) for step in review["steps"]]
    assert steps == judged.moves.select("played", "best", "cost").rows()
    assert (review["cost"], review["luck"]) == judged.seats.select("cost", "luck").row(0)


def test_a_restart_loses_nothing_even_in_the_exchange(page, tmp_path):
    table = page.deal(*BUSY)
    for _ in range(6):
        again = Page(tmp_path).ask("games/1")
        assert (again["scenes"][-1], again["choices"], again["step"]) == (
            table["scenes"][-1],
            table["choices"],
            table["step"],
        )
        table = page.play_best(table)
    assert Page(tmp_path).ask("menu")["unfinished"] == 1
    assert len(Game.from_record(page.saved()).record()["moves"]) > 6


def pairs(table):
    return [move["ranks"][0] for move in table["choices"]["moves"] if len(move["ranks"]) == 2]


def barred(table):
    return [card for card in own(table)["hand"] if card in table["choices"]["why_not"]]


def test_the_very_card_that_was_picked_is_laid(page):
    table = page.play_until(page.deal(), pairs)
    pair = pairs(table)
    for card in [card for card in own(table)["hand"] + own(table)["face_up"] if rank_in(card) == pair[0]][:2]:
        after = page.act(table, "move", move=pair[0], cards=[card])
        assert after["scenes"][0]["pile"][-1] == card
        undone = page.act(after, "undo")
        assert undone["scenes"][-1] == table["scenes"][-1]
        table = undone
    assert page.saved(table["number"])["table"]["undos"] == 2


def test_a_card_that_cannot_be_laid_has_its_reason(page):
    table = page.play_until(page.deal(), barred)
    card, before = barred(table)[0], page.saved(table["number"])
    assert re.fullmatch(r"An? \w+ does not go on an? \w+\.", reason := table["choices"]["why_not"][card])
    assert page.act(table, "move", 400, move=rank_in(card)) == {"error": reason}
    assert page.saved(table["number"]) == before


def offered(table):
    return {move["move"]: move for move in table["choices"]["moves"]}


def test_a_turned_stand_in_waits_is_named_and_is_itself_again_off_the_pile(tmp_path):
    page = Page(tmp_path, CHOICES | {"jokers": 6})
    table = page.deal(rules="choices")
    while not table["scenes"][-1]["unnamed"]:
        table = page.play_until(table, lambda table: "chance" in offered(table))
        table = page.act(table, "move", move="chance")
    [waiting] = table["scenes"]
    [joker] = waiting["unnamed"]
    assert joker not in waiting["pile"] and Page(tmp_path).ask(f"games/{table['number']}")["scenes"] == [waiting]
    assert offered(table)["call 2"]["named"] == "2"
    named = page.act(table, "move", move="call 2")
    scene = named["scenes"][0]
    assert (scene["pile"][-1], scene["stands_for"][joker], scene["unnamed"]) == (joker, "2", [])
    table = page.act(page.act(named, "undo"), "move", move="call 10")
    glimpse, burnt = table["scenes"][:2]
    assert (glimpse["stands_for"][joker], joker in burnt["gone"], burnt["stands_for"]) == ("10", True, {})


def test_each_direction_names_the_player_that_it_leads_to(tmp_path):
    page = Page(tmp_path, {"name": "turning", "powers": dict.fromkeys("3456789", "choose-direction")})
    table = page.play_until(page.deal(rules="turning"), lambda table: "call back" in offered(table))
    for move, choice in offered(table).items():
        after = page.act(table, "move", move=move)
        assert after["scenes"][0]["to_move"] == choice["seat"]
        assert choice["label"].endswith(f" to {table['names'][choice['seat']]}")
        table = page.act(after, "undo")


def test_the_tutor_holds_back_a_blunder_and_nothing_else(page):
    def may_blunder(table):
        return max(chances := page.chances(table).values()) - min(chances) >= 2 * BLUNDER

    table = page.play_until(page.deal(opponents=["lowest"]), may_blunder)
    (best, least), *_, (worst, most) = page.chances(table, "normal").items()
    query = page.act(table, "move", move=worst, tutor=True)["query"]
    assert (query["best"]["move"], query["cost"]) == (best, most - least)
    played = page.act(table, "move", move=best, tutor=True)  # in step, so nothing had been played
    assert played["step"] > table["step"]


def test_playing_on_starts_a_new_game_that_does_not_count(page, tmp_path):
    table = page.deal()
    assert "still going on" in page.ask("games/1/review", status=400)["error"]
    page.finish(table)
    review, before = page.ask("games/1/review"), page.saved()
    branch = page.ask("games/1/play-on", {"decision": 4})
    assert (branch["number"], branch["scenes"]) == (2, [review["steps"][4]["scene"]])
    page.finish(branch)
    assert page.saved() == before
    assert [game["branch_of"] for game in page.ask("history")["games"]] == [None, 1]
    assert page.ask("level")["games"] == 1
    reviewed = dict(shithead.review(tmp_path).players.select("name", "games").rows())
    assert (reviewed["you"], reviewed["you, playing on"]) == (1, 1)
    assert "no such move" in page.ask("games/1/play-on", {"decision": 999}, 400)["error"]


def test_the_history_has_each_games_cost_and_a_level(tmp_path):
    page = Page(tmp_path, {"name": "short", "hand": 2, "face_up": 1, "face_down": 0, "max_turns": 40})
    for pick in [-1] * 3 + [0] * 3:
        table = page.deal(rules="short", opponents=["lowest"])
        while table["choices"]:
            table = page.act(table, "move", move=list(page.chances(table))[pick])
    history = page.ask("history")
    assert [game["cost"] > 0 for game in history["games"]] == [True] * 3 + [False] * 3
    assert "A choice cost you 0.00 points in your last 3 games" in history["trend"]
    level = page.ask("level")
    assert level["level"] and [row["level"] for row in level["levels"]] == ["easy", "medium", "hard", "expert"]


@pytest.mark.parametrize(
    ("costs", "words"),
    [
        ([9, 8, 9, 2, 1, 2], "You are improving"),
        ([2, 1, 2, 9, 8, 9], "Your play has slipped"),
        ([9, 1, 6, 2, 8, 1], "too close to call"),
        ([9, 9, 9, 1, 1], "After 6 games"),
    ],
)
def test_a_trend_is_claimed_only_when_it_is_clear(costs, words):
    assert words in trend_in([Errors(cost / 100, 10) for cost in costs])


def test_a_page_that_is_behind_changes_nothing(page):
    table = page.deal()
    move = page.options(table)[0]
    page.act(table, "move", move=move)
    before = page.saved()
    assert "another window" in page.act(table, "move", 409, move=move)["error"]
    assert page.saved() == before


def test_a_move_that_cannot_be_saved_has_not_happened(page, monkeypatch):
    def full(path, text):
        raise InputError(f"cannot write {path}: No space left on device")

    table = page.deal()
    move = page.options(table)[0]
    with monkeypatch.context() as patch:
        patch.setattr(saved_games, "write_text", full)
        assert "No space left" in page.act(table, "move", 400, move=move)["error"]
    assert page.act(table, "move", move=move)["step"] > table["step"]


def test_a_damaged_game_is_named_and_left_alone(page, tmp_path):
    (tmp_path / "game-00007.jsonl").write_text('{"deal": [')
    assert page.deal()["number"] == 8
    history = page.ask("history")
    assert (len(history["games"]), history["faults"][0][:31]) == (1, "game-00007.jsonl: it is damaged")
    assert (tmp_path / "game-00007.jsonl").read_text() == '{"deal": ['


def test_a_game_against_a_file_needs_that_file_again(tmp_path):
    (mine := tmp_path / "mine.toml").write_text("swap = 'none'")
    table = Page(tmp_path, strategies=[mine]).deal(opponents=["mine"])
    without = Page(tmp_path)
    assert "to go on against mine" in without.act(table, "move", 400, move=without.options(table)[0])["error"]
    assert Page(tmp_path, strategies=[mine]).play_best(table)["step"] > table["step"]


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "elsewhere.test"},
        {"Host": f"elsewhere.test:{PORT}"},
        {"Origin": "http://elsewhere.test"},
        {"Origin": f"http://127.0.0.1:{PORT + 1}"},
        {"Origin": "null"},
        {"Sec-Fetch-Site": "same-site"},
    ],
    ids=str,
)
def test_other_hosts_and_origins_are_refused(page, tmp_path, headers):
    page.ask("menu", status=403, headers=headers)
    page.ask("games", {"rules": "classic", "opponents": ["lowest"]}, 403, headers=headers)
    assert not list(tmp_path.iterdir())
    page.ask("menu", headers={"Host": f"localhost:{PORT}", "Origin": f"http://localhost:{PORT}"})


def test_the_page_cannot_name_a_file(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.py").write_text("open('loaded', 'w')")
    (tmp_path / "ours.toml").write_text("hand = 4")
    for opponent in ("mine.py", "lowest,swap=mine.py", str(tmp_path / "mine.py")):
        assert "unknown opponent" in page.ask("games", {"rules": "classic", "opponents": [opponent]}, 400)["error"]
    assert "unknown rule set" in page.ask("rules", {"rules": "ours.toml"}, 400)["error"]
    assert "unknown house rule" in page.ask("rules", {"rules": "classic", "house_rules": ["ours.toml"]}, 400)["error"]
    assert not (tmp_path / "loaded").exists()


@pytest.mark.parametrize(
    ("path", "options", "status", "message"),
    [
        ("games", {"json": {"rules": "classic"}}, 400, "opponents: Field required"),
        ("games", {"json": {"rules": {"hand": 4}, "opponents": []}}, 400, "rules: Input should be a valid string"),
        ("games", {"json": {"rules": "classic", "opponents": []}}, 400, "2 to 10 players, not 1"),
        ("games", {"json": {"rules": "classic", "opponents": ["easy"] * 6}}, 400, "Tick two-decks"),
        ("games", {"data": "{", "content_type": "application/json"}, 400, "Invalid JSON"),
        ("games", {"data": "{}", "content_type": "text/plain"}, 415, "send JSON"),
        ("games", {"json": {"rules": "x" * 100_000}}, 413, "exceeds"),
        ("games/5/move", {"json": {"step": 1, "move": "5"}}, 404, "there is no game 5"),
    ],
)
def test_a_bad_request_gets_a_clear_error(page, path, options, status, message):
    assert message in page.ask(path, status=status, method="POST", **options)["error"]


def test_a_busy_port_or_folder_is_named(sim, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        refused = sim("play", "--port", port := busy.getsockname()[1])
    assert (refused.code, refused.out, list(tmp_path.iterdir())) == (2, "", [])
    assert f"--port: {port} is in use" in refused.err
    with SavedGames.opened(tmp_path / "games"):
        assert "another table is open on it" in sim("play", "--port", 0, "--save", "games").err
    assert "use --players 3" in sim("play", "-p", 2, "-s", "easy", "-s", "hard").err

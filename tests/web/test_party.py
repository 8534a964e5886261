"""A shared table: what each seat is sent, and what it is refused."""

import json
import random
import re
from collections import Counter
from contextlib import ExitStack
from urllib.parse import urljoin
from urllib.request import Request, urlopen

import pytest

import shithead
from shithead.reports.move_words import as_held
from shithead.web import party as party_module
from shithead.web import party_routes
from shithead.web.app import make_app
from shithead.web.party import Party
from shithead.web.party_routes import make_guest_app
from shithead.web.suits import rank_in
from tests.reports.browser import CHROMIUM, chromium
from tests.review.games import BUSY
from tests.web.client import Page, real_game
from tests.web.test_page import INSTANT, ODD_NAME, cards_on_show, lay_lowest, saved
from tests.web.test_server import cards_in
from tests.web.visitor import PHONES, Visitor, open_table

BRIEF = {"name": "brief", "face_up": 2, "face_down": 1, "max_turns": 50}


class Seat:
    def __init__(self, client, person, token):
        self.client, self.person, self.token = client, person, token

    def ask(self, action="", body=None, status=200, token=None):
        headers = {"Authorization": f"Bearer {self.token if token is None else token}"}
        path, method = f"/api/people/{self.person}/{action}".rstrip("/"), "GET" if body is None else "POST"
        response = self.client.open(path, method=method, headers=headers, **({} if body is None else {"json": body}))
        assert response.status_code == status, response.json
        return response.json

    @property
    def table(self):
        return self.ask()["table"]

    def act(self, action, status=200, **body):
        table = self.table
        return self.ask(action, {"game": table["number"], "step": table["step"], **body}, status)

    def some_move(self, chooser):
        table = self.table
        if table["choices"]["phase"] == "exchange":
            return "up " + " ".join(map(rank_in, table["scenes"][-1]["seats"][table["seat"]]["face_up"]))
        moves = [move["move"] for move in table["choices"]["moves"]]
        return chooser.choice([move for move in moves if not move.startswith("pickup")] or moves)


class Evening:
    """A host and some guests. Each window for jumping in stays open until it is closed here."""

    def __init__(self, folder, monkeypatch, guests=("Ann", "Bob")):
        self.page, self.windows = Page(folder, BRIEF), []
        monkeypatch.setattr(party_module.threading.Timer, "start", lambda timer: self.windows.append(timer))
        monkeypatch.setattr(party_routes, "BURST", 10**9)
        self.party = Party(self.page.host)
        self.page.client, self.door = (
            app.test_client() for app in (make_app(self.page.host, self.party), make_guest_app(self.party))
        )
        self.seats = [Seat(self.page.client, **self.page.ask("menu")["party"]), *map(self.join, guests)]

    def knock(self, name, invitation=None):
        return self.door.post("/api/join", json={"invitation": invitation or self.party.invitation, "name": name})

    def join(self, name):
        return Seat(self.door, **self.knock(name).json)

    def deal(self, *house_rules, **more):
        form = {"rules": "brief", "house_rules": house_rules, "opponents": ["lowest"] * 3, "name": "Hal"}
        self.page.ask("party/deal", form | more)

    def close_window(self):
        timer = self.windows.pop()
        timer.function(*timer.args)

    def step(self, chooser):
        asked = [seat for seat in self.seats if seat.table["choices"]]
        for seat in asked[:1]:
            seat.act("move", move=seat.some_move(chooser))
        if not asked:
            self.close_window()

    def finish(self):
        chooser = random.Random(1)
        while not self.seats[0].table["result"]:
            self.step(chooser)


@pytest.fixture
def evening(tmp_path, monkeypatch):
    return Evening(tmp_path, monkeypatch)


@pytest.mark.parametrize("house_rules", [(), BUSY], ids=["classic", "busy"])
def test_nothing_sent_to_a_seat_holds_a_card_hidden_from_it(evening, house_rules):
    evening.deal(*house_rules)
    chooser = random.Random(1)
    while not evening.seats[0].table["result"]:
        game = real_game(evening.page.saved())
        for seat in evening.seats:
            state = seat.ask()
            table = state["table"]
            view, scene = game.view(table["seat"]), table["scenes"][-1]
            seen = [*view.hand, *as_held(view.pile), *view.gone]
            for place, each in enumerate(view.seats):
                seen += [*each.face_up, *(each.known if place != view.seat else ())]
            assert Counter(map(rank_in, cards_in(scene))) == Counter(seen)
            assert {*re.findall(r'"(\w+-[shcd]-\d)"', text := json.dumps(state))} == {*cards_in(scene)}
            assert not any(secret in text for secret in ('"seed"', *(each.token for each in evening.seats)))
            assert {rank for move in (table["choices"] or {"moves": []})["moves"] for rank in move["ranks"]} <= {*seen}
        evening.step(chooser)
    for seat in evening.seats:
        assert seat.ask("review")["seat"] == seat.table["seat"]
    labels = shithead.review(evening.page.folder, depth="quick").seats["label"]
    assert set(labels) == {"Hal", "Ann", "Bob", "lowest"}


def test_no_token_a_wrong_one_and_another_seats_are_refused(evening):
    evening.deal()
    host, ann, bob = evening.seats
    move = {"game": 1, "step": ann.table["step"], "move": ann.some_move(random)}
    for token in ("", "wrong", "é", bob.token, host.token):
        for action, body in ("", None), ("events", None), ("review", None), ("move", move), ("return", {}):
            ann.ask(action, body, 403, token)
    Seat(evening.door, host.person, host.token).ask(status=403)
    assert evening.knock("Eve", "wrong").status_code == 403
    assert ann.table["choices"]


def test_a_guest_reaches_nothing_of_the_hosts(evening):
    evening.deal()
    ann, routes = evening.seats[1], {rule.rule for rule in evening.door.application.url_map.iter_rules()}
    assert {route for route in routes if "/people/" not in route} == {"/", "/page/<name>", "/api/menu", "/api/join"}
    assert evening.door.get("/api/menu").json == {"is_guest": True}
    assert "link" not in ann.ask() and "without hints" in ann.act("hint", 403)["error"]
    assert "still going on" in ann.ask("review", status=400)["error"]
    evening.deal(hints=True)
    assert ann.act("hint")["options"]


def test_the_host_cannot_open_a_shared_game_alone_until_it_ends(evening):
    evening.deal()
    for path, body in ("games/1", None), ("games/1/undo", {"step": 1}), ("games/1/delete", {}):
        assert "with your friends" in evening.page.ask(path, body, 400)["error"]
    evening.finish()
    assert evening.page.ask("games/1/review")["steps"]
    assert evening.page.ask("history")["games"][0]["friends"] == ["Ann", "Bob"]


def test_after_a_restart_bots_finish_the_friends_seats(evening, tmp_path):
    evening.deal()
    page = Page(tmp_path)
    assert page.finish(page.ask("games/1"))["result"]


def test_everyone_exchanges_at_once_and_answers_each_question_once(evening):
    evening.deal()
    for seat in sorted(evening.seats, key=lambda seat: -seat.table["seat"]):
        asked, move = seat.table, seat.some_move(random)
        seat.act("move", 400, move="up K K K K")
        seat.act("move", move=move)
        seat.ask("move", {"game": 1, "step": asked["step"], "move": move}, 409)
    assert real_game(evening.page.saved()).phase == "turn"


def test_the_window_for_jumping_in_is_the_same_whoever_could_jump(evening):
    evening.deal("jump-in")
    chooser, could_jump = random.Random(2), Counter()
    while not evening.seats[0].table["result"]:
        if not evening.windows:
            evening.step(chooser)
            continue
        assert evening.windows[0].interval == party_module.JUMP_SECONDS
        asked = [seat for seat in evening.seats if seat.table["choices"]]
        could_jump[bool(asked)] += 1
        for seat in asked:
            assert seat.table["choices"]["phase"] == "jump"
            before = [other.table | {"window": 0} for other in evening.seats if other is not seat]
            seat.act("move", move=seat.some_move(chooser))
            assert before == [other.table | {"window": 0} for other in evening.seats if other is not seat]
        assert all(seat.table["window"] is not None for seat in evening.seats)
        evening.close_window()
    assert min(could_jump[True], could_jump[False]) > 3
    assert any(move.startswith("jump") for _, move in evening.page.saved()["moves"])


def test_a_stream_tells_a_seat_only_of_what_changes_for_it(evening, monkeypatch):
    monkeypatch.setattr(party_module, "QUIET_SECONDS", 0)
    evening.deal()
    first, *_, last = sorted(evening.seats, key=lambda seat: seat.table["seat"])
    stream = evening.party.states(evening.party.person(first.person, first.token))
    assert next(stream)["table"]["choices"] and next(stream) is None
    last.act("move", move=last.some_move(random))
    assert next(stream) is None
    first.act("move", move=first.some_move(random))
    assert next(stream)["table"]["choices"] is None


def test_the_host_hands_an_absent_players_seat_to_a_bot(evening):
    evening.deal()
    ann, bob = evening.seats[1:]
    evening.page.ask(f"party/{bob.person}/hand-over", {"to_bot": True})
    assert bob.table["choices"] is None
    bob.ask("return", {})
    evening.page.ask(f"party/{bob.person}/hand-over", {"to_bot": True})
    evening.page.ask(f"party/{ann.person}/remove", {})
    ann.ask(status=403)
    evening.seats.remove(ann)
    evening.finish()
    assert bob.ask("review")["steps"] == []


def test_a_failing_bot_does_not_stop_the_game_and_a_deleted_one_stays_deleted(evening, monkeypatch):
    def fail(sitting):
        raise shithead.InputError("it broke")

    monkeypatch.setattr("shithead.web.sitting.Sitting.let_bot_play", fail)
    evening.deal()
    evening.finish()
    evening.page.ask("games/1/delete", {})
    evening.page.ask("party/1/remove", {})
    assert evening.page.ask("history")["games"] == []


def test_guests_and_their_requests_are_bounded(evening, monkeypatch):
    for name in ("ann", "You", "", "x" * 21):
        assert evening.knock(name).status_code == 400
    assert [evening.knock(f"guest {number}").status_code for number in range(8)] == [200] * 7 + [400]
    assert evening.knock("x" * 3000).status_code == 413
    monkeypatch.setattr(party_routes, "BURST", 3)
    monkeypatch.setattr(party_routes.time, "monotonic", lambda: 1e9)
    assert [evening.knock("late").status_code for _ in range(5)][-1] == 429
    evening.seats[1].ask()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_three_browsers_play_one_game_to_its_end_with_a_reload(tmp_path):
    (tmp_path / "short.toml").write_text("hand = 3\nface_up = 2\nface_down = 1\nmax_turns = 400")
    flags = "--share", "--port", 0, "--seed", 1, "-s", "lowest", "--rules", tmp_path / "short.toml"
    with ExitStack() as stack:
        address, link = stack.enter_context(open_table(tmp_path / "games", *flags))
        host, *guests = visitors = [
            Visitor(stack.enter_context(chromium(tmp_path / str(size[0]))), size) for size in PHONES
        ]
        host.visit(address)
        for guest, name in zip(guests, ("Ann", ODD_NAME), strict=True):
            guest.visit(link)
            guest.press("#name")
            guest.tab.call("Input.insertText", text=name)
            guest.press_button("Sit down")
        host.wait_for(".people li:nth-child(3)")
        assert ODD_NAME in host.texts(".people b") and host.tab.evaluate(
            "document.querySelector('.invitation img').naturalWidth"
        )
        for visitor in visitors:
            visitor.set(INSTANT)
        host.press_button("Deal")
        made = 0
        while not host.texts("[data-state=over]"):
            for visitor in (each for each in visitors if each.texts("[data-state=you]")):
                if (made := made + 1) == 12:
                    before = cards_on_show(visitor)
                    visitor.reload()
                    assert visitor.wait_for_turn() and cards_on_show(visitor) == before
                lay_lowest(visitor)
                visitor.wait_for(".game:not([data-state=asking])")
        assert made > 12 and shithead.Game.from_record(saved(tmp_path / "games")).over
        assert ODD_NAME in guests[0].texts(".opponent h2", "title") and not guests[0].texts("main img")
        guests[0].press(".offers a")
        guests[0].wait_for(".verdict")
        host.press_button("Deal again")
        assert guests[0].wait_for_turn()
        assert [visitor.tab.errors() for visitor in visitors] == [[]] * 3


def test_ctrl_c_closes_a_table_quietly_while_people_are_listening(tmp_path):
    def ask(address, path, body=None):
        sent = body and json.dumps(body).encode()
        return urlopen(Request(urljoin(address, f"/api/{path}"), sent, {"Content-Type": "application/json"}))

    with (tmp_path / "said").open("w") as errors:
        with open_table(tmp_path / "games", "--share", "--port", 0, errors=errors) as (address, link):
            seats = [(address, json.load(ask(address, "menu"))["party"])]
            for name in "ABCDEFGHI":
                seats.append((link, json.load(ask(link, "join", {"invitation": link.split("/")[-1], "name": name}))))
            streams = [ask(site, "people/{person}/events?token={token}".format(**seat)) for site, seat in seats]
            assert all(stream.readline() for stream in streams)
        for stream in streams:
            with stream:
                assert stream.read().endswith(b"\n")  # one that was cut off raises
        assert (tmp_path / "said").read_text().endswith("Ctrl-C closes the table.\n")

"""The routes of the person who keeps the table. They answer on this machine alone."""

from urllib.parse import urlsplit

from flask import Flask, abort, request

from . import replies
from .drills import Drills
from .history import History
from .host import Host
from .party import Party
from .party_routes import add_host_routes
from .practice import TypedPosition
from .replies import Reply
from .serving import Answer, AtStep, Body, NewGame, RulesChoice, read, site

LOOPBACK = "127.0.0.1"
MOST_BYTES = 64 * 1024
_OWN_NAMES = (LOOPBACK, "localhost", "::1")
_GAME = "/api/games/<int(max=999999999):number>"


class _Form(RulesChoice):
    players: int = 2


class _Move(Answer):
    tutor: bool = False


class _PlayOn(Body):
    decision: int


def _refuse_other_names() -> None:
    """Or a site could point its own name at this machine. Any port will do, since one may be forwarded."""
    if urlsplit(f"//{request.host}").hostname not in _OWN_NAMES:
        abort(403, f"this table answers only at {LOOPBACK} or localhost; to play with friends, use sim play --share")


def _add_game_routes(app: Flask, host: Host) -> None:
    @app.post("/api/games")
    def deal() -> Reply:
        asked = read(NewGame)
        return host.deal(host.menu.rules(asked.rules, asked.house_rules), asked.opponents)

    @app.post(f"{_GAME}/move")
    def move(number: int) -> Reply:
        return host.move(number, **read(_Move).model_dump())

    @app.post(f"{_GAME}/hint")
    def hint(number: int) -> Reply:
        return host.hint(number, read(AtStep).step)

    @app.post(f"{_GAME}/undo")
    def undo(number: int) -> Reply:
        return host.undo(number, read(AtStep).step)

    @app.post(f"{_GAME}/play-on")
    def play_on(number: int) -> Reply:
        return host.play_on(number, read(_PlayOn).decision)

    app.post(f"{_GAME}/again")(host.deal_again)
    app.post(f"{_GAME}/delete")(host.delete)
    app.get(_GAME)(host.table)
    app.get(f"{_GAME}/review")(host.review)


def _add_practice_routes(app: Flask, host: Host) -> None:
    drills = Drills(host)

    @app.post("/api/position/advice")
    def advice() -> Reply:
        return read(TypedPosition).advice(host.menu)

    @app.post("/api/position/play")
    def play_from_position() -> Reply:
        return read(TypedPosition).play(host)

    @app.post("/api/drill/move")
    def answer_drill() -> Reply:
        asked = read(Answer)
        return drills.answer(asked.step, asked.move)

    app.post("/api/drill")(drills.next)


def make_app(host: Host, party: Party | None = None) -> Flask:
    app, menu, history = site(MOST_BYTES), host.menu, History(host.saved)
    app.before_request(_refuse_other_names)

    @app.get("/api/menu")
    def choices() -> Reply:
        seat = party and {"person": party.host.number, "token": party.host.token}
        return menu.for_page() | host.opening() | {"party": seat, "shared": host.shared}

    @app.post("/api/rules")
    def rule_sheet() -> Reply:
        asked = read(_Form)
        rules = menu.rules(asked.rules, asked.house_rules)
        menu.check_room(rules, asked.players)
        return replies.rule_sheet(rules) | {"layers": replies.layers_of(rules), "ranks": replies.ranks_of(rules)}

    app.get("/api/history")(history.games)
    app.get("/api/level")(history.level)
    _add_game_routes(app, host)
    _add_practice_routes(app, host)
    if party:
        add_host_routes(app, party, menu)
    return app

"""The routes, and the guard that keeps every other site away from them."""

import mimetypes
from typing import Annotated, Any, TypeVar

import pydantic
from flask import Flask, Response, abort, request
from werkzeug.exceptions import HTTPException

from ..errors import IllegalMoveError, InputError, naming_flags
from . import replies
from .history import History
from .host import Host, OutOfStepError
from .menu import Menu
from .replies import Reply
from .saved_games import NoSuchGameError, SavedGames, first_fault

LOOPBACK = "127.0.0.1"
MOST_BYTES = 64 * 1024
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_STATUS = {NoSuchGameError: 404, OutOfStepError: 409}
_GAME = "/api/games/<int(max=999999999):number>"


class _Body(pydantic.BaseModel, strict=True, extra="forbid"):
    pass


class _RulesChoice(_Body):
    rules: str
    house_rules: list[str] = []


class _NewGame(_RulesChoice):
    opponents: list[str]


class _AtStep(_Body):
    step: int  # the scenes that the page has seen


class _Move(_AtStep):
    move: Annotated[str, pydantic.Field(max_length=100)]
    cards: list[str] = []
    tutor: bool = False


class _PlayOn(_Body):
    decision: int


Body = TypeVar("Body", bound=_Body)


def _read(kind: type[Body]) -> Body:
    try:
        return kind.model_validate_json(request.get_data())
    except pydantic.ValidationError as error:
        raise InputError(f"the request cannot be read: {first_fault(error)}") from None


class _App(Flask):
    def dispatch_request(self) -> Any:
        with naming_flags():  # each request has a thread of its own, which starts without it
            return super().dispatch_request()


def _guard(app: Flask, port: int) -> None:
    hosts = [f"{name}:{port}".removesuffix(":80") for name in (LOOPBACK, "localhost")]

    @app.before_request
    def refuse_strangers() -> None:
        host = request.headers.get("Host", "").lower()
        if host not in hosts:  # or a site could point its own name at this machine
            abort(403, f"this table answers only at http://{hosts[0]}/")
        is_ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
        if not is_ours or request.headers.get("Origin") not in (None, f"http://{host}"):
            abort(403, f"this table answers only its own page; type http://{hosts[0]}/ into the address bar")
        if request.method == "POST" and not request.is_json:  # which no other site's form can send
            abort(415, "send JSON, as application/json")

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Reply, int]:
        return {"error": error.description}, error.code or 500

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> tuple[Reply, int]:
        words = replies.reason_in(error) if isinstance(error, IllegalMoveError) else str(error)
        return {"error": words}, _STATUS.get(type(error), 400)


def make_app(menu: Menu, saved: SavedGames, seed: int | None, port: int) -> Flask:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it as plain text, which no browser runs
    app, host, history = (
        _App(__name__, static_url_path="/page", static_folder="page"),
        Host(menu, saved, seed),
        History(saved),
    )
    app.config["MAX_CONTENT_LENGTH"] = MOST_BYTES
    _guard(app, port)

    @app.get("/")
    def page() -> Response:
        return app.send_static_file("index.html")

    @app.get("/api/menu")
    def choices() -> Reply:
        return menu.for_page() | {"unfinished": host.unfinished()}

    @app.post("/api/rules")
    def rule_sheet() -> Reply:
        asked = _read(_RulesChoice)
        return replies.rule_sheet(menu.rules(asked.rules, asked.house_rules))

    @app.post("/api/games")
    def deal() -> Reply:
        asked = _read(_NewGame)
        return host.deal(menu.rules(asked.rules, asked.house_rules), asked.opponents)

    @app.post(f"{_GAME}/move")
    def move(number: int) -> Reply:
        return host.move(number, **_read(_Move).model_dump())

    @app.post(f"{_GAME}/hint")
    def hint(number: int) -> Reply:
        return host.hint(number, _read(_AtStep).step)

    @app.post(f"{_GAME}/undo")
    def undo(number: int) -> Reply:
        return host.undo(number, _read(_AtStep).step)

    @app.post(f"{_GAME}/play-on")
    def play_on(number: int) -> Reply:
        return host.play_on(number, _read(_PlayOn).decision)

    app.post(f"{_GAME}/again")(host.deal_again)
    app.get(_GAME)(host.table)
    app.get(f"{_GAME}/review")(host.review)
    app.get("/api/history")(history.games)
    app.get("/api/level")(history.level)
    return app

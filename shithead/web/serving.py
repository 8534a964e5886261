"""What the keeper's site and the guests' share: the page's files, reading a request, and answering a mistake."""

from pathlib import PurePath
from typing import Annotated, Any, TypeVar

import pydantic
from flask import Flask, Response, abort, request, send_from_directory
from werkzeug.exceptions import HTTPException, NotFound

from ..analysis.store.saved_games import NoSuchGameError, first_fault
from ..errors import IllegalMoveError, InputError, naming_flags
from . import replies
from .host import OutOfStepError
from .party import NotAllowedError
from .replies import Reply

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
# The system's own table is often wrong on Windows, and no browser runs a script that comes as plain text.
_TYPES = {".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUS = {NotAllowedError: 403, NoSuchGameError: 404, OutOfStepError: 409}


class Body(pydantic.BaseModel, strict=True, extra="forbid"):
    pass


class RulesChoice(Body):
    rules: str
    house_rules: list[str] = []


class NewGame(RulesChoice):
    opponents: list[str]


class AtStep(Body):
    step: int  # the name of the question


class Answer(AtStep):
    move: Annotated[str, pydantic.Field(max_length=100)]
    cards: list[str] = []


Kind = TypeVar("Kind", bound=Body)


def read(kind: type[Kind]) -> Kind:
    try:
        return kind.model_validate_json(request.get_data())
    except pydantic.ValidationError as error:
        raise InputError(f"the request cannot be read: {first_fault(error)}") from None


class _App(Flask):
    def dispatch_request(self) -> Any:
        with naming_flags():  # each request has a thread of its own, which starts without it
            return super().dispatch_request()


def _refuse_other_sites() -> None:
    """Anyone may follow a link to the page. Behind a forwarded port, only the browser can say which origin is ours."""
    if request.path == "/" and request.method == "GET":
        return
    site, origin = request.headers.get("Sec-Fetch-Site", "none"), request.headers.get("Origin")
    if site != "same-origin" and (site != "none" or origin not in (None, f"http://{request.host}".lower())):
        abort(403, "this table answers only its own page")
    if request.method == "POST" and not request.is_json:  # which no other site's form can send
        abort(415, "send JSON, as application/json")


def _file(name: str = "index.html") -> Response:
    return send_from_directory("page", name, mimetype=_TYPES.get(PurePath(name).suffix, "text/plain"))


def site(most_bytes: int) -> Flask:
    app = _App(__name__, static_folder=None)
    app.config["MAX_CONTENT_LENGTH"] = most_bytes
    app.before_request(_refuse_other_sites)
    app.get("/")(_file)
    app.get("/page/<name>")(_file)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        return response

    @app.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[Reply, int]:
        words = "there is no such page or game at this table" if isinstance(error, NotFound) else error.description
        return {"error": words}, error.code or 500

    @app.errorhandler(InputError)
    def bad_input(error: InputError) -> tuple[Reply, int]:
        words = replies.reason_in(error) if isinstance(error, IllegalMoveError) else str(error)
        return {"error": words}, _STATUS.get(type(error), 400)

    return app

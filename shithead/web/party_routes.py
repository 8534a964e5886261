"""The routes of a shared table. The guests' site has a seat's routes and nothing else."""

import io
import json
import threading
import time
from collections.abc import Iterator
from typing import Annotated

import pydantic
import segno
from flask import Flask, Response, abort, request

from .menu import Menu
from .party import NotAllowedError, Party, Person
from .replies import Reply
from .serving import Answer, AtStep, Body, NewGame, read, site

MOST_GUEST_BYTES = 2048
REQUESTS_A_SECOND, BURST = 20, 100  # for each seat, and for each address until it shows a token
_MOST_ADDRESSES = 1000
_PERSON = "/api/people/<int(max=999999):number>"
_Name = Annotated[str, pydantic.Field(max_length=200)]


class _Joining(Body):
    invitation: str
    name: _Name


class _Question(AtStep):
    game: int


class _Move(Answer):
    game: int


class _SharedGame(NewGame):
    name: _Name
    hints: bool = False


class _HandOver(Body):
    to_bot: bool


class _Allowances:
    """A bucket of tokens for each caller."""

    def __init__(self) -> None:
        self._full_at: dict[object, float] = {}
        self._lock = threading.Lock()

    def spend(self, caller: object) -> None:
        with self._lock:
            now = time.monotonic()
            if len(self._full_at) > _MOST_ADDRESSES:
                self._full_at = {each: when for each, when in self._full_at.items() if when > now}
            full_at = max(self._full_at.get(caller, now), now) + 1 / REQUESTS_A_SECOND
            if full_at - now > BURST / REQUESTS_A_SECOND:
                abort(429, "that is too many requests; wait a moment")
            self._full_at[caller] = full_at


def _person(party: Party, number: int) -> Person:
    """A browser's stream of events can send no header, so its token is in its address."""
    sent = request.authorization and request.authorization.token
    return party.person(number, sent or request.args.get("token", ""))


def _as_events(states: Iterator[Reply | None]) -> Iterator[str]:
    yield "retry: 1000\n\n"
    for state in states:
        yield f"data: {json.dumps(state)}\n\n"


def _add_seat_routes(app: Flask, party: Party) -> None:
    @app.get(_PERSON)
    def state(number: int) -> Reply:
        return party.state(_person(party, number))

    @app.get(f"{_PERSON}/events")
    def events(number: int) -> Response:
        return Response(_as_events(party.states(_person(party, number))), mimetype="text/event-stream")

    @app.post(f"{_PERSON}/move", endpoint="shared_move")
    def move(number: int) -> Reply:
        party.move(_person(party, number), **read(_Move).model_dump())
        return {}

    @app.post(f"{_PERSON}/hint", endpoint="shared_hint")
    def hint(number: int) -> Reply:
        return party.hint(_person(party, number), **read(_Question).model_dump())

    @app.post(f"{_PERSON}/return")
    def take_back(number: int) -> Reply:
        party.hand_over(_person(party, number).number, to_bot=False)
        return {}

    @app.get(f"{_PERSON}/review", endpoint="shared_review")
    def review(number: int) -> Reply:
        return party.review(_person(party, number))


def add_host_routes(app: Flask, party: Party, menu: Menu) -> None:
    _add_seat_routes(app, party)

    @app.get("/api/party/code.svg")
    def code() -> Response:
        segno.make_qr(party.link).save(picture := io.BytesIO(), kind="svg", light="white", omitsize=True)
        return Response(picture.getvalue(), mimetype="image/svg+xml")

    @app.post("/api/party/deal")
    def deal_to_party() -> Reply:
        asked = read(_SharedGame)
        party.deal(menu.rules(asked.rules, asked.house_rules), asked.opponents, asked.name, asked.hints)
        return {}

    @app.post("/api/party/again")
    def deal_to_party_again() -> Reply:
        party.deal_again()
        return {}

    @app.post("/api/party/<int(max=999999):number>/hand-over")
    def hand_over(number: int) -> Reply:
        party.hand_over(number, read(_HandOver).to_bot)
        return {}

    @app.post("/api/party/<int(max=999999):number>/remove")
    def remove(number: int) -> Reply:
        party.remove(number)
        return {}


def make_guest_app(party: Party) -> Flask:
    app, allowances = site(MOST_GUEST_BYTES), _Allowances()

    @app.before_request
    def keep_within_bounds() -> None:
        try:
            caller: object = _person(party, (request.view_args or {}).get("number", -1))
        except NotAllowedError:
            caller = request.remote_addr
        allowances.spend(caller)
        if caller is party.host:
            raise NotAllowedError("the host's seat is played on the host's machine")

    @app.get("/api/menu")
    def choices() -> Reply:
        return {"is_guest": True}

    @app.post("/api/join")
    def join() -> Reply:
        return party.join(**read(_Joining).model_dump())

    _add_seat_routes(app, party)
    return app

"""The lines of `sim engine`: one request in, and one reply out."""

import json
from collections.abc import Iterator
from typing import Any, BinaryIO

from ..errors import InputError, flag, located
from ..play.asking import Followed, at_exchange
from ..play.game import Game, boards_of
from ..play.judge import Judge
from ..play.lineup import read_seed
from ..sim.codes import MAX_PLAYERS
from ..sim.rules.schema import Rules
from ..sim.words import read_count, read_keys, read_name
from ..strategies.lookup import built_in
from ..strategies.strategy import Strategy

MOST_BYTES = 2**20  # in a line
USUAL_STRATEGY = "champion"
REQUEST_KEYS = ("id", "record", "strategy", "seed", "exchange")
Reply = dict[str, Any]


def lines_in(stream: BinaryIO) -> Iterator[bytes]:
    """One that is too long is cut short, so that it takes no more memory than any other."""
    while line := stream.readline(MOST_BYTES + 1):
        rest = line
        while rest and not rest.endswith(b"\n"):
            rest = stream.readline(MOST_BYTES)
        if line.strip() or len(line) > MOST_BYTES:
            yield line


def _decoded(line: bytes) -> dict[str, Any]:
    if len(line) > MOST_BYTES:
        raise InputError(f"a line may have at most {MOST_BYTES:,} bytes")
    try:
        request = json.loads(line.decode("utf-8-sig"))
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON: {error.msg}, at character {error.pos + 1}") from None
    except (ValueError, RecursionError):
        raise InputError("this is not UTF-8, or its numbers or brackets run on") from None
    if not isinstance(request, dict):
        raise InputError('a request is an object, such as {"id": 1, "record": …}')
    if type(request.get("id")) not in (str, int, type(None)):
        raise InputError("id: expected text or a whole number")
    return request


class Engine:
    """A request can only name a strategy, so it never makes us open a file."""

    def __init__(self, named: list[Strategy], rules: Rules | None) -> None:
        self._strategies = built_in() | {each.name: each for each in named}
        self._usual, self._rules = named[0].name if named else USUAL_STRATEGY, rules

    def _strategy(self, name: object) -> Strategy:
        try:
            return self._strategies[read_name(self._usual if name is None else name, self._strategies, "strategy")]
        except InputError as error:
            raise InputError(
                f"{error} To use a file or a variant, start the engine with {flag('strategies')}."
            ) from None

    def _decision(self, game: Game, strategy: Strategy) -> Reply:
        if game.over:
            return {"seat": None, "phase": game.phase, "legal": [], "move": None, "chances": None}
        legal, boards = game.legal_moves(), boards_of(game)
        judge = Judge(strategy if strategy.network else self._strategies[USUAL_STRATEGY])
        chances = zip(legal, judge.chances(boards, boards.legal()).round(6).tolist(), strict=True)
        reply = {"seat": game.seat, "phase": game.phase, "legal": legal, "move": game.suggest(strategy).move}
        return reply | {"chances": dict(sorted(chances, key=lambda pair: pair[1]))}

    def _answer(self, given: dict[str, Any]) -> Reply:
        request, warnings = read_keys(given, REQUEST_KEYS), list[str]()
        strategy, record = self._strategy(request.get("strategy")), request.get("record")
        seed, seat = read_seed(request.get("seed")), request.get("exchange")
        with located("exchange"):
            seat = None if seat is None else read_count(seat, 0, MAX_PLAYERS - 1)
        with located("record"):
            if seat is None:
                game = Followed(record, self._rules, strategy, seed, warnings.append).game
            else:
                game = at_exchange(record, self._rules, seat, warnings.append)
        return self._decision(game, strategy) | {"finish": game.finish, "warnings": warnings}

    def reply(self, line: bytes) -> str:
        reply: Reply = {"id": None}
        try:
            request = _decoded(line)
            reply["id"] = request.get("id")
            reply |= self._answer(request)
        except InputError as error:
            reply["error"] = str(error)
        except RecursionError:
            reply["error"] = "its brackets run too deep"
        return json.dumps(reply)

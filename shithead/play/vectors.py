"""Positions, each with what every legal move makes of it, chosen so that each way in which the rules can act is met."""

import random
from collections import Counter
from collections.abc import Hashable, Iterator
from typing import Any

import numpy as np

from ..sim import codes
from ..sim.boards import Boards
from ..sim.cards import unpacked
from ..sim.core import AFTER_EXCHANGE, Array, Move, count_in, kind_of, rank_of
from ..sim.records.positions import Layers, Position, Question, arguments_of, load_position
from ..sim.rules.loader import CLASSIC, load_rules, presets
from ..sim.rules.ranks import has_exchange, pack_of
from ..sim.rules.schema import Rules
from .game import Game, boards_of

_LONGEST_GAME = 400  # decisions
_NOVELTY = 20  # the weight of a move's feature that has never been seen
_MOST_MOVES = 100  # beyond which a vector is too long to read


def _as_argument(rules: Rules) -> str | dict[str, Any]:
    if rules.name in presets() and rules == load_rules(rules.name):
        return rules.name
    return {key: value for key, value in rules.to_dict().items() if value != CLASSIC.get(key)}


def _dealt(rules: Rules, players: int, rng: random.Random) -> Boards:
    """All but one seat keep their cards as they lie."""
    cards, seat = iter(rng.sample(pack_of(rules).cards, len(pack_of(rules).cards))), rng.randrange(players)
    sizes = rules.hand, rules.face_up, rules.face_down
    seats = [Layers(*([next(cards) for _ in range(size)] for size in sizes)) for _ in range(players)]
    if not has_exchange(rules):
        return load_position(Position(seats, list(cards)), rules, AFTER_EXCHANGE)
    if rules.deal == "choose":
        seats[seat] = Layers(seats[seat].hand + seats[seat].face_up, [], seats[seat].face_down)
    return load_position(Position(seats, list(cards), to_move=seat, question=Question("exchange")), rules)


class _Situation:
    """What a rule might turn on, before a move."""

    def __init__(self, state: Array) -> None:
        self.seat, self.seats, self.phase = state[["seat", "seats", "phase"]].tolist()
        hand, row, down = state["players"][self.seat][["hand", "face_up", "face_down_size"]].tolist()
        self.held, self.layer = unpacked(hand or row), 0 if hand else 1 if row else 2
        top, called_lower, uppermost, must_lay = state[["top", "called_lower", "uppermost", "must_lay"]].tolist()
        self.top = top, called_lower, uppermost != top, must_lay != 0
        self.run, self.uppermost, self.is_duel = int(state["run"]), int(state["uppermost"]), state["players_in"] == 2
        self.stock = min(int(state["stock_end"] - state["stock_at"]), 2)
        self.is_last = len(set(self.held)) == 1 and not (down or (hand and row))
        self.joins_row = bool(hand and len(set(self.held)) == 1 and self.held[0] in unpacked(row))
        self.clockwise, self.has_pile = bool(state["clockwise"]), bool(state["pile"])

    def of_choice(self, moves: list[Move]) -> Iterator[Hashable]:
        """Which moves are legal, and which are not."""
        kinds, copies = frozenset(map(kind_of, moves)), Counter(self.held)
        yield "kinds", self.phase, kinds, self.layer, self.has_pile, self.stock, self.is_last, self.joins_row
        for rank, count in copies.items() if self.phase == codes.TURN else ():
            counts = frozenset(count_in(move) for move in moves if kind_of(move) == codes.LAY and rank_of(move) == rank)
            yield "goes on", rank, self.top, bool(counts)
            yield "copies", min(count, 5), counts, self.layer
            yield "finish", rank, self.is_last, self.layer, bool(counts)

    def of_move(self, move: Move, after: Array) -> Iterator[Hashable]:
        """What it does."""
        turned, drawn, taken, burned, given_to, *more = after["event"].item()
        ahead = (int(after["seat"]) - self.seat) * (1 if self.clockwise else -1) % self.seats
        outcome = bool(taken), burned, given_to != codes.NOBODY, *more, int(after["phase"]), min(ahead, 3)
        kind, count = kind_of(move), min(count_in(move), 4)
        if kind == codes.UP:
            yield "lead", int(after["seat"]), int(after["pile"]), int(after["gone"]) != 0, int(after["phase"])
            return
        rank = unpacked(turned)[0] if turned else rank_of(move)
        yield "power", self.phase, kind, rank, count > 1, outcome[:-1], ahead == 0
        yield "play moves on", self.phase, kind, count, outcome, self.is_duel, self.clockwise
        yield "call", self.top[1], kind, rank, int(after["called_lower"])
        yield "cards move", self.phase, kind, self.layer, self.stock, len(unpacked(drawn)), outcome[:-1]
        yield "run", kind, count, rank == self.uppermost and self.run, rank == self.top[0], self.top[2], burned


def _is_drawn_by_lot(before: _Situation, after: Array) -> bool:
    """Whether the lead has gone to one of several with equal claims, which no other program could be held to."""
    return (
        before.phase in (codes.EXCHANGE, codes.STACK)
        and after["phase"] != codes.STACK
        and int(after["leaders"]).bit_count() > 1
    )


def _vector(boards: Boards, rules: str | dict[str, Any]) -> dict[str, Any]:
    """Its moves are made from its own position, so that nothing which that leaves out can matter."""
    position = arguments_of(boards)
    game, after = Game.from_position(**position, rules=boards.rules), {}
    for move in game.legal_moves():
        game.apply(move)
        after[move] = arguments_of(boards_of(game)) | {"rules": rules}
        game.undo()
    return {"position": position | {"rules": rules}, "phase": position["phase"], "moves": after}


def vectors_of(rules: Rules, players: int, games: int, seed: int) -> Iterator[dict[str, Any]]:
    """Each shows something that none before it did. Play leans toward the moves that have been seen least."""
    rng, seen, named = random.Random(seed), Counter[Hashable](), _as_argument(rules)
    for _ in range(games):
        boards = _dealt(rules, players, rng)
        memory, state = boards.array.view(np.uint8).data, boards.state
        for _ in range(min(_LONGEST_GAME, rules.max_turns - 1)):
            if state["phase"] == codes.OVER:
                break
            before, start, moves = _Situation(state), bytes(memory), boards.legal().tolist()
            features, weights, is_fixed = set(before.of_choice(moves)), [], len(moves) <= _MOST_MOVES
            for move in moves:
                boards.apply(move)
                features.update(own := list(before.of_move(move, state)))
                weights.append(_usual_weight(move, before) + sum(_NOVELTY / (1 + seen[each]) ** 2 for each in own))
                is_fixed &= not _is_drawn_by_lot(before, state)
                memory[:] = start
            if is_fixed and not all(map(seen.get, features)):
                yield _vector(boards, named)
            seen.update(features if is_fixed else ())
            boards.apply(rng.choices(moves, weights)[0])


def _usual_weight(move: Move, before: _Situation) -> float:
    """Games must get to their ends, where many rules lie."""
    return (
        0.02 if kind_of(move) == codes.PICKUP else max(count_in(move), 1) ** 2 / (1 + before.held.count(rank_of(move)))
    )

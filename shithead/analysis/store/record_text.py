"""Many games as lines of records at once. Each is what `records.record_as_dict` would give for that game."""

import json
from collections.abc import Iterable
from functools import partial

import numpy as np

from ...play.arm import Arm
from ...sim.codes import ADD, PASS, STOP, UP
from ...sim.core import Array
from ...sim.records.notation import write_move
from ...sim.records.positions import ranks_in_deck
from ...sim.rules.loader import rules_for_record
from ...sim.rules.ranks import pack_of
from .move_log import MoveLog, deduplicated, joined, spelled

_as_json = partial(json.dumps, ensure_ascii=False, separators=(",", ":"))


class _Words:
    """Text is put together as numbers of words, in arrays with a row for each game."""

    def __init__(self, games: int) -> None:
        self._games = games
        self._words: list[bytes] = []

    def among(self, words: Iterable[str], places: Array) -> Array:
        first = len(self._words)
        self._words += map(str.encode, words)
        return np.add(places, first, dtype=np.int32, casting="unsafe")

    def fixed(self, word: str) -> Array:
        return self.among([word], np.zeros((self._games, 1), np.int32))

    def listed(self, words: list[str], places: Array, separator: str) -> Array:
        """An empty word is left out, and only comes last."""
        is_later = np.arange(places.shape[-1]) > 0
        return self.among(words + [word and separator + word for word in words], places + len(words) * is_later)

    def number(self, numbers: Array) -> Array:
        leading = numbers[:, None] // 10 ** np.arange(len(str(numbers.max())))[::-1]
        return self.among([*"0123456789", ""], np.where(leading > 0, leading % 10, 10))

    def text(self, heads: Array, middles: Array, ends: Array, tails: Array) -> bytes:
        """Each game's head, the `middles` up to its end, and its tail."""
        games, after = np.arange(self._games + 1), heads.size + len(middles)
        head_edges, tail_edges = games * heads.shape[1], after + games * tails.shape[1]
        edges = np.column_stack([head_edges, heads.size + np.append(0, ends), tail_edges])
        return joined(self._words, np.concatenate([heads, middles, tails], None), edges[:-1].ravel(), edges[1:].ravel())


def _deal(words: _Words, states: Array, arm: Arm) -> list[Array]:
    rules, pack, seats = arm.rules, pack_of(arm.rules), len(arm.chairs)
    players, names = states["players"][:, :seats], list(pack.names)
    deck = ranks_in_deck(states["deck"][:, : len(pack.cards) + 1])
    down_at = (players["face_down_at"] + players["face_down_size"])[:, :, None] + np.arange(-rules.face_down, 0)
    down = words.listed(names, np.take_along_axis(deck[:, None], down_at, axis=2), " ")
    sets = {"up": players["chosen_up"], "hand": players["dealt"] - players["chosen_up"]}
    sets |= {"dealt_up": players["dealt_up"]} if rules.deal == "swap" else {}
    lines, places = spelled(np.ravel([*sets.values()]), pack)
    written = words.among(lines.decode().split("\n"), places.reshape(len(sets), -1, seats, 1))
    layers = {"down": down} | dict(zip(sets, written, strict=True))
    parts, opening = [], ',"deal":[{'
    for seat in range(seats):
        for key, cards in layers.items():
            parts += [words.fixed(f'{opening}"{key}":"'), cards[:, seat]]
            opening = '",'
        opening = '"},{'
    stock = deck[:, seats * (rules.hand + rules.face_up + rules.face_down) :]
    return [*parts, words.fixed('"}],"stock":"'), words.listed(names, stock, " ")]


def _moves(words: _Words, log: MoveLog, arm: Arm) -> tuple[Array, Array]:
    """A word for each decision, and where each game's end. A turn closes the one before, which may be added to."""
    rows, pack = log.rows, pack_of(arm.rules)
    listed = np.flatnonzero((rows["kind"] != STOP) & (rows["kind"] != UP) & (rows["kind"] != PASS))
    ends: Array = listed.searchsorted(log.ends)
    added, first = 15, 16  # an opening is a seat, with `first` added for the game's first turn, or else `added`
    openings = np.where(rows["kind"] == ADD, added, rows["seat"])[listed]
    openings[np.append(0, ends[:-1])] += first
    before = [*(f'"],[{seat},"' for seat in range(added)), " ", *(f'[{seat},"' for seat in range(first))]
    pool, places = deduplicated(rows["move"][listed] * len(before) + openings)
    moves, openings = (each.tolist() for each in np.divmod(pool, len(before)))
    written = {move: write_move(move, pack) for move in set(moves)}
    pairs = zip(openings, moves, strict=True)
    return words.among([before[opening] + written[move] for opening, move in pairs], places), ends


def records_text(log: MoveLog, arm: Arm) -> bytes:
    states, seats, words = log.boards["game"], len(arm.chairs), _Words(len(log.boards))
    numerals = [*map(str, range(seats)), ""]
    is_in_place = states["players"]["place"][:, None, :seats] == np.arange(1, seats)[:, None]
    finish = np.where(is_in_place.any(axis=2), is_in_place.argmax(axis=2), seats)
    heads = [
        words.fixed('{"game":'),
        words.number(log.first + 1 + np.arange(len(states))),
        words.fixed(',"strategies":['),
        words.listed([_as_json(each.name) for each in arm.chairs], log.boards["bots"]["chair"][:, :seats], ","),
        words.fixed(f'],"rules":{_as_json(rules_for_record(arm.rules))}'),
        *_deal(words, states, arm),
        words.fixed('","lead":'),
        words.among(numerals, states["lead"][:, None]),
        words.fixed(',"moves":['),
    ]
    tails = [words.fixed('"]],"finish":['), words.listed(numerals, finish, ","), words.fixed("]}\n")]
    return words.text(np.hstack(heads), *_moves(words, log, arm), np.hstack(tails))

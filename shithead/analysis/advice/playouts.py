"""Playing every legal move out on imagined deals, in the form that a session plays and tallies."""

from collections.abc import Generator
from dataclasses import replace
from itertools import combinations_with_replacement, islice

import joblib
import numpy as np

from ...sim.contest import Contest, Tally
from ...sim.encoding import encode_rules
from ...sim.kernel.codes import MEASURES, Measure
from ...sim.kernel.layout import ARM, REAL, Array
from ...sim.kernel.stepping import list_moves, open_game, play_out_moves
from ...sim.position import Layers, Position, load_position
from ...sim.rules import baseline_order
from ...strategies.lowering import PlanLibrary, lower
from ...strategies.strategy import Strategy
from ..arms import Arm, Design
from ..rates import names_losers
from .situation import Situation

PLAYOUTS_A_CHUNK = 20_000
CHUNKS_A_ROUND = 24  # for each worker


def _stand_in(situation: Situation) -> Position:
    """Any cards will do in the hidden places, since the kernel deals those again for each playout."""
    unseen = iter(situation.unseen)

    def some(count: int) -> list[int]:
        return list(islice(unseen, count))

    seats = [
        Layers(each.known + some(each.hand - len(each.known)), each.up + some(each.unnamed_up), some(each.down))
        for each in situation.holdings
    ]
    for seat, holding in zip(seats[1:], situation.holdings[1:], strict=True):
        seat.known = holding.known
    return Position(seats, some(situation.stock), situation.pile, situation.gone)


class Playouts:
    """An engine whose arms are the legal moves. `measure` is the one that it tallies: losing, or else winning."""

    def __init__(self, situation: Situation, policy: Strategy, *, opening: bool) -> None:
        rules, library = situation.rules, PlanLibrary()
        self.workers = 1
        self._situation, self._rules = situation, encode_rules(rules)
        self._seats_without_rows = np.flatnonzero([holding.unnamed_up for holding in situation.holdings])
        self._workspace = load_position(_stand_in(situation), rules)
        if opening:  # any starter card is on the pile already
            open_game(self._workspace, encode_rules(replace(rules, starter_card=False)), 0)
        count = list_moves(self._workspace, self._rules)
        self.moves: Array = self._workspace[0]["moves"][:count].astype(np.int64)
        self.measure = Measure.LOST if names_losers(rules) else Measure.WON

        library.add(lower(policy, rules))
        columns = [int(Measure.ONE), *(move * MEASURES + self.measure for move in range(count))]
        pairs = list(combinations_with_replacement(columns, 2))
        self.design = Design(
            [Arm.one_among(rules, policy, policy, len(situation.holdings))] * count,
            list(range(count)),
            {pair: number for number, pair in enumerate(pairs)},
            Contest(np.zeros(count, ARM), *library.arrays(), np.array(pairs, np.int64)),
        )

    def _face_up_rows(self, seed: int, first: int, deals: int, rows: int) -> Array:
        """By deal, packed rows for the players whose own were left out: each the highest of a few unseen cards."""
        rules, unseen = self._situation.rules, self._situation.unseen
        order = baseline_order(rules)
        drawn = min(rules.face_up + rules.hand * (rules.deal != "fixed"), len(unseen) // rows)
        lots = np.random.PCG64(seed).advance(first * len(unseen)).random_raw((deals, len(unseen)))
        places = np.array([order.index(card) for card in unseen])[lots.argsort(axis=1)[:, : rows * drawn]]
        highest = np.sort(places.reshape(deals, rows, drawn))[:, :, -rules.face_up :]
        return np.asarray((1 << 4 * np.array(order)[highest]).sum(axis=2))

    def _failures(self, seed: int, first: int, deals: int) -> Array:
        workspace, failed = self._workspace.copy(), np.zeros((deals, len(self.moves)), np.int64)
        fixed = workspace, self._rules, self.design.contest.plans, self.moves, seed
        seats = self._seats_without_rows
        if not (len(seats) and deals):
            play_out_moves(*fixed, first, failed)
            return failed
        # The kernel takes face-up cards as seen, so those left out are dealt here, for one deal at a time.
        face_up = workspace[0]["games"][REAL]["players"]["face_up"]
        for index, rows in enumerate(self._face_up_rows(seed, first, deals, len(seats))):
            face_up[seats] = rows
            play_out_moves(*fixed, first + index, failed[index : index + 1])
        return failed

    def _tally(self, seed: int, first: int, deals: int) -> Tally:
        failed = self._failures(seed, first, deals)
        values = np.column_stack([np.ones(deals, np.int64), failed if self.measure == Measure.LOST else 1 - failed])
        products = (values.T @ values)[np.triu_indices(values.shape[1])]
        return replace(Tally.empty(self.design.contest), deals=deals, products=products)

    def prepare(self, contest: Contest) -> None:
        self._failures(0, 0, 0)

    def play(self, contest: Contest, seed: int, first: int, deals: int) -> Generator[Tally, None, None]:
        end, size = first + deals, PLAYOUTS_A_CHUNK // len(self.moves)
        # Dealing rows holds the GIL, so more threads help only where each deal has many moves to play out.
        workers = min(self.workers, 1 + len(self.moves) // 4) if len(self._seats_without_rows) else self.workers
        starts = iter(range(first, end, size))
        while a_round := list(islice(starts, workers * CHUNKS_A_ROUND)):
            parallel = joblib.Parallel(workers, backend="threading", return_as="generator", batch_size=1)
            yield from parallel(joblib.delayed(self._tally)(seed, start, min(size, end - start)) for start in a_round)

    def close(self) -> None:
        pass

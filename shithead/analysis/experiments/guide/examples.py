"""Positions from real play in which a habit beats the obvious move, each confirmed by the judge."""

from collections.abc import Iterator, Mapping
from itertools import count, islice
from typing import NamedTuple

from ....play.game import Game
from ....play.view import View
from ....strategies.lookup import load_strategy
from ....strategies.strategy import Strategy
from ...estimates import Estimate
from ...rates import as_cost, headline
from ...study import Row
from ..advise.advise import Advise
from ..advise.recorded_move import position_in
from .fields import Field, on_cores

MOST_TRIED = 12  # the network is often too sure of a position
LONGEST_GAME = 400  # turns, after which a game has nothing new to show
LEAST_GAP = 0.03  # between the moves' chances; a narrower one is hard to show
TELLING_GAP = 0.15  # and a wider one teaches no more
CLUTTER = 0.008  # what each card in the picture takes off the gap


class _Candidate(NamedTuple):
    merit: float
    game: Game
    move: str
    obvious: str


def _decisions(field: Field, sheet: Strategy) -> Iterator[Game]:
    table: Row = {"rules": field.rules, "players": field.players, "strategies": [sheet, field.others]}
    for number in count(1):
        game = Game.deal(seed=field.session.seed, game=number, **table)
        while not game.over and game.turns < LONGEST_GAME:
            yield game
            game.play()


def _cards_drawn(view: View) -> int:
    others = (each for seat, each in enumerate(view.seats) if seat != view.seat and not each.out)
    return 2 * len(view.hand) + len(view.pile) // 2 + sum(2 + len(each.known) + len(each.face_up) for each in others)


def _candidates(
    field: Field, sheet: Strategy, without: Mapping[str, Strategy], decisions: int
) -> dict[str, list[_Candidate]]:
    """For each habit, the plainest positions in which it alone leads to the move that the good player would make."""
    found: dict[str, list[_Candidate]] = {topic: [] for topic in without}
    casual = load_strategy("lowest")
    for game in islice(_decisions(field, sheet), decisions):
        if game.seated[game.seat].name != sheet.name or game.phase != "turn":
            continue
        move, obvious = game.suggest().move, game.suggest(casual).move
        if move == obvious:
            continue
        chances = game.chances(field.others)
        gap = chances[obvious] - chances[move]
        if move != next(iter(chances)) or gap < LEAST_GAP or not chances[move]:  # nobody needs to be told to go out
            continue
        merit = min(gap, TELLING_GAP) - CLUTTER * _cards_drawn(game.view())
        for topic, other in without.items():
            if game.suggest(other).move == obvious:
                both = [*found[topic], _Candidate(merit, game.copy(), move, obvious)]
                found[topic] = sorted(both, key=lambda each: -each.merit)[:MOST_TRIED]
    return found


def _confirmed(field: Field, candidate: _Candidate, playouts: int, depth: str | None) -> Row | None:
    """The obvious move must trail the best among good players, as the habit's must not, and never beat it."""
    position = position_in(candidate.game)
    rate = headline(field.rules)
    figures: Row = {}
    judged = {"policy": field.others, "solves": bool(depth), "depth": depth}
    for name, asked in (("casual", {"policy": "lowest"}), ("good", judged)):
        with on_cores(field.session):
            rows = Advise(**position, **asked, games=playouts, to_end=True).measure(field.session).tables["moves"]
        mine, obvious = (next(row for row in rows if row["move"] == move) for move in candidate[2:])
        if field.session.interrupted or as_cost(field.rules, mine[rate] - obvious[rate]) > 0:
            return None
        figures |= {name: mine[rate], f"{name}_obvious": obvious[rate]}
    is_behind = [not row["from_best_low"] <= 0 <= row["from_best_high"] for row in (mine, obvious)]
    if is_behind != [False, True] or abs(mine[rate] - obvious[rate]) < LEAST_GAP:
        return None
    view, figures["why"] = candidate.game.view().to_dict(), obvious["why"] if mine is rows[0] else None
    if mine is rows[0]:
        ends = sorted(abs(obvious[f"from_best_{end}"]) for end in ("low", "high"))
        figures |= Estimate(abs(obvious["from_best"]), *ends).columns("gain")
    return {"move": candidate.move, "obvious": candidate.obvious, "playouts": playouts, **figures, "view": view}


def find_examples(
    field: Field, sheet: Strategy, without: Mapping[str, Strategy], decisions: int, playouts: int, depth: str | None
) -> dict[str, Row]:
    """By topic, where `without` has the sheet less each habit. A habit for which none is confirmed is left out."""
    examples = {}
    for topic, candidates in _candidates(field, sheet, without, decisions).items():
        tried = (_confirmed(field, each, playouts, depth) for each in candidates if not field.session.interrupted)
        if example := next(filter(None, tried), None):
            examples[topic] = example
    return examples

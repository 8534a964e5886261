"""Cards laid out on a table, and putting them into the kernel's state."""

from dataclasses import dataclass, field
from typing import Any

import numpy as np

from ...errors import InputError, located
from ..boards import Boards
from ..cards import RANK_NAMES, packed, spelt_out, unpacked
from ..codes import EVERYTHING, MAX_CARDS, MAX_PLAYERS, NO_RANK, NOBODY, PHASES, STAND_IN
from ..kernel.entries.single_game import IN_PLAY
from ..kernel.layout import Array
from ..rules.pack import Pack, as_held
from ..rules.powers import CLEARING
from ..rules.ranks import check_in_pack, left_unfired, may_leave_a_four, nameable_ranks, pack_of, ranks_with
from ..rules.schema import Rules
from ..words import read_count, read_keys, read_list, read_name

PENDING = {  # what a question may rest on, beside the cards on the table
    "chanced": "1 if the player has taken a chance card into their hand this turn",
    "leaders": "in the stacking, the seats that may lead, if the rules have settled that",
    "laid": "in a match or a call, how many of the pile's cards are of this lay",
    "matchable": "in a match, how many cards just drawn may be added",
    "turned": "in a call, a stand-in that was turned over and waits for its name",
    "attacker": "the seat that began the attack",
    "due": "in a jump, the seat whose turn it is if nobody jumps in",
}


@dataclass
class Layers:
    """One player's cards, as ranks."""

    hand: list[int]
    face_up: list[int]
    face_down: list[int]  # flipped from the left
    known: list[int] = field(default_factory=list)
    dealt_up: list[int] | None = None  # if it is known, and not the same as `face_up`

    @property
    def cards(self) -> list[int]:
        return self.hand + self.face_up + self.face_down


@dataclass(frozen=True)
class Question:
    """What the actor is being asked, with whatever the cards on the table do not show. These are kernel fields."""

    phase: str = "turn"
    laid: int = 0
    matchable: int = 0
    called_lower: int = 0
    unnamed: int = 0
    chanced: int = 0
    last_layer: int = NOBODY
    attacker: int = NOBODY
    due: int = NOBODY
    leaders: int = 0
    turns: int = 0
    repeated: int = 0
    positions_noted: int = 0


@dataclass
class Position:
    seats: list[Layers]
    stock: list[int]  # drawn from the left
    pile: list[int] = field(default_factory=list)  # bottom to top, as laid
    gone: list[int] = field(default_factory=list)
    to_move: int = 0
    clockwise: bool = True
    question: Question = field(default_factory=Question)

    @property
    def cards(self) -> list[int]:
        on_table = [*map(as_held, self.pile), *self.gone, *unpacked(self.question.unnamed)]
        return [card for seat in self.seats for card in seat.cards] + self.stock + on_table


def _check_pile(pile: list[int], rules: Rules) -> None:
    names, stand_ins = pack_of(rules).names, ranks_with(rules, "any")
    covered = {*stand_ins, *pack_of(rules).named(rules.starter_not)} if rules.starter_card else set()
    for place, laid in enumerate(pile):
        if laid >= STAND_IN and not (as_held(laid) in stand_ins and laid % STAND_IN in nameable_ranks(rules)):
            raise InputError(
                f"there is no {names[laid]} under {rules.name}: only a card with any stands for a rank without"
            )
        if laid in stand_ins and not covered.issuperset(pile[: place + 1]):  # only a starter has no name
            raise InputError(f"say which rank the {names[laid]} on the pile stands for, as in {names[laid]}=9")
        if laid % STAND_IN in {*ranks_with(rules, *CLEARING)} - left_unfired(rules):
            raise InputError(f"a {names[laid]} cannot lie on the pile: it would have left the game")


def _check(position: Position, rules: Rules) -> None:
    seats, pack = position.seats, pack_of(rules)
    if not 2 <= len(seats) <= MAX_PLAYERS:
        raise InputError(f"a table has 2 to {MAX_PLAYERS} players, not {len(seats)}")
    check_in_pack(rules, [card for card in position.cards if card != NO_RANK])
    if len(position.cards) > MAX_CARDS:
        raise InputError(f"it has {len(position.cards)} cards, but the pack has {len(pack.cards)}")
    for number, seat in enumerate(seats):
        with located(f"seat {number}"):
            if any(seat.known.count(rank) > seat.hand.count(rank) for rank in seat.known):
                raise InputError(f"the known cards {pack.written(seat.known)} are not all in the hand")
            row = set(seat.face_up) if rules.stacking else seat.face_up
            for layer, cards, most in (("up", row, rules.face_up), ("down", seat.face_down, rules.face_down)):
                if len(cards) > most:
                    raise InputError(f"{len(cards)} cards face {layer}, but {rules.name} deals {most}")
    if position.to_move not in range(len(seats)):
        raise InputError(f"there is no seat {position.to_move!r} to move: the seats are 0 to {len(seats) - 1}")
    is_naming = not seats[position.to_move].cards and position.question.unnamed != 0
    may_be_out = position.question.phase in ("call", "target")  # for the card on which they went out
    if not (seats[position.to_move].cards or may_be_out):
        raise InputError(f"seat {position.to_move} is to move, but has no cards")
    still_in = sum(bool(seat.cards) for seat in seats) + is_naming
    if still_in < (len(seats) if rules.end == "first-wins" else 2):
        raise InputError("the game is already over: too few players have cards")
    _check_pile(position.pile, rules)
    for role, words in {"last_layer": "have laid last", "attacker": "have attacked", "due": "move next"}.items():
        if (seat_named := getattr(position.question, role)) not in (NOBODY, *range(len(seats))):
            raise InputError(f"there is no seat {seat_named!r} to {words}")
    for name, most in {"laid": 15, "matchable": 15, "called_lower": 1, "repeated": 1}.items():
        if getattr(position.question, name) not in range(most + 1):
            raise InputError(f"{name} cannot be {getattr(position.question, name)!r}")
    top = [rank for laid in position.pile if (rank := laid % STAND_IN) not in ranks_with(rules, "transparent")][-1:]
    if position.question.called_lower and not set(top) & set(ranks_with(rules, "call")):
        raise InputError("lower can only have been called on a top that has the power call")


def write_question(state: Array, question: Question) -> None:
    for name, value in vars(question).items():
        state[name] = PHASES.index(value) if name == "phase" else value


def load_position(position: Position, rules: Rules, moment: int = IN_PLAY, *, strictly: bool = False) -> Boards:
    """`strictly` also refuses a pile that would have burned."""
    _check(position, rules)
    boards, seats = Boards(rules), position.seats
    state = boards.state
    write_question(state, position.question)
    state["seat"], state["clockwise"], state["remembers"] = position.to_move, bool(position.clockwise), EVERYTHING
    state["gone"], state["players"]["known"][: len(seats)] = (
        packed(position.gone),
        [packed(seat.known) for seat in seats],
    )
    rows = [
        (len(seat.face_up), len(seat.hand), len(seat.face_down), packed(seat.dealt_up or seat.face_up))
        for seat in seats
    ]
    cards = [card for seat in seats for card in seat.face_up + seat.hand + seat.face_down] + position.stock
    four = boards.set_up(np.array(rows), np.array(cards), np.array(position.pile, np.int64), moment)
    if strictly and four != NO_RANK and not may_leave_a_four(rules):
        count, rank = spelt_out(rules.burn_count - 2, plural=False), RANK_NAMES[boards.pack.face(four)]
        raise InputError(f"{count} cards of rank {rank} in a row would have burned the pile")
    return boards


def question_in(state: Array) -> Question:
    return Question(PHASES[state["phase"]], **{name: int(state[name]) for name in vars(Question()) if name != "phase"})


def read_question(phase: object, pending: object, pack: Pack) -> Question:
    with located("phase"):
        asked = read_name(phase, [each for each in PHASES if each != "over"], "phase")
    with located("pending"):
        given = read_keys(pending or {}, PENDING)
        leaders = sum({1 << read_count(seat, 0, MAX_PLAYERS - 1) for seat in read_list(given.pop("leaders", ()))})
        turned = packed(pack.read(given.pop("turned", ""))[:1])
        return Question(
            asked, leaders=leaders, unnamed=turned, **{key: read_count(each, 0, 15) for key, each in given.items()}
        )


def _pending_in(state: Array, pack: Pack) -> dict[str, Any]:
    asked = question_in(state)
    found: dict[str, dict[str, Any]] = {
        "turn": {"chanced": asked.chanced} if asked.chanced else {},
        "stack": {"leaders": [seat for seat in range(state["seats"]) if asked.leaders >> seat & 1]},
        "match": {"laid": asked.laid, "matchable": asked.matchable},
        "call": {"turned": pack.shown(asked.unnamed)} if asked.unnamed else {"laid": asked.laid},
        "target": {"attacker": asked.attacker},
        "answer": {"attacker": asked.attacker},
        "jump": {"due": asked.due},
    }
    return found.get(asked.phase, {})


def arguments_of(boards: Boards) -> dict[str, Any]:
    """All that the rules could turn on, hidden cards too, as `Game.from_position` takes it."""
    state, pack, deck = boards.state, boards.pack, deck_in(boards.state)
    seats = state["players"][: state["seats"]][["hand", "face_up", "face_down_at", "face_down_size"]].tolist()
    is_told = boards.rules.after_pickup == "last-layer" and state["last_layer"] != NOBODY
    return {
        "hands": [pack.shown(hand) for hand, *_ in seats],
        "face_up": [pack.shown(row) for _, row, *_ in seats],
        "face_down": [pack.written(deck[first : first + size]) for *_, first, size in seats],
        "pile": pack.written(pile_in(state)),
        "stock": pack.written(deck[state["stock_at"] :]),
        "gone": pack.shown(int(state["gone"])),
        "to_move": int(state["seat"]),
        "clockwise": bool(state["clockwise"]),
        "opening": bool(state["must_lay"]),
        "called_lower": bool(state["called_lower"]),
        "last_layer": int(state["last_layer"]) if is_told else None,
        "phase": PHASES[state["phase"]],
        "pending": _pending_in(state, pack),
    }


def pile_in(state: Array) -> list[int]:
    return list(state["pile_order"][: state["pile_size"]].tolist())


def ranks_in_deck(decks: Array) -> Array:
    """Each deck's cards in order, where its element i is the set of its first i."""
    return np.bitwise_count(np.diff(decks) - 1) // 4


def deck_in(state: Array) -> list[int]:
    return list(ranks_in_deck(state["deck"][: state["stock_end"] + 1]).tolist())


def finish_in(state: Array) -> list[int]:
    """The seats that have gone out, in order."""
    places = state["players"]["place"][: state["seats"]].tolist()
    return [places.index(place) for place in sorted(places) if place]

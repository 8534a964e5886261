"""Cards laid out on a table, and putting them into the kernel's state."""

from dataclasses import dataclass, field

import numpy as np

from ...errors import InputError, located
from ..cards import packed, unpacked
from ..kernel.builds import build, features_for
from ..kernel.codes import EVERYTHING, MAX_PLAYERS, NO_RANK, NOBODY, PHASES
from ..kernel.entries.single_game import lay_out
from ..kernel.layout import REAL, WORKSPACE, Array
from ..rules.encoding import encode_rules
from ..rules.pack import Pack
from ..rules.powers import CLEARING
from ..rules.ranks import check_in_pack, pack_of, ranks_with
from ..rules.schema import Rules

_LAYER_FIELDS = ["hand", "face_up", "known", "face_down_at", "face_down_size"]


@dataclass
class Layers:
    """One player's cards, as ranks."""

    hand: list[int]
    face_up: list[int]
    face_down: list[int]  # flipped from the left
    known: list[int] = field(default_factory=list)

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
    chanced: int = 0
    last_layer: int = NOBODY
    attacker: int = NOBODY
    due: int = NOBODY


@dataclass
class Position:
    seats: list[Layers]
    stock: list[int]  # drawn from the left
    pile: list[int] = field(default_factory=list)  # bottom to top
    gone: list[int] = field(default_factory=list)
    to_move: int = 0
    clockwise: bool = True
    question: Question = field(default_factory=Question)

    @property
    def cards(self) -> list[int]:
        return [card for seat in self.seats for card in seat.cards] + self.stock + self.pile + self.gone


def _check(position: Position, rules: Rules) -> None:
    seats, pack = position.seats, pack_of(rules)
    if not 2 <= len(seats) <= MAX_PLAYERS:
        raise InputError(f"a table has 2 to {MAX_PLAYERS} players, not {len(seats)}")
    check_in_pack(rules, [card for card in position.cards if card != NO_RANK])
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
    if not seats[position.to_move].cards:
        raise InputError(f"seat {position.to_move} is to move, but has no cards")
    still_in = sum(bool(seat.cards) for seat in seats)
    if still_in < (len(seats) if rules.end == "first-wins" else 2):
        raise InputError("the game is already over: too few players have cards")
    for rank in set(position.pile) & set(ranks_with(rules, *CLEARING)):
        raise InputError(f"a {pack.names[rank]} cannot lie on the pile: it would have left the game")
    if position.question.last_layer not in (NOBODY, *range(len(seats))):
        raise InputError(f"there is no seat {position.question.last_layer!r} to have laid last")
    top = [rank for rank in position.pile if rank not in ranks_with(rules, "transparent")][-1:]
    if position.question.called_lower and not set(top) & set(ranks_with(rules, "call")):
        raise InputError("lower can only have been called on a top that has the power call")


def load_position(position: Position, rules: Rules) -> Array:
    """A workspace whose real game stands at this position."""
    _check(position, rules)
    workspace: Array = np.zeros(1, WORKSPACE)
    deck = [card for seat in position.seats for card in seat.face_down] + position.stock
    table = np.array(deck, np.int64), np.array(position.pile, np.int64), bool(position.question.called_lower)
    encoded_rules = encode_rules(rules)
    build(lay_out, features_for(encoded_rules, watched=True))(workspace, encoded_rules, len(position.seats), *table)

    game = workspace[0]["boards"][REAL]["game"]
    still_in = [number for number, seat in enumerate(position.seats) if seat.cards]
    step = 1 if position.clockwise else -1
    place_in_deck = players_out = 0
    for number, seat in enumerate(position.seats):
        player = game["players"][number]
        player["hand"], player["hand_size"] = packed(seat.hand), len(seat.hand)
        player["face_up"], player["known"] = packed(seat.face_up), packed(seat.known)
        player["dealt"] = packed(seat.hand + seat.face_up)
        player["dealt_up"] = player["chosen_up"] = player["face_up"]
        player["face_down_at"], player["face_down_size"] = place_in_deck, len(seat.face_down)
        place_in_deck += len(seat.face_down)
        after = sorted(still_in, key=lambda other: (step * (other - number) - 1) % len(position.seats))
        player["ahead"], player["behind"] = after[0], [other for other in after if other != number][-1]
        if not seat.cards:
            player["place"] = players_out = players_out + 1
    game["stock_at"], game["stock_end"], game["gone"] = place_in_deck, len(deck), packed(position.gone)
    game["seat"] = game["lead"] = position.to_move
    game["players_in"], game["clockwise"], game["remembers"] = len(still_in), position.clockwise, EVERYTHING
    for name, value in vars(position.question).items():
        game[name] = PHASES.index(value) if name == "phase" else value
    return workspace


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


def read_position(state: Array, pack: Pack) -> Position:
    deck = deck_in(state)
    seats = [
        Layers(
            pack.upward(unpacked(hand)), pack.upward(unpacked(face_up)), deck[down_at : down_at + down], unpacked(known)
        )
        for hand, face_up, known, down_at, down in state["players"][: state["seats"]][_LAYER_FIELDS].tolist()
    ]
    asked = {name: int(state[name]) for name in vars(Question()) if name != "phase"}
    table = deck[state["stock_at"] :], pile_in(state), unpacked(state["gone"])
    return Position(
        seats, *table, int(state["seat"]), bool(state["clockwise"]), Question(PHASES[state["phase"]], **asked)
    )

"""The part of a strategy that is learned."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from ...errors import InputError, located
from ...sim.codes import MATTERS, MOST_SEARCHED
from ...sim.words import counted, listed, quoted, read_amount, read_count, read_keys, read_list, read_name
from ..language.clauses import read_table_condition
from ..language.conditions import Condition, in_english
from ..language.vocabulary import always
from .weights import Weights, weights_as_data, weights_from_data

MOST_NOISE, MOST_DEALS, FEWEST_SEARCHED = 10, 10_000, 10
USUAL_LOOK_AHEAD, USUAL_SEARCH = 48, 4096  # the grandmaster's, and so the judge's at its usual depth


@dataclass(frozen=True)
class Network:
    weights: Weights
    slips: float = 0  # the most noise added to a move's score, in the log of the odds of losing
    look_ahead: int = 0  # imagined deals on which it tries its best moves
    decides: tuple[str, ...] = MATTERS  # the rest are as the strategy declares
    search: int = 0  # positions, in an ending of two where both hands are known
    when: Condition = always  # elsewhere the strategy plays wholly as it declares

    def deciding(self, matters: Iterable[str]) -> "Network | None":
        decides = tuple(filter(set(matters).__contains__, MATTERS))
        return replace(self, decides=decides) if decides else None


def _read_search(given: object) -> int:
    if 0 < (positions := read_count(given, 0, MOST_SEARCHED)) < FEWEST_SEARCHED:
        raise InputError(f"must be 0 (off), or {FEWEST_SEARCHED} and up, not {positions}")
    return positions


def read_network(value: object) -> Network | None:
    if value is None or value is False or isinstance(value, Network):
        return value or None
    if not isinstance(value, Mapping | str):
        raise InputError(f'expected a table such as {{ weights = "expert", slips = 0.5 }}, not {quoted(value)}')
    keys = read_keys({"weights": value} if isinstance(value, str) else value, Network.__annotations__)
    readers = {
        "weights": weights_from_data,
        "slips": lambda given: read_amount(given, 0, MOST_NOISE),
        "look_ahead": lambda given: read_count(given, 0, MOST_DEALS),
        "search": _read_search,
        "when": lambda given: read_table_condition(given, "the choice to use the network"),
        "decides": lambda given: tuple(read_name(each, MATTERS, "decision") for each in read_list(given)),
    }
    read: dict[str, Any] = {}
    for key, given in ({"weights": "expert"} | keys).items():
        with located(key):
            read[key] = readers[key](given)  # type: ignore[no-untyped-call]
    return Network(**read).deciding(read.get("decides", MATTERS))


def network_as_dict(network: Network) -> dict[str, Any]:
    data = vars(network) | {"weights": weights_as_data(network.weights), "decides": list(network.decides)}
    data["when"] = str(network.when)
    left_out = {"decides": network.decides == MATTERS, "search": not network.search, "when": network.when == always}
    return {key: value for key, value in data.items() if not left_out.get(key)}


def network_in_english(network: Network, *, is_last: bool) -> str:
    opening = "In all else, make" if is_last else "Make"
    if network.when != always:
        matters = "" if network.decides == MATTERS else f" for {listed(network.decides)}"
        opening = f"But while {in_english(network.when, about_a_card=False)}, ignore all that{matters}, and make"
    words = f"{opening} the move after which the network thinks you least likely to lose"
    if network.slips:
        words += f", but misjudge the odds of each by up to {math.exp(network.slips):.2g} times"
    if network.look_ahead:
        words += f". Try close calls out on {counted(network.look_ahead, 'imagined deal')}"
        words += "" if network.search else ", and search the endgame"
    if network.search:
        words += (
            f". Once two are left who know each other's hands, solve the game, or search {network.search:,} positions"
        )
    return f"{words}."

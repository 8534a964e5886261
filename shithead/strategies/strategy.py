"""A strategy: a class that declares how to play, and holds no game code."""

import inspect
import re
import sys
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, cast

from ..errors import InputError, located
from ..sim.codes import LESSER_DECISIONS, MAX_CLAUSES
from ..sim.rules.schema import Rules
from ..sim.words import folded, quoted, read_count, read_keys, read_list, read_name, read_title
from .catalogue import CATALOGUE, usual_choice
from .functions import Function, read_function
from .language.clauses import Clause, Lowest, PickUp, Spend, read_clause, read_table_condition
from .language.conditions import Condition
from .language.decisions import DECISIONS, Way
from .language.rank_words import read_preference, read_whole_order
from .language.swaps import FaceUp, NoSwap, RandomSwap, Swap, swap_from_dict
from .language.vocabulary import always, long_sequence, stuck, wild
from .learned.network import Network, read_network

MAX_PLAYOUT_DEALS = 100_000
CLAUSE_AXES = ("pickup", "tens", "play")  # in the order in which they are asked
_MATTER_OF = {"order": "play", "take": "take_copies"} | LESSER_DECISIONS


class Strategy:
    """Subclass this and set any of the attributes; what you leave out plays as `lowest` does.

    An axis (`swap`, `tens`, `play`, `jump`...) takes its clauses or its condition, or the name of a choice.
    Calling a strategy class with keywords makes a variant: `Miser(swap="none")`.
    """

    name: str
    description: str
    order: Any = ()
    swap: Any = FaceUp()
    pickup: Any = ()
    tens: Any = ()
    play: Any = ()
    chance: Any = stuck
    drawn_match: Any = ~wild
    sequence: Any = long_sequence
    stack: Any = usual_choice("stack")
    call: Any = usual_choice("call")
    target: Any = usual_choice("target")
    answer: Any = usual_choice("answer")
    jump: Any = usual_choice("jump")
    flip: Any = usual_choice("flip")
    take_copies: Any = usual_choice("take_copies")
    joker: Any = usual_choice("joker")
    joker_as: Any = usual_choice("joker_as")
    joker_with: Any = usual_choice("joker_with")
    fours: Any = usual_choice("fours")
    direction: Any = usual_choice("direction")
    nobody: Any = usual_choice("nobody")
    take: Any = ()
    playouts: Any = None
    network: Any = None
    function: Any = None

    def __init_subclass__(cls) -> None:
        if "__init__" in vars(cls):
            raise InputError(f"{cls.__name__} declares its play in attributes, so it takes no __init__")

    def __init__(self, **changes: Any) -> None:
        kind = type(self)
        for attribute in dir(kind):
            if not attribute.startswith("_") and attribute not in READERS:
                with located(f"{kind.__name__} (start a helper's name with _)"):
                    raise InputError(f"write {attribute} as {read_name(attribute, READERS, 'attribute')}")
        own = {
            "name": vars(kind).get("name", re.sub(r"(?<=[a-z0-9])(?=[A-Z])", "-", kind.__name__).lower()),
            "description": "" if kind is Strategy else vars(kind).get("description", kind.__doc__ or ""),
        }
        declared = {key: getattr(kind, key) for key in READERS if key not in own} | own | read_keys(changes, READERS)
        for key, read in READERS.items():
            with located(key):
                vars(self)[key] = read(declared[key])
        if len(clauses_of(self)) > MAX_CLAUSES:
            raise InputError(f"a strategy may have at most {MAX_CLAUSES} clauses, not {len(clauses_of(self))}")
        if self.function:
            vars(self)["function"] = _function_beside_swap(self)
        if self.network:
            if self.playouts:
                raise InputError("a strategy has playouts or a network, not both; a network can be their `policy`")
            vars(self)["network"] = _network_without(self.network, declared_keys(self))

    def __setattr__(self, key: str, value: object) -> None:
        raise AttributeError(f"a strategy does not change; make a variant with load_strategy(strategy, {key}=...)")

    def __reduce__(self) -> tuple[Any, ...]:
        kind = type(self) if type(self).__module__ in sys.modules else Strategy  # a file's class cannot be imported
        return object.__new__, (kind,), vars(self)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Strategy) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __repr__(self) -> str:
        return f"<Strategy {self.name}>"


@dataclass(frozen=True, init=False)
class Playouts:
    """Where `when` holds, play every legal move out on `deals` imagined deals, with `policy` in every seat."""

    deals: int
    policy: Strategy
    when: Condition

    def __init__(
        self, deals: int = 100, policy: Strategy | type[Strategy] | None = None, when: Condition | str = always
    ) -> None:
        policy = policy() if isinstance(policy, type) else policy or Strategy(name="lowest")
        if not isinstance(policy, Strategy) or looks_ahead(policy):
            raise InputError("policy: must be a strategy that uses no playouts itself, as from load_strategy(NAME)")
        if policy.function:
            raise InputError(f"policy: {policy.name} is a Python function, which playouts cannot call")
        object.__setattr__(self, "policy", policy)
        with located("deals"):
            object.__setattr__(self, "deals", read_count(deals, 1, MAX_PLAYOUT_DEALS))
        with located("when"):
            object.__setattr__(self, "when", read_table_condition(when, "the choice to use playouts"))


def _chosen(axis: str, name: str) -> Any:
    return CATALOGUE[axis][read_name(name, CATALOGUE[axis], f"{axis} choice")].value


def _read_swap(value: object) -> Swap:
    value = _chosen("swap", value) if isinstance(value, str) else value
    value = value() if isinstance(value, type) and issubclass(value, FaceUp | NoSwap | RandomSwap) else value
    if isinstance(value, Mapping):
        return swap_from_dict(value)
    if not isinstance(value, Swap):
        raise InputError(f'expected a name or a table such as {{ order = "10 2 A" }}, not {quoted(value)}')
    return value


def _read_clauses(axis: str, usual: type[Clause], value: object) -> tuple[Clause, ...]:
    items = read_list(value) if isinstance(value, str | list | tuple) else [value]
    if len(items) > MAX_CLAUSES:
        raise InputError(f"a strategy may have at most {MAX_CLAUSES} clauses, not {len(items)}")
    clauses: list[Clause] = []
    for number, item in enumerate(items, 1):
        if isinstance(item, str):
            clauses += _chosen(axis, item)
        else:
            with located(f"clause {number}"):
                clauses.append(read_clause(item, usual))
    return tuple(clauses)


def _read_decision(key: str, value: object) -> Way:
    choices = CATALOGUE.get(key, {})
    if isinstance(value, str) and (folded(value) in choices or not DECISIONS[key].phrase):
        return cast(Way, _chosen(key, value))
    return DECISIONS[key].read(value)


def _read_playouts(value: object) -> Playouts | None:
    if value is None or value is False:
        return None
    if not isinstance(value, Playouts):
        raise InputError(f"expected Playouts(...), or a table such as {{ deals = 100 }}, not {quoted(value)}")
    return value


def _read_description(value: object) -> str:
    if not isinstance(value, str):
        raise InputError(f"expected text, not {quoted(value)}")
    return " ".join(inspect.cleandoc(value).split())


READERS: dict[str, Callable[[Any], Any]] = {
    "name": read_title,
    "description": _read_description,
    "order": read_whole_order,
    "swap": _read_swap,
    "pickup": partial(_read_clauses, "pickup", PickUp),
    "tens": partial(_read_clauses, "tens", Spend),
    "play": partial(_read_clauses, "play", Lowest),
    **{key: partial(_read_decision, key) for key in DECISIONS},
    "take": read_preference,
    "playouts": _read_playouts,
    "network": read_network,
    "function": read_function,
}
_DEFAULTS = {key: read(getattr(Strategy, key)) for key, read in READERS.items() if key not in ("name", "description")}


def declared_keys(strategy: Strategy) -> list[str]:
    """The attributes in which its play differs from `lowest`'s."""
    return [key for key, default in _DEFAULTS.items() if getattr(strategy, key) != default]


def is_slower_than_a_network(strategy: Strategy) -> bool:
    return looks_ahead(strategy) or bool(strategy.function)


def looks_ahead(strategy: Strategy) -> bool:
    """Such a strategy is very slow, and cannot play in another's imagined games."""
    return bool(strategy.playouts or (strategy.network and (strategy.network.look_ahead or strategy.network.search)))


def misfits(strategies: Iterable[Strategy], rules: Rules) -> list[str]:
    """A warning for each that was fitted to other rules."""
    return [
        f"{strategy.name} was learned under {fitted.name}, and the rules here differ. It may play worse than champion."
        for strategy in dict.fromkeys(strategies)
        if (fitted := strategy.network and strategy.network.weights.rules)
        and replace(fitted, max_turns=rules.max_turns) != rules
    ]


def clauses_of(strategy: Strategy) -> list[tuple[str, Clause]]:
    """Every clause with its axis, in the order in which they are asked."""
    return [(axis, clause) for axis in CLAUSE_AXES for clause in getattr(strategy, axis)]


def _network_without(network: Network, keys: Iterable[str]) -> Network | None:
    """The network, without the decisions that these attributes make instead. With a `when`, they do so elsewhere."""
    if network.when != always:
        return network
    return network.deciding(set(network.decides) - {_MATTER_OF.get(key, key) for key in keys})


def _function_beside_swap(strategy: Strategy) -> Function:
    """A function makes every decision, unless a swap is declared."""
    declared = [key for key in declared_keys(strategy) if key != "function"]
    if others := [key for key in declared if key != "swap"]:
        raise InputError(f"{others[0]}: the function {strategy.function.name} decides that; only its swap can be set")
    function: Function = strategy.function
    return replace(function, exchanges=False) if declared else function


def varied(strategy: Strategy, **changes: Any) -> Strategy:
    """A copy with some attributes changed. Its network no longer makes the decisions that those cover."""
    changes = read_keys(changes, READERS)
    network = strategy.network and _network_without(strategy.network, changes)
    if strategy.function and "swap" in changes:
        changes = {"function": replace(strategy.function, exchanges=False)} | changes
    return Strategy(**vars(strategy) | {"network": network} | changes)


def play_alike(first: Strategy, second: Strategy) -> bool:
    """Whether they declare the same play, whatever they are called."""
    return all(getattr(first, key) == getattr(second, key) for key in _DEFAULTS)

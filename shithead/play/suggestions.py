"""Asking a strategy for a decision, and saying why it chose so."""

from dataclasses import dataclass
from functools import lru_cache

from ..sim import codes
from ..sim.boards import Boards
from ..sim.core import Array, Move, count_in, kind_of, rank_of, reason_of, stacked_nets
from ..sim.rules.schema import Rules
from ..strategies.language.decisions import DECISIONS
from ..strategies.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy, clauses_of

_DECISION_IN = {"match": "drawn_match"} | {key: key for key in codes.PHASES if key in DECISIONS}  # by phase


@dataclass(frozen=True)
class Suggestion:
    move: str
    reason: str  # the clause behind it, in plain English


@lru_cache(maxsize=16)
def encoded(strategy: Strategy, rules: Rules) -> tuple[Array, Array, Array]:
    library = PlanLibrary(takes_functions=True)
    library.add(lower(strategy, rules))
    plans, charts, networks = library.contents()
    return plans, charts, stacked_nets(networks)


def is_for_function(strategy: Strategy, phase: str) -> bool:
    """If so, `ask` has no answer."""
    return bool(strategy.function) and (phase != "exchange" or strategy.function.exchanges)


def ask(strategy: Strategy, boards: Boards) -> Move:
    """Its decision for the actor, with the reason. This moves the actor's random stream on."""
    return boards.choose(*encoded(strategy, boards.rules))


def reason_for(strategy: Strategy, move: Move, phase: str) -> str:
    if is_for_function(strategy, phase):
        return f"the function {strategy.function.name}"
    clauses, kind, reason = clauses_of(strategy), kind_of(move), reason_of(move)
    if reason < codes.MAX_CLAUSES:
        axis, clause = clauses[reason]
        return f"{axis} clause {reason - [axis for axis, _ in clauses].index(axis) + 1}: {clause}"
    if kind == codes.UP:
        return str(strategy.swap)
    if reason == codes.BY_OPTION:
        key = _DECISION_IN.get(phase) or ("chance" if kind == codes.CHANCE else "flip")
        if kind == codes.CALLS and (count_in(move) or rank_of(move) >= codes.CALL_ONWARD):
            key = "joker_as" if count_in(move) else "direction"
        elif kind == codes.AIMS and rank_of(move) == codes.AT_NOBODY:
            key = "nobody"
        return f"its `{key}`: {DECISIONS[key].in_english(getattr(strategy, key))}"
    return {
        codes.BY_FALLBACK: "no clause applies: the lowest card" if clauses else "the lowest card",
        codes.BY_FORCE: "the only move" if kind == codes.FLIP else "nothing can be laid",
        codes.BY_PLAYOUTS: "the best in its playouts",
        codes.BY_NETWORK: "the best by its network",
        codes.BY_LOOK_AHEAD: "the best when it looks ahead",
        codes.BY_SOLVER: "the best, with the ending solved",
        codes.BY_SEARCH: "the best when it searches the ending",
    }[reason]

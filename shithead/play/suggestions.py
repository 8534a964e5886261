"""Asking a strategy for a decision, and saying why it chose so."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..sim.kernel import codes
from ..sim.kernel.builds import Features, build, features_for
from ..sim.kernel.entries.single_game import choose_move, score_moves
from ..sim.kernel.layout import Array, Move, stacked_nets
from ..sim.kernel.moves import kind_of, reason_of
from ..sim.rules.encoding import encode_rules
from ..sim.rules.schema import Rules
from ..strategies.language.decisions import DECISIONS
from ..strategies.language.plans import PlanLibrary, lower
from ..strategies.learned.folding import fold
from ..strategies.learned.weights import Weights
from ..strategies.strategy import Strategy, clauses_of

_DECISION_IN = {"match": "drawn_match"} | {key: key for key in codes.PHASES if key in DECISIONS}  # by phase


@dataclass(frozen=True)
class Suggestion:
    move: str
    reason: str  # the clause behind it, in plain English


@lru_cache(maxsize=64)
def _encoded(strategy: Strategy, rules: Rules) -> tuple[Features, tuple[Array, Array, Array, Array, int]]:
    library, encoded_rules = PlanLibrary(takes_functions=True), encode_rules(rules)
    number = library.add(lower(strategy, rules))
    plans, charts, networks = library.contents()
    return features_for(encoded_rules, plans), (encoded_rules, plans, charts, stacked_nets(networks), number)


def is_for_function(strategy: Strategy, phase: str) -> bool:
    """If so, `ask` has no answer."""
    return bool(strategy.function) and (phase != "exchange" or strategy.function.exchanges)


def ask(strategy: Strategy, rules: Rules, workspace: Array) -> Move:
    """Its decision for the actor, with the reason. This moves the actor's random stream on."""
    features, arguments = _encoded(strategy, rules)
    return build(choose_move, features)(workspace, *arguments)


def chances_after(moves: Array, weights: Weights, rules: Rules, workspace: Array) -> Array:
    """The actor's chance of failing after each of some legal moves, among good players."""
    encoded_rules, scores = encode_rules(rules), np.empty(len(moves), np.int64)
    entry = build(score_moves, features_for(encoded_rules) | {"LEARNED"})
    entry(workspace, encoded_rules, fold(weights, rules), moves, scores)
    return as_chances(scores)


def as_chances(scores: Array) -> Array:
    return np.where(scores == codes.SAFE, 0, 1 / (1 + np.exp(-scores / (1 << codes.SCORE_BITS))))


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
        return f"its `{key}`: {DECISIONS[key].in_english(getattr(strategy, key))}"
    return {
        codes.BY_FALLBACK: "no clause applies: the lowest card" if clauses else "the lowest card",
        codes.BY_FORCE: "the only move" if kind == codes.FLIP else "nothing can be laid",
        codes.BY_PLAYOUTS: "the best in its playouts",
        codes.BY_NETWORK: "the best by its network",
        codes.BY_LOOK_AHEAD: "the best when it looks ahead",
    }[reason]

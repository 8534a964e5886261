"""A strategy under a rule set, as the plan that the kernel reads."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from ..errors import InputError, located
from ..sim import codes
from ..sim.cards import rank_mask, unpacked
from ..sim.core import CHART_ROW, FACT_CODES, NEED_MEMORY, PLAN, Array
from ..sim.encoding import CHECKED_EACH_TURN, options_in_turns, redirecting_ranks, tiers_of
from ..sim.rules.powers import CLEARING
from ..sim.rules.ranks import baseline_order, goes_on, has_exchange, pack_of, ranks_with
from ..sim.rules.schema import Rules
from .functions import Function
from .language.clauses import lowered_parts
from .language.conditions import Condition
from .language.decisions import DECISIONS
from .language.rank_words import arranged
from .language.swaps import FaceUp, NoSwap, RandomSwap, SwapChart, chart_rows
from .language.terms import Term, Test, check_term_count, terms_of
from .language.vocabulary import always, long_sequence, never
from .learned.folding import Folding
from .learned.network import Network
from .strategy import Strategy, clauses_of

# The facts that the kernel looks up rather than tests, as in `layout.Plan`. A number goes by its fact and its player.
_BY_NUMBER = {
    (FACT_CODES["stock"], 0): "open_by_stock",
    (FACT_CODES["players"], 0): "open_by_players",
    (FACT_CODES["pile_size"], 0): "open_by_pile",
    (FACT_CODES["all_cards"], 1): "open_by_next_cards",
    (FACT_CODES["repeated"], 0): "open_by_repeated",
}
_BY_LEGAL = "open_without_needed", "barring_ranks", "open_with_barring"
_UNPLAYABLE, _LEGAL = FACT_CODES["unplayable"], FACT_CODES["legal"]  # looked up for a clause, which has a legal card
_BY_LOWEST_RANK = {FACT_CODES["completes_four"]: "open_by_lowest_four", FACT_CODES["blocks"]: "open_by_lowest_block"}


@dataclass(frozen=True)
class Lowered:
    plan: Array  # of one record
    chart: Array
    policy: "Lowered | None"
    folding: Folding | None
    function: Function | None

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for strategies that the kernel cannot tell apart."""
        return self.plan.tobytes(), self.chart.tobytes(), self.policy and self.policy.key, self.folding, self.function


def order_of(strategy: Strategy, rules: Rules) -> list[int]:
    return arranged(strategy.order, baseline_order(rules), rules)


def _write_swap(plan: Array, strategy: Strategy, rules: Rules) -> None:
    swap = FaceUp() if isinstance(strategy.swap, SwapChart) else strategy.swap
    if isinstance(swap, NoSwap | RandomSwap):
        plan["swap"] = codes.SWAP_NONE if isinstance(swap, NoSwap) else codes.SWAP_RANDOM
        return
    most_wanted = arranged(swap.order, order_of(strategy, rules)[::-1], rules)
    least_wanted = most_wanted if swap.reverse else most_wanted[::-1]
    plan["swap"], plan["pair_bonus"] = codes.SWAP_BY_WORTH if swap.keep_pairs else codes.SWAP_BY_ORDER, swap.keep_pairs
    plan["worth"][least_wanted] = range(len(least_wanted))
    plan["swap_tiers"] = tiers_of(least_wanted)


def _chart(strategy: Strategy, rules: Rules) -> Array:
    if not isinstance(strategy.swap, SwapChart) or not has_exchange(rules):
        return np.zeros(0, CHART_ROW)
    chart = np.array(list(chart_rows(strategy.swap, pack_of(rules).split)), CHART_ROW)
    sizes = [sum(chart[field] >> 4 * rank & 15 for rank in range(codes.RANKS)) for field in ("cards", "face_up")]
    misfits = chart[(sizes[0] != rules.face_up + rules.hand) | (sizes[1] != rules.face_up)]
    if len(misfits):
        cards, face_up = (len(unpacked(layer)) for layer in misfits[0].tolist())
        raise InputError(
            f"its swap chart puts up {face_up} of {cards} cards, but {rules.name} puts up "
            f"{rules.face_up} of {rules.face_up + rules.hand}; make another with `sim swap --chart`"
        )
    return chart


def _write_look_ups(plan: Array, bit: int, term: Term) -> list[Test]:
    """Close a term wherever a look-up rules it out. Returns the table tests that no look-up covers."""
    ranks = [rank for rank in range(codes.RANKS) if term.ranks & rank_mask([rank])]
    plan["open_by_rank"][ranks] |= bit
    if bit & plan["clause_terms"] and term.ranks != codes.ALL_RANKS and not term.rank_tests:
        plan["needed_ranks"] |= term.ranks
        plan["open_without_needed"] &= ~bit
    for fact, _, _, flip in term.rank_tests:
        if fact in _BY_LOWEST_RANK and not flip:
            plan[_BY_LOWEST_RANK[fact]][ranks[-1] + 1 :] &= ~bit
    others, starts_sum = [], True
    for test in term.table_tests:
        fact, who, counted, times, ends_sum, low, high = test
        is_alone, starts_sum = starts_sum and ends_sum and times == 1, bool(ends_sum)
        of_clause, of_all = is_alone and bit & (plan["clause_terms"] | plan["copies_terms"]), counted == codes.ALL_RANKS
        if (is_alone and (fact, who) in _BY_NUMBER) or (of_clause and of_all and fact == _UNPLAYABLE):
            open_terms = plan[_BY_NUMBER.get((fact, who), "open_by_unplayable")]
            open_terms[: max(low, 0)] &= ~bit
            open_terms[max(high + 1, 0) :] &= ~bit
        elif not (of_clause and of_all and fact == _LEGAL and low <= 1 and high >= codes.MAX_CARDS):
            others.append(test)
        if of_clause and fact == _LEGAL and high == 0 and plan["barring_ranks"] & counted:
            plan["barring_ranks"] &= counted
            plan["open_with_barring"] &= ~bit
    return others


def _write_terms(plan: Array, terms: list[Term]) -> None:
    rank_tests: list[Test] = []
    table_tests: list[Test] = []
    for look_up in (*_BY_NUMBER.values(), *_BY_LOWEST_RANK.values(), "open_by_unplayable", *_BY_LEGAL):
        plan[look_up] = -1
    for number, term in enumerate(terms):
        firsts = len(rank_tests), len(table_tests)
        rank_tests += term.rank_tests
        table_tests += _write_look_ups(plan, 1 << number, term)
        ends, clause = (len(rank_tests), len(table_tests)), plan["terms"][number]["clause"]
        copies = plan["clauses"][clause]["copies"]
        plan["terms"][number] = clause, term.ranks, copies, firsts != ends, firsts[0], ends[0], firsts[1], ends[1]
        plan["tested_terms"] |= (firsts != ends) << number
    plan["next_cards_terms"] = ~np.bitwise_and.reduce(plan["open_by_next_cards"])
    plan["unplayable_terms"] = ~np.bitwise_and.reduce(plan["open_by_unplayable"]) & plan["clause_terms"]
    for name, tests in (("rank_tests", rank_tests), ("table_tests", table_tests)):
        if len(tests) > len(plan[name]):
            raise InputError(f"its conditions come to more than {len(plan[name])} tests; use fewer `or`s")
        plan[name][: len(tests)] = tests


@lru_cache(maxsize=64)
def _answered_tops(rules: Rules) -> list[list[int]]:
    """For every set of ranks, the tops on which one of them goes, and the ranks that never block."""
    ranks, never_blocks = range(codes.RANKS), rank_mask({*ranks_with(rules, *CLEARING), *redirecting_ranks(rules)})
    covering = [rank for rank in ranks if rank not in ranks_with(rules, "transparent")]
    halves = [[never_blocks], [never_blocks]]
    for unions, some in zip(halves, (ranks[:8], ranks[8:]), strict=True):
        for tops in (rank_mask(top for top in covering if goes_on(rules, rank, top)) for rank in some):
            unions += [union | tops for union in unions]
    return halves


def _write_conditions(plan: Array, strategy: Strategy, rules: Rules) -> None:
    terms: list[Term] = []

    def add(when: Condition, *, about_a_card: bool, clause: int = 0) -> int:
        first = len(terms)
        terms.extend(terms_of(when, rules, about_a_card=about_a_card))
        check_term_count(len(terms))
        plan["terms"]["clause"][first : len(terms)] = clause
        return (1 << len(terms)) - (1 << first)

    for number, (_, clause) in enumerate(clauses_of(strategy)):
        action, when, copies = lowered_parts(clause)
        bits = add(when, about_a_card=action != codes.DO_PICK_UP, clause=number)
        plan["clauses"][number] = action, bits, copies
        plan["copies_terms" if action == codes.DO_SET_COPIES else "clause_terms"] |= bits
    for key, decision in DECISIONS.items():
        way = getattr(strategy, key) if decision.arises(rules) else never
        if isinstance(way, str):
            plan[f"{key}_way"] = codes.WAYS.index(way)
        else:
            plan[f"{key}_terms"] = add(way, about_a_card=decision.about_a_card)
    plan["playout_terms"] = add(strategy.playouts.when if strategy.playouts else never, about_a_card=False)
    if strategy.network and strategy.network.when != always:
        plan["network_terms"] = add(strategy.network.when, about_a_card=False)
        plan["learned"] *= bool(plan["network_terms"])  # a condition that cannot hold has no terms

    _write_terms(plan, terms)

    read = {test[0] for term in terms for test in term.rank_tests + term.table_tests}
    if strategy.playouts or strategy.function or FACT_CODES["repeated"] in read:
        plan["remembers"] = codes.EVERYTHING
    elif strategy.network or read & NEED_MEMORY:
        plan["remembers"] = codes.KNOWN_CARDS
    plan["lays_long_sequences"] = strategy.sequence == long_sequence
    plan["minds_unusual"] = any(
        plan[f"{key}_{part}"] for key in ("joker", "joker_with", "fours") for part in ("terms", "way")
    )
    plan["has_options"] = bool(options := options_in_turns(rules))
    if options <= CHECKED_EACH_TURN and not (plan["playout_terms"] or plan["learned"]):
        plan["path"] = codes.EITHER_PATH if options or plan["clause_terms"] | plan["copies_terms"] else codes.SHORT_PATH


@lru_cache(maxsize=128)
def lower(strategy: Strategy, rules: Rules) -> Lowered:
    plans: Array = np.zeros(1, PLAN)
    plan, order = plans[0], order_of(strategy, rules)
    plan["answered_by_low"], plan["answered_by_high"] = _answered_tops(rules)
    if network := strategy.network:
        plan["learned"] = sum(1 << codes.MATTERS.index(matter) for matter in network.decides)
        plan["noise"], plan["look_ahead"] = round(network.slips * (1 << codes.SCORE_BITS)), network.look_ahead
        plan["search"] = network.search
    if function := strategy.function:
        plan["asks_outside"] = -1 if function.exchanges else ~(1 << codes.EXCHANGE)
    with located(f"strategy {strategy.name}"):
        plan["tiers"], plan["take_tiers"] = tiers_of(order), tiers_of(arranged(strategy.take, order, rules))
        plan["tier_count"] = np.count_nonzero(plan["tiers"])
        if has_exchange(rules):
            _write_swap(plan, strategy, rules)
        _write_conditions(plan, strategy, rules)
        chart = _chart(strategy, rules)
    plan["playout_deals"] = strategy.playouts.deals if strategy.playouts else 0
    policy = strategy.playouts and lower(strategy.playouts.policy, rules)
    if network and network.look_ahead:
        policy = lower(Strategy(network=Network(network.weights)), rules)
    return Lowered(plans, chart, policy, network and Folding(network.weights, rules), function)


class PlanLibrary:
    """The plans, charts and networks of many strategies, each held once."""

    def __init__(self, *, takes_functions: bool = False) -> None:
        self._takes_functions = takes_functions  # most of the kernel would play one as `lowest`
        self._numbers: dict[tuple[object, ...], int] = {}
        self._plans: list[Array] = []
        self._charts: list[Array] = []
        self._nets: dict[Folding, int] = {}

    def add(self, lowered: Lowered) -> int:
        if lowered.function and not self._takes_functions:
            raise InputError(f"{lowered.function.source} is a Python function; name a compiled strategy here")
        key = lowered.key
        if key not in self._numbers:
            plan = lowered.plan.copy()
            plan["policy"] = self.add(lowered.policy) if lowered.policy else 0
            plan["net"] = self._nets.setdefault(lowered.folding, len(self._nets)) if lowered.folding else 0
            plan["chart_start"] = sum(map(len, self._charts))
            plan["chart_end"] = plan["chart_start"] + len(lowered.chart)
            self._numbers[key] = len(self._plans)
            self._plans.append(plan)
            self._charts.append(lowered.chart)
        return self._numbers[key]

    def contents(self) -> tuple[Array, Array, list[Callable[[], Array]]]:
        return np.concatenate(self._plans, dtype=PLAN), np.concatenate(self._charts, dtype=CHART_ROW), [*self._nets]

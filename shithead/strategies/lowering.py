"""A strategy under a rule set, as the record that the kernel reads."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

import numpy as np

from ..errors import InputError, located
from ..sim.cards import rank_mask, unpacked
from ..sim.kernel import codes
from ..sim.kernel.layout import CHART_ROW, PLAN, Array, Record
from ..sim.rules import Rules, baseline_order
from .clauses import lowered_parts
from .conditions import COMPARISONS, Condition
from .facts import never
from .rank_words import arranged
from .strategy import Strategy, clauses_of
from .swaps import FaceUp, NoSwap, RandomSwap, SwapChart, chart_rows
from .terms import Probe, Term, check_term_count, terms_of

_NEED_MEMORY = {codes.KNOWN, codes.UNSEEN, codes.UNANSWERED, codes.ANSWERS, codes.HIDDEN}


@dataclass(frozen=True)
class Lowered:
    plan: Array  # of one record
    chart: Array
    policy: "Lowered | None"

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for strategies that the kernel cannot tell apart."""
        return self.plan.tobytes(), self.chart.tobytes(), self.policy and self.policy.key


def order_of(strategy: Strategy, rules: Rules) -> list[int]:
    return arranged(strategy.order, baseline_order(rules), rules)


def _write_tiers(tiers: Array, order: list[int]) -> int:
    """Cut an order into runs that go upward, and return how many there are."""
    cuts = [0, *(place for place, (a, b) in enumerate(pairwise(order), 1) if b < a), len(order)]
    tiers[: len(cuts) - 1] = [rank_mask(order[start:end]) for start, end in pairwise(cuts)]
    return len(cuts) - 1


def _write_swap(plan: Record, strategy: Strategy, rules: Rules) -> None:
    swap = FaceUp() if isinstance(strategy.swap, SwapChart) else strategy.swap
    if isinstance(swap, NoSwap | RandomSwap):
        plan["swap"] = codes.SWAP_NONE if isinstance(swap, NoSwap) else codes.SWAP_RANDOM
        return
    most_wanted = arranged(swap.order, order_of(strategy, rules)[::-1], rules)
    least_wanted = most_wanted if swap.reverse else most_wanted[::-1]
    plan["swap"], plan["pair_bonus"] = codes.SWAP_BY_WORTH if swap.keep_pairs else codes.SWAP_BY_ORDER, swap.keep_pairs
    plan["worth"][least_wanted] = range(len(least_wanted))
    _write_tiers(plan["swap_tiers"], least_wanted)


def _chart(strategy: Strategy, rules: Rules) -> Array:
    if not isinstance(strategy.swap, SwapChart) or rules.deal == "fixed":
        return np.zeros(0, CHART_ROW)
    chart = np.array(list(chart_rows(strategy.swap)), CHART_ROW)
    sizes = [sum(chart[field] >> 4 * rank & 15 for rank in range(codes.RANKS)) for field in ("cards", "face_up")]
    misfits = chart[(sizes[0] != rules.face_up + rules.hand) | (sizes[1] != rules.face_up)]
    if len(misfits):
        cards, face_up = (len(unpacked(layer)) for layer in misfits[0].tolist())
        raise InputError(
            f"its swap chart puts up {face_up} of {cards} cards, but {rules.name} puts up "
            f"{rules.face_up} of {rules.face_up + rules.hand}; make another with `sim swap --chart`"
        )
    return chart


def _write_probes(plan: Record, terms: list[Term]) -> None:
    tests: dict[Probe, list[tuple[int, str, int]]] = {}
    for number, term in enumerate(terms):
        for probe, sign, value in term.table_tests:
            tests.setdefault(probe, []).append((number, sign, value))
    used = 0
    for index, (probe, its_tests) in enumerate(tests.items()):
        # Every value beyond the thresholds gives the same answers, so the kernel clips to just outside them.
        thresholds = [value for _, _, value in its_tests]
        values = np.arange(min(thresholds) - 1, max(thresholds) + 2)
        if index == codes.MAX_PROBES or used + len(values) > codes.PROBE_TABLE:
            raise InputError(f"its conditions look at too many different numbers; the limit is {codes.MAX_PROBES}")
        standing = np.full(len(values), -1)
        for number, sign, value in its_tests:
            standing[~COMPARISONS[sign](values, value)] &= ~(1 << number)
        plan["probes"][index] = (*probe, values[0], values[-1], used - values[0], ~np.bitwise_and.reduce(standing))
        plan["standing"][used : used + len(values)] = standing
        used += len(values)
    plan["probe_count"] = len(tests)


def _write_conditions(plan: Record, strategy: Strategy, rules: Rules) -> None:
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
    plan["chance_terms"] = add(never if rules.chance == "off" else strategy.chance, about_a_card=False)
    plan["match_terms"] = add(strategy.drawn_match if rules.drawn_match else never, about_a_card=True)
    plan["sequence_terms"] = add(strategy.sequence if rules.sequence else never, about_a_card=True)
    plan["playout_terms"] = add(strategy.playouts.when if strategy.playouts else never, about_a_card=False)

    rank_tests = [test for term in terms for test in term.rank_tests]
    if len(rank_tests) > codes.MAX_RANK_TESTS:
        raise InputError(f"its conditions come to more than {codes.MAX_RANK_TESTS} tests of a card")
    plan["tests"][: len(rank_tests)] = rank_tests
    end = 0
    for term, record in zip(terms, plan["terms"], strict=False):
        record["ranks"], record["first_test"] = term.ranks, end
        record["end_test"] = end = end + len(term.rank_tests)
    _write_probes(plan, terms)

    read = {test[0] for test in rank_tests} | {f for term in terms for test in term.table_tests for f in test[0][::3]}
    plan["remembers"] = bool(read & _NEED_MEMORY or strategy.playouts)
    has_options = rules.chance != "off" or rules.drawn_match or rules.sequence or rules.hand_with_face_up
    plan["plain"] = not (terms or has_options)


@lru_cache(maxsize=128)
def lower(strategy: Strategy, rules: Rules) -> Lowered:
    plans: Array = np.zeros(1, PLAN)
    plan, order = plans[0], order_of(strategy, rules)
    with located(f"strategy {strategy.name}"):
        plan["tier_count"] = _write_tiers(plan["tiers"], order)
        _write_tiers(plan["take_tiers"], arranged(strategy.take, order, rules))
        if rules.deal != "fixed":
            _write_swap(plan, strategy, rules)
        _write_conditions(plan, strategy, rules)
        chart = _chart(strategy, rules)
    plan["playout_deals"] = strategy.playouts.deals if strategy.playouts else 0
    return Lowered(plans, chart, strategy.playouts and lower(strategy.playouts.policy, rules))


class PlanLibrary:
    """The plans and charts of many strategies in two arrays, each held once."""

    def __init__(self) -> None:
        self._numbers: dict[tuple[object, ...], int] = {}
        self._plans: list[Array] = []
        self._charts: list[Array] = []

    def add(self, lowered: Lowered) -> int:
        key = lowered.key
        if key not in self._numbers:
            plan = lowered.plan.copy()
            plan["policy"] = self.add(lowered.policy) if lowered.policy else 0
            plan["chart_start"] = sum(map(len, self._charts))
            plan["chart_end"] = plan["chart_start"] + len(lowered.chart)
            self._numbers[key] = len(self._plans)
            self._plans.append(plan)
            self._charts.append(lowered.chart)
        return self._numbers[key]

    def arrays(self) -> tuple[Array, Array]:
        return np.concatenate(self._plans, dtype=PLAN), np.concatenate(self._charts, dtype=CHART_ROW)

"""Dropping the clauses and conditions that earn nothing."""

from ....strategies.language.vocabulary import repeated
from ....strategies.strategy import Strategy, clauses_of
from ....strategies.tuner.parts import Part, all_parts, without
from .arena import Arena

NEGLIGIBLE = 0.0007  # of the headline rate: less than this does not pay for a line of text
TRIALS_A_PART = 4  # about how often each part comes to be tried, which shares out the games
ROUNDS = 3


def _harmless(arena: Arena, strategy: Strategy, trimmed: list[Strategy], deals: int) -> dict[int, float]:
    """The cost of each of `trimmed` that is negligible, or within one standard error of nothing."""
    trial = arena.play([strategy, *trimmed], deals, "Trimming")
    costs = {number: trial.cost(number + 1) for number in range(len(trimmed)) if not arena.session.interrupted}
    return {number: cost.value for number, cost in costs.items() if cost.value < max(NEGLIGIBLE, cost.error)}


def _spare_parts(arena: Arena, strategy: Strategy, deals: int) -> list[Part]:
    """The parts that could each be dropped alone: clauses before conditions, and the cheapest to lose first."""
    if arena.session.interrupted or not (parts := all_parts(strategy)):
        return []
    alone = _harmless(arena, strategy, [without(strategy, [part]) for part in parts], deals)
    return [parts[number] for number in sorted(alone, key=lambda n: (parts[n].condition is not None, alone[n]))]


def trim(arena: Arena, strategy: Strategy, budget: int) -> Strategy:
    """Two parts may each be spare only because of the other, so they go one at a time, until all left are needed."""
    deals = arena.deals_within(budget, TRIALS_A_PART * (len(all_parts(strategy)) + 1))
    while True:
        dropped: list[Part] = []
        # The way out of circles goes last, or an idle clause might be kept only because it happens to avoid them.
        escapes = [number for number, (_, clause) in enumerate(clauses_of(strategy)) if clause.when == repeated]
        for part in sorted(_spare_parts(arena, strategy, deals), key=lambda part: part.clause in escapes):
            if arena.session.interrupted or Part(part.key, part.clause) in dropped:
                continue
            if _harmless(arena, without(strategy, dropped), [without(strategy, [*dropped, part])], deals):
                dropped.append(part)
        if not dropped:
            return strategy
        strategy = without(strategy, dropped)


def trim_in_rounds(arena: Arena, strategy: Strategy, budget: int) -> Strategy:
    """The trimming of the tuner's first revision, kept to rerun its stored results. It can leave spare parts."""
    share = budget // (2 * ROUNDS)
    for _ in range(ROUNDS):
        if not (spare := _spare_parts(arena, strategy, arena.deals_within(share, len(all_parts(strategy)) + 1))):
            break
        steps = [without(strategy, spare[: count + 1]) for count in range(len(spare))]
        if together := _harmless(arena, strategy, steps, arena.deals_within(share, len(steps) + 1)):
            strategy = steps[max(together)]
    return strategy

"""What is measured of a mixed table, and how other rules change it. Arm 0 plays the base rules."""

import math
from collections.abc import Sequence

from ....play.arm import Arm
from ....sim import codes
from ....sim.codes import Measure
from ....sim.rules.schema import value_of
from ....sim.words import listed
from ...design import Link
from ...estimates import MISSING, Statistic, Sums, total
from ...rates import as_cost, entrant_links, entrant_rates, headline_rate, names_losers
from ...study import Row

Measures = dict[tuple[str, str | None], Statistic]  # by measure and strategy
Extremes = tuple[int, int]  # the strongest entrant and the weakest

_OPTIONAL_MOVES = {
    "voluntary_pickup": (codes.USED_VOLUNTARY_PICKUP, "picks up by choice"),
    "chance": (codes.USED + codes.CHANCE, "takes a chance card"),
    "drawn_match": (codes.USED + codes.ADD, "adds a drawn match"),
    "sequence": (codes.USED + codes.SEQUENCE, "lays a sequence"),
    "hand_with_face_up": (codes.USED_HAND_WITH_FACE_UP, "lays hand and face-up cards together"),
    "pickup_for_flip": (codes.USED_PICKUP_FOR_FLIP, "takes the pile rather than flip"),
    "stacking": (codes.USED + codes.STACKS, "stacks a card"),
    "out_of_turn": (codes.USED + codes.JUMPS, "jumps in"),
    "attack.answers": (codes.USED + codes.ANSWERS, "answers an attack"),
    "attack.cancels": (codes.USED + codes.ANSWERS, "answers an attack"),
    "sequence_with_powers": (codes.USED + codes.SEQUENCE, "lays a sequence"),
}


def entrant_names(table: Arm) -> list[str]:
    return [strategy.name for strategy in dict.fromkeys(table.chairs)]


def effect_links(table: Arm, arms: Sequence[int]) -> list[Link]:
    """What the differences between these arms need. They all seat the strategies of `table`."""
    dealer = len(table.chairs) - 1
    alone = Measure.OFFSET_LOST, Measure.OFFSET_WON, Measure.SEAT_LOST + dealer, Measure.SEAT_WON + dealer
    lengths = Measure.FINISHED, Measure.TURNS, Measure.PICKUPS
    families = lengths, range(Measure.POOR, Measure.RICH_WON + 1), *([measure] for measure in alone)
    return entrant_links(arms, len(entrant_names(table))) + [Link(arms, family) for family in families]


def skill_gap(sums: Sums, arm: int, extremes: Extremes) -> Statistic:
    """In losses, or in wins where the arm's rules name no loser."""
    strongest, weakest = (headline_rate(sums, arm, entrant) for entrant in extremes)
    return (weakest - strongest) * as_cost(sums.arms[arm].rules, 1)


def _measures(sums: Sums, arm: int, extremes: Extremes, *, with_wins: bool) -> Measures:
    table = sums.arms[arm]
    names, dealer = entrant_names(table), len(table.chairs) - 1
    rates = [entrant_rates(sums, arm, entrant) for entrant in range(len(names))]
    strongest, weakest = (rates[entrant] for entrant in extremes)

    def luck(poor: int, rich: int) -> Statistic:
        return sums.ratio(arm, poor, Measure.POOR, (0, 1)) - sums.ratio(arm, rich, Measure.RICH, (0, 1))

    losing = {
        "skill_gap": weakest["loss_rate"] - strongest["loss_rate"],
        "leader_loss_rate": sums.rate(arm, Measure.OFFSET_LOST),
        "dealer_loss_rate": sums.rate(arm, Measure.SEAT_LOST + dealer),
        "luck": luck(Measure.POOR_LOST, Measure.RICH_LOST),
    }
    winning = {
        "win_skill_gap": strongest["win_rate"] - weakest["win_rate"],
        "leader_win_rate": sums.rate(arm, Measure.OFFSET_WON),
        "dealer_win_rate": sums.rate(arm, Measure.SEAT_WON + dealer),
        "win_luck": luck(Measure.POOR_WON, Measure.RICH_WON) * -1,
    }
    whole_table = losing if names_losers(table.rules) else dict.fromkeys(losing, MISSING)
    whole_table |= (winning if with_wins else {}) | {
        "mean_turns": sums.ratio(arm, Measure.TURNS, Measure.FINISHED),
        "mean_pickups": sums.ratio(arm, Measure.PICKUPS, Measure.FINISHED),
        "unfinished_rate": Statistic(1, {}, (1, 1)) - sums.rate(arm, Measure.FINISHED),
    }
    found: Measures = {(key, name): rates[entrant][key] for key in rates[0] for entrant, name in enumerate(names)}
    return found | {(key, None): figure for key, figure in whole_table.items()}


def _measures_by_arm(sums: Sums, extremes: Extremes) -> list[Measures]:
    """Where either side of a comparison has no loser, it is made in wins."""
    has_loser = [names_losers(arm.rules) for arm in sums.arms]
    return [
        _measures(sums, arm, extremes, with_wins=not (has_loser[0] and has_loser[arm] if arm else all(has_loser)))
        for arm in range(len(has_loser))
    ]


def effect_rows(sums: Sums, extremes: Extremes) -> list[Row]:
    """Each rule set against the base."""
    base, *changed = _measures_by_arm(sums, extremes)
    comparisons = sum(not math.isnan((figure - base[key]).value) for each in changed for key, figure in each.items())
    return [
        {"rule": arm.rules.name, "measure": key[0], "strategy": key[1]}
        | sums.estimate(base[key]).columns("base")
        | sums.estimate(figure).columns("value")
        | sums.estimate(figure - base[key], comparisons).columns("diff")
        for arm, measures in zip(sums.arms[1:], changed, strict=True)
        for key, figure in measures.items()
    ]


def interaction_rows(sums: Sums, extremes: Extremes) -> list[Row]:
    """The last arm, which plays all the rules together, against the sum of their single effects."""
    base, *changed = _measures_by_arm(sums, extremes)
    shared = [key for key in base if all(key in each for each in changed)]
    rows = []
    for key in shared:
        *singles, together = (each[key] - base[key] for each in changed)
        rows.append(
            {"rule": sums.arms[-1].rules.name, "measure": key[0], "strategy": key[1]}
            | sums.estimate(together, len(shared)).columns("together")
            | sums.estimate(total(singles), len(shared)).columns("sum")
            | sums.estimate(together - total(singles), len(shared)).columns("diff")
        )
    return rows


def status_row(sums: Sums, arm: int) -> Row:
    """Whether the table made any use of this arm's rules, since an unused rule must not pass for one with no effect."""
    base, rules = sums.arms[0].rules, sums.arms[arm].rules
    uses = sums.counters(0).sum(axis=0) + sums.counters(arm).sum(axis=0)
    idle = {
        phrase: None
        for setting, (counter, phrase) in _OPTIONAL_MOVES.items()
        if value_of(rules, setting) != value_of(base, setting) and not uses[counter]
    }
    traces = [Measure.TURNS, *(Measure.LOST + entrant for entrant in set(sums.arms[0].entrants))]
    differences = [sums.rate(arm, measure) - sums.rate(0, measure) for measure in traces]
    # Unfinished games leave no length, so where none finished they would all look alike.
    unused = sums.count(0, Measure.FINISHED) and not any(each.value or sums.variance(each) for each in differences)
    note = f"no strategy at this table ever {listed(idle, 'or')}" if idle else None
    if unused:
        note = f"{note or 'no strategy at this table used it'}, so every game went as before"
    status = "unused" if unused else "measured"
    same_deals = (rules.decks, rules.jokers) == (base.decks, base.jokers)
    return {"rule": rules.name, "status": status, "same_deals": same_deals, "note": note}

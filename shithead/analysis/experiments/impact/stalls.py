"""Whether rules let a game go on for ever. A good player steers out of a circle, so this is asked of plain ones."""

from collections.abc import Sequence

from ....play.arm import Arm
from ....sim.codes import Measure
from ....sim.rules.schema import Rules
from ....strategies.lookup import load_strategy
from ...design import Link, design
from ...estimates import Estimate
from ...rates import unfinished_rate
from ...session import Session

MOST_GAMES = 100_000
TIMES_MORE_GAMES = 3  # than for the other figures, since these are quick and stalls are rare


def stall_rates(session: Session, rule_sets: Sequence[Rules], players: int, deals: int) -> list[Estimate]:
    """The share of games left unfinished at a table of `lowest`, under each rule set."""
    if session.interrupted:
        return [Estimate()] * len(rule_sets)
    arms = [Arm.mixed(rules, [load_strategy("lowest")] * players) for rules in rule_sets]
    links = [Link([arm], [Measure.FINISHED]) for arm in range(len(arms))]
    games = min(TIMES_MORE_GAMES * deals, MOST_GAMES)
    sums = session.play(design(arms, links), games, fresh=True, label="Looking for stalls")
    return [unfinished_rate(sums, arm) for arm in range(len(arms))]

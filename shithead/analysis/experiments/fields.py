"""A player that was made for some fields, beside its baseline: what `learn` and `tune` share."""

from collections.abc import Sequence

from ...play.arm import Arm
from ...sim.rules.schema import Rules
from ...strategies.lookup import load_strategy
from ...strategies.strategy import Strategy, play_alike
from ..design import Design
from ..estimates import Sums
from ..rates import candidate_row, comparing
from ..session import Session
from ..study import Row

Field = tuple[int, Strategy]  # a table size, and what the other seats play
MOST_AMONG_EXPERTS = 10_000  # deals in all, since a table of networks is slow


def paired(rules: Rules, pair: Sequence[Strategy], fields: Sequence[Field]) -> Design:
    """Two arms for each field: the player, and then its baseline."""
    return comparing([Arm.one_among(rules, one, others, size) for size, others in fields for one in pair])


def paired_rows(sums: Sums) -> list[Row]:
    return [
        candidate_row(sums, number, number | 1, len(sums.arms) // 2) | {"against": arm.chairs[1].name}
        for number, arm in enumerate(sums.arms)
    ]


def good_play(
    session: Session, rules: Rules, pair: Sequence[Strategy], fields: Sequence[Field], deals: int
) -> list[Row]:
    """What exploits one field may do badly among experts, so it is measured there, unless they were a field."""
    expert, sizes = load_strategy("expert"), dict.fromkeys(size for size, _ in fields)
    if any(play_alike(others, expert) for _, others in fields):
        return []
    table, deals = paired(rules, pair, [(size, expert) for size in sizes]), min(deals, MOST_AMONG_EXPERTS // len(sizes))
    return paired_rows(session.play(table, deals, fresh=True, label="Measuring among experts"))

"""A player that was made for some fields, beside its baseline: what `learn` and `tune` share."""

from collections.abc import Sequence

from ...play.arm import Arm
from ...sim.rules.schema import Rules
from ...strategies.lookup import load_strategy
from ...strategies.strategy import Strategy, play_alike
from ..design import Design
from ..estimates import Sums
from ..inputs import Inputs
from ..rates import candidate_row, comparing
from ..session import Session
from ..study import Row

Field = tuple[int, Strategy]  # a table size, and what the other seats play
MOST_AMONG_GOOD = 10_000  # deals in all, since a table of networks is slow


def paired(rules: Rules, pair: Sequence[Strategy], fields: Sequence[Field]) -> Design:
    """Two arms for each field: the player, and then its baseline."""
    return comparing([Arm.one_among(rules, one, others, size) for size, others in fields for one in pair])


def paired_rows(sums: Sums) -> list[Row]:
    return [
        candidate_row(sums, number, number | 1, len(sums.arms) // 2) | {"against": arm.chairs[1].name}
        for number, arm in enumerate(sums.arms)
    ]


def good_player(given: Inputs, seated: Sequence[Strategy]) -> Strategy:
    """The champion only beside its own kind, since a call that names frozen players keeps its figures."""
    is_new = any(each.network and each.network.weights.version > 1 for each in seated)
    return load_strategy(given["good"] or ("champion" if is_new else "expert"))


def good_play(
    session: Session, rules: Rules, pair: Sequence[Strategy], fields: Sequence[Field], good: Strategy, deals: int
) -> list[Row]:
    """What exploits one field may do badly among good players, so it is measured there, unless they were a field."""
    sizes = dict.fromkeys(size for size, _ in fields)
    if any(play_alike(others, good) for _, others in fields):
        return []
    table, deals = paired(rules, pair, [(size, good) for size in sizes]), min(deals, MOST_AMONG_GOOD // len(sizes))
    return paired_rows(session.play(table, deals, fresh=True, label="Measuring among good players"))

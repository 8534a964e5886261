"""The story for each kind of result."""

from collections.abc import Callable

from ...analysis.study import Study
from . import advise, compare, guide, impact, run, swap, tournament, tune
from .story import Story

TELLERS: dict[str, Callable[[Study], Story]] = {
    "run": run.tell,
    "compare": compare.tell,
    "grid": compare.tell_grid,
    "impact": impact.tell,
    "tournament": tournament.tell,
    "swap": swap.tell,
    "swap-chart": swap.tell_chart,
    "advise": advise.tell,
    "tune": tune.tell,
    "guide": guide.tell,
}

"""The story for each kind of result."""

from collections.abc import Callable

from ...analysis.study import Study
from . import advise_section as advise
from . import compare_section as compare
from . import guide_section as guide
from . import impact_section as impact
from . import run_section as run
from . import swap_section as swap
from . import tournament_section as tournament
from . import tune_section as tune
from .story import Story

SECTIONS: dict[str, Callable[[Study], Story]] = {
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

"""The chapter for each kind of result."""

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
from .chapter import Chapter

SECTIONS: dict[str, Callable[[Study], Chapter]] = {
    "run": run.chapter,
    "compare": compare.chapter,
    "grid": compare.grid_chapter,
    "impact": impact.chapter,
    "tournament": tournament.chapter,
    "swap": swap.chapter,
    "swap-chart": swap.chart_chapter,
    "advise": advise.chapter,
    "tune": tune.chapter,
    "guide": guide.chapter,
}

"""All that the rest of the program may use of the kernel, beside `codes`, `boards` and the engines."""

# ruff: noqa: F401

from .kernel import entries
from .kernel.bits import count_of, one
from .kernel.entries.move_log import ANSWER_MISSING
from .kernel.entries.single_game import AFTER_EXCHANGE, AT_OPENING, IN_PLAY
from .kernel.entries.wording import OVERRUN
from .kernel.game.refusals import GAME_OVER, REFUSALS
from .kernel.layout import (
    ARM,
    CHART_ROW,
    PLAN,
    Array,
    Board,
    Cards,
    Effort,
    LoggedMove,
    Move,
    Sample,
    Teaching,
    TrainingSpace,
    UpperLayers,
    aligned_zeros,
    empty_nets,
    field_name,
    new_workspace,
    stacked_nets,
    workspace_for,
)
from .kernel.moves import count_in, exchange_for, kind_of, rank_of, reason_of, without_reason
from .kernel.policies.facts import FACT_CODES, NEED_MEMORY
from .kernel.policies.observation import PLAYER_COLUMNS, TABLE_COLUMNS
from .library.loader import native

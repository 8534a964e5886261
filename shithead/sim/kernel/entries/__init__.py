"""What Python calls. Each entry has a plain C signature, which its annotations give."""

from collections.abc import Callable
from typing import Any

from ..builds import FEATURES, Features
from .bulk import play
from .judging import judge
from .many_games import advance, deal, observe
from .move_log import log
from .practice import descend, fit, practise
from .single_game import apply, choose, evaluate, know, legal, rethink, set_up
from .trials import play_out, play_out_for_real
from .wording import spell

_OF_PLAY = deal, set_up, know, legal, apply, advance, observe, evaluate, choose, rethink, play, log, spell
_OF_JUDGING = play_out, play_out_for_real, judge
BUILDS: dict[str, tuple[Features, tuple[Callable[..., Any], ...]]] = {
    "lean": (frozenset(), (play,)),  # strategies of clauses in bulk, under the usual kinds of rule
    "full": (FEATURES, (*_OF_PLAY, *_OF_JUDGING, practise, fit, descend)),
}

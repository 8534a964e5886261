"""What Python calls. Each entry has a plain C signature, which its annotations give."""

from .bulk import play
from .many_games import advance, deal, observe
from .move_log import log
from .practice import descend, fit, practise
from .single_game import apply, choose, evaluate, legal, set_up
from .trials import play_out
from .wording import spell

ENTRIES = (
    deal,
    set_up,
    legal,
    apply,
    advance,
    observe,
    evaluate,
    choose,
    play,
    play_out,
    log,
    spell,
    practise,
    fit,
    descend,
)

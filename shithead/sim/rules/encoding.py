"""A rule set as the struct that the kernel reads."""

from functools import lru_cache

import numpy as np

from ..cards import packed, rank_mask
from ..kernel.codes import ALL_RANKS, RANKS
from ..kernel.layout import RULES, Array, field_name
from .powers import CLEARING, POWERS, REDIRECTING
from .ranks import goes_on, pack_of, ranks_in_play, ranks_with
from .schema import SETTINGS, Rules, changed_settings, code_of
from .settings import A_TURN


@lru_cache(maxsize=256)
def encode_rules(rules: Rules) -> Array:
    """An array of one struct, which callers share and must not change."""
    encoded: Array = np.zeros(1, RULES)
    for key, setting in SETTINGS.items():
        encoded[key] = code_of(key, getattr(rules, key)) if setting.choices else getattr(rules, key)
    for name, powers in {
        **{power: [power] for power in POWERS},
        "clearing": CLEARING,
        "redirecting": REDIRECTING,
    }.items():
        encoded[field_name(name)] = rank_mask(ranks_with(rules, *powers))
    encoded["powerless"] = rank_mask(ranks_in_play(rules)) & ~rank_mask(ranks_with(rules, *POWERS))
    encoded["pack"] = packed(pack_of(rules))

    ranks, eventful = range(RANKS), ranks_with(rules, *CLEARING, *REDIRECTING)
    counts_through = rules.four_of_a_kind == "through-transparent" and ranks_with(rules, "transparent")
    encoded["eventful_run"] = [1 if rank in eventful or counts_through else 4 for rank in ranks]
    encoded["legal_on"] = [*(rank_mask(r for r in ranks if goes_on(rules, r, top)) for top in ranks), ALL_RANKS]
    return encoded


def fits_short_path(rules: Rules) -> bool:
    """Whether turns are as the kernel's short path plays them. Any other change to a turn takes the long one."""
    in_turns = {key for key in changed_settings(rules) if SETTINGS[key].moment == A_TURN}
    return in_turns <= {"voluntary_pickup", "face_up_pickup"}

"""A rule set as the record that the kernel reads."""

from functools import lru_cache

import numpy as np

from ..cards import packed, rank_mask
from ..kernel.codes import ALL_COPIES, ALL_RANKS, NO_RANK, RANKS
from ..kernel.layout import RULES, Array
from .schema import Rules, baseline_order, goes_on, pack_of, ranks_in_play, ranks_with
from .settings import POWERS, SETTINGS

STRONG_RANKS = 3


def _unions(masks: list[int]) -> list[int]:
    """For each subset of `masks`, numbered by its bits, their union."""
    unions = [0]
    for mask in masks:
        unions += [union | mask for union in unions]
    return unions


@lru_cache(maxsize=256)
def encode_rules(rules: Rules) -> Array:
    """An array of one record, which callers share and must not change."""
    encoded: Array = np.zeros(1, RULES)
    fields = encoded.dtype.names
    for key, setting in SETTINGS.items():
        if key in fields:
            encoded[key] = setting.choices.index(getattr(rules, key)) if setting.choices else getattr(rules, key)
    for power in POWERS:
        if (key := power.replace("-", "_")) in fields:
            encoded[key] = rank_mask(ranks_with(rules, power))
    moving = [name for name, power in POWERS.items() if power.group in ("turn", "direction")]
    encoded["redirecting"] = rank_mask(ranks_with(rules, "give-pile", *moving))
    encoded["powerless"] = rank_mask(ranks_in_play(rules)) & ~rank_mask(ranks_with(rules, *POWERS))
    encoded["strong"] = rank_mask(baseline_order(rules)[-STRONG_RANKS:])
    encoded["pack"] = packed(pack_of(rules))

    ranks = range(RANKS)
    encoded["usual_copies"] = [1 if rank in ranks_with(rules, "wild") else ALL_COPIES for rank in ranks]
    eventful = ranks_with(rules, "burn", "give-pile", *moving)
    counts_through = rules.four_of_a_kind == "through-transparent" and ranks_with(rules, "transparent")
    encoded["eventful_run"] = [1 if rank in eventful or counts_through else 4 for rank in ranks]
    encoded["legal_on"][0, :NO_RANK] = [rank_mask(r for r in ranks if goes_on(rules, r, top)) for top in ranks]
    encoded["legal_on"][0, NO_RANK] = ALL_RANKS
    never_blocks = encoded["burn"][0] | encoded["redirecting"][0]
    tops = [rank_mask(top for top in ranks if goes_on(rules, rank, top)) for rank in ranks]
    for key, masks in (("answered_by_low", tops[:8]), ("answered_by_high", tops[8:])):
        encoded[key] = np.array(_unions(masks)) & ~encoded["transparent"][0] | never_blocks
    return encoded

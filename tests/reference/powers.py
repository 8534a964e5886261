"""The powers and their groups."""

from .cards import RANKS

# Seeded tables and strategies are drawn from these five lists, so adding to one changes them all.
PILE_POWERS = ["reset", "burn", "transparent", "lower", "strictly-lower", "give-pile"]
TURN_POWERS = ["skip", "skip-each", "again"]
DIRECTION_POWERS = ["reverse", "reverse-each"]
POWER_GROUPS = [["wild"], PILE_POWERS, TURN_POWERS, DIRECTION_POWERS]
JOKER_PILE_POWERS = ["reset", "burn", "transparent", "give-pile"]

ALL_POWER_GROUPS = [
    ["wild"],
    ["any"],
    [*PILE_POWERS, "call"],
    [*TURN_POWERS, "mimic"],
    [*DIRECTION_POWERS, "choose-direction", "mimic"],
]
POWERS = {power for group in ALL_POWER_GROUPS for power in group}
TURN_AND_DIRECTION_POWERS = {*TURN_POWERS, *DIRECTION_POWERS, "choose-direction"}

# Such as "8 8", with its rank.
BY_COUNT_NAMES = {" ".join([rank] * count): rank for rank in RANKS for count in (2, 3, 4)}


def has_any(powers, wanted):
    return any(power in wanted for power in powers)


def shares_a_group(power, others):
    return any(power in group and has_any(others, group) for group in ALL_POWER_GROUPS)

"""How strong are the champion and the grandmaster? `python training/check_champion.py [PART...]` prints the figures.

No training game was dealt from these seeds, or played at the tables that are kept out.
"""

from statistics import mean

from check_expert import among, show
from parts import run_parts
from tables import HIGH_POWERS, kept_out

from shithead import load_rules
from shithead.sim.rules.loader import presets


def classic():
    for field in ("expert", "lowest", "sharp"):
        show(f"classic, among {field}", *(among("champion", field, players, 40_000) for players in (2, 4)))
    show(
        "first-wins, among lowest: does not win",
        among("champion", "lowest", 4, 40_000, load_rules("classic", "first-wins")),
    )


def other_presets():
    for name in list(presets())[1:]:
        show(f"{name}, among expert", *(among("champion", "expert", players, 12_000, name) for players in (2, 4)))


def other_rules():
    """Of four who play to the first out, nobody is the loser and three in four fail, so those tables stand apart."""
    for name, powers in HIGH_POWERS.items():
        show(name, *(among("champion", "lowest", players, 4000, {"powers": powers}) for players in (2, 4)))
    of_two, of_four, first_wins = [], [], []
    for rules in kept_out() + kept_out(1):
        show(
            f"{rules.name} ({rules.end})", *(row := [among("champion", "lowest", size, 4000, rules) for size in (2, 4)])
        )
        of_two.append(row[0][0]), (of_four if rules.end == "last-loses" else first_wins).append(row[1][0])
    for pick in min, mean, max:
        print(pick.__name__, [round(pick(each), 1) for each in (of_two, of_four, first_wins)])


def grandmaster():
    for field, games in ("expert", 1500), ("master", 800), ("champion", 800):
        show(f"grandmaster against {field}", among("grandmaster", field, 2, games))


if __name__ == "__main__":
    run_parts(__doc__, classic, other_presets, other_rules, grandmaster)

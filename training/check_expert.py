"""How strong are the learned players? `python training/check_expert.py [PART...]` prints the manual's figures.

No training game was dealt from these seeds.
"""

from statistics import mean

from parts import run_parts
from tables import kept_out

from shithead import compare, load_rules, load_strategy, run
from shithead.sim.rules.loader import presets
from shithead.strategies.lookup import built_in

SEED = 2026
SIZES = 2, 3, 4, 5
LEVELS = "easy", "medium", "hard", "expert"
READABLE = [name for name, each in built_in().items() if not (each.network or each.playouts)]


def among(player, field, players, games, rules="classic"):
    """The share of games that the player fails in, and its margin. Under `first-wins` it fails unless it wins."""
    result = run(strategies=[player, field], players=players, games=games, rules=rules, seed=SEED, progress=False)
    row, wins = result.strategies.row(0, named=True), result.rules.end == "first-wins"
    rate, stem = (1 - row["win_rate"], "win") if wins else (row["loss_rate"], "loss")
    return 100 * rate, 50 * (row[f"{stem}_high"] - row[f"{stem}_low"])


def show(label, *figures):
    print(f"| {label} | " + " | ".join(f"{rate:.1f}% ±{margin:.1f}" for rate, margin in figures) + " |", flush=True)


def classic():
    for field, games, sizes in ("lowest", 40_000, (2, 4)), ("sharp", 40_000, (2, 4)), ("playout", 2000, (2,)):
        show(f"classic, among {field}", *(among("expert", field, players, games) for players in sizes))


def other_rules():
    for tables in list(map(load_rules, presets()))[1:], kept_out(), kept_out(1):
        among_lowest(tables)


def among_lowest(tables):
    rows = []
    for rules in tables:
        rows.append([among("expert", "lowest", players, 2000, rules) for players in (2, 4)])
        show(f"{rules.name} ({rules.end})", *rows[-1])
    # Of four who play to the first out, nobody is the loser and three in four fail, so those tables stand apart.
    of_four = [row[1] for row, rules in zip(rows, tables, strict=True) if rules.end == "last-loses"]
    for pick in mean, max:
        print(pick.__name__, [round(pick(rate for rate, _ in each), 1) for each in ([row[0] for row in rows], of_four)])


def fair_share():
    """For each table size, the field and preset in which the top of its interval is highest."""
    for players in SIZES:
        worst = max(
            (sum(among("expert", field, players, 700, rules)), field, rules)
            for rules in presets()
            for field in READABLE
        )
        print(f"{players} players, fair share {100 / players:.1f}%: at most {worst[0]:.1f}%, among", *worst[1:])


def unfinished():
    tables = [(rules, players) for rules in presets() for players in SIZES]
    results = [run(strategies="expert", rules=rules, players=size, games=4000, seed=SEED) for rules, size in tables]
    print(sum(each.unfinished for each in results), "of", sum(each.games for each in results), "games were unfinished")
    print("mean turns:", {table: round(each.mean_turns) for table, each in zip(tables, results, strict=True)})


def levels():
    for rules in presets():
        for players in 2, 4:
            figures = (among(player, "lowest", players, 4000, rules) for player in ("hasty", *LEVELS))
            show(f"{rules}, {players} players: hasty, {', '.join(LEVELS)}", *figures)


def master(games=1000):
    result = compare("expert", load_strategy("master"), against="expert", players=2, games=games, seed=SEED)
    print(result.candidates.select("name", "^loss_.*$", "^diff.*$"))


if __name__ == "__main__":
    run_parts(__doc__, classic, other_rules, fair_share, unfinished, levels, master)

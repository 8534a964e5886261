"""One small experiment of each kind, with strategies whose play is settled."""

import sys

import shithead
from shithead.analysis.experiments.tune.tune import FEWEST_GAMES

TABLE = ("lowest", "hasty", "random")
SEATED = [word for name in TABLE for word in ("-s", name)]
COMMANDS = {
    "run": ["run", *SEATED],
    "compare": ["compare", *TABLE, "-p", "2,4"],
    "grid": ["compare", "--grid", "tens=2,8", "--grid", "pickup=0,3"],
    "impact": ["impact", "seven-lower", "first-wins", "no-swap", "two-decks", "no-voluntary-pickup", *SEATED],
    "combined": ["impact", "seven-lower", "eight-skips", "--combine", *SEATED],
    "tournament": ["tournament", *TABLE],
}
EVERY_KIND = COMMANDS | {
    "swap": ["swap", "3 3 7 K A 10"],
    "chart": ["swap", "--chart", "--rules", "small.toml"],
    "advise": ["advise", "--hand", "4 4 10"],
    "tune": ["tune"],
    "learn": ["learn", "--against", "lowest"],
    "guide": ["guide", "--search-games", str(FEWEST_GAMES)],
}
SMALL_DEAL = {"name": "small", "hand": 1, "face_up": 1}  # what small.toml must hold; it has few deals to chart
SIM = [sys.executable, "-m", "shithead"]


def play(kind, strategies=TABLE, **options):
    options = {"seed": 1, "jobs": 1} | ({} if "precision" in options else {"games": 300}) | options
    match kind:
        case "run":
            return shithead.run(strategies=strategies, **options)
        case "compare":
            return shithead.compare(*strategies, **{"players": (2, 4)} | options)
        case "grid":
            return shithead.compare(strategy=strategies[0], grid=["tens=2,8", "pickup=0,3"], **options)
        case "impact":
            return shithead.impact(*COMMANDS[kind][1:6], strategies=strategies, **options)
        case "combined":
            return shithead.impact("seven-lower", "eight-skips", combine=True, strategies=strategies, **options)
        case "swap":
            return shithead.swap(EVERY_KIND[kind][1], **options)
        case "chart":
            rules = options.pop("rules", {})
            return shithead.swap(chart=True, rules=SMALL_DEAL | rules if isinstance(rules, dict) else rules, **options)
        case "advise":
            return shithead.advise(hand=EVERY_KIND[kind][2], **options)
        case "tune":
            return shithead.tune(**options | {"games": max(options["games"], FEWEST_GAMES)})
        case "learn":
            return shithead.learn(against="lowest", **options)
        case "guide":
            return shithead.guide(search_games=FEWEST_GAMES, **options)
    return shithead.tournament(*strategies, **options)


def figures_of(result):
    """All but the speed, from a result or its JSON."""
    figures = result if isinstance(result, dict) else result.to_dict()
    return {key: value for key, value in figures.items() if key not in ("games_per_second", "reproduced")}


def contents_of(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}

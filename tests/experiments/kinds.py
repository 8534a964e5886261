"""One small experiment of each kind, with strategies whose play is settled."""

import sys

import shithead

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
    return shithead.tournament(*strategies, **options)


def figures_of(result):
    """All but the speed, from a result or its JSON."""
    figures = result if isinstance(result, dict) else result.to_dict()
    return {key: value for key, value in figures.items() if key not in ("games_per_second", "reproduced")}


def contents_of(folder):
    return {path.relative_to(folder): path.is_file() and path.read_bytes() for path in folder.rglob("*")}

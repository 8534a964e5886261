"""The kernel's speed, as ratios within one run: `python benchmarks/kernel.py`. Keep the machine idle.

It needs a C compiler. The comparison with OpenSpiel is made only if `pip install open-spiel` has been run.
"""

import importlib.util
import json
import subprocess
import tempfile
import time
from pathlib import Path
from statistics import median

from measuring import print_table, ratio, side_by_side

import shithead

ROUNDS = 9
GAMES = 600_000
PUB = "jump-in-fours", "joker-duel", "stacking"
HOUSE_RULES = "joker-any", "three-of-a-kind", "fours-go-anywhere", "any-run"


def run(strategy="lowest", jobs=1, games=GAMES, **table):
    return shithead.run(games=games, strategies=strategy, jobs=jobs, seed=1, progress=False, **table)


def moves_a_second(result):
    moves = result.mean_turns * (result.games - result.unfinished) + result.rules.max_turns * result.unfinished
    return result.games_per_second * moves / result.games


def hard_wired(program):
    output = subprocess.run([program, "4", str(GAMES)], capture_output=True, check=True).stdout
    return json.loads(output)["games_per_second"]


def crazy_eights(seconds=0.7):
    """Random bots in OpenSpiel's own C++ loop. Its deals and draws count as moves too, which favours it."""
    import pyspiel

    game = pyspiel.load_game("crazy_eights", {"players": 4})
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(4)]
    moves, playing = 0, 0.0
    while playing < seconds:
        state = game.new_initial_state()
        start = time.perf_counter()
        pyspiel.evaluate_bots(state, bots, moves)
        playing += time.perf_counter() - start
        moves += state.move_number()
    return moves / playing


def main():
    run(games=GAMES), run(games=1, with_=PUB), run(["expert", "lowest"], games=1)
    turns = run().mean_turns
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "ceiling")
        subprocess.run(["cc", "-O3", "-march=native", Path(__file__).with_name("ceiling.c"), "-o", program], check=True)
        measures = {
            "c": lambda: hard_wired(program) * turns,
            "lowest": lambda: moves_a_second(run()),
            "online": lambda: moves_a_second(run(rules="online")),
            "pub": lambda: moves_a_second(run(with_=PUB, games=GAMES // 2)),
            "sharp": lambda: moves_a_second(run("sharp", games=GAMES // 2)),
            "brief": lambda: moves_a_second(run("sharp", games=GAMES // 2, rules={"max_turns": 400})),
            "expert": lambda: run(["expert", "lowest"], games=GAMES // 75).games_per_second * turns,
            "two": lambda: moves_a_second(run(jobs=2, games=3 * GAMES)),
        }
        measures |= {rule: lambda rule=rule: moves_a_second(run(with_=rule, games=GAMES // 3)) for rule in HOUSE_RULES}
        if importlib.util.find_spec("pyspiel"):
            measures["peer"] = crazy_eights
        speeds = side_by_side(measures, ROUNDS)

    def millions(name, per=1):
        return f"{median(speeds[name]) / per / 1e6:.2f} million"

    rows = [
        ("one core, four `lowest`, games a second", millions("lowest", turns), ""),
        ("hard-wired C, games a second", millions("c", turns), ""),
        ("one core against hard-wired C", f"{ratio(speeds, 'lowest', 'c'):.2f}", "0.85"),
        ("four `sharp` against four `lowest`, in moves", f"{ratio(speeds, 'sharp', 'lowest'):.2f}", "0.4"),
        (
            "the same with `max_turns = 400`, which leaves out circling games",
            f"{ratio(speeds, 'brief', 'lowest'):.2f}",
            "",
        ),
        ("`online` against `classic`, in moves", f"{ratio(speeds, 'online', 'lowest'):.2f}", "0.8"),
        (f"with {', '.join(PUB)} against `classic`, in moves", f"{ratio(speeds, 'pub', 'lowest'):.2f}", "0.5"),
        *((f"with {rule}, likewise", f"{ratio(speeds, rule, 'lowest'):.2f}", "0.4") for rule in HOUSE_RULES),
        (
            "one `expert` among three `lowest` against four, in games",
            f"1/{ratio(speeds, 'lowest', 'expert'):.0f}",
            "1/75",
        ),
        ("two workers against one", f"{ratio(speeds, 'two', 'lowest'):.2f}", "1.85"),
    ]
    if "peer" in speeds:
        against = f"moves a second against OpenSpiel's `crazy_eights` ({millions('peer')})"
        rows.append((against, f"{ratio(speeds, 'lowest', 'peer'):.0f}", "30"))
    print_table(rows)


if __name__ == "__main__":
    main()

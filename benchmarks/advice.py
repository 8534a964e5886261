"""What does following `advise` cost? `python benchmarks/advice.py` takes about a quarter of an hour on two cores.

The positions come from games among `champion`. Each legal move is played to the end by `champion`, on deals of another
seed. One half of those names the best move and the other half prices the advice against it, and then the other way
round, so that picking the best of noisy figures does not inflate the costs.
"""

import random
import time
from math import sqrt
from statistics import mean, median, stdev

from measuring import print_table

from shithead import Game, advise

POSITIONS, ROLLOUTS = 200, 1500  # for each move, in each half


def position(number):
    """A choice drawn at random from one game, of two and four players in turn."""
    game, choices = Game.deal(seed=77, game=number, players=2 + number % 2 * 2, strategies="champion"), []
    while not game.over:
        choices += [game.copy()] * (len(game.legal_moves()) > 1)
        game.play()
    return random.Random(number).choice(choices)


def main():
    costs, seconds = {"default": [], "lowest": []}, []
    for number in range(1, POSITIONS + 1):
        game, started = position(number), time.perf_counter()
        advised = {"default": advise(game, seed=number, progress=False).best}
        seconds.append(time.perf_counter() - started)
        advised["lowest"] = advise(game, policy="lowest", seed=number, progress=False).best
        judged = (
            advise(game, to_end=True, games=ROLLOUTS, seed=1000 * half + number, progress=False) for half in (1, 2)
        )
        one, other = (dict(each.moves.select("move", "loss_rate").rows()) for each in judged)
        best = (one[min(other, key=other.get)] + other[min(one, key=one.get)]) / 2
        for policy, move in advised.items():
            costs[policy].append(100 * ((one[move] + other[move]) / 2 - best))

    def shown(values):
        return f"{mean(values):.2f} ±{1.96 * stdev(values) / sqrt(len(values)):.2f}"

    print_table(
        [
            ("the default advice, in points a move", shown(costs["default"]), ""),
            ("`--policy lowest`", shown(costs["lowest"]), ""),
            ("the difference", shown([b - a for a, b in zip(*costs.values(), strict=True)]), "over 0"),
            ("the default advice, median seconds", f"{median(seconds):.2f}", "1"),
        ]
    )


if __name__ == "__main__":
    main()

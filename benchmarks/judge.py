"""How quick are the champion and the judge? `python benchmarks/judge.py` takes about three minutes.

Hints and advice are timed at the choices of a `medium` among others like it, at tables of two and of four in turn.
"""

import resource
import sys
import time
from statistics import median

from measuring import print_table, ratio, side_by_side

from shithead import Game, advise, review, run

GAMES, ADVISED_IN_A_GAME = 12, 8


def timed(call, *arguments, **keywords):
    started = time.perf_counter()
    call(*arguments, **keywords)
    return time.perf_counter() - started


def speed(player, players):
    return lambda: run(strategies=player, players=players, games=3000, seed=1, progress=False).games_per_second


def spread(seconds):
    return f"{median(seconds):.2f} s, at most {max(seconds):.2f} s"


def main():
    measures = {(player, size): speed(player, size) for size in (2, 4) for player in ("champion", "expert")}
    speeds, hints, advice, reviews = side_by_side(measures, 3), [], [], []
    for number in range(1, GAMES + 1):
        game, choices = Game.deal(seed=77, game=number, players=2 + number % 2 * 2, strategies="medium"), []
        while not game.over:
            choices += [game.copy()] * (len(game.legal_moves()) > 1)
            game.play()
        hints += [timed(each.chances, depth="normal") for each in choices]
        spaced = choices[:: -(len(choices) // ADVISED_IN_A_GAME or 1)]  # from the end, so that endings are among them
        advice += [timed(advise, each, seed=1, progress=False) for each in spaced]
        reviews.append(timed(review, game, progress=False))
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print_table(
        [
            *(
                (
                    f"{size} of `champion` against {size} of `expert`, in games a second",
                    f"{ratio(speeds, ('champion', size), ('expert', size)):.2f}",
                    "0.5",
                )
                for size in (2, 4)
            ),
            (f"a hint, at {len(hints):,} choices", spread(hints), "0.3 s"),
            (f"`advise`, at {len(advice)} of them", spread(advice), "2 s"),
            (f"`review` of every seat, in {GAMES} games", spread(reviews), "5 s"),
            ("the most memory", f"{megabytes:.0f} MB", "500 MB"),
        ]
    )


if __name__ == "__main__":
    main()

"""How right is the judge? `python training/check_judge.py [PART...]` prints the manual's figures.

`judge_error.py` must cover what all but the first part finds.
"""

import random
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import count, islice

import joblib
import numpy as np
from parts import run_parts

from shithead import Game, advise, load_strategy
from shithead.play.game import boards_of
from shithead.play.judge import DEPTHS, HORIZON, SOLVED, Budget, Judge
from shithead.play.judge_error import ONE_SIDED, of_playouts, spread_at
from shithead.sim.codes import CERTAIN, TO_THE_END
from shithead.sim.rules.loader import presets

SEED = 2026
CHAMPION = load_strategy("champion")
JUDGE, NORMAL = Judge(CHAMPION), DEPTHS["normal"]
ALL_THE_ROOM = Budget(2**21, 0, 0)


def in_parallel(work, items):
    with ThreadPoolExecutor(joblib.cpu_count()) as threads:
        return [each for each in threads.map(work, items) if each is not None]


def cards_in_play(view):
    return len(view.pile) + sum(seat.hand_size + len(seat.face_up) + seat.face_down_size for seat in view.seats)


def players_in(view):
    return sum(not seat.out for seat in view.seats)


def decisions(is_wanted):
    """One from each game that has any, under the presets in turn, half of them classic."""
    for number in count(1):
        rng, chosen, wanted = random.Random(number), None, 0
        table = {"rules": rng.choice(["classic", rng.choice(list(presets()))]), "players": rng.choice([2, 3, 4])}
        game = Game.deal(seed=SEED, game=number, strategies=rng.choice(["champion", "expert", "medium"]), **table)
        while not game.over and game.turns < 400:
            if len(boards_of(game).legal()) > 1 and is_wanted(game.view()):
                wanted += 1
                chosen = chosen if rng.randrange(wanted) else game.copy()
            game.play()
        if chosen:
            yield chosen


def solved_endings(fewest, most):
    """Games in which the choice matters, with the true chance of each move. None can be stalled."""
    for game in decisions(
        lambda view: players_in(view) == 2 and fewest <= cards_in_play(view) + 99 * view.stock_size <= most
    ):
        boards = boards_of(game)
        if (found := JUDGE.ending(boards, boards.legal(), ALL_THE_ROOM)) and found.method == SOLVED:
            truth = np.array([each.losing for each in found.moves])
            if np.ptp(truth) > 0.001 and all(each.losing - each.at_best < 1e-4 for each in found.moves):
                yield game, truth


@cache
def solved(fewest, most, size):
    return list(islice(solved_endings(fewest, most), size))


def show(label, costs):
    print(f"{label}: {100 * np.mean(costs):.2f} ±{196 * np.std(costs) / len(costs) ** 0.5:.2f} points", flush=True)


def small_endings(size=500):
    endings = solved(0, 12, size)
    for player in ("lowest", "expert", "master", "champion", "grandmaster"):
        costs = [truth[game.legal_moves().index(game.suggest(player).move)] - truth.min() for game, truth in endings]
        show(f"a move costs {player}", costs)
    worst = 0
    for game, truth in endings:
        rates = dict(advise(game, progress=False).moves.select("move", "loss_rate").rows())
        worst = max(worst, *(abs(rates[move] - true) for move, true in zip(game.legal_moves(), truth, strict=True)))
    print(f"advice is at most {100 * worst:.3f} points out")


def show_errors(label, answers):
    """Each answer has the true chances of a position's moves, those found, and the margins of one and between two."""
    costs, gaps, margins, apart = [], [], [], []
    for truth, chances, own, between in answers:
        best = chances.argmin()
        costs.append(truth[best] - truth.min())
        gaps, margins = [*gaps, *abs(chances - truth)], [*margins, *own]
        apart += list(
            np.delete((chances - chances[best] - truth + truth[best]) / np.hypot(between, between[best]), best)
        )
    print(
        f"{label}: its move costs {100 * np.mean(costs):.2f}, and a chance is {100 * np.mean(gaps):.2f} points out;",
        f"±{100 * np.mean(margins):.1f} covers {np.mean(np.less_equal(gaps, margins)):.1%} of chances",
        f"and {np.mean(np.abs(apart) <= 1):.1%} of differences;",
        f"{np.mean(np.greater(apart, ONE_SIDED)):.1%} of moves look worse than they are by enough for a mark",
        flush=True,
    )


def searched(game, positions):
    found = JUDGE.ending(boards_of(game), boards_of(game).legal(), Budget(0, positions, 0))
    return found and tuple(np.array([(each.losing, each.error, each.error) for each in found.moves]).T)


def show_searches(endings):
    for name, budget in ("a hint", NORMAL.in_passing), ("advice", NORMAL.on_its_own):
        show_errors(name, [(truth, *searched(game, budget.searched)) for game, truth in endings])


def searches(size=100):
    """Endings that can just be solved, searched instead."""
    show_searches(solved(11, 15, size))


def large_searches(size=60):
    """Nothing can solve these, so the deepest search stands for the truth."""
    large = decisions(lambda view: players_in(view) == 2 and not view.stock_size and cards_in_play(view) > 16)
    games = list(islice((game for game in large if searched(game, 16)), size))
    show_searches(in_parallel(lambda game: (game, searched(game, DEPTHS["deep"].on_its_own.searched)[0]), games))


def played_endings(size=500):
    """Solved endings, played out instead, as they are when a hand is hidden."""

    def answer(ending):
        boards, truth = boards_of(ending[0]), ending[1]
        found = np.zeros((200, len(truth)), np.int64)
        JUDGE.playouts(boards, boards.legal(), CHAMPION)(TO_THE_END, 1, 0, found)
        chances = found.mean(axis=0) / CERTAIN
        return truth, chances, *of_playouts(boards.state, chances)

    show_errors("played out", in_parallel(answer, solved(0, 12, size)))


def played_out(game, horizon, deals, seed):
    """The chance after each of the four best moves, on each deal."""
    boards = boards_of(game)
    moves = boards.legal()[np.argsort(JUDGE.chances(boards, boards.legal()))[:4]]
    found = np.zeros((deals, len(moves)), np.int64)
    JUDGE.playouts(boards, moves, CHAMPION, infers=True)(horizon, seed, 0, found)
    return found / CERTAIN


def playouts(size=60, deals=1500):
    """Playouts that the network cuts short, against whole games. What the luck of the deals explains is taken out."""
    stages = {
        "with a stock": lambda view: view.stock_size,
        "with none": lambda view: not view.stock_size and players_in(view) > 2,
        "with none and two left": lambda view: not view.stock_size and players_in(view) == 2,
    }

    def gaps(game):
        boards = boards_of(game)
        glance = np.sort(JUDGE.chances(boards, boards.legal()))[:4]
        short, whole = played_out(game, HORIZON, deals // 3, 1), played_out(game, TO_THE_END, deals, 2)
        spread = spread_at(short.mean(axis=0))
        rows = []
        for take in (lambda each: each[..., 0], lambda each: each[..., 1] - each[..., 0]):
            one, other = take(short), take(whole)
            noise = other.var() / len(other)
            rows += [
                (take(glance) - other.mean()) ** 2 - noise,
                (one.mean() - other.mean()) ** 2 - noise - one.var() / len(one),
            ]
        return [*np.array(rows) / np.mean(spread[:2] ** 2), one.var() / np.mean(spread[:2] ** 2)]

    print("As so many times the root of p(1 - p), 95% of errors are within:")
    for name, is_wanted in stages.items():
        squares = np.array(in_parallel(gaps, islice(decisions(is_wanted), size))).mean(axis=0)
        glance, short, glance_apart, short_apart, _ = 1.96 * np.sqrt(np.maximum(squares, 0))
        print(f"{name}: a chance {glance:.3f} at a glance and {short:.3f} played out;", end=" ")
        print(f"a difference {glance_apart:.3f} and {short_apart:.3f};", end=" ")
        print(f"a glance is worth {squares[4] / max(squares[2], 1e-9):.0f} playouts", flush=True)


if __name__ == "__main__":
    run_parts(__doc__, small_endings, played_endings, searches, large_searches, playouts)

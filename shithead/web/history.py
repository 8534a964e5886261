"""The person's games so far, and whether they are improving."""

import math
from dataclasses import asdict

from ..analysis.experiments.review.game_review import GameReview
from ..analysis.experiments.review.levels import (
    FEWEST_GAMES,
    Errors,
    decision_cost,
    errors_in,
    level_of,
    measure_levels,
    yardstick_games,
)
from ..analysis.rates import names_losers
from ..errors import InputError, located
from .replies import JUDGE, Reply
from .saved_games import SavedGame, SavedGames

RECENT = 10  # games, for the level, and as many before them for the trend


def trend_in(games: list[Errors]) -> str:
    size = min(RECENT, len(games) // 2)
    if size < FEWEST_GAMES:
        return f"After {2 * FEWEST_GAMES} games this will say whether you are improving."
    then, now = decision_cost(games[-2 * size : -size]), decision_cost(games[-size:])
    before, after = then.value or 0, now.value or 0
    figures = (
        f"A choice cost you {100 * after:.2f} points in your last {size} games, "
        f"and {100 * before:.2f} in the {size} before."
    )
    if abs(after - before) <= math.hypot(then.half_width, now.half_width):
        return f"{figures} That is too close to call."
    return f"{'You are improving' if after < before else 'Your play has slipped'}. {figures}"


class History:
    def __init__(self, saved: SavedGames) -> None:
        self._saved = saved
        self._judged: dict[tuple[int, str], Reply] = {}  # by a game's number and log

    def _figures(self, game: SavedGame) -> Reply:
        key, seat = (game.number, game.log.model_dump_json()), game.log.seat
        if key not in self._judged:
            with located(f"game {game.number}"):
                if seat not in range(len(game.record.position.seats)):
                    raise InputError(f"it has no seat {seat}")
                review = GameReview(game.record, [seat], JUDGE, None)  # at a glance, as the levels are
            self._judged[key] = asdict(errors_in(review.decisions)) | {
                "luck": review.luck[seat],
                "lost": review.lost[seat],
                "blunders": sum(decision.mark == "blunder" for decision in review.decisions),
            }
        return self._judged[key]

    def _games(self) -> tuple[list[tuple[SavedGame, Reply]], list[str]]:
        """Oldest first, each with its figures if it is over; and what is wrong with any others."""
        games, faults = [], []
        for number in self._saved.numbers():
            try:
                game = self._saved.read(number)
                games.append((game, self._figures(game) if game.log.over else {}))
            except InputError as error:
                faults.append(str(error))
        return games, faults

    def _counted(self) -> list[tuple[SavedGame, Errors]]:
        """Whoever plays on from a review has seen what is coming, so that game does not count."""
        whole = [(game, figures) for game, figures in self._games()[0] if figures and not game.log.branch_of]
        return [(game, Errors(figures["cost"], figures["decisions"])) for game, figures in whole]

    def games(self) -> Reply:
        games, faults = self._games()
        rows = [
            {"number": game.number, "rules": game.record.rules.name, "has_loser": names_losers(game.record.rules)}
            | game.log.model_dump(include={"started", "opponents", "hints", "undos", "branch_of", "over"})
            | figures
            for game, figures in games
        ]
        return {"games": rows, "faults": faults, "trend": trend_in([errors for _, errors in self._counted()])}

    def level(self) -> Reply:
        """Apart from the rest, since the levels first have to play under the same rules."""
        recent = self._counted()[-RECENT:]
        records = [game.record for game, _ in recent]
        levels = measure_levels(yardstick_games(records), 0, JUDGE) if len(recent) >= FEWEST_GAMES else {}
        return level_of([errors for _, errors in recent], levels) | {
            "games": len(recent),
            "fewest_games": FEWEST_GAMES,
            "levels": [{"level": level, "cost": cost.value} for level, cost in levels.items()],
        }

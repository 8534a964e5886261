"""What is the one best move?"""

from collections import Counter

from ...errors import InputError, flag
from ...play.judge import SOLVED_PLACES
from ...play.puzzles import GRADES, MOST_CARDS, Puzzle, puzzles_in
from ...sim.records.notation import write_move
from ...sim.rules.ranks import pack_of
from ...sim.words import counted
from ..inputs import Inputs
from ..rates import names_losers
from ..session import Session
from ..study import Experiment, Measurements, Row

MOST_PUZZLES = 500
MOST_OF_ONE_IDEA = 0.25  # of the puzzles, as told by how their reasons begin
GAMES_A_PUZZLE, FEWEST_GAMES = 100, 600  # after which it makes do with what it has


def _varied(found: list[Puzzle], count: int, most_alike: float = MOST_OF_ONE_IDEA) -> tuple[list[Puzzle], list[Puzzle]]:
    """Those that make a set with as many of each grade and no one idea too often, and the rest."""
    chosen: list[Puzzle] = []
    spare: list[Puzzle] = []
    grades, ideas = Counter[str](), Counter[str]()
    for puzzle in found:
        idea, share = " ".join(puzzle.why.split()[:2]), len(range(GRADES.index(puzzle.grade), count, len(GRADES)))
        fits = grades[puzzle.grade] < share and ideas[idea] < max(most_alike * count, 2)
        (chosen if fits else spare).append(puzzle)
        grades[puzzle.grade] += fits
        ideas[idea] += fits
    return chosen, spare


class Puzzles(Experiment, kind="puzzles"):
    def read(self, given: Inputs) -> None:
        self.players, self.count = given.players(), given.count("count", 1, MOST_PUZZLES) or 1

    def _row(self, number: int, puzzle: Puzzle) -> Row:
        chances = (round(puzzle.moves[move].losing, SOLVED_PLACES) for move in (puzzle.answer, puzzle.tempting))
        row = {"number": number, "grade": puzzle.grade, "answer": puzzle.answer, "tempting": puzzle.tempting}
        return row | dict(zip(("chance", "tempting_chance"), chances, strict=True)) | {"why": puzzle.why}

    def _details(self, puzzle: Puzzle) -> Row:
        pack = pack_of(self.rules)
        moves = [
            {"move": name, "chance": round(move.losing, SOLVED_PLACES)}
            | {"line": [{"yours": is_mine, "move": write_move(each, pack)} for is_mine, each in move.line]}
            for name, move in puzzle.moves.items()
        ]
        return {"position": puzzle.position, "view": puzzle.game.view().to_dict(), "moves": moves}

    def _find(self, session: Session, players: int) -> tuple[list[Puzzle], int]:
        found: list[Puzzle] = []
        games, even, most = 0, 0, max(GAMES_A_PUZZLE * self.count, FEWEST_GAMES)
        while even < self.count and games < most:
            games += 1
            if puzzle := next(puzzles_in(self.rules, players, session.seed, games), None):
                found += [puzzle] * all(puzzle.position != each.position for each in found)
                even = len(_varied(found, self.count)[0])
            if not session.keeps_going("Finding puzzles", games, min(most, games * self.count // max(even, 1))):
                break
        chosen, spare = _varied(found, self.count)
        chosen, spare = _varied(chosen + spare, self.count, most_alike=1)  # rather a repeated idea than a missing grade
        return (chosen + spare)[: self.count], games

    def measure(self, session: Session) -> Measurements:
        players = self.players if names_losers(self.rules) else 2
        found, games = self._find(session, players)
        if not found and not session.interrupted:
            raise InputError(
                f"no puzzle came up in {counted(games, 'game')} under {self.rules.name}: one needs an ending of two "
                f"with at most {MOST_CARDS} cards and a choice that matters. Try another {flag('players')}"
            )
        found.sort(key=lambda puzzle: (GRADES.index(puzzle.grade), len(puzzle.moves[puzzle.answer].line)))
        notes = {
            "The first player out wins, so these puzzles come from games for two.": players != self.players,
            f"Only {counted(len(found), 'puzzle')} came up in {counted(games, 'game')}.": len(found) < self.count,
        }
        summary = {"games": games, "players": players, "positions": list(map(self._details, found))}
        rows = [self._row(number, puzzle) for number, puzzle in enumerate(found, 1)]
        return Measurements(summary, {"puzzles": rows}, [note for note, holds in notes.items() if holds])

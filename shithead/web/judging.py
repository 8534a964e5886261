"""What the page is told of the judge's opinion: a hint, a verdict on a move, and the review."""

from ..analysis.experiments.review.game_review import GameReview, Verdict
from ..play.game import Game, boards_of
from ..play.hints import hints
from ..play.judge import USUAL_DEPTH, Judged
from ..play.reasons import why_best
from ..reports.move_words import line_in_words
from ..sim.records.notation import write_move
from ..sim.records.record import parse_record
from ..sim.rules.ranks import pack_of
from .replies import JUDGE, Reply, about, described
from .sitting import Chair

MOST_OPTIONS, MOST_IN_LINE = 4, 5


def _line(judged: Judged, chair: Chair) -> str | None:
    pack = pack_of(chair.game.rules)
    return line_in_words((is_mine, write_move(move, pack)) for is_mine, move in judged.line[:MOST_IN_LINE]) or None


def _options(chair: Chair, moves: dict[str, Judged], played: str | None = None) -> list[Reply]:
    """The best few moves, and the one played."""
    shown = dict.fromkeys([*list(moves)[:MOST_OPTIONS], *filter(None, [played])])
    return [
        described(move, chair.names)
        | {"chance": moves[move].losing, "was_played": move == played, "line": _line(moves[move], chair)}
        for move in shown
    ]


def hint(chair: Chair, asked: Game) -> Reply:
    method, moves = hints(asked, JUDGE, USUAL_DEPTH)
    return {"options": _options(chair, moves), "method": method, "why": why_best(boards_of(asked), moves)}


def verdict_on(game: Game, move: str) -> Verdict:
    """An illegal move is refused with its reason."""
    return Verdict.on(game, game.copy().apply(move).move, JUDGE, USUAL_DEPTH)


def verdict(chair: Chair, judged: Verdict) -> Reply:
    return {
        "played": described(judged.played, chair.names),
        "best": described(judged.best, chair.names),
        "cost": judged.cost,
        "mark": judged.mark,
        "chance": judged.chance,
        "was_choice": judged.was_choice,
        "options": _options(chair, judged.moves, judged.played),
        "method": judged.method,
        "why": judged.why,
    }


def reviewed(chair: Chair) -> GameReview:
    return GameReview(parse_record(chair.sitting.record()), [chair.seat], JUDGE, USUAL_DEPTH)


def review(chair: Chair) -> Reply:
    """Even now it shows only what the person saw, since they may play on from any move. A stand-in's are left out."""
    judged, scenes, log = reviewed(chair), chair.scenes, chair.sitting.log
    starts = [0, *(moment.scene + 1 for moment in chair.moments)]
    steps: list[Reply] = [
        verdict(chair, decision)
        | {"number": decision.number, "decision": place, "scene": scenes.for_page(moment.scene)}
        | {"earlier": scenes.commentary(start, moment.scene + 1)}
        for place, (decision, moment, start) in enumerate(zip(judged.decisions, chair.moments, starts, strict=False))
        if moment.decisions not in log.stood_in
    ]
    figures = {"cost": sum(step["cost"] for step in steps), "luck": judged.luck[chair.seat]}
    return about(chair) | figures | {"lost": judged.lost[chair.seat], "branch_of": log.branch_of, "steps": steps}

"""What the page is told of a game: the table, the person's choices, a hint, and the review."""

from typing import Any

from ..analysis.experiments.review.game_review import GameReview, Verdict
from ..analysis.out_of_depth import out_of_depth
from ..analysis.rates import failing
from ..errors import IllegalMoveError
from ..play.game import Game
from ..play.judge import USUAL_DEPTH, Judge, Judged
from ..reports.card_pictures import others_in_order
from ..reports.move_words import line_in_words, move_in_words, parts_of, rank_named
from ..sim.records.notation import write_move
from ..sim.records.record import parse_record
from ..sim.rules.ranks import pack_of, powers_of
from ..sim.rules.rule_sheet import dead_ends, explain_rules, idle_settings
from ..sim.rules.schema import Rules
from ..strategies.builtin import Champion
from .commentary import question, result, sentence
from .sitting import Sitting
from .suits import Place, rank_in

Reply = dict[str, Any]

JUDGE = Judge(Champion())
MOST_SCENES = 300  # a game that goes round in circles is not worth watching to the end
MOST_SAID = 60
MOST_OPTIONS, MOST_IN_LINE = 4, 5
_WORD_IN = {"match": "+", "stack": "stack", "answer": "answer", "jump": "jump"}  # by phase


def rule_sheet(rules: Rules) -> Reply:
    sheet = [{"heading": heading, "sentences": sentences} for heading, sentences in explain_rules(rules).items()]
    warnings = dead_ends(rules) + idle_settings(rules) + out_of_depth([JUDGE.strategy], rules)
    return {"name": rules.name, "sheet": sheet, "warnings": warnings}


def _about(sitting: Sitting) -> Reply:
    rules = sitting.game.rules
    pack = pack_of(rules)
    return {
        "number": sitting.number,
        "seat": sitting.seat,
        "names": sitting.names,
        "rules": rule_sheet(rules),
        "ranks": [{"rank": pack.names[rank], "powers": powers_of(rules, rank)} for rank in pack.ranks],
        "row_size": rules.face_up,
        "failing": failing(rules),
        "result": result(sitting.game, sitting.names, sitting.seat) if sitting.game.over else None,
    }


def _move(move: str, sitting: Sitting) -> Reply:
    word, ranks = parts_of(move)
    label = sentence(move_in_words(move, names=sitting.names)).removesuffix(".")
    return {"move": move, "word": word, "ranks": ranks, "named": rank_named(move), "label": label}


def _choice(move: str, sitting: Sitting) -> Reply:
    """With the `seat` at which the move points, if it attacks a player or sends play their way."""
    choice, rest = _move(move, sitting), move.rpartition(" ")[2]
    if rest in ("onward", "back"):
        seat = others_in_order(sitting.game.view())[0 if rest == "onward" else -1]
        return choice | {"seat": seat, "label": f"{rest.title()} to {sitting.names[seat]}"}
    return choice | {"seat": int(rest) if choice["word"] == "at" and rest.isdecimal() else None}


def reason_in(error: IllegalMoveError) -> str:
    """Without the list of legal moves, which the page shows as buttons."""
    return sentence(str(error).partition(" (legal: ")[0])


def _refusal(game: Game, move: str) -> str:
    try:
        game.apply(move)
    except IllegalMoveError as error:
        return reason_in(error)
    game.undo()
    return ""


def _why_not(sitting: Sitting, moves: list[Reply]) -> dict[str, str]:
    """For each of the person's cards that cannot be laid now, and for `flip`."""
    game, word = sitting.game, _WORD_IN.get(sitting.game.phase, "")
    hand, row = (sitting.scenes.layout[Place(layer, sitting.seat)] for layer in ("hand", "face_up"))
    laid = [move["ranks"] for move in moves if move["word"] == word]
    reasons, pack = {"flip": _refusal(game, "flip")}, pack_of(game.rules)
    for card in hand + row:
        rank = rank_in(card)
        first = list(map(rank_in, hand)).count(rank) if card in row else 0  # the hand's copies would go before it
        if hand and card in row and not (first and any(ranks.count(rank) > first for ranks in laid)):
            reasons[card] = "Your face-up cards wait until your hand is empty."
        elif not any(rank in ranks for ranks in laid):
            is_stand_in = game.phase == "turn" and "any" in pack.entry(game.rules.powers, pack.names.index(rank))
            reasons[card] = "It cannot be laid now as any rank." if is_stand_in else _refusal(game, f"{word} {rank}")
    return reasons


def _choices(sitting: Sitting) -> Reply:
    """The exchanges are too many to list, and any row will do."""
    game = sitting.game
    legal = [] if game.phase == "exchange" else game.legal_moves()
    moves = [_choice(move, sitting) for move in legal]
    return {
        "phase": game.phase,
        "question": question(game, legal),
        "moves": moves,
        "why_not": _why_not(sitting, moves) if moves else {},
    }


def table(sitting: Sitting, first_scene: int | None = None) -> Reply:
    """With the scenes from the first that the page has not seen, or else only the last."""
    count = len(sitting.scenes)
    first = max(count - 1 if first_scene is None else first_scene, count - MOST_SCENES)
    return _about(sitting) | {
        "step": count,
        "earlier": sitting.scenes.commentary(max(0, first - MOST_SAID), first),
        "scenes": [sitting.scenes.for_page(index) for index in range(first, count)],
        "choices": None if sitting.game.over else _choices(sitting),
        "can_undo": bool(sitting.moments) and not sitting.game.over,
    }


def _line(judged: Judged, sitting: Sitting) -> str | None:
    pack = pack_of(sitting.game.rules)
    return line_in_words((is_mine, write_move(move, pack)) for is_mine, move in judged.line[:MOST_IN_LINE]) or None


def options(sitting: Sitting, moves: dict[str, Judged], played: str | None = None) -> list[Reply]:
    """The best few moves, and the one played."""
    shown = dict.fromkeys([*list(moves)[:MOST_OPTIONS], *filter(None, [played])])
    return [
        _move(move, sitting)
        | {"chance": moves[move].losing, "was_played": move == played, "line": _line(moves[move], sitting)}
        for move in shown
    ]


def verdict(sitting: Sitting, judged: Verdict) -> Reply:
    return {
        "played": _move(judged.played, sitting),
        "best": _move(judged.best, sitting),
        "cost": judged.cost,
        "mark": judged.mark,
        "chance": judged.chance,
        "was_choice": judged.was_choice,
        "options": options(sitting, judged.moves, judged.played),
        "method": judged.method,
        "why": judged.why,
    }


def review(sitting: Sitting) -> Reply:
    """Even now it shows only what the person saw, since they may play on from any move."""
    judged, scenes = GameReview(parse_record(sitting.record()), [sitting.seat], JUDGE, USUAL_DEPTH), sitting.scenes
    starts = [0, *(moment.scene + 1 for moment in sitting.moments)]
    steps = [
        verdict(sitting, decision)
        | {"number": decision.number, "scene": scenes.for_page(moment.scene)}
        | {"earlier": scenes.commentary(start, moment.scene + 1)}
        for decision, moment, start in zip(judged.decisions, sitting.moments, starts, strict=False)
    ]
    cost = sum(decision.cost for decision in judged.decisions)
    figures = {"cost": cost, "luck": judged.luck[sitting.seat], "lost": judged.lost[sitting.seat]}
    return _about(sitting) | figures | {"steps": steps}

"""What the page is told of a game: the table, and the person's choices."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from ..analysis.out_of_depth import out_of_depth
from ..analysis.rates import failing
from ..errors import IllegalMoveError
from ..play.game import Game
from ..play.judge import Judge
from ..reports.card_pictures import others_in_order
from ..reports.move_words import move_in_words, parts_of, rank_named
from ..sim.rules.ranks import pack_of, powers_of
from ..sim.rules.rule_sheet import dead_ends, explain_rules, idle_settings
from ..sim.rules.schema import Rules
from ..strategies.builtin import Champion
from .commentary import question, result, sentence
from .sitting import Chair
from .suits import Place, rank_in

Reply = dict[str, Any]

JUDGE = Judge(Champion())
MOST_SCENES = 300  # a game that goes round in circles is not worth watching to the end
MOST_SAID = 60
_WORD_IN = {"match": "+", "stack": "stack", "answer": "answer", "jump": "jump"}  # by phase


@lru_cache(maxsize=32)
def _sheet_of(rules: Rules, name: str) -> Reply:
    """Rules are equal whatever their names."""
    sheet = [{"heading": heading, "sentences": sentences} for heading, sentences in explain_rules(rules).items()]
    warnings = dead_ends(rules) + idle_settings(rules) + out_of_depth([JUDGE.strategy], rules)
    return {"name": name, "sheet": sheet, "warnings": warnings}


def rule_sheet(rules: Rules) -> Reply:
    return _sheet_of(rules, rules.name)


@lru_cache(maxsize=32)
def ranks_of(rules: Rules) -> list[Reply]:
    pack = pack_of(rules)
    return [{"rank": pack.names[rank], "powers": powers_of(rules, rank)} for rank in pack.ranks]


def layers_of(rules: Rules) -> Reply:
    return {"hand": rules.hand, "up": rules.face_up, "down": rules.face_down}


def about(chair: Chair) -> Reply:
    game = chair.game
    return {
        "number": chair.sitting.number,
        "seat": chair.seat,
        "names": chair.names,
        "rules": rule_sheet(game.rules),
        "ranks": ranks_of(game.rules),
        "row_size": game.rules.face_up,
        "stacks": game.rules.stacking,
        "failing": failing(game.rules),
        "result": result(game, chair.names, chair.seat) if game.over else None,
        "losers": game.losers,
    }


def described(move: str, names: Sequence[str]) -> Reply:
    word, ranks = parts_of(move)
    label = sentence(move_in_words(move, names=names)).removesuffix(".")
    return {"move": move, "word": word, "ranks": ranks, "named": rank_named(move), "label": label}


def _choice(move: str, chair: Chair, game: Game) -> Reply:
    """With the `seat` at which the move points, if it attacks a player or sends play their way."""
    choice, rest = described(move, chair.names), move.rpartition(" ")[2]
    if rest in ("onward", "back"):
        seat = others_in_order(game.view())[0 if rest == "onward" else -1]
        return choice | {"seat": seat, "label": f"{rest.title()} to {chair.names[seat]}"}
    if (game.phase, move) == ("stack", "pass"):
        choice["label"] = "Stack no more"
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


def _why_not(chair: Chair, game: Game, moves: list[Reply]) -> dict[str, str]:
    """For each of the person's cards that cannot be laid now, and for `flip`."""
    word = _WORD_IN.get(game.phase, "")
    hand, row = (chair.scenes.layout[Place(layer, chair.seat)] for layer in ("hand", "face_up"))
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


def _choices(chair: Chair, game: Game) -> Reply:
    """The exchanges are too many to list, and any row will do."""
    legal = [] if game.phase == "exchange" else game.legal_moves()
    moves = [_choice(move, chair, game) for move in legal]
    return {
        "phase": game.phase,
        "question": question(game, legal),
        "moves": moves,
        "why_not": _why_not(chair, game, moves) if moves else {},
    }


def table_at(chair: Chair, asked: Game | None, first_scene: int | None = None) -> Reply:
    """With the scenes from the first that the page has not seen, or else the last. `asked` is at their question."""
    count = len(chair.scenes)
    first = max(min(count - 1, count if first_scene is None else first_scene), count - MOST_SCENES)
    return about(chair) | {
        "step": chair.step,
        "earlier": chair.scenes.commentary(max(0, first - MOST_SAID), first),
        "scenes": [chair.scenes.for_page(index) for index in range(first, count)],
        "choices": asked and _choices(chair, asked),
        "is_exchanging": chair.game.phase == "exchange",
        "can_undo": bool(chair.moments) and not chair.game.over,
    }


def table(chair: Chair, first_scene: int | None = None) -> Reply:
    """For the one person at a game."""
    return table_at(chair, None if chair.game.over else chair.game, first_scene)

"""The chapter of `sim puzzles`."""

from fractions import Fraction
from itertools import groupby

from ...analysis.study import Row, Study
from ...play.puzzles import MOST_CARDS, MOST_IF_EASY
from ...play.view import view_from_data
from ...sim.rules.ranks import pack_of
from ...sim.rules.rule_sheet import rules_in_brief
from ...sim.words import counted, listed
from ..blocks import CardRow, Cards, Paragraph, Section
from ..card_pictures import in_pairs, position_picture
from ..move_words import line_in_words, move_from_hand
from .chapter import Chapter, section

_TASK = (
    "Two players are left, the stock is gone, and it is your turn. You each know the other's hand, and they will play "
    "perfectly. One move is clearly best. The answers are on a later page."
)
_METHOD = (
    f"Each puzzle is an ending of at most {MOST_CARDS} cards from a game between programs, with both hands shown. It "
    "is solved exactly, with each flip averaged over the face-down cards. The tempting move is what “steady” plays. "
    f"A puzzle is hard if the answer does not stand out to “expert” at a glance, and otherwise easy if it has at "
    f"most {MOST_IF_EASY} cards."
)


def _outcome(chance: float) -> str:
    """`you win`, `you lose` or `you win 2 times in 3`."""
    odds = Fraction(1 - chance).limit_denominator(12)
    if abs(odds - (1 - chance)) > 1e-4:
        return f"you win {min(max(round(100 * (1 - chance)), 1), 99)} times in 100"
    if odds.denominator == 1:
        return "you win" if odds else "you lose"
    return f"you win {counted(odds.numerator, 'time')} in {odds.denominator}"


def _face_down(study: Study, position: Row) -> str:
    pack = pack_of(study.rules)
    cards = [pack.with_article(card) for card in pack.read(" ".join(position["face_down"]))]
    if len(cards) < 2:
        return f"The face-down card is {cards[0]}. " if cards else ""
    return f"The face-down cards are {listed(cards)}, in no known order. "


def _question(study: Study, row: Row, details: Row) -> Cards:
    caption = f"{_face_down(study, details['position'])}With the best move, {_outcome(row['chance'])}."
    view = view_from_data(details["view"])
    return position_picture(view, f"Puzzle {row['number']}", caption, names=("You", "Them"), pile_shown=MOST_CARDS)


def _line(details: Row, move: str) -> str:
    """A flip that follows at once needs no telling."""
    [line] = (each["line"] for each in details["moves"] if each["move"] == move)
    steps = [(step["yours"], step["move"]) for step in line]
    return "" if [each for _, each in steps] == ["flip"] else line_in_words(steps)


def _answer(row: Row, details: Row) -> CardRow:
    view, keys = view_from_data(details["view"]), ("answer", "tempting")
    (answer, tempting), (best, worse) = zip(
        *((move_from_hand(row[key], view), _line(details, row[key])) for key in keys), strict=True
    )
    words = row["why"] + f" Then {best}." * bool(best)
    words += f" If you {tempting}, {_outcome(row['tempting_chance'])}" + f": {worse}" * bool(worse)
    return CardRow("", (), f"{words}.", heading=f"{row['number']}. {answer[0].upper()}{answer[1:]}.")


def _questions(study: Study, puzzles: list[tuple[Row, Row]]) -> list[Section]:
    sections = []
    for grade, some in groupby(puzzles, lambda puzzle: puzzle[0]["grade"]):
        sections.append(section(grade.capitalize(), *in_pairs([_question(study, *puzzle) for puzzle in some])))
    return sections


def chapter(study: Study) -> Chapter:
    puzzles = list(zip(study.tables["puzzles"], study.summary["positions"], strict=True))
    answers = section("The answers", *(Cards("", (_answer(*puzzle),)) for puzzle in puzzles), own_page=True)
    rules = section("", Paragraph(" ".join(rules_in_brief(study.rules)), small=True))
    scope = f"{counted(len(puzzles), 'puzzle')} from games of {study.summary['players']}"
    questions = _questions(study, puzzles)
    sections = (rules, *questions, answers)
    return Chapter(
        "What is the one best move?", scope, (_TASK,), sections, (_METHOD,), tuple(questions), is_sampled=False
    )

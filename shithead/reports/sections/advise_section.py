"""The chapter of `sim advise`."""

from ...analysis.study import Row, Study
from ...sim.words import counted
from ..blocks import Bullets, DataTable, Paragraph
from ..scales import NOTHING, estimate_in
from .chapter import Chapter, Wording, section
from .ranking import CUT_SHORT, caveats, ranking_chart, ranking_table, verdict_on_best

_PLAYOUTS = (
    "For advice, a game is a playout: the cards that the player cannot see are dealt at random, the move is made, and "
    "the policy plays every seat. Every move is played on the same imagined deals, so differences are "
    "paired, and their intervals are widened (Bonferroni) for every pair of moves. The intervals cover the luck of "
    "those deals, not the chance that real players play otherwise."
)


def _played_finding(rows: list[Row], played: str, wording: Wording) -> str:
    row = next(row for row in rows if row["move"] == played)
    if row is rows[0]:
        return f"The move really played, {played}, is the best."
    if not estimate_in(row, "from_best").sign:
        return f"The move really played, {played}, is too close to call against the best."
    return f"The move really played, {played}, {wording.more_or_less(row, 'from_best')}."


def _hand(seat: Row) -> str:
    return " ".join(seat["known"].split() + ["?"] * (seat["hand_size"] - len(seat["known"].split()))) or NOTHING


def _seats_table(seats: list[Row]) -> DataTable:
    cells = tuple(
        (
            f"other {seat['seat']}" if seat["seat"] else "you",
            _hand(seat),
            seat["face_up"] or " ".join("?" * seat["unnamed_face_up"]) or NOTHING,
            str(seat["face_down_size"]),
        )
        for seat in seats
    )
    return DataTable("", ("In playing order", "Hand", "Face up", "Face down"), cells, text_columns=3)


def _pile_and_stock(study: Study) -> Paragraph:
    pile, gone = study.arguments["pile"], study.arguments["gone"]
    text = f"Pile, bottom to top: {pile}." if pile else "The pile is empty."
    text += f" Stock: {counted(study.summary['stock'], 'card')}."
    return Paragraph(f"{text} Gone: {gone}." if gone else text)


def chapter(study: Study) -> Chapter:
    wording, summary, rows = Wording(study), study.summary, study.tables["moves"]
    names, played = [row["move"] for row in rows], summary["played"]
    findings = [f"The best move is {names[0]}: {verdict_on_best(rows, names, wording)}"]
    if played:
        findings.append(_played_finding(rows, played, wording))
    findings += caveats(wording, "move")
    labels = [[f"{name} (played)" if name == played else name] for name in names]
    moves = section(
        "Every legal move, best first",
        ranking_chart(names, rows, wording),
        ranking_table(("Move",), labels, rows, wording),
    )
    position = section(
        "The position",
        _seats_table(study.tables["position"]),
        _pile_and_stock(study),
        Bullets("What was assumed", tuple(row["note"] for row in study.tables["assumptions"])),
    )
    scope = f"{summary['players']} players, against {summary['policy']} · {counted(summary['games'], 'playout')} a move"
    method = (_PLAYOUTS, CUT_SHORT) if summary.get("horizon") else (_PLAYOUTS,)
    return Chapter("What should I play here?", scope, tuple(findings), (moves, position), method)

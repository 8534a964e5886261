"""The chapter of `sim advise`."""

from ...analysis.study import Row, Study
from ...sim.words import counted, listed
from ..blocks import Bullets, DataTable, Paragraph, Section
from ..move_words import line_in_words
from ..scales import NOTHING, estimate_in
from .chapter import Chapter, Wording, section
from .ranking import caveats, cut_short, ranking_chart, ranking_table, verdict_on_best

_QUESTION = "What should I play here?"
_PLAYOUTS = (
    "For advice, a game is a playout: the cards that the player cannot see are dealt at random, the move is made, and "
    "the policy plays every seat. Every move is played on the same imagined deals, so differences are "
    "paired, and their intervals are widened (Bonferroni) for every pair of moves. The intervals cover the luck of "
    "those deals, not the chance that real players play otherwise."
)
_SEARCHING = (
    "Both hands are known, but the ending is too large to solve. So the likeliest lines of play are searched, with "
    "each flip averaged over the unseen cards, and the network judges where they stop. Nothing is sampled. The "
    "intervals are as wide as such searches have been out on endings that could be solved."
)
_JUDGES_ERROR = (
    "The intervals are then widened for the judge's own error: as measured for endings, and by an estimate before. "
    "More playouts do not shrink that part."
)
_SOLVING = (
    "The ending is solved: every position that best play could reach is valued, with each flip averaged over the "
    "unseen cards. Nothing is sampled. A range is given only where a player could stall the game for ever: its worse "
    "end counts that as lost, as the rules do."
)


def _exact(row: Row, wording: Wording) -> str:
    rate = estimate_in(row, wording.measure)
    return " to ".join(dict.fromkeys(f"{each or 0:.1%}" for each in (rate.low, rate.high)))


def _is_level(row: Row) -> bool:
    return not row["from_best"]


def _line_findings(study: Study) -> list[str]:
    line = line_in_words((step["yours"], step["move"]) for step in study.tables.get("best_line", ()))
    why = study.summary.get("why")
    return [f"Why not {study.summary.get('why_not')}? {why}"] * bool(why) + [
        f"Best play from there begins: {line}."
    ] * bool(line)


def _solved_findings(study: Study, wording: Wording) -> list[str]:
    rows, verb, played = study.tables["moves"], wording.verb.removesuffix("s"), study.summary["played"]
    best, level = rows[0], [row["move"] for row in rows[1:] if _is_level(row)]
    outcome = f"you then {verb} {_exact(best, wording)} of games"
    findings = [f"This ending is solved. The best move is {best['move']}: against perfect play, {outcome}."]
    if level:
        findings.append(
            f"No better and no worse: {listed(level)}."
            if rows[len(level) + 1 :]
            else "Every move is as good as another."
        )
    findings += _line_findings(study)
    for row in (row for row in rows if row["move"] == played):
        cost = "is as good as any" if _is_level(row) else f"{wording.verb} {_exact(row, wording)} of games"
        findings.append(f"The move really played, {played}, {cost}.")
    return findings


def _solved_chapter(study: Study, position: Section) -> Chapter:
    wording, played = Wording(study), study.summary["played"]
    cells = tuple(
        (
            row["move"] + " (played)" * (row["move"] == played),
            "best" if _is_level(row) else "worse",
            _exact(row, wording),
        )
        for row in study.tables["moves"]
    )
    table = DataTable("", ("Move", "Verdict", wording.verb.capitalize()), cells, text_columns=2)
    sections = section("Every legal move, best first", table), position
    findings = tuple(_solved_findings(study, wording))
    return Chapter(_QUESTION, "2 players, against perfect play", findings, sections, (_SOLVING,))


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
    notes = Bullets("What was assumed", tuple(row["note"] for row in study.tables["assumptions"]))
    position = section("The position", _seats_table(study.tables["position"]), _pile_and_stock(study), notes)
    if summary.get("method") == "solved":
        return _solved_chapter(study, position)
    names, played = [row["move"] for row in rows], summary["played"]
    findings = [f"The best move is {names[0]}: {verdict_on_best(rows, names, wording)}"]
    if played:
        findings.append(_played_finding(rows, played, wording))
    findings += [*_line_findings(study), *caveats(wording, "move")]
    labels = [[f"{name} (played)" if name == played else name] for name in names]
    moves = section(
        "Every legal move, best first",
        ranking_chart(names, rows, wording),
        ranking_table(("Move",), labels, rows, wording),
    )
    scope = f"{summary['players']} players, against {summary['policy']} · {counted(summary['games'], 'playout')} a move"
    method = [
        _PLAYOUTS,
        *[cut_short(study)] * bool(summary.get("horizon")),
        *[_JUDGES_ERROR] * bool(summary.get("depth")),
    ]
    if summary.get("method") == "searched":
        scope, method = f"2 players, against best play · searched at {summary['depth']} depth", [_SEARCHING]
    return Chapter(_QUESTION, scope, tuple(findings), (moves, position), tuple(method))

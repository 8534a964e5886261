"""The chapter of `sim review`."""

from ...analysis.experiments.review.game_review import BLUNDER, SLIP
from ...analysis.experiments.review.levels import FEWEST_GAMES, YARDSTICK_GAMES
from ...analysis.rates import failing
from ...analysis.study import Row, Study
from ...play.view import view_from_data
from ...sim.words import counted
from ..blocks import Cards, Course, DataTable, Intervals, Panel, Timeline
from ..card_pictures import position_picture
from ..move_words import PAST, move_in_words, parts_of
from ..scales import NOTHING, POINTS, Scale, estimate_in, size_of
from .chapter import MOST_NAMED, Chapter, Wording, section

COST = Scale(100)
WORST_ON_SCREEN = 2
_METHOD = (
    "In a review, each legal move gets a chance of losing, from what the player knew and nothing else. A move's cost "
    f"is its chance less the best one's: a slip from {100 * SLIP:g} points, and a blunder from {100 * BLUNDER:g}.",
    "Luck is what the deal, each draw and each turned card did to a player's chance, against the mean of the cards "
    "that could have come. What one player gains, the others lose. Good luck is positive, and luck averages 0.",
    f"For a level, the levels play {YARDSTICK_GAMES} games among themselves under the same rules and at the same size "
    "of table. A player gets the level whose decisions cost most nearly the same. Forced moves do not count, "
    "and this cost of a choice is by the network's first look.",
)
_JUDGE = (
    "The judge solves or searches an ending of two who know each other's hands. Elsewhere it plays the closest moves "
    "out on imagined deals. A cost that its own error could explain is counted, but not marked as a slip or a blunder."
)
_GLANCE = "The chances are the expert network's first look, which is only roughly right, so take a small cost lightly."


def _place_in_game(move: Row) -> str:
    return f"move {move['number']}" if move["number"] else "the exchange"


def _label(seat: Row) -> str:
    plain = f"seat {seat['seat']}"
    return seat.get("label") or (plain if seat["name"] == plain else f"{plain} ({seat['name']})")


def _names_in(study: Study, game: int) -> dict[int, str]:
    """As the table called them, for a game that it kept."""
    return {row["seat"]: row["label"] for row in study.tables["seats"] if row["game"] == game and row.get("label")}


def _outcome(seat: Row, wording: Wording) -> str:
    words = ("lost", "got out") if wording.loses else ("did not win", "won")
    return (
        ("left it unfinished" if seat.get("abandoned") else "is still in")
        if seat["lost"] is None
        else words[not seat["lost"]]
    )


def _seat_finding(seat: Row, wording: Wording) -> str:
    cost, luck = COST.rounded(seat["cost"]), COST.rounded(abs(seat["luck"]))
    who = f"The player {'called' if seat.get('label') else 'in'} {_label(seat)}"
    return (
        f"{who} {_outcome(seat, wording)}. Their play cost them {cost} points, and the cards "
        f"{'gave' if seat['luck'] >= 0 else 'cost'} them {luck}."
    )


def _level(player: Row) -> str:
    low, high = player["level_low"], player["level_high"]
    return NOTHING if not player["level"] else player["level"] + ("" if low == high else f" ({low} to {high})")


def _player_finding(player: Row) -> str:
    cost = size_of(estimate_in(player, "cost"), COST)
    level = f"the level is {_level(player)}" if player["level"] else f"a level needs {FEWEST_GAMES} games with choices"
    return f"For {player['name']}, {level}. Play cost {cost} a game, and luck was {POINTS.of(player, 'luck')}."


def _verdict(move: Row, study: Study) -> str:
    who = _names_in(study, move["game"]).get(move["seat"], f"seat {move['seat']}")
    return (
        f"{who} {move_in_words(move['played'], PAST)}, which cost {COST.rounded(move['cost'])} "
        f"points. It was best to {move_in_words(move['best'])}." + (f" “{move['why']}”" if move.get("why") else "")
    )


def _picture(move: Row, study: Study, with_game: bool) -> Cards:
    view = view_from_data(move["view"])
    title = f"A {move['mark']} at {_place_in_game(move)}" + (f" of game {move['game']}" if with_game else "")
    names = [_names_in(study, move["game"]).get(seat, f"Seat {seat}") for seat in range(len(view.seats))]
    best = parts_of(move["best"])[1]
    caption = f"Here {_verdict(move, study)}" + (" Its cards are marked." if best else "")
    return position_picture(view, title, caption, marked=best, names=names)


def _course(seat: Row, moves: list[Row]) -> Course:
    own = [move for move in moves if move["seat"] == seat["seat"]]
    points = [(move["number"], 100 * move["chance"]) for move in own]
    marked = tuple(point for point, move in zip(points, own, strict=True) if move["mark"])
    if seat["lost"] is not None:
        points.append((moves[-1]["number"] if seat["lost"] else own[-1]["number"], 100 * seat["lost"]))
    return Course(_label(seat), tuple(points), marked)


def _timeline(study: Study, game: int, wording: Wording) -> Timeline:
    moves, seats = ([row for row in study.tables[name] if row["game"] == game] for name in ("moves", "seats"))
    moved = {move["seat"] for move in moves}
    return Timeline(
        "How the chances ran" + (f" in game {game}" if study.summary["games"] > 1 else ""),
        "Each line is what that player could tell after each of their moves. A ring is a slip or a blunder.",
        "Move",
        f"Chance of {failing(wording.rules)}",
        tuple(_course(seat, moves) for seat in seats if seat["seat"] in moved),
    )


def _seats_table(seats: list[Row], wording: Wording) -> DataTable:
    cells = tuple(
        (
            _label(seat),
            _outcome(seat, wording),
            COST.rounded(seat["cost"]),
            POINTS.rounded(seat["luck"]),
            *(str(seat[key]) for key in ("decisions", "slips", "blunders")),
        )
        for seat in seats
    )
    header = ("Player", "Result", "Cost", "Luck", "Choices", "Slips", "Blunders")
    note = f"Cost and luck are in points of the chance of {failing(wording.rules)}."
    return DataTable("", header, cells, note, text_columns=2)


def _players_table(players: list[Row], wording: Wording) -> DataTable:
    cells = tuple(
        (
            row["name"],
            _level(row),
            f"{row['games']:,}",
            COST.of(row, "decision_cost"),
            *(f"{row[key] / row['seats']:.1f}" for key in ("slips", "blunders")),
        )
        for row in players
    )
    header = ("Player", "Level", "Games", "Cost of a choice", "Slips", "Blunders")
    note = f"Cost is in points of the chance of {failing(wording.rules)}. Slips and blunders are for one game."
    return DataTable("", header, cells, note, text_columns=2)


def _levels_chart(rows: list[Row]) -> Intervals:
    rows = sorted((row for row in rows if row["decision_cost"] is not None), key=lambda row: row["decision_cost"])
    panel = Panel("Cost of a choice, in points", tuple(COST.point(row["name"], row, "decision_cost") for row in rows))
    return Intervals("What each player gives away", "Less is better.", (panel,))


def _moves_table(title: str, moves: list[Row], study: Study, *, detail: bool) -> DataTable | None:
    names = _names_in(study, moves[0]["game"]) if moves else {}
    cells = tuple(
        (
            str(move["number"] or "exchange"),
            names.get(move["seat"], str(move["seat"])),
            move["played"],
            move["best"] if move["cost"] else "",
            move["mark"] or "",
            COST.rounded(move["cost"]) if move["cost"] else "",
            f"{move['chance']:.0%}",
        )
        for move in moves
    )
    header = ("Move", "Seat", "Played", "Best", "Mark", "Cost", "Chance after")
    return DataTable(title, header, cells, text_columns=5, detail=detail, screen_only=not detail) if cells else None


def chapter(study: Study) -> Chapter:
    wording, worst, is_one = Wording(study), study.summary["worst"], study.summary["games"] == 1
    moves, seats, players, levels = (study.tables[name] for name in ("moves", "seats", "players", "levels"))
    if is_one:
        findings = [_seat_finding(seat, wording) for seat in seats if seat["lost"] or len(seats) == 1][:MOST_NAMED]
        figures = section(
            "Play and luck",
            _seats_table(seats, wording),
            _moves_table("Slips and blunders", [move for move in moves if move["mark"]], study, detail=False),
        )
    else:
        findings = [_player_finding(player) for player in players[:MOST_NAMED]]
        yardstick = [row | {"name": f"the level {row['level']}"} for row in levels]
        figures = section("Play and luck", _players_table(players, wording), _levels_chart(players + yardstick))
    if worst:
        where = _place_in_game(worst[0]) + ("" if is_one else f" of game {worst[0]['game']}")
        findings.append(f"The worst decision was at {where}: {_verdict(worst[0], study)}")
    else:
        findings.append("There was no slip or blunder.")
    pictures = [_picture(move, study, not is_one) for move in worst]
    choices = [move for move in moves if move["choices"] > 1]
    sections = (
        figures,
        section("The course of the game", _timeline(study, (worst or moves)[0]["game"], wording)),
        section("The worst moves", *pictures),
        section("Every choice", _moves_table("", choices, study, detail=True) if is_one else None),
    )
    return Chapter(
        "Where was the game lost?",
        f"{wording.games} · {counted(len(choices), 'choice')}",
        tuple(findings),
        tuple(each for each in sections if each.blocks),
        (_METHOD[0], _JUDGE if study.summary.get("depth") else _GLANCE, *_METHOD[1:]),
        screen=(figures, section("", *pictures[:WORST_ON_SCREEN])),
    )

"""What should I play here?"""

from collections.abc import Iterable
from dataclasses import replace

from ....errors import InputError, flag, located
from ....play.judge import (
    DEPTHS,
    HORIZON,
    PLAYED_OUT,
    SEARCHED,
    SOLVED,
    USUAL_DEPTH,
    Judge,
    Judgement,
    read_depth,
)
from ....play.lineup import USUAL_PLAYERS, Count, as_items
from ....sim.codes import MAX_PLAYERS, TO_THE_END
from ....sim.records.notation import write_move
from ....sim.rules.pack import Pack
from ....sim.rules.ranks import fewest_in_hand, pack_of
from ....sim.words import counted, read_count, read_name
from ....strategies.strategy import looks_ahead
from ...inputs import Inputs
from ...rates import headline
from ...session import Session
from ...study import Experiment, Measurements, Row
from ..choices import against_weak, can_judge, named
from .description import Description, OtherLike, read_layer, read_other, read_size
from .judged_moves import ending_tables, main_reason, with_judges_error, with_reasons
from .move_trials import MoveTrials
from .question import TYPED_PHASES, assumed_of, phase_meant, typed_question, unnamed_card
from .situation import Situation

USUAL_PLAYOUTS = 100_000  # for each move
JUDGED_IN_ALL, ENDINGS_IN_ALL, WHOLE_IN_ALL = 16_000, 10_000, 40_000  # with a network, shared among the moves
SLOW_IN_ALL, FEWEST_SLOW = 120, 20  # with a policy that looks ahead in each playout
_DEALS_FOR_WEAK = 60  # whole games are slow, so the judge tries weak opponents on few, to keep to its time
_FEWEST_JUDGED = 100  # playouts for each move
_CARDS_IN_SHORT_PLAYOUT = 14  # a playout to the end from so many cards takes as long as one that is cut short
_BOTH_PLAY = {SOLVED: "as well as can be", SEARCHED: "the best moves that the search can find"}


def read_others(others: OtherLike | Iterable[OtherLike] | None, players: Count | None, pack: Pack) -> list[Description]:
    """Those described, then as many as fill the table."""
    described = []
    for number, other in enumerate(as_items(others), 1):
        with located(f"{flag('others')} {number}"):
            described.append(read_other(other, pack))
    usual = len(described) + 1 if described else USUAL_PLAYERS
    with located(flag("players")):
        count = read_count(usual if players is None else players, 2, MAX_PLAYERS)
    if len(described) >= count:
        raise InputError(f"you and {counted(len(described), 'other player')} do not fit {flag('players', count)}")
    return described + [Description()] * (count - 1 - len(described))


class Advise(Experiment, kind="advise"):
    """Its arguments are what the player knows, with None for what was left out, and never a hidden card."""

    def read(self, given: Inputs) -> None:
        if given["hand"] is None and given["up"] is None and given["down"] is None:
            raise InputError(
                f"give your cards, as in {flag('hand', '4 4 10')} and {flag('pile', '5 9 Q')}, or a file of records"
            )
        self._pack = pack = pack_of(self.rules)
        self.hand, self.up = (
            read_layer(given["hand"], flag("hand"), pack) or "",
            read_layer(given["up"], flag("up"), pack),
        )
        self.down, self.stock = (read_size(given[name], flag(name)) for name in ("down", "stock"))
        self.pile = read_layer(given["pile"], flag("pile"), pack, in_order=True) or ""
        self.gone = read_layer(given["gone"], flag("gone"), pack) or ""
        seen = read_others(given["others"], given["players"], pack)
        self.others = [str(each) for each in seen]
        self.opening, self.recorded = bool(given["opening"]), bool(given["recorded"])
        self.played, self.illegal_later = given["played"], bool(given["illegal_later"])
        self.phase = phase_meant(self.rules, read_name(given["phase"] or "turn", TYPED_PHASES, "phase"))
        self.called_lower, self.asked = bool(given["called_lower"]), given["asked"]  # the last from a game or a record
        self.policy = given.strategy("policy")
        self.depth = read_depth(given["depth"])  # a stored result without one only solves, and infers nothing
        budget = DEPTHS[self.depth or USUAL_DEPTH].on_its_own
        self._budget = budget if self.depth else budget._replace(solved=budget.if_tiny, searched=0)
        self.to_end, self.solves = bool(given["to_end"]), bool(given["solves"])  # a named policy is always played out
        self._is_quick = can_judge(self.policy) and not self.to_end

        # Late in a game, one's own face-up cards may be playable, so none are made up.
        held = len(pack.read(self.hand))
        is_late = self.stock == 0 or held < fewest_in_hand(self.rules)
        me = Description(self.up or "" if is_late else self.up, self.hand, held, self.down)
        self._assumed_no_row = is_late and self.up is None
        unnamed = unnamed_card(self.rules, self.asked, self.phase)
        self._situation = Situation(self.rules, [me, *seen], self.pile, self.gone, self.stock, unnamed)
        if not self.recorded:  # a record may be dealt short
            self._situation.check_reachable()
        if self.recorded:
            asked, self._assumed_of_question = self.asked, assumed_of(self.asked)
        else:
            asked, self._assumed_of_question = typed_question(self._situation, self.phase, self.called_lower)
        self._trials = MoveTrials(self._situation, asked, opening=self.opening, is_typed=not self.recorded)
        # Once the stock is gone the network is least reliable, and the rest of a game is short.
        self._horizon = HORIZON if self._is_quick and self._situation.stock else TO_THE_END
        self.games, self.precision = given.effort(self._usual_playouts(), ())
        if self.phase != "turn" and len(self._trials.moves) < 2:
            raise InputError(f"{flag('phase', self.phase)}: you would not be asked, since you have no choice here")

    def _usual_playouts(self) -> int:
        moves = max(len(self._trials.moves), 2)
        if self._is_judged:
            return max(self._judged_in_all // moves // 50 * 50, _FEWEST_JUDGED)
        if looks_ahead(self.policy):
            usual = max(SLOW_IN_ALL // moves, FEWEST_SLOW)
        elif self.policy.network:
            in_all = JUDGED_IN_ALL if self._horizon else ENDINGS_IN_ALL if self._is_quick else WHOLE_IN_ALL
            usual = max(in_all // moves // 100 * 100, 500)
        else:
            usual = USUAL_PLAYOUTS
        return usual * self._budget.deals // DEPTHS[USUAL_DEPTH].on_its_own.deals

    @property
    def _cards_in_play(self) -> int:
        held = (each.hand + len(each.up) + each.unnamed_up + each.down for each in self._situation.holdings)
        return len(self._situation.pile) + sum(held)

    @property
    def _judged_in_all(self) -> int:
        length = _CARDS_IN_SHORT_PLAYOUT if self._horizon else max(self._cards_in_play, _CARDS_IN_SHORT_PLAYOUT)
        return self._budget.deals * _CARDS_IN_SHORT_PLAYOUT // length

    @property
    def _is_judged(self) -> bool:
        """Whether the question is what is best, and not what a named policy would make of each move."""
        return self.solves and bool(self.depth)

    def imagined(self) -> Row:
        """The arguments of `Game.from_position` for this turn, with the cards that are not seen dealt at random."""
        return self._trials.imagined()

    def _move(self, choice: int) -> Row:
        return {"move": write_move(int(self._trials.moves[choice]), self._pack)}

    def _assumptions(self, method: str) -> list[str]:
        judged = f"A playout stops after {self._horizon} more choices of yours, and the network judges what is left."
        of_playouts = [
            f"After this move everyone, you too, plays as {self.policy.name}.",
            *([judged] if self._horizon else []),
            "The cards that you cannot see are dealt at random for each playout.",
        ]
        of_endings = [
            f"You both know each other's hand, and after this move you both play {_BOTH_PLAY.get(method)}.",
            "A face-down card is as likely to be any unseen card as another.",
        ]
        return [
            *(of_playouts if method == PLAYED_OUT else of_endings),
            *(["Face up for you: no cards."] if self._assumed_no_row else []),
            *self._situation.assumptions(),
            *self._assumed_of_question,
        ]

    def _ending(self) -> Judgement | None:
        if not self.solves:
            return None
        boards, moves = self._trials.boards, self._trials.moves
        return Judge(self.policy).ending(boards, moves, self._budget, is_hand_shown=not self.recorded)

    def _played_out(self, session: Session) -> tuple[int, dict[str, list[Row]]]:
        trials_for, choices = self._trials.trials, range(len(self._trials.moves))
        trials = replace(trials_for(self.policy, self.policy, choices, infers=self._is_judged), horizon=self._horizon)
        games, rows = trials.play(session, self.games, self.precision, "Playing each move out")
        if self._is_judged:
            boards = self._trials.boards
            is_won = (Judge(self.policy).chances(boards, self._trials.moves) == 0).tolist()
            rows = with_judges_error(self.rules, boards.state, rows, is_won=is_won)
        effort = min(games, self._judged_in_all // _DEALS_FOR_WEAK) if self._is_judged else games
        weak = against_weak(session, trials_for, self.policy, rows, effort) if self._is_quick else []
        moves = [row | {"line": None} for row in named(rows, self._move)]
        return games, {"moves": moves, "against_weak": named(weak, self._move)}

    def measure(self, session: Session) -> Measurements:
        ending, situation = self._ending(), self._situation
        names = [self._move(choice)["move"] for choice in range(len(self._trials.moves))]
        method = ending.method if ending else PLAYED_OUT
        games, found = (0, ending_tables(self.rules, names, ending.moves)) if ending else self._played_out(session)
        boards, rows = self._trials.boards, found["moves"]
        found["moves"] = with_reasons(boards, rows) if self.solves else [row | {"why": None} for row in rows]
        summary = {"games": games, "players": len(situation.holdings), "policy": self.policy.name}
        summary |= {"measure": headline(self.rules), "best": found["moves"][0]["move"], "played": self.played}
        summary |= {"horizon": self._horizon or None, "method": method, "depth": self.depth if self.solves else None}
        summary |= main_reason(boards, found["moves"], self.played)
        seats = [
            {
                "seat": seat,
                "hand_size": each.hand,
                "known": self._pack.written(each.known),
                "face_up": self._pack.written(each.up),
            }
            | {"unnamed_face_up": each.unnamed_up, "face_down_size": each.down}
            for seat, each in enumerate(situation.holdings)
        ]
        notes = [{"note": note} for note in self._assumptions(method)]
        tables: dict[str, list[Row]] = {
            "moves": [],
            "position": seats,
            "assumptions": notes,
            "against_weak": [],
            "best_line": [],
        }
        tables |= found
        doubt = (
            f"Later on, this record is illegal under {self.rules.name}, so the advice may be for the wrong rules. "
            "Name the right rules and house rules; replaying the record shows what is illegal."
        )
        return Measurements(summary | {"stock": situation.stock}, tables, [doubt] if self.illegal_later else [])

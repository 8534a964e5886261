"""What should I play here?"""

from collections.abc import Iterable

from ....errors import InputError, flag, located
from ....play.lineup import USUAL_PLAYERS, Count, as_items
from ....sim.engines.threads import Threads
from ....sim.kernel.codes import MAX_PLAYERS
from ....sim.records.notation import write_move
from ....sim.rules.pack import Pack
from ....sim.rules.ranks import pack_of
from ....sim.words import counted, read_count, read_name
from ...estimates import MISSING, Sums
from ...inputs import Inputs
from ...rates import from_best, headline, rate_columns, widest_in
from ...session import Session
from ...study import Experiment, Measurements, Row
from .description import Description, OtherLike, read_layer, read_other, read_size
from .move_trials import MoveTrials
from .question import TYPED_PHASES, assumed_of, typed_question
from .situation import Situation, fewest_in_hand

USUAL_PLAYOUTS = 100_000


def only_on_cores() -> InputError:
    return InputError(f"advice is worked out on this machine's cores; leave out {flag('device')} and {flag('cluster')}")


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
        self.phase = read_name(given["phase"] or "turn", TYPED_PHASES, "phase")
        self.called_lower, self.asked = bool(given["called_lower"]), given["asked"]  # the last from a game or a record
        self.policy = given.strategy("policy")
        if self.policy.playouts:
            raise InputError(f"{flag('policy')}: {self.policy.name} uses playouts itself; name one that does not")
        self.games, self.precision = given.effort(USUAL_PLAYOUTS, ())

        # Late in a game, one's own face-up cards may be playable, so none are made up.
        held = len(pack.read(self.hand))
        is_late = self.stock == 0 or held < fewest_in_hand(self.rules)
        me = Description(self.up or "" if is_late else self.up, self.hand, held, self.down)
        self._assumed_no_row = is_late and self.up is None
        self._situation = Situation(self.rules, [me, *seen], self.pile, self.gone, self.stock)
        if not self.recorded:  # a record may be dealt short
            self._situation.check_reachable()
        if self.recorded:
            asked, self._assumed_of_question = self.asked, assumed_of(self.asked)
        else:
            asked, self._assumed_of_question = typed_question(self._situation, self.phase, self.called_lower)
        self._trials = MoveTrials(self._situation, self.policy, opening=self.opening, asked=asked)
        if self.phase != "turn" and len(self._trials.moves) < 2:
            raise InputError(f"{flag('phase', self.phase)}: you would not be asked, since you have no choice here")

    def _move_rows(self, sums: Sums) -> list[Row]:
        moves = [write_move(move, self._pack) for move in self._trials.moves.tolist()]
        rates = [sums.rate(arm, self._trials.measure) for arm in range(len(moves))]
        return [
            {"move": moves[arm]}
            | rate_columns(sums, {"loss_rate": MISSING, "win_rate": MISSING} | {headline(self.rules): rates[arm]})
            | behind
            for arm, behind in from_best(sums, self.rules, rates).items()
        ]

    def _assumptions(self) -> list[str]:
        return [
            f"After this move everyone, you too, plays as {self.policy.name}.",
            "The cards that you cannot see are dealt at random for each playout.",
            *(["Face up for you: no cards."] if self._assumed_no_row else []),
            *self._situation.assumptions(),
            *self._assumed_of_question,
        ]

    def measure(self, session: Session) -> Measurements:
        if not isinstance(session.engine, Threads):
            raise only_on_cores()
        # Playouts take the place of whole games, so that progress, precision, checkpoints and Ctrl-C work as ever.
        engine, label = Threads(session.engine.workers, self._trials.play_deals), "Playing each move out"
        widest = widest_in(self._move_rows, "from_best")
        sums = session.play(self._trials.design, self.games, self.precision, widest, label=label, engine=engine)
        moves, situation = self._move_rows(sums), self._situation
        summary = {"games": sums.deals, "players": len(situation.holdings), "policy": self.policy.name}
        summary |= {"measure": headline(self.rules), "best": moves[0]["move"], "played": self.played}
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
        tables = {"moves": moves, "position": seats, "assumptions": [{"note": note} for note in self._assumptions()]}
        doubt = (
            f"Later on, this record is illegal under {self.rules.name}, so the advice may be for the wrong rules. "
            "Name the right rules and house rules; replaying the record shows what is illegal."
        )
        return Measurements(summary | {"stock": situation.stock}, tables, [doubt] if self.illegal_later else [])

"""What should I play here?"""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from ....errors import InputError, located
from ....play.lineup import USUAL_PLAYERS, Count, as_items
from ....sim.cards import CardsLike, read_cards, written
from ....sim.engines.threads import Threads
from ....sim.kernel.codes import MAX_PLAYERS
from ....sim.records.notation import write_move
from ....sim.rules.loader import HouseRules, RulesLike, load_rules
from ....sim.words import counted, read_count
from ....strategies.lookup import StrategyLike, load_strategy
from ...estimates import MISSING, Sums
from ...inputs import read_effort
from ...rates import from_best, headline, rate_columns, widest_in
from ...session import Session
from ...study import Experiment, Measurements, Row
from .description import Description, OtherLike, read_layer, read_other, read_size
from .situation import Situation

if TYPE_CHECKING:
    from .move_trials import MoveTrials

USUAL_PLAYOUTS = 100_000
ONLY_ON_CORES = "advice is worked out on this machine's cores; leave out --device and --cluster"


def _read_others(others: OtherLike | Iterable[OtherLike] | None, players: Count | None) -> list[Description]:
    """Those described, then as many as fill the table."""
    described = []
    for number, other in enumerate(as_items(others), 1):
        with located(f"--other {number}"):
            described.append(read_other(other))
    usual = len(described) + 1 if described else USUAL_PLAYERS
    with located("--players"):
        count = read_count(usual if players is None else players, 2, MAX_PLAYERS)
    if len(described) >= count:
        raise InputError(f"you and {counted(len(described), 'other player')} do not fit --players {count}")
    return described + [Description()] * (count - 1 - len(described))


class Advise(Experiment):
    """Its arguments are what the player knows, with None for what was left out, and never a hidden card."""

    kind = "advise"

    def __init__(
        self,
        *,
        hand: CardsLike | None = None,
        up: CardsLike | None = None,
        down: Count | None = None,
        pile: CardsLike = "",
        stock: Count | None = None,
        gone: CardsLike = "",
        others: OtherLike | Iterable[OtherLike] | None = None,
        players: Count | None = None,
        opening: bool = False,
        policy: StrategyLike = "lowest",
        rules: RulesLike = "classic",
        with_: HouseRules = (),
        games: Count | None = None,
        precision: Count | None = None,
        recorded: bool = False,
        played: str | None = None,
        illegal_later: bool = False,
    ) -> None:
        if hand is None and up is None and down is None:
            raise InputError('give your cards, as in --hand "4 4 10" --up "K A 2" --pile "5 9 Q", or a file of records')
        self.rules = load_rules(rules, with_)
        self.hand, self.up = read_layer(hand, "--hand") or "", read_layer(up, "--up")
        self.down, self.stock = read_size(down, "--down"), read_size(stock, "--stock")
        self.pile, self.gone = read_layer(pile, "--pile", in_order=True) or "", read_layer(gone, "--gone") or ""
        seen = _read_others(others, players)
        self.others = [str(each) for each in seen]
        self.opening, self.recorded, self.played, self.illegal_later = opening, recorded, played, illegal_later
        with located("--policy"):
            self.policy = load_strategy(policy)
            if self.policy.playouts:
                raise InputError(f"{self.policy.name} uses playouts itself; name a strategy that does not")
        self.games, self.precision = read_effort(games, precision, USUAL_PLAYOUTS, ())

        # Late in a game, one's own face-up cards may be playable, so none are made up.
        held = len(read_cards(self.hand))
        is_late = self.stock == 0 or held < self.rules.hand
        me = Description(self.up or "" if is_late else self.up, self.hand, held, self.down)
        self._assumed_no_row = is_late and self.up is None
        self._situation = Situation(self.rules, [me, *seen], self.pile, self.gone, self.stock)
        if not recorded:  # a record may be dealt short
            self._situation.check_reachable()
        self._playouts = self._lay_out()

    def _lay_out(self) -> "MoveTrials":
        from .move_trials import MoveTrials  # reading a stored result should not wait for numba

        return MoveTrials(self._situation, self.policy, opening=self.opening)

    def _move_rows(self, sums: Sums) -> list[Row]:
        moves = [write_move(move) for move in self._playouts.moves.tolist()]
        rates = [sums.rate(arm, self._playouts.measure) for arm in range(len(moves))]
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
            *["Face up for you: no cards."] * self._assumed_no_row,
            *self._situation.assumptions(),
        ]

    def conduct(self, session: Session) -> Measurements:
        if not isinstance(session.engine, Threads):
            raise InputError(ONLY_ON_CORES)
        # Playouts take the place of whole games, so that progress, precision, checkpoints and Ctrl-C work as ever.
        sums = session.play(
            self._playouts.design,
            self.games,
            self.precision,
            lambda sums: widest_in(self._move_rows(sums), "from_best"),
            label="Playing each move out",
            engine=Threads(session.engine.workers, self._playouts.play_deals),
        )
        moves, situation = self._move_rows(sums), self._situation
        summary = {"games": sums.deals, "players": len(situation.holdings), "policy": self.policy.name}
        summary |= {"measure": headline(self.rules), "best": moves[0]["move"], "played": self.played}
        seats = [
            {"seat": seat, "hand_size": each.hand, "known": written(each.known), "face_up": written(each.up)}
            | {"unnamed_face_up": each.unnamed_up, "face_down_size": each.down}
            for seat, each in enumerate(situation.holdings)
        ]
        tables = {"moves": moves, "position": seats, "assumptions": [{"note": note} for note in self._assumptions()]}
        doubt = (
            f"Later on, this record is illegal under {self.rules.name}, so the advice may be for the wrong rules. "
            "Name the right ones with --rules or --with; `sim replay FILE --check` shows what is illegal."
        )
        return Measurements(summary | {"stock": situation.stock}, tables, [doubt] * self.illegal_later)

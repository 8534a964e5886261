"""What a player knows of a game. Nothing that decides or shows a move reads a hidden card except through here."""

from ...codes import ANSWER, EXCHANGE, JUMP, MATCH, NO_RANK, NOBODY, PICKUPS_RECALLED, STACK, TURN
from ...rules.schema import code_of
from ..bits import at, one, size
from ..builds import outlined
from ..layout import Cards, GameState, Knowledge, Player, RuleCodes, TableState
from .lead import DEAL_CHOOSE

LAYER_LEADS = code_of("after_pickup", "last-layer")


def copy_table(source: TableState, target: TableState) -> None:
    """Compiled, it is one copy of the bytes with which both structs begin."""
    for name in TableState.fields:
        setattr(target, name, getattr(source, name))


def unseen_by(game: GameState, rules: RuleCodes, observer: int) -> Cards:
    cards = rules.pack - game.pile - game.gone - game.unnamed
    for seat in range(game.seats):
        player = game.players[at(seat)]
        cards -= player.face_up + (player.hand if seat == observer else player.known)
    return cards


def unknown_in_hand(player: Player) -> int:
    return player.hand_size - size(player.known)


def know_table(game: GameState, rules: RuleCodes, observer: int, knowledge: Knowledge) -> None:
    """The cards and the table, which are all that a network needs."""
    seen = knowledge.game
    knowledge.seat, knowledge.unseen = observer, unseen_by(game, rules, observer)
    copy_table(game, seen)
    seen.leaders = 0
    for seat in range(game.seats):
        seen.players[at(seat)] = game.players[at(seat)]
        player = seen.players[at(seat)]
        player.face_down_at = 0
        if seat != observer:
            player.hand, player.dealt = player.known + one(NO_RANK) * (unknown_in_hand(player) > 0), 0
            player.dealt_up *= rules.deal != DEAL_CHOOSE
            player.chosen_up *= game.phase != EXCHANGE


@outlined
def know_all(game: GameState, rules: RuleCodes, observer: int, knowledge: Knowledge) -> None:
    know_table(game, rules, observer, knowledge)
    keep_questions_private(knowledge, rules)
    copy_history(game, knowledge.game)


def copy_history(game: GameState, target: GameState) -> None:
    for place in range(len(game.pile_order)):
        target.pile_order[place] = game.pile_order[place]
    for place in range(PICKUPS_RECALLED):
        target.positions[place] = game.positions[place]


def keep_questions_private(knowledge: Knowledge, rules: RuleCodes) -> None:
    """An onlooker is not told of a question that would give a card away."""
    game = knowledge.game
    knowledge.to_move = NOBODY if game.phase == STACK else game.due if game.phase == JUMP else game.seat
    knowledge.last_layer = game.last_layer if rules.after_pickup == LAYER_LEADS else NOBODY
    if knowledge.seat != game.seat:
        game.phase = TURN if game.phase in (MATCH, ANSWER, JUMP) else game.phase
        game.seat, game.matchable = knowledge.to_move, 0

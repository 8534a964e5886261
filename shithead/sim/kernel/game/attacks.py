"""A lay that gives the pile away: finding its target, the answer, and who moves afterwards."""

from ...codes import ANSWER, NOBODY, OVER, TARGET, TURN
from ...rules.schema import code_of
from ..bits import at, one
from ..builds import EXTENDED, WATCHED, outlined
from ..layout import GameState, Player, RuleCodes
from .layers import actor, draw_up, is_out, take_up_row
from .options import answering_cards
from .order_of_play import ask, count_turn, go_out, next_in
from .pile import lift_off_pile, put_on_pile, take_pile

OR_NOBODY = code_of("attack.target", "chosen-or-nobody")
_TARGET_MOVES, _ATTACKER_MOVES = code_of("attack.then", "target"), code_of("attack.then", "attacker")


def give_pile(game: GameState, rules: RuleCodes, target: int) -> None:
    take_pile(game, rules, game.players[at(target)], 0, 0)
    if WATCHED:
        game.event.given_to = target
    seat = game.players[at(target)].ahead
    if EXTENDED and rules.attack_then:
        if rules.attack_then == _TARGET_MOVES:
            seat = target
        elif rules.attack_then == _ATTACKER_MOVES and not game.players[at(game.attacker)].place:
            seat = game.attacker
        else:
            seat = next_in(game, game.attacker)
    game.attacker = NOBODY
    ask(game, rules, TURN, seat)


def strike(game: GameState, rules: RuleCodes, target: int) -> None:
    if EXTENDED and answering_cards(game, rules, game.players[at(target)]):
        ask(game, rules, ANSWER, target)
    else:
        give_pile(game, rules, target)


@outlined
def _find_target(game: GameState, rules: RuleCodes) -> None:
    player = actor(game)
    choices = game.players_in - (player.place == 0) + (rules.attack_target == OR_NOBODY)
    if EXTENDED and rules.attack_target and choices >= 2:
        ask(game, rules, TARGET, game.seat)
    else:
        strike(game, rules, player.ahead)


def begin_attack(game: GameState, rules: RuleCodes, rank: int, laid: int) -> None:
    if EXTENDED and rules.attack_cards:
        game.last_layer = game.seat
    else:
        lift_off_pile(game, rules, rank, laid)
    game.attacker = game.seat
    _find_target(game, rules)


def pass_attack_on(game: GameState, rules: RuleCodes, player: Player, rank: int) -> None:
    """The answer, which is in no layer now, joins the attack, and its player attacks in turn."""
    if rules.attack_cards:
        put_on_pile(game, rules, rank, 1)
        game.last_layer = game.seat
    else:
        game.gone += one(rank)
    draw_up(game, rules, player)
    take_up_row(game, rules, player)
    count_turn(game)
    if is_out(player):
        go_out(game, rules, player)
    if game.phase != OVER:
        _find_target(game, rules)

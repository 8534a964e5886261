"""Searching a game between two players with no stock: minimax over their moves, and the mean over every flip.

A line that ends the game is valued exactly, and the network judges one that is cut off. There is no recursion, which
a GPU lacks: the line being tried is a stack of nodes.
"""

from ...codes import CERTAIN, FLIP, KNOWN_CARDS, OVER, SAFE, SCORE_BITS, SEARCH_DEPTH
from ..bits import at, count_of, lowest, only, size
from ..builds import outlined
from ..game.decisions import apply
from ..game.knowledge import copy_table
from ..game.layers import actor, put_face_down
from ..game.legality import list_legal_moves
from ..game.order_of_play import has_failed
from ..layout import TRIAL, Cards, GameState, Move, NetCodes, Node, RuleCodes, Workspace
from ..moves import kind_of
from ..network.scoring import begin_decision, chance_of, score_move
from ..network.shortlist import consider, keep_within

_CHOICES = 5  # in one line, after the move that is being judged
_MARGIN = 1 << SCORE_BITS  # a move that looks this much worse than the best is not tried


def _face_down_cards(game: GameState, rules: RuleCodes, me: int, rival: int) -> Cards:
    mine, theirs = game.players[at(me)], game.players[at(rival)]
    return rules.pack - game.pile - game.gone - mine.hand - mine.face_up - theirs.hand - theirs.face_up


def _open(work: Workspace, rules: RuleCodes, net: NetCodes, node: Node, me: int, rival: int, is_last: bool) -> None:
    """Make a node of the trial game. A leaf has its value and nothing to try."""
    game, shortlist, moves = work.boards[TRIAL].game, node.shortlist, work.accumulator.moves
    node.tried = node.unturned = node.turnable = node.value = shortlist.count = 0
    if game.phase == OVER:
        node.value = CERTAIN * has_failed(game.players[at(me)])
        return
    copy_table(game, node)
    node.players[0] = game.players[at(me)]
    node.players[1] = game.players[at(rival)]
    listed = list_legal_moves(game, rules, moves)
    if listed == 1 and not is_last:
        consider(shortlist, moves[0], 0)
        if kind_of(moves[0]) == FLIP:
            node.unturned = _face_down_cards(game, rules, me, rival)
            node.turnable = size(node.unturned)
    else:
        begin_decision(work, game, rules, net, game.seat)
        for index in range(listed):
            consider(shortlist, moves[at(index)], score_move(work, rules, net, moves[at(index)]))
        keep_within(shortlist, _MARGIN)
        node.depth -= 1
        if is_last or shortlist.scores[0] == SAFE or _has_flip(node):
            chance, shortlist.count = chance_of(shortlist.scores[0]), 0
            node.value = chance if game.seat == me else CERTAIN - chance
            return
    node.value = 0 if node.turnable or game.seat != me else CERTAIN


def _has_flip(node: Node) -> bool:
    """The choice between a flip and the pile is left to the network."""
    found = False
    for index in range(node.shortlist.count):
        found |= kind_of(node.shortlist.moves[at(index)]) == FLIP
    return found


def _has_more(node: Node) -> bool:
    if node.turnable:
        return node.unturned != 0
    return node.tried < node.shortlist.count and node.floor < node.ceiling


def _try_next(game: GameState, rules: RuleCodes, node: Node, child: Node, me: int, rival: int) -> None:
    copy_table(node, game)
    game.turns, game.remembers = -1, KNOWN_CARDS  # the limit on turns never ends a line
    game.players[at(me)] = node.players[0]
    game.players[at(rival)] = node.players[1]
    move, child.depth, child.floor, child.ceiling = node.shortlist.moves[at(node.tried)], node.depth, 0, CERTAIN
    if node.turnable:
        rank = lowest(node.unturned)
        node.weight, node.unturned = count_of(node.unturned, rank), node.unturned & ~only(rank)
        put_face_down(game, rank)
        child.depth -= 1
    else:
        node.tried, child.floor, child.ceiling = node.tried + 1, node.floor, node.ceiling
    apply(game, rules, move)


def _take_in(node: Node, value: int, me: int) -> None:
    if node.turnable:
        node.value += node.weight * value
        node.value //= 1 if node.unturned else node.turnable
    elif node.seat == me:
        node.value = min(node.value, value)
        node.ceiling = min(node.ceiling, value)
    else:
        node.value = max(node.value, value)
        node.floor = max(node.floor, value)


@outlined
def chance_by_search(work: Workspace, rules: RuleCodes, net: NetCodes, move: Move) -> int:
    """The probability of losing after `move`, which is no flip, with both hands of the trial game visible."""
    game, nodes, level = work.boards[TRIAL].game, work.nodes, 0
    me, rival = game.seat, actor(game).ahead
    apply(game, rules, move)
    nodes[0].depth, nodes[0].floor, nodes[0].ceiling = _CHOICES, 0, CERTAIN
    is_new = True
    while True:
        node = nodes[at(level)]
        if is_new:
            _open(work, rules, net, node, me, rival, node.depth <= 0 or level == SEARCH_DEPTH - 1)
        is_new = _has_more(node)
        if is_new:
            level += 1
            _try_next(game, rules, node, nodes[at(level)], me, rival)
        elif level:
            level -= 1
            _take_in(nodes[at(level)], node.value, me)
        else:
            return node.value

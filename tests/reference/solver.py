"""The value of an ending between seats 0 and 1, by listing every position and iterating from 0 and from 1."""

from copy import copy


def _copied(game):
    twin = copy(game)
    for name, value in vars(game).items():
        if isinstance(value, list) and name not in ("deal", "nameable"):
            vars(twin)[name] = [list(each) if isinstance(each, list) else each for each in value]
    twin.turns, twin.after_pickups = 1, []
    return twin


def _key(game):
    cards = [sorted(layer) for layer in (*game.hands, *game.ups, game.downs[0] + game.downs[1])]
    asked = game.seat, game.phase, game.laid, game.turned, game.call, game.last_layer, game.attacker, game.yet_to_ask
    return repr((cards, len(game.downs[0]), game.pile, asked, game.to_move, game.over, game.finish))


def _outcomes(game, move):
    """Equally likely games. Nobody knows which face-down card is where, so a flip may turn any of them."""
    hidden, mine = game.downs[game.seat] + game.downs[1 - game.seat], len(game.downs[game.seat])
    for first in range(len(hidden) if move == "flip" else 1):
        after, order = _copied(game), hidden[first:] + hidden[:first]
        after.downs[game.seat], after.downs[1 - game.seat] = order[:mine], order[mine:]
        after.apply(move)
        yield after


def bounds_by_move(start):
    """Seat 0's least and most chance of losing after each of its moves. They differ where a player can stall."""
    games, moves, waiting = {"start": start}, {}, ["start"]
    while waiting:
        key = waiting.pop()
        moves[key] = {}
        for move in games[key].legal_moves():
            moves[key][move] = []
            for after in _outcomes(games[key], move):
                moves[key][move].append(found := _key(after))
                if games.setdefault(found, after) is after:
                    waiting.append(found)

    def from_guess(guess):
        values = {key: float(0 not in game.finish) if game.over else guess for key, game in games.items()}

        def after(keys):
            return sum(values[key] for key in keys) / len(keys)

        before = None
        while values != before:
            before = dict(values)
            for key in reversed(games):
                if not games[key].over:
                    values[key] = (max if games[key].seat else min)(map(after, moves[key].values()))
        return {move: after(keys) for move, keys in moves["start"].items()}

    low, high = from_guess(0.0), from_guess(1.0)
    return {move: (low[move], high[move]) for move in low}

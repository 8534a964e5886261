"""The baseline strategy, `lowest`."""

from .rules import ORDERED_RANKS, RANKS


def order(rules):
    """The ranks in play, from the first to be laid to the last."""

    def group(rank):
        powers = rules["powers"][rank]
        if "wild" not in powers:
            return 0
        if "reset" in powers:
            return 2
        if "burn" in powers or "give-pile" in powers:
            return 3
        return 1

    # The sort is stable, so each group stays upward with the joker at its end.
    return sorted(RANKS if rules["jokers"] else ORDERED_RANKS, key=group)


def choose_face_up(cards, rules, order):
    """The face-up row to keep from the hand and face-up cards together. A `fixed` deal offers no such choice."""
    return sorted(cards, key=order.index)[-rules["face_up"] :]


def choose_move(game, order):
    moves = game.legal_moves()
    if game.matchable:
        rank = game.laid[0]
        return "stop" if game.has(rank, "wild") else " ".join(["+"] + [rank] * game.matchable)

    for rank in order:
        lays = [move.split() for move in moves if move.split()[0] == rank]
        if not lays:
            continue
        if game.has(rank, "wild"):
            return rank
        every_copy = max((lay for lay in lays if len(set(lay)) == 1), key=len)
        longest_sequence = max((lay for lay in lays if len(set(lay)) > 1), key=len, default=[])
        if len(longest_sequence) > game.hands[game.seat].count(rank):
            return " ".join(longest_sequence)
        return " ".join(every_copy)

    preferences = ["flip", "chance", "pickup"] + [f"pickup {rank}" for rank in order]
    return next(move for move in preferences if move in moves)

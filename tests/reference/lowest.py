"""The baseline strategy, `lowest`."""

from .cards import (
    ORDERED_RANKS,
    RANKS,
    as_held,
    as_laid,
    cards_of,
    counts_as_wild,
    height,
    is_sequence,
    is_stand_in,
    powers_of,
)


def order(rules):
    """The cards in play, from the first to be laid to the last."""

    def group(card):
        powers = powers_of(rules, card)
        if not counts_as_wild(rules, card):
            return 0
        if "reset" in powers:
            return 2
        if "burn" in powers or "give-pile" in powers:
            return 3
        return 1

    cards = [card for rank in (RANKS if rules["jokers"] else ORDERED_RANKS) for card in cards_of(rules, rank)]
    # The sort is stable, so red stays before black.
    return sorted(cards, key=lambda card: (group(card), height(rules, card)))


def choose_face_up(cards, rules, order):
    """The face-up row to keep from the hand and face-up cards together. A `fixed` deal offers no such choice."""
    return sorted(cards, key=order.index)[len(cards) - rules["face_up"] :]


def choose_move(game, order):
    moves = game.legal_moves()
    match game.phase:
        case "stack":
            in_row = [f"stack {card}" for card in reversed(order) if card in game.ups[game.seat]]
            return next(move for move in [*in_row, "pass"] if move in moves)
        case "match":
            card = as_laid(game.laid[0])
            return "stop" if game.has(card, "wild") else " ".join(["+"] + [card] * game.matchable)
        case "call":
            names = [f"call {card}" for card in order]
            return next(move for move in ["call lower", "call onward", *names] if move in moves)
        case "target":
            return f"at {min(game.others_after(game.seat), key=lambda seat: len(game.cards_held(seat)))}"
        case "answer":
            return " ".join(["answer", *most_of_the_earliest("answer", moves, order)])
        case "jump":
            lay = most_of_the_earliest("jump", moves, order)
            worth_it = game.burns_pile(lay, game.pile + lay) or not game.has(lay[0], "wild")
            return " ".join(["jump", *lay]) if worth_it else "pass"
    return choose_lay(game, moves, order) or choose_without_a_lay(moves, order)


def most_of_the_earliest(word, moves, order):
    """Of the moves that begin with this word, the cards of the one that has most of the earliest rank."""
    choices = [cards for first, *cards in map(str.split, moves) if first == word and cards]
    return min(choices, key=lambda cards: (order.index(cards[0]), -len(cards)), default=[])


def lays_among(game, moves):
    return [cards for cards in map(str.split, moves) if as_held(cards[0]) in game.layer()]


def lays_considered(game, lays, order):
    """What a readable strategy chooses from. Each `any` card is alone, with the earliest name that goes."""
    going = [lay for lay in lays if game.can_lay(lay[0])]
    considered = [lay for lay in going if not is_stand_in(lay[-1])]
    for card in order:
        considered += [lay for name in order if (lay := [f"{card}={name}"]) in going][:1]
    if considered or not lays:
        return considered

    # What is left goes only by `burn_goes_on_all`, and a stand-in is the last resort.
    def preference(lay):
        return is_stand_in(lay[-1]), order.index(lay[0]), -len(lay), order.index(as_held(lay[-1]))

    return [min(lays, key=preference)]


def choose_lay(game, moves, order):
    considered = lays_considered(game, lays_among(game, moves), order)
    for card in order:
        lays = [lay for lay in considered if as_held(lay[0]) == card]
        if not lays:
            continue
        longest_sequence = max((lay for lay in lays if is_sequence(lay)), key=len, default=[])
        if len(longest_sequence) > game.hands[game.seat].count(card):
            return " ".join(longest_sequence)
        of_one_rank = sorted((lay for lay in lays if not is_sequence(lay)), key=len)
        return " ".join(of_one_rank[0 if counts_as_wild(game.rules, card) else -1])
    return None


def choose_without_a_lay(moves, order):
    pickup = " ".join(["pickup", *most_of_the_earliest("pickup", moves, order)])
    return next(move for move in ["flip", "chance", pickup, "wait"] if move in moves)

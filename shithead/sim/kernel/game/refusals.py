"""Every reason for which a decision is refused, as a code for the kernel and its words for a player."""

REFUSALS = [""]
ALLOWED = 0


def _because(words: str) -> int:
    """The words may name the move's {cards} and {card}, the player's {layer} and what it has {held}, and the {top}."""
    REFUSALS.append(words)
    return len(REFUSALS) - 1


GAME_OVER = _because("the game is over")
NOT_THEIR_TURN = _because("it is seat {view.seat}'s turn")
MUST_EXCHANGE = _because("first choose {rules.face_up} of the hand and face-up cards to go face up")
NO_EXCHANGE = _because("the exchange is over")
MUST_MATCH = _because("add up to {view.matchable} of the cards just drawn, or stop")
NO_MATCH = _because("no card just drawn may be added here")
NO_MATCH_RULE = _because("these rules have no drawn match")
MUST_FLIP = _because("the only move from the face-down row is a flip")
TOO_SOON_TO_FLIP = _because("the hand and the face-up row must be played first")
NOT_HELD = _because("the {layer}, {held}, does not hold {cards}")
DOES_NOT_GO = _because("{card} does not go on {top}")
MUST_OPEN = _because("the leader must open with their lowest rank")
ONE_RANK = _because("cards laid together must be of one rank")
NO_SEQUENCE = _because("a sequence is {rules.sequence} or more cards from the hand, none of which has a power")
PILE_EMPTY = _because("the pile is empty")
MUST_LAY = _because("a player who can lay must lay")
NEEDS_CARD = _because("a face-up card must go with the pile")
NEEDS_NO_CARD = _because("no face-up card goes with the pile here")
ONE_CARD_ONLY = _because("at most one face-up card goes with the pile")
NOT_FACE_UP = _because("there is no {cards} face up")
NO_CHANCE_RULE = _because("these rules have no chance card")
STOCK_EMPTY = _because("the stock is empty")
NOT_STUCK = _because("a chance is only for a player who cannot lay")
ONE_CHANCE = _because("a player takes one chance in a turn")
MUST_CHANCE = _because("a player who cannot lay must take a chance")
NOT_LOWEST = _because("only a lowest face-up card may go with the pile")
NOT_ON_EMPTY = _because("{card} does not go on an empty pile")
CALLED_LOWER = _because("{card} does not go on {top} that was called lower")
SINGLY = _because("cards are laid one at a time here")
BARRED_FINISH = _because("nobody may go out on that card")
MUST_OPEN_WITH_ALL = _because("the leader must open with every copy of their lowest rank")
NEED_NOT_WAIT = _because("only a player who has no other move waits")
NOT_ASKED = _because("nobody is asked for that now: it is a turn")
MUST_CALL = _because("first call higher or lower")
MUST_AIM = _because("first aim the attack, at another player who is still in")
MAY_STACK = _because("either stack one hand card that leaves at most {rules.face_up} ranks face up, or pass")
MAY_ANSWER = _because("either answer the attack with one card that answers, or pass")
MAY_JUMP = _because("either jump in with cards that match the pile, or pass")
NO_RUN = _because("a sequence is {rules.sequence} or more cards from the hand, and only the last may burn or attack")
TOO_MANY = _because("at most {rules.most_in_lay} cards are laid at once here")
NEEDS_NAME = _because("{card} must be laid as another rank, as in joker=9")
NO_STAND_IN = _because("only a card with the power any can stand for another rank")
NO_SUCH_NAME = _because("no card can stand for {card}")
MUST_NAME = _because("the card just turned must first be named as a rank that goes")
MUST_DIRECT = _because("first call onward or back")

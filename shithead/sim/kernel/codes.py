"""The numbers by which Python and the kernel name things, and the kernel's fixed sizes."""

from enum import IntEnum

# Changes only when the games of some seed do. It is stored with every result.
ENGINE_VERSION = 1

# A rank is 0 for a 2, up to 12 for an ace. A set of cards is one integer with four bits of count a rank, and a set of
# ranks has all four bits set, so `cards & ranks` filters. That takes 56 bits: it fits a signed integer, which spares
# the kernel numba's mixed-sign arithmetic.
RANKS = 14
JOKER = 13
NO_RANK = 14
ALL_RANKS = (1 << 4 * RANKS) - 1

MAX_PLAYERS = 10
MAX_CARDS = 3 * 52 + 6
MAX_LAYER = 6
MAX_MOVES = 256
MAX_CLAUSES = 32
MAX_TERMS = 63  # one bit each of a signed integer
MAX_TESTS = 256  # of a card, and again of the table

# The choices of a setting, in the order in which the settings list them.
DEAL_SWAP, DEAL_CHOOSE, DEAL_FIXED = range(3)
LEAD_LOWEST_IN_HAND, LEAD_LOWEST_FACE_UP, LEAD_LEFT_OF_DEALER, LEAD_RANDOM = range(4)
TIES_RANDOM, TIES_FIRST_SEAT = range(2)
PICKUP_WITH_CARD, PICKUP_PILE_ONLY = range(2)
CHANCE_OFF, CHANCE_WHEN_STUCK, CHANCE_ANY_TIME = range(3)
FOUR_ON_PILE, FOUR_AT_ONCE, FOUR_THROUGH_TRANSPARENT, FOUR_OFF = range(4)
END_LAST_LOSES, END_FIRST_WINS = range(2)

# A move is `kind | rank << 4 | count << 8 | reason << 16`. THINK is no move: it asks for playouts.
LAY, SEQUENCE, PICKUP, CHANCE, FLIP, ADD, STOP, THINK = range(8)

# Why a move was made: the number of a clause, or one of these.
BY_FALLBACK, BY_FORCE, BY_CHANCE_OPTION, BY_MATCH_OPTION, BY_PLAYOUTS = range(MAX_CLAUSES, MAX_CLAUSES + 5)

# Counters of one player: one for each clause, then one for each optional move.
USED_VOLUNTARY_PICKUP, USED_CHANCE, USED_DRAWN_MATCH, USED_SEQUENCE, USED_HAND_WITH_FACE_UP = range(
    MAX_CLAUSES, MAX_CLAUSES + 5
)
COUNTERS = MAX_CLAUSES + 5

DO_LOWEST, DO_HIGHEST, DO_RANDOM, DO_HOLD, DO_PICK_UP, DO_SET_COPIES = range(6)
SWAP_NONE, SWAP_RANDOM, SWAP_BY_ORDER, SWAP_BY_WORTH = range(4)
USUAL_COPIES = 0  # one card of a wild rank, otherwise all
ALL_COPIES = 15

# What a condition can look at. Those below STOCK_SIZE are sets of cards; the rest are numbers.
(
    HAND,
    FACE_UP,
    KNOWN,
    PILE,
    GONE,
    UNSEEN,
    TOP,
    USABLE,
    LEGAL,
    UNPLAYABLE,
    LEGAL_RANKS,
    COMPLETES_FOUR,
    UNANSWERED,
    BLOCKS,
    ANSWERS,
    SEQUENCE_LENGTH,
    LONG_SEQUENCE,
    STOCK_SIZE,
    PILE_SIZE,
    PILE_RUN,
    HAND_SIZE,
    FACE_DOWN_SIZE,
    HIDDEN,
    CARDS_LEFT,
    PLAYERS_IN,
    CLOCKWISE,
    NOTHING,
) = range(27)

# What a game adds to a histogram, if anything.
BIN_NOTHING, BIN_LENGTH, BIN_CHART_ROW, BIN_STRONG_CARDS = range(4)


class Measure(IntEnum):
    """The whole numbers that every game yields. From LOST on, each is the first of a run of MAX_PLAYERS."""

    ONE = 0
    FINISHED = 1
    TURNS = 2  # like the next two, zero in an unfinished game
    PICKUPS = 3
    BURNS = 4
    POOR = 5  # players dealt no wild card
    POOR_LOST = 6
    POOR_WON = 7
    RICH = 8  # players dealt two or more
    RICH_LOST = 9
    RICH_WON = 10
    LOST = 11  # by entrant
    WON = 21
    SEAT_LOST = 31
    SEAT_WON = 41
    OFFSET_LOST = 51  # by places clockwise from the leader
    OFFSET_WON = 61


MEASURES = Measure.OFFSET_WON.value + MAX_PLAYERS

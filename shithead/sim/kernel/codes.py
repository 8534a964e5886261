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
MAX_MOVES = 256  # in any phase but the exchange
MAX_EXCHANGES = 1024
NOBODY = -1
MAX_CLAUSES = 32
MAX_TERMS = 63  # one bit each of a signed integer
MAX_TESTS = 256  # of a card, and again of the table

# What a game is waiting for.
PHASES = ("turn", "match", "exchange", "over")
TURN, MATCH, EXCHANGE, OVER = range(len(PHASES))

# The kinds of move. THINK is none: with it, a policy asks for playouts.
LAY, SEQUENCE, PICKUP, CHANCE, FLIP, ADD, STOP, UP, THINK = range(9)

# Why a move was made: the number of a clause, or one of these.
BY_FALLBACK, BY_FORCE, BY_OPTION, BY_PLAYOUTS = range(MAX_CLAUSES, MAX_CLAUSES + 4)

# Counters of one player: one for each clause, then one for each optional move.
USED_VOLUNTARY_PICKUP, USED_CHANCE, USED_DRAWN_MATCH, USED_SEQUENCE, USED_HAND_WITH_FACE_UP = range(
    MAX_CLAUSES, MAX_CLAUSES + 5
)
COUNTERS = MAX_CLAUSES + 5

DO_LOWEST, DO_HIGHEST, DO_RANDOM, DO_HOLD, DO_PICK_UP, DO_SET_COPIES = range(6)
SWAP_NONE, SWAP_RANDOM, SWAP_BY_ORDER, SWAP_BY_WORTH = range(4)
USUAL_COPIES = 0  # one card of a wild rank, otherwise all
ALL_COPIES = 15
NO_FACT = -1
A_NUMBER = -1  # in the place of the ranks to count, for a fact that is not a set of cards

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

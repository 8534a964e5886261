"""The numbers by which Python and the kernel name things, and the kernel's fixed sizes."""

from enum import IntEnum

# Changes only when the games of some seed do. It is stored with every result.
ENGINE_VERSION = 1

# A rank is 0 for a 2, up to 12 for an ace. Where a rank is split by colour, its red cards keep its number and its
# black ones are the rank BLACK. A set of cards is one integer with four bits of count a rank, and a set of ranks has
# all four bits set, so `cards & ranks` filters. That takes 60 bits: it fits a signed integer, which spares the kernel
# numba's mixed-sign arithmetic.
RANKS = 15
JOKER = 13
BLACK = 14
NO_RANK = 15
ALL_RANKS = (1 << 4 * RANKS) - 1
STAND_IN = 16  # a card laid as another rank is that rank plus so many times one more than its own

MAX_PLAYERS = 10
MAX_CARDS = 3 * 52 + 6
MAX_HAND = 10
MAX_ROW = 6
MOST_BY_COUNT = 4
MAX_MOVES = 1024  # in any phase but the exchange
MAX_EXCHANGES = 8192
NOBODY = NO_MOVE = -1
MAX_CLAUSES = 32
MAX_TERMS = 63  # one bit each of a signed integer
MAX_TESTS = 256  # of a card
MAX_READINGS = 512  # of a number, in tests of the table
PICKUPS_RECALLED = 64  # within which a position counts as repeated

# What a game is waiting for.
PHASES = ("turn", "match", "exchange", "stack", "call", "target", "answer", "jump", "over")
TURN, MATCH, EXCHANGE, STACK, CALL, TARGET, ANSWER, JUMP, OVER = range(len(PHASES))

# The kinds of move. THINK is none: with it, a policy asks for playouts or its network. In the place of a rank,
# AIMS has a seat or AT_NOBODY, and CALLS has one of these words, unless it has a count of 1 and so names a rank.
LAY, SEQUENCE, PICKUP, CHANCE, FLIP, WAIT, ADD, STOP, UP, STACKS, CALLS, AIMS, ANSWERS, JUMPS, PASS, THINK = range(16)
CALL_WORDS = ("higher", "lower", "onward", "back")
_, _, CALL_ONWARD, CALL_BACK = range(len(CALL_WORDS))
AT_NOBODY = MAX_PLAYERS

# What a strategy decides apart from its clauses: by a condition, or in one of these ways.
DECISIONS = ("chance", "drawn_match", "sequence", "stack", "call", "target", "answer", "jump", "flip", "take_copies")
# All that a network may decide, or leave to what its strategy declares. A set of these has a bit for each.
MATTERS = ("swap", "pickup", "tens", "play", *DECISIONS)
ALL_MATTERS = (1 << len(MATTERS)) - 1
# Further decisions, each with the matter that it is part of.
LESSER_DECISIONS = dict.fromkeys(("joker", "joker_as", "joker_with", "fours"), "play") | {
    "direction": "call",
    "nobody": "target",
}
WAYS: tuple[str, ...] = (
    "",
    "random",
    "lower",
    "higher",
    "fewest-cards",
    "most-cards",
    "next",
    "previous",
    "all",
    "one",
    "fewest",
)
_, AT_RANDOM, LOWER, _, FEWEST_CARDS, MOST_CARDS, _, PREVIOUS, _, ONE_COPY, FEWEST_COPIES = range(len(WAYS))
WAYS += ("onward", "back", "lowest", "highest", "burn", "last")
_, BACK, _, HIGHEST, TO_BURN, LAST = range(FEWEST_COPIES + 1, len(WAYS))

# Why a move was made: the number of a clause, or one of these.
BY_FALLBACK, BY_FORCE, BY_OPTION, BY_PLAYOUTS, BY_NETWORK, BY_LOOK_AHEAD = range(MAX_CLAUSES, MAX_CLAUSES + 6)
BY_SOLVER, BY_SEARCH = BY_LOOK_AHEAD + 1, BY_LOOK_AHEAD + 2

# Counters of one player: one for each clause, one for each kind of move but the lay, and three special cases.
USED = MAX_CLAUSES
USED_VOLUNTARY_PICKUP, USED_HAND_WITH_FACE_UP, USED_PICKUP_FOR_FLIP, COUNTERS = range(USED + THINK, USED + THINK + 4)

# How a plan's turns are played: by its clauses; without them, as it has none; or without them when none can apply.
LONG_PATH, SHORT_PATH, EITHER_PATH = range(3)
DO_LOWEST, DO_HIGHEST, DO_RANDOM, DO_HOLD, DO_PICK_UP, DO_SET_COPIES = range(6)
SWAP_NONE, SWAP_RANDOM, SWAP_BY_ORDER, SWAP_BY_WORTH = range(4)
USUAL_COPIES = 0  # one card of a wild rank, otherwise all
ALL_COPIES = 15
A_NUMBER = -1  # in the place of the ranks to count, for a fact that is not a set of cards

# The network's shape. A position is so many words of sixteen slots, each of which holds a number from 0 to 15.
WORDS = 19
INPUT_ROWS = WORDS * 16 * 16  # of one first layer. Format 1 has one for all stages, and format 2 one for each
WIDTH, SECOND_WIDTH, STAGES = 192, 32, 4
WEIGHT_BITS, MOST_ACTIVE = 10, 4  # weights have so many binary places, and the first layer's units stop at this
MOST_WEIGHT = 2  # either way, which keeps the second layer's sums within 32 bits
SCORE_BITS = 16  # a score is the log of the odds of failing, with so many binary places
SAFE, UNSCORED = -20 << SCORE_BITS, 1 << 62
CERTAIN = 1 << 14  # chances are in so many parts
EXACTLY_CERTAIN = 1 << 30  # and the solver's in so many
REMEMBERED = 12  # of its own choices, by which a network notices a circle
TO_THE_END = 0  # in the place of a number of decisions to look ahead
MOST_TRIED, SEARCH_DEPTH = 4, 12  # moves that are tried in one position; positions in one line

TRUST_WITH_STOCK, TRUST_WITHOUT = 24, 8  # to the judge, the network's first look is worth so many playouts
NOT_JUDGED, SOLVED, SEARCHED = range(3)  # what became of an ending
LONGEST_LINE = 12  # moves of best play that the judge gives
LINKS_IF_SOLVED, LINKS_IF_SEARCHED = 4, 8  # room for moves, for each position
MOST_SEARCHED, SOLVED_IN_PLAY = 1 << 14, 4  # the positions that a player may search, and how many times more it solves

# What a game remembers, as bits. Either keeps the known cards, and the first also the positions that have come up.
EVERYTHING, KNOWN_CARDS = 1, 2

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

"""The fixed-size records that the kernel reads and writes. This file needs numpy alone."""

from typing import Any, TypeAlias

import numpy as np

from . import codes
from .codes import MAX_CARDS, MAX_PLAYERS, RANKS

Record: TypeAlias = Any  # one element of a structured array, whose fields the kernel reads as attributes
Array: TypeAlias = Any
Cards: TypeAlias = int
Ranks: TypeAlias = int
Move: TypeAlias = int

Int = np.int64


def _record(**fields: Any) -> np.dtype[np.void]:
    return np.dtype(list(fields.items()), align=True)


RULES = _record(
    hand=Int,
    face_up=Int,
    face_down=Int,
    deal=Int,
    lead=Int,
    lead_ties=Int,
    lead_plays_lowest=Int,
    starter_card=Int,
    voluntary_pickup=Int,
    face_up_pickup=Int,
    chance=Int,
    drawn_match=Int,
    hand_with_face_up=Int,
    sequence=Int,
    four_of_a_kind=Int,
    burn_plays_again=Int,
    end=Int,
    max_turns=Int,
    # The ranks that have each power.
    wild=Int,
    burn=Int,
    transparent=Int,
    give_pile=Int,
    skip=Int,
    skip_each=Int,
    again=Int,
    reverse=Int,
    reverse_each=Int,
    redirecting=Int,  # any power that changes who moves next
    powerless=Int,
    strong=Int,  # the last three ranks in the baseline's order
    pack=Int,  # every card in play
    usual_copies=(Int, RANKS),  # the most that the baseline lays at once
    eventful_run=(Int, RANKS),  # a shorter run of the rank on the pile neither burns nor fires a power
    legal_on=(Int, RANKS + 1),  # by top, the last for no top
    # The ranks that are no block against a set of cards, by the set's bits for ranks 0 to 7, and for the rest.
    answered_by_low=(Int, 256),
    answered_by_high=(Int, 64),
)

PLAYER = _record(
    hand=Int,
    hand_size=Int,
    face_up=Int,
    known=Int,
    face_down_size=Int,
    face_down_at=Int,  # the place in the deck of the next card to flip
    ahead=Int,  # the next seat still in, in the direction of play
    behind=Int,
    place=Int,  # 1 for the first player out; 0 while in
    chair=Int,  # the place in the table's line-up, which stays with a strategy whatever its seat
    plan=Int,
    stream=np.uint64,
    chart_row=Int,
    padding=(Int, 3),  # to a power of two, which makes a seat quicker to find
)

GAME = _record(
    running=Int,
    seat=Int,
    turns=Int,
    allowed=Int,  # the ranks that may be laid now
    must_lay=Int,  # the opening move of `lead_plays_lowest`
    pile=Int,
    pile_size=Int,
    top=Int,
    top_run=Int,  # equal cards from the top down, looking through transparent ones
    uppermost=Int,
    run=Int,  # equal cards from the uppermost down
    laid=Int,  # cards so far in a lay that waits on a drawn match
    matchable=Int,
    gone=Int,
    stock_at=Int,
    stock_end=Int,
    seats=Int,
    players_in=Int,
    clockwise=Int,
    lead=Int,
    pickups=Int,
    burns=Int,
    remembers=Int,  # whether anyone will read the known cards
    players=(PLAYER, MAX_PLAYERS),
    # Element i holds the first i cards of the deck, so that any number of cards is drawn by one subtraction.
    deck=(Int, MAX_CARDS + 1),
)

# A strategy's conditions are lowered to alternatives ("terms"), each a list of tests that must all pass. A table test
# holds one number, or the difference of two, to a range; a rank test keeps the ranks of which there are enough.
TABLE_TEST = _record(fact=Int, who=Int, ranks=Int, less_fact=Int, less_who=Int, less_ranks=Int, low=Int, high=Int)
RANK_TEST = _record(fact=Int, who=Int, at_least=Int, flip=Int)
TERM = _record(
    clause=Int,
    ranks=Int,
    has_tests=Int,
    first_rank_test=Int,
    end_rank_test=Int,
    first_table_test=Int,
    end_table_test=Int,
)
CLAUSE = _record(action=Int, terms=Int, copies=Int)

# An order of ranks is cut into tiers that each run upward, so its earliest card is the lowest of the first tier held.
PLAN = _record(
    plain=Int,  # no clause, and no option open under the rules
    remembers=Int,
    tiers=(Int, RANKS),
    tier_count=Int,
    take_tiers=(Int, RANKS),
    swap=Int,
    pair_bonus=Int,
    worth=(Int, RANKS),
    swap_tiers=(Int, RANKS),  # from the rank that is least wanted face up
    chart_start=Int,
    chart_end=Int,
    clause_terms=Int,
    copies_terms=Int,  # of the clauses that are asked once the rank is chosen
    chance_terms=Int,
    match_terms=Int,
    sequence_terms=Int,
    playout_terms=Int,
    playout_deals=Int,
    policy=Int,  # the plan that everyone follows in playouts
    has_options=Int,  # playouts, a chance card or a drawn match
    # The terms, one bit each, that can hold for each value of the facts that strategies ask most. These look-ups rule
    # out nearly every term, without a branch.
    open_by_stock=(Int, MAX_CARDS),
    open_by_players=(Int, MAX_PLAYERS + 1),
    open_by_pile=(Int, MAX_CARDS + 1),
    open_by_next_cards=(Int, MAX_CARDS + 1),
    open_by_rank=(Int, RANKS),
    open_by_lowest_four=(Int, RANKS + 1),  # by the lowest legal rank that completes four; the last for none
    open_by_lowest_block=(Int, RANKS + 1),
    clauses=(CLAUSE, codes.MAX_CLAUSES),
    terms=(TERM, codes.MAX_TERMS),
    rank_tests=(RANK_TEST, codes.MAX_TESTS),
    table_tests=(TABLE_TEST, codes.MAX_TESTS),
)

CHART_ROW = _record(cards=Int, face_up=Int)

ARM = _record(
    rules=RULES,
    seats=Int,
    remembers=Int,
    weighs_luck=Int,  # whether the measures of poor and rich deals are wanted
    plans=(Int, MAX_PLAYERS),  # by chair
    entrants=(Int, MAX_PLAYERS),
    given=Int,  # so many cards at the front of the pack are kept for chair 0
    pack_size=Int,
    pack=(np.uint8, MAX_CARDS),
)

COUNTS = _record(by_chair=(Int, (MAX_PLAYERS, codes.COUNTERS)))

# All the memory that one thread needs.
WORKSPACE = _record(
    games=(GAME, 3),
    cards=(np.uint8, MAX_CARDS),
    stream=np.uint64,
    moves=(Int, codes.MAX_MOVES),
    failures=(Int, codes.MAX_MOVES),
    uncounted=COUNTS,
)
REAL, SAMPLE, TRIAL = range(3)

OUTCOME = _record(
    turns=Int,
    pickups=Int,
    burns=Int,
    lead=Int,
    finished=Int,
    chair=(np.int8, MAX_PLAYERS),
    place=(np.int8, MAX_PLAYERS),
    hand=(Int, MAX_PLAYERS),
    face_up=(Int, MAX_PLAYERS),
    face_down=(Int, MAX_PLAYERS),
)

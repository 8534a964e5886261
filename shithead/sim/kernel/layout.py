"""The fixed-size structs that the kernel reads and writes. Each class names the fields of a numpy dtype."""

import inspect
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, TypeAlias, get_args, get_origin

import numpy as np

from .. import codes
from ..codes import MAX_CARDS, MAX_PLAYERS, RANKS
from ..rules.powers import POWERS
from ..rules.schema import SETTINGS

Array: TypeAlias = Any  # a numpy array, or one element of a structured one
Cards: TypeAlias = int
Ranks: TypeAlias = int
Move: TypeAlias = int
Stream: TypeAlias = Annotated[Any, np.uint64, ()]
Small: TypeAlias = Annotated[int, np.int32, ()]
Real: TypeAlias = Annotated[float, np.float64, ()]
Short: TypeAlias = Annotated[int, np.int16, ()]
Code: TypeAlias = Annotated[int, np.uint8, ()]
Flag: TypeAlias = Annotated[int, np.bool_, ()]
ByRank: TypeAlias = Annotated[Array, np.int64, RANKS]
ByTop: TypeAlias = Annotated[Array, np.int64, RANKS + 1]  # the last is for none
BySeat: TypeAlias = Annotated[Array, np.int64, MAX_PLAYERS]
BySize: TypeAlias = Annotated[Array, np.int64, MAX_CARDS + 1]
# An entry's arrays may be of any size, and so give their number of dimensions in the place of a shape.
Ints: TypeAlias = Annotated[Array, np.int64, 1]
IntTable: TypeAlias = Annotated[Array, np.int64, 2]
RowOfCards: TypeAlias = Annotated[Array, np.uint8, MAX_CARDS]


def field_name(key: str) -> str:
    return key.replace("-", "_").replace(".", "_")


class Struct:
    dtype: ClassVar[np.dtype[np.void]]
    fields: ClassVar[dict[str, Any]] = {}  # those of a base class come first

    def __init_subclass__(cls, integers: tuple[str, ...] = ()) -> None:
        """`integers` are further fields, whose names are declared elsewhere."""
        hints = dict.fromkeys(map(field_name, integers), int) | inspect.get_annotations(cls)
        cls.fields = cls.fields | {name: _dtype_of(hint) for name, hint in hints.items()}
        cls.dtype = np.dtype(list(cls.fields.items()), align=True)


def _dtype_of(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return np.int64 if hint is int else hint.dtype
    items, *element, shape = get_args(hint)
    return element[0] if element else get_args(items)[0].dtype, shape


class OpenStruct(Struct):
    """One with `integers`, which a type checker cannot list."""

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> int: ...

        def __setattr__(self, name: str, value: Any) -> None: ...


class PowerCodes(OpenStruct, integers=tuple(POWERS)):
    """The ranks that have each power."""


class RuleCodes(OpenStruct, integers=(*SETTINGS, *POWERS)):
    """Every setting, as a number; for every power, the ranks that have it; and what follows from those."""

    clearing: Ranks  # the pile leaves the table
    in_sequences: Ranks
    nameable: Ranks  # by the player of a card with `any`
    unusual_lays: int  # whether more than a lay's rank decides if it goes
    pack: Cards
    eventful_run: ByRank  # a shorter run of the rank on the pile neither burns nor fires a power
    legal_on: ByTop
    legal_called_lower: ByTop
    legal_on_empty: Ranks
    stands_alone: Ranks  # transparent, but the top where there is no other
    equal: ByTop  # the rank itself, and its other colour
    lead_tiers: ByTop  # the ranks as they count for the lead, cut as in a `Plan`, and then NO_RANK
    lead_height: ByTop
    ties_for_lead: ByTop
    by_height: ByRank  # the ranks from the lowest up
    by_count: Annotated[list[PowerCodes], codes.MOST_BY_COUNT + 2]  # the powers of a lay of so many; the last for more
    extended: int


class Player(Struct):
    hand: Cards
    hand_size: int
    face_up: Cards
    known: Cards
    face_down_size: int
    face_down_at: int  # the place in the deck of the next card to flip
    ahead: int  # the next seat still in, in the direction of play
    behind: int
    place: int  # 1 for the first player out; 0 while in
    dealt_up: Cards  # as the others saw it before the exchange
    chosen_up: Cards  # which nobody sees until all have chosen
    dealt: Cards  # the hand and the face-up row
    passed_over: Ranks  # ranks that they probably lack, having picked up since they last drew
    lacking: Ranks  # the same, but forgotten once they show one of them
    unnamed_up: int  # in a typed position, whether their face-up cards were left out
    padding: int  # to a power of two, which makes a seat quicker to find


class EventCodes(Struct):
    """What the last decision did."""

    turned: Cards
    drawn: Cards
    taken: int
    burned: int
    given_to: int
    reversed: int
    went_out: int
    took_row: int


class TableState(Struct):
    """The part of a game that is neither a player nor an order of cards."""

    phase: int
    seat: int  # the actor
    turns: int
    allowed: Ranks  # that may be laid now
    must_lay: Ranks  # one of which the opening move of `lead_plays_lowest` lays
    pile: Cards
    pile_size: int
    top: int
    top_run: int  # equal cards from the top down, looking through transparent ones or counting them
    uppermost: int
    run: int  # equal cards from the uppermost down
    laid: int  # cards so far in a lay that waits on a drawn match or a call
    matchable: int
    unnamed: Cards  # a card with `any` that has been turned, and waits for its name
    called_lower: int
    last_layer: int  # who laid the uppermost card
    beneath: Annotated[Array, np.int64, 6]  # the pile's state before an attack was laid on it
    attacker: int  # who began the attack in progress
    due: int  # who moves if nobody jumps in
    chanced: int  # the actor has taken a chance card into their hand
    gone: Cards
    stock_at: int
    stock_end: int
    seats: int
    players_in: int
    clockwise: int
    exchanging: int  # a bit for each seat that has yet to choose
    leaders: int  # a bit for each seat with the best claim
    lead: int
    pickups: int
    burns: int
    remembers: int  # what anyone will read; see `codes.EVERYTHING`
    repeated: int  # this pile began from a position that an earlier one began from
    positions_noted: int


class GameState(TableState):
    stream: Stream
    event: EventCodes
    players: Annotated[list[Player], MAX_PLAYERS]
    deck: BySize  # element i holds the first i cards, so that any number of cards is drawn by one subtraction
    pile_order: RowOfCards  # as laid; see `codes.STAND_IN`
    positions: Annotated[Array, np.int32, codes.PICKUPS_RECALLED]  # fingerprints of those noted, in a ring


class Knowledge(Struct):
    """What one player knows. Views, observations, the network's inputs and imagined deals all come from it."""

    seat: int
    unseen: Cards  # wherever they may be
    to_move: int  # whose turn it is, whoever is asked meanwhile; nobody's while cards are being stacked
    last_layer: int  # where that decides who starts the new pile
    game: GameState  # with no deck. Another player's hand is its known cards, and one of NO_RANK if there are more


class Bot(Struct):
    """The strategy in a seat."""

    chair: int  # the place in the line-up, which stays with a strategy whatever its seat
    plan: int
    stream: Stream
    chart_row: int
    path: int  # these three are its plan's, kept here while `play_on` runs because they are wanted first
    first_tier: Ranks
    second_tier: Ranks
    declared: Move  # what its clauses would do, where a network decides only some matters
    progress: int  # changes whenever the game moves nearer its end
    progress_at: int  # the turn at which this seat first saw it so
    choices: int  # that its network has made since
    repeats: int  # and how many of them led where another had
    traces: Annotated[Array, np.uint16, codes.REMEMBERED]
    padding: int


class Board(Struct):
    game: GameState
    bots: Annotated[list[Bot], MAX_PLAYERS]


class TableTest(Struct):
    """Adds a multiple of a number to a sum, which the last holds to a range. Cards are counted, among some `ranks`."""

    fact: Small
    who: Small
    ranks: Ranks
    times: Small
    ends_sum: Small
    low: Small
    high: Small


class RankTest(Struct):
    """Keeps the ranks of which there are enough or, with every bit of `flip` set, too few."""

    fact: int
    who: int
    at_least: int
    flip: Ranks


class TermCodes(Struct):
    """One alternative of a condition: tests that must all pass."""

    clause: int
    ranks: Ranks
    copies: int  # its clause's
    has_tests: int
    first_rank_test: int
    end_rank_test: int
    first_table_test: int
    end_table_test: int


class ClauseCodes(Struct):
    action: int
    terms: int
    copies: int


_DECISIONS = *codes.DECISIONS, *codes.LESSER_DECISIONS


class Plan(OpenStruct, integers=tuple(f"{key}_{part}" for key in _DECISIONS for part in ("terms", "way"))):
    """A strategy under a rule set. Sets of terms have a bit for each."""

    path: int  # see `codes.SHORT_PATH`
    remembers: int
    tiers: ByRank  # an order, cut into tiers that run upward: its earliest card is the lowest of the first tier held
    tier_count: int
    take_tiers: ByRank
    swap: int
    pair_bonus: int
    worth: ByRank
    swap_tiers: ByRank  # from the rank that is least wanted face up
    chart_start: int
    chart_end: int
    clause_terms: int
    copies_terms: int  # of the clauses that are asked once the rank is chosen
    tested_terms: int  # those that the look-ups do not settle
    playout_terms: int
    network_terms: int  # none if the network decides throughout
    playout_deals: int
    policy: int  # the plan that everyone follows in playouts
    learned: int  # the matters that a network decides
    net: int
    look_ahead: int  # imagined deals on which its best moves are tried
    search: int  # positions, in an ending where both hands are known
    noise: int  # by how much a move's score may be misjudged
    asks_outside: int  # the phases, a bit for each, in which Python decides
    minds_unusual: int  # it may lay a stand-in, or a four that goes no other way, before its turn
    lays_long_sequences: int  # its `sequence` is the usual one, which needs no interpreting
    has_options: int  # a setting that the short path does not know
    # The terms that can hold for each value of the facts that strategies ask most. These look-ups rule out nearly
    # every term, without a branch.
    open_by_stock: BySize
    open_by_players: Annotated[Array, np.int64, MAX_PLAYERS + 1]
    open_by_pile: BySize
    open_by_next_cards: BySize
    open_by_repeated: Annotated[Array, np.int64, 2]
    open_by_unplayable: BySize
    open_by_rank: ByRank
    open_by_lowest_four: ByTop  # by the lowest legal rank that completes four
    open_by_lowest_block: ByTop
    needed_ranks: Ranks  # without one of these among the legal cards, only the terms that follow are open
    open_without_needed: int
    barring_ranks: Ranks  # and likewise with one of these
    open_with_barring: int
    next_cards_terms: int  # the dearer look-ups are made only while one of the terms that they are for is open
    unplayable_terms: int
    # The ranks that are no block against a set of cards, by the set's bits for the lowest eight ranks, and the rest.
    answered_by_low: Annotated[Array, np.int64, 256]
    answered_by_high: Annotated[Array, np.int64, 128]
    clauses: Annotated[list[ClauseCodes], codes.MAX_CLAUSES]
    terms: Annotated[list[TermCodes], codes.MAX_TERMS]
    rank_tests: Annotated[list[RankTest], codes.MAX_TESTS]
    table_tests: Annotated[list[TableTest], codes.MAX_READINGS]


class ChartRow(Struct):
    cards: Cards
    face_up: Cards


class NetCodes(Struct):
    """A network under a rule set. A first layer has a row for each value of each slot, and its constant in row 0."""

    second: Annotated[Array, np.int16, (codes.STAGES, codes.SECOND_WIDTH, codes.WIDTH)]
    second_bias: Annotated[Array, np.int16, (codes.STAGES, codes.SECOND_WIDTH)]
    last: Annotated[Array, np.int16, (codes.STAGES, codes.SECOND_WIDTH)]
    last_bias: Annotated[Array, np.int16, codes.SECOND_WIDTH - 1]  # by stage, and padded to a cache line
    version: Short  # of its format
    rows: Annotated[Array, np.int32, (codes.STAGES, codes.INPUT_ROWS, codes.WIDTH)]


class Accumulator(Struct):
    """What a network needs while it weighs one decision."""

    sums: Annotated[Array, np.int32, codes.WIDTH]  # the first layer, for the position in `summed`
    totals: Annotated[Array, np.int32, codes.SECOND_WIDTH]
    added: Annotated[Array, np.uint32, 16 * codes.WORDS]  # the rows by which the next position differs
    removed: Annotated[Array, np.uint32, 16 * codes.WORDS]
    words: Annotated[Array, np.int64, codes.WORDS]
    summed: Annotated[Array, np.int64, codes.WORDS]
    stage: int
    version: int  # of the network's format
    best: int  # the lowest score in the last decision, or UNSCORED if there was no choice
    afterstate: GameState  # the position after a move, as far as its player can foresee it
    moves: Annotated[Array, np.int64, codes.MAX_MOVES]


class Shortlist(Struct):
    """The moves that a network likes most, best first."""

    count: int
    moves: Annotated[Array, np.int64, codes.MOST_TRIED + 1]
    scores: Annotated[Array, np.int64, codes.MOST_TRIED + 1]


class Node(TableState):
    """A position in a search between two players, and how far its moves have been tried."""

    players: Annotated[list[Player], 2]
    shortlist: Shortlist
    tried: int
    unturned: Cards  # at a flip: the cards that have yet to be tried
    turnable: int  # and how many it could show; otherwise 0
    weight: int  # the copies of the card being tried
    depth: int  # choices that may still be made below it
    value: int  # the chance that the searcher fails
    floor: int  # a value outside these cannot matter
    ceiling: int


class ArmCodes(Struct):
    rules: RuleCodes
    seats: int
    remembers: int
    weighs_luck: int  # whether the measures of poor and rich deals are wanted
    strong: Ranks  # the last few in the baseline's order
    plans: BySeat  # by chair
    entrants: BySeat
    given: int  # so many cards at the front of the pack are kept for chair 0
    pack_size: int
    pack: RowOfCards


class Counts(Struct):
    by_chair: Annotated[Array, np.int64, (MAX_PLAYERS, codes.COUNTERS)]


REAL, IMAGINED, TRIAL = range(3)


class Ending(Struct):
    """A position that the solver has found, from the side of the player who asks."""

    my_hand: Cards
    my_row: Cards
    their_hand: Cards
    their_row: Cards
    pile: Cards
    unseen: Cards  # which a flip may turn
    table: int  # all else that matters, in four bits each
    low: Small  # bounds on my probability of losing
    high: Small
    first_link: Small
    next_link: Small  # those before it have been tried
    end_link: Small
    best_link: Small
    parent: Small
    earliest: Small  # the first position found that is still being solved, and that play from here can reach


class Link(Struct):
    move: Small
    leads_to: Small


class Solving(Struct):
    start: GameState
    game: GameState
    me: int
    rival: int
    found: int  # how many positions, links and unsolved positions there are
    linked: int
    unclosed: int
    moves: Annotated[Array, np.int64, codes.MAX_MOVES]


class Outlook(Struct):
    """What a search makes of a position or a move."""

    losing: Real
    doubt: Real  # how far out that may be; 0 once it is certain
    visits: int


class Effort(Struct):
    solved: int  # the most positions to solve, and failing that to search
    if_tiny: int  # more room for the solver, in an ending that is likely to fit it
    searched: int
    is_for_all: int  # whether every move's value is wanted, and not only the best move
    is_hand_shown: int  # whether the rival is taken to know the actor's hand


class Verdict(Struct):
    """The judge's view of a move, in parts of EXACTLY_CERTAIN."""

    losing: int  # with a game that stalls counted as lost, as the rules have it
    at_best: int  # and counted as not lost
    doubt: int
    line: Annotated[Array, np.int64, codes.LONGEST_LINE]  # up to a flip: twice each move, plus 1 for the actor's own


_MOST_SOLVED = codes.SOLVED_IN_PLAY * codes.MOST_SEARCHED


class Study(Struct):
    """The memory of a player that solves and searches."""

    effort: Effort
    verdicts: Annotated[list[Verdict], codes.MAX_MOVES]
    solving: Solving
    endings: Annotated[list[Ending], _MOST_SOLVED]
    links: Annotated[list[Link], codes.LINKS_IF_SOLVED * _MOST_SOLVED]
    slots: Annotated[Array, np.int32, 2 * _MOST_SOLVED]
    unclosed: Annotated[Array, np.int32, _MOST_SOLVED]
    outlooks: Annotated[list[Outlook], codes.MOST_SEARCHED]
    guesses: Annotated[list[Outlook], codes.LINKS_IF_SEARCHED * codes.MOST_SEARCHED]


class Desk(Struct):
    """The memory that one thread needs."""

    boards: Annotated[list[Board], 3]
    cards: RowOfCards
    moves: Annotated[Array, np.int64, codes.MAX_MOVES]
    failures: Annotated[Array, np.int64, codes.MAX_MOVES]
    uncounted: Counts
    knowledge: Knowledge
    accumulator: Accumulator
    shortlist: Shortlist
    nodes: Annotated[list[Node], codes.SEARCH_DEPTH]
    has_study: int


class Workspace(Desk):
    """A study is far too large for a GPU's thread, or for every `Game`, so a desk may stand in for this."""

    study: Study


class Sample(Struct):
    """One decision of a practice game: where its move led, and how that was scored."""

    words: Annotated[Array, np.int64, codes.WORDS]
    stage: int
    score: int
    next: int  # the same player's next sample, or -1
    end: int  # if there is none, the score of how it ended
    target: Annotated[float, np.float32, ()]  # the probability of losing that it teaches
    offset: Annotated[float, np.float32, ()]  # which takes the luck of flips out of what came next


class Teaching(Struct):
    """How practice games are played, and what is made of them."""

    trace: Real  # how much of what came later a sample is taught: the lambda of TD(lambda)
    cost_of_a_move: Real  # without it, going round in circles would look as good as winning
    corrects: int  # whether offsets are found


class Outcome(Struct):
    turns: int
    pickups: int
    burns: int
    lead: int
    finished: int
    chair: Annotated[Array, np.int8, MAX_PLAYERS]
    place: Annotated[Array, np.int8, MAX_PLAYERS]
    hand: BySeat
    face_up: BySeat
    face_down: BySeat


class LoggedMove(Struct):
    """A decision, with the actor's cards and the table before it, what it did, and how the actor ended."""

    move: Move
    hand: Cards
    face_up: Cards
    turn: Small
    seat: Short
    pile_size: Short
    stock_size: Short
    hand_size: Short
    face_up_size: Short
    face_down_size: Short
    taken: Short
    given_to: Short
    top: Code
    turned: Code
    kind: Code
    chair: Code
    place: Code
    burned: Flag
    reversed: Flag
    went_out: Flag


class UpperLayers(Struct):
    """A network in training, in floats, apart from its first layer. Its gradient has the same shape."""

    second: Annotated[Array, np.float32, (codes.STAGES, codes.WIDTH, codes.SECOND_WIDTH)]
    second_bias: Annotated[Array, np.float32, (codes.STAGES, codes.SECOND_WIDTH)]
    last: Annotated[Array, np.float32, (codes.STAGES, codes.SECOND_WIDTH)]
    last_bias: Annotated[Array, np.float32, codes.STAGES]


class TrainingSpace(Struct):
    """All the memory that one thread needs to train."""

    rows: Annotated[Array, np.float32, (codes.INPUT_ROWS, codes.WIDTH)]  # the first layer under one rule set
    by_row: Annotated[Array, np.float32, (codes.INPUT_ROWS, codes.WIDTH)]  # its gradient
    first: Annotated[Array, np.float32, codes.WIDTH]  # each layer's activations, and their gradients
    by_first: Annotated[Array, np.float32, codes.WIDTH]
    hidden: Annotated[Array, np.float32, codes.SECOND_WIDTH]
    by_hidden: Annotated[Array, np.float32, codes.SECOND_WIDTH]
    total: Annotated[Array, np.float32, 1024]  # a run of gradients, summed over the threads
    inputs: Annotated[Array, np.int64, 16 * codes.WORDS + 1]
    active: Annotated[Array, np.uint64, codes.WIDTH + 1]
    moves: Annotated[Array, np.int64, codes.MAX_EXCHANGES]
    squared_error: Annotated[float, np.float64, ()]


RULES, PLAN, CHART_ROW, ARM = RuleCodes.dtype, Plan.dtype, ChartRow.dtype, ArmCodes.dtype
NET, COUNTS, DESK, OUTCOME = NetCodes.dtype, Counts.dtype, Desk.dtype, Outcome.dtype


def aligned_zeros(count: int, dtype: Any) -> Array:
    """They start on a cache line, which numpy does not promise and which speeds vector loads."""
    memory = np.zeros(count * np.dtype(dtype).itemsize + 64, np.uint8)
    return memory[-memory.ctypes.data % 64 :][: len(memory) - 64].view(dtype)


def new_workspace(*, with_study: bool = False) -> Array:
    work: Array = np.zeros(1, Workspace.dtype if with_study else DESK)
    work["has_study"] = with_study
    return work


def workspace_for(plans: Array) -> Array:
    return new_workspace(with_study=bool(plans["search"].any()))


def empty_nets(count: int) -> Array:
    return aligned_zeros(count, NET)


def stacked_nets(networks: Iterable[Callable[[], Array]]) -> Array:
    nets = [make() for make in networks]
    return np.concatenate(nets, out=empty_nets(len(nets))) if len(nets) > 1 else (nets or [empty_nets(0)])[0]

"""The words that conditions are made of: everything that a player knows."""

from ..sim.kernel import codes
from ..sim.words import listed, read_count
from .conditions import Condition, Joined, Named, Number, RankOf
from .rank_words import read_rank_words


class Sized:
    """Cards of which only the number is known. `holds` opens a sentence, as in "the stock has"."""

    def __init__(self, path: str, holds: str, fact: int, who: int = 0, where: str = "") -> None:
        self.size = Number(f"{path}.size", f"{holds} {{amount}} card{{s}}{where}", fact, who)


class Seen(Sized):
    """Cards whose ranks are known."""

    def __init__(self, path: str, holds: str, fact: int, who: int = 0, where: str = "") -> None:
        super().__init__(path, holds, fact, who, where)
        self.copies = Number(f"{path}.copies", f"{holds} {{amount}} card{{s}} of its rank{where}", fact, who, (), True)
        self._parts = path, holds, fact, who, where

    def count(self, ranks: object) -> Number:
        """How many are of these ranks, or have these powers."""
        path, holds, fact, who, where = self._parts
        words = read_rank_words(ranks)
        return Number(f"{path}.count", f"{holds} {{amount}} {listed(words, 'or')} card{{s}}{where}", fact, who, words)


class Pile(Seen):
    def __init__(self) -> None:
        super().__init__("pile", "the pile has", codes.PILE)
        self.size = Number("pile.size", self.size.english, codes.PILE_SIZE)
        self.run = Number("pile.run", "the pile ends in {amount} equal card{s}", codes.PILE_RUN)


class Player:
    """Another player, counted among those still in."""

    def __init__(self, path: str, subject: str, who: int) -> None:
        has = f"{subject} has"
        self.hand = Sized(f"{path}.hand", has, codes.HAND_SIZE, who, " in hand")
        self.known = Seen(f"{path}.known", f"{subject} is known to hold", codes.KNOWN, who)
        self.face_up = Seen(f"{path}.face_up", has, codes.FACE_UP, who, " face up")
        self.face_down = Sized(f"{path}.face_down", has, codes.FACE_DOWN_SIZE, who, " face down")
        self.cards = Sized(f"{path}.cards", has, codes.CARDS_LEFT, who, " left")
        self.hidden = Sized(f"{path}.hidden", f"{subject} plays from", codes.HIDDEN, who, " that you have not seen")


def player(places: object) -> Player:
    """The player so many places ahead of you, counting round those still in."""
    ahead = read_count(places, 1, codes.MAX_PLAYERS - 1)
    return Player(f"player({ahead})", f"the player {ahead} ahead", ahead)


def _of_card(path: str, english: str, fact: int) -> Number:
    return Number(path, english, fact, per_rank=True)


hand = Seen("hand", "you have", codes.HAND, where=" in hand")
face_up = Seen("face_up", "you have", codes.FACE_UP, where=" face up")
face_down = Sized("face_down", "you have", codes.FACE_DOWN_SIZE, where=" face down")
cards = Sized("cards", "you have", codes.CARDS_LEFT, where=" left")
known = Seen("known", "the others know that you hold", codes.KNOWN)
legal = Seen("legal", "you have", codes.LEGAL, where=" that may be laid")
pile = Pile()
stock = Sized("stock", "the stock has", codes.STOCK_SIZE)
gone = Seen("gone", "the game has lost", codes.GONE)
unseen = Seen("unseen", "you have yet to see", codes.UNSEEN)
next_player = Player("next_player", "the next player", 1)
previous_player = Player("previous_player", "the previous player", -1)
players = Number("players", "the game is down to {amount} player{s}", codes.PLAYERS_IN)

rank = RankOf("rank", "it")
top = RankOf("top", "the top")
copies = _of_card("copies", "you have {amount} card{s} of its rank", codes.USABLE)
answers = _of_card("answers", "{amount} unseen card{s} could go on it", codes.ANSWERS)
sequence_length = _of_card("sequence_length", "it starts a sequence of {amount} card{s}", codes.SEQUENCE_LENGTH)


def _flag(name: str, english: str, opposite: str, fact: int) -> Condition:
    return Named(name, english, opposite, _of_card(name, "", fact) >= 1)


always = Named("always", "always", "never", Joined("and", ()))
never = Named("never", "never", "always", Joined("or", ()))
wild = Named("wild", "it is wild", "it is not wild", rank.among("wild"))
clockwise = Named("clockwise", "play goes clockwise", "play goes anticlockwise", Number("", "", codes.CLOCKWISE) == 1)
stuck = Named(
    "stuck",
    "nothing else can be laid",
    "something else can be laid",
    Number("", "", codes.LEGAL_RANKS) <= 1,
    meaning_without_card=legal.size == 0,
)
only_wild_is_legal = Named(
    "only_wild_is_legal",
    "only a wild card can be laid",
    "there is a card to lay that is not wild, or none at all",
    (legal.count("plain") == 0) & (legal.size > 0),
)
matches_top = _flag("matches_top", "it matches the top", "it does not match the top", codes.TOP)
completes_four = _flag("completes_four", "it completes four of a kind", "it completes no four", codes.COMPLETES_FOUR)
long_sequence = _flag(
    "long_sequence",
    "the sequence sheds more cards than its copies would",
    "its copies shed as many cards as a sequence would",
    codes.LONG_SEQUENCE,
)
unanswered = _flag(
    "unanswered",
    "the next player has shown nothing that goes on it",
    "the next player has shown a card that goes on it",
    codes.UNANSWERED,
)
blocks = Named(
    "blocks",
    "the next player is known not to beat it",
    "the next player might beat it",
    unanswered & (next_player.hidden.size == 0),
)

WORDS = {
    name: value
    for name, value in list(globals().items())
    if isinstance(value, Sized | Player | Number | RankOf | Condition) or value is player
}

"""The words that conditions are made of. Each is the English for a fact in the kernel."""

from dataclasses import replace
from typing import NoReturn

from ...errors import InputError
from ...sim import codes
from ...sim.words import counted, read_count
from .conditions import Condition, Joined, Named, Number, RankOf
from .rank_words import read_rank_words


class _Cards:
    """Python would quietly find `hand == 0` false, and the clause would never apply."""

    _example: str

    def _refuse(self, other: object = None) -> NoReturn:
        raise InputError(f"say what about those cards, as in {self._example} > 0")

    __eq__ = __ne__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = _refuse
    __hash__ = object.__hash__


class CountedCards(_Cards):
    """Cards of which only the number is known. In English they are a `sentence` or a `noun` about some {cards}."""

    def __init__(self, path: str, sentence: str, noun: str, fact: str, who: int = 0) -> None:
        self.size = Number(f"{path}.size", sentence, fact, who, noun=noun)
        self._example = self.size.path


class VisibleCards(CountedCards):
    """Cards whose ranks are known."""

    def __init__(self, path: str, sentence: str, noun: str, fact: str, who: int = 0) -> None:
        super().__init__(path, sentence, noun, fact, who)
        self.size = replace(self.size, of_cards=True)
        self.copies = Number(f"{path}.copies", sentence.replace("{cards}", "{cards} of its rank"), fact, who, (), True)
        self._count = replace(self.size, path=f"{path}.count")

    def count(self, ranks: object) -> Number:
        """How many are of these ranks, or have these powers."""
        return replace(self._count, ranks=read_rank_words(ranks))


class Pile(VisibleCards):
    def __init__(self) -> None:
        super().__init__("pile", "the pile has {cards}", "{cards} in the pile", "pile")
        self.size = replace(self.size, fact="pile_size", of_cards=False)
        self.run = Number(
            "pile.run", "the pile ends in {amount} equal card{s}", "pile_run", noun="equal cards on top of the pile"
        )


class Player(_Cards):
    """Another player, counted among those still in."""

    def __init__(self, path: str, subject: str, who: int) -> None:
        def words(verb: str, where: str = "") -> tuple[str, str]:
            return f"{subject} {verb} {{cards}}{where}", f"{{cards}} that {subject} {verb}{where}"

        self.hand = CountedCards(f"{path}.hand", *words("has", " in hand"), "hand_size", who)
        self.known = VisibleCards(f"{path}.known", *words("is known to hold"), "known", who)
        self.face_up = VisibleCards(f"{path}.face_up", *words("has", " face up"), "face_up", who)
        self.face_down = CountedCards(f"{path}.face_down", *words("has", " face down"), "face_down_size", who)
        self.cards = CountedCards(f"{path}.cards", *words("has", " left"), "all_cards", who)
        hidden = f"{subject} has {{amount}} unseen card{{s}} to play from", f"unseen cards that {subject} plays from"
        self.hidden = CountedCards(f"{path}.hidden", *hidden, "hidden", who)
        self._example = self.cards.size.path


def player(places: object) -> Player:
    """The player so many places ahead of you, counting round those still in."""
    ahead = read_count(places, 1, codes.MAX_PLAYERS - 1)
    return Player(f"player({ahead})", f"the player {counted(ahead, 'place')} after you", ahead)


def _of_card(path: str, english: str, fact: str) -> Number:
    return Number(path, english, fact, per_rank=True)


hand = VisibleCards("hand", "you have {cards} in hand", "{cards} in your hand", "hand")
face_up = VisibleCards("face_up", "you have {cards} face up", "{cards} in your face-up row", "face_up")
face_down = CountedCards("face_down", "you have {cards} face down", "{cards} in your face-down row", "face_down_size")
cards = CountedCards("cards", "you have {cards} left", "{cards} that you have left", "all_cards")
known = VisibleCards("known", "you are known to hold {cards}", "{cards} that you are known to hold", "known")
legal = VisibleCards("legal", "you could lay {cards}", "{cards} that you could lay", "legal")
unplayable = VisibleCards(
    "unplayable", "you have {cards} that you cannot lay", "{cards} that you cannot lay", "unplayable"
)
pile = Pile()
stock = CountedCards("stock", "the stock has {cards}", "{cards} in the stock", "stock")
gone = VisibleCards("gone", "{cards} {are} out of the game", "{cards} out of the game", "gone")
unseen = VisibleCards("unseen", "{cards} {are} still unseen", "unseen {cards}", "unseen")
next_player = Player("next_player", "the next player", 1)
previous_player = Player("previous_player", "the previous player", -1)
players = Number("players", "{amount} player{s} {are} still in", "players", noun="players still in")
ranks_held = Number(
    "ranks_held", "you have {amount} different rank{s} to play from", "ranks_held", noun="ranks that you play from"
)

rank = RankOf("rank", "it")
top = RankOf("top", "the top")
copies = _of_card("copies", "you have {cards} of its rank", "layer")
answers = _of_card("answers", "{amount} unseen card{s} could go on it", "answers")
sequence_length = _of_card("sequence_length", "it starts a sequence of {cards}", "sequence_length")


def _flag(name: str, english: str, opposite: str, fact: str) -> Condition:
    return Named(name, english, opposite, _of_card(name, "", fact) >= 1)


always = Named("always", "always", "never", Joined("and", ()))
never = Named("never", "never", "always", Joined("or", ()))
wild = Named("wild", "it is wild", "it is not wild", rank.among("wild"))
clockwise = Named("clockwise", "play goes clockwise", "play goes anticlockwise", Number("", "", "clockwise") == 1)
repeated = Named(
    "repeated",
    "this position has come round before",
    "this position is new",
    Number("", "", "repeated") == 1,
)
stuck = Named(
    "stuck",
    "you can lay only one rank",
    "you have a choice of ranks",
    Number("", "", "legal_ranks") <= 1,
    meaning_without_card=Named("stuck", "you cannot lay", "you can lay", legal.size == 0),
)
only_wild_is_legal = Named(
    "only_wild_is_legal",
    "you can lay only wild cards",
    "you can lay a non-wild card or no card at all",
    (legal.count("plain") == 0) & (legal.size > 0),
)
matches_top = _flag("matches_top", "it matches the top", "it does not match the top", "top")
completes_four = _flag(
    "completes_four", "it completes four of a kind", "it does not complete four of a kind", "completes_four"
)
long_sequence = _flag(
    "long_sequence",
    "it sheds more cards in a sequence than with its copies",
    "it sheds no more cards in a sequence than with its copies",
    "long_sequence",
)
unanswered = _flag(
    "unanswered",
    "it beats every card that the next player has shown",
    "it may not beat every card that the next player has shown",
    "unanswered",
)
blocks = _flag(
    "blocks",
    "it is known to beat every card that the next player could use",
    "it is not known to beat every card that the next player could use",
    "blocks",
)
shuts_out_lowest = _flag(
    "shuts_out_lowest",
    "it beats the lowest card that the next player has shown",
    "it is not known to beat the next player's lowest card",
    "shuts_out_lowest",
)
sets_up_four = _flag(
    "sets_up_four",
    "it lets the next player complete four of a kind",
    "it is not known to let the next player complete four of a kind",
    "sets_up_four",
)
invites_block = _flag(
    "invites_block",
    "it lets the next player lay a card that you could not follow",
    "it is not known to let the next player lay a card that you could not follow",
    "invites_block",
)

WORDS = {
    name: value
    for name, value in list(globals().items())
    if isinstance(value, CountedCards | Player | Number | RankOf | Condition) or value is player
}

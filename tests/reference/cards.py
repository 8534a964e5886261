"""What a rule set says about one card.

A card is a rank's name, or "6r" and "6b" where the 6 is split by colour. In a lay or on the pile, "joker=9" is an `any`
card that stands in for a nine, and everything here takes it for one.
"""

ORDERED_RANKS = ["2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A"]
RANKS = [*ORDERED_RANKS, "joker"]

# A rule file writes "red 6" for the card "6r".
COLOUR_NAMES = {f"{rank}{colour[0]}": f"{colour} {rank}" for rank in ORDERED_RANKS for colour in ("red", "black")}


def without(cards, removed):
    """The cards, less one copy for each removed card that is among them."""
    rest = list(cards)
    for card in removed:
        if card in rest:
            rest.remove(card)
    return rest


def as_laid(card):
    """The nine of "joker=9"."""
    return card.rpartition("=")[2]


def as_held(card):
    """The joker of "joker=9"."""
    return card.partition("=")[0]


def is_stand_in(card):
    return "=" in card


def is_sequence(lay):
    return len({as_laid(card) for card in lay}) > 1


def rank_of(card):
    card = as_laid(card)
    return card[:-1] if card in COLOUR_NAMES else card


def is_listed(card, names):
    """A plain "6" in a list means both colours."""
    return rank_of(card) in names or COLOUR_NAMES.get(as_laid(card)) in names


def as_list(entry):
    """A rule file may give one word in place of a list."""
    return [entry] if isinstance(entry, str) else entry


def entry_for(table, card):
    """The card's entry under `powers` or `not_on`: its colour's own if there is one, else its rank's."""
    return as_list(table.get(COLOUR_NAMES.get(as_laid(card)), table[rank_of(card)]))


def powers_of(rules, card):
    return entry_for(rules["powers"], card)


def counts_as_wild(rules, card):
    """For the lead and in strategies."""
    return bool({"wild", "any"} & set(powers_of(rules, card)))


def powers_by_count(rules, card, count):
    """The powers from which a lay of this many takes its turn and direction powers."""
    name = " ".join([rank_of(card)] * count)
    return as_list(rules["powers"][name]) if count > 1 and name in rules["powers"] else powers_of(rules, card)


def split_ranks(rules):
    """The ranks that are named with a colour anywhere. A valid rule set has at most one."""
    tops = [top for entry in rules["not_on"].values() for top in as_list(entry)]
    names = [*rules["powers"], *rules["not_on"], *tops, *rules["no_finish_on"], *rules["attack"]["answers"]]
    names += [*rules.get("starter_not", []), *rules["attack"].get("cancels", [])]
    return {rank_of(card) for card, name in COLOUR_NAMES.items() if name in names}


def cards_of(rules, rank):
    """The kinds of card that a rank has, red first."""
    return [f"{rank}r", f"{rank}b"] if rank in split_ranks(rules) else [rank]


def nameable_cards(rules):
    """What an `any` card may stand for."""
    return [card for rank in ORDERED_RANKS for card in cards_of(rules, rank) if "any" not in powers_of(rules, card)]


def has_place(rules, card):
    return rank_of(card) in rules["rank_order"].split()


def height(rules, card):
    """The card's place in the order, from 0. A joker with no place is highest."""
    order = rules["rank_order"].split()
    return order.index(rank_of(card)) if has_place(rules, card) else len(order)


def lead_height(rules, card):
    """Ranks that are not wild count upward, and all wild ranks tie above them, unless the lead counts them too."""
    if counts_as_wild(rules, card) and not rules["lead_counts_wild"]:
        return len(RANKS)
    return height(rules, card)


def lowest_for_the_lead(rules, cards):
    """Those of the cards that tie for lowest."""
    lowest = min(lead_height(rules, card) for card in cards)
    return [card for card in cards if lead_height(rules, card) == lowest]


def ends_with_equal(cards, count):
    return len(cards) >= count and len({rank_of(card) for card in cards[-count:]}) == 1

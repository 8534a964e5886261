"""What a rule set says about one card. A card is a rank's name, or "6r" and "6b" where the 6 is split by colour."""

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


def rank_of(card):
    return card[:-1] if card in COLOUR_NAMES else card


def is_listed(card, names):
    """A plain "6" in a list means both colours."""
    return rank_of(card) in names or COLOUR_NAMES.get(card) in names


def as_list(entry):
    """A rule file may give one word in place of a list."""
    return [entry] if isinstance(entry, str) else entry


def entry_for(table, card):
    """The card's entry under `powers` or `not_on`: its colour's own if there is one, else its rank's."""
    return as_list(table.get(COLOUR_NAMES.get(card), table[rank_of(card)]))


def powers_of(rules, card):
    return entry_for(rules["powers"], card)


def powers_by_count(rules, card, count):
    """The powers from which a lay of this many takes its turn and direction powers."""
    name = " ".join([rank_of(card)] * count)
    return as_list(rules["powers"][name]) if count > 1 and name in rules["powers"] else powers_of(rules, card)


def split_ranks(rules):
    """The ranks that are named with a colour anywhere. A valid rule set has at most one."""
    tops = [top for entry in rules["not_on"].values() for top in as_list(entry)]
    names = [*rules["powers"], *rules["not_on"], *tops, *rules["no_finish_on"], *rules["attack"]["answers"]]
    return {rank_of(card) for card, name in COLOUR_NAMES.items() if name in names}


def cards_of(rules, rank):
    """The kinds of card that a rank has, red first."""
    return [f"{rank}r", f"{rank}b"] if rank in split_ranks(rules) else [rank]


def has_place(rules, card):
    return rank_of(card) in rules["rank_order"].split()


def height(rules, card):
    """The card's place in the order, from 0. A joker with no place is highest."""
    order = rules["rank_order"].split()
    return order.index(rank_of(card)) if has_place(rules, card) else len(order)


def lead_height(rules, card):
    """Ranks that are not wild count upward, and all wild ranks tie above them, unless the lead counts them too."""
    if "wild" in powers_of(rules, card) and not rules["lead_counts_wild"]:
        return len(RANKS)
    return height(rules, card)


def lowest_for_the_lead(rules, cards):
    """Those of the cards that tie for lowest."""
    lowest = min(lead_height(rules, card) for card in cards)
    return [card for card in cards if lead_height(rules, card) == lowest]


def four_equal_uppermost(cards):
    return len(cards) >= 4 and len({rank_of(card) for card in cards[-4:]}) == 1

"""Luck: what came, against the mean of all that could have come. It averages 0 however wrong the network is."""


def luck_of_deal(chances: list[float]) -> list[float]:
    """Each player could as well have had any other's cards."""
    return [(sum(chances) - own) / (len(chances) - 1) - own for own in chances]


def shared_out(luck: float, mover: int, stakes: dict[int, float]) -> dict[int, float]:
    """What one player gains the others lose, in proportion to their stakes."""
    others = {seat: max(stake, 1e-9) for seat, stake in stakes.items() if seat != mover}
    return {mover: luck} | {seat: -luck * stake / sum(others.values()) for seat, stake in others.items()}

"""A strategy as a class. Try it with `sim compare lowest examples/careful.py:Careful`."""

from shithead.strategies import Block, CompleteFour, FaceUp, Lowest, Strategy, rank, stock, wild


class Careful(Strategy):
    """Parts with high cards one at a time while the stock lasts, and then makes the next player pick up."""

    swap = FaceUp(keep_pairs=True)
    play = (
        CompleteFour(when=stock.size == 0),
        Block(when=(stock.size == 0) & ~wild),
        Lowest(when=~wild & (rank < "J")),
        Lowest(copies=1, when=(stock.size > 0) & ~wild),
    )

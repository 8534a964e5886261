"""The start of the `sim` command, and of `python -m shithead`."""

import atexit
import gc


def start() -> None:
    # Imports make many lasting objects, and searching those for garbage, then and at exit, only slows the start.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    from .cli import main

    main()


if __name__ == "__main__":
    start()

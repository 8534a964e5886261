"""The start of the `sim` command, and of `python -m shithead`."""

import atexit
import gc


def start() -> None:
    # Importing numba makes many lasting objects. Searching them for garbage, then and at exit, is a third of start-up.
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)

    from .cli import main

    main()


if __name__ == "__main__":
    start()

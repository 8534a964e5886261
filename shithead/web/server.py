"""Listening on this machine alone, until Ctrl-C."""

import errno
import logging
import socket
import threading
import webbrowser
from contextlib import suppress
from pathlib import Path

from werkzeug.serving import WSGIRequestHandler, make_server

from ..analysis.experiments.review.game_review import GameReview
from ..errors import InputError, flag, located
from ..play.game import Game
from ..play.lineup import Count
from ..sim.records.record import parse_record
from ..sim.words import read_count
from .app import LOOPBACK, make_app
from .menu import Menu
from .replies import JUDGE
from .saved_games import SavedGames

USUAL_PORT = 8052  # the same each time, so that an open page outlives a restart


class _Unlogged(WSGIRequestHandler):
    def log_request(self, code: int | str = "-", size: int | str = "-") -> None:
        pass


def _listen(port: Count | None) -> socket.socket:
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    with located(flag("port")):
        number = read_count(0 if port is None else port, 0, 65535)
        try:
            return socket.create_server((LOOPBACK, number))
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                raise
            raise InputError(f"{number} is in use by another program; choose another, or 0 for any") from None


def _warm_up(menu: Menu) -> None:
    """Load the engine, or compile it, while the player is still choosing."""
    with suppress(InputError):  # the game itself will say what is wrong
        rules, opponent = next(iter(menu.rule_sets.values())), menu.opponent(menu.lineup[0])
        game = Game.deal(seed=0, players=2, rules=rules, exchanging=[0])
        while not game.over and game.turns < 10:
            game.play(opponent)
        GameReview(parse_record(game.record()), [0], JUDGE, "quick")


def serve(menu: Menu, folder: Path, seed: int | None, port: Count | None, *, open_browser: bool) -> None:
    # Werkzeug would print and exit at a busy port, so it is given a socket that is already bound.
    with _listen(port) as listener, SavedGames.opened(folder) as saved:
        number = listener.getsockname()[1]
        app = make_app(menu, saved, seed, number)
        server = make_server(LOOPBACK, number, app, threaded=True, request_handler=_Unlogged, fd=listener.fileno())
        address = f"http://{LOOPBACK}:{number}/"
        print(address, flush=True)
        logging.getLogger("shithead").info("Games are kept in %s. Ctrl-C closes the table.", folder)
        threading.Thread(target=_warm_up, args=[menu], daemon=True).start()
        if open_browser:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        server.serve_forever()

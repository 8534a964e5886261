"""Listening until Ctrl-C: on this machine alone, and for a shared table also on its network."""

import errno
import ipaddress
import logging
import os
import socket
import sys
import threading
import time
import webbrowser
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import ifaddr
import segno
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from ..analysis.experiments.review.game_review import GameReview
from ..analysis.store.saved_games import SavedGames
from ..errors import InputError, flag, located
from ..play.game import Game
from ..play.lineup import Count
from ..sim.codes import MAX_PLAYERS
from ..sim.records.record import parse_record
from ..sim.words import listed, read_count
from .app import LOOPBACK, MOST_BYTES, make_app
from .host import Host
from .menu import Menu
from .party import MOST_STREAMS, Party
from .party_routes import make_guest_app
from .replies import JUDGE

USUAL_PORT = 8052  # the same each time, so that an open page outlives a restart
_EVERY_NETWORK = "0.0.0.0"
_THREADS = 12 + MOST_STREAMS * MAX_PLAYERS  # a stream of events holds one
_log = logging.getLogger("shithead")


def _listen_near(address: str, port: int) -> socket.socket:
    with suppress(OSError, OverflowError):
        return socket.create_server((address, port))
    return socket.create_server((address, 0))


def _listen(port: Count | None) -> socket.socket:
    if port is None:
        return _listen_near(LOOPBACK, USUAL_PORT)
    with located(flag("port")):
        number = read_count(port, 0, 65535)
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


@contextmanager
def _serving(app: Flask, listener: socket.socket) -> Iterator[None]:
    """Waitress's own loop cannot be stopped from another thread, so this one stands in for it."""
    logging.getLogger("waitress").setLevel(logging.ERROR)
    limits: dict[str, Any] = {"max_request_body_size": 2 * MOST_BYTES, "max_request_header_size": MOST_BYTES // 4}
    channels: dict[int, Any] = {}
    server: Any = create_server(app, channels, sockets=[listener], threads=_THREADS, channel_timeout=30, **limits)
    closing = threading.Event()

    def run() -> None:
        while not closing.is_set():
            wasyncore.loop(timeout=1, map=channels, count=1)

    (loop := threading.Thread(target=run, daemon=True)).start()
    try:
        yield
    finally:
        server.task_dispatcher.shutdown()
        closing.set()
        server.pull_trigger()
        loop.join()
        wasyncore.close_all(channels)


def _wait_for_ctrl_c() -> None:
    with suppress(KeyboardInterrupt):
        while True:
            time.sleep(1)


def own_addresses() -> list[str]:
    """This machine's on its networks, with those of a home network first."""
    found = (each.ip for adapter in ifaddr.get_adapters() for each in adapter.ips if isinstance(each.ip, str))
    usable = [each for each in map(ipaddress.ip_address, found) if not (each.is_loopback or each.is_link_local)]
    return [str(each) for each in sorted(usable, key=lambda each: (not each.is_private, each.packed[0] != 192))]


def _invite(party: Party, port: int) -> None:
    first, *others = own_addresses() or [LOOPBACK]
    party.link = f"http://{first}:{port}/#/join/{party.invitation}"
    print(party.link, flush=True)
    if sys.stderr.isatty():
        segno.make_qr(party.link).terminal(sys.stderr, compact=True)
    if first == LOOPBACK:
        _log.warning("This machine is on no network, so the second link works only here.")
    else:
        instead = f" If it does not open, try {listed(others, 'or')} in it." if others else ""
        _log.info("The first link is yours. Friends on your network open the second.%s", instead)


def has_screen() -> bool:
    """Without one, as over SSH, a text browser would take over the terminal."""
    if sys.platform in ("win32", "darwin"):
        return "SSH_CONNECTION" not in os.environ
    return any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "WSL_DISTRO_NAME")))


def serve(menu: Menu, folder: Path, seed: int | None, port: Count | None, *, open_browser: bool, share: bool) -> None:
    with _listen(port) as listener, SavedGames.opened(folder) as saved, ExitStack() as stack:
        number, host = listener.getsockname()[1], Host(menu, saved, seed)
        party = Party(host) if share else None
        app, address = make_app(host, party), f"http://{LOOPBACK}:{number}/"
        print(address, flush=True)
        if party:
            door = stack.enter_context(_listen_near(_EVERY_NETWORK, number + 1))
            stack.enter_context(_serving(make_guest_app(party), door))
            _invite(party, door.getsockname()[1])
        _log.info("Games are kept in %s. Ctrl-C closes the table.", folder)
        threading.Thread(target=_warm_up, args=[menu], daemon=True).start()
        if open_browser and has_screen():  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        elif open_browser:
            _log.info("There is no screen here. From another machine, use ssh -L %d:localhost:%d.", number, number)
        stack.enter_context(_serving(app, listener))  # only now, since its pages show the guests' link
        if party:
            stack.callback(party.close)  # before either site closes, since each waits for its streams to end
        _wait_for_ctrl_c()

"""One browser and one `sim play` for each file of tests that needs them."""

import zlib

import pytest

from shithead.analysis.store.saved_games import SavedGames
from tests.reports.browser import chromium
from tests.web.visitor import open_table


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    with open_table(folder, "--port", 0, "--seed", 1, "-s", "lowest") as address:
        yield folder, address


@pytest.fixture
def running_table(server, request):
    """A game's number is its deal, so each test starts at a number of its own, whichever tests came before it."""
    folder, _ = server
    for path in list(folder.rglob("game-*")):
        path.unlink()
    games, number = SavedGames(folder), 100 * (zlib.crc32(request.node.name.encode()) % 9000 + 1)
    games.path(number).touch()
    games.delete(number)
    return server

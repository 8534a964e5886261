"""One browser and one `sim play` for each file of tests that needs them."""

import pytest

from tests.reports.browser import chromium
from tests.web.visitor import open_table


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with chromium(tmp_path_factory.mktemp("profile")) as opened:
        yield opened


@pytest.fixture(scope="module")
def running_table(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    with open_table(folder, "--port", 0, "-s", "lowest") as address:
        yield folder, address

"""The page works in Safari's engine too."""

import pytest

from tests.web.test_page import INSTANT, lay_lowest, saved
from tests.web.visitor import open_table
from tests.web.webkit import HAS_WEBKIT, webkit

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not HAS_WEBKIT, reason="needs webkit2gtk-driver and xvfb")]


def test_a_whole_game_with_a_reload_and_then_every_other_screen(tmp_path):
    with open_table(tmp_path, "--port", 0, "--seed", 1, "-p", 2, "-s", "hasty") as address, webkit() as visitor:
        visitor.visit(address)
        visitor.press_button("Deal")
        visitor.set(INSTANT)
        moves = 0
        while visitor.wait_for_turn():
            assert not visitor.overflows()
            assert not visitor.out_of_sight(".offers button, .hand .card")
            lay_lowest(visitor, by_keys=moves % 2)
            if (moves := moves + 1) == 5:
                visitor.reload()
        assert moves > 5
        assert saved(tmp_path, 1)["finish"]
        for path, shown in (
            ("review/1", ".verdict"),
            ("history", "table"),
            ("position", ".zone"),
            ("drill", ".question"),
        ):
            visitor.visit(f"{address}#/{path}")
            visitor.wait_for(shown)
            assert not visitor.overflows()

"""A model that was trained under released rules still gets the same observations, and means the same by its actions."""

import hashlib

import numpy as np
import pytest

from shithead import Games

from .tables import any_legal

TABLES = {
    "classic": {},
    "idiot": {"rules": "idiot", "with_": "two-decks,sequences,hand-with-face-up"},
    "pub": {"rules": "online", "with_": "jump-in,joker-duel,stacking,seven-calls,layer-leads"},
    "colours": {"rules": {"powers": {"red 6": "skip"}, "face_up_pickup": "optional", "starter_card": True}},
}
DIGESTS = {
    "classic": "5bdb86b9253f254c",
    "idiot": "d00776fac9b93f18",
    "pub": "2a1a5b7db63e3077",
    "colours": "aeed5dfcbfd5ec31",
}


def digest_of(table):
    games, rng = Games(16, players=3, seed=1, **table), np.random.default_rng(1)
    digest = hashlib.sha256(repr(list(games.moves)).encode())
    for _ in range(200):
        digest.update(games.observations.tobytes() + games.legal.tobytes())
        games.step(any_legal(games, rng))
    return digest.hexdigest()[:16]


@pytest.mark.parametrize("name", TABLES)
def test_actions_and_observations_are_as_released(name):
    assert digest_of(TABLES[name]) == DIGESTS[name]

"""Keeping the champion's weights with a result that names it, since a later release may ship better ones."""

import json
import shutil
from pathlib import Path
from typing import Any

from ...errors import InputError, located
from ...sim.files import DATA
from ...strategies.learned.weights import CHAMPION, ENDING, read_weights, shipped_weights, weights_as_data

FILE = f"{CHAMPION}{ENDING}"
_NAMED = {"weights": CHAMPION}


def champion_in(data: object) -> str | None:
    """The digest of its weights, if a strategy anywhere in the data plays by them."""
    return shipped_weights(CHAMPION).digest if json.dumps(_NAMED)[1:-1] in json.dumps(data) else None


def keep_champion(folder: Path) -> None:
    shutil.copyfile(DATA / FILE, folder / FILE)


def with_champion_as_stored(data: dict[str, Any], digest: str, path: Path) -> dict[str, Any]:
    """If this release's champion is another, the stored weights take the place of its name."""
    if digest == shipped_weights(CHAMPION).digest:
        return data
    with located(FILE):
        if (weights := read_weights(path)).digest != digest:
            raise InputError("it is not the player that this result was made with")
    whole = {"weights": weights_as_data(weights)}
    return dict(
        json.loads(json.dumps(data), object_hook=lambda each: each | whole if _NAMED.items() <= each.items() else each)
    )

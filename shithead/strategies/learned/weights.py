"""A network's weights, and the safetensors file that holds them."""

import base64
import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np
import safetensors
import safetensors.numpy

from ...errors import InputError, located
from ...sim.codes import SECOND_WIDTH, STAGES, WIDTH
from ...sim.core import Array
from ...sim.files import DATA, MAX_FILE_BYTES, replacing
from ...sim.rules.loader import load_rules
from ...sim.rules.schema import Rules
from .traits import PARTS

ENDING = ".safetensors"
FORMAT = "shithead-network"
_UPPER_SHAPES = {
    "second": (STAGES, WIDTH, SECOND_WIDTH),
    "second_bias": (STAGES, SECOND_WIDTH),
    "last": (STAGES, SECOND_WIDTH),
    "last_bias": (STAGES,),
}
# By format. In the second, each stage of the game has a first layer of its own.
SHAPES = {1: {"first": (PARTS[1], WIDTH), **_UPPER_SHAPES}, 2: {"first": (STAGES, PARTS[2], WIDTH), **_UPPER_SHAPES}}
TENSORS = tuple(SHAPES[1])
EXPERT, CHAMPION = "expert", "champion"


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    tensors: dict[str, Array]  # of 16-bit integers
    rules: Rules | None = None  # those that it was fitted to, if it was to one table's
    players: tuple[int, ...] = ()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(self.tensors[name].astype("<i2").tobytes() for name in TENSORS)).hexdigest()

    @property
    def version(self) -> int:
        return 2 if self.tensors["first"].ndim == 3 else 1

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Weights) and self.header() == other.header())

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Weights {self.digest[:12]}>"

    def header(self) -> dict[str, Any]:
        fitted = {"rules": self.rules.to_dict(), "players": list(self.players)} if self.rules else {}
        return {"format": FORMAT, "format_version": self.version, "sha256": self.digest, **fitted}


class _Shipped(Weights):
    """Weights that come with the program. They are read when first needed, and pickled by name."""

    name: str

    def __init__(self, name: str) -> None:
        vars(self).update(name=name, rules=None, players=())

    @cached_property
    def tensors(self) -> dict[str, Array]:
        return read_weights(DATA / f"{self.name}{ENDING}").tensors

    def __reduce__(self) -> tuple[Any, ...]:
        return shipped_weights, (self.name,)


@cache
def shipped_weights(name: str) -> Weights:
    return _Shipped(name)


def expert_weights() -> Weights:
    return shipped_weights(EXPERT)


def _checked(read_header: Callable[[], object], read_file: Callable[[], bytes]) -> Weights:
    """The header is judged first, since another program's tables may be of types that numpy lacks."""
    try:
        if not isinstance(header := read_header(), Mapping) or header.get("format") != FORMAT:
            raise InputError("it is not a player written by `sim learn`")
        if (version := int(header["format_version"])) not in SHAPES:
            raise InputError(
                f"its format is version {version}, and this program reads up to {max(SHAPES)}; upgrade shithead-sim"
            )
        tensors = safetensors.numpy.load(read_file())
        shapes = {name: each.shape for name, each in tensors.items()}
        if shapes != SHAPES[version] or any(each.dtype != np.int16 for each in tensors.values()):
            raise InputError("it is damaged: its tables have the wrong shapes")
        with located("its rules"):
            rules = load_rules(dict(header["rules"])) if "rules" in header else None
        weights = Weights(tensors, rules, tuple(map(int, header.get("players", ()))))
    except InputError:
        raise
    except (safetensors.SafetensorError, ValueError, TypeError, KeyError, OverflowError, RecursionError):
        raise InputError("it is damaged, or is no safetensors file written by `sim learn`") from None
    if weights.digest != header.get("sha256"):
        raise InputError("it is damaged: its weights have changed since it was written")
    return weights


def read_weights(path: Path) -> Weights:
    def read_header() -> object:
        with safetensors.safe_open(path, "numpy") as file:
            return json.loads((file.metadata() or {}).get(FORMAT, "null"))

    path.open("rb").close()  # for the usual words if it cannot be read
    if path.stat().st_size > MAX_FILE_BYTES:
        raise InputError("it is far too large to be a player written by `sim learn`")
    return _checked(read_header, path.read_bytes)


def write_weights(weights: Weights, path: Path, *, overwrite: bool = True) -> None:
    with replacing(path, overwrite=overwrite) as temporary:
        temporary.write_bytes(safetensors.numpy.save(weights.tensors, {FORMAT: json.dumps(weights.header())}))


def weights_as_data(weights: Weights) -> str | dict[str, Any]:
    """Those that are shipped by name, and any others whole, so that a stored result needs no other file."""
    if isinstance(weights, _Shipped):
        return weights.name
    return weights.header() | {"base64": base64.b64encode(safetensors.numpy.save(weights.tensors)).decode()}


def weights_from_data(data: object) -> Weights:
    if isinstance(data, Weights):
        return data
    if data in (EXPERT, CHAMPION):
        return shipped_weights(str(data))
    if not isinstance(data, Mapping):
        raise InputError(
            f'expected "{EXPERT}" or "{CHAMPION}"; a file of `sim learn` is named as a strategy, as in ours{ENDING}'
        )
    return _checked(lambda: data, lambda: base64.b64decode(data["base64"]))

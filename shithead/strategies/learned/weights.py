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
FORMAT, FORMAT_VERSION = "shithead-network", 1
SHAPES = {
    "first": (PARTS, WIDTH),
    "second": (STAGES, WIDTH, SECOND_WIDTH),
    "second_bias": (STAGES, SECOND_WIDTH),
    "last": (STAGES, SECOND_WIDTH),
    "last_bias": (STAGES,),
}
EXPERT = "expert"


@dataclass(frozen=True, eq=False, repr=False)
class Weights:
    tensors: dict[str, Array]  # of 16-bit integers
    rules: Rules | None = None  # those that it was fitted to, if it was to one table's
    players: tuple[int, ...] = ()

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(b"".join(self.tensors[name].astype("<i2").tobytes() for name in SHAPES)).hexdigest()

    def __eq__(self, other: object) -> bool:
        return other is self or (isinstance(other, Weights) and self.header() == other.header())

    def __hash__(self) -> int:
        return hash(self.digest)

    def __repr__(self) -> str:
        return f"<Weights {self.digest[:12]}>"

    def header(self) -> dict[str, Any]:
        fitted = {"rules": self.rules.to_dict(), "players": list(self.players)} if self.rules else {}
        return {"format": FORMAT, "format_version": FORMAT_VERSION, "sha256": self.digest, **fitted}


class _Shipped(Weights):
    """The expert's weights. They are read when first needed, and pickled by name."""

    def __init__(self) -> None:
        vars(self).update(rules=None, players=())

    @cached_property
    def tensors(self) -> dict[str, Array]:
        return read_weights(DATA / f"{EXPERT}{ENDING}").tensors

    def __reduce__(self) -> tuple[Any, ...]:
        return expert_weights, ()


@cache
def expert_weights() -> Weights:
    return _Shipped()


def _checked(read_header: Callable[[], object], read_file: Callable[[], bytes]) -> Weights:
    """The header is judged first, since another program's tables may be of types that numpy lacks."""
    try:
        if not isinstance(header := read_header(), Mapping) or header.get("format") != FORMAT:
            raise InputError("it is not a player written by `sim learn`")
        if (version := int(header["format_version"])) != FORMAT_VERSION:
            raise InputError(
                f"its format is version {version}, and this program reads {FORMAT_VERSION}; upgrade shithead-sim"
            )
        tensors = safetensors.numpy.load(read_file())
        shapes = {name: each.shape for name, each in tensors.items()}
        if shapes != SHAPES or any(each.dtype != np.int16 for each in tensors.values()):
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
    """The expert's by name, and any others whole, so that a stored result needs no other file."""
    if weights is expert_weights():
        return EXPERT
    return weights.header() | {"base64": base64.b64encode(safetensors.numpy.save(weights.tensors)).decode()}


def weights_from_data(data: object) -> Weights:
    if isinstance(data, Weights):
        return data
    if data == EXPERT:
        return expert_weights()
    if not isinstance(data, Mapping):
        raise InputError(f'expected "{EXPERT}"; a file of `sim learn` is named as a strategy, as in ours{ENDING}')
    return _checked(lambda: data, lambda: base64.b64decode(data["base64"]))

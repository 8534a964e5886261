"""The spec and the result of `learn`."""

from typing import TYPE_CHECKING, Annotated, Unpack

from . import arguments as shared
from .arguments import Amount, Flag, OneStrategy, Options, PathLike
from .result import ArmsResult, Frame
from .spec import Call, experiment

if TYPE_CHECKING:
    from ..play.lineup import Strategies
    from ..strategies.strategy import Strategy

__all__ = ["learn"]


class LearnResult(ArmsResult, kinds=["learn"]):
    candidates: Frame
    curve: Frame
    good_play: Frame
    baseline: str
    learning_games: int
    sha256: str

    @property
    def learned(self) -> "Strategy":
        """The learned player, to seat like any other."""
        from ..strategies.strategy import Strategy

        return Strategy(name="learned", network={"weights": self._study.made["weights"]})


@experiment(
    "learn --rules ours.toml -p 3 --minutes 5 -o ours.safetensors",
    "learn -p 2 --against sharp -n 200k",
    help="Ctrl-C keeps what it has learnt so far. After that or a kill, the same command carries on.",
    without=("device", "cluster"),
)
def learn(
    call: Call,
    *,
    minutes: Annotated[Amount, Flag("N", "How long to learn; 2 if left out.")] = None,
    games: Annotated[Amount, Flag("N", "Instead of --minutes: practice games, which repeats exactly.", "-n")] = None,
    output: Annotated[
        PathLike | None,
        Flag("FILE", "A .safetensors file; learned.safetensors if left out.", "-o", usual_file="learned.safetensors"),
    ] = None,
    against: Annotated[
        "Strategies | None",
        Flag("STRATEGY", "A field to practise among; itself if left out. Repeatable.", repeatable=True),
    ] = None,
    strategy: Annotated[
        OneStrategy, Flag("STRATEGY", "The learned player to start from; champion if left out.", "-s")
    ] = "champion",
    players: shared.Sizes = 4,
    rules: shared.RuleSet = "classic",
    with_: shared.With = (),
    **options: Unpack[Options],
) -> LearnResult:
    """Fit the champion to one table.

    It practises for two minutes, or for so many `minutes` or `games`. The result's `learned` can be played as it is,
    and `output` writes it as a .safetensors file. It takes no `device` or `cluster`.
    """
    from ..analysis.experiments.learn.learn import REVISION

    call.inputs["revision"] = REVISION
    return call.play(LearnResult, output=output)

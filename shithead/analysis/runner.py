"""Running an experiment in a session, which makes a study with its warnings."""

from collections.abc import Callable, Iterable

from ..errors import InputError, flag, located
from ..sim.codes import ENGINE_VERSION
from ..sim.rules.rule_sheet import dead_ends, idle_settings
from ..sim.rules.schema import Rules
from ..sim.words import counted, folded
from ..strategies.strategy import Strategy, misfits
from ..version import __version__
from .out_of_depth import out_of_depth
from .rates import names_losers
from .session import Session
from .study import Experiment, Measurements, Row, Study

CommandLine = Callable[[Row], str]  # from the seed and the arguments that were settled in play

_LONG_LIMIT = 1000  # turns that hardly any game needs unless it goes round in circles
_CIRCLES = " Fixed strategies can repeat the same moves for ever."


def check_functions(strategies: Iterable[Strategy], device: str, cluster: str | None) -> None:
    """Refuse one that is missing, or that is to be played anywhere but in this process."""
    for strategy in strategies:
        if strategy.function:
            with located(f"strategy {strategy.name}"):
                strategy.function.required()
                if folded(device) == "cuda":
                    raise InputError(f"a GPU cannot call a Python function; leave out {flag('device', 'cuda')}")
                if cluster is not None:
                    raise InputError(f"a Python function is not sent to a cluster; leave out {flag('cluster')}")


def _items(value: object) -> list[object]:
    return list(value) if isinstance(value, list | tuple) else [value]


def _warnings(experiment: Experiment, figures: Measurements, session: Session) -> list[str]:
    warnings, given = [], [each for value in vars(experiment).values() for each in _items(value)]
    halts = [warning for each in given if isinstance(each, Rules) for warning in dead_ends(each)]
    if session.stopped_at:
        stage, deals = session.stopped_at
        step = f" of the step “{session.stopped_in}”" if stage > 0 or deals != figures.summary["games"] else ""
        warnings.append(f"Partial result: it was interrupted after {counted(deals, 'game')}{step}.")
    if figures.warns_of_unfinished and (stalled := figures.summary.get("unfinished")):
        games = figures.summary.get("total_games", figures.summary["games"])
        losers = "All who still held cards count as losers, which raises their loss rates"
        cost = losers if names_losers(experiment.rules) else "Nobody won those"
        where = ", over all the tables measured" if "total_games" in figures.summary else ""
        why = " The rules can bring play to a halt, and it can also go round in circles." if halts else _CIRCLES
        why = why if experiment.rules.max_turns >= _LONG_LIMIT else ""
        share = f"{stalled / games:.2%}" if stalled * 10_000 >= games else "under 0.01%"
        warnings.append(
            f"{stalled:,} of {games:,} games ({share}) were unfinished at the limit on turns{where}.{why} {cost}."
        )
    warnings += halts if figures.summary.get("unfinished") else []
    warnings += misfits(experiment.named_strategies(), experiment.rules)
    warnings += out_of_depth(experiment.leans_on(), experiment.rules)
    return list(dict.fromkeys(warnings + idle_settings(experiment.rules) + figures.notes + session.notes))


def study_of(experiment: Experiment, session: Session, command: CommandLine) -> Study:
    with session:
        figures = experiment.measure(session)
    return Study(
        kind=experiment.kind,
        arguments=experiment.arguments(),
        seed=session.seed,
        command=command(figures.settled | {"seed": session.seed}),
        summary=figures.summary | {"games_per_second": session.games_per_second},
        tables=figures.tables,
        warnings=_warnings(experiment, figures, session),
        program_version=__version__,
        engine_version=ENGINE_VERSION,
        settled=figures.settled,
        made=figures.made,
        stopped_at=session.stopped_at,
    )

"""The one way to run an experiment, from its options to a stored study."""

import logging
import secrets
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path

from ..sim.engines.threads import Engine
from ..sim.kernel.codes import ENGINE_VERSION
from ..sim.rules.rule_sheet import idle_settings
from ..sim.words import counted
from ..version import __version__
from .rates import names_losers
from .session import Progress, Session
from .store.rerun import check_rerun
from .study import Experiment, Measurements, Row, Study

CommandLine = Callable[[Row], str]  # from the seed and the arguments that were settled in play

_LONG_LIMIT = 1000  # turns that hardly any game needs unless it goes round in circles
_PICKED_SEEDS = 10**9  # short enough to retype


def _warnings(experiment: Experiment, figures: Measurements, session: Session) -> list[str]:
    warnings = []
    if session.stopped_at:
        stage, deals = session.stopped_at
        step = f" of the step “{session.stopped_in}”" if stage > 0 or deals != figures.summary["games"] else ""
        warnings.append(f"Partial result: it was interrupted after {counted(deals, 'game')}{step}.")
    if stalled := figures.summary.get("unfinished"):
        games = figures.summary.get("total_games", figures.summary["games"])
        cost = (
            "All who still held cards count as losers, which raises their loss rates"
            if names_losers(experiment.rules)
            else "Nobody won those"
        )
        where = ", over all the tables measured" if "total_games" in figures.summary else ""
        is_long = experiment.rules.max_turns >= _LONG_LIMIT
        why = " Fixed strategies can repeat the same moves for ever." if is_long else ""
        share = f"{stalled / games:.2%}" if stalled * 10_000 >= games else "under 0.01%"
        warnings.append(
            f"{stalled:,} of {games:,} games ({share}) were unfinished at the limit on turns{where}.{why} {cost}."
        )
    return list(dict.fromkeys(warnings + idle_settings(experiment.rules) + figures.notes + session.notes))


def run_experiment(
    experiment: Experiment,
    engine: Engine,
    command: CommandLine,
    seed: int | None,
    out: Path | None,
    overwrite: bool,
    progress: Progress | None,
    repeats: Study | None,
    export: Callable[[Study], None] | None,
) -> Study:
    """A study that it `repeats` is followed up to any interruption, and compared with the new one.

    The checkpoint outlasts the `export`, so the same command carries on if that fails or is cut off.
    """
    with ExitStack() as stack:
        stack.enter_context(closing(engine))
        folder = None
        if out:
            from .store.out_folder import OutFolder  # polars and pydantic load only when something is stored

            folder = OutFolder(out, experiment, seed, overwrite=overwrite)
            if folder.saved_seed is not None:
                seed = folder.saved_seed
                logging.getLogger("shithead").info("Carrying on from the checkpoint in %s, with seed %d.", out, seed)
        seed = secrets.randbelow(_PICKED_SEEDS) if seed is None else seed
        checkpoints = stack.enter_context(folder.opened(seed, command({"seed": seed}))) if folder else None
        with Session(seed, engine, progress, checkpoints, repeats.stopped_at if repeats else None) as session:
            figures = experiment.measure(session)
        study = Study(
            kind=experiment.kind,
            arguments=experiment.arguments(),
            seed=seed,
            command=command(figures.settled | {"seed": seed}),
            summary=figures.summary | {"games_per_second": session.games_per_second},
            tables=figures.tables,
            warnings=_warnings(experiment, figures, session),
            program_version=__version__,
            engine_version=ENGINE_VERSION,
            settled=figures.settled,
            stopped_at=session.stopped_at,
        )
        if repeats:
            check_rerun(repeats, study)
        with study.saving(), stack.pop_all():
            if folder and checkpoints:
                folder.publish(study, checkpoints)
            if export:
                export(study)
            if folder and not study.partial:
                folder.drop_checkpoint()
        return study

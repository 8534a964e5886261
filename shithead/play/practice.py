"""A table at which a network practises, as the trainer takes it."""

from collections.abc import Sequence

import numpy as np

from ..sim.rules.schema import Rules
from ..strategies.learned.network import Network
from ..strategies.learned.trainer import Practice
from ..strategies.learned.traits import recipe_for
from ..strategies.learned.weights import TENSORS, Weights
from ..strategies.plans import PlanLibrary, lower
from ..strategies.strategy import Strategy
from .arm import Arm, encode_arm


def _stand_in(name: str, mark: int) -> Strategy:
    return Strategy(name=name, network=Network(Weights(dict.fromkeys(TENSORS, np.array([mark])))))


# Chairs whose weights the trainer supplies: the network as it is, and as it was some rounds ago.
LEARNER, PAST_SELF = _stand_in("learner", 0), _stand_in("past self", 1)


def practice_table(rules: Rules, chairs: Sequence[Strategy], version: int) -> Practice:
    """For a learner of a format. Those who are not the learner may have one network between them."""
    library = PlanLibrary()
    library.add(lower(LEARNER, rules))
    arms = encode_arm(Arm.mixed(rules, chairs), library)
    plans, charts, networks = library.contents()
    rival = networks[1]() if networks[1:] and PAST_SELF not in chairs else None
    return Practice(arms, plans, charts, recipe_for(rules, version), rival)

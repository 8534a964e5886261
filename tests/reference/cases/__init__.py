"""Small tables as data, which any implementation of the game can be put through."""

from . import attacks, directions, fours, lays, rulebooks, stand_ins, starters, strategies

MODULES = [rulebooks, fours, lays, starters, stand_ins, directions, attacks, strategies]
CASES = [case for module in MODULES for case in module.CASES]

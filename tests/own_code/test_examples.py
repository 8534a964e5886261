"""The notebook and the training script run as a reader would run them."""

import importlib.util
import json
import os
import runpy
import sys

import nbclient
import nbformat
import pytest

from .tables import EXAMPLES


def test_the_notebook_runs_draws_and_finds_what_it_asks(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(EXAMPLES.parent), prepend=os.pathsep)
    monkeypatch.delenv("MPLBACKEND", raising=False)
    notebook = nbformat.read(EXAMPLES / "middle_game.ipynb", as_version=4)
    checks = """
assert (big_piles.filter(took_15=True)["low"] > big_piles.filter(took_15=False)["high"]).all()
assert by_hand["low"][-1] > by_hand["high"][0]
"""
    notebook.cells.append(nbformat.v4.new_code_cell(checks))
    nbclient.execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert sum("image/png" in output.get("data", ()) for output in outputs) == 2


needs_sb3 = pytest.mark.skipif(
    not all(map(importlib.util.find_spec, ("sb3_contrib", "pettingzoo"))), reason="it needs sb3-contrib"
)


@needs_sb3
def test_the_example_seeds_itself_as_gymnasium_asks():
    from gymnasium.utils.env_checker import check_reset_seed_determinism

    check_reset_seed_determinism(runpy.run_path(str(EXAMPLES / "train_agent.py"))["AgainstLowest"]())


@pytest.mark.slow
@needs_sb3
def test_a_trained_agent_enters_a_tournament(sim, monkeypatch):
    script = str(EXAMPLES / "train_agent.py")
    monkeypatch.setattr(sys, "argv", [script, "16"])
    runpy.run_path(script, run_name="__main__")
    finished = sim("tournament", f"{script}:agent", "lowest", "-p", 2, "-n", 4, "--seed", 1, "--format", "json")
    assert {row["name"] for row in json.loads(finished.out)["loss_ranking"]} == {"agent", "lowest"}

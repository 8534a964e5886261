"""The command that a result gives for itself runs, and gives that result."""

import html
import json
import re
import shlex
from pathlib import Path

import numpy as np
import pytest

import shithead
from shithead import load_rules, load_strategy
from shithead.reports.shell import command_line
from shithead.strategies.builtin import Hasty
from tests.experiments.kinds import EVERY_KIND, figures_of, play
from tests.marks import slow_among


class Lazy(shithead.Strategy):
    swap = "none"


def calling(function, *operands, **arguments):
    return lambda **options: function(*operands, **{"games": 20, "seed": 1} | arguments | options)


TYPABLE = {
    **{kind: calling(play, kind, rules=load_rules("pagat", "sequences")) for kind in EVERY_KIND if kind != "chart"},
    "chart": calling(play, "chart", rules="-small.toml"),
    "more house rules": calling(shithead.run, rules=load_rules("classic", "sequences"), with_=["first-wins"]),
    "objects": calling(shithead.run, strategies=[Hasty, load_strategy("miser,swap=none")]),
    "an iterator": calling(shithead.run, strategies=iter(["hasty", "random"])),
    "numbers": calling(shithead.run, games=2e1, players=np.int64(3)),
    "a preset to try": calling(shithead.impact, load_rules("online")),
    "awkward files": calling(shithead.compare, "-a b.toml", Path("-a b.toml"), Path("bare"), against="-a b.toml"),
    "other players": calling(shithead.advise, hand=[4, 4, 10], up="", stock=0, down=0, others=[{"hand": 2}, {}]),
}
UNTYPABLE = {
    "a dict of rules": calling(shithead.run, rules={"hand": 4}),
    "a borrowed name": calling(shithead.run, rules=shithead.Rules(name="online")),
    "a dict": calling(shithead.run, strategies={"name": "sharp"}),
    "a class": calling(shithead.tournament, Lazy, "lowest"),
    "a variant": calling(shithead.compare, "lowest", Hasty(swap="random")),
    "house rules to try": calling(shithead.impact, load_rules("online", "sequences")),
    "a used iterator": calling(shithead.tournament, iter(["lowest", "hasty"])),
}


@pytest.mark.parametrize("name", slow_among(TYPABLE | UNTYPABLE, "learn", "guide"))
def test_every_command_in_a_report_gives_its_figures(sim, tmp_path, name):
    for file, text in {
        "-a b.toml": "swap = 'none'",
        "bare": "tens = 'at-once'",
        "-small.toml": "hand = 2\nface_up = 1",
    }.items():
        (tmp_path / file).write_text(text)
    result = (TYPABLE | UNTYPABLE)[name](out="-results/it's here", report="report.html")
    appendix = (tmp_path / "report.html").read_text(encoding="utf-8").rpartition("To reproduce this")[2]
    commands = re.findall(r"^sim .*", html.unescape(re.sub(r"<.*?>", "\n", appendix)), re.MULTILINE)
    assert (len(commands), "no command can name" in appendix) == ((2, False) if name in TYPABLE else (1, True))
    for command in commands:
        done = sim(*shlex.split(command)[1:], "--format", "json")
        assert done.code == 0, (command, done.err)
        assert figures_of(json.loads(done.out)) == figures_of(json.loads(result.to_json()))


def test_windows_gets_the_quotes_that_cmd_knows(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("sys.platform", "win32")
        line = command_line(["sim", r"C:\rules\a.toml", "4 4 10", "", "R&D.toml", "it's", "a b\\"])
    assert line == r'''sim C:\rules\a.toml "4 4 10" "" "R&D.toml" "it's" "a b\\"'''

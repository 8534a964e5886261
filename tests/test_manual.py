"""The examples in the manual and in every `--help` run, with few games, and its links lead somewhere."""

import io
import re
import shlex
import tomllib
from pathlib import Path

import pytest
from typer.main import get_command

import shithead
from shithead.cli import make_app
from tests.marks import slow_among

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
LONG_PAGES = [page for page in PAGES if page.stem in ("advice", "commands", "findings", "own-code", "play")]
COMMANDS = get_command(make_app()).commands
EFFORT = ("--games", "-n", "--minutes", "--precision", "--count")
ELSEWHERE = {"--device", "--cluster"}  # tests/engines covers these


@pytest.fixture(autouse=True)
def table_closes_at_once(monkeypatch):
    monkeypatch.setattr("shithead.web.server._wait_for_ctrl_c", lambda: None)
    monkeypatch.setattr("shithead.web.server._warm_up", lambda menu: None)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO()))
    monkeypatch.setattr("webbrowser.open", lambda address: True)


def with_few_games(words):
    kept = [word for before, word in zip(["", *words], words, strict=False) if not {before, word} & {*EFFORT}]
    flags = {flag for parameter in COMMANDS[words[0]].params for flag in parameter.opts}
    games = 2 if {"playout", "master", "vectors"} & {*words} else 100
    return kept + ["--games", games] * ("--games" in flags) + ["--count", 1] * ("--count" in flags)


def run_line(sim, line):
    program, *words = shlex.split(line, comments=True)
    if program == "sim" and not ELSEWHERE & {*words}:
        finished = sim(*with_few_games(words))
        assert finished.code == 0, f"{line}\n{finished.err}"


@pytest.fixture
def usual_files(sim):
    """What examples take it that the reader has."""
    sim("rules", "online", "-o", "ours.toml")
    sim("run", "-n", 12, "--seed", 1, "--records", "games.jsonl")


@pytest.mark.parametrize("page", slow_among(PAGES, *LONG_PAGES), ids=lambda page: page.name)
def test_a_pages_examples_run_in_order(sim, page, request):
    if page.name in ("advice.md", "play.md"):
        request.getfixturevalue("usual_files")
    for language, code in re.findall(r"^```(\w*)\n(.*?)^```", page.read_text(encoding="utf-8"), re.S | re.M):
        assert language in ("sh", "python", "toml", "text")
        if saved_as := re.match(r"# (\w+\.py)\n", code):
            Path(saved_as[1]).write_text(code, encoding="utf-8")
        elif language == "python":
            exec(compile(code, page.name, "exec"), {"__name__": "example"})
        elif language == "toml":
            load = shithead.load_rules if page.name == "rules.md" else shithead.load_strategy
            assert load(tomllib.loads(code)).name
        elif language == "sh":
            for line in code.splitlines():
                run_line(sim, line)


@pytest.mark.parametrize("command", slow_among(COMMANDS, "guide", "impact", "learn", "puzzles", "review", "swap"))
def test_every_help_has_examples_that_run(sim, command, usual_files):
    examples = sim(command, "--help").out.partition("Examples:")[2].strip().splitlines()
    assert examples
    assert all(line.split()[:2] == ["sim", command] for line in examples)
    needed = {
        "mine.toml": "strategies miser -o mine.toml",
        "mine.py": "strategies miser -o mine.py",
        "results/run": "run -n 20 --out results/run",
        "results/swap": "compare swap -n 20 --out results/swap",
    }
    for line in examples:
        for name, making in needed.items():
            if name in line and f"-o {name}" not in line and not Path(name).exists():
                assert sim(*making.split()).code == 0
        run_line(sim, line)


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CONTRIBUTING.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, heading in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / file if file else page
        assert target.is_file()
        if heading:
            headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.M)
            assert heading in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]

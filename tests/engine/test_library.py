"""The kernel ships as bitcode, is never run stale, and needs nothing of its cache. Little here compiles its source."""

import errno
import gzip
import json
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import shithead
from shithead.sim.kernel import entries
from shithead.sim.library import cache, loader

RUN = "-m", "shithead", "run", "--games", 300, "--seed", 1, "--format", "json"
on_unix = pytest.mark.skipif(os.name == "nt", reason="Windows finds its cache folder without the environment")


def python(*arguments, cwd=None, **environment):
    given = os.environ | {name: str(value) for name, value in environment.items()}
    return subprocess.run([sys.executable, *map(str, arguments)], cwd=cwd, env=given, capture_output=True, text=True)


def home(folder):
    return {"HOME": folder, "XDG_CACHE_HOME": folder}


def figures(finished):
    assert finished.returncode == 0, finished.stderr
    return json.loads(finished.stdout)["strategies"]


@pytest.fixture(scope="module")
def usual():
    return figures(python(*RUN))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    return tmp_path / "cache"


@pytest.fixture
def checkout(tmp_path):
    """A copy of the package, a way to edit it, and whether its bitcode then passes as fresh."""
    package = shutil.copytree(Path(shithead.__file__).parent, tmp_path / "shithead")
    shutil.rmtree(package / "sim/library/bitcode")
    (package / "sim/library/bitcode").mkdir()
    for build in entries.BUILDS:
        (package / f"sim/library/bitcode/{loader.bitcode_name(build)}.gz").write_bytes(
            gzip.compress(loader.bitcode(build), 1)
        )

    def edit(name, old, new):
        text = (package / name).read_text(encoding="utf-8")
        assert old in text
        (package / name).write_text(text.replace(old, new), encoding="utf-8")
        return python("-m", "shithead.sim.library", "--check", cwd=tmp_path)

    return edit


ANOTHER_RULE = "sim/kernel/game/turn.py", "if rules.burn_plays_again and", "if not rules.burn_plays_again and"


@pytest.mark.parametrize(
    "edit",
    [
        ANOTHER_RULE,
        ("sim/library/floats.py", "builder.fadd(", "builder.fsub("),
        ("sim/codes.py", "SEARCH_DEPTH = 4, 12", "SEARCH_DEPTH = 4, 13"),
        ("sim/codes.py", '"",\n    "random",', '"random",\n    "",'),
        ("sim/rules/powers.py", '"mimic": Power', '"mime": Power'),
    ],
    ids=["a rule", "floats", "a size", "an empty word", "a power"],
)
def test_an_edit_makes_the_bitcode_stale(checkout, edit):
    checked = checkout(*edit)
    assert checked.returncode == 1
    assert "stale" in checked.stderr


def test_comments_docstrings_and_layout_do_not(checkout):
    new = '(\n    game: GameState,  # a remark\n    rules: RuleCodes,\n) -> None:\n    """More words."""\n'
    assert (
        checkout(
            "sim/kernel/game/pile.py", "burn_pile(game: GameState, rules: RuleCodes) -> None:\n", f"burn_pile{new}"
        ).returncode
        == 0
    )


@pytest.mark.slow
@on_unix
def test_an_edited_checkout_rebuilds_by_itself_and_says_so(checkout, tmp_path, usual):
    checkout(*ANOTHER_RULE)
    first, second = (python(*RUN, cwd=tmp_path, **home(tmp_path)) for _ in range(2))
    assert "compiled from its source" in first.stderr
    assert "compiled" not in second.stderr
    assert figures(first) == figures(second) != usual


@pytest.mark.parametrize(
    ("shipped", "why"), [(b"", "missing or damaged"), (b"BC\xc0\xde from a later LLVM", "cannot load")]
)
def test_bitcode_that_cannot_be_loaded_is_compiled_from_source(shipped, why, folder, tmp_path, monkeypatch, caplog):
    good = loader.bitcode("lean")
    (tmp_path / f"{loader.bitcode_name('lean')}.gz").write_bytes(gzip.compress(shipped))
    monkeypatch.setattr(loader, "SHIPPED", tmp_path)
    monkeypatch.setattr(loader, "compiled", lambda build: good)
    shutil.rmtree(folder, ignore_errors=True)
    assert loader.bitcode("lean") == good
    assert why in caplog.text
    assert "compiled from its source" in caplog.text


def test_an_ordinary_command_imports_no_heavy_library(usual):
    imported = {line.split("|")[-1].strip() for line in python("-X", "importtime", *RUN[:-2]).stderr.splitlines()}
    assert "llvmlite" in imported
    assert not imported & {"numba", "scipy", "polars", "matplotlib", "pandas", "flask"}


def test_a_game_loads_all_that_it_can_need_at_its_start():
    code = (
        "import sys, shithead\n"
        "from shithead.sim.library import loader\n"
        "game = shithead.Game.deal(seed=1, with_='jump-in')\n"
        "loader.cached = None\n"
        "game.play('master'), game.play('playout'), game.chances(), game.view(), shithead.advise(game, games=100)\n"
        "assert not {'numba', 'scipy'} & sys.modules.keys()"
    )
    finished = python("-c", code)
    assert finished.returncode == 0, finished.stderr


@on_unix
def test_a_full_disk_only_costs_time(tmp_path, usual):
    limit = "import resource, runpy; resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))\n"
    limit += "runpy.run_module('shithead', None, '__main__')"
    assert figures(python("-B", "-c", limit, *RUN[2:], **home(tmp_path), NUMBA_CACHE_DIR=tmp_path)) == usual
    assert not [path for path in tmp_path.rglob("*") if path.is_file() and path.suffix != ".lock"]


@on_unix
def test_processes_that_start_together_fit_it_once_and_write_only_to_the_cache(tmp_path, usual):
    (here := tmp_path / "here").mkdir()
    with ThreadPoolExecutor(3) as threads:
        finished = list(threads.map(lambda _: python(*RUN, cwd=here, **home(tmp_path)), range(3)))
    assert all(figures(each) == usual for each in finished)
    [kept] = tmp_path.rglob("*.o.gz")
    assert len(kept.name) < 32
    assert not any(here.iterdir())


def test_it_is_made_once_however_many_ask_together(folder):
    made = []
    with ThreadPoolExecutor(8) as threads:
        found = set(threads.map(lambda _: cache.cached("lean-1.o", lambda: made.append(1) or b"code"), range(8)))
    assert (found, made) == ({b"code"}, [1])


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-5], lambda data: data[:20] + b"!" + data[21:]]
)
def test_a_damaged_entry_is_made_again_and_mended(folder, damage):
    code = np.random.default_rng(0).bytes(100)
    cache.cached("lean-1.o", lambda: code)
    (folder / "lean-1.o.gz").write_bytes(damage((folder / "lean-1.o.gz").read_bytes()))
    assert [cache.cached("lean-1.o", make) for make in (lambda: b"again", None)] == [b"again"] * 2


def test_a_folder_that_cannot_be_made_or_locked_is_done_without(folder, monkeypatch):
    folder.touch()  # which stops even an administrator, as permissions would not
    assert cache.cached("lean-1.o", lambda: b"code") == b"code"
    folder.unlink()

    def refuse(*_, **__):
        raise OSError(errno.EROFS, "read-only")

    monkeypatch.setattr("filelock.FileLock.acquire", refuse)
    monkeypatch.setattr("tempfile.TemporaryDirectory", refuse)
    assert cache.cached("lean-1.o", lambda: b"code") == b"code"


@on_unix
def test_code_is_not_taken_from_a_shared_folder_or_the_working_one(folder, tmp_path, monkeypatch):
    cache.cached("lean-1.o", lambda: b"planted")
    folder.chmod(0o1777)
    assert cache.cached("lean-1.o", lambda: b"ours") == b"ours"
    folder.chmod(0o700)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: Path("cache"))
    assert cache.cached("lean-1.o", lambda: b"ours") == b"ours"


def test_the_cache_does_not_grow_for_ever(folder):
    for number in range(60):
        cache.cached(f"lean-{number}.o", lambda: b"code")
    assert len(list(folder.glob("*.gz"))) == 40


def test_an_array_of_the_wrong_kind_never_reaches_the_kernel():
    numbers, text = np.zeros(4, np.int64), np.zeros(32, np.uint8)
    for words in (numbers, np.zeros(8, np.int32)[::2], np.zeros((2, 2), np.int32)):
        with pytest.raises(TypeError, match="words"):
            loader.native(entries.spell)(words, numbers, numbers, numbers, text, text)


PLAYED = """
import json, sys, shithead
pub = {"with_": ["jump-in", "joker-duel", "stacking", "seven-calls"], "seed": 1, "players": 3}
game = shithead.Game.deal(strategies=["steady", "random", "counter"], exchanging=0, **pub)
seen = [shithead.run(games=3, records=sys.argv[1], **pub).lengths.rows(), open(sys.argv[1]).read(), game.chances()]
seen += [game.play().move for _ in range(12)] + [game.play("expert").move, str(game.view())]
shithead.replay(sys.argv[1], check=True)
games = shithead.Games(2, seed=1)
games.step(games.legal.argmax(axis=1))
print(json.dumps([seen, games.observations.tolist()]), "llvmlite" in sys.modules)
"""


def test_as_plain_python_it_plays_the_same(tmp_path):
    compiled, plain = (python("-c", PLAYED, tmp_path / f"{off}.jsonl", NUMBA_DISABLE_JIT=off) for off in (0, 1))
    assert (plain.returncode, plain.stderr) == (0, "")
    assert plain.stdout.removesuffix("False\n") == compiled.stdout.removesuffix("True\n")

"""The compile cache follows every kernel file, and is never needed. Nothing here compiles the kernel."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from types import FunctionType

import numba
import pytest

import shithead
from shithead.sim.kernel import builds, compiler
from shithead.sim.kernel.entries import bulk


def test_an_edit_to_a_callee_changes_the_cache_key(tmp_path, monkeypatch):
    assert builds.kernel_digest() in builds.build(bulk.play_chunk, frozenset())._cache._impl.filename_base
    sim = shutil.copytree(Path(builds.__file__).parents[1], tmp_path / "sim", ignore=lambda *_: ["__pycache__"])
    monkeypatch.setattr(builds, "__file__", str(sim / "kernel" / "builds.py"))
    digest_now = builds.kernel_digest.__wrapped__
    assert digest_now() == builds.kernel_digest()
    with (sim / "kernel" / "game" / "pile.py").open("a", encoding="utf-8") as file:
        file.write("EDITED = True\n")
    assert digest_now() != builds.kernel_digest()


def test_the_kernel_imports_with_nowhere_to_write_a_cache(tmp_path):
    # A file where a folder should be stops even an administrator, as permissions would not.
    package = shutil.copytree(Path(shithead.__file__).parent, tmp_path / "shithead", ignore=lambda *_: ["__pycache__"])
    blocked = package / "sim" / "kernel" / "entries" / "__pycache__"
    blocked.touch()
    places = dict.fromkeys(("HOME", "XDG_CACHE_HOME", "LOCALAPPDATA", "NUMBA_CACHE_DIR"), str(blocked))
    code = (
        "from shithead.sim.kernel import builds; from shithead.sim.kernel.entries import bulk; "
        "print(type(builds.build(bulk.play_chunk, frozenset())._cache).__name__)"
    )
    done = subprocess.run(
        [sys.executable, "-c", code], cwd=tmp_path, env=os.environ | places, capture_output=True, text=True, check=False
    )
    assert (done.returncode, done.stderr) == (0, "")
    # Windows finds its cache folder without the environment.
    assert done.stdout.strip() == "NullCache" or os.name == "nt"


def doubled(number):
    return 2 * number


@pytest.mark.parametrize("ending", [".nbi", ".nbc"])
@pytest.mark.parametrize("share_left", [0, 0.01, 0.5])
def test_a_cache_file_cut_short_is_compiled_again_and_mended(tmp_path, monkeypatch, ending, share_left):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def result_and_hits():
        function = compiler.cached(FunctionType(doubled.__code__, globals()), numba.njit)
        return function(21), function.stats.cache_hits.total()

    assert result_and_hits() == (42, 0)
    [file] = tmp_path.rglob(f"*{ending}")
    os.truncate(file, int(file.stat().st_size * share_left))
    assert [result_and_hits(), result_and_hits()] == [(42, 0), (42, 1)]

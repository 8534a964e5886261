"""The bitcode serves processors that it was not made on."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pytest

import shithead
from shithead.sim.kernel import entries
from shithead.sim.library import loader
from shithead.sim.library.machine_code import Target, module_for, object_file
from shithead.sim.library.signatures import PREFIX, parameters_of

from .test_signature import SIGNATURE, signature

APPLE, WINDOWS = Target("arm64-apple-darwin23", "apple-m1"), Target("x86_64-pc-windows-msvc-elf", "haswell")
ARM = Target("aarch64-unknown-linux-gnu", "neoverse-n1")
BUILDS = ["lean", pytest.param("full", marks=pytest.mark.slow)]
needs_qemu = pytest.mark.skipif(
    not (shutil.which("qemu-aarch64") and shutil.which("aarch64-linux-gnu-gcc")),
    reason="needs qemu-user and gcc-aarch64-linux-gnu",
)


def assembly(build, target):
    return target.machine().emit_assembly(module_for(loader.bitcode(build), target))


@pytest.mark.parametrize("build", BUILDS)
@pytest.mark.parametrize(("target", "magic"), [(APPLE, b"\xcf\xfa\xed\xfe"), (WINDOWS, b"\x7fELF")], ids=["mac", "win"])
def test_an_object_is_emitted_that_needs_only_the_c_library(build, target, magic):
    code = object_file(loader.bitcode(build), target)
    assert code.startswith(magic)  # llvmlite loads ELF on Windows too
    assert all((PREFIX + entry.__name__).encode() in code for entry in entries.BUILDS[build][1])
    text = assembly(build, target)
    called = set(re.findall(r"(?:\tbl?\t|movabsq\s+\$)_?([A-Za-z_]\w*)", text))
    defined = set(re.findall(r"(?m)^_?(\w+):", text))
    assert called - defined <= {"memcpy", "memmove", "memset", "bzero", "exp", "expf"}


@pytest.mark.slow
@pytest.mark.parametrize(("target", "instruction"), [(APPLE, "smlal"), (WINDOWS, "vpmaddwd")], ids=["arm", "x86"])
def test_the_second_layer_multiplies_sixteen_bits_at_a_time(target, instruction):
    scoring = re.search(
        r"(?ms)^\w*score_move\w*:.*?\.cfi_endproc|^\w*score_move\w*:.*?^\s*\.(?:size|p2align\s+2$)",
        assembly("full", target),
    )
    assert instruction in scoring[0]


@contextmanager
def on_arm(build, folder):
    """A stand-in for `native` that calls the entries of bulk play under qemu."""
    (folder / "kernel.o").write_bytes(object_file(loader.bitcode(build), ARM))
    source, absent = Path(__file__).with_name("call_entries.c"), ["-Dshithead_log=shithead_play"] * (build == "lean")
    command = ["aarch64-linux-gnu-gcc", "-static", "-std=gnu17", *absent, source, "kernel.o", "-lm", "-o", "kernel"]
    subprocess.run(command, cwd=folder, check=True)
    memory = np.memmap(folder / "shared", np.uint8, "w+", shape=2**26)
    call = memory[: 66 * 8].view(np.int64)

    def called(entry, *arguments):
        words, copies, end = [], [], 1024
        for parameter, value in zip(parameters_of(entry), arguments, strict=True):
            if parameter.is_number:
                words.append((value, False))
                continue
            words += [(end, True), *((extent, False) for extent in value.shape[: parameter.dimensions])]
            copies.append((value.reshape(-1).view(np.uint8), memory[end : end + value.nbytes]))
            end += value.nbytes + -value.nbytes % 64
        for ours, theirs in copies:
            theirs[:] = ours
        call[0], call[2:].reshape(2, -1)[:, : len(words)] = entry is entries.log, np.transpose(words)
        program.stdin.write(b".")
        assert program.stdout.read(1) == b"."
        for ours, theirs in copies:
            ours[:] = theirs
        return int(call[1])

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    with subprocess.Popen(["qemu-aarch64", "kernel", "shared"], cwd=folder, **pipes) as program:
        yield lambda entry, *_: loader.native(entry) if entry is entries.spell else lambda *given: called(entry, *given)


@needs_qemu
def test_arm_tallies_the_same_games(tmp_path, monkeypatch):
    here = shithead.run(games=2000, seed=1, jobs=1)
    with on_arm("lean", tmp_path) as native:
        monkeypatch.setattr("shithead.sim.engines.contest.native", native)
        there = shithead.run(games=2000, seed=1, jobs=1)
    assert there.strategies.equals(here.strategies)
    assert there.lengths.equals(here.lengths)


@pytest.mark.slow
@needs_qemu
def test_arm_plays_the_signature(tmp_path, monkeypatch):
    with on_arm("full", tmp_path) as native:
        monkeypatch.setattr("shithead.analysis.store.move_log.native", native)
        assert signature() == json.loads(SIGNATURE.read_text(encoding="utf-8"))

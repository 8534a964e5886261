"""Files are written whole, to where the user pointed, and never over another writer's."""

import contextlib
import os
import stat
import sys

import pytest

from shithead import InputError, load
from shithead.api import execution
from shithead.sim.files import check_writable, replacing, write_text

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX links, pipes and permissions")


def test_two_writers_do_not_mix_their_text(tmp_path):
    with replacing(tmp_path / "file") as first:
        first.write_text("first")
        write_text(tmp_path / "file", "second")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"file": "first"}


@pytest.mark.parametrize("begins_empty", [False, True])
def test_the_later_of_two_runs_does_not_take_the_others_records(sim, monkeypatch, tmp_path, begins_empty):
    records = tmp_path / "two.jsonl"
    if begins_empty:
        records.touch()

    def other_run(label, done, total):
        if label == "Writing records":
            records.write_text("theirs")

    monkeypatch.setattr(execution, "progress_bar", lambda wanted: contextlib.nullcontext(other_run))
    later = sim("run", "-n", 3, "--seed", 1, "--records", records.name)
    assert later.code == 2 and "--overwrite" in later.err and "Wrote" not in later.err
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {records.name: "theirs"}


@posix_only
@pytest.mark.parametrize("overwrite", [False, True])
def test_a_link_is_written_through(tmp_path, overwrite):
    link, target = tmp_path / "link", tmp_path / "folder/target"
    link.symlink_to("folder/target")
    with pytest.raises(InputError, match="there is no folder"):
        check_writable(link)
    target.parent.mkdir()
    if overwrite:
        target.write_text("old")
    write_text(link, "new", overwrite=overwrite)
    assert link.is_symlink() and target.read_text() == "new"


@posix_only
def test_permissions_are_those_of_any_new_file_or_of_the_old_one(tmp_path):
    ours, usual = tmp_path / ("long" * 63), tmp_path / "usual"
    usual.touch()
    write_text(ours, "new", overwrite=False)
    assert ours.stat().st_mode == usual.stat().st_mode
    ours.chmod(0o640)
    write_text(ours, "newer")
    assert stat.S_IMODE(ours.stat().st_mode) == 0o640


@posix_only
def test_a_pipe_is_not_replaced_by_a_file(sim):
    os.mkfifo("pipe")
    assert "name an ordinary file" in sim("run", "-n", 3, "--seed", 1, "--records", "pipe").err


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such names")
def test_names_that_are_not_utf8_work_or_get_a_message(sim, tmp_path):
    odd = os.fsdecode(b"caf\xe9")
    (tmp_path / f"{odd}-mine.toml").write_text('tens = "large-pile"')
    run = ["run", "-n", 3, "--seed", 1, "--rules", f"{odd}.toml", "-s", f"{odd}-mine.toml", "--per-game"]
    assert sim("rules", "classic", "-o", f"{odd}.toml").code == 0
    assert "its name is not UTF-8" in sim(*run, "--out", odd).err
    assert sim(*run, "--out", "result", "--records", f"{odd}.jsonl", "--report", f"{odd}.html").code == 0
    assert sim("replay", f"{odd}.jsonl", "--rules", f"{odd}.toml").code == 0
    (tmp_path / "result").rename(odd)
    assert sim("rerun", odd).code == 0
    assert load(odd).per_game.height == 3

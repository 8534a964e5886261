import json
import shutil
from pathlib import Path

import pytest

import shithead
from shithead.analysis.session import Session
from shithead.api.result import RESULTS
from tests.experiments.kinds import COMMANDS, contents_of, figures_of, play

KEPT = Path(__file__).with_name("stored")


@pytest.mark.parametrize("kind", COMMANDS)
def test_a_result_reruns_without_its_files(sim, tmp_path, kind):
    (tmp_path / "mine.toml").write_text('tens = "large-pile"')
    (tmp_path / "theirs.py").write_text("from shithead import Strategy\nclass Lazy(Strategy):\n    swap = 'none'\n")
    (tmp_path / "ours.toml").write_text('[powers]\n5 = ["lower"]')
    result = play(kind, ["mine.toml", "theirs.py:Lazy"], rules="ours.toml", out="result [1]")
    for name in ("mine.toml", "theirs.py", "ours.toml"):
        (tmp_path / name).unlink()
    before = contents_of(tmp_path)
    again = sim("rerun", "result [1]", "--format", "json")
    assert (again.code, json.loads(again.out)["reproduced"]) == (0, True)
    assert figures_of(json.loads(again.out)) == figures_of(result) == figures_of(shithead.load("result [1]"))
    assert contents_of(tmp_path) == before


@pytest.mark.parametrize("folder", sorted(KEPT.iterdir()), ids=lambda folder: folder.name)
def test_results_in_format_1_open_and_reproduce(folder):
    """These folders are never made again: they stand for what users have on disk."""
    assert shithead.load(folder).findings
    if folder.name not in ("tune", "guide", "review"):  # a later tuner, optimiser or network may take another path
        assert shithead.rerun(folder).reproduced


def test_every_kind_has_a_result_on_disk():
    assert {shithead.load(folder).kind for folder in KEPT.iterdir()} == RESULTS.keys() - {"learn"}  # it would be 2 MB


def edit_manifest(folder, **changes):
    path = folder / "manifest.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_a_result_that_does_not_reproduce_says_where(sim, tmp_path):
    summary = play("run", out=tmp_path).summary
    edit_manifest(tmp_path, summary=summary | {"mean_turns": summary["mean_turns"] + 0.001})
    again = sim("rerun", tmp_path)
    assert again.code == 1
    assert "does not reproduce in: mean_turns" in again.err


def test_a_result_is_replaced_only_on_request(sim, tmp_path):
    play("run", out="result", per_game=True)
    (tmp_path / "result/notes.txt").write_text("mine")
    before = contents_of(tmp_path)
    refused = sim(*COMMANDS["compare"], "-n", 10, "--out", "result")
    assert (refused.code, "--overwrite" in refused.err, contents_of(tmp_path)) == (2, True, before)
    assert sim(*COMMANDS["compare"], "-n", 10, "--out", "result", "--overwrite").code == 0
    names = {path.name for path in (tmp_path / "result").iterdir()}
    assert names == {"manifest.json", "candidates.parquet", "clauses.parquet", "notes.txt"}


def test_a_writer_cut_off_while_moving_files_leaves_the_new_result_whole(tmp_path, monkeypatch):
    play("run", out=tmp_path)
    replace = Path.replace

    def cut_off(path, target):
        if target == tmp_path / "manifest.json":
            raise SystemExit
        return replace(path, target)

    with monkeypatch.context() as patch, pytest.raises(SystemExit):
        patch.setattr(Path, "replace", cut_off)
        play("compare", out=tmp_path, overwrite=True)
    assert figures_of(shithead.load(tmp_path)) == figures_of(play("compare"))
    play("grid", out=tmp_path, overwrite=True)
    assert {path.stem for path in tmp_path.iterdir()} == {"manifest", "candidates", "cells", "clauses"}


DAMAGE = {
    "seats.parquet is damaged": lambda folder: (folder / "seats.parquet").write_bytes(b"PAR1"),
    "seats.parquet is missing": lambda folder: (folder / "seats.parquet").unlink(),
    "manifest.json is damaged": lambda folder: (folder / "manifest.json").write_text('{"format": "shi'),
    "damaged: seed": lambda folder: edit_manifest(folder, seed="soon"),
    "damaged: tables": lambda folder: edit_manifest(folder, tables={"../seats": ""}),
    "another program": lambda folder: (folder / "manifest.json").write_text('{"name": "an app"}'),
    "not a stored result": lambda folder: (folder / "manifest.json").unlink(),
    "upgrade shithead-sim": lambda folder: edit_manifest(folder, format_version=2),
}


@pytest.mark.parametrize("message", DAMAGE)
def test_a_folder_that_is_not_a_sound_result_is_refused_and_left_alone(sim, tmp_path, message):
    DAMAGE[message](shutil.copytree(KEPT / "run", tmp_path / "result"))
    before = contents_of(tmp_path)
    for command in (["rerun"], ["report", "-o", "a.html"], ["run", "-n", 10, "--overwrite", "--out"]):
        refused = sim(*command, "result")
        assert (refused.code, refused.out) == (2, "")
        assert message in refused.err and "result" in refused.err
    assert contents_of(tmp_path) == before


@pytest.mark.parametrize(
    "changes",
    [{"summary": {}}, {"arguments": {}}, {"tables": {}}, {"kind": "seance"}, {"arguments": {"rules": 7}}],
    ids=str,
)
def test_a_manifest_that_makes_no_sense_gets_a_message(sim, tmp_path, changes):
    edit_manifest(shutil.copytree(KEPT / "run", tmp_path / "result"), **changes)
    refused = sim("rerun", "result")
    assert refused.code == 2
    assert refused.err.startswith("Error: result: ")


def test_rows_need_a_folder(sim):
    assert "add --out" in sim("run", "-n", 10, "--per-game").err


@pytest.mark.parametrize(
    "options",
    [["--report", "a.docx"], ["--report", "absent/a.pdf"], ["--out", "file"], ["--out", "file/in"], ["--title", "T"]],
    ids=" ".join,
)
def test_a_bad_path_is_refused_before_any_game(sim, tmp_path, monkeypatch, options):
    (tmp_path / "file").touch()
    monkeypatch.setattr(Session, "play", lambda *_, **__: pytest.fail("a game was played"))
    assert sim("run", *options).code == 2
    assert list(contents_of(tmp_path)) == [Path("file")]


@pytest.mark.parametrize(
    ("kind", "part", "key", "command"),
    [
        ("tune", "summary", "tuned", ["report", "-o", "out.html"]),
        ("run", "arguments", "strategies", ["rerun"]),
        ("run", "arguments", "strategies", ["replay"]),
    ],
)
def test_a_python_file_that_a_manifest_names_is_never_run(sim, tmp_path, kind, part, key, command):
    (tmp_path / "mine.py").write_text("open('ran', 'w').close()")
    folder = shutil.copytree(KEPT / kind, tmp_path / "theirs")
    held = json.loads((folder / "manifest.json").read_text())[part]
    edit_manifest(folder, **{part: held | {key: ["mine.py"] if isinstance(held[key], list) else "mine.py"}})
    assert sim(*command, folder).code == 2
    assert not (tmp_path / "ran").exists()

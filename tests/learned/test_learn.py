"""`sim learn`, and the files that it writes."""

import json
import logging
import shutil
import signal
from pathlib import Path

import numpy as np
import pytest
import safetensors.numpy

import shithead
from shithead import Game, InputError, Interrupted, load_strategy
from shithead.analysis.experiments.learn import learn as learning
from shithead.analysis.experiments.learn.progress import Learning
from shithead.strategies.learned.trainer import tensors_of, untrained_values
from shithead.strategies.learned.weights import FORMAT, Weights
from tests.experiments.kinds import figures_of

TABLE = {"rules": "online", "players": 3, "games": 1500, "seed": 1}


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    path = tmp_path_factory.mktemp("learned") / "ours.safetensors"
    return shithead.learn(output=path, **TABLE), path


@pytest.mark.slow
def test_a_blank_network_learns_to_play(monkeypatch):
    monkeypatch.setattr(learning, "LEARNING_RATE", 1e-3)
    blank = load_strategy("lowest", name="blank", network={"weights": Weights(tensors_of(untrained_values(1)))})
    small = {"hand": 2, "face_up": 1, "face_down": 1}
    result = shithead.learn(strategy=blank, against="lowest", rules=small, games=6000, seed=1)
    assert result.curve["diff_high"][-1] < -0.1
    assert result.curve["games"].is_sorted()
    assert "not been shown" not in " ".join(result.findings)


def test_the_file_is_the_learned_player_and_nothing_else_is_left(learned):
    result, path = learned
    assert load_strategy(path, name="learned") == result.learned != load_strategy("champion", name="learned")
    assert list(path.parent.iterdir()) == result.written == [path]
    with safetensors.safe_open(path, "numpy") as file:
        header = json.loads(file.metadata()[FORMAT])
    assert (header["format_version"], header["rules"]["name"], header["players"]) == (2, "online", [3])


def test_it_warns_under_other_rules(learned, caplog):
    _, path = learned
    assert shithead.run(strategies=path, rules="online", games=5, seed=1).warnings == []
    assert "ours was learned under online" in shithead.compare("lowest", path, games=5, seed=1).warnings[0]
    with caplog.at_level(logging.WARNING, "shithead"):
        Game.deal(seed=1, strategies=path)
    assert "ours was learned under online" in caplog.text


def test_a_stored_result_reruns_without_the_file(learned, tmp_path):
    copy = shutil.copy(learned[1], tmp_path)
    shithead.run(strategies=[copy, "lowest"], rules="online", games=50, seed=1, out=tmp_path / "run")
    Path(copy).unlink()
    assert shithead.rerun(tmp_path / "run").reproduced


class KilledError(Exception):
    pass


def after_round(monkeypatch, number, action):
    add_round = Learning.add_round

    def counting(self, *figures):
        add_round(self, *figures)
        if self.rounds == number:
            action()

    monkeypatch.setattr(Learning, "add_round", counting)


def test_it_carries_on_after_a_kill_to_the_same_weights(learned, tmp_path, monkeypatch):
    def kill():
        raise KilledError

    path = tmp_path / "ours.safetensors"
    with monkeypatch.context() as patch, pytest.raises(KilledError):
        patch.setattr(learning, "SAVE_EVERY_SECONDS", 0)
        after_round(patch, 2, kill)
        shithead.learn(output=path, **TABLE)
    after_round(monkeypatch, 1, kill)  # so it does not start again
    assert figures_of(shithead.learn(output=path, **TABLE | {"seed": None}, jobs=3)) == figures_of(learned[0])
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.slow
def test_ctrl_c_keeps_what_was_learnt_and_the_same_command_carries_on(learned, tmp_path, monkeypatch):
    path = tmp_path / "ours.safetensors"
    with monkeypatch.context() as patch, pytest.raises(Interrupted) as stopped:
        after_round(patch, 1, lambda: signal.raise_signal(signal.SIGINT))
        shithead.learn(output=path, out=tmp_path / "out", **TABLE)
    assert load_strategy(path).network.weights.digest == stopped.value.result.sha256 != learned[0].sha256
    assert shithead.rerun(tmp_path / "out").reproduced
    shithead.learn(output=path, out=tmp_path / "out", **TABLE)
    assert path.read_bytes() == learned[1].read_bytes()
    assert shithead.load(tmp_path / "out").learned == learned[0].learned


def with_header(data, **changes):
    header = json.loads(json.loads(data[8 : 8 + int.from_bytes(data[:8], "little")])["__metadata__"][FORMAT])
    return safetensors.numpy.save(safetensors.numpy.load(data), {FORMAT: json.dumps(header | changes)})


@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda data: b"", "damaged, or is no safetensors file"),
        (lambda data: data[:-100], "damaged, or is no safetensors file"),
        (lambda data: data[:-9000] + bytes([data[-9000] ^ 1]) + data[-8999:], "weights have changed"),
        (lambda data: safetensors.numpy.save({"weight": np.zeros(3)}), "not a player written by `sim learn`"),
        (lambda data: with_header(data, format_version=3), "version 3.*upgrade"),
        (lambda data: with_header(data, format_version=1), "wrong shapes"),
        (lambda data: with_header(data, rules={"decks": 9}), "its rules: decks"),
        (lambda data: with_header(data, players=[float("inf")]), "damaged"),
        (lambda data: with_header(data, rules="ours.toml"), "damaged"),
    ],
)
def test_a_damaged_file_is_refused_by_name(learned, tmp_path, damage, message):
    (path := tmp_path / "bad.safetensors").write_bytes(damage(learned[1].read_bytes()))
    with pytest.raises(InputError, match=f"bad.safetensors: .*{message}"):
        load_strategy(path)


OURS = '{"format": "shithead-network", "format_version": 1}'


@pytest.mark.parametrize(
    ("dtype", "size", "metadata", "message"),
    [
        ("F8_E4M3", 4, {}, "not a player written by"),
        ("F8_E4M3", 4, {FORMAT: OURS}, "no safetensors file written by"),
        ("U8", 4, {FORMAT: OURS.replace("1", "Infinity")}, "no safetensors file written by"),
        ("U8", 4, {FORMAT: "[" * 100_000}, "no safetensors file written by"),
        ("U8", 2**30, {}, "far too large"),
    ],
    ids=["8-bit", "8-bit with our header", "infinity", "nested", "1 GB"],
)
def test_another_programs_file_is_refused(sim, dtype, size, metadata, message):
    header = json.dumps({"__metadata__": metadata, "w": {"dtype": dtype, "shape": [size], "data_offsets": [0, size]}})
    with Path("theirs.safetensors").open("wb") as file:
        file.write(len(header).to_bytes(8, "little") + header.encode())
        file.truncate(file.tell() + size)
    refused = sim("run", "-s", "theirs.safetensors")
    assert refused.code == 2 and message in refused.err


def test_a_player_fitted_to_one_field_is_measured_among_champions_too(learned, monkeypatch):
    monkeypatch.setattr(learning, "LEARNING_RATE", 1e-2)  # a few games then spoil it
    result = shithead.learn(against="hasty", **TABLE)
    mine, start = result.good_play.to_dicts()
    assert [(row["name"], row["against"]) for row in (mine, start)] == [
        ("learned", "champion"),
        ("champion", "champion"),
    ]
    assert start["loss_low"] < 1 / 3 < start["loss_high"] < mine["loss_low"]
    assert result.findings[1].startswith("Among champion, the learned player loses")
    assert "worse against good players" in result.findings[2]
    assert learned[0].good_play.is_empty() and learned[0].good_play.columns == result.good_play.columns


@pytest.mark.slow
def test_a_result_that_an_earlier_release_began_from_easy_still_reruns(tmp_path):
    shithead.learn(games=1, seed=1, against="lowest", out=tmp_path)
    manifest = json.loads((tmp_path / "manifest.json").read_text(encoding="utf-8"))
    manifest["arguments"]["strategy"]["network"]["slips"] = 2.5
    del manifest["arguments"]["revision"], manifest["tables"]["good_play"]
    (tmp_path / "manifest.json").write_text(json.dumps(manifest), encoding="utf-8")
    assert shithead.rerun(tmp_path).reproduced


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-s", "sharp"], "sharp has no network"),
        (["-s", "easy", "-n", 1], "only the network learns"),
        (["-s", "master", "-n", 1], "only the network learns"),
        (["-s", "expert,pickup=never", "-n", 1], "only the network learns"),
        (["-o", "ours.toml"], "must end in .safetensors"),
        (["-o", "there.safetensors"], "already exists"),
        (["--minutes", 1, "-n", 100], "not both"),
    ],
)
def test_mistakes_are_refused_before_any_learning(sim, arguments, message):
    Path("there.safetensors").write_text("mine")
    refused = sim("learn", *arguments)
    assert (refused.code, Path("there.safetensors").read_text()) == (2, "mine")
    assert message in refused.err

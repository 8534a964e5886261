import io
import os
import pickle
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import closing

import pytest

pytest.importorskip("distributed")

from shithead import InputError
from shithead.analysis.checkpoints import Checkpoints
from shithead.sim.engines import dask as cluster
from shithead.sim.engines.contest import Tally, play_deals
from shithead.sim.engines.dask import Cluster
from tests.marks import slow_among

from .contests import CONTESTS, FIRST, SEED, assert_plays_like_one_thread, at_the_pub, figures, many_arms
from .loopback import ROOT, Loopback

ENDLESS = 10**12


@pytest.fixture(scope="module")
def shared(tmp_path_factory):
    """A scheduler and one worker of one thread, as each test must leave them."""
    play_deals(many_arms(), 0, 0, 0)  # fills the cache that the workers read
    with Loopback(tmp_path_factory.mktemp("cluster")) as loopback:
        loopback.start_scheduler()
        loopback.start_worker()
        yield loopback


@pytest.fixture
def own(tmp_path):
    with Loopback(tmp_path) as loopback:
        loopback.start_scheduler()
        yield loopback


@pytest.fixture(autouse=True)
def short_chunks(monkeypatch):
    monkeypatch.setattr(Cluster, "chunk_seconds", 0.01)


def play_for_ever(engine):
    """Chunks, of which so many have been read that a round is under way."""
    chunks = engine.play(many_arms(), SEED, FIRST, ENDLESS)
    for _ in range(8):
        next(chunks)
    return chunks


def read_on(chunks):
    for _ in range(2000):
        next(chunks)


@pytest.mark.parametrize("contest", slow_among(CONTESTS, at_the_pub))
def test_a_cluster_gives_the_tally_of_threads(shared, contest):
    with closing(Cluster(shared.address)) as engine:
        assert_plays_like_one_thread(engine, contest(), 301)


def test_the_client_plays_nothing_even_with_one_worker(shared, sim, monkeypatch):
    command = "compare", "lowest", "miser", "--games", 3000, "--seed", 4, "--format", "json"
    on_threads = sim(*command)
    monkeypatch.delattr("shithead.sim.engines.contest.native")
    on_cluster = sim(*command, "--cluster", shared.address)
    assert on_cluster.code == 0, on_cluster.err
    assert figures(on_cluster.out) == figures(on_threads.out)


def test_a_packed_contest_is_smaller_than_its_tally():
    contest = many_arms()
    assert len(cluster.pack(contest)) < len(pickle.dumps(Tally.empty(contest)))


@pytest.mark.slow
def test_killing_a_worker_changes_no_figure(shared, sim, monkeypatch):
    command = "run", "--games", 100_000, "--seed", 4, "--format", "json"
    undisturbed, victim, advance = sim(*command), shared.start_worker(), Checkpoints.advance

    def kill_then_advance(checkpoints, stage, tally, *rest):
        if tally.deals > 10_000:
            victim.kill()
        advance(checkpoints, stage, tally, *rest)

    monkeypatch.setattr(Checkpoints, "advance", kill_then_advance)
    disturbed = sim(*command, "--cluster", shared.address, "--out", "result")
    assert victim.poll() is not None
    shared.kill_worker(victim)
    assert disturbed.code == 0, disturbed.err
    assert figures(disturbed.out) == figures(undisturbed.out)


@pytest.mark.slow
def test_a_worker_with_another_kernel_is_refused_whenever_it_joins(shared, sim, tmp_path):
    copy = shutil.copytree(ROOT / "shithead", tmp_path / "other/shithead", ignore=shutil.ignore_patterns("__pycache__"))
    with (copy / "sim/kernel/moves.py").open("a") as source:
        source.write("# another version\n")
    with closing(Cluster(shared.address)) as engine:
        chunks = play_for_ever(engine)
        stranger = shared.start_worker(package_in=copy.parent)
        try:
            with pytest.raises(InputError, match=r"the worker at tcp://127.0.0.1:\d+ has shithead-sim .* but this is"):
                read_on(chunks)
            refused = sim("run", "--games", 1, "--cluster", shared.address)
        finally:
            shared.kill_worker(stranger)
    assert (refused.code, refused.out) == (2, "")
    assert "install the same version" in " ".join(refused.err.split())


@pytest.mark.slow
def test_a_build_is_known_by_its_weights_and_code_but_not_its_place_or_line_endings(tmp_path):
    copy = shutil.copytree(ROOT / "shithead", tmp_path / "shithead", ignore=shutil.ignore_patterns("__pycache__"))
    asking = [sys.executable, "-c", "from shithead.sim.engines.dask import installed_version as v; print(v())"]

    def after(name, edit):
        (copy / name).write_bytes(edit((copy / name).read_bytes()))
        return subprocess.check_output(asking, cwd=tmp_path, text=True).strip()

    ours = cluster.installed_version()
    assert after("sim/cards.py", lambda text: text.replace(b"\r", b"").replace(b"\n", b"\r\n")) == ours
    edited = [
        after(name, lambda data: data + b" ") for name in ("data/expert.safetensors", "strategies/learned/folding.py")
    ]
    assert len({ours, *edited}) == 3


@pytest.mark.slow
def test_a_worker_without_the_package_is_refused(shared):
    bare = shared.start_worker("--preload", "import sys; sys.modules['shithead'] = None")
    try:
        with closing(Cluster(shared.address)) as engine, pytest.raises(InputError, match="no usable shithead-sim"):
            engine.prepare(many_arms())
    finally:
        shared.kill_worker(bare)


@pytest.mark.slow
def test_a_worker_on_another_python_is_refused(shared):
    pretend = "import types, shithead.sim.engines.dask as c; c.sys = types.SimpleNamespace(version_info=(3, 99))"
    stranger = shared.start_worker("--preload", pretend)
    try:
        with closing(Cluster(shared.address)) as engine, pytest.raises(InputError, match=r"Python 3\.99, but this is"):
            engine.prepare(many_arms())
    finally:
        shared.kill_worker(stranger)


def test_a_task_carries_no_bytecode_and_nothing_of_ours():
    class OnAnyPython(pickle.Unpickler):
        def find_class(self, module, name):
            assert module in sys.stdlib_module_names
            return super().find_class(module, name)

    assert callable(OnAnyPython(io.BytesIO(pickle.dumps(cluster._worker_task(b"", 0, 0, 0)))).load())


@pytest.mark.slow
def test_a_cluster_with_no_workers_or_that_loses_its_last_is_an_error(own, monkeypatch):
    monkeypatch.setattr(cluster, "WORKER_PATIENCE_SECONDS", 0.1)
    with closing(Cluster(own.address)) as engine:
        with pytest.raises(InputError, match="no workers"):
            engine.prepare(many_arms())
        worker = own.start_worker()
        chunks = play_for_ever(engine)
        worker.kill()
        with pytest.raises(InputError, match="no workers"):
            read_on(chunks)


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="needs SIGSTOP")
def test_a_scheduler_that_freezes_is_an_error(shared, monkeypatch):
    with closing(Cluster(shared.address)) as engine:
        chunks = play_for_ever(engine)
        monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE_SECONDS", 0.5)
        shared.scheduler.send_signal(signal.SIGSTOP)
        try:
            with pytest.raises(InputError, match="the scheduler has stopped"):
                read_on(chunks)
            engine.close()
        finally:
            shared.scheduler.send_signal(signal.SIGCONT)


@pytest.mark.slow
def test_a_scheduler_that_dies_is_an_error(own, monkeypatch):
    own.start_worker()
    with closing(Cluster(own.address)) as engine:
        chunks = play_for_ever(engine)
        monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE_SECONDS", 0.5)
        own.scheduler.kill()
        with pytest.raises(InputError, match="the scheduler has stopped"):
            read_on(chunks)


def test_an_address_with_no_scheduler_is_an_error(sim, monkeypatch):
    monkeypatch.setattr(cluster, "SCHEDULER_PATIENCE_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        finished = sim("run", "--cluster", f"tcp://127.0.0.1:{reserved.getsockname()[1]}")
    assert finished.code == 2
    assert "no Dask scheduler" in finished.err


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "127.0.0.1:99999", "nonsense://127.0.0.1:1"])
def test_a_malformed_address_is_refused_unvisited(address, monkeypatch):
    monkeypatch.delattr("distributed.Client")
    with pytest.raises(InputError, match="such as tcp://"):
        Cluster(address)


def test_without_the_extra_it_says_what_to_install(sim, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.delattr(cluster, "Cluster")
    finished = sim("run", "--cluster", "anywhere")
    assert finished.code == 2
    assert ".[dask]" in finished.err

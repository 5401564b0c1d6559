"""Interrupts, kills, a full disk and a second runner, with real processes and signals."""

import os
import resource
import signal
import subprocess

import psutil
import pytest

import searchyard as sy
from support import COMMAND, searchyard, wait_until


def alive(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def hanging(spec, tmp_path):
    """A runner that has stored three rows and hangs in the fourth, and its workers' pids."""
    marker, pids, out = tmp_path / "hang", tmp_path / "hang.pids", tmp_path / "out"
    marker.touch()
    path = spec([*({"goal": n} for n in range(3)), {"trouble": "hangs", "marker": str(marker)}])
    runner = subprocess.Popen(
        [*COMMAND, "run", path, "--out", out, "--jobs", "1"],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with runner:
        try:
            wait_until(lambda: pids.exists() and pids.read_text() and len(sy.load(out)) == 3)
            yield runner, [int(pid) for pid in pids.read_text().split()[:2]], path, out
        finally:
            runner.kill()


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_stopped_runner_leaves_its_rows_and_no_workers(hanging, tmp_path, stop, status):
    runner, pids, path, out = hanging
    os.kill(runner.pid, stop)
    assert runner.wait(30) == status
    assert "Traceback" not in runner.stderr.read()
    wait_until(lambda: not any(map(alive, pids)), 30)
    runs = sy.load(out)
    assert list(runs["status"]) == ["solved"] * 3
    assert [runs.attrs["batches"][0][key] for key in ("planned", "finished")] == [4, 3]

    (tmp_path / "hang").unlink()
    assert "3 already stored, 1 to run" in searchyard("run", path, "--out", out).stderr
    assert list(sy.load(out)["status"]) == ["solved"] * 4


def test_a_second_runner_is_refused_and_a_reader_is_not(hanging, tmp_path):
    runner, _, path, out = hanging
    second = searchyard("run", path, "--out", out)
    assert (second.returncode, "Another runner" in second.stderr) == (2, True)
    assert "partial" in searchyard("export", out, tmp_path / "rows.csv").stderr
    (tmp_path / "hang").unlink()
    assert runner.wait(60) == 0


def test_a_full_disk_keeps_the_finished_rows(spec, tmp_path):
    path, out = spec([{"goal": 300}], repeats=2000), tmp_path / "out"
    full = subprocess.run(
        [*COMMAND, "run", path, "--out", out],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (2**20, 2**20)),
    )
    assert (full.returncode, "Traceback" in full.stderr) == (2, False)
    assert "Cannot write" in full.stderr
    kept = sy.load(out)
    assert 0 < len(kept) < 2000
    assert set(kept["cost"]) == {300}
    assert len(sy.run(path, out)) == len(sy.load(out, history=True)) == 2000

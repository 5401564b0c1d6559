"""The wheel holds all that an installed copy needs."""

import subprocess
import sys
import zipfile
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_wheel_runs_a_bundled_experiment_from_an_empty_folder(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    (wheel,) = tmp_path.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site-packages")
        names = set(archive.namelist())
    tops = {name.partition("/")[0].partition("-")[0] for name in names}
    assert tops == {"searchyard", "searchyard_plugins"}
    assert {"searchyard/py.typed", "searchyard/templates/experiment.yaml.in"} <= names

    script = (
        "import sys; sys.path.insert(0, sys.argv[1]); import searchyard as sy;"
        "assert sy.__file__.startswith(sys.argv[1]);"
        "runs = sy.run('matrix-games', engine='python'); sy.report(runs, 'report.html');"
        "print(*set(runs['status']))"
    )
    (tmp_path / "empty").mkdir()
    command = [sys.executable, "-c", script, tmp_path / "site-packages"]
    assert subprocess.check_output(command, cwd=tmp_path / "empty", text=True) == "solved\n"

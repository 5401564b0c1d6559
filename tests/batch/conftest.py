import shutil
from pathlib import Path

import pytest
import yaml


@pytest.fixture
def spec(tmp_path):
    """Writes a spec with these instances of `line`, beside a copy of the misbehaving plugin."""
    shutil.copy(Path(__file__).with_name("troublemakers.py"), tmp_path)

    def written(instances, searchers=("trouble",), **settings):
        whole = {
            "plugins": ["troublemakers.py"],
            "engine": "python",
            "problems": [{"use": "line", "instances": list(instances)}],
            "searchers": list(searchers),
        }
        path = tmp_path / "spec.yaml"
        path.write_text(yaml.safe_dump(whole | settings))
        return path

    return written

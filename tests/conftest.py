import json
import os
import tempfile
from types import SimpleNamespace

import pytest
from hypothesis import settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
_state = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
os.environ["MPLCONFIGDIR"] = os.path.join(_state.name, "matplotlib")  # noqa: PTH118

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def state(tmp_path_factory, monkeypatch):
    """Each test has a state folder of its own, and starts in Chinese."""
    from fisher_gui.i18n import set_language

    folder = tmp_path_factory.mktemp("state")
    monkeypatch.setenv("FISHER_GUI_STATE", str(folder))
    set_language("zh")
    return folder


@pytest.fixture
def data():
    from tests.support import SHARED

    if not SHARED.is_dir():
        pytest.skip("the real class files in ../shared/data are not part of the project")
    return SHARED


@pytest.fixture
def write(tmp_path):
    def write(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return path

    return write


@pytest.fixture
def toy(write):
    from tests.support import toy_text

    return write("toy.csv", toy_text())


@pytest.fixture
def cli(capsys):
    from fisher_gui.cli import main

    def run(*words):
        try:
            code = main([str(word) for word in words])
        except SystemExit as stop:
            code = stop.code
        out, err = capsys.readouterr()
        assert "Traceback" not in err and "内部出错" not in err, err
        parsed = json.loads(out) if code == 0 and "--json" in words else None
        return SimpleNamespace(code=code, out=out, err=err, json=parsed)

    return run

import os
import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication

from fisher_gui.gui.app import greet
from fisher_gui.gui.commands.recovery import new_copy
from fisher_gui.gui.crash import report_exception
from fisher_gui.model import edits
from fisher_gui.model.project import Project
from tests.gui.user import picking, pressing
from tests.support import ROOT, toy_experiment

# A window that types one person and stays open.
OTHER_WINDOW = """
import sys
from PySide6.QtTest import QTest
from fisher_gui.gui.app import create_application, open_window
application = create_application()
window = open_window()
window.document.new()
entry = window.tables.panel("samples").entry
for field, text in zip((*entry.numbers.fields, entry.label), (sys.argv[1], "60", "1\\r")):
    QTest.keyClicks(field, text)
application.exec()
"""


@pytest.fixture
def other_window(state, qtbot):
    processes = []

    def start(height):
        processes.append(subprocess.Popen([sys.executable, "-c", OTHER_WINDOW, str(height)], cwd=ROOT))
        qtbot.waitUntil(
            lambda: len(list(state.glob("recovery-*/work.fisher"))) == len(processes), timeout=60_000
        )
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def test_save_and_open(user, toy, tmp_path):
    user.drop([toy])
    user.click(user.window.settings.thresholds["weighted"])
    assert user.window.isWindowModified()
    user.press("Ctrl+S", picking(tmp_path / "实验2.1"))
    path = tmp_path / "实验2.1.fisher"
    assert not user.window.isWindowModified() and str(tmp_path).encode() not in path.read_bytes()
    toy.unlink()
    user.press("Ctrl+N")
    user.press("Ctrl+O", picking(path))
    assert (
        user.window.settings.thresholds["weighted"].isChecked() and user.errors()["训练集", "Fisher"] == "0+0"
    )


def test_closing_asks_and_a_failed_save_keeps_the_work(user, toy, tmp_path):
    user.drop([toy])
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    saved, said = (tmp_path / "lab.fisher").read_bytes(), []
    (tmp_path / "lab.fisher").chmod(0o444)
    user.click(user.window.settings.thresholds["weighted"])
    user.press("Ctrl+Q", pressing("取消"))
    user.press("Ctrl+Q", pressing("保存"), pressing("取消", said))
    assert user.window.isVisible() and user.window.isWindowModified() and "只读" in said[0]
    assert (tmp_path / "lab.fisher").read_bytes() == saved


def test_a_damaged_project_is_refused_by_name(user, write):
    before, said = user.experiment, []
    user.drop([write("old.fisher", "{")], pressing("确定", said))
    assert user.experiment is before and said[0].startswith("old.fisher")


def test_a_clean_exit_leaves_nothing_behind(user, toy, state, qtbot):
    user.drop([toy])
    qtbot.waitUntil(lambda: any(state.glob("recovery-*/work.fisher")))
    user.press("Ctrl+Q", pressing("不保存"))
    assert [path.name for path in state.iterdir()] == [".writable"]


def test_work_comes_back_after_a_kill_but_a_live_windows_is_left_alone(user, other_window):
    first, second = other_window(171), other_window(172)
    first.kill()
    first.wait()
    user.answers = [pressing("恢复")]
    greet([user.window], [])
    user.settle()
    assert user.experiment.training.values.tolist() == [[171], [60]] and user.window.isWindowModified()
    assert second.poll() is None


def test_two_killed_windows_both_come_back(user, other_window, state):
    for process in (other_window(171), other_window(172)):
        process.kill()
        process.wait()
    windows = [user.window]
    user.answers = [pressing("以后再说")] * 2
    greet(windows, [])
    user.answers = [pressing("恢复")] * 2
    greet(windows, [])
    assert sorted(window.controller.experiment.training.values[0, 0] for window in windows) == [171, 172]
    user.answers = [pressing("不保存")]
    windows[1].close()
    windows[1].deleteLater()
    assert len(list(state.glob("recovery-*/work.fisher"))) == 1


@pytest.mark.qt_no_exception_capture
def test_an_unexpected_exception_is_logged_and_shown(user, toy, state, monkeypatch):
    def fail(*_arguments):
        raise RuntimeError("student " + "data")

    user.drop([toy])
    before, said = user.experiment, []
    monkeypatch.setattr(sys, "excepthook", report_exception)
    monkeypatch.setattr(edits, "remove_set", fail)
    user.command("remove", pressing("确定", said))
    log = (state / "errors.log").read_text("utf-8")
    assert "RuntimeError" in log and "student data" not in log and "errors.log" in said[0]
    assert user.experiment is before and QApplication.activeModalWidget() is None


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_without_a_display_the_app_says_so():
    environment = {
        key: value
        for key, value in os.environ.items()
        if key not in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    }
    result = subprocess.run([sys.executable, "-m", "fisher_gui"], env=environment, capture_output=True)
    assert result.returncode == 1 and b"DISPLAY" in result.stderr and b"Traceback" not in result.stderr


def test_the_self_test_passes_outside_the_checkout(tmp_path):
    subprocess.run([sys.executable, "-m", "fisher_gui", "--self-test", "out"], cwd=tmp_path, check=True)
    assert {"window.png", "report.docx", "decision.pdf", "lab.m", "classified.csv"} <= {
        path.name for path in (tmp_path / "out").iterdir()
    }


def test_recovered_work_remembers_its_file(user, toy, tmp_path):
    user.drop([toy])
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    copy, said = new_copy(), []
    copy.write(Project.of(toy_experiment()), user.window.document.file)
    copy.release()
    user.press("Ctrl+N")
    user.answers = [pressing("恢复", said)]
    greet([user.window], [])
    assert "lab.fisher" in said[0] and user.window.document.path == tmp_path / "lab.fisher"


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux leaves these libraries to the system")
@pytest.mark.parametrize("library", ["libEGL.so.1", "libxkbcommon-x11.so.0"])
def test_a_library_that_cannot_be_loaded_is_named(write, library):
    broken = write(library, b"")
    environment = {**os.environ, "LD_LIBRARY_PATH": str(broken.parent), "QT_QPA_PLATFORM": "xcb"}
    result = subprocess.run(
        [sys.executable, "-m", "fisher_gui"], env=environment, capture_output=True, timeout=60
    )
    assert result.returncode == 1 and b"Traceback" not in result.stderr
    assert b"system library" in result.stderr and b".so" in result.stderr

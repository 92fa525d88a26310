"""Nothing is overwritten or left behind unasked."""

import os
import subprocess
import sys
from types import SimpleNamespace

import pytest

from fisher_gui.gui import app
from fisher_gui.gui.commands.recovery import new_copy
from fisher_gui.model.project import Project
from tests.gui.user import filling, picking, pressing
from tests.support import ROOT, toy_experiment, toy_text


def test_saving_asks_before_it_replaces_another_writers_changes(user, toy, cli, tmp_path):
    path, said = tmp_path / "lab.fisher", []
    user.drop([toy])
    user.press("Ctrl+S", picking(path))
    cli("evaluate", "--example", "--save", path)
    theirs = path.read_bytes()
    user.click(user.window.settings.thresholds["weighted"])
    user.press("Ctrl+S", pressing("取消", said))
    assert "lab.fisher" in said[0] and path.read_bytes() == theirs and user.window.isWindowModified()
    user.press("Ctrl+S", pressing("另存为…"), picking(tmp_path / "mine.fisher"))
    assert path.read_bytes() == theirs and not user.window.isWindowModified()
    user.click(user.window.settings.thresholds["prior"])
    user.press("Ctrl+S")
    cli("evaluate", "--example", "--save", tmp_path / "mine.fisher")
    user.press("Ctrl+S", pressing("仍然覆盖"))
    assert cli("evaluate", "--project", tmp_path / "mine.fisher", "--json").json["counts"] == [4, 4]


def test_recovered_work_does_not_replace_a_project_that_was_saved_since(user, cli, tmp_path):
    path = tmp_path / "lab.fisher"
    user.press("Ctrl+S", picking(path))
    copy = new_copy()
    copy.write(Project.of(toy_experiment()), user.window.document.file)
    copy.release()
    cli("evaluate", "--example", "nhanes", "--save", path)
    theirs = path.read_bytes()
    user.answers = [pressing("恢复")]
    app.greet([user.window], [])
    user.settle()
    user.press("Ctrl+S", pressing("取消"))
    assert path.read_bytes() == theirs


def test_a_scripts_data_file_is_not_replaced_unasked(user, write, tmp_path):
    data, said = write("lab_m_data.txt", "mine"), []
    user.command("matlab", picking(tmp_path / "lab.m"), pressing("取消", said))
    assert "lab_m_data.txt" in said[0] and data.read_text() == "mine" and not (tmp_path / "lab.m").exists()
    user.command("matlab", picking(tmp_path / "lab.m"), pressing("替换"))
    assert len(data.read_text().splitlines()) == 752


def test_the_command_line_replaces_only_the_data_of_the_script_that_it_replaces(cli, write, tmp_path):
    data, export = write("lab_m_data.txt", "mine"), ["evaluate", "--example", "--script", tmp_path / "lab.m"]
    refused = cli(*export)
    assert refused.code == 1 and "--overwrite" in refused.err and data.read_text() == "mine"
    assert cli(*export, "--overwrite").code == cli(*export).code == 0


def test_a_reports_data_file_is_not_replaced_unasked_and_is_named(user, write, tmp_path):
    data, path, said = write("r_docx_data.txt", "mine"), tmp_path / "r.docx", []
    user.controller.said.connect(said.append)
    user.press("Ctrl+R", filling(), picking(path), pressing("取消", said))
    assert data.name in said[0] and data.read_text() == "mine" and not path.exists()
    user.press("Ctrl+R", filling(), picking(path), pressing("替换"))
    assert len(data.read_text().splitlines()) == 752 and path.name in said[-1] and data.name in said[-1]


def test_the_command_line_replaces_only_the_data_of_the_report_that_it_replaces(cli, write, tmp_path):
    data, path = write("R&D_docx_data.txt", "mine"), tmp_path / "R&D.docx"
    export = ["evaluate", "--example", "iris", "--report", path, "--report-parts"]
    refused = cli(*export, "python", "--save", tmp_path / "lab.fisher")
    assert refused.code == 1 and "--overwrite" in refused.err and list(tmp_path.iterdir()) == [data]
    assert cli(*export).code == 0 and cli(*export, "python").code == 1 and data.read_text() == "mine"
    assert cli(*export, "python", "--overwrite").code == cli(*export, "matlab").code == 0
    assert len(data.read_text().splitlines()) == 150


def test_a_reports_data_does_not_replace_an_input(cli, write, tmp_path):
    export = ["--report", tmp_path / "r.docx", "--report-parts", "matlab"]
    cli("evaluate", "--example", "iris", *export)
    data, experiment = write("r_docx_data.txt", toy_text()), tmp_path / "lab.fisher"
    assert cli("evaluate", "--train", data, "--save", experiment).code == 0
    for source in (["--train", data], ["--project", experiment]):
        assert "读入的文件" in cli("evaluate", *source, *export).err and data.read_text("utf-8") == toy_text()


def test_a_script_stays_as_it_was_when_its_data_cannot_be_written(cli, write, tmp_path):
    script = write("lab.m", "mine")
    write("lab_m_data.txt", "mine").chmod(0o444)
    assert cli("evaluate", "--example", "--script", script, "--overwrite").code == 1
    assert script.read_text() == "mine" and len(list(tmp_path.iterdir())) == 2


def test_save_does_not_replace_its_own_project_unasked(cli, tmp_path):
    path = tmp_path / "lab.fisher"
    cli("evaluate", "--example", "--save", path)
    before, again = path.read_bytes(), ["evaluate", "--project", path, "--loo", "--save", path]
    refused = cli(*again)
    assert refused.code == 1 and "--overwrite" in refused.err and path.read_bytes() == before
    assert cli(*again, "--overwrite").code == 0 and path.read_bytes() != before


@pytest.mark.skipif(os.name != "posix", reason="needs POSIX resource limits")
@pytest.mark.parametrize("room", [2000, 100_000])
def test_a_full_temporary_folder_is_said_and_keeps_no_rows(tmp_path, room):
    (temporary := tmp_path / "temporary").mkdir()
    program = (
        "import resource, sys; from fisher_gui.cli import main;"
        f"resource.setrlimit(resource.RLIMIT_FSIZE, ({room}, {room})); sys.exit(main(sys.argv[1:]))"
    )
    words = ["evaluate", "--example", "nhanes", "--set", "training", "--samples", tmp_path / "a.xlsx"]
    result = subprocess.run(
        [sys.executable, "-B", "-c", program, *words, "--lang", "en"],
        capture_output=True,
        env={**os.environ, "TMPDIR": str(temporary)},
    )
    assert result.returncode == 1 and b"temporary folder" in result.stderr, result.stderr
    assert b"Traceback" not in result.stderr and not list(temporary.iterdir())


CHOOSING_A_FILE = """
import sys
from pathlib import Path
from fisher_gui.gui.app import create_application, open_window
from tests.gui.user import picking
from PySide6.QtCore import QTimer
application = create_application()
window = open_window()
QTimer.singleShot(0, window.menus.commands["save"].trigger)
QTimer.singleShot(300, lambda: picking(Path(sys.argv[1]))(application.activeModalWidget()))
window.document.changed.connect(lambda: QTimer.singleShot(300, window.close))
application.exec()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere Qt's settings are not a file")
def test_the_file_dialog_does_not_remember_a_students_folder(tmp_path):
    (folder := tmp_path / "zhangsan").mkdir()
    subprocess.run(
        [sys.executable, "-c", CHOOSING_A_FILE, folder / "lab.fisher"],
        cwd=ROOT,
        env={**os.environ, "XDG_CONFIG_HOME": str(tmp_path / "config")},
        check=True,
        timeout=60,
    )
    assert (folder / "lab.fisher").exists()
    assert not any(b"zhangsan" in path.read_bytes() for path in (tmp_path / "config").rglob("*.conf"))


@pytest.mark.parametrize(("answer", "held_up"), [("取消", True), ("不保存", False)])
def test_unsaved_work_holds_up_a_shutdown(user, toy, answer, held_up):
    user.drop([toy])
    cancelled = []
    session = SimpleNamespace(
        allowsInteraction=lambda: True, release=lambda: None, cancel=lambda: cancelled.append(True)
    )
    user.answers = [pressing(answer)]
    app.before_shutdown(session)
    user.settle()
    assert bool(cancelled) == held_up


@pytest.mark.parametrize("lock", [b"", b"1\nfisher-gui\nanother-station\n"])
def test_a_lock_that_nobody_holds_does_not_hide_a_recovery_copy(user, lock):
    copy = new_copy()
    copy.write(Project.of(toy_experiment()), None)
    copy.release()
    copy.folder.with_suffix(".lock").write_bytes(lock)
    user.answers = [pressing("恢复")]
    app.greet([user.window], [])
    user.settle()
    assert len(user.experiment.training) == 8


def test_a_file_that_is_held_for_a_moment_is_still_replaced(cli, tmp_path, monkeypatch):
    refusals, replace = [PermissionError(13, "held by an antivirus program")] * 2, os.replace

    def held(*paths):
        if refusals:
            raise refusals.pop()
        replace(*paths)

    monkeypatch.setattr(os, "replace", held)
    assert cli("evaluate", "--example", "--save", tmp_path / "lab.fisher").code == 0 and not refusals

import threading
import time

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from fisher_gui.core.progress import steps
from fisher_gui.gui.commands import importing
from fisher_gui.gui.dialogs.waiting import WaitingDialog
from fisher_gui.model import edits
from tests.gui.user import cells, choosing, picking, pressing
from tests.importing.test_real_files import COUNTS
from tests.importing.test_workbooks import ROWS, workbook
from tests.support import FIRST_ROW, TOY_W, toy_text


def has_toy_rule(user):
    return user.controller.analysis.fisher.weights == pytest.approx(TOY_W, abs=1e-8)


def test_every_clear_class_file_loads_with_no_dialog(user, data):
    for name, counts in COUNTS.items():
        user.drop([data / name])
        assert cells(user.window.data.sets)[user.controller.shown_set][1:] == list(map(str, counts))
        user.press("Ctrl+Z")


def test_the_reversed_mat_file_asks(user, data):
    user.press(
        "Ctrl+I", picking(data / "ten-features/vali_500_with_tag.mat"), choosing(user, questions="编码")
    )
    assert cells(user.window.data.sets) == [["训练集", "259", "249"]]


def test_the_preview_opens_for_an_unclear_file_and_again_later(user, write):
    user.drop([write("a.csv", toy_text("{h},{j},{s}"), "gbk")], choosing(user, questions="单位"))
    assert has_toy_rule(user)
    user.command("review", choosing(user, ("unit 1", "磅")))
    assert user.experiment.training.values[1, 0] == pytest.approx(120 * 0.45359237)
    user.press("Ctrl+Z")
    assert has_toy_rule(user)


def test_columns_and_labels_are_chosen_in_the_preview(user, write):
    path = write("a.txt", toy_text("{w} {h} {w} {h} {s}", "", (0, 1)))
    roles = ("role 0", "不使用"), ("role 1", "不使用"), ("role 2", "体重"), ("role 3", "身高")
    user.drop([path], choosing(user, *roles, ("class 0", "0")))
    assert user.experiment.settings.features == ("身高", "体重") and has_toy_rule(user)


def test_a_sheet_and_a_files_class_are_chosen_in_the_preview(user, tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=[row[:2] for row in ROWS[1:4]], two=ROWS)
    user.drop([path], choosing(user, ("sheet", "one"), ("file class", "女")))
    assert user.experiment.training.labels.tolist() == [1, 1, 1]


@pytest.mark.parametrize("classes", [("男", "女"), ("女", "男")])
@pytest.mark.parametrize(("second", "sizes"), [("女生.txt", [4]), ("男生2.txt", [2, 2])])
def test_only_the_other_sex_completes_a_set_in_either_class_order(user, toy, write, classes, second, sizes):
    user.drop([toy])
    user.controller.change_settings(classes=classes)
    user.drop([write("男生.txt", "175 70\n180 72\n")])
    user.drop([write(second, "165 55\n168 58\n")])
    assert [len(each) for each in user.experiment.sets[1:]] == sizes


def test_a_refused_or_cancelled_import_changes_nothing(user, toy, write):
    before, said = user.experiment, []
    user.drop([toy, write("z&b.xlsx", b"PK\x03\x04\0\0broken")], pressing("确定", said))
    user.drop([write("a.csv", toy_text("{h},{j},{s}"))], pressing("取消"))
    assert user.experiment is before and "z&b.xlsx" in said[0] and "损坏" in said[0]


def test_a_long_load_shows_progress_and_can_be_cancelled(user, toy, monkeypatch):
    stopped = threading.Event()

    def slow_reading(*_arguments, **_named):
        try:
            for _step in steps(range(3000)):
                time.sleep(0.01)
        finally:
            stopped.set()

    def cancel():
        if isinstance(dialog := QApplication.activeModalWidget(), WaitingDialog):
            pressing("取消")(dialog)

    monkeypatch.setattr(importing, "open_data_file", slow_reading)
    timer, before = QTimer(interval=20), user.experiment
    timer.timeout.connect(cancel)
    timer.start()
    user.drop([toy])
    timer.stop()
    assert stopped.is_set() and user.experiment is before


def test_a_new_reading_reaches_every_set_and_keeps_what_was_edited(user, write, tmp_path):
    path = write("a.csv", toy_text("{h},{j},{s}"))
    user.drop([path], choosing(user, ("unit 1", "kg")))
    for edit in (
        (edits.set_values, 0, FIRST_ROW, 0, 199),
        (edits.delete_rows, 0, [1]),
        (edits.move_rows, 0, [5, 6], None),
    ):
        user.controller.edit(*edit)
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    user.press("Ctrl+O", picking(tmp_path / "lab.fisher"))
    before = user.experiment
    user.command("review", picking(path), choosing(user))
    assert user.experiment is before
    user.command("review", picking(path), choosing(user, ("unit 1", "斤"), ("class 0", "女")))
    training, test = user.experiment.sets
    assert training.values.tolist() == [[199, 178, 182, 156, 160], [60, 66, 76, 48, 56]]
    assert test.values.tolist() == [[164, 168], [50, 58]]
    assert user.experiment.class_names == ["女", "男"]
    assert cells(user.window.data.sets) == [["训练集", "2", "3"], ["test1", "2", "0"]]


def test_a_fitness_test_is_not_a_test_set(user, write):
    user.drop([write("体质测试.csv", toy_text())])
    assert has_toy_rule(user)

"""An edit belongs to a person, not to a line of the table, and what is typed is never lost."""

import threading

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fisher_gui.gui import controller as controller_module
from tests.gui.user import cells, pressing
from tests.support import toy_text


def people(user):
    """The shown set as its table lists it, with no filter and no sorting."""
    table = user.panel("samples")
    user.select(table.filter, "全部")
    table.view.sortByColumn(-1, Qt.SortOrder.AscendingOrder)
    return [row[:3] for row in cells(table.view)]


@pytest.mark.parametrize("keys", [["Tab"], ["Return", "Right"]])
def test_correcting_a_row_that_is_set_aside_stays_with_that_person(user, write, keys):
    user.drop([write("a.csv", toy_text() + "1750,66,男\n1600,50,女\n")])
    user.click(user.window.data.aside_button)
    user.click_cell(user.panel("samples").view, 0, 0)
    user.press("F2")
    user.type("175")
    for key in keys:
        user.press(key)
    user.press("F2")
    user.type("67\n")
    assert people(user)[8:] == [["175", "67", "男"], ["1600", "50", "女"]]


def test_an_edit_begun_during_the_computing_lands_on_its_own_row(user, toy, monkeypatch):
    user.drop([toy])
    user.click(user.window.settings.more)
    for key in ("parzen", "knn", "leave_one_out"):
        user.click(user.window.settings.controls[key])
    view = user.panel("samples").view
    view.sortByColumn(3, Qt.SortOrder.AscendingOrder)
    user.click_cell(view, 0, 1)

    may_finish, analyse = threading.Event(), controller_module.analyse
    monkeypatch.setattr(
        controller_module, "analyse", lambda experiment: may_finish.wait(30) and analyse(experiment)
    )
    QTest.keyClick(view, Qt.Key.Key_F2)
    QTest.keyClicks(QApplication.focusWidget(), "49\r")
    QApplication.processEvents()
    assert not user.controller.is_current
    QTest.keyClick(view, Qt.Key.Key_Down)
    height = view.currentIndex().siblingAtColumn(0).data()
    QTest.keyClick(view, Qt.Key.Key_F2)
    QTest.keyClicks(QApplication.focusWidget(), "57")
    may_finish.set()
    user.settle()
    user.type("\n")
    weights = {height: weight for height, weight, _sex in people(user)}
    untouched = dict(line.split(",")[:2] for line in toy_text(header="").split())
    assert weights == untouched | {"156": "49", height: "57"}


def test_a_file_dropped_while_a_cell_is_open_does_not_take_the_value(user, toy, write):
    user.drop([toy])
    user.click_cell(user.panel("samples").view, 0, 1)
    user.press("F2")
    user.type("61")
    user.drop([write("test.txt", "180 70 M\n150 45 F\n")])
    user.press("Return")
    assert [each.values[1, 0] for each in user.experiment.sets] == [61, 70]


def test_lines_stay_put_while_the_table_is_in_use(user, toy):
    user.drop([toy])
    view = user.panel("samples").view
    view.sortByColumn(0, Qt.SortOrder.AscendingOrder)
    user.click_cell(view, 0)
    user.type("1")
    user.type("90\n")
    assert [row[0] for row in cells(view)][:2] == ["190", "160"] and view.currentIndex().row() == 0
    assert user.drawn()["selected"].tolist() == [[190, 48]]


@pytest.mark.parametrize(
    ("typed", "kept", "reason"),
    [
        ("1830\n85\n1\n", ["1830", "85", "男"], "合理范围"),
        ("1.83\n85\n1\n", ["1.83", "85", "男"], "合理范围"),
        ("18o\n85\n1\n", ["18o", "85", "男"], "“18o”不是有效的数字"),
        ("183\n85\nx\n", ["183", "85", "x"], "“x”"),
    ],
)
def test_a_doubtful_row_is_kept_and_the_next_starts_clean(user, typed, kept, reason):
    user.press("Ctrl+N")
    user.type(typed + "163\n52\n0\n")
    first, second = cells(user.panel("samples").view)
    assert first[:3] == kept and "已搁置" in first[-1] and reason in first[-1]
    assert second[:3] == ["163", "52", "女"] and "已搁置" not in second[-1]
    assert cells(user.window.data.sets) == [["训练集", "0", "1"]]


def compose(letters, result=None):
    """What a pinyin input method sends. Enter commits the letters, and never reaches the field."""
    QApplication.sendEvent(QApplication.focusWidget(), QInputMethodEvent(letters, []))
    commit = QInputMethodEvent()
    commit.setCommitString(result or letters)
    QApplication.sendEvent(QApplication.focusWidget(), commit)
    QApplication.processEvents()


def test_a_class_typed_through_an_input_method_ends_the_row(user):
    user.press("Ctrl+N")
    user.type("170\n60\n")
    compose("m")
    user.type("160\n50\n")
    compose("f")
    # By habit, a second Enter. Then a class that is chosen among the candidates.
    user.type("\n165\n55\n")
    compose("nv", "女")
    user.type("\n")
    assert people(user) == [["170", "60", "男"], ["160", "50", "女"], ["165", "55", "女"]]


def answer_texts(user):
    return [user.panel("answer").steps.fields[symbol].text() for symbol in ("w", "threshold")]


def test_a_change_of_language_keeps_what_is_half_typed(user, toy):
    user.drop([toy])
    user.press("Ctrl+8")
    user.type("0.05 0.03")
    user.press("Ctrl+5")
    user.type("171\n63\nf")
    user.command("en")
    entry = user.panel("samples").entry
    assert [*entry.numbers.texts, entry.label.text()] == ["171", "63", "f"]
    assert answer_texts(user) == ["0.05 0.03", ""]


def test_a_blank_lab_keeps_nothing_of_the_last_student(user, toy):
    user.drop([toy])
    user.classify("165", "56")
    user.press("Ctrl+8")
    user.type("0.05 0.03")
    user.press("Ctrl+5")
    user.type("171\n63\nf")
    user.press("Ctrl+N", pressing("放弃"), pressing("不保存"))
    entry = user.panel("samples").entry
    texts = [*entry.numbers.texts, entry.label.text(), *user.window.form.numbers.texts]
    assert not any(texts + answer_texts(user))


def test_a_row_of_the_comparison_leaves_the_checked_answer(user):
    comparison = user.panel("comparison")
    user.click(comparison.sweep_button)
    user.press("Ctrl+8")
    user.type("0.0012 0.0003\n0.2318\n")
    rows = [row[0] for row in cells(comparison.view)]
    user.click_cell(comparison.view, 1)
    assert "加权阈值" in user.panel("answer").verdict.text()
    user.click_cell(comparison.view, rows.index("身高"))
    assert answer_texts(user) == ["", ""] and not user.panel("answer").verdict.text()
    assert not any(name == "我的答案" for _set, name in user.errors())
    user.click_cell(user.panel("comparison").view, 2)
    assert answer_texts(user) == ["0.0012 0.0003", "0.2318"]
    assert "加权阈值" in user.panel("answer").verdict.text()

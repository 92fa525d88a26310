"""Any table can be read by hand in the preview, and what was read is plain to see."""

import re

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from tests.gui.user import LEFT, by_heading, cells, choosing, filling, pressing, type_text
from tests.importing.test_doubts import COORDINATES, A, B, W, joined, points
from tests.importing.test_workbooks import workbook
from tests.support import toy_text


def has_the_points(user):
    analysis = user.controller.analysis
    return analysis.training.counts == (12, 12) and analysis.fisher.weights == pytest.approx(W)


def fill_part(dialog, row, column, text):
    view = dialog.parts_list
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(view.model().index(row, column)).center())
    editor = view.indexWidget(view.model().index(row, column))
    editor.selectAll()
    type_text(editor, text)
    QTest.keyClick(editor, Qt.Key.Key_Return)
    QApplication.processEvents()


def tick_part(dialog, row):
    view = dialog.parts_list
    box = view.visualRect(view.model().index(row, 0))
    QTest.mouseClick(view.viewport(), LEFT, pos=box.topLeft() + QPoint(10, box.height() // 2))


def test_an_odd_separator_is_typed(user, write):
    def answer(dialog):
        ok = dialog.findChild(QDialogButtonBox).button(QDialogButtonBox.StandardButton.Ok)
        assert not ok.isEnabled() and "即可" not in dialog.questions.text()
        assert cells(dialog.grid)[0] == ["p~q~kind"]
        user.answers.append(filling("~"))
        user.select(dialog.controls["separator"], "其他")
        user.qtbot.waitUntil(lambda: "a：12 个；b：12 个" in dialog.summary.text())
        pressing("确定")(dialog)

    user.drop([write("a.txt", points("{p}~{q}~{s}", "p~q~kind"))], answer)
    assert has_the_points(user)


def test_columns_are_given_to_classes_by_hand(user, write):
    text = "\n".join(joined([0.5, a[0], b[0], a[1], b[1]]) for a, b in zip(A, B, strict=True))

    def answer(dialog):
        assert "没有可用的样本" in dialog.questions.text() and "即可" not in dialog.questions.text()
        user.select(dialog.controls["arrangement"], "左右并排")
        assert "大小对不上" in dialog.questions.text()
        tick_part(dialog, 0)
        for row, name in enumerate("甲乙甲乙", 1):
            fill_part(dialog, row, 1, name)
        assert dialog.isVisible() and "甲：12 个；乙：12 个" in dialog.summary.text()
        pressing("确定")(dialog)

    user.drop([write("a.txt", text)], answer)
    assert has_the_points(user) and user.experiment.class_names == ["甲", "乙"]


def test_variables_are_given_their_class_and_feature(user, write):
    def answer(dialog):
        assert [row[1:] for row in cells(dialog.parts_list)] == [
            ["1", "x"],
            ["2", "x"],
            ["1", "y"],
            ["2", "y"],
        ]
        for row, (name, feature) in enumerate(["ap", "aq", "bp", "bq"]):
            fill_part(dialog, row, 1, name)
            fill_part(dialog, row, 2, feature)
        pressing("确定")(dialog)

    user.drop([write("a.txt", COORDINATES)], answer)
    assert has_the_points(user) and user.experiment.settings.features == ("p", "q")


def test_a_sheet_is_turned_and_given_a_header(user, tmp_path):
    rows = [[2020, 0.5, 1.5, 2.5, 5.5, 7.5, 6.5], [2021, 2.5, 0.5, 1.5, 4.5, 4.5, 7.5], [0, 1, 1, 1, 2, 2, 2]]
    path = workbook(tmp_path / "a.xlsx", data=rows)
    user.drop([path], choosing(user, ("turned", "一列"), ("header_row", "第 1 列")))
    assert user.experiment.settings.features == ("2020", "2021")
    assert user.controller.analysis.training.scatters.means.tolist() == [[1.5, 1.5], [6.5, 5.5]]


def test_a_class_called_na_can_be_had(user, write):
    def answer(dialog):
        assert "SA：12 个；待判：12 个" in dialog.summary.text()
        menu = dialog.controls["unknown"].menu()
        menu.popup(dialog.pos())
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(menu.actions()[0]).center())
        QApplication.processEvents()
        assert "NA：12 个；SA：12 个" in dialog.summary.text()
        pressing("确定")(dialog)

    user.drop([write("a.csv", points(labels=("NA", "SA")))], answer)
    assert has_the_points(user)


def test_a_column_taken_for_ids_can_be_a_feature(user, write):
    path = write("a.csv", points("{shuffled}371,{s},{p},{q}", ""))
    user.drop([path], choosing(user, questions="可能是编号"))
    assert has_the_points(user)
    user.command("review", choosing(user, ("role 0", "第1列")))
    assert user.experiment.settings.features == ("第1列", "第3列", "第4列")


def test_virginica_is_not_filled_in_as_setosa(user, write):
    user.drop([write("a.csv", points(labels=("setosa", "versicolor")))])
    user.drop(
        [write("b.csv", points(labels=("virginica", "versicolor")))], choosing(user, questions="对不上")
    )
    assert cells(user.window.data.sets)[1] == ["b", "0", "12"]


def test_the_line_under_the_sets_says_what_was_read_and_opens_the_preview(user, tmp_path):
    line = user.window.data.reading
    assert not line.isVisible()
    rows = [[at, *point, "<b>", "ab"[at // 12]] for at, point in enumerate(np.vstack([A, B]).tolist())]
    user.drop([workbook(tmp_path / "a.xlsx", 实验一=[["序号", "p", "q", "<i>", "类别"], *rows])])
    assert line.sentence == "类别：类别；读自：实验一；2 个特征；未用：序号、<i>" and "<i>" not in line.text()
    user.answers.append(choosing(user, ("role 2", "保留")))
    QTest.mouseClick(line, LEFT, pos=line.rect().topLeft() + QPoint(12, 9))
    user.settle()
    assert "1 个特征；未用：序号、q、<i>" in line.sentence
    line.setFocus()
    user.press("Return", pressing("取消"))


def test_people_are_switched_off_in_the_preview(user, write):
    user.drop([write("a.csv", toy_text("{m},{w},{s}", "height,weight,label", (1, 0)) + "0.2,3,1\n")])
    assert cells(user.window.data.sets) == [["训练集", "4", "4"]] and user.experiment.class_names == [
        "男",
        "女",
    ]

    def answer(dialog):
        QTest.mouseClick(dialog.controls["people"], LEFT, pos=QPoint(8, 10))
        QApplication.processEvents()
        pressing("确定")(dialog)

    user.command("review", answer)
    assert cells(user.window.data.sets) == [["训练集", "5", "4"]] and user.experiment.class_names == [
        "1",
        "0",
    ]
    assert cells(user.panel("samples").view)[0][:3] == ["1.7", "60", "1"]
    assert user.experiment.settings.features == ("height", "weight") and user.classify("1.8", "70") == "1"


def test_a_row_to_classify_has_its_verdict_in_the_table(user, write):
    user.drop([write("a.csv", points() + "2,7,待判\n")])
    row = by_heading(user.panel("samples").view)[-1]
    assert (row["类别"], row["Fisher"], row["说明"]) == ("", "b", "待判样本（a.csv 第 26 行）")
    assert float(row["G(x)"]) == pytest.approx(W @ ([2, 7] - (A + B).mean(axis=0) / 2), rel=1e-3)


def test_a_feature_that_one_class_lacks_is_named_and_can_be_unticked(user, write):
    text = points("{p},{q},{shuffled}.5,{s}", "p,q,r,kind")
    user.drop([write("a.csv", re.sub(r"[0-9.]+,b", ",b", text))])
    assert "“b”这一类的样本全都缺少“r”" in user.panel("results").problems.text()
    user.click(user.window.features.untick_button)
    assert has_the_points(user) and not user.window.features.untick_button.isVisible()


def test_one_hot_columns_are_one_label_until_one_of_them_is_given_another_role(user, write):
    lines = [f"{at % 5}.5,{at % 7}.5,{('1,0,0', '0,1,0', '0,0,1')[at % 3]}" for at in range(18)]
    user.drop([write("a.csv", "\n".join(["p,q,r,g,b", *lines]))], choosing(user))
    assert user.experiment.class_names == ["r", "g", "b"] and user.experiment.settings.features == ("p", "q")
    assert [row[2] for row in cells(user.panel("samples").view)] == ["r", "g", "b"] * 6
    user.command("review", choosing(user, ("role 2", "不使用")))
    assert [row[2] for row in cells(user.panel("samples").view)] == ["0", "0", "1"] * 6

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.gui.user import LEFT, cells, filling, picking
from tests.support import TOY_W, toy_text


@pytest.fixture
def table(user, toy):
    user.drop([toy])
    return user.panel("samples")


def heights(table):
    return [row[0] for row in cells(table.view)]


def test_a_class_is_typed_in_with_no_mouse(user):
    user.press("Ctrl+N")
    user.type("170\n60\n1\n174\n70\nm\n178\n66\n男\n182\n76\nM\n156\n48\n0\n160\n56\nf\n164\n50\n2\n")
    before = user.drawn()["fisher"].copy()
    user.type("１６８\n58\n女\n")
    assert user.controller.analysis.fisher.weights == pytest.approx(TOY_W, abs=1e-8)
    assert not np.array_equal(before, user.drawn()["fisher"])
    user.press("Ctrl+Z")
    assert len(user.experiment.training) == 7
    user.press("Ctrl+Y")
    assert len(user.experiment.training) == 8


def test_a_bad_entry_is_kept_aside_with_its_reason(user):
    user.press("Ctrl+N")
    table = user.panel("samples")
    user.type("1.75\n60\n1\n")
    assert "175" in table.problem.text()
    user.type("175\n60\nx\n")
    assert "“x”不是已有的类别" in table.problem.text()
    user.type("175\n60\n1\n")
    assert cells(table.view)[2][:3] == ["175", "60", "男"] and not table.problem.isVisible()
    assert cells(user.window.data.sets) == [["训练集", "1", "0"]]


def test_typing_into_the_example_replaces_it(user):
    user.press("Ctrl+5")
    user.type("175\n60\n1\n")
    assert [(len(each), each.example) for each in user.experiment.sets] == [(1, "")]


def test_a_cell_refuses_bad_text_and_takes_good(user, table):
    user.click_cell(table.view, 0, 1)
    user.press("F2")
    user.type("6o\n")
    assert "“6o”不是有效的数字" in table.problem.text() and user.experiment.training.values[1, 0] == 60
    user.press("Ctrl+A")
    user.type("130斤\n")
    assert cells(table.view)[0][1] == "65"


def test_saving_takes_the_cell_that_is_being_typed(user, table, tmp_path):
    user.click_cell(table.view, 0, 1)
    user.press("F2")
    user.type("61")
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    assert b"[61.0,70.0" in (tmp_path / "lab.fisher").read_bytes()


def test_rows_are_sorted_marked_deleted_and_moved(user, table):
    header = table.view.horizontalHeader()
    QTest.mouseClick(header.viewport(), LEFT, pos=QPoint(20, 8))
    assert heights(table)[:3] == ["156", "160", "164"]
    user.click_cell(table.view, 1)
    assert user.drawn()["selected"].tolist() == [[160, 56]]
    user.press("Del")
    assert heights(table)[:2] == ["156", "164"] and "selected" not in user.drawn()
    user.click_cell(table.view, 0)
    user.click_cell(table.view, 6, modifier=Qt.KeyboardModifier.ControlModifier)
    user.pick(table.menu, "移到新的测试集")
    assert heights(table) == ["156", "182"] and len(user.experiment.training) == 5
    user.click_cell(table.view, 0)
    user.pick(table.menu, "移到：训练集")
    assert [len(each) for each in user.experiment.sets] == [6, 1]


def test_rows_set_aside_are_listed_corrected_and_put_back(user, write):
    user.drop([write("a.csv", toy_text() + "57,166,男\n175,不详,男\n160,50,某\n")])
    user.click(user.window.data.aside_button)
    table = user.panel("samples")
    assert table.view.horizontalHeader().logicalIndex(0) == table.model.columnCount() - 1
    remarks = [row[-1] for row in cells(table.view)]
    assert len(remarks) == 3 and "a.csv 第 10 行" in remarks[0] and "“不详”" in remarks[1]
    user.click_cell(table.view, 1, 1)
    user.press("F2")
    user.type("65\n")
    user.click_cell(table.view, 2)
    user.pick(table.menu, "类别设为女")
    user.click_cell(table.view, 0)
    user.pick(table.menu, "放回")
    assert cells(user.window.data.sets) == [["训练集", "6", "5"]]
    assert not any("已搁置" in row[-1] for row in cells(table.view))


def test_the_filter_shows_only_errors(user):
    table = user.panel("samples")
    user.select(table.filter, "只看错分")
    outcomes = user.controller.analysis.outcomes_on(0)
    rows = cells(table.view)
    assert len(rows) == (outcomes["fisher"].wrong | outcomes["bayes"].wrong).sum()
    assert all((float(row[3]) > 0) == row[4].startswith("男") and "×" in row[4] + row[5] for row in rows)


def test_a_pasted_block_is_one_step(user):
    user.press("Ctrl+N")
    QApplication.clipboard().setText(toy_text("{s}\t{w}\t{h}", "").replace("\n", "\r\n"))
    user.press("Ctrl+V")
    assert user.controller.analysis.fisher.weights == pytest.approx(TOY_W, abs=1e-8)
    user.press("Ctrl+Z")
    assert not len(user.experiment.training) and not user.controller.history.can_undo


def test_copied_rows_paste_back_as_they_were(user, table):
    user.click_cell(table.view, 0)
    user.press("Ctrl+A")
    user.press("Ctrl+C")
    user.command("empty test")
    user.press("Ctrl+V")
    assert user.experiment.sets[1].columns == user.experiment.training.columns
    assert user.experiment.sets[1].values.tolist() == user.experiment.training.values.tolist()


def test_the_person_in_the_form_joins_a_set(user, table):
    user.classify("165", "56")
    user.pick(user.window.form.add_button.menu(), "作为女加入：训练集")
    assert cells(table.view)[-1][:3] == ["165", "56", "女"]


def test_the_split_and_a_feature_of_ones_own(user, table):
    user.command("split", filling("25"))
    assert cells(user.window.data.sets) == [["训练集", "3", "3"], ["test1", "1", "1"]]
    user.command("column", filling("鞋码"))
    user.click(user.window.features.ticks.boxes["鞋码"])
    assert len(table.entry.numbers.fields) == 3 and "2 行" in user.window.data.aside_button.text()


def test_a_pasted_column_fills_down(user, table):
    user.click_cell(table.view, 1, 1)
    QApplication.clipboard().setText("71\r\n67\r\n")
    user.press("Ctrl+V")
    assert user.experiment.training.values[1, :4].tolist() == [60, 71, 67, 76]

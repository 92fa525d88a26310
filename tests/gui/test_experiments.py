"""A project's experiments are like sheets: changing one never changes another."""

from dataclasses import replace

import docx
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from fisher_gui.model.experiment import Exploration
from fisher_gui.model.project import Author, Program
from fisher_gui.storage.project_file import open_project
from tests.gui.test_changing_data import ROCKS
from tests.gui.user import LEFT, cells, filling, picking, pressing
from tests.support import toy_text


def tabs(user):
    bar = user.window.experiment_tabs.bar
    return [bar.tabText(index) for index in range(bar.count())] if bar.isVisible() else []


def click_tab(user, index, *answers):
    bar = user.window.experiment_tabs.bar
    user.answers += answers
    QTest.mouseClick(bar, LEFT, pos=bar.tabRect(index).center())
    user.settle()


def report_text(user, path):
    user.press("Ctrl+R", filling(), picking(path))
    report = docx.Document(path)
    in_tables = [cell.text for table in report.tables for row in table.rows for cell in row.cells]
    return "\n".join([*(paragraph.text for paragraph in report.paragraphs), *in_tables])


def test_splitting_the_data_in_a_copy_leaves_the_first_alone(user, tmp_path):
    before = user.errors()
    assert tabs(user) == []
    user.press("Ctrl+Shift+N")
    assert tabs(user) == ["实验一", "实验二"] and user.errors() == before
    user.command("split", pressing("确定"))
    user.click(user.window.features.ticks.boxes["体重"])
    after = user.errors()
    click_tab(user, 0)
    assert user.errors() == before != after and len(user.window.form.numbers.fields) == 2
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    user.press("Ctrl+PgDown")
    assert user.errors() == after and not user.window.isWindowModified()
    assert [len(each.sets) for each in open_project(tmp_path / "lab.fisher").experiments] == [3, 4]


def test_naming_moving_and_removing_can_be_undone(user):
    user.command("add experiment")
    user.command("rename experiment", filling("只用<b>&身高"))
    user.command("add experiment")
    user.command("move left")
    assert tabs(user) == ["实验一", "实验三", "只用<b>&&身高"]
    user.command("remove experiment")
    user.command("remove experiment")
    assert tabs(user) == []
    for count in (2, 3, 3, 2, 2, 0):
        user.press("Ctrl+Z")
        assert len(tabs(user)) == count
    assert not user.window.isWindowModified()


def test_a_name_that_is_taken_is_refused(user):
    def answer(dialog):
        filling("实验一")(dialog)
        assert dialog.isVisible()
        dialog.reject()

    user.command("add experiment")
    user.command("rename experiment", answer)
    assert tabs(user) == ["实验一", "实验二"]


def test_a_dragged_tab_is_one_step(user):
    for _copy in range(2):
        user.command("add experiment")
    bar = user.window.experiment_tabs.bar
    start, end = bar.tabRect(0).center(), bar.tabRect(2).center() + QPoint(10, 0)
    QTest.mousePress(bar, LEFT, pos=start)
    for x in range(start.x(), end.x(), 5):
        QTest.mouseMove(bar, QPoint(x, start.y()))
    QTest.mouseRelease(bar, LEFT, pos=end)
    user.settle()
    assert tabs(user) == user.project.names == ["实验二", "实验三", "实验一"] and user.project.open == 2
    user.press("Ctrl+Z")
    assert tabs(user) == ["实验一", "实验二", "实验三"]


def test_undo_and_redo_show_the_experiment_that_they_change(user):
    user.command("add experiment")
    user.click(user.window.settings.thresholds["weighted"])
    click_tab(user, 0)
    user.press("Ctrl+Z")
    assert user.project.open == 1 and user.window.settings.thresholds["midpoint"].isChecked()
    click_tab(user, 0)
    user.press("Ctrl+Y")
    assert user.project.open == 1 and user.window.settings.thresholds["weighted"].isChecked()


def test_a_half_typed_row_stays_with_its_experiment(user, toy):
    user.drop([toy])
    user.command("add experiment")
    user.panel("samples").entry.setFocus()
    user.type("171\n63\n男")
    click_tab(user, 0, pressing("取消"))
    assert user.project.open == user.window.experiment_tabs.bar.currentIndex() == 1
    click_tab(user, 0, pressing("添加"))
    assert [len(each.training) for each in user.project.experiments] == [8, 9]


@pytest.fixture
def lab(user, write):
    user.drop([write("people.csv", toy_text()), write("test1.csv", toy_text() + "171,63,男\n")])
    user.classify("168", "59.5\n")
    user.controller.adopt_project(replace(user.project, author=Author("王五")))
    return user.experiment


def bring(user, way, path, *answers):
    if way == "drop":
        user.drop([path], *answers)
    elif way == "import":
        user.press("Ctrl+I", picking(path), *answers)
    elif way == "paste":
        QApplication.clipboard().setText("ω1 = {(2, 0), (2, 2), (3, 3)}\nω2 = {(0, 3), (-2, 2), (-1, -1)}")
        user.click_cell(user.window.data.sets, 0)
        user.command("paste", *answers)
    else:
        user.command("generate", *answers, pressing("确定"))


WAYS = ["drop", "import", "paste", "generate"]


@pytest.mark.parametrize("way", WAYS)
def test_other_data_can_start_an_experiment(user, lab, write, way):
    bring(user, way, write("rocks.csv", ROCKS), pressing("新增实验"))
    assert user.project.experiments[0] is lab and tabs(user) == ["实验一", "实验二"]
    assert len(cells(user.window.data.sets)) == 1 and len(user.errors()) == 2
    user.press("Ctrl+Z")
    assert user.project.experiments == (lab,)


@pytest.mark.parametrize("way", WAYS)
def test_replacing_leaves_only_the_author(user, lab, write, tmp_path, way):
    user.controller.adopt_project(replace(user.project, programs=(Program("my.m", "% 身高"),)))
    user.press("Ctrl+S", picking(tmp_path / "old.fisher"))
    bring(user, way, write("rocks.csv", ROCKS), pressing("替换"))
    user.press("Ctrl+S", picking(tmp_path / "new.fisher"))
    assert open_project(tmp_path / "old.fisher").experiment.class_names == ["男", "女"]
    text = report_text(user, tmp_path / "r.docx")
    assert "王五" in text and [word for word in ("男", "女", "test1", "59.5", "身高") if word in text] == []
    assert not user.window.classes.isVisible() and not user.experiment.recorded


def test_people_recorded_on_the_example_go_with_it(user, write):
    user.classify("168", "59.5\n")
    user.drop([write("rocks.csv", ROCKS)])
    assert not user.window.form.recorded_button.isVisible()


@pytest.mark.parametrize(
    "text", [toy_text(), toy_text("{h} {w} {s}", "", "12"), toy_text("{h} {w} {s}", "", "MF")]
)
def test_more_data_of_the_same_lab_is_a_test_set_with_no_question(user, lab, write, text):
    user.drop([write("more.txt", text)])
    assert cells(user.window.data.sets)[-1] == ["more", "4", "4"]


def test_other_training_data_of_the_same_lab_keeps_the_test_sets(user, lab, write):
    user.press("Ctrl+I", picking(write("b.csv", toy_text() + "160,50,女\n")), pressing("新增实验"))
    assert cells(user.window.data.sets) == [["训练集", "4", "5"], ["test1", "5", "4"]]
    assert user.project.experiments[0] is lab


def test_the_appendix_takes_the_students_program_in_place_of_the_generated_one(user, write, tmp_path):
    program = write("我的.m", "% 求均值\r\nm1 = mean(X1);\r\n", "gbk")

    def attach(dialog):
        user.answers.insert(0, picking(program))
        QTest.mouseClick(dialog.attach_button, LEFT)
        assert dialog.programs.text() == "我的.m" and not dialog.parts["matlab"].isChecked()
        pressing("确定")(dialog)

    user.press("Ctrl+R", attach, picking(tmp_path / "r.docx"))
    lines = [paragraph.text for paragraph in docx.Document(tmp_path / "r.docx").paragraphs]
    assert lines[-2:] == ["附录：我的.m", "% 求均值\nm1 = mean(X1);"]
    assert not list(tmp_path.glob("*_data.txt"))


def test_repeats_that_were_looked_at_are_ticked_for_the_report(user, tmp_path):
    assert "平均正确率" not in report_text(user, tmp_path / "first.docx")
    user.panel("trials")
    assert "平均正确率" in report_text(user, tmp_path / "second.docx")


def test_choosing_a_result_row_leaves_redo_alone(user):
    user.click(user.window.features.ticks.boxes["体重"])
    user.press("Ctrl+Z")
    user.click_cell(user.panel("results").view, 1)
    assert user.controller.analysis.focus == "bayes"
    user.press("Ctrl+Y")
    assert len(user.experiment.features) == 1


def test_a_turn_is_not_carried_over_to_another_rule(user):
    user.controller.change_settings(methods=("fisher", "mse"))
    for leave in (
        lambda: user.controller.focus_on("mse"),
        lambda: user.controller.change_settings(methods=("fisher",)),
    ):
        user.controller.change(exploration=user.experiment.exploration._replace(turn=30.0))
        leave()
        assert user.experiment.exploration == Exploration()


def test_rows_of_unknown_class_are_marked_in_the_figure(user, write):
    user.drop([write("people.csv", toy_text() + "168,59.5,待判\n")])
    assert user.drawn()["recorded"].tolist() == [[168, 59.5]]
    labels = [text.get_text() for axes in user.panel("decision").canvas.plot.axes for text in axes.texts]
    assert labels == ["待判 1"]

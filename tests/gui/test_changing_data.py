"""What the user has typed outlasts a change of the data, and goes where it was meant."""

import pytest

from fisher_gui.storage.project_file import open_project
from tests.gui.user import cells, filling, picking, pressing
from tests.support import toy_text

ROCKS = "p,q,kind\n1.5,2,M\n2.5,1,M\n2,2.5,M\n3,4,R\n4,4.5,R\n5,3,R\n"


def test_a_comparison_row_of_other_data_is_refused_and_the_project_still_opens(user, toy, write, tmp_path):
    user.drop([toy])
    user.click(user.panel("comparison").pin_button)
    other = write("other.csv", toy_text(header="身高,鞋码,性别"))
    user.press("Ctrl+I", picking(other), pressing("替换"))
    said, view = [], user.panel("comparison").view
    user.answers.append(pressing("确定", said))
    user.click_cell(view, 0)
    assert "以前的数据" in said[0] and cells(user.window.data.sets) == [["训练集", "4", "4"]]
    user.command("append", picking(write("more.csv", toy_text(header="身高,鞋码,性别"))))
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    assert open_project(tmp_path / "lab.fisher").experiment.training.column_names == ["身高", "鞋码"]


def test_a_code_means_the_same_class_whatever_is_ticked(user):
    user.command("new points", filling("2", "3"))
    user.click(user.window.classes.ticks.boxes["ω1"])
    samples = user.panel("samples")
    samples.entry.setFocus()
    user.type("1\n1\n2\n" + "2\n2\n3\n" + "3\n3\n1\n")
    assert [row[2] for row in cells(samples.view)] == ["ω2", "ω3", "ω1"]
    assert samples.entry.label.placeholderText() == "2=ω2 3=ω3"


def test_a_class_named_with_a_number_is_typed_by_that_number(user, write):
    user.drop([write("w2.txt", "1.5 2\n2.5 1\n"), write("w3.txt", "3.5 4\n4.5 6\n")])
    samples = user.panel("samples")
    samples.entry.setFocus()
    user.type("1\n1\n2\n")
    assert cells(samples.view)[-1][:3] == ["1", "1", "w2"]


def test_generating_again_keeps_the_rows_that_were_added(user):
    user.command("generate", pressing("确定"))
    user.command("classes", filling("甲", "乙"))
    samples = user.panel("samples")
    samples.entry.setFocus()
    user.type("9.25\n8\n乙\n")
    first = cells(samples.view)[0][:2]
    user.command("generate", pressing("确定"))
    assert cells(user.window.data.sets) == [["训练集（模拟）", "100", "101"]]
    assert cells(samples.view)[-1][:3] == ["9.25", "8", "乙"] and cells(samples.view)[0][:2] != first


@pytest.mark.parametrize("text", [toy_text(), ROCKS])
def test_renamed_classes_outlast_the_training_set_with_no_test_set(user, write, text):
    user.drop([write("a.csv", text)])
    user.command("classes", filling("甲", "乙"))
    user.press("Ctrl+I", picking(write("b.csv", text)), pressing("替换"))
    assert user.experiment.class_names == ["甲", "乙"]
    user.press("Ctrl+I", picking(write("c.csv", ROCKS.replace("M", "x").replace("R", "y"))), pressing("替换"))
    assert [own.name for own in user.experiment.classes] == ["x", "y"]

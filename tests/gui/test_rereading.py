"""Reading a file again keeps the user's work, and whatever is saved opens."""

import json

import pytest
from PySide6.QtWidgets import QApplication

from fisher_gui.model import edits
from fisher_gui.storage.project_file import encode
from tests.gui.user import cells, choosing, filling, picking, pressing
from tests.importing.test_workbooks import ROWS, workbook
from tests.support import simulated_people, toy_text


def wide_text(count=40):
    """Three columns look like heights, so all are named by position. The fifth is the real one."""
    people, labels = simulated_people(1, count)
    others = simulated_people(2, count)[0]
    rows = zip(people.tolist(), others.tolist(), labels, strict=True)
    return "".join(
        f"{other + 0.5} {other_weight / 7:.2f} {weight} {340 - other} {height} {'MF'[label - 1]}\n"
        for (height, weight), (other, other_weight), label in rows
    )


def correct(user, row, column, text):
    user.click_cell(user.panel("samples").view, row, column)
    user.press("F2")
    user.type(text + "\n")


def shown(user, index):
    user.click_cell(user.window.data.sets, index)
    view = user.panel("samples").view
    width = len(user.experiment.sets[index].columns) + 1
    return [row[:width] for row in cells(view)]


def reopen(user, tmp_path):
    user.command("save as", picking(tmp_path / "lab.fisher"))
    user.press("Ctrl+N")
    user.press("Ctrl+O", picking(tmp_path / "lab.fisher"))


def test_naming_a_column_keeps_its_corrected_cell_and_the_typed_row(user, write):
    user.drop([write("a.txt", wide_text())])
    correct(user, 0, 4, "199")
    user.panel("samples").entry.setFocus()
    user.type("170\n9\n60\n170\n177\n1\n")
    before = user.errors()
    user.command("review", choosing(user, ("role 4", "身高")))
    training = user.experiment.training
    heights = training.values[training.column_names.index("身高")]
    assert (heights[0], heights[-1], len(training.columns)) == (199, 177, 5)
    assert sum(map(int, cells(user.window.data.sets)[0][1:])) == 41 and user.errors() == before


def test_a_renamed_column_is_renamed_in_the_test_sets_and_the_comparison_too(user, write):
    user.drop([write("a.txt", wide_text()), write("test.txt", wide_text(20))])
    user.click(user.panel("comparison").pin_button)
    errors, compared = user.errors(), cells(user.panel("comparison").view)
    user.click_cell(user.window.data.sets, 0)
    user.command("review", choosing(user, ("role 4", "身高")))
    assert user.errors() == errors and cells(user.panel("comparison").view) == compared


def test_renamed_classes_outlast_a_new_training_set(user, toy, write):
    user.drop([toy, write("test.txt", "180 70 M\n150 45 F\n151 46 F\n")])
    user.command("classes", filling("男同学", "女同学"))
    user.press("Ctrl+I", picking(write("new.csv", toy_text() + "171,61,男\n")), pressing("替换"))
    assert cells(user.window.data.sets) == [["训练集", "5", "4"], ["test", "1", "2"]]
    assert [row[2] for row in shown(user, 1)] == ["男同学", "女同学", "女同学"]
    user.drop([write("test2.txt", "181 70 M\n150 45 F\n")])
    assert cells(user.window.data.sets)[2] == ["test2", "1", "1"]


def worked_on(user, write):
    """Twenty people, with a split, a corrected cell, a deleted row and a typed one. Returns the text."""
    people, labels = simulated_people(1, 20, decimals=1)
    lines = [f"{h:g},{w:g},{'男女'[label - 1]}\n" for (h, w), label in zip(people, labels, strict=True)]
    user.drop([write("a.csv", text := "身高,体重,性别\n" + "".join(lines))])
    user.command("split", filling("30"))
    shown(user, 0)
    correct(user, 1, 1, "99")
    user.click_cell(user.panel("samples").view, 4)
    user.press("Del")
    user.panel("samples").entry.setFocus()
    user.type("177.7\n66\n1\n")
    return text


@pytest.mark.parametrize("saved", [False, True])
def test_an_unchanged_file_keeps_the_split_and_all_that_was_edited(user, write, tmp_path, saved):
    worked_on(user, write)
    test, training = shown(user, 1), shown(user, 0)
    if saved:
        reopen(user, tmp_path)
    user.command("review", *[picking(tmp_path / "a.csv")] * saved, choosing(user, ("class 0", "女")))
    assert user.experiment.class_names == ["女", "男"] and (shown(user, 1), shown(user, 0)) == (
        test,
        training,
    )


@pytest.mark.parametrize("saved", [False, True])
def test_a_changed_file_replaces_its_rows_once_the_loss_is_named(user, write, tmp_path, saved):
    text = worked_on(user, write)
    if saved:
        reopen(user, tmp_path)
    before, said, finding = user.experiment, [], [picking(write("a.csv", text + "150.5,41,女\n"))] * saved
    user.command("review", *finding, pressing("取消", said))
    assert user.experiment is before and "改动过" in said[0]
    assert "改正过的 1 个值、对 1 行的删除、划到其他数据集的 6 行" in said[0]
    user.command("review", *finding, pressing("替换"), choosing(user))
    rows = [",".join(row) for row in shown(user, 0)]
    assert rows == ["177.7,66,男", *text.split()[1:], "150.5,41,女"] and len(user.experiment.sets) == 1


def test_another_header_row_keeps_the_work_and_brings_the_row_back(user, write):
    user.drop(
        [write("a.csv", "0,1,2\n" + "".join(f"{at}.5,{at * at % 7}.5,{at % 2 + 1}\n" for at in range(10)))]
    )
    correct(user, 0, 0, "99")
    user.command("review", choosing(user, ("header_row", "没有表头")))
    rows = shown(user, 0)
    assert (rows[0], rows[-1], len(rows)) == (["99", "0.5", "1"], ["0", "1", "2"], 11)


def test_another_sheet_replaces_the_rows_only_after_asking(user, tmp_path):
    path = workbook(tmp_path / "a.xlsx", one=ROWS[:7], two=ROWS)
    user.drop([path], choosing(user, ("sheet", "one")))
    correct(user, 0, 0, "199")
    said = []
    user.command("review", choosing(user, ("sheet", "two")), pressing("替换", said))
    assert "改正过的 1 个值" in said[0] and shown(user, 0) == [list(map(str, row)) for row in ROWS[1:]]


def test_variables_are_read_again_together(user, write):
    user.drop([write("a.txt", "w1 = [1 2; 2 1; 3 3]\nw2 = [5 6; 7 5; 6 8]")])
    correct(user, 4, 0, "9")
    user.command("review", choosing(user, ("role 1", "不使用")))
    assert shown(user, 0) == [[x, name] for x, name in zip("123596", ["w1"] * 3 + ["w2"] * 3, strict=True)]


def test_a_file_of_a_version_2_project_is_read_again(user, write, tmp_path):
    user.drop([write("boy.txt", "175 140\n180 150\n170 130\n")], choosing(user, ("unit 1", "kg")))
    correct(user, 0, 0, "177")
    document = json.loads(encode(user.project))
    source = document["sets"][0]["sources"][0]
    del source["layout"], source["row_count"], source["lines"]
    source["options"]["label_values"] = []
    user.press("Ctrl+O", picking(write("old.fisher", json.dumps(document))), pressing("不保存"))
    user.command("review", picking(tmp_path / "boy.txt"), choosing(user, ("unit 1", "斤")))
    assert shown(user, 0) == [["177", "70", "男"], ["180", "75", "男"], ["170", "65", "男"]]


def test_pasted_rows_are_read_again_without_a_file(user, tmp_path):
    user.press("Ctrl+N")
    QApplication.clipboard().setText(toy_text("{h}\t{w}\t{s}", ""))
    user.press("Ctrl+V")
    QApplication.clipboard().setText("something else")
    user.command("review", choosing(user, ("unit 1", "斤")))
    assert shown(user, 0)[0] == ["170", "30", "男"]
    reopen(user, tmp_path)
    said = []
    user.command("review", pressing("确定", said))
    assert "重新粘贴" in said[0]


def test_giving_a_column_another_ones_name_saves_and_opens(user, write, tmp_path):
    user.drop([write("a.txt", wide_text()), write("test.txt", wide_text(20))])
    first = shown(user, 1)[0]
    user.command("review", choosing(user, ("role 0", "第5列")))
    reopen(user, tmp_path)
    test = user.experiment.sets[1]
    assert len(set(test.column_names)) == len(test.columns) == 5
    assert test.values[test.column_names.index("第5列"), 0] == float(first[0])


def test_two_words_for_one_sex_do_not_make_two_classes_of_one_name(cli, write, tmp_path):
    path, saved = write("a.csv", toy_text(labels=("boy", "man"))), tmp_path / "lab.fisher"
    cli("evaluate", "--train", path, "--first-class", "boy", "--second-class", "man", "--save", saved)
    answer = cli("evaluate", "--project", saved, "--json").json
    assert answer["classes"] == ["boy", "man"] and answer["counts"] == [4, 4]


def test_a_corrected_label_outlasts_a_new_reading(user, write):
    user.drop([write("a.csv", toy_text("{h},{j},{s}"))], choosing(user, ("unit 1", "kg")))
    user.controller.edit(edits.set_labels, 0, [0], 1)
    user.command("review", choosing(user, ("unit 1", "斤")))
    assert user.experiment.training.labels.tolist() == [1, 0, 0, 0, 1, 1, 1, 1]

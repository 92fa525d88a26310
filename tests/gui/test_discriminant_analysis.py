"""The multivariate-statistics chapter in the window."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextCursor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.datasets import load_iris
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

from fisher_gui.core.options import PRIORS
from fisher_gui.gui.widgets.axes_choice import AxesChoice
from fisher_gui.model import edits
from fisher_gui.model.classes import SampleClass
from fisher_gui.model.sample_set import NewRows
from fisher_gui.present.figures.export import draw
from fisher_gui.storage.project_file import decode, encode
from tests.cli.test_discriminant_analysis import tables_of
from tests.gui.user import LEFT, by_heading, cells, choosing, picking, pressing
from tests.support import toy_text

IRIS = load_iris()


def click_link(user, text):
    page = user.panel("parameters").page
    page.moveCursor(QTextCursor.MoveOperation.Start)
    assert page.find(text)
    QTest.mouseClick(page.viewport(), LEFT, pos=page.cursorRect().center() - QPoint(12, 0))
    user.settle()


def paste_into_form(user, text):
    QApplication.clipboard().setText(text)
    user.window.form.numbers.fields[0].setFocus()
    user.press("Ctrl+V")


def listed(user, *headings):
    return [tuple(row[heading] for heading in headings) for row in by_heading(user.panel("unknown").view)]


def test_rows_a_file_a_paste_and_the_form_make_one_list(user, write):
    user.drop([write("people.csv", toy_text() + "171,61,待判\n")])
    training = user.experiment.training
    assert not user.window.data.aside_button.isVisible()
    user.drop([write("more.txt", "158 49\n180 75\n")])
    assert user.window.tables.key == "unknown" and user.controller.shown_set == 0
    paste_into_form(user, "150\t45\n176\t70\n")
    user.classify("166", "52")
    user.type("\n")
    assert user.experiment.training is training
    assert listed(user, "来源", "身高（cm）", "Fisher 判为") == [
        ("people.csv 第 10 行", "171", "男"),
        ("more.txt 第 1 行", "158", "女"),
        ("more.txt 第 2 行", "180", "男"),
        ("剪贴板 第 1 行", "150", "女"),
        ("剪贴板 第 2 行", "176", "男"),
        ("手工录入", "166", "女"),
    ]
    # wᵀx − y₀, with the toy set's w and midpoint.
    assert listed(user, "Fisher G(x)")[0] == ("0.1329",)
    for figure in ("decision", "projection"):
        stars = [each for each in user.panel(figure).canvas.plot.data if each.get_gid() == "recorded"]
        assert stars[0].get_xdata().tolist() == [171, 158, 180, 150, 176, 166]

    panel = user.panel("unknown")
    user.click_cell(panel.view, 3)
    user.click_cell(panel.view, 5, modifier=Qt.KeyboardModifier.ShiftModifier)
    user.press("Del")
    assert listed(user, "身高（cm）") == [("171",), ("158",), ("180",)] and len(user.experiment.sets) == 2
    user.press("Ctrl+Z")
    assert user.window.form.recorded_button.text() == "待判 6 个"


def test_rows_with_classes_are_still_data_and_a_test_set_is_still_asked_about(user, write, toy):
    user.drop([toy])
    paste_into_form(user, "150\t45\t女\n176\t70\t男\n")
    assert len(user.experiment.training) == 10 and not user.experiment.may_have_unknown
    user.drop([write("boy.txt", "170 60\n180 75\n")])
    assert user.errors()["boy", "Fisher"] == "0+0"
    path = write("a.txt", "158 49\n181 75\n")
    user.command("test", picking(path), choosing(user, ("file class", "待判样本")))
    assert listed(user, "Fisher 判为") == [("女",), ("男",)]


def test_an_impossible_person_is_set_aside_and_gets_no_verdict(user, write):
    user.drop([write("people.csv", toy_text() + "171,61,\n17,610,\n")])
    assert len(listed(user, "序号")) == 1 and "1 行" in user.window.data.aside_button.text()


def test_each_method_gives_its_numbers_for_more_classes(user):
    user.command("iris")
    user.click(user.window.settings.more)
    user.click(user.window.settings.controls["mahalanobis"])
    paste_into_form(user, "6.0 2.8 4.9 1.7\n5 3.4 1.5 0.2\n")
    row, x = by_heading(user.panel("unknown").view)[0], np.array([6.0, 2.8, 4.9, 1.7])
    scores = LinearDiscriminantAnalysis().fit(IRIS.data, IRIS.target).transform([x])[0]
    assert [abs(float(row[f"Fisher LD{at}"])) for at in (1, 2)] == pytest.approx(np.abs(scores), rel=0.011)
    points = IRIS.data[IRIS.target == 0]
    offset = x - points.mean(axis=0)
    assert float(row["马氏距离 D²(setosa)"]) == pytest.approx(
        offset @ np.linalg.solve(np.cov(points.T), offset), abs=0.05
    )
    assert (row["Fisher 判为"], row["马氏距离 判为"]) == ("virginica", "virginica")


def test_the_tests_unfold_are_copied_and_go_into_the_report(user, tmp_path):
    user.command("iris")
    assert "Box" not in user.parameters()
    click_link(user, "检验与统计表")
    words = user.parameters().split()
    for expected in (
        "119.265",
        "146.663",
        "0.984821",
        "546.115",
        "-0.947257",
        "-0.706065",
        "2.10511",
        "7.60760",
        "-86.3085",
    ):
        assert expected in words
    assert "< 0.001" in user.parameters()
    click_link(user, "复制各表")
    assert "146.663\t140.943\t20\t< 0.001" in QApplication.clipboard().text()
    user.command("report", pressing("确定"), picking(tmp_path / "r.docx"))
    assert "结构矩阵" in tables_of(tmp_path / "r.docx")[0]
    click_link(user, "检验与统计表")
    assert "Box" not in user.parameters()


def test_the_first_screen_has_none_of_it(user):
    window, page = user.window, user.panel("parameters").page
    assert not window.features.stepwise_button.isVisible() and not window.tables.isTabVisible(2)
    assert page.toPlainText().strip().endswith("检验与统计表") and page.verticalScrollBar().maximum() > 50


def test_stepwise_ticks_features_and_lists_its_steps(user, data):
    user.drop([data / "sheets/sonar.all-data"])
    user.click(user.window.features.stepwise_button)
    ticked = [name for name, box in user.window.features.ticks.boxes.items() if box.isChecked()]
    assert ticked == [f"第{at}列" for at in (4, 11, 16, 21, 36, 45, 49)]
    assert "剔除：第47列\n2.51125" in user.parameters() and "208 个样本" in user.parameters()
    user.controller.edit(lambda experiment: decode(encode(user.project)).experiment)
    user.click_cell(user.panel("samples").view, 0)
    user.press("Del")
    assert "当时的 208 个训练样本" in user.parameters()
    user.click(user.window.features.stepwise_button)
    assert "从 60 个特征" in user.parameters() and "只用了训练集的 207 个样本" in user.parameters()
    user.click(user.window.features.ticks.boxes["第1列"])
    assert "逐步判别" not in user.parameters()


def test_a_singular_sw_trains_and_says_so(user, write):
    rows = "".join(
        f"{a},{b},{a + b},{'ab'[a > 4]}\n"
        for a, b in zip(range(10), [3, 1, 4, 1, 5, 9, 2, 6, 5, 3], strict=True)
    )
    user.drop(
        [
            write(
                "a.csv",
                "甲,乙,和,类别\n"
                + "".join(rows.splitlines(True)[at] for at in (3, 7, 1, 9, 0, 5, 2, 8, 4, 6)),
            )
        ]
    )
    assert (
        "（3 个特征，秩为 2）" in user.parameters()
        and "“甲、乙、和”在每一类内部线性相关" in user.parameters()
    )
    assert user.errors()["训练集", "Fisher"] == "0+0"


def test_the_multi_class_perceptron_steps_through_its_updates(user, write):
    user.drop([write("p.csv", "x1,x2,class\n0,0,a\n1,1,b\n-1,1,c\n")])
    settings = user.window.settings
    user.click(settings.more)
    user.click(settings.controls["perceptron"])
    user.select(settings.controls["perceptron_mode"], "多类算法")
    view = user.panel("updates").view
    assert (
        cells(view)[-1] == ["4", "2", "#1", "0", "-2", "0", "2", "0", "-2", "-2", "0", "-2"]
        and not settings.controls["perceptron_start"].isVisible()
    )
    user.click_cell(view, 3)
    corners = user.drawn()["update"]
    functions = np.column_stack([corners, np.ones(len(corners))])[~np.isnan(corners[:, 0])] @ [
        [0, 2, -2],
        [-2, 0, 0],
        [0, -2, -2],
    ]
    assert np.diff(np.sort(functions)[:, 1:]) == pytest.approx(0, abs=0.03)


def test_kl_on_more_classes_is_drawn_along_its_axis(user):
    user.command("iris")
    user.controller.change_settings(methods=("kl",))
    axis = np.linalg.eigh(np.cov(IRIS.data.T))[1][:, -1]
    assert np.abs(user.drawn()["foot0"][:, 0]) == pytest.approx(np.abs(IRIS.data[:50] @ axis))
    assert "0.685694" in user.parameters() and "0.753657" in user.parameters()


def in_space(plot, style):
    (artist,) = (each for each in plot.data + plot.overlay if each.get_gid() == style)
    return np.array(artist.get_data_3d())


def test_three_features_are_drawn_turned_and_exported_as_turned(user):
    user.command("iris")
    user.click(user.window.classes.ticks.boxes["setosa"])
    user.select(user.window.features.axes[0], "三维")
    space = user.panel("decision").space
    assert space.isVisible() and "恰好勾选三个特征" in space.plot.frame.note
    user.click(user.window.features.ticks.boxes["花瓣宽"])
    x, labels = IRIS.data[50:, :3], IRIS.target[50:]
    assert pytest.approx(x[labels == 2]) == in_space(space.plot, "class1").T
    oracle = LinearDiscriminantAnalysis().fit(x, labels)
    along = np.diff(in_space(space.plot, "w line"))[:, 0]
    assert np.cross(along, oracle.coef_[0]) == pytest.approx(0, abs=1e-9)
    assert oracle.decision_function(in_space(space.plot, "threshold").T) == pytest.approx(0, abs=1e-9)
    assert user.classify("6", "3", "5.5") == "virginica"
    assert in_space(space.plot, "typed sample").ravel().tolist() == [6, 3, 5.5]

    canvas, could_undo = space.canvas, len(user.controller.history._past)
    QTest.mousePress(canvas, LEFT, pos=QPoint(300, 200))
    QTest.mouseMove(canvas, QPoint(350, 225))
    QTest.mouseRelease(canvas, LEFT, pos=QPoint(350, 225))
    canvas.setFocus()
    user.press("Left")
    assert (space.plot.space.elev, space.plot.space.azim) == pytest.approx((30, -75))
    assert len(user.controller.history._past) == could_undo
    exported = draw(user.controller.analysis, "decision", 0).space
    assert (exported.elev, exported.azim) == pytest.approx((30, -75))
    assert decode(encode(user.project)).experiment.viewpoint == pytest.approx((30, -75))
    user.select(user.window.features.axes[0], "判别平面")
    assert not space.isVisible() and "fisher" in user.drawn()


PROVINCES = ",x1,x2,G\n" + "".join(
    f"省{row},{row % 5 + 4 * (row > 5)}.3,{row * 7 % 4}.1,{'高' if row > 5 else '低'}\n" for row in range(12)
)


def test_pasted_rows_under_their_own_names_are_classified_and_are_no_classes(user, write):
    user.drop([write("a.csv", PROVINCES)])
    paste_into_form(user, "天津\t8\t1\n陕西\t0.5\t2\n")
    assert user.experiment.class_names == ["低", "高"] and len(user.experiment.training) == 12
    assert listed(user, "名称", "Fisher 判为") == [("天津", "高"), ("陕西", "低")]


def test_samples_to_classify_go_with_the_classes_that_they_were_asked_of(user, write):
    user.drop([write("a.csv", PROVINCES)])
    paste_into_form(user, "8\t1\n0.5\t2\n")
    other = NewRows(user.experiment.training, (SampleClass.named("甲"), SampleClass.named("乙")))
    assert len(edits.replace_training(user.experiment, other).sets) == 1
    same = other._replace(classes=user.experiment.classes)
    assert len(edits.replace_training(user.experiment, same).sets) == 2


def test_priors_are_typed_as_a_ratio(user, write):
    user.drop([write("a.csv", PROVINCES)])
    field = user.window.settings.controls["priors"]
    field.setFocus()
    field.selectAll()
    user.type("1:3\n")
    assert user.experiment.settings.options[PRIORS] == (0.25, 0.75)


def test_a_feature_that_is_on_another_axis_changes_places(user):
    user.command("iris")
    user.select(user.window.features.axes[0], "三维")
    user.select(user.window.findChild(AxesChoice).space_combos[2], "花萼宽")
    assert user.experiment.axes == ("花萼长", "花瓣长", "花萼宽")


def test_the_threshold_point_in_space_lies_on_the_plane_for_any_threshold(user):
    user.command("iris")
    three = user.experiment.settings.features[:3]
    classes = "versicolor", "virginica"
    user.controller.change_settings(classes=classes, features=three, threshold="prior", priors=(0.8, 0.2))
    user.select(user.window.features.axes[0], "三维")
    point, rule = in_space(user.panel("decision").space.plot, "threshold"), user.controller.analysis.fisher
    assert rule.weights @ point == pytest.approx([rule.threshold])

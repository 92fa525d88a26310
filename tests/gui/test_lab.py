import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolTip

from tests.gui.user import LEFT, NO_KEY, cells, filling, picking, place_on, pressing
from tests.support import TOY_W, toy_text


def test_the_first_start_shows_all_five_parts_of_a_simulated_lab(user):
    window = user.window
    results, decision = user.panel("results"), user.panel("decision")
    for part in (window.data, window.form, user.panel("parameters"), results, decision):
        assert part.isVisible() and window.rect().contains(QRect(part.mapTo(window, QPoint()), part.size()))
    assert (window.width(), window.height()) == (1366, 700)
    assert results.view.horizontalScrollBar().maximum() == results.view.verticalScrollBar().maximum() == 0
    assert all("模拟" in row[0] for row in cells(window.data.sets) + cells(results.view))
    legend, axes = decision.canvas.figure.legends[0].get_window_extent(), decision.plot.axes[0]
    assert axes.bbox.x1 <= legend.x0 and legend.x1 <= decision.canvas.figure.bbox.x1
    assert (axes.get_xlabel(), axes.get_ylabel()) == ("身高（cm）", "体重（kg）")


def test_the_lab_on_class328(user, data, cli):
    training, test = data / "class328/dataset1.txt", [data / "shoe/boy2009.txt", data / "shoe/girl2009.txt"]
    user.click(user.window.data.training_button, picking(training))
    user.click(user.window.data.test_button, picking(*test))
    assert cells(user.window.data.sets) == [["训练集", "250", "78"], ["boy2009+girl2009", "82", "42"]]
    assert all(
        text in user.parameters() for text in ("w = [0.00123661, 0.000301958]", "0.226476", "0.231840")
    )
    assert (user.classify("178", "70"), user.classify("165", "56")) == ("男", "女")
    assert "Bayes：女   P(男|x) = 0.1047" in user.window.form.working.text()
    assert list(user.errors().values()) == ["21+6", "23+6", "14+2", "15+2"]
    drawn = user.drawn()
    assert drawn["fisher"] @ [0.001236610652403, 0.000301958297649] == pytest.approx(0.226476437523)
    assert np.abs(user.controller.analysis.classifiers["bayes"].score(drawn["bayes"].T)).max() < 0.01
    assert (len(drawn["class0"]), len(drawn["class1"]), len(drawn["wrong"])) == (82, 42, 16)
    assert drawn["typed sample"].tolist() == [[165, 56]]
    answer = cli("evaluate", "--train", training, "--test", *test, "--json").json
    assert answer["fisher"]["w"] == user.controller.analysis.fisher.weights.tolist()
    user.click(user.window.settings.thresholds["weighted"])
    assert list(user.errors().values()) == ["69+2", "23+6", "33+0", "15+2"]


def test_the_classic_files_dropped_together(user, data):
    user.drop(sorted((data / "classic").iterdir()))
    assert "w = [0.00232118, 0.00185177]" in user.parameters() and "0.500185" in user.parameters()
    assert list(user.errors().values()) == ["8+4", "6+6", "0+1", "1+0", "27+2", "31+1"]
    user.press("Ctrl+Z")
    assert user.experiment.training.example == "simulated"


def test_the_form_answers_as_you_type_and_hints_at_metres(user):
    form = user.window.form
    assert user.classify("１７８", "70") == "男" and "0.00123649×178" in form.working.text()
    assert user.classify("1.75", "70") == "?" and "175" in form.working.text()
    assert (
        user.classify("175", "abc") == "?"
        and "abc" in form.working.text()
        and "typed sample" not in user.drawn()
    )
    assert user.classify("230", "150") == "男" and user.panel("decision").plot.box[0][1] > 230


def test_copied_parameters_have_full_precision(user):
    weights = list(map(repr, user.controller.analysis.fisher.weights.tolist()))
    page = user.panel("parameters").page
    page.setFocus()
    user.press("Ctrl+A")
    user.press("Ctrl+C")
    within = user.controller.analysis.fisher.scatters.within.matrix[0].tolist()
    assert f"w = [{', '.join(weights)}]" in QApplication.clipboard().text()
    assert "\t".join(map(repr, within)) in QApplication.clipboard().text()
    user.command("copy parameters")
    assert "\t".join(["Fisher", "w", *weights]) in QApplication.clipboard().text()


def test_each_symbol_has_its_formula_as_a_tooltip(user):
    document = user.panel("parameters").page.document()
    for symbol in ("w", "y0", "G(x)", "N1", "M1", "S1", "Sw", "Sb", "m\u03031", "J(w)", "Σ1"):
        cursor = document.find(f"{symbol} =") if symbol != "G(x)" else document.find(symbol)
        cursor.setPosition(cursor.selectionStart() + 1)
        assert "=" in cursor.charFormat().toolTip(), symbol


def test_zoom_pan_hover_and_pick(user):
    panel = user.panel("decision")
    canvas, whole = panel.canvas, panel.plot.box
    point = user.experiment.training.values[:, 7]
    place = place_on(canvas, point)
    QTest.mouseMove(canvas, place + QPoint(40, 40))
    QTest.mouseMove(canvas, place)
    assert f"身高 {point[0]:g} cm" in QToolTip.text()
    QTest.mouseClick(canvas, LEFT, pos=place)
    assert user.window.tables.key == "samples" and user.panel("samples").view.selected_rows().tolist() == [7]
    wheel = QWheelEvent(
        QPointF(place),
        QPointF(),
        QPoint(),
        QPoint(0, 120),
        Qt.MouseButton.NoButton,
        NO_KEY,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas, wheel)
    zoomed = panel.plot.box
    assert np.diff(zoomed) == pytest.approx(0.8 * np.diff(whole))
    QTest.mousePress(canvas, LEFT, pos=place)
    QTest.mouseMove(canvas, place - QPoint(50, 0))
    QTest.mouseRelease(canvas, LEFT, pos=place - QPoint(50, 0))
    assert panel.plot.box[0][0] > zoomed[0][0]
    user.press("Ctrl+0")
    assert panel.plot.box == whole


def test_sets_are_completed_renamed_and_removed(user, write):
    lines = toy_text("{h} {w}", "").splitlines(keepends=True)
    user.press("Ctrl+I", picking(write("male.txt", "".join(lines[:4]))))
    assert "还没有“女”" in user.panel("results").problems.text()
    user.press("Ctrl+I", picking(write("famale.txt", "".join(lines[4:]))))
    assert user.controller.analysis.fisher.weights == pytest.approx(TOY_W, abs=1e-8)
    user.press("Ctrl+T", picking(write("other.csv", "sex,weight,height\nM,70,1.8\nM,45,1.5\n")))
    user.click_cell(user.window.data.sets, 1)
    user.press("F2", filling("二班"))
    assert user.errors()["二班", "Fisher"] == "1+0" and "换算" in user.window.data.notes.text()
    user.press("Del")
    assert len(user.experiment.sets) == 1


def test_own_training_data_is_not_replaced_unasked(user, toy):
    user.press("Ctrl+I", picking(toy))
    for answer, count in (("取消", 8), ("追加", 16), ("替换", 8)):
        user.press("Ctrl+I", picking(toy), pressing(answer))
        assert len(user.experiment.training) == count


def test_tab_goes_through_the_whole_window_in_reading_order(user):
    user.panel("answer")
    user.press("Ctrl+L")
    visited = []
    while not visited or QApplication.focusWidget() is not visited[0]:
        visited.append(QApplication.focusWidget())
        QTest.keyClick(visited[-1], Qt.Key.Key_Tab)
        assert len(visited) < 60
    window = user.window
    wanted = [
        *window.form.numbers.fields,
        *user.panel("answer").steps.fields.values(),
        window.data.training_button,
    ]
    wanted += [
        window.data.sets,
        window.settings.controls["prior"],
        user.panel("decision").canvas,
        user.panel("results").view,
    ]
    assert [each for each in visited if each in wanted] == wanted


def test_a_test_set_is_completed_by_the_other_class(user, write):
    for name, text in (("boy1.txt", "175 70\n"), ("girl1.txt", "160 50\n")):
        user.press("Ctrl+T", picking(write(name, text)))
    assert cells(user.window.data.sets)[3:] == [["boy1+girl1", "1", "1"]]


def test_a_person_on_the_boundary_is_of_the_second_class(user, toy):
    user.drop([toy])
    assert (user.classify("169", "60.5"), user.classify("169.001", "60.5")) == ("女", "男")

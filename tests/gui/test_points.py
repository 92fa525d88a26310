"""Data that is typed, pasted or generated, as a textbook's exercises have it."""

import docx
import pytest
from PySide6.QtWidgets import QApplication

from tests.gui.user import cells, filling, picking, pressing
from tests.support import MEN, TOY_W, WOMEN

NOTATIONS = [
    "w1 = [170 60; 174 70; 178 66; 182 76]; w2 = [156 48; 160 56; 164 50; 168 58];",
    f"a = {list(map(list, MEN))}\nb = {list(map(list, WOMEN))}",
    f"ω1 = {{{str(MEN)[1:-1]}}}\nω2 = {{{str(WOMEN)[1:-1]}}}",
]


@pytest.mark.parametrize("text", NOTATIONS)
@pytest.mark.parametrize("place", ["Ctrl+L", "Ctrl+1", "Ctrl+4", "Ctrl+5", "Ctrl+7"])
def test_a_point_set_is_pasted_anywhere_in_the_window(user, text, place):
    user.press(place)
    QApplication.clipboard().setText(text)
    user.press("Ctrl+V")
    assert user.controller.analysis.fisher.weights == pytest.approx(TOY_W, abs=1e-8)
    assert len(user.experiment.sets) == 1 and user.experiment.settings.features == ("x₁", "x₂")


def test_points_are_typed_into_a_blank_sheet(user):
    user.command("new points", pressing("确定"))
    user.type("2\n0\n1\n2\n2\n1\n3\n3\n1\n0\n3\n2\n-2\n2\n2\n-1\n-1\nw2\n")
    assert cells(user.window.data.sets) == [["训练集", "3", "3"]] and user.classify("3", "1") == "ω1"
    assert "人" not in user.parameters() and user.panel("decision").plot.axes[0].get_xlabel() == "x₁"


def test_gaussian_samples_are_called_simulated_and_their_recipe_is_in_the_report(user, tmp_path):
    user.command("generate", pressing("确定"))
    ((title, *counts),) = cells(user.window.data.sets)
    assert title == "训练集（模拟）" and int(counts[0]) > 0
    user.press("Ctrl+R", filling(), picking(tmp_path / "r.docx"))
    text = "\n".join(each.text for each in docx.Document(tmp_path / "r.docx").paragraphs)
    assert "随机种子 1" in text and f"协方差 [1 0; 0 1]，{counts[0]} 个样本" in text


def test_the_projection_keeps_its_equal_scales_through_a_change_that_leaves_it_alike(user):
    axes = user.panel("projection").plot.axes[0]
    user.controller.change_settings(methods=("fisher", "bayes", "mse"))
    user.settle()
    across, up = axes.transData.transform((1, 1)) - axes.transData.transform((0, 0))
    assert across == pytest.approx(up)


def test_only_the_classes_that_are_shown_are_generated(user):
    def answer(dialog):
        for count in (4, 2):
            dialog.class_count.setValue(count)
        pressing("确定")(dialog)
        if dialog.isVisible():
            dialog.reject()

    user.command("generate", answer)
    assert len(user.experiment.classes) == 2 and user.experiment.training.sources[0].is_simulated
    assert not user.experiment.training.example


@pytest.mark.parametrize("code", ["0", "2", "-1"])
def test_the_second_sex_is_typed_as_files_code_it(user, code):
    user.command("new")
    user.type(f"160\n50\n{code}\n")
    assert cells(user.window.data.sets) == [["训练集", "0", "1"]]

"""核对答案, with what real programs print."""

import shutil
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from fisher_gui.present.wording.answer_check import saved_answer_verdict
from fisher_gui.storage.project_file import open_example, open_project
from tests.gui.user import picking, type_text
from tests.support import TOY_W

# Each step's right line and its planted mistake, in Octave and in Python.
OCTAVE = {
    "M1": ("m1 = mean(A)'", "m1 = floor(mean(A))'"),
    "M2": ("m2 = mean(B)'", "m2 = sum(B)' / rows(A)"),
    "S1": ("S1 = (A - m1')' * (A - m1')", "S1 = A' * A"),
    "S2": ("S2 = (B - m2')' * (B - m2')", "S2 = (B - m1')' * (B - m1')"),
    "Sw": ("Sw = S1 + S2", "Sw = S1"),
    "Sb": ("Sb = (m1 - m2) * (m1 - m2)'", "Sb = (m1 + m2) * (m1 - m2)'"),
    "w": ("w = inv(Sw) * (m1 - m2)", "w = (1 ./ Sw) * (m1 - m2)"),
    "threshold": ("y0 = w' * (m1 + m2) / 2", "y0 = w' * (m1 + m2)"),
}
PYTHON = {
    "M1": ("u1 = A.mean(0)", "u1 = A.sum(0) / len(B)"),
    "M2": ("u2 = B.mean(0)", "u2 = B.sum(0) / len(A)"),
    "S1": ("s1 = (A - u1).T @ (A - u1)", "s1 = A.T @ A"),
    "S2": ("s2 = (B - u2).T @ (B - u2)", "s2 = (B - u1).T @ (B - u1)"),
    "Sw": ("S_w = s1 + s2", "S_w = s1 - s2"),
    "Sb": ("S_b = np.outer(u1 - u2, u1 - u2)", "S_b = np.outer(u1, u2)"),
    "w": ("W = np.linalg.inv(S_w) @ (u1 - u2)", "W = S_w @ (u1 - u2)"),
    "threshold": ("w0 = -W @ (u1 + u2) / 2", "w0 = -W @ (u1 - u2) / 2"),
}


def output_of(language, mistake, folder):
    steps = OCTAVE if language == "octave" else PYTHON
    lines = [wrong if symbol == mistake else right for symbol, (right, wrong) in steps.items()]
    if language == "octave":
        command = ["octave-cli", "-q", "--eval", "A = load('A.txt'); B = load('B.txt');\n" + "\n".join(lines)]
    else:
        lines = [f"{line}; print('{(name := line.split()[0])} =', {name})" for line in lines]
        start = "import numpy as np; A, B = np.loadtxt('A.txt'), np.loadtxt('B.txt')\n"
        command = [sys.executable, "-c", start + "\n".join(lines)]
    return subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True).stdout


def marks(panel):
    return [label.text() for label in panel.steps.marks.values()][:8]


@pytest.mark.parametrize("language", ["octave", "python"])
def test_a_mistake_planted_at_each_step_is_the_one_that_is_blamed(user, tmp_path, language):
    if language == "octave" and not shutil.which("octave-cli"):
        pytest.skip("Octave is not installed")
    training = user.experiment.training
    for label, name in enumerate("AB"):
        np.savetxt(tmp_path / f"{name}.txt", training.values.T[training.labels == label])
    user.press("Ctrl+8")
    panel = user.panel("answer")
    for at, mistake in enumerate([*OCTAVE, None]):
        QApplication.clipboard().setText(output_of(language, mistake, tmp_path))
        user.press("Ctrl+V")
        assert marks(panel)[: at + 1] == (["正确"] * at + ["有误"])[:8] and marks(panel).count("有误") <= 1, (
            mistake
        )
        assert ("MATLAB: " in panel.verdict.text()) == bool(mistake) and "→ Sw" in panel.taken.text()
    errors = user.errors()
    assert (
        panel.finding.text().endswith("都正确。")
        and errors["test1（模拟）", "我的答案"] == errors["test1（模拟）", "Fisher"]
    )


def test_a_typed_answer_is_checked_drawn_and_saved(user, tmp_path):
    user.press("Ctrl+8")
    user.type("0.0012 0.0003\n0.2400\n")
    panel = user.panel("answer")
    assert marks(panel)[-2:] == ["正确", "有误"]
    assert user.drawn()["typed"] @ [0.0012, 0.0003] == pytest.approx(0.24)
    user.type("1")
    assert not any(marks(panel)) and not panel.finding.isVisible()
    user.press("Backspace")
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    user.click(panel.clear_button)
    assert "typed" not in user.drawn()
    user.press("Ctrl+Z")
    user.press("Ctrl+O", picking(tmp_path / "lab.fisher"))
    assert panel.steps.fields["threshold"].text() == "0.2400" and marks(panel)[-1] == "有误"


def test_bad_text_gets_a_message_and_loses_nothing(user):
    panel = user.panel("answer")
    user.fill(panel.steps.fields["Sw"], "1 2 3\n")
    assert "应有 4 个数" in panel.verdict.text()
    user.fill(panel.steps.fields["Sb"], "1 x\n")
    assert "不是有效的数字" in panel.problem.text()
    QApplication.clipboard().setText("error: no such file")
    user.click(panel.paste_button)
    assert "没有找到" in panel.problem.text() and panel.steps.fields["Sw"].text() == "1 2 3"


def test_one_pasted_step_joins_those_that_were_typed(user):
    panel = user.panel("answer")
    user.fill(panel.steps.fields["M1"], "175.0 67.23")
    QApplication.clipboard().setText("w = [0.001236 0.0003019]")
    user.press("Ctrl+V")
    assert marks(panel) == ["正确", *[""] * 5, "正确", ""]


def test_an_answer_is_checked_against_the_features_of_now_while_slow_work_goes_on(user):
    panel = user.panel("answer")
    user.controller.change_settings(
        features=("身高",),
        methods=("fisher", "bayes", "perceptron"),
        leave_one_out=True,
    )
    for symbol, text in (("w", "1"), ("threshold", "168.7")):
        type_text(panel.steps.fields[symbol], text)
    panel.check_button.click()
    user.controller.stop_slow_work()
    user.settle()
    assert panel.finding.text().endswith("都正确。")


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("first", [0, 1])
def test_an_answer_in_another_order_is_drawn_the_right_way_round(user, toy, first, order):
    user.drop([toy])
    sign, means = (1, -1)[first], [[176, 68], [162, 53]]
    weights = [sign * value for value in TOY_W][::order]
    QApplication.clipboard().setText(f"m1 = {means[first][::order]}\nw = {weights}\ny0 = {sign * 11.871606}")
    user.click(user.panel("answer").paste_button)
    assert user.errors()["训练集", "我的答案"] == "0+0"


@pytest.mark.parametrize(("sign", "is_right"), [(-1, True), (1, False)])
def test_a_threshold_moves_away_from_the_likelier_class(user, toy, sign, is_right):
    user.drop([toy])
    user.fill(user.window.settings.controls["priors"], "0.9\n")
    threshold = np.dot(TOY_W, [169, 60.5]) + sign * np.log(0.9 / 0.1) / (8 - 2)
    user.press("Ctrl+8")
    user.type(f"{TOY_W[0]} {TOY_W[1]}\n{threshold:.6f}\n")
    assert (marks(user.panel("answer"))[-1] != "有误") == is_right


def test_the_copied_line_writes_a_file_that_is_checked_when_dropped(user, tmp_path):
    training = user.experiment.training
    for label, name in enumerate("AB"):
        np.savetxt(tmp_path / f"{name}.txt", training.values.T[training.labels == label][::2])
    panel = user.panel("answer")
    user.click(panel.save_line.python_button)
    lines = ["import numpy as np; A, B = np.loadtxt('A.txt'), np.loadtxt('B.txt'); secret = 987654.321"]
    lines += [*(right for right, _wrong in PYTHON.values()), QApplication.clipboard().text()]
    subprocess.run([sys.executable, "-c", "\n".join(lines)], cwd=tmp_path, check=True)
    user.panel("parameters")
    user.drop([tmp_path / "answer.npz"])
    assert panel.isVisible() and marks(panel) == ["正确"] * 8 and len(user.experiment.sets) == 3
    assert "328 个样本中的 164 个" in panel.verdict.text()
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    (working,) = open_project(tmp_path / "lab.fisher").experiment.workings.values()
    assert "987654" not in str(working)
    user.click(panel.clear_button)
    user.press("Ctrl+S")
    user.press("Ctrl+Z")
    assert marks(panel) == ["正确"] * 8


def test_a_block_with_an_odd_name_is_listed_and_can_be_assigned_and_moved(user, toy):
    user.drop([toy])
    panel = user.panel("answer")
    QApplication.clipboard().setText("m1 = 176 68\nfx = 0.06123 0.02987")
    user.click(panel.paste_button)
    assert panel.finding.text().startswith("还不能判断") and "fx" in panel.unread.text()
    user.pick(panel.steps.choosers["M2"].menu(), "fx：0.06123 0.02987")
    assert marks(panel)[:2] == ["正确", "有误"] and not panel.unread.isVisible()
    user.pick(panel.steps.choosers["w"].menu(), "fx：0.06123 0.02987")
    assert marks(panel) == ["正确", *[""] * 5, "有误", ""] and "fx → w" in panel.taken.text()


def test_three_classes_have_their_own_steps(user):
    user.controller.adopt(open_example("iris"))
    panel = user.panel("answer")
    # Fisher's first direction and the eigenvalues, as R's MASS::lda gives them.
    QApplication.clipboard().setText(
        "eigenvalues = 32.1919 0.285391\nW = 0.829378 1.534473 -2.201212 -2.810460"
    )
    user.click(panel.paste_button)
    assert list(panel.steps.fields) == ["M1", "M2", "M3", "Sw", "Sb", "eigenvalues", "directions"]
    assert marks(panel) == [*[""] * 5, "正确", "正确"]


def test_the_report_judges_the_answer_that_is_in_the_results(user, toy):
    user.drop([toy])
    user.controller.change_settings(methods=("fisher", "mse"))
    panel = user.panel("answer")
    QApplication.clipboard().setText(f"w = {list(TOY_W)}\ny0 = 11.871606")
    user.click(panel.paste_button)
    user.controller.focus_on("mse")
    user.fill(panel.vector.field, "1 2 -100\n")
    user.controller.focus_on("fisher")
    user.settle()
    assert user.errors()["训练集", "我的答案"] == "0+4"
    assert "不一致" in saved_answer_verdict(user.controller.analysis)[0]
    user.controller.focus_on("typed")
    user.settle()
    user.click(panel.vector.clear_button)
    assert user.errors()["训练集", "我的答案"] == "0+0"
    assert "都正确" in saved_answer_verdict(user.controller.analysis)[0]


def test_undo_goes_back_through_what_was_typed(user):
    user.press("Ctrl+8")
    user.type("0.0012 0.0003\n0.5002\n")
    fields = user.panel("answer").steps.fields
    for left in (["0.0012 0.0003", ""], ["", ""]):
        user.press("Ctrl+Z")
        assert [fields[symbol].text() for symbol in ("w", "threshold")] == left


def test_each_rule_keeps_its_own_a(user, toy):
    user.drop([toy])
    user.controller.change_settings(methods=("perceptron", "mse"))
    field, typed = user.panel("answer").vector.field, {"mse": "1 2 -300", "perceptron": "1 0 -169"}
    for method, text in typed.items():
        user.controller.focus_on(method)
        user.settle()
        user.fill(field, text + "\n")
    user.controller.focus_on("mse")
    assert field.text() == typed["mse"]

"""What is typed is kept, or refused with its reason while the text is still there."""

from unittest.mock import Mock

import docx
import pytest
from PySide6.QtWidgets import QLabel, QLineEdit

from fisher_gui.core.options import PRIORS
from fisher_gui.gui.app import before_shutdown
from fisher_gui.storage.project_file import open_project
from tests.gui.user import filling, picking, pressing
from tests.support import toy_text


@pytest.mark.parametrize("text", ["0.3/0", "0/0", "0.3/", "1/1e-40", "1/1e-320", "0.5 1/0"])
def test_a_prior_that_is_no_number_gets_a_sentence_and_changes_nothing(user, text):
    before, settings = user.experiment, user.window.settings
    user.fill(settings.controls["priors"], f"{text}\n")
    assert f"“{text.split()[-1]}”不是有效的数字" in settings.notes["priors"].text()
    assert user.experiment is before


@pytest.mark.parametrize("text", ["1/4", "25%", "1/4 75%"])
def test_a_prior_may_be_a_fraction(user, text):
    user.fill(user.window.settings.controls["priors"], f"{text}\n")
    assert user.experiment.settings.options[PRIORS] == (0.25, 0.75)


@pytest.mark.parametrize(
    "texts",
    [
        {"w": "0.0012 0.0003", "threshold": "0.24"},
        {"w": "0.0012"},
        {"Sw": "1 x", "threshold": "1e"},
        {"w": "1 1", "threshold": "1.5e35"},
        {"w": "999e99 1e-99", "threshold": "-999e99"},
        {"w": "0 0", "threshold": "nan"},
    ],
)
def test_an_answer_that_was_never_checked_is_saved(user, tmp_path, texts):
    panel = user.panel("answer")
    for symbol, text in texts.items():
        user.fill(panel.steps.fields[symbol], text)
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    user.press("Ctrl+N")
    assert not any(field.text() for field in panel.steps.fields.values())
    user.press("Ctrl+O", picking(tmp_path / "lab.fisher"))
    assert {symbol: field.text() for symbol, field in panel.steps.fields.items() if field.text()} == texts


def test_an_answer_for_other_ticks_is_saved_too(user, tmp_path):
    panel, weight = user.panel("answer"), user.window.features.ticks.boxes["体重"]
    user.fill(panel.steps.fields["w"], "1 2")
    user.click(weight)
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    user.press("Ctrl+O", picking(tmp_path / "lab.fisher"))
    user.click(weight)
    assert panel.steps.fields["w"].text() == "1 2"


def test_an_answer_is_saved_before_there_is_data_to_check_it_against(user, tmp_path):
    user.press("Ctrl+N")
    user.press("Ctrl+8")
    user.type("1 2\n3\n")
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    assert list(open_project(tmp_path / "lab.fisher").experiment.workings.values()) == [
        {"w": "1 2", "threshold": "3"}
    ]


def test_closing_asks_about_a_half_typed_answer(user):
    said = []
    user.press("Ctrl+8")
    user.type("0.00x")
    user.press("Ctrl+Q", pressing("取消", said))
    assert "还没有保存" in said[0] and user.window.isVisible()


def test_an_unreadable_answer_does_not_stop_the_report(user, tmp_path):
    def with_answer(dialog):
        dialog.parts["answer"].setChecked(True)
        pressing("确定")(dialog)

    user.press("Ctrl+8")
    user.type("1 2\n")
    user.press("Ctrl+R", with_answer, pressing("取消"))
    user.type("x")
    user.press("Ctrl+R", filling(), picking(tmp_path / "report.docx"))
    assert docx.Document(tmp_path / "report.docx").tables


def test_redo_after_typing_keeps_what_was_typed(user):
    user.click(user.window.settings.thresholds["prior"])
    user.press("Ctrl+Z")
    user.fill(user.window.settings.controls["priors"], "0.25")
    user.command("redo")
    assert user.experiment.settings.options[PRIORS] == (0.25, 0.75)


def test_a_number_that_is_being_typed_in_the_plan_is_saved(user, tmp_path):
    user.fill(user.panel("trials").repeats, "7")
    user.press("Ctrl+S", picking(tmp_path / "lab.fisher"))
    assert open_project(tmp_path / "lab.fisher").experiment.plan.repeats == 7


def test_saving_and_closing_ask_about_a_row_that_was_not_added(user, tmp_path):
    said = []
    user.press("Ctrl+N")
    user.type("170\n60\n1")
    user.press("Ctrl+S", pressing("添加", said), picking(tmp_path / "lab.fisher"))
    assert open_project(tmp_path / "lab.fisher").experiment.training.values.tolist() == [[170], [60]]
    user.type("165\n")
    user.press("Ctrl+Q", pressing("取消", said))
    assert "170" in said[0] and "165" in said[1] and user.window.isVisible()
    user.press("Ctrl+S", pressing("放弃"))
    assert user.panel("samples").entry.numbers.texts == ["", ""] and len(user.experiment.training) == 1


def test_a_shutdown_waits_for_a_row_that_was_not_added(user):
    user.press("Ctrl+N")
    user.type("170")
    session = Mock(allowsInteraction=lambda: False)
    before_shutdown(session)
    session.cancel.assert_called_once()


@pytest.mark.parametrize(
    ("command", "refused", "reason", "accepted"),
    [
        ("classes", ["甲", "甲"], "不能相同", ["甲", "乙"]),
        ("rename", ["training"], "已被使用", ["期末"]),
        ("class", ["男"], "不能相同", ["丙"]),
        ("column", ["身高"], "已被使用", ["鞋码"]),
        ("column", [" "], "为空", ["鞋码"]),
        ("split", ["1%"], "会是空的", ["50%"]),
    ],
)
def test_a_refused_form_stays_open_with_its_texts(user, toy, write, command, refused, reason, accepted):
    user.drop([toy, write("test.csv", toy_text())])
    user.click_cell(user.window.data.sets, 1)
    before = user.experiment

    def answer(dialog):
        filling(*refused)(dialog)
        assert dialog.isVisible() and user.experiment is before
        assert [field.text() for field in dialog.findChildren(QLineEdit)][: len(refused)] == refused
        assert any(reason in label.text() and label.isVisible() for label in dialog.findChildren(QLabel))
        filling(*accepted)(dialog)

    user.command(command, answer)
    assert user.experiment is not before


def test_the_names_of_many_classes_fit_a_small_screen(user):
    user.command("new points", filling("2", "60"))

    def answer(dialog):
        filling("ω2")(dialog)
        last = dialog.findChildren(QLineEdit)[-1]
        user.window.focusWidget().clearFocus()
        dialog.activateWindow()
        last.setFocus()
        user.qtbot.waitUntil(lambda: not last.visibleRegion().isEmpty())
        assert dialog.height() < 680
        filling("甲")(dialog)

    user.command("classes", answer)
    assert user.experiment.class_names[:2] == ["甲", "ω2"]

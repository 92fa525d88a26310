import re

import docx
import openpyxl
import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QComboBox, QLabel, QMenu, QTextBrowser

from fisher_gui.model import edits
from fisher_gui.model.project import Project
from fisher_gui.present.tables.table import cell_text
from tests.gui.user import cells, filling, picking, pressing
from tests.support import HOSTILE_NAMES, random_experiment, toy_text


def without_auc(row):
    return row[:15] + row[16:]


def test_the_report_has_the_numbers_on_screen(user, data, tmp_path):
    user.drop(sorted((data / "classic").iterdir()))
    user.classify("178", "70\n")
    user.classify("165", "56\n")
    user.classify("150", "40")
    user.press("Ctrl+R", filling("王五", "2024001"), picking(tmp_path / "report"))
    report = docx.Document(tmp_path / "report.docx")
    rows = [[cell.text for cell in row.cells] for table in report.tables for row in table.rows]
    for shown in cells(user.panel("results").view):
        assert [shown[at] for at in (0, 1, 4, 5, 9, 10, 12, 13, 15, 16)] in rows
        assert [shown[at] for at in (0, 1, 2, 3, 6, 7, 8, 11, 14)] in [row[:-1] for row in rows]
    assert ["1", "178", "70", "男", "0.04261", "男", "0.9944"] in rows and [
        "2",
        "165",
        "56",
        "女",
        "-0.01349",
        "女",
        "0.1876",
    ] in rows
    assert not any(row[1:3] == ["150", "40"] for row in rows)
    assert "王五" in report.paragraphs[1].text and user.project.author.number == "2024001"


def test_tables_export_and_copy_as_shown(user, tmp_path):
    shown = cells(user.panel("results").view)
    user.command("results", picking(tmp_path / "r.xlsx"))
    for row, written in zip(
        shown, list(openpyxl.load_workbook(tmp_path / "r.xlsx").active.values)[1:], strict=True
    ):
        assert [*map(str, written[:5]), f"{written[5]:.2%}", f"{written[6]:.4f}"] == row[:7]
    user.command("results", picking(tmp_path / "r.csv"))
    user.press("Ctrl+Shift+T")
    copied = QApplication.clipboard().mimeData()
    assert [without_auc(line.split("\t")) for line in copied.text().splitlines()[1:]] == shown
    assert [
        without_auc(line.split(",")) for line in (tmp_path / "r.csv").read_text("utf-8").splitlines()[1:]
    ] == shown
    assert copied.html().count("<tr>") == 7


@pytest.mark.parametrize(
    ("view", "name", "start"),
    [("decision", "a.png", b"\x89PNG"), ("projection", "a.svg", b"<?xml"), ("roc", "a.pdf", b"%PDF")],
)
def test_figures_export_and_copy(user, tmp_path, view, name, start):
    user.panel(view)
    user.press("Ctrl+E", picking(tmp_path / name))
    assert (tmp_path / name).read_bytes().startswith(start)
    user.press("Ctrl+Shift+C")
    assert QApplication.clipboard().image().width() >= 2250


def test_scripts_and_batch(user, write, tmp_path):
    user.command("matlab", picking(tmp_path / "lab"))
    assert len((tmp_path / "lab_m_data.txt").read_text().splitlines()) == 752
    people = write("people.txt", "178 70\n165 56\n")
    user.press("Ctrl+B", picking(people), picking(tmp_path / "out.csv"))
    assert [line.split(",")[2] for line in (tmp_path / "out.csv").read_text("utf-8").splitlines()] == [
        "Fisher 判为",
        "男",
        "女",
    ]


def test_an_input_file_is_not_overwritten_unasked(user, toy):
    user.drop([toy])
    said = []
    user.command("samples", picking(toy), pressing("是(&Y)"), pressing("取消", said))
    assert "读入的数据文件" in said[0] and toy.read_text("utf-8") == toy_text()


def test_an_export_never_uses_results_that_are_out_of_date(user, tmp_path):
    user.controller.start_over(Project.of(random_experiment(1, 100_000)))
    user.settle()
    user.controller.change_settings(priors=(0.9, 1 - 0.9))
    assert not user.controller.is_current
    user.command("results", picking(tmp_path / "r.csv"))
    lines = (tmp_path / "r.csv").read_text("utf-8").splitlines()[1:]
    assert [without_auc(line.split(",")) for line in lines] == cells(user.panel("results").view)


@pytest.mark.parametrize("name", [*HOSTILE_NAMES, "A&B"])
def test_names_show_as_typed(user, name):
    experiment = edits.rename_set(random_experiment(1, names=[name, "x"]), 1, name)
    user.controller.start_over(Project.of(edits.rename_classes(experiment, name, "other")))
    user.click_cell(user.window.data.sets, 1)
    assert user.classify("9", "9") == name
    assert user.parameters().count(name) >= 4 and (name, "Fisher") in user.errors()
    assert user.window.features.ticks.boxes[name].text() == name.replace("&", "&&")
    axes = user.panel("decision").plot.axes[0]
    assert axes.get_title() == axes.get_xlabel() == name and not axes.title.get_parse_math()
    user.command("copy table")
    copied = QApplication.clipboard().mimeData()
    assert "<b>" not in copied.html() and not re.search(r"(^|[^\"]\t|\n)=", copied.text())
    assert cell_text(user.panel("results").view.table.rows[-1][0]) == name


def test_english_keeps_the_work_and_translates_everything(user, toy):
    user.drop([toy])
    user.classify("165", "56")
    user.command("en")
    window = user.window
    assert window.form.verdict.text() == "女 Female" and user.errors()["Training", "Fisher"] == "0+0"
    user.click(window.settings.more)
    for key in ("projection", "roc", "samples", "comparison", "answer"):
        user.panel(key)
    root = window.centralWidget()
    texts = [each.text() for kind in (QLabel, QAbstractButton) for each in root.findChildren(kind)]
    texts += [each.currentText() for each in root.findChildren(QComboBox)] + [user.parameters()]
    texts += [action.text() for menu in window.menus.findChildren(QMenu) for action in menu.actions()]
    # 性别 is the file's own heading.
    assert set(re.findall("[\u4e00-\u9fff]", "".join(texts))) == set("男女中文语言性别")
    user.command("zh")
    user.press("Ctrl+Z")
    assert user.experiment.training.example and "训练集（模拟）" in cells(window.data.sets)[0]


def test_f1_opens_the_guide_with_its_pictures(user):
    user.press("F1")
    (guide,) = (each for each in user.window.findChildren(QTextBrowser) if each.searchPaths())
    pictures = re.findall(r'<img src="([^"]+)"', guide.toHtml())
    assert "四步完成实验" in guide.toPlainText() and len(pictures) == 3
    pages = set(re.findall(r'href="([^"]+)"', guide.toHtml()))
    assert len(pages) == 5
    for page in pages:
        guide.anchorClicked.emit(QUrl(page))
        assert "回到使用指南" in guide.toPlainText()
        pictures += re.findall(r'<img src="([^"]+)"', guide.toHtml())
    assert all(guide.loadResource(2, name) for name in pictures)


def test_the_student_ticks_what_goes_into_the_report(user, tmp_path):
    def choose(dialog):
        for key in ("method", "matlab", "roc"):
            QTest.keyClick(dialog.parts[key], Qt.Key.Key_Space)
        QTest.keyClick(dialog.trials[0]["repeats"], Qt.Key.Key_Space)
        pressing("确定")(dialog)

    user.press("Ctrl+R", choose, picking(tmp_path / "r.docx"))
    text = "\n".join(each.text for each in docx.Document(tmp_path / "r.docx").paragraphs)
    assert "重复随机划分" in text and "ROC 曲线" in text and "实验原理" not in text and "附录" not in text

"""Small screens, the lecture view, and the habits of a well-mannered window."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QObject, QUrl, Slot
from PySide6.QtGui import QAccessible, QDesktopServices
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QTabBar,
    QWidget,
)

from tests.gui.user import picking, pressing
from tests.support import toy_text

# What is left for the window beside a title and a task bar, at 1024×768 and at 1366×768 with 125%.
SIZES = [(1024, 700), (1093, 550)]
PAGES = [
    "projection",
    "roc",
    "trials",
    "samples",
    "comparison",
    "answer",
    "decision",
    "results",
    "parameters",
]


def clipped(window):
    """Controls and one-line texts that are narrower than their text, or cut by what they are in."""
    found = []
    for widget in window.findChildren(QWidget):
        is_text = isinstance(widget, QAbstractButton) or (
            isinstance(widget, QLabel) and not widget.wordWrap()
        )
        if not (is_text and widget.isVisible() and widget.text()):
            continue
        shown = widget.visibleRegion().boundingRect().width()
        if shown and shown < max(
            map(widget.fontMetrics().horizontalAdvance, widget.text().replace("&", "").split("\n"))
        ):
            found.append(widget.text())
    found += [
        bar.tabText(0)
        for bar in window.findChildren(QTabBar)
        if bar.sizeHint().width() > bar.width() and bar.isVisible()
    ]
    areas = (area for area in window.findChildren(QScrollArea) if area.isVisible())
    return found + [area.widget() for area in areas if area.horizontalScrollBar().isVisible()]


@pytest.mark.parametrize("language", ["zh", "en"])
@pytest.mark.parametrize("size", SIZES)
def test_all_five_parts_are_usable_on_a_small_screen(user, write, size, language):
    user.drop(
        [
            write("a.csv", toy_text() + "57,166,男\n"),
            write("test1.csv", toy_text()),
            write("test2.csv", toy_text()),
        ]
    )
    user.command(language)
    window = user.window
    window.resize(*size)
    user.click(window.settings.more)
    user.classify("165", "56\n")
    for page in PAGES:
        user.panel(page)
        assert not clipped(window) and window.size().toTuple() == size, page
    results, plot = user.panel("results"), user.panel("decision").plot
    view, last = results.view, results.view.model().index(3, 13)
    assert results.problems.isVisible() and results.problems.height() < 25
    assert view.viewport().rect().contains(view.visualRect(last)) and not view.horizontalScrollBar().maximum()
    assert plot.axes[0].bbox.width > 230 and plot.axes[0].bbox.height > 170
    assert all(
        part.visibleRegion().boundingRect().height() > 100
        for part in (window.data, window.form, window.details)
    )


@pytest.mark.parametrize("size", SIZES)
def test_iris_on_a_small_screen(user, size):
    user.command("iris")
    user.window.resize(*size)
    for page in PAGES:
        user.panel(page)
        # The row of entry fields slides along as it is typed into.
        assert page == "samples" or not clipped(user.window), page
    user.controller.change_settings(
        classes=("versicolor", "virginica"), methods=("fisher", "bayes", "perceptron")
    )
    user.click(user.window.settings.more)
    assert not clipped(user.window)
    user.press("Ctrl+Z")
    results = user.panel("results")
    user.click_cell(results.view, 0)
    assert results.confusion.isVisible() and not results.confusion.horizontalScrollBar().maximum()


def test_in_a_smaller_window_one_side_shows_at_a_time(user):
    window = user.window
    window.resize(910, 470)
    user.settle()
    assert window.form.isVisible() and not window.data.isVisible() and window.figures.width() > 550
    user.click(window.workspace.side_button)
    assert window.data.isVisible() and not window.form.isVisible()


def test_one_key_gives_the_figure_the_whole_screen(user):
    canvas = user.panel("decision").canvas
    before = canvas.plot.axes[0].title.get_window_extent().height
    user.press("F11")
    assert user.window.isFullScreen() and canvas.width() > 0.95 * user.window.width()
    assert canvas.plot.axes[0].title.get_window_extent().height > 1.2 * before
    user.press("Ctrl+2")
    assert user.window.figures.key == "projection"
    user.press("Esc")
    assert not user.window.isFullScreen() and user.window.form.isVisible()


def test_every_control_has_an_accessible_name(user):
    user.command("iris")
    user.click(user.window.settings.more)
    for page in PAGES:
        user.panel(page)
    kinds = (QAbstractButton, QLineEdit, QComboBox, QAbstractSpinBox)
    controls = [each for kind in kinds for each in user.window.centralWidget().findChildren(kind)]
    own = [each for each in controls if each.isVisible() and not isinstance(each.parent(), (*kinds, QTabBar))]
    names = [
        each.accessibleName() or QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        for each in own
    ]
    assert len(names) > 30 and all(any(letter.isalpha() for letter in name) for name in names)


def test_an_export_is_named_for_its_set_and_offers_to_open(user, tmp_path):
    class Desktop(QObject):
        @Slot(QUrl)
        def open(self, url):
            opened.append(url.toLocalFile())

    def accept_the_name(dialog):
        dialog.setDirectory(str(tmp_path))
        dialog.findChild(QLineEdit, "fileNameEdit").setText(offered[0])
        dialog.accept()

    opened, offered, desktop = [], [], Desktop()
    QDesktopServices.setUrlHandler("file", desktop, "open")
    user.click_cell(user.window.data.sets, 1)
    user.press(
        "Ctrl+E",
        lambda dialog: (
            offered.append(dialog.findChild(QLineEdit, "fileNameEdit").text()),
            accept_the_name(dialog),
        ),
    )
    user.click(user.window.open_button)
    QDesktopServices.unsetUrlHandler("file")
    assert opened == [(tmp_path / "test1（模拟）-决策面.png").as_posix()]


def test_a_save_that_fails_offers_another_place(user, toy, tmp_path):
    (folder := tmp_path / "stick").mkdir()
    user.press("Ctrl+S", picking(folder / "lab.fisher"))
    (folder / "lab.fisher").unlink()
    folder.rmdir()
    user.drop([toy])
    user.press("Ctrl+S", pressing("另存为…"), picking(tmp_path / "again.fisher"))
    assert (tmp_path / "again.fisher").exists() and not user.window.document.modified


def test_the_form_answers_before_matplotlib_is_loaded():
    program = """
import sys
from fisher_gui.gui.app import create_application, open_window
application, window = create_application(), open_window()
window.form.numbers.fill(["180", "75"])
assert window.form.verdict.text() == "\\u7537" and "matplotlib" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0


def test_dialogs_fit_the_screen_with_the_most_classes(user, write):
    rows = "".join(f"{row % 7}.5,{row % 11}.2,类别名称{row % 20}\n" for row in range(100))
    heights = []

    def measure(dialog):
        user.settle()
        heights.append(dialog.frameGeometry().height())
        dialog.reject()

    user.drop([write("a.csv", "长,宽,类别\n" + rows)])
    # Each of a test set's codes gets a control for its class.
    user.drop([write("test.csv", "长,宽,类别\n" + rows.replace("类别名称", "10"))], measure)
    for command in ("classes", "report", "review"):
        user.command(command, measure)
    assert len(heights) == 4 and max(heights) <= 700

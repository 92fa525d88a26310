"""Drives the window with real keys and clicks, and answers its dialogs."""

import re
import threading

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QInputMethodEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QCheckBox, QFileDialog, QLineEdit, QRadioButton

from fisher_gui.gui.dialogs.waiting import WaitingDialog
from fisher_gui.gui.jobs import Job, Task
from fisher_gui.i18n import _

LEFT, NO_KEY = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.NoModifier


def type_text(widget, text):
    if text.isascii():
        QTest.keyClicks(widget, text)
    else:
        event = QInputMethodEvent()
        event.setCommitString(text)
        QApplication.sendEvent(widget, event)


def pressing(title, said=None):
    """An answer to a dialog. A message box's text goes into the list `said`."""

    def answer(dialog):
        if said is not None:
            said.append(dialog.text())
        (button,) = (each for each in dialog.findChildren(QAbstractButton) if each.text() == title)
        QTest.mouseClick(button, LEFT)

    return answer


def picking(*paths):
    def answer(dialog):
        assert isinstance(dialog, QFileDialog), dialog
        dialog.setDirectory(str(paths[0].parent))
        field = dialog.findChild(QLineEdit, "fileNameEdit")
        field.setText(paths[0].name if len(paths) == 1 else " ".join(f'"{path.name}"' for path in paths))
        dialog.accept()

    return answer


def filling(*texts):
    def answer(dialog):
        for field, text in zip(dialog.findChildren(QLineEdit), texts, strict=False):
            field.selectAll()
            type_text(field, text)
        pressing("确定")(dialog)

    return answer


def choosing(user, *choices, questions=None):
    """An answer to the preview: each choice is a control's name and the text to pick in it."""

    def answer(dialog):
        assert questions is None or questions in dialog.questions.text()
        for control, text in choices:
            user.select(dialog.controls[control], text)
        pressing("确定")(dialog)

    return answer


class User:
    def __init__(self, qtbot, window):
        self.qtbot, self.window, self.controller = qtbot, window, window.controller
        self.answers, self._answered = [], []
        self.otherwise = None  # answers any dialog that has no answer of its own
        self._timer = QTimer(interval=5)
        self._timer.timeout.connect(self._answer)
        self._timer.start()
        window.showNormal()
        window.resize(1366, 700)
        self.settle()

    def _answer(self):
        dialog = QApplication.activeModalWidget()
        if (
            dialog is None
            or isinstance(dialog, WaitingDialog)
            or any(dialog is each for each in self._answered)
        ):
            return
        self._answered.append(dialog)
        # From a timer of its own, since this one doesn't fire again while a nested dialog is open.
        QTimer.singleShot(0, lambda: self._give(dialog))

    def _give(self, dialog):
        try:
            if self.otherwise and not self.answers:
                self.answers.append(self.otherwise)
            assert self.answers, f"unexpected dialog: {dialog.windowTitle()} {getattr(dialog, 'text', str)()}"
            self.answers.pop(0)(dialog)
        except BaseException:
            dialog.reject()
            raise

    def settle(self):
        for _round in range(2):
            # With no window manager, nothing else gives the focus back after a dialog.
            self.window.activateWindow()
            QApplication.processEvents()
            jobs = self.window.findChildren(Job)
            self.qtbot.waitUntil(lambda jobs=jobs: all(job.fraction is None for job in jobs), timeout=60_000)
        QApplication.processEvents()
        assert not self.answers, "a dialog did not open"

    def leave(self):
        self.otherwise = None
        self.controller.drafts.clear()
        self.window.tools.finish_typing()
        is_asked = self.window.isVisible() and self.window.document.modified
        self.answers = [pressing(_("不保存"))] if is_asked else []
        self.window.close()
        self._timer.stop()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.clipboard().clear()
        for thread in threading.enumerate():
            if isinstance(thread, Task):
                thread.join(10)
                assert not thread.is_alive()

    @property
    def experiment(self):
        return self.controller.experiment

    @property
    def project(self):
        return self.controller.project

    def press(self, keys, *answers):
        self.answers += answers
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))
        self.settle()

    def type(self, text):
        """Into whatever has the focus; a line break is Enter."""
        for at, part in enumerate(text.split("\n")):
            if at:
                QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Return)
            type_text(QApplication.focusWidget(), part)
        self.settle()

    def fill(self, field, text):
        self.settle()
        field.setFocus()
        field.selectAll()
        self.type(text)

    def click(self, widget, *answers):
        self.answers += answers
        on_mark = isinstance(widget, QCheckBox | QRadioButton)
        QTest.mouseClick(
            widget, LEFT, pos=QPoint(8, widget.height() // 2) if on_mark else widget.rect().center()
        )
        self.settle()

    def click_cell(self, view, row, column=0, modifier=NO_KEY):
        index = view.model().index(row, column)
        view.scrollTo(index)
        view.setFocus()
        QTest.mouseClick(view.viewport(), LEFT, modifier, view.visualRect(index).center())
        self.settle()

    def select(self, combo, text):
        combo.showPopup()
        combo.view().setCurrentIndex(
            combo.model().index(combo.findText(text, Qt.MatchFlag.MatchStartsWith), 0)
        )
        QTest.keyClick(combo.view(), Qt.Key.Key_Return)
        combo.window().activateWindow()
        QApplication.processEvents()

    def command(self, name, *answers):
        self.answers += answers
        action = self.window.menus.commands[name]
        assert action.isEnabled()
        action.trigger()
        self.settle()

    def pick(self, menu, text, *answers):
        self.answers += answers
        menu.popup(QPoint())
        (action,) = (each for each in menu.actions() if each.text().startswith(text))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def drop(self, paths, *answers):
        self.answers += answers
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in paths])
        for kind, place in ((QDragEnterEvent, QPoint(600, 200)), (QDropEvent, QPointF(600, 200))):
            QApplication.sendEvent(self.window, kind(place, Qt.DropAction.CopyAction, data, LEFT, NO_KEY))
        self.settle()

    def panel(self, key):
        window = self.window
        panel = next(
            tabs for tabs in (window.figures, window.tables, window.details) if key in tabs.titles
        ).panel(key)
        self.settle()
        return panel

    def classify(self, *texts):
        for field, text in zip(self.window.form.numbers.fields, texts, strict=True):
            self.fill(field, text)
        return self.window.form.verdict.text()

    def errors(self):
        """From the results table: {(set, classifier): "男 wrong+女 wrong"}."""
        found = {}
        for row in by_heading(self.panel("results").view):
            wrong = [text for title, text in row.items() if re.search(" 错分$|^各类错分 | Errors$", title)]
            found[tuple(row.values())[:2]] = "+".join(wrong[:-1] or wrong)
        return found

    def parameters(self):
        return self.panel("parameters").page.toPlainText()

    def drawn(self, key="decision"):
        """The points of each artist on a figure, by its style."""
        plot = self.panel(key).canvas.plot
        shapes = (each for each in plot.data + plot.overlay if each.get_gid() != "label")
        return {each.get_gid(): each.get_path().vertices for each in shapes}


def cells(view):
    model = view.model()
    return [
        [model.index(row, at).data() or "" for at in range(model.columnCount())]
        for row in range(model.rowCount())
    ]


def by_heading(view):
    """Each row of a table as {heading: text}."""
    model = view.model()
    headings = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())]
    return [dict(zip(headings, row, strict=True)) for row in cells(view)]


def place_on(canvas, point, pane=0):
    x, y = canvas.plot.axes[pane].transData.transform(point) / canvas.devicePixelRatioF()
    return QPoint(round(x), round(canvas.height() - y))

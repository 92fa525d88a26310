"""Sentences that take one line until they are opened."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from fisher_gui.gui.widgets.layouts import row
from fisher_gui.gui.widgets.text import Note, plain_tip
from fisher_gui.i18n import _

MAX_OPEN_LINES = 12


class Notices(QWidget):
    def __init__(self, colour: str) -> None:
        super().__init__()
        self._lines: list[str] = []
        self._note = Note(colour)
        self._note.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.button = QToolButton(autoRaise=True)
        self.button.setCheckable(True)
        self.button.setFixedHeight(self.fontMetrics().lineSpacing() + 2)
        self.button.toggled.connect(self._show)
        layout = row(self._note, self.button)
        layout.setAlignment(self.button, Qt.AlignmentFlag.AlignTop)
        self.setLayout(layout)
        self.hide()

    def text(self) -> str:
        return "\n".join(self._lines)

    def say(self, lines: Iterable[str]) -> None:
        if (lines := list(dict.fromkeys(filter(None, lines)))) != self._lines:
            self._lines = lines
            self._show()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._show()

    def _show(self) -> None:
        lines, metrics, is_open = self._lines, self.fontMetrics(), self.button.isChecked()
        self.setVisible(bool(lines))
        is_cut = len(lines) > 1 or metrics.horizontalAdvance(self.text()) > self.width()
        self.button.setVisible(is_cut)
        more = _("{count} 条说明").format(count=len(lines)) if len(lines) > 1 else _("展开")
        self.button.setText(_("收起") if is_open else more)
        self._note.setWordWrap(is_open)
        if is_open or not is_cut:
            self._note.say(lines, MAX_OPEN_LINES)
        else:
            room = self.width() - self.button.sizeHint().width() - 8
            self._note.say(metrics.elidedText(lines[0], Qt.TextElideMode.ElideRight, room))
            self._note.setToolTip(plain_tip(self.text()))

"""A sheet over results that are out of date. Clicks and the focus go through it."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from fisher_gui.gui.theme import QUIET
from fisher_gui.i18n import _

DIMMING = 150  # of 255


class Veil(QWidget):
    def __init__(self, results: QWidget) -> None:
        super().__init__(results)
        self._results, self._is_opaque = results, False
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        results.installEventFilter(self)
        self.hide()

    def dim(self) -> None:
        self._lower(is_opaque=False)

    def cover(self) -> None:
        """For where there are no results yet."""
        self._lower(is_opaque=True)

    def _lower(self, is_opaque: bool) -> None:
        self._is_opaque = is_opaque
        self.resize(self._results.size())
        self.raise_()
        self.show()
        self.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.resize(self._results.size())
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), QColor(255, 255, 255, 255 if self._is_opaque else DIMMING))
            if self._is_opaque:
                painter.setPen(QColor(QUIET))
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, _("正在计算…"))

"""The rule, then every intermediate as real matrices. What is copied has full precision."""

from itertools import groupby

from PySide6.QtCore import QMimeData, QUrl
from PySide6.QtGui import QFontMetricsF, QResizeEvent, QTextCursor, QTextDocument, QTextDocumentFragment
from PySide6.QtWidgets import QFrame, QTextBrowser

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import ResultPanel
from fisher_gui.gui.widgets.clipboard import copy_table
from fisher_gui.gui.widgets.layouts import column
from fisher_gui.i18n import _
from fisher_gui.present.writers.parameter_page import FOLD_LINK, parameter_page

MARGIN = 7


class _Page(QTextBrowser):
    """Each rounded number carries its full value as its tooltip, and a copy takes that instead."""

    def createMimeDataFromSelection(self) -> QMimeData:
        document = QTextDocument()
        QTextCursor(document).insertFragment(self.textCursor().selection())
        rounded = []
        block = document.begin()
        while block.isValid():
            for run in block.textFormats():
                if run.format.toolTip()[:1] in tuple("-0123456789"):
                    rounded.append((block.position() + run.start, run.length, run.format.toolTip()))
            block = block.next()
        cursor = QTextCursor(document)
        for start, length, full in reversed(rounded):
            cursor.setPosition(start)
            cursor.setPosition(start + length, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText(full)
        data = QMimeData()
        data.setText(_plain_text(document))
        data.setHtml(QTextDocumentFragment(document).toHtml())
        return data


def _plain_text(document: QTextDocument) -> str:
    """Return the text with tabs between a row's cells. Qt would put every cell on a line of its own."""
    cells = []
    block = document.begin()
    while block.isValid():
        cursor = QTextCursor(block)
        table = cursor.currentTable()
        line = (table.firstPosition(), table.cellAt(cursor).row()) if table else (block.position(), -1)
        # A program would choke on the spaces that keep a line whole.
        if text := block.text().replace("\u00a0", " ").strip():
            cells.append((line, text))
        block = block.next()
    return "\n".join(
        "\t".join(text for _line, text in members) for _key, members in groupby(cells, lambda cell: cell[0])
    )


class ParametersPanel(ResultPanel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.page = _Page(openLinks=False)
        self.page.setAccessibleName(_("参数"))
        self.page.setFrameShape(QFrame.Shape.NoFrame)
        self.page.document().setDocumentMargin(MARGIN)
        self.page.anchorClicked.connect(self._follow_link)
        self._html = ""
        self._focus: object = None
        self.setLayout(column(self.page))
        self.setFocusProxy(self.page)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width() and not self.is_behind:
            self.refresh()

    def _follow_link(self, link: QUrl) -> None:
        if link.toString() == FOLD_LINK:
            self.show_statistics(not self.controller.shows_statistics)
            return
        from fisher_gui.present.statistics import statistics_sheet

        copy_table(statistics_sheet(self.controller.analysis))
        self.controller.said.emit(_("表格已复制，可以粘贴到 Word、Excel 或 WPS。"))

    def show_statistics(self, is_wanted: bool = True) -> None:
        self.controller.shows_statistics = is_wanted
        self.refresh()
        self.page.scrollToAnchor(FOLD_LINK)

    def refresh(self) -> None:
        page, analysis = self.page, self.controller.analysis
        # What has just been chosen is at the top.
        focus = analysis.focus, analysis.experiment.last_selection
        margins = page.verticalScrollBar().sizeHint().width() + 2 * MARGIN
        room = (self.width() - margins) / QFontMetricsF(page.font()).horizontalAdvance("0")
        html = parameter_page(analysis, int(room), self.controller.shows_statistics)
        if html != self._html:
            self._html = html
            scrolled = self.page.verticalScrollBar().value() if focus == self._focus else 0
            self._focus = focus
            self.page.setHtml(html)
            self.page.verticalScrollBar().setValue(scrolled)

"""A line for each step: its field, its mark, and a list of the program's numbers that could be it."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QGridLayout, QLabel, QMenu, QToolButton, QWidget

from fisher_gui.checking.blocks import Block
from fisher_gui.checking.diagnosis import WRONG
from fisher_gui.checking.printed import MAX_CHARACTERS
from fisher_gui.checking.working import INCOMPLETE, OTHER_DEFINITION, RIGHT
from fisher_gui.gui.theme import GOOD, NOTICE, PROBLEM, QUIET, set_colour
from fisher_gui.gui.widgets.layouts import empty_out
from fisher_gui.gui.widgets.text import LineEdit, plain_caption, plain_label
from fisher_gui.i18n import _
from fisher_gui.present.wording.answer_check import MARK_NAMES, block_title, step_name

MARK_COLOURS = {RIGHT: GOOD, OTHER_DEFINITION: NOTICE, WRONG: PROBLEM}
VERDICT_COLOURS = {RIGHT: GOOD, INCOMPLETE: NOTICE, WRONG: PROBLEM}
MAX_CHOICES = 30


class _StepField(LineEdit):
    """Pasted text with names in it is a program's output and not this one step."""

    output_pasted = Signal()

    def __init__(self, symbol: str) -> None:
        super().__init__(maxLength=MAX_CHARACTERS)
        self.setAccessibleName(step_name(symbol))
        self.setAcceptDrops(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_paste = event.matches(QKeySequence.StandardKey.Paste)
        if is_paste and set("=:：") & set(QApplication.clipboard().text()):
            self.output_pasted.emit()
        else:
            super().keyPressEvent(event)


class StepLines(QWidget):
    typed = Signal(str, str)
    entered = Signal(str)
    left = Signal()
    output_pasted = Signal()
    chosen = Signal(str, object)  # a block, or None to empty the step

    def __init__(self) -> None:
        super().__init__()
        self.fields: dict[str, _StepField] = {}
        self.marks: dict[str, QLabel] = {}
        self.choosers: dict[str, QToolButton] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)
        widths = (self.fontMetrics().horizontalAdvance(_(text)) for text in MARK_NAMES.values())
        self._grid.setColumnMinimumWidth(3, max(widths))

    def show_texts(self, symbols: Sequence[str], texts: Mapping[str, str]) -> None:
        if list(self.fields) != list(symbols):
            self._build(symbols)
        for symbol, field in self.fields.items():
            if field.text().strip() != (text := texts.get(symbol, "")).strip():
                field.setText(text)
                field.setCursorPosition(0)

    def _build(self, symbols: Sequence[str]) -> None:
        for field in self.fields.values():
            # As it goes, it would hand its text to the other classes' answer.
            field.blockSignals(True)
        empty_out(self._grid)
        self.fields = {symbol: _StepField(symbol) for symbol in symbols}
        self.marks = {symbol: plain_label() for symbol in symbols}
        self.choosers = {symbol: QToolButton(autoRaise=True) for symbol in symbols}
        for line, (symbol, field) in enumerate(self.fields.items()):
            field.textEdited.connect(partial(self.typed.emit, symbol))
            field.editingFinished.connect(self.left)
            field.returnPressed.connect(partial(self.entered.emit, symbol))
            field.output_pasted.connect(self.output_pasted)
            chooser, title = self.choosers[symbol], _("改选{step}").format(step=f" {step_name(symbol)}")
            chooser.setAccessibleName(title)
            chooser.setToolTip(title)
            chooser.setMenu(QMenu(chooser))
            chooser.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
            chooser.setText("…")
            for place, widget in enumerate(
                (plain_label(step_name(symbol)), field, chooser, self.marks[symbol])
            ):
                self._grid.addWidget(widget, line, place)

    def settle(self) -> None:
        """What was typed is now the project's, so undo is the window's again."""
        for field in self.fields.values():
            field.setModified(False)

    def show_marks(self, marks: Mapping[str, str]) -> None:
        for symbol, label in self.marks.items():
            mark = marks.get(symbol, "")
            label.setText(_(MARK_NAMES[mark]) if mark else "")
            set_colour(label, MARK_COLOURS.get(mark, QUIET))

    def offer(self, blocks: Mapping[str, Sequence[Block]]) -> None:
        for symbol, chooser in self.choosers.items():
            chooser.setVisible(bool(blocks.get(symbol)))
            menu = chooser.menu()
            menu.clear()
            for block in blocks.get(symbol, ())[:MAX_CHOICES]:
                menu.addAction(plain_caption(block_title(block)), partial(self.chosen.emit, symbol, block))
            menu.addSeparator()
            menu.addAction(_("不核对这一项"), partial(self.chosen.emit, symbol, None))

"""Labels and fields. Qt would read `<b>` or `&` in a user's name as markup, so these say that it is plain."""

import re
from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QWheelEvent
from PySide6.QtWidgets import QApplication, QComboBox, QLabel, QLineEdit

from fisher_gui.gui.theme import PROBLEM, set_colour
from fisher_gui.i18n import _
from fisher_gui.importing.formats.cells import looks_numeric
from fisher_gui.importing.typed import typed_words


def plain_label(text: str = "") -> QLabel:
    return QLabel(text, textFormat=Qt.TextFormat.PlainText)


def plain_tip(text: str) -> str:
    return f"<p style='white-space:pre-wrap'>{escape(text)}</p>" if text else ""


def plain_caption(text: str) -> str:
    """Return the text for a button or a menu, where a single & would mark a shortcut."""
    return text.replace("&", "&&")


class Note(QLabel):
    """Sentences that can be selected, and that take no room while there are none."""

    def __init__(self, colour: str = PROBLEM) -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setMinimumWidth(1)
        set_colour(self, colour)
        self.hide()

    def say(self, lines: str | Iterable[str], most: int = 99) -> None:
        """Past `most` lines, the rest are counted, and the tooltip has them all."""
        every = [lines] if isinstance(lines, str) else list(dict.fromkeys(filter(None, lines)))
        more = []
        if len(every) > most:
            more = [_("另有 {count} 条，把鼠标停在这里查看。").format(count=len(every) - most)]
        text = "\n".join(every[:most] + more)
        self.setToolTip(plain_tip("\n".join(every) if more else ""))
        self.setText(text)
        self.setVisible(bool(text))


class LineEdit(QLineEdit):
    """Enter works with a pinyin input method on, which keeps that key to commit the letters as typed."""

    _composing = False

    def event(self, event: QEvent) -> bool:
        """Return False for undo and redo, which are the window's unless something was just typed here."""
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            if (event.matches(keys.Undo) or event.matches(keys.Redo)) and not self.isModified():
                return False
        return super().event(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        committed = event.commitString()
        was_enter = self._composing and committed.isascii() and committed.isalnum()
        if committed or event.preeditString():
            self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)
        if was_enter:
            enter = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier)
            QApplication.postEvent(self, enter)


class Field(LineEdit):
    """A one-line field that leaves the pasting of a whole block to the window."""

    row_pasted = Signal(list)
    row_length = 0  # of the fields that it is one of, if they take a whole pasted sample

    def __init__(self, name: str, width: int = 64) -> None:
        super().__init__(maxLength=500)
        self.setAccessibleName(name)
        self.setAcceptDrops(False)
        self.setFixedWidth(width)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_paste = event.matches(QKeySequence.StandardKey.Paste)
            if is_paste and clipboard_holds_block() and not self.pasted_row():
                return False
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste) and (words := self.pasted_row()):
            self.row_pasted.emit(words)
        else:
            super().keyPressEvent(event)

    def pasted_row(self) -> list[str]:
        """Return the clipboard's numbers, if it has one for each of `row_length` fields.

        A class may follow them.
        """
        text = QApplication.clipboard().text().strip()
        words = typed_words(text) if self.row_length > 1 and len(text) < 40 * self.row_length else []
        numbers = words[: self.row_length]
        is_one_row = len(words) == self.row_length or (len(words) == self.row_length + 1 and "\n" not in text)
        return numbers if is_one_row and all(map(looks_numeric, numbers)) else []

    def show_value(self, text: str) -> None:
        """Unless the user is in the middle of typing another."""
        if text != self.text() and not (self.hasFocus() and self.isModified()):
            self.setText(text)


class Combo(QComboBox):
    """The wheel scrolls what the box is in, and never changes a choice in passing."""

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


def clipboard_holds_block() -> bool:
    """Return whether the clipboard has rows of a table, or a matrix or a set of points on one line."""
    return bool(
        re.search(
            r"[\t\n]|[\[{(][^;)\]]*(;|[)\]][^(\[]*[(\[])", QApplication.clipboard().text().strip()[:500]
        )
    )

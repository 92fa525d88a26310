"""A sentence that opens something when it is clicked, or when Enter is pressed on it."""

from html import escape

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLabel


class Link(QLabel):
    def __init__(self, purpose: str) -> None:
        super().__init__(textFormat=Qt.TextFormat.RichText, wordWrap=True)
        flags = Qt.TextInteractionFlag
        self.setTextInteractionFlags(flags.LinksAccessibleByMouse | flags.LinksAccessibleByKeyboard)
        self.setAccessibleName(purpose)
        self.setToolTip(purpose)
        self.setMinimumWidth(1)
        self.sentence = ""
        self.hide()

    def say(self, sentence: str) -> None:
        """It takes no room while there is nothing to say."""
        self.sentence = sentence
        self.setText(f"<a href='#' style='text-decoration:none'>{escape(sentence)}</a>")
        self.setVisible(bool(sentence))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space):
            self.linkActivated.emit("#")
        else:
            super().keyPressEvent(event)

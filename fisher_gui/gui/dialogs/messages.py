"""Message boxes, in plain text whatever a file is called."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget

from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled
from fisher_gui.i18n import _
from fisher_gui.present.wording.messages import describe
from fisher_gui.text import visible


def message_box(parent: QWidget | None, text: str, icon: QMessageBox.Icon) -> QMessageBox:
    box = QMessageBox(icon, _("Fisher 线性判别实验"), text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.finished.connect(box.deleteLater)
    return box


def tell(parent: QWidget, text: str) -> None:
    message_box(parent, text, QMessageBox.Icon.Warning).exec()


def ask(
    parent: QWidget, text: str, yes: str, no: str = "", cancel: str = "", risky: bool = False, third: str = ""
) -> int | None:
    """Return 0 for `yes`, 1 for `no`, 2 for `third`, None if cancelled. Enter is `yes` unless `risky`."""
    box = message_box(parent, text, QMessageBox.Icon.Question)
    roles = QMessageBox.ButtonRole
    answers = (yes, roles.AcceptRole), (no, roles.DestructiveRole), (third, roles.DestructiveRole)
    buttons = [box.addButton(title, role) for title, role in answers if title]
    escape = box.addButton(cancel or _("取消"), roles.RejectRole)
    box.setDefaultButton(escape if risky else buttons[0])
    clicked: list[object] = []
    box.buttonClicked.connect(clicked.append)
    box.exec()
    return next((at for at, button in enumerate(buttons) if button in clicked), None)


def choose(parent: QWidget, text: str, items: Sequence[str]) -> int | None:
    item, accepted = QInputDialog.getItem(parent, _("Fisher 线性判别实验"), text, items, editable=False)
    return items.index(item) if accepted else None


def ask_text(parent: QWidget, title: str) -> str:
    """Return what was typed. Raises Cancelled if that is nothing."""
    text, accepted = QInputDialog.getText(parent, _("Fisher 线性判别实验"), title)
    if not (accepted and visible(text)):
        raise Cancelled
    return visible(text)[:100]


@contextmanager
def explaining(parent: QWidget) -> Iterator[None]:
    """Ends a command with a message if it meets a problem, and quietly if the user cancels it."""
    try:
        yield
    except Cancelled:
        pass
    except ProblemError as error:
        tell(parent, describe(error.problem))

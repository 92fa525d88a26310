"""An unexpected exception is logged and shown, and the window carries on."""

import contextlib
import time
import traceback
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox

from fisher_gui import __version__
from fisher_gui.gui.dialogs.messages import message_box
from fisher_gui.i18n import _
from fisher_gui.places import state_folder

_showing = False


def report_exception(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    global _showing
    text = _("程序遇到了意外错误，这一步没有完成。你的数据还在，建议先保存。")
    if folder := state_folder():
        with contextlib.suppress(OSError), (folder / "errors.log").open("a", encoding="utf-8") as log:
            # Not the exception's message: it may quote a student's data, and the log outlasts them.
            log.write(
                f"{time.ctime()} {__version__} {kind.__name__}\n{''.join(traceback.format_tb(trace))}\n"
            )
            text += "\n" + _("错误记录：{path}").format(path=log.name)
    if not _showing:
        _showing = True
        details = "".join(traceback.format_exception(error))
        # Later, since a dialog can't open in the middle of painting.
        QTimer.singleShot(0, lambda: _show(text, details))


def _show(text: str, details: str) -> None:
    global _showing
    box = message_box(QApplication.activeWindow(), text, QMessageBox.Icon.Critical)
    box.setDetailedText(details)
    box.exec()
    _showing = False

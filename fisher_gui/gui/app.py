"""Starting the application."""

import gc
import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication

from fisher_gui.gui.commands.recovery import abandoned_copies
from fisher_gui.gui.commands.unadded_row import unadded_texts
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.crash import report_exception
from fisher_gui.gui.language import apply_language, saved_language
from fisher_gui.gui.main_window import MainWindow, open_windows
from fisher_gui.gui.theme import apply_theme
from fisher_gui.model.project import Project
from fisher_gui.storage.project_file import open_example

LAUNCH_MS = 2000


def create_application() -> QApplication:
    if sys.platform == "win32":
        # The theme replaces the system's colours and fonts anyway, and asking for them aborts under wine 8.
        QApplication.setDesktopSettingsAware(False)
    # Or a worker that writes often can keep the interpreter from the window for seconds.
    sys.setswitchinterval(0.0002)
    application = QApplication(["fisher-gui"])
    application.setDesktopFileName("fisher-gui")
    application.commitDataRequest.connect(before_shutdown)
    apply_theme(application)
    apply_language(saved_language())
    return application


def before_shutdown(session: QSessionManager) -> None:
    """Hold up a shutdown for unsaved work, since a lab's restore card wipes the recovery copy."""
    for window in open_windows():
        window.tools.finish_typing()
        if not (window.document.modified or any(unadded_texts(window.controller))):
            continue
        if not (session.allowsInteraction() and window.document.may_leave()):
            session.cancel()
            return
        window.document.discard_copy()
    session.release()


def open_window() -> MainWindow:
    window = MainWindow(Controller(Project.of(open_example("simulated"))))
    window.show()
    return window


def greet(windows: list[MainWindow], files: Sequence[Path]) -> None:
    """Offer back what a crash left, and open the given files. Each gets a window of its own."""
    free: MainWindow | None = windows[0]

    def take_window() -> MainWindow:
        nonlocal free
        if free is None:
            windows.append(open_window())
        free = None
        return windows[-1]

    for copy in abandoned_copies():
        if recovered := windows[0].document.offer(copy):
            take_window().document.recover(recovered, copy)
    if files:
        take_window().open_files(files)


def run(files: Sequence[Path]) -> int:
    application = create_application()
    sys.excepthook = report_exception
    windows = [open_window()]
    QTimer.singleShot(0, lambda: greet(windows, files))
    QTimer.singleShot(LAUNCH_MS, gc.enable)
    return application.exec()

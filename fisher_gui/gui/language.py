"""Choosing the language, for Qt's own texts too, and remembering it."""

import contextlib
from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QTranslator

from fisher_gui.i18n import LANGUAGES, set_language
from fisher_gui.places import state_folder


@cache
def _qt_chinese() -> QTranslator:
    translator = QTranslator()
    translator.load("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath))
    return translator


def apply_language(code: str) -> None:
    set_language(code)
    QCoreApplication.removeTranslator(_qt_chinese())
    if code == "zh":
        QCoreApplication.installTranslator(_qt_chinese())


def saved_language() -> str:
    folder = state_folder()
    with contextlib.suppress(OSError, ValueError):
        if folder and (code := (folder / "language").read_text("ascii")) in LANGUAGES:
            return code
    return "zh"


def save_language(code: str) -> None:
    if folder := state_folder():
        with contextlib.suppress(OSError):
            (folder / "language").write_text(code, "ascii")

"""The file dialogs. They start where the last one ended, for this run only."""

import re
from pathlib import Path

import shiboken6
from PySide6.QtCore import QSettings, QStandardPaths
from PySide6.QtWidgets import QFileDialog, QWidget

from fisher_gui.gui.dialogs.messages import ask
from fisher_gui.i18n import _

DATA_SUFFIXES = ".txt .csv .tsv .dat .data .xls .xlsx .xlsm .ods .mat .npy .npz"

_folder = ""


def _dialog(parent: QWidget, title: str, kinds: dict[str, str]) -> QFileDialog:
    start = _folder or QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DesktopLocation)
    dialog = QFileDialog(parent, title, start if Path(start).is_dir() else "")
    # For Qt's own dialog, whose Chinese has gaps in these labels and in the detail view.
    dialog.setViewMode(QFileDialog.ViewMode.List)
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, _("位置："))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, _("文件类型："))
    dialog.setNameFilters(
        [
            f"{name} ({' '.join(f'*{suffix}' for suffix in suffixes.split(' '))})"
            for suffixes, name in kinds.items()
        ]
    )
    return dialog


def _run(dialog: QFileDialog) -> tuple[list[Path], str]:
    """Return the paths chosen in the dialog, and the suffix of the chosen kind."""
    global _folder
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    suffix = dialog.defaultSuffix()
    # As it is destroyed, the dialog stores its folders for every Qt program and for the next student.
    settings = QSettings(QSettings.Scope.UserScope, "QtProject")
    before = {key: settings.value(key) for key in ("FileDialog/history", "FileDialog/lastVisited")}
    shiboken6.delete(dialog)
    for key, value in before.items():
        if value is None:
            settings.remove(key)
        else:
            settings.setValue(key, value)
    if paths:
        _folder = str(paths[0].parent)
    return paths, suffix


def ask_to_open(parent: QWidget, title: str, kinds: dict[str, str], many: bool) -> list[Path]:
    dialog = _dialog(parent, title, {**kinds, "": _("所有文件")})
    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles if many else QFileDialog.FileMode.ExistingFile)
    return _run(dialog)[0]


def ask_for_data(parent: QWidget, title: str, many: bool = True) -> list[Path]:
    return ask_to_open(parent, title, {DATA_SUFFIXES: _("数据文件")}, many)


def ask_to_save(parent: QWidget, title: str, name: str, kinds: dict[str, str]) -> Path | None:
    """Return a path with one of the suffixes in `kinds`, or None if the user cancels.

    If the file exists, the user has agreed to replace it.
    """
    dialog = _dialog(parent, title, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    suffix_of = dict(zip(dialog.nameFilters(), kinds, strict=True))
    dialog.setDefaultSuffix(next(iter(kinds)))
    dialog.filterSelected.connect(lambda chosen: dialog.setDefaultSuffix(suffix_of[chosen]))
    # A set's name may hold what a file's can't. After a dot, Qt would add no suffix.
    dialog.selectFile(re.sub(r'[\\/:*?"<>|.]', "_", name)[:80])
    paths, suffix = _run(dialog)
    for path in paths:
        if path.suffix.lower() in kinds:
            return path
        # Qt takes the 1 in "实验2.1" for a suffix, so it neither added ours nor checked for that file.
        path = path.with_name(f"{path.name}.{suffix}")
        question = _("“{name}”已经存在。").format(name=path.name)
        if not path.exists() or ask(parent, question, _("替换"), risky=True) == 0:
            return path
    return None

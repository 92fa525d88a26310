"""The line that makes a program save its variables, to copy, and the way to open what it writes."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QApplication, QWidget

from fisher_gui.gui.dialogs.files import ask_to_open
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import button, column, row
from fisher_gui.gui.widgets.text import Note, plain_tip
from fisher_gui.i18n import _
from fisher_gui.importing.answer_files import MATLAB_LINE, NUMPY_LINE, SUFFIXES


class SaveLine(QWidget):
    def __init__(self, open_file: Callable[[Path], None]) -> None:
        super().__init__()
        self._open_file = open_file
        self.note = Note(QUIET)
        self.note.say(_("更省事的办法：复制一行代码，加在程序末尾，运行后把生成的 answer 文件拖进窗口。"))
        self.matlab_button = button(_("MATLAB 代码"), partial(self._copy, MATLAB_LINE, "answer.mat"))
        self.python_button = button(_("Python 代码"), partial(self._copy, NUMPY_LINE, "answer.npz"))
        self.open_button = button(_("打开…"), self._ask_for_file)
        self.matlab_button.setToolTip(plain_tip(MATLAB_LINE))
        self.open_button.setMinimumWidth(44)
        self.setLayout(column(self.note, row(self.matlab_button, self.python_button, self.open_button, 1)))

    def _copy(self, line: str, file: str) -> None:
        QApplication.clipboard().setText(line)
        text = _(
            "已复制。粘贴到程序末尾；如果 w 只在函数里，就粘贴到那个函数的末尾。运行后把 {file} 拖进窗口。"
        )
        self.note.say(text.format(file=file))

    def _ask_for_file(self) -> None:
        kinds = {" ".join([*SUFFIXES, ".txt"]): _("程序保存的变量或打印的内容")}
        for path in ask_to_open(self, _("核对答案"), kinds, many=False):
            self._open_file(path)

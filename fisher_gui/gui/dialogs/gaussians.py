"""The recipe for simulated samples: each class's mean, covariance and count, and a seed."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QCheckBox, QDialog, QGridLayout, QLabel, QLineEdit, QSpinBox, QWidget

from fisher_gui.core.gaussians import GaussianClass
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.gui.dialogs.forms import ok_cancel
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import column, row, scrolling, widget_of
from fisher_gui.gui.widgets.text import Note
from fisher_gui.i18n import _
from fisher_gui.importing.typed import typed_gaussian
from fisher_gui.present.wording.messages import sentence

Texts = tuple[str, str, str]  # a class's mean, covariance and count
USUAL_RECIPE: list[Texts] = [("[0 0]", "[1 0; 0 1]", "100"), ("[3 2]", "[1 0; 0 1]", "100")]


class GaussiansDialog(QDialog):
    """It stays open, with what was typed, until `make` has taken the classes, the seed and the tick."""

    def __init__(
        self,
        parent: QWidget,
        recipe: Sequence[Texts],
        seed: int,
        make: Callable[[list[GaussianClass], int, bool], None],
    ) -> None:
        super().__init__(parent)
        self._make = make
        self.lines: list[list[QLineEdit]] = []
        self._labels: list[QLabel] = []
        self._grid = QGridLayout()
        self._titles = (_("均值"), _("协方差矩阵"), _("样本数"))
        for at, (title, stretch) in enumerate(zip(self._titles, (2, 4, 1), strict=True), 1):
            self._grid.addWidget(QLabel(title), 0, at)
            self._grid.setColumnStretch(at, stretch)
        self.class_count = QSpinBox(minimum=2, maximum=MAX_CLASSES, value=len(recipe or USUAL_RECIPE))
        self.class_count.setAccessibleName(_("类别数"))
        self.class_count.valueChanged.connect(self._show_lines)
        self.seed = QSpinBox(maximum=MAX_SEED, value=seed)
        self.seed.setAccessibleName(_("随机种子"))
        self.as_test = QCheckBox(_("作为测试集"))
        self.as_test.setEnabled(bool(recipe))
        self.problem, remark = Note(), Note(QUIET)
        top = row(QLabel(_("类别数")), self.class_count, QLabel(_("随机种子")), self.seed, 1, self.as_test)
        lines = scrolling(widget_of(column(self._grid, 1)))
        self.setLayout(column(top, lines, remark, self.problem, ok_cancel(self), margin=10))
        remark.say(_("写法同 MATLAB，各行之间用分号隔开。生成的是模拟数据，这些参数会写进报告。"))
        for texts in recipe or USUAL_RECIPE:
            self._add_line(texts)
        self.setWindowTitle(_("生成正态分布样本"))
        self.resize(560, 300)

    def _add_line(self, texts: Sequence[str]) -> None:
        number = len(self.lines) + 1
        self._labels.append(QLabel(f"ω{number}"))
        self.lines.append([QLineEdit(text) for text in texts])
        self._grid.addWidget(self._labels[-1], number, 0)
        for at, (field, title) in enumerate(zip(self.lines[-1], self._titles, strict=True), 1):
            field.setAccessibleName(f"ω{number} {title}")
            self._grid.addWidget(field, number, at)

    def _show_lines(self, count: int) -> None:
        while len(self.lines) < count:
            self._add_line(["", *(field.text() for field in self.lines[-1][1:])])
        for at, (label, fields) in enumerate(zip(self._labels, self.lines, strict=True)):
            for widget in (label, *fields):
                widget.setVisible(at < count)

    def accept(self) -> None:
        try:
            lines = self.lines[: self.class_count.value()]
            gaussians = [typed_gaussian(*(field.text() for field in fields)) for fields in lines]
            self._make(gaussians, self.seed.value(), self.as_test.isChecked())
        except ProblemError as error:
            self.problem.say(sentence(error.problem))
        else:
            super().accept()

"""Small forms. Each raises Cancelled if it is dismissed."""

from collections.abc import Callable, Mapping

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from fisher_gui.columns import MAX_COLUMNS
from fisher_gui.core.problems import ProblemError
from fisher_gui.core.progress import Cancelled
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.layouts import column, scrolling, widget_of
from fisher_gui.gui.widgets.text import Note
from fisher_gui.i18n import _
from fisher_gui.present.wording.messages import describe
from fisher_gui.text import visible

FORM_WIDTH = 380
MAX_FIELDS_HEIGHT = 440  # more scroll, so that the buttons stay on a small screen


def ok_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    for push_button in buttons.buttons():
        push_button.setIcon(QIcon())
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


class _Form(QDialog):
    """It stays open, with what was typed and the reason, for as long as `apply` raises a problem."""

    def __init__(
        self, parent: QWidget, fields: Mapping[str, QWidget], remark: str, apply: Callable[[], object]
    ) -> None:
        super().__init__(parent)
        self._apply = apply
        rows = QFormLayout()
        rows.setContentsMargins(0, 0, 0, 0)
        for label, field in fields.items():
            field.setAccessibleName(label)
            rows.addRow(label, field)
        area = scrolling(widget_of(rows))
        area.setFixedHeight(min(rows.sizeHint().height(), MAX_FIELDS_HEIGHT))
        note, self._problem = Note(QUIET), Note()
        self._column = column(area, note, self._problem, ok_cancel(self), margin=10)
        self.setLayout(self._column)
        note.say(remark)
        self._fit()

    def _fit(self) -> None:
        self._column.invalidate()
        height = self._column.heightForWidth(FORM_WIDTH)
        self.setFixedSize(FORM_WIDTH, height if height > 0 else self._column.sizeHint().height())

    def accept(self) -> None:
        try:
            self._apply()
        except ProblemError as error:
            self._problem.say(describe(error.problem))
            self._fit()
        else:
            super().accept()


def _run_form(
    parent: QWidget,
    title: str,
    fields: Mapping[str, QWidget],
    remark: str,
    apply: Callable[[], object] = lambda: None,
) -> None:
    dialog = _Form(parent, fields, remark, apply)
    dialog.setWindowTitle(title)
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled


def ask_texts(
    parent: QWidget, title: str, texts: Mapping[str, str], apply: Callable[..., object], remark: str = ""
) -> None:
    """`apply` is given each field's text."""
    fields = {label: QLineEdit(text, maxLength=100) for label, text in texts.items()}
    _run_form(
        parent, title, fields, remark, lambda: apply(*(visible(field.text()) for field in fields.values()))
    )


def ask_split(parent: QWidget, seed: int, apply: Callable[[float, int], object]) -> None:
    """`apply` is given the test set's share and the seed."""
    share_box = QSpinBox(minimum=1, maximum=99, value=30, suffix="%")
    seed_box = QSpinBox(maximum=MAX_SEED)
    seed_box.setValue(seed)
    fields = {_("测试集比例"): share_box, _("随机种子"): seed_box}
    remark = _("各类按相同的比例随机抽取。种子相同，划分就相同。")
    _run_form(
        parent, _("划出测试集"), fields, remark, lambda: apply(share_box.value() / 100, seed_box.value())
    )


def ask_shape(parent: QWidget) -> tuple[int, int]:
    """Return the numbers of features and of classes that the user asks for."""
    features, classes = (
        QSpinBox(minimum=1, maximum=MAX_COLUMNS, value=2),
        QSpinBox(minimum=2, maximum=MAX_CLASSES),
    )
    remark = _("特征名为 x₁、x₂…，类别名为 ω1、ω2…。建好后逐个录入各点，或粘贴教材上的点集。")
    _run_form(parent, _("新建空白点集"), {_("特征数"): features, _("类别数"): classes}, remark)
    return features.value(), classes.value()

"""Small forms. Each raises Cancelled if it is dismissed."""

from collections.abc import Mapping

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QSpinBox, QWidget

from fisher_gui.columns import MAX_COLUMNS
from fisher_gui.core.progress import Cancelled
from fisher_gui.core.samples import MAX_CLASSES
from fisher_gui.core.validation import MAX_SEED
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.text import Note
from fisher_gui.i18n import _
from fisher_gui.text import visible

FORM_WIDTH = 380


def ok_cancel(dialog: QDialog) -> QDialogButtonBox:
    buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Ok | QDialogButtonBox.StandardButton.Cancel)
    for each in buttons.buttons():
        each.setIcon(QIcon())
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    return buttons


def _run_form(parent: QWidget, title: str, fields: Mapping[str, QWidget], remark: str) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle(title)
    layout = QFormLayout(dialog)
    for label, field in fields.items():
        field.setAccessibleName(label)
        layout.addRow(label, field)
    layout.addRow(note := Note(QUIET))
    note.say(remark)
    layout.addRow(ok_cancel(dialog))
    dialog.setFixedSize(
        FORM_WIDTH, layout.heightForWidth(FORM_WIDTH) if remark else layout.sizeHint().height()
    )
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled


def ask_texts(parent: QWidget, title: str, texts: Mapping[str, str], remark: str = "") -> list[str]:
    fields = {label: QLineEdit(text, maxLength=100) for label, text in texts.items()}
    _run_form(parent, title, fields, remark)
    return [visible(field.text()) for field in fields.values()]


def ask_split(parent: QWidget, seed: int) -> tuple[float, int]:
    share_box, seed_box = (
        QSpinBox(minimum=1, maximum=99, value=30, suffix="%"),
        QSpinBox(maximum=MAX_SEED),
    )
    seed_box.setValue(seed)
    fields = {_("测试集比例"): share_box, _("随机种子"): seed_box}
    _run_form(parent, _("划出测试集"), fields, _("各类按相同的比例随机抽取。种子相同，划分就相同。"))
    return share_box.value() / 100, seed_box.value()


def ask_shape(parent: QWidget) -> tuple[int, int]:
    """The numbers of features and of classes."""
    features, classes = (
        QSpinBox(minimum=1, maximum=MAX_COLUMNS, value=2),
        QSpinBox(minimum=2, maximum=MAX_CLASSES),
    )
    remark = _("特征名为 x₁、x₂…，类别名为 ω1、ω2…。建好后逐个录入各点，或粘贴教材上的点集。")
    _run_form(parent, _("新建空白点集"), {_("特征数"): features, _("类别数"): classes}, remark)
    return features.value(), classes.value()

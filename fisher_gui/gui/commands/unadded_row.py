"""A row that is typed but not yet added. Saving or leaving would lose it without a word."""

from PySide6.QtWidgets import QWidget

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs.messages import ask
from fisher_gui.i18n import _
from fisher_gui.importing.typed import typed_row
from fisher_gui.model import edits
from fisher_gui.model.sample_set import LABEL
from fisher_gui.present.wording.names import listed_briefly


def unadded_texts(controller: Controller) -> list[str]:
    """Return the row's text for each feature."""
    draft = controller.drafts["entry"]
    return [draft.get(name, "").strip() for name in controller.experiment.settings.features]


def settle_unadded_row(window: QWidget, controller: Controller) -> bool:
    """Return False if the user cancels, or the row is refused, when asked to add or give up a typed row."""
    experiment, draft = controller.experiment, controller.drafts["entry"]
    texts = unadded_texts(controller)
    if not any(texts):
        return True
    question = _("“样本”页有一行已经输入（{values}），但还没有添加。要添加吗？")
    values = listed_briefly([text for text in texts if text])
    answer = ask(window, question.format(values=values), _("添加"), _("放弃"))
    if answer is None:
        return False
    if answer == 0:
        row = typed_row(texts, draft.get(LABEL, ""), experiment)
        if not controller.edit(edits.add_rows, controller.shown_set, row):
            return False
    draft.clear()
    controller.changed.emit()
    controller.samples_wanted.emit("entry")
    return True

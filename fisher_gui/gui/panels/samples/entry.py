"""Typing samples in: each value ⏎, then the class ⏎."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QWidget

from fisher_gui.core.problems import Problem
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.widgets.layouts import button, row, scrolling
from fisher_gui.gui.widgets.number_fields import NumberFields
from fisher_gui.gui.widgets.text import Field, plain_tip
from fisher_gui.i18n import _
from fisher_gui.importing.typed import class_codes, typed_row
from fisher_gui.model import edits
from fisher_gui.model.sample_set import LABEL, SampleSet
from fisher_gui.model.usable import Reason, UsableRows
from fisher_gui.people.measures import doubt_about
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import sentence


class EntryRow(QWidget):
    added = Signal()
    complained = Signal(str)

    def __init__(self, controller: Controller) -> None:
        super().__init__()
        self._controller = controller
        self.numbers = NumberFields(in_one_line=True, width=50, takes_rows=False)
        self.label = Field(_("类别"), 84)
        # With many features the fields slide along as the typing goes on.
        self._area = scrolling(self.numbers)
        self._area.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._area.setFixedHeight(self.label.sizeHint().height())
        add_button = button(_("添加"), self._add)
        add_button.setFixedWidth(52)
        layout = row(self._area, QLabel(_("类别")), self.label, add_button, 1)
        layout.setStretch(0, 1000)
        self.setLayout(layout)
        self.setFocusProxy(self.numbers)
        self.numbers.entered.connect(self._to_label)
        self.label.returnPressed.connect(self._add)
        self.label.textEdited.connect(lambda text: self._draft.update({LABEL: text}))

    @property
    def _draft(self) -> dict[str, str]:
        return self._controller.drafts["entry"]

    def refresh(self) -> None:
        experiment = self._controller.experiment
        self.numbers.show_columns(experiment.features, self._draft)
        self._area.setMaximumWidth(self.numbers.sizeHint().width())
        if self.label.text() != (text := self._draft.get(LABEL, "")):
            self.label.setText(text)
        pairs = zip(class_codes(experiment), names.short_names(experiment.class_names, 12), strict=True)
        hint = " ".join(code if code == name else f"{code}={name}" for code, name in pairs)
        self.label.setPlaceholderText(hint)
        self.label.setToolTip(plain_tip(hint))

    def _to_label(self) -> None:
        self.label.setFocus()
        self.label.selectAll()

    def _add(self) -> None:
        """A doubtful row is kept and set aside, as one from a file is, and the next row starts clean."""
        controller, texts = self._controller, self.numbers.texts
        if not (any(texts) and self.label.text().strip()):
            self.complained.emit(sentence(Problem("fields_empty")))
            return
        rows = typed_row(texts, self.label.text(), controller.experiment)
        if controller.edit(edits.add_rows, controller.shown_set, rows):
            self._draft.clear()
            self.refresh()
            self.numbers.focus_on(0)
            self.added.emit()
            self.complained.emit(self._doubt(rows))

    def _doubt(self, rows: SampleSet) -> str:
        usable = UsableRows.of(self._controller.experiment, rows)
        if not len(usable.set_aside):
            return ""
        problem = usable.problem(0)
        if usable.reasons[0] == Reason.IMPOSSIBLE:
            problem = doubt_about(rows.columns, rows.values[:, 0].tolist()) or problem
        return _("刚才这一行已搁置，可在表中改正：{reason}").format(reason=sentence(problem))

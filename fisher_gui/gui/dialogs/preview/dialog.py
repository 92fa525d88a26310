"""The preview's layout. Each change proposes the reading anew, and everything shows the result."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QColor, QShowEvent
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QMenu,
    QPushButton,
    QWidget,
)

from fisher_gui.core.problems import Problem
from fisher_gui.gui.dialogs.forms import ok_cancel
from fisher_gui.gui.dialogs.messages import ask_text, explaining
from fisher_gui.gui.dialogs.preview import choices
from fisher_gui.gui.dialogs.preview.choices import Choice
from fisher_gui.gui.dialogs.preview.parts_list import Arrangement, PartsList, first_parts
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.gui.theme import NOTICE, QUIET, TEXT
from fisher_gui.gui.widgets.grid import Grid
from fisher_gui.gui.widgets.layouts import column, empty_out, row
from fisher_gui.gui.widgets.text import Combo, Note, plain_caption, plain_label
from fisher_gui.i18n import _
from fisher_gui.importing.applying import count_labels
from fisher_gui.importing.layout.table import Table
from fisher_gui.importing.proposing import revising
from fisher_gui.importing.proposing.answers import Answers
from fisher_gui.importing.proposing.classes import listed_labels
from fisher_gui.importing.proposing.proposal import Proposal
from fisher_gui.model.reading import NO_LABEL
from fisher_gui.model.usable import UsableRows
from fisher_gui.people.measures import BODY_COLUMNS
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import sentence
from fisher_gui.present.wording.reading import rows_summary

SHOWN_ROWS = 100
ROWS_OF_A_PART = 6
CONTROLS_PER_LINE = 5
WIDTH, WIDEST_CONTROL, GAP = 980, 185, 18
ROLE_ROW, UNIT_ROW, REASON_ROW, FIRST_ROW = range(4)


def _with_its_rows(work: Callable[[], Proposal]) -> Proposal:
    """Return the proposal, already applied, so that the window's thread has no long work left."""
    proposal = work()
    if proposal.found_table is not None:
        len(proposal.rows)
    return proposal


class PreviewDialog(QDialog):
    def __init__(self, parent: QWidget, proposal: Proposal) -> None:
        super().__init__(parent)
        self.proposal = wait_for(parent, _("正在读取…"), partial(_with_its_rows, lambda: proposal))
        self.controls: dict[str, QWidget] = {}
        self.questions, self.summary, self.notes = Note(NOTICE), Note(TEXT), Note(QUIET)
        self._arrangement = Arrangement.of(proposal)
        self._layout_row, self._meaning_row = QGridLayout(), QGridLayout()
        self.parts_list = PartsList()
        self.parts_list.edited.connect(self._follow_parts)
        self.grid = Grid(proposal.file.name)
        self.grid.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.grid.horizontalHeader().setHighlightSections(False)
        self.grid.verticalHeader().setDefaultSectionSize(24)
        self._asked_about: list[int] = []
        self._buttons = ok_cancel(self)
        self.setWindowTitle(_("读取方式 - {name}").format(name=proposal.file.name))
        controls = self.questions, self._layout_row, self._meaning_row
        results = row(self.parts_list, self.grid), self.summary, self.notes
        self.setLayout(column(*controls, *results, self._buttons, margin=10))
        self.resize(WIDTH, 600)
        self._show()

    def _later(self, name: str, answer: Callable[[], Answers]) -> None:
        """Later, since the answer replaces the very control that gave it."""
        QTimer.singleShot(0, self, partial(self._answer, name, answer))

    def _answer(self, name: str, answer: Callable[[], Answers]) -> None:
        with explaining(self):
            work = partial(self.proposal.answered, answer())
            self.proposal = wait_for(self, _("正在读取…"), partial(_with_its_rows, work))
        # A list that is being filled in may pass for another arrangement on the way.
        if name not in ("parts", "arrangement"):
            self._arrangement = Arrangement.of(self.proposal)
        self._show()
        if name in self.controls:
            self.controls[name].setFocus()

    def _follow_parts(self) -> None:
        if parts := self.parts_list.parts:
            self._answer("parts", partial(revising.with_parts, self.proposal, parts))

    def _combo(self, choice: Choice) -> QComboBox:
        combo = self.controls[choice.name] = Combo()
        keys = list(choice.options)
        combo.addItems(list(choice.options.values()))
        combo.setCurrentIndex(keys.index(choice.current) if choice.current in keys else -1)
        combo.setAccessibleName(choice.title)
        combo.view().setMinimumWidth(combo.sizeHint().width())

        def answer(at: int) -> Answers:
            return choice.answer(ask_text(self, choice.title) if keys[at] == choices.OTHER else keys[at])

        combo.activated.connect(lambda at: self._later(choice.name, partial(answer, at)))
        return combo

    def _arrangement_choice(self) -> Choice:
        def answer(arrangement: Arrangement) -> Answers:
            self._arrangement = arrangement
            return revising.with_parts(self.proposal, first_parts(self.proposal, arrangement))

        offered = [
            arrangement
            for arrangement in Arrangement
            if arrangement != Arrangement.SHEETS or len(self.proposal.tables) > 1
        ]
        return Choice(
            "arrangement",
            _("各类样本"),
            {arrangement: _(arrangement.value) for arrangement in offered},
            self._arrangement,
            answer,
        )

    def _unknown_button(self) -> QPushButton:
        proposal, unknown = self.proposal, self.proposal.reading.unknown
        button = self.controls["unknown"] = QPushButton(plain_caption(names.listed(unknown) or _("没有")))
        button.setAutoDefault(False)
        menu = QMenu(button)
        for word in dict.fromkeys([*unknown, *listed_labels(count_labels(proposal.table, proposal.reading))]):
            marks = [mark for mark in unknown if mark != word] if word in unknown else [*unknown, word]
            action = menu.addAction(plain_caption(word))
            action.setCheckable(True)
            action.setChecked(word in unknown)
            answer = partial(revising.with_unknown, proposal, marks)
            action.triggered.connect(lambda _on=False, answer=answer: self._later("unknown", answer))
        button.setMenu(menu)
        return button

    def _people_box(self) -> QCheckBox:
        box = self.controls["people"] = QCheckBox(_("人的身高体重数据"))
        box.setToolTip(_("把类别识别为男、女，把身高、体重换算成厘米、千克，并搁置不合理的数值"))
        box.setChecked(bool(self.proposal.reading.people))
        answer = partial(revising.with_people, self.proposal, not box.isChecked())
        box.clicked.connect(lambda: self._later("people", answer))
        return box

    def _show(self) -> None:
        proposal = self.proposal
        has_table = proposal.found_table is not None
        self.controls.clear()
        layout = list(choices.layout_choices(proposal, self._arrangement != Arrangement.SHEETS))
        if proposal.tables:
            layout.append(self._arrangement_choice())
        _fill(self._layout_row, [(choice.title, self._combo(choice)) for choice in layout])
        _fill(self._meaning_row, self._meaning_controls() if has_table else [])
        has_parts = self._arrangement != Arrangement.ONE_TABLE and bool(proposal.tables)
        self.parts_list.setVisible(has_parts)
        if has_parts:
            self.parts_list.show_parts(proposal, self._arrangement)
        if has_table:
            self._show_rows()
        else:
            self._show_lines()
        self._show_outcome()

    def _meaning_controls(self) -> list[tuple[str, QWidget]]:
        proposal = self.proposal
        controls: list[tuple[str, QWidget]] = []
        controls += [(choice.title, self._combo(choice)) for choice in choices.meaning_choices(proposal)]
        if proposal.reading.label != NO_LABEL and proposal.schema.needs_labels:
            controls.append((_("表示待判的取值"), self._unknown_button()))
        return [*controls, ("", self._people_box())]

    def _show_outcome(self) -> None:
        proposal, has_samples = self.proposal, False
        has_columns = proposal.found_table is not None and bool(proposal.rows.rows.columns)
        self.summary.say("")
        self.notes.say("")
        if has_columns:
            usable = _usable_rows(proposal)
            has_samples = bool(len(usable.rows) or (proposal.schema.features and len(usable.to_classify)))
            class_names = [known.name for known in proposal.classes]
            self.summary.say(rows_summary(usable, class_names, bool(proposal.reading.people)))
            self.notes.say(map(sentence, proposal.rows.rows.sources[0].notes), most=4)
        asked = [sentence(doubt) for doubt in proposal.doubts]
        if not has_samples:
            asked.append(_("按现在的读法没有可用的样本，请修改下面的选项。"))
        elif asked:
            asked.append(_("下面已填入最可能的读法，核对后按“确定”即可。"))
        self.questions.say(asked, most=6)
        self._buttons.button(QDialogButtonBox.StandardButton.Ok).setEnabled(has_columns)

    def _show_lines(self) -> None:
        """With no table yet, the text as it stands is what the user needs to see."""
        has_text = bool(self.proposal.reading.encoding)
        lines = self.proposal.file.decoded()[0][:50_000].splitlines()[:SHOWN_ROWS] if has_text else []
        self.grid.start_anew(len(lines), [_("文件的内容")])
        self.grid.setColumnWidth(0, 580)
        for at, line in enumerate(lines):
            self.grid.put(at, 0, line[:200])
        self._asked_about = []

    def _show_rows(self) -> None:
        proposal, table, grid = self.proposal, self.proposal.table, self.grid
        shown = [file_column for file_column in table.columns if file_column.filled or file_column.heading]
        rows = _shown_rows(table)
        scrolled = grid.horizontalScrollBar().value()
        grid.start_anew(
            FIRST_ROW + len(rows),
            [file_column.heading or names.feature_name(file_column.title) for file_column in shown],
        )
        grid.cells.setVerticalHeaderLabels(
            [_("用作"), _("单位"), _("依据"), *(title for title, _sample in rows)]
        )
        has_units = False
        for at, file_column in enumerate(shown):
            grid.setIndexWidget(
                grid.cells.index(ROLE_ROW, at), self._combo(choices.role_choice(proposal, file_column))
            )
            if unit := choices.unit_choice(proposal, file_column):
                grid.setIndexWidget(grid.cells.index(UNIT_ROW, at), self._combo(unit))
                has_units = True
            reason = (
                sentence(Problem(proposal.reasons[file_column.index]))
                if file_column.index in proposal.reasons
                else ""
            )
            grid.put(REASON_ROW, at, reason)
            grid.put(REASON_ROW, at, QColor(QUIET), Qt.ItemDataRole.ForegroundRole)
            for line, (_title, sample) in enumerate(rows, FIRST_ROW):
                grid.put(line, at, "…" if sample is None else table.sheet.text(file_column.index, sample))
            texts = (
                file_column.heading,
                reason,
                self.controls[f"role {file_column.index}"].property("currentText") + "    ",
            )
            grid.setColumnWidth(at, min(max(*map(grid.fontMetrics().horizontalAdvance, texts), 76) + 22, 300))
        grid.setRowHidden(UNIT_ROW, not has_units)
        grid.setRowHidden(REASON_ROW, not proposal.reasons)
        grid.horizontalScrollBar().setValue(scrolled)
        self._asked_about = [
            at for at, file_column in enumerate(shown) if self._is_asked_about(file_column.index)
        ]

    def _is_asked_about(self, index: int) -> bool:
        reading = self.proposal.reading
        asked = [doubt.arguments.get("column") for doubt in self.proposal.doubts]
        return reading.names[index] in asked or (index == reading.label and None in asked)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        for at in self._asked_about[:1]:
            self.grid.scrollTo(self.grid.cells.index(ROLE_ROW, at), Grid.ScrollHint.PositionAtCenter)


def _shown_rows(table: Table) -> list[tuple[str, int | None]]:
    """Return each line's title and its row of the sheet: the start of every part, and None for the rest."""
    rows: list[tuple[str, int | None]] = []
    most = SHOWN_ROWS if len(table.segments) == 1 else ROWS_OF_A_PART
    for segment in table.segments[:SHOWN_ROWS]:
        samples = range(table.start, len(table.sheet))[segment.rows]
        for sample in samples[:most]:
            rows.append(
                (names.shortened(segment.class_name, 12) or str(table.sheet.file_rows[sample]), sample)
            )
        if len(samples) > most:
            rows.append(("", None))
    return rows


def _controls_per_line(controls: Sequence[tuple[str, QWidget]]) -> int:
    """Return as many as leave the dialog its width, however long the classes' names are."""
    widths = [
        control.fontMetrics().horizontalAdvance(title) + min(control.sizeHint().width(), WIDEST_CONTROL) + GAP
        for title, control in controls
    ]
    for count in range(CONTROLS_PER_LINE, 1, -1):
        if sum(max(widths[place::count], default=0) for place in range(count)) <= WIDTH:
            return count
    return 1


def _fill(layout: QGridLayout, controls: Sequence[tuple[str, QWidget]]) -> None:
    empty_out(layout)
    per_line = _controls_per_line(controls)
    for at, (title, control) in enumerate(controls):
        line, place = divmod(at, per_line)
        if title:
            control.setAccessibleName(title)
            control.setMaximumWidth(WIDEST_CONTROL)
            label = plain_label(title)
            label.setIndent(6 if place else 0)
            layout.addWidget(label, line, 2 * place)
            layout.addWidget(control, line, 2 * place + 1)
        else:
            layout.addWidget(control, line, 2 * place, 1, 2)
    layout.setColumnStretch(2 * CONTROLS_PER_LINE, 1)


def _usable_rows(proposal: Proposal) -> UsableRows:
    """Return the rows under the features that would be ticked."""
    new, of_people = proposal.rows, bool(proposal.reading.people)
    features = [feature for feature in new.rows.columns if feature.name not in new.unticked]
    wanted = dict(
        proposal.schema.features or (BODY_COLUMNS if of_people and set(BODY_COLUMNS) <= set(features) else ())
    )
    features = [feature for feature in new.rows.columns if feature.name in wanted] or features
    classes = range(len(new.classes)) if proposal.schema.needs_labels else None
    return UsableRows(new.rows, features, classes, of_people=of_people)

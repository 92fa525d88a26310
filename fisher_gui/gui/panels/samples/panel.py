"""The shown set's rows: typing, correcting, moving and deleting them."""

import re
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QComboBox, QMenu, QPushButton

from fisher_gui.core.arrays import Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.controller import Controller, SamplesPurpose
from fisher_gui.gui.dialogs.messages import explaining
from fisher_gui.gui.dialogs.waiting import wait_for
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.panels.samples.entry import EntryRow
from fisher_gui.gui.panels.samples.table_model import RowFilter, SampleModel
from fisher_gui.gui.panels.samples.table_view import SampleView
from fisher_gui.gui.theme import QUIET
from fisher_gui.gui.widgets.clipboard import copy_cell, copy_text, table_texts
from fisher_gui.gui.widgets.layouts import column, row, two_lines_when_narrow
from fisher_gui.gui.widgets.text import Note, plain_caption
from fisher_gui.i18n import _
from fisher_gui.importing.formats.cells import looks_numeric, plain_number
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import Mark
from fisher_gui.present.tables.sample_tables import samples_table
from fisher_gui.present.tables.table import Number
from fisher_gui.present.wording import names
from fisher_gui.present.wording.messages import sentence

FILTERS: tuple[RowFilter, ...] = ("all", "wrong", "aside")


def _clipboard_holds_column() -> bool:
    """Return whether the clipboard has one value to a line, to fill cells. Whole rows go to the importer."""
    lines = QApplication.clipboard().text()[:2000].splitlines()
    return bool(lines) and all(
        looks_numeric(line) or not re.search(r"[\s,;，\[{(]", line.strip()) for line in lines
    )


class SamplesPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.model = SampleModel(controller, self)
        self.view, self.entry = SampleView(self.model), EntryRow(controller)
        self.problem, self.hint = Note(), Note(QUIET)
        self.filter = QComboBox()
        self.filter.setAccessibleName(_("筛选"))
        self.filter.addItems([_("全部"), _("只看错分"), _("只看搁置")])
        self._refreshing = False
        self.menu = QMenu(self)
        self.menu.aboutToShow.connect(self._fill_menu)
        self.rows_button = QPushButton(_("所选行"))
        self.rows_button.setMenu(self.menu)
        top = two_lines_when_narrow(self, 640, self.entry, row(1, self.filter, self.rows_button))
        top.setStretch(0, 1)
        self.setLayout(column(top, self.view, self.problem, self.hint, margin=3))
        self.setFocusProxy(self.entry)

        self.entry.added.connect(partial(self.go_to, "end"))
        self.entry.complained.connect(self.problem.say)
        self.view.complained.connect(self.problem.say)
        self.filter.currentIndexChanged.connect(self._rearrange)
        self.view.horizontalHeader().sortIndicatorChanged.connect(self._rearrange)
        self.view.selectionModel().selectionChanged.connect(self._mark_selection)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.view.customContextMenuRequested.connect(
            lambda at: self.menu.popup(self.view.viewport().mapToGlobal(at))
        )
        self.view.installEventFilter(self)

    def refresh(self) -> None:
        # A line that moved under the cursor would send the next keys to another person.
        self._show_rows(hold_lines=self.view.is_in_use() or not self.controller.is_current)

    def forget(self) -> None:
        self.problem.say("")

    def _show_rows(self, hold_lines: bool) -> None:
        controller = self.controller
        self.entry.refresh()
        self.model.filter = FILTERS[self.filter.currentIndex()]
        # Qt shifts its selection as lines come and go, and that is not the user choosing rows.
        self._refreshing = True
        self.model.refresh(hold_lines)
        self._refreshing = False
        self.view.place_remarks(first=self.model.filter == "aside")
        self.view.viewport().update()
        self.view.verticalHeader().viewport().update()
        # The lines may now hold other people, whom Delete must not take by surprise.
        if not np.array_equal(self.view.selected_rows(), chosen := controller.selected):
            self.view.clearSelection()
            if len(chosen) == 1:
                self.view.go_to(int(chosen[0]), select=True)
        shown = controller.experiment.sets[controller.shown_set]
        hint = ""
        if shown.example:
            if controller.shown_set == 0:
                hint = _("这是示例。在上面录入第一个样本，示例就会换成你自己的训练集。")
        elif len(shown) < 3:
            hint = _("每输入一项按一次回车，就能逐个录入；也可以从 Excel 或 WPS 复制后按 Ctrl+V 粘贴。")
        self.hint.say(hint)

    def go_to(self, purpose: SamplesPurpose) -> None:
        """Show the rows set aside, the picked point, the last row, or the place to type."""
        picked = self.controller.selected
        self.filter.setCurrentIndex(FILTERS.index("aside" if purpose == "aside" else "all"))
        if purpose == "picked":
            self.view.go_to(int(picked[0]), select=True)
        elif purpose == "end":
            self.view.go_to(len(self.model.order) - 1, select=False)
        elif purpose == "entry":
            self.entry.setFocus()

    def _rearrange(self) -> None:
        self.view.clearSelection()
        self._show_rows(hold_lines=False)

    def _mark_selection(self) -> None:
        if not self._refreshing:
            self.controller.select(self.view.selected_rows())

    def _edit_rows(self, function: Callable[..., Experiment], *arguments: Any) -> None:
        if len(rows := self.view.selected_rows()):
            self.controller.edit(function, self.controller.shown_set, rows, *arguments)

    def _fill_menu(self) -> None:
        experiment, menu = self.controller.experiment, self.menu
        menu.clear()

        def add(text: str, function: Callable[..., Experiment], *arguments: Any) -> None:
            action = menu.addAction(plain_caption(text))
            action.triggered.connect(lambda: self._edit_rows(function, *arguments))
            action.setEnabled(self.view.selectionModel().hasSelection())

        add(_("删除") + "\tDel", edits.delete_rows)
        add(_("搁置（不参与计算）"), edits.mark_rows, Mark.EXCLUDED)
        add(_("放回（照原样使用）"), edits.mark_rows, Mark.KEPT)
        menu.addSeparator()
        for label, sample_class in enumerate(experiment.classes):
            add(_("类别设为{name}").format(name=names.class_name(sample_class.name)), edits.set_labels, label)
        menu.addSeparator()
        for index in range(len(experiment.sets)):
            if index != self.controller.shown_set:
                add(_("移到：{name}").format(name=names.set_title(experiment, index)), edits.move_rows, index)
        add(_("移到新的测试集"), edits.move_rows, None)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() == QEvent.Type.KeyRelease:
            return False
        keys, current = QKeySequence.StandardKey, self.view.currentIndex()
        editable = bool(current.flags() & Qt.ItemFlag.ItemIsEditable)
        if event.matches(keys.Delete):
            command: Callable[[], None] = partial(self._edit_rows, edits.delete_rows)
        elif event.matches(keys.Copy):
            command = self._copy_selection
        elif event.matches(keys.Paste) and editable and _clipboard_holds_column():
            command = self._paste_cells
        else:
            return False
        # Accepting the override keeps the key from the window's own shortcuts.
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            command()
        return True

    def _paste_cells(self) -> None:
        try:
            self.model.fill_down(self.view.currentIndex(), QApplication.clipboard().text().splitlines())
        except ProblemError as error:
            self.problem.say(sentence(error.problem))

    def _copy_selection(self) -> None:
        ranges = self.view.selected_ranges()
        if len(ranges) == 1 and ranges[0].topLeft() == ranges[0].bottomRight():
            text = self.view.currentIndex().data()
            copy_cell(text if (number := plain_number(text)) is None else Number(number, text))
        elif ranges:
            self._copy_rows(self.view.selected_rows())

    def _copy_rows(self, rows: Integers) -> None:
        analysis, shown = self.controller.analysis, self.controller.shown_set
        with explaining(self):
            if self.controller.is_current:
                copy_text(
                    *wait_for(self, _("正在复制…"), lambda: table_texts(samples_table(analysis, shown, rows)))
                )

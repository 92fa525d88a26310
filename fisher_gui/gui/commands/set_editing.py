"""The commands that edit whole sets, with the small questions that they ask."""

from PySide6.QtWidgets import QWidget

from fisher_gui.columns import Column
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs.forms import ask_split, ask_texts
from fisher_gui.gui.dialogs.messages import explaining
from fisher_gui.i18n import _
from fisher_gui.importing.about_people.measures import standard_name
from fisher_gui.importing.layout.headings import read_heading
from fisher_gui.model import edits
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.people.measures import STANDARD_UNITS


class SetEditor:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def add_empty(self) -> None:
        self._controller.edit(edits.add_test_set, SampleSet.typed(self._controller.project.training.columns))
        self._controller.samples_wanted.emit("entry")

    def rename(self) -> None:
        index = self._controller.shown_set
        with explaining(self._window):
            (name,) = ask_texts(
                self._window, _("重命名"), {_("名称"): self._controller.project.sets[index].name}
            )
            self._controller.edit(edits.rename_set, index, name)

    def remove(self) -> None:
        self._controller.edit(edits.remove_set, self._controller.shown_set)
        self._controller.said.emit(_("已移除。可以用 Ctrl+Z 撤销。"))

    def split(self) -> None:
        with explaining(self._window):
            self._controller.edit(
                edits.split_training, *ask_split(self._window, self._controller.project.settings.seed)
            )

    def rename_classes(self) -> None:
        classes = enumerate(self._controller.project.classes, 1)
        fields = {_("第 {number} 类").format(number=number): own.name for number, own in classes}
        with explaining(self._window):
            self._controller.edit(edits.rename_classes, *ask_texts(self._window, _("类别名称"), fields))

    def add_class(self) -> None:
        usual = f"ω{len(self._controller.project.classes) + 1}"
        with explaining(self._window):
            self._controller.edit(
                edits.add_class, *ask_texts(self._window, _("添加类别"), {_("名称"): usual})
            )

    def add_column(self) -> None:
        with explaining(self._window):
            (text,) = ask_texts(self._window, _("添加特征"), {_("名称"): ""}, _("例如：鞋码、肺活量(ml)"))
            heading = read_heading(text)
            name = standard_name(text) if self._controller.project.is_about_people else heading.name
            if name:
                column = Column(name, STANDARD_UNITS.get(name, heading.unit))
                self._controller.edit(edits.add_column, self._controller.shown_set, column)

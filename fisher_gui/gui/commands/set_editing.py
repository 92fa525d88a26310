"""The commands that edit whole sets, with the small questions that they ask."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtWidgets import QWidget

from fisher_gui.columns import Column
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs.forms import ask_split, ask_texts
from fisher_gui.gui.dialogs.messages import explaining
from fisher_gui.i18n import _
from fisher_gui.importing.about_people.measures import standard_name
from fisher_gui.importing.layout.headings import read_heading
from fisher_gui.model import edits
from fisher_gui.model.experiment import Experiment
from fisher_gui.model.sample_set import SampleSet
from fisher_gui.people.measures import STANDARD_UNITS


class SetEditor:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def add_empty(self) -> None:
        self._controller.edit(
            edits.add_test_set, SampleSet.typed(self._controller.experiment.training.columns)
        )
        self._controller.samples_wanted.emit("entry")

    def rename(self) -> None:
        index = self._controller.shown_set
        name = self._controller.experiment.sets[index].name
        self._ask(_("重命名"), {_("名称"): name}, partial(self._edit, edits.rename_set, index))

    def remove(self) -> None:
        self._controller.edit(edits.remove_set, self._controller.shown_set)
        self._controller.said.emit(_("已移除。可以用 Ctrl+Z 撤销。"))

    def split(self) -> None:
        seed = self._controller.experiment.settings.seed
        with explaining(self._window):
            ask_split(self._window, seed, partial(self._edit, edits.split_training))

    def rename_classes(self) -> None:
        classes = enumerate(self._controller.experiment.classes, 1)
        fields = {
            _("第 {number} 类").format(number=number): sample_class.name for number, sample_class in classes
        }
        self._ask(_("类别名称"), fields, partial(self._edit, edits.rename_classes))

    def add_class(self) -> None:
        usual = f"ω{len(self._controller.experiment.classes) + 1}"
        self._ask(_("添加类别"), {_("名称"): usual}, partial(self._edit, edits.add_class))

    def add_column(self) -> None:
        self._ask(_("添加特征"), {_("名称"): ""}, self._add_column, _("例如：鞋码、肺活量(ml)"))

    def _add_column(self, text: str) -> None:
        experiment, index = self._controller.experiment, self._controller.shown_set
        heading = read_heading(text)
        name = standard_name(text) if experiment.is_about_people else heading.name
        if not name or all(name in experiment.sets[at].column_names for at in (0, index)):
            raise ProblemError("name_taken", name=text)
        self._edit(edits.add_column, index, Column(name, STANDARD_UNITS.get(name, heading.unit)))

    def _ask(
        self, title: str, texts: Mapping[str, str], apply: Callable[..., None], remark: str = ""
    ) -> None:
        with explaining(self._window):
            ask_texts(self._window, title, texts, apply, remark)

    def _edit(self, function: Callable[..., Experiment], *arguments: object) -> None:
        """Raises if the edit is refused, so that the form can show why."""
        self._controller.adopt(function(self._controller.experiment, *arguments))

"""The commands on whole experiments."""

from PySide6.QtWidgets import QWidget

from fisher_gui.gui.commands.unadded_row import settle_unadded_row
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.dialogs.forms import ask_texts
from fisher_gui.gui.dialogs.messages import explaining
from fisher_gui.i18n import _
from fisher_gui.model import edits
from fisher_gui.present.wording.names import experiment_names, next_experiment_name


class ExperimentEditor:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self._window, self._controller = window, controller

    def add(self) -> None:
        controller = self._controller
        with explaining(self._window):
            if settle_unadded_row(self._window, controller):
                name = next_experiment_name(controller.project)
                controller.adopt_project(
                    edits.add_experiment(controller.project, controller.experiment, name)
                )
                text = _("“{name}”复制了刚才的实验。在这里改数据或设置，不影响别的实验。")
                controller.said.emit(text.format(name=name))

    def open(self, index: int) -> None:
        """A row that is half typed belongs to the experiment that it was typed in."""
        if settle_unadded_row(self._window, self._controller):
            self._controller.open_experiment(index % len(self._controller.project.experiments))

    def open_next(self, step: int) -> None:
        self.open(self._controller.project.open + step)

    def rename(self) -> None:
        project = self._controller.project

        def apply(name: str) -> None:
            self._controller.adopt_project(edits.rename_experiment(project, name))

        with explaining(self._window):
            ask_texts(
                self._window, _("重命名实验"), {_("名称"): experiment_names(project)[project.open]}, apply
            )

    def move_by(self, step: int) -> None:
        project = self._controller.project
        self._controller.adopt_project(edits.move_experiment(project, project.open, project.open + step))

    def remove(self) -> None:
        project = self._controller.project
        self._controller.drafts.pop("entry", None)
        self._controller.adopt_project(edits.remove_experiment(project))
        text = _("已删除“{name}”。可以用 Ctrl+Z 撤销。")
        self._controller.said.emit(text.format(name=experiment_names(project)[project.open]))

"""What the commands work with. The larger parts are imported on first use, to keep the launch short."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from fisher_gui.gui.commands.document import Document
from fisher_gui.gui.controller import Controller
from fisher_gui.gui.drawing import load_matplotlib

if TYPE_CHECKING:
    from fisher_gui.gui.commands.experiment_editing import ExperimentEditor
    from fisher_gui.gui.commands.exporting import Exporter
    from fisher_gui.gui.commands.importing import Importer
    from fisher_gui.gui.commands.set_editing import SetEditor


class Tools:
    def __init__(self, window: QWidget, controller: Controller) -> None:
        self.window, self.controller = window, controller
        self.document = Document(window, controller)

    @cached_property
    def importer(self) -> "Importer":
        from fisher_gui.gui.commands.importing import Importer

        return Importer(self.window, self.controller)

    @cached_property
    def exporter(self) -> "Exporter":
        load_matplotlib()
        from fisher_gui.gui.commands.exporting import Exporter

        return Exporter(self.window, self.controller)

    @cached_property
    def set_editor(self) -> "SetEditor":
        from fisher_gui.gui.commands.set_editing import SetEditor

        return SetEditor(self.window, self.controller)

    @cached_property
    def experiment_editor(self) -> "ExperimentEditor":
        from fisher_gui.gui.commands.experiment_editing import ExperimentEditor

        return ExperimentEditor(self.window, self.controller)

    def show_guide(self) -> None:
        from fisher_gui.gui.dialogs.help import show_guide

        show_guide(self.window)

    def show_about(self) -> None:
        from fisher_gui.gui.dialogs.help import show_about

        show_about(self.window)

    def finish_typing(self) -> None:
        """A field hands over its text when it loses the focus, which a shortcut or a menu doesn't cause."""
        if focused := self.window.focusWidget():
            focused.clearFocus()
            if focused.isVisible():
                focused.setFocus()

"""A tick-box for each class. It is seen only when there are more than two to choose among."""

import numpy as np

from fisher_gui.gui.controller import Controller
from fisher_gui.gui.panel import Panel
from fisher_gui.gui.widgets.layouts import button, column, row, widget_of
from fisher_gui.gui.widgets.ticks import Ticks
from fisher_gui.i18n import _
from fisher_gui.present.wording import names

MANY_CLASSES = 6


class ClassesPanel(Panel):
    def __init__(self, controller: Controller) -> None:
        super().__init__(controller)
        self.ticks = Ticks()
        self.ticks.ticked.connect(self._tick)
        self.all_button = button(_("全选"), lambda: self._tick(tuple(self.ticks.boxes)))
        self.none_button = button(_("全不选"), lambda: self._tick(()))
        self._buttons = widget_of(row(self.all_button, self.none_button, 1))
        self.setLayout(column(self.ticks, self._buttons))

    def _tick(self, keys: tuple[str, ...]) -> None:
        self.controller.change_settings(classes=tuple(keys))

    def refresh(self) -> None:
        experiment = self.controller.experiment
        counts = np.bincount(experiment.training.labels + 1, minlength=len(experiment.classes) + 1)[
            1:
        ].tolist()
        short = names.short_names([sample_class.name for sample_class in experiment.classes], 14)
        titles = {
            sample_class.key: f"{name} ({count})"
            for sample_class, name, count in zip(experiment.classes, short, counts, strict=True)
        }
        self.ticks.show_ticks(titles, experiment.settings.classes)
        self._buttons.setVisible(len(titles) >= MANY_CLASSES)

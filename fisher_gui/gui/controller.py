"""The one route for an edit: a pure function, the history, a new analysis, then every panel."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from PySide6.QtCore import QObject, Signal

from fisher_gui.core.arrays import Floats, Integers
from fisher_gui.core.problems import ProblemError
from fisher_gui.gui.jobs import Job
from fisher_gui.model import edits
from fisher_gui.model.history import History
from fisher_gui.model.project import Project
from fisher_gui.model.results.analysis import Analysis, analyse, blank_analysis
from fisher_gui.model.results.plane import Box
from fisher_gui.model.results.trials import REPEATS

# Up to this many numbers an analysis takes a few milliseconds.
SMALL = 40_000
FEW_FEATURES = 64
NO_ROWS = np.empty(0, dtype=np.intp)


class Controller(QObject):
    changed = Signal()  # the project, its analysis or the shown set
    edited = Signal()  # the project
    started_over = Signal()  # with another project
    marked = Signal()  # the typed sample or the selected rows
    samples_wanted = Signal(str)  # something asks for the sample table, with this filter
    refused = Signal(object)  # a Problem
    said = Signal(str)
    exported = Signal(object)  # a Path

    def __init__(self, project: Project) -> None:
        super().__init__()
        self.history = History(project)
        self.analysis = analyse(project)
        self.is_blank = False  # the analysis only stands in for a project's first one
        self.job = Job(self)
        self.shown_set = 0
        # What is in the fields and not yet in the project. It is here so that it outlasts the widgets.
        self.drafts: defaultdict[object, dict[str, str]] = defaultdict(dict)
        self.typed: list[float] = []  # the sample in the form
        self.selected: Integers = NO_ROWS
        self.zoom: Box | None = None
        self.trial_kind = REPEATS  # the kind that is shown
        self.update: Floats | None = None  # the perceptron's a at the step that is looked at

    @property
    def project(self) -> Project:
        return self.history.project

    @property
    def is_current(self) -> bool:
        return self.analysis.project is self.project

    @property
    def analysed_set(self) -> int:
        """The shown set in an analysis that may lag behind the project."""
        return min(self.shown_set, len(self.analysis.sets) - 1)

    def edit(self, function: Callable[..., Project], *arguments: Any, **named: Any) -> bool:
        """Apply `function(project, ...)` as one step that can be undone."""
        try:
            project = function(self.project, *arguments, **named)
        except ProblemError as error:
            self.refused.emit(error.problem)
            return False
        self.adopt(project)
        return True

    def adopt(self, project: Project) -> None:
        """Go on to a project that is already worked out, as one step."""
        before = self.project
        if project is not before:
            self.history.push(project)
            self._follow(before)

    def change_settings(self, **changes: Any) -> None:
        self.edit(edits.change_settings, **changes)

    def change(self, **fields: Any) -> None:
        if any(getattr(self.project, name) != value for name, value in fields.items()):
            self.edit(replace, **fields)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def _travel(self, step: Callable[[], None]) -> None:
        before = self.project
        step()
        self.selected = NO_ROWS
        self._follow(before)

    def start_over(self, project: Project) -> None:
        before, self.history = self.project, History(project)
        self.shown_set, self.zoom, self.selected = 0, None, NO_ROWS
        self.drafts, self.typed = defaultdict(dict), []
        self.analysis, self.is_blank, self.update = blank_analysis(project), True, None
        self.started_over.emit()
        self._follow(before)

    def stop_slow_work(self) -> None:
        settings = self.project.settings
        if settings.slow:
            self.edit(edits.use_settings, settings.without_slow_work())

    @property
    def is_small(self) -> bool:
        """Whether an analysis is over before a thread could have started."""
        project = self.project
        pairs = max(len(project.settings.classes) // 4, 1)
        return (
            project.size * pairs <= SMALL
            and len(project.features) <= FEW_FEATURES
            and not project.settings.slow
        )

    def show_set(self, index: int) -> None:
        if index != self.shown_set:
            self.shown_set, self.zoom, self.selected = index, None, NO_ROWS
            self.changed.emit()

    def set_typed(self, values: list[float]) -> None:
        if values != self.typed:
            self.typed = values
            self.marked.emit()

    def select(self, rows: Integers) -> None:
        self.selected = rows
        self.marked.emit()

    def show_update(self, vector: Floats | None) -> None:
        self.update = vector
        self.marked.emit()

    def _follow(self, before: Project) -> None:
        project = self.project
        was_shown = before.sets[min(self.shown_set, len(before.sets) - 1)]
        if len(project.sets) > len(before.sets) and project.sets[1:-1] == before.sets[1:]:
            self.shown_set = len(project.sets) - 1
        self.shown_set = min(self.shown_set, len(project.sets) - 1)
        shown = project.sets[self.shown_set]
        if len(shown) != len(was_shown) or shown.name != was_shown.name:
            self.selected = NO_ROWS
        if (project.features, project.settings.classes, project.axes, shown.name, shown.sources) != (
            before.features,
            before.settings.classes,
            before.axes,
            was_shown.name,
            was_shown.sources,
        ):
            self.zoom = None
        if project.features != before.features:
            self.typed = []
        self.edited.emit()
        analysed = self.analysis.project
        if (analysed.sets, analysed.settings, analysed.classes) == (
            project.sets,
            project.settings,
            project.classes,
        ):
            self.job.cancel()
            self._show(replace(self.analysis, project=project))
            return
        at_once = self.is_small
        self.job.start(partial(analyse, project), self._show, at_once)
        if not at_once:
            self.changed.emit()

    def _show(self, analysis: Analysis) -> None:
        if analysis.classifiers is not self.analysis.classifiers:
            self.update = None
        self.analysis, self.is_blank = analysis, False
        self.changed.emit()
